//! Both solvers, from numbers in memory to the final order.

use std::time::Duration;

use dwindle::{queue, restore};

use crate::race::{Race, heading, size, timed};
use crate::{inputs, peers};

const SIZES: [usize; 3] = [200_000, 1_000_000, 10_000_000];

pub fn our_restore(sums: &[u64]) -> Vec<u32> {
    restore::solve(sums).expect("the sums are possible").into_vec()
}

pub fn our_queue(patience: &[u64]) -> Vec<u32> {
    queue::solve(patience).expect("the patience is in range").into_vec()
}

/// The yardstick: sorting `len` random `u64`.
fn sort(len: usize) -> impl FnMut() -> Duration {
    let numbers = inputs::numbers(4, len, u64::MAX);
    move || {
        let mut numbers = numbers.clone();
        timed(|| numbers.sort_unstable()).0
    }
}

pub fn run() {
    heading("Solvers", "element");
    for len in SIZES {
        let sums = restore::sums(&inputs::permutation(len));
        let mut race = Race::new(format!("restore, {}", size(len)), len)
            .enter("dwindle", || our_restore(&sums))
            .enter("descent on `ftree`", || peers::restore_on_ftree(&sums));
        if len == SIZES[0] {
            race = race
                .enter("range-min on `ac-library-rs`", || peers::restore_on_lazy_segtree(&sums));
        }
        race.yardstick("`sort_unstable`", sort(len)).run();
    }

    let sums = restore::sums(&inputs::permutation(SIZES[0]));
    Race::new(format!("restore by `range-min`, {}", size(sums.len())), sums.len())
        .enter("dwindle", || {
            restore::solve_with(&sums, restore::Method::RangeMin).unwrap().into_vec()
        })
        .enter("range-min on `ac-library-rs`", || peers::restore_on_lazy_segtree(&sums))
        .run();

    let patience = inputs::patience(20_000);
    Race::new(format!("queue, {}", size(patience.len())), patience.len())
        .enter("dwindle", || our_queue(&patience))
        .enter("skip and replay", || peers::queue_by_replay(&patience))
        .run();
    for len in SIZES {
        let patience = inputs::patience(len);
        Race::new(format!("queue, {}", size(len)), len)
            .enter("dwindle", || our_queue(&patience))
            .enter("treap", || peers::queue_on_treap(&patience))
            .yardstick("`sort_unstable`", sort(len))
            .run();
    }
}
