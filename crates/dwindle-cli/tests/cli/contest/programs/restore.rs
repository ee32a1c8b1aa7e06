//! restore, by scanning for zeros in O(n²) or by blocks of values in O(n √n).

use std::{env, io};

const BLOCK: usize = 512;

fn main() {
    let mistake = env::args().nth(1).unwrap();
    let input = io::read_to_string(io::stdin()).unwrap();
    let sums = input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    let elements = match mistake.as_str() {
        "quadratic" => by_zeros(sums, |sums| sums.iter().rposition(|&sum| sum == 0)),
        "leftmost-zero" => by_zeros(sums, |sums| sums.iter().position(|&sum| sum == 0)),
        "32-bit" => by_blocks(sums.iter().map(|&sum| i64::from(sum as u32)).collect()),
        _ => by_blocks(sums),
    };
    let words: String = elements.iter().map(|element| format!("{element} ")).collect();
    print!("{words}\r\n\r\n");
}

/// Places 1, 2, 3 and so on, each at the zero that `choose` picks.
fn by_zeros(mut sums: Vec<i64>, choose: fn(&[i64]) -> Option<usize>) -> Vec<usize> {
    let mut elements = vec![0; sums.len()];
    for value in 1..=sums.len() {
        let Some(position) = choose(&sums) else { break };
        elements[position] = value;
        sums[position] = i64::MAX;
        sums[position..].iter_mut().for_each(|sum| *sum -= value as i64);
    }
    elements
}

/// From the right, takes the first unused value that the sum does not cover.
fn by_blocks(sums: Vec<i64>) -> Vec<usize> {
    let mut unused: Vec<_> = (0..=sums.len() as i64).collect();
    let mut totals: Vec<i64> = unused.chunks(BLOCK).map(|block| block.iter().sum()).collect();
    let mut elements = vec![0; sums.len()];
    for (element, mut sum) in elements.iter_mut().zip(sums).rev() {
        let block = spend(&mut sum, &totals);
        *element = block * BLOCK + spend(&mut sum, &unused[block * BLOCK..]);
        totals[block] -= std::mem::take(&mut unused[*element]);
    }
    elements
}

/// Pays for as many of the first costs as it can, but never the last, and says how many.
fn spend(budget: &mut i64, costs: &[i64]) -> usize {
    let mut paid = 0;
    while paid + 1 < costs.len() && costs[paid] <= *budget {
        *budget -= costs[paid];
        paid += 1;
    }
    paid
}
