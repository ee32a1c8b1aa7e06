//! The loss formula on a textbook treap: nodes in one array, with subtree counts and sums.

use rand::Rng;

use crate::inputs::generator;

/// Node 0 is the empty tree, and node `i` is person `i − 1`.
#[derive(Clone, Copy, Default)]
struct Node {
    stay: u64,
    sum: u64,
    children: [u32; 2],
    count: u32,
    priority: u32,
}

/// Patience must be positive, and the stays must add up to less than 2^64.
pub fn queue_on_treap(patience: &[u64]) -> Vec<u32> {
    let mut nodes = Vec::with_capacity(patience.len() + 1);
    nodes.push(Node::default());
    let (mut root, mut random) = (0, generator(3));
    for &own in patience {
        let rank = nodes.len() as u64;
        nodes.push(Node { count: 1, priority: random.next_u32(), ..Node::default() });
        root = insert(&mut nodes, root, own - 1, rank);
    }
    // A sort beats a walk over the scattered nodes.
    let mut stays: Vec<(u64, u32)> = nodes[1..].iter().map(|node| node.stay).zip(0..).collect();
    stays.sort_unstable();
    stays.into_iter().map(|(_, person)| person).collect()
}

/// Finds the newest node's stay on the way down, and rotates it up on the way back.
fn insert(nodes: &mut [Node], at: u32, budget: u64, rank: u64) -> u32 {
    let new = nodes.len() - 1;
    if at == 0 {
        (nodes[new].stay, nodes[new].sum) = (budget / rank, budget / rank);
        return new as u32;
    }
    let node = nodes[at as usize];
    let left = nodes[node.children[0] as usize];
    let right_rank = rank - u64::from(left.count) - 1;
    let loss = u128::from(node.stay) * u128::from(right_rank + 1) + u128::from(left.sum);
    let (side, child) = if loss <= budget.into() {
        (1, insert(nodes, node.children[1], budget - left.sum - node.stay, right_rank))
    } else {
        (0, insert(nodes, node.children[0], budget, rank))
    };

    let (sum, count) = (node.sum + nodes[new].stay, node.count + 1);
    let (at, below) = (at as usize, nodes[child as usize]);
    if child as usize != new || below.priority < node.priority {
        (nodes[at].children[side], nodes[at].sum, nodes[at].count) = (child, sum, count);
        return at as u32;
    }
    let kept = nodes[below.children[side] as usize];
    nodes[at].children[side] = below.children[1 - side];
    (nodes[at].sum, nodes[at].count) = (sum - below.stay - kept.sum, count - 1 - kept.count);
    (nodes[new].children[1 - side], nodes[new].sum, nodes[new].count) = (at as u32, sum, count);
    child
}
