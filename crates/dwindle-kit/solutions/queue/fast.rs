// Nowcoder NC221651, in O(n log n) expected time. Rust 1.41 or later.
//
// Nobody is affected by those behind them. Someone who leaves in round d adds one to the rank of
// everyone behind for d - 1 rounds: call that their stay. So by the end of round t, a person has
// lost t, plus min(t, stay) for each person ahead, and they leave in the first round in which that
// reaches their patience. A treap of the stays, with counts and sums, finds it in one descent.

use std::io::{self, Read};

type Tree = Option<Box<Node>>;

struct Node {
    stay: u128,
    priority: u64,
    count: u128,
    sum: u128,
    left: Tree,
    right: Tree,
}

fn count(tree: &Tree) -> u128 {
    tree.as_ref().map_or(0, |node| node.count)
}

fn sum(tree: &Tree) -> u128 {
    tree.as_ref().map_or(0, |node| node.sum)
}

fn recounted(mut node: Box<Node>) -> Tree {
    node.count = count(&node.left) + 1 + count(&node.right);
    node.sum = sum(&node.left) + node.stay + sum(&node.right);
    Some(node)
}

// Parts the stays that `patience` outlasts from the others. Apart from the stays in `tree`, the
// person loses `rank` each round.
fn split(tree: Tree, patience: u128, rank: u128) -> (Tree, Tree) {
    let mut node = match tree {
        Some(node) => node,
        None => return (None, None),
    };
    let rank_until_then = rank + 1 + count(&node.right);
    if sum(&node.left) + node.stay * rank_until_then < patience {
        let rest = patience - sum(&node.left) - node.stay;
        let (shorter, longer) = split(node.right.take(), rest, rank);
        node.right = shorter;
        (recounted(node), longer)
    } else {
        let (shorter, longer) = split(node.left.take(), patience, rank_until_then);
        node.left = longer;
        (shorter, recounted(node))
    }
}

fn merge(shorter: Tree, longer: Tree) -> Tree {
    match (shorter, longer) {
        (None, tree) | (tree, None) => tree,
        (Some(mut shorter), Some(mut longer)) => {
            if shorter.priority > longer.priority {
                shorter.right = merge(shorter.right.take(), Some(longer));
                recounted(shorter)
            } else {
                longer.left = merge(Some(shorter), longer.left.take());
                recounted(longer)
            }
        }
    }
}

pub fn leaving_order(line: &[u64]) -> Vec<usize> {
    let mut stays = None;
    let mut departures = Vec::new();
    let mut priority: u64 = 1;
    for (person, &patience) in (1..).zip(line) {
        let patience = u128::from(patience);
        let (shorter, longer) = split(stays, patience, 1);
        let stay = (patience - sum(&shorter)).saturating_sub(1) / (1 + count(&longer));
        let round = if patience == 0 { 0 } else { stay + 1 };
        departures.push((round, person));

        priority = priority.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let node = Node { stay, priority, count: 1, sum: stay, left: None, right: None };
        stays = merge(merge(shorter, Some(Box::new(node))), longer);
    }
    departures.sort_unstable();
    departures.into_iter().map(|(_, person)| person).collect()
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let len = numbers.next().unwrap() as usize;
    let line: Vec<u64> = numbers.take(len).collect();

    let words: Vec<String> = leaving_order(&line).iter().map(usize::to_string).collect();
    println!("{}", words.join(" "));
}
