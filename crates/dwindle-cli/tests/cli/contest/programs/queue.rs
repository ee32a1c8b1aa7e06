//! queue in O(n²): skip the rounds in which nobody leaves, and play the next one out.

use std::{env, io};

fn main() {
    let mistake = env::args().nth(1).unwrap();
    let input = io::read_to_string(io::stdin()).unwrap();
    let patience = input.split_whitespace().skip(1).map(|word| word.parse().unwrap());
    let mut line: Vec<(usize, i64)> = (1..).zip(patience).collect();
    assert!(mistake != "crashes-below-three" || line.len() >= 3);
    if mistake == "seats-thirty" {
        line.truncate(30);
    }

    while !line.is_empty() {
        let ranked = line.iter().zip(1..);
        let skipped = ranked.map(|(&(_, left), rank)| rounds_survived(left, rank, &mistake)).min();
        for ((_, left), rank) in line.iter_mut().zip(1..) {
            *left -= skipped.unwrap() * rank;
        }
        for person in play_round(&mut line, &mistake) {
            print!("{person} ");
        }
    }
}

fn rounds_survived(patience: i64, rank: i64, mistake: &str) -> i64 {
    match mistake {
        "one-round-at-a-time" => 0,
        "floating-point" => (patience as f64 / rank as f64).ceil() as i64 - 1,
        "stays-at-zero" => patience / rank,
        _ => (patience - 1) / rank,
    }
}

/// Returns those who leave, in order.
fn play_round(line: &mut Vec<(usize, i64)>, mistake: &str) -> Vec<usize> {
    let least_to_stay = if mistake == "stays-at-zero" { 0 } else { 1 };
    let (mut rank, mut leavers) = (1, Vec::new());
    line.retain_mut(|(person, patience)| {
        *patience -= rank;
        let stays = *patience >= least_to_stay;
        rank += i64::from(stays || mistake == "frozen-ranks");
        leavers.extend((!stays).then_some(*person));
        stays
    });
    if matches!(mistake, "backward-ties" | "crashes-below-three") {
        leavers.reverse();
    }
    leavers
}
