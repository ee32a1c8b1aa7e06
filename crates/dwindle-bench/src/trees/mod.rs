//! The public trees, one call at a time. Building is left out of the times.

use std::time::Duration;

use ac_library::{Additive, LazySegtree, Segtree};
use dwindle::{PrefixSums, RangeMin, RankSet};
use rand::RngExt;
use rand_distr::Distribution;
use rand_distr::weighted::WeightedTreeIndex;
use segment_tree::PrefixPoint;
use segment_tree::ops::Add;

use crate::race::{Race, heading, size, timed};
use crate::{inputs, peers};

/// Enough distinct calls that the largest trees cannot stay in the cache.
const CALLS: usize = 1 << 20;
const HEAVIEST: u64 = 1_000_000;

pub fn run() {
    heading("Trees", "call");
    for task in [sum, search, update, sample_and_update, remove_nth, add_and_min] {
        [1 << 10, 1 << 16, 1 << 20, 1 << 24].into_iter().for_each(task);
    }
}

/// A digest of every answer, in order.
fn digest<Q: Copy>(queries: &[Q], mut answer: impl FnMut(Q) -> u64) -> u64 {
    queries.iter().fold(0, |digest, &query| digest.rotate_left(1) ^ answer(query))
}

/// The same weights in our tree and in each peer's.
struct Summers {
    ours: PrefixSums,
    ftree: ftree::FenwickTree<u64>,
    atcoder: ac_library::FenwickTree<u64>,
    segment_tree: PrefixPoint<u64, Add>,
}

impl Summers {
    fn new(len: usize) -> Self {
        let weights = inputs::numbers(1, len, HEAVIEST);
        let mut atcoder = ac_library::FenwickTree::new(len, 0);
        weights.iter().enumerate().for_each(|(index, &weight)| atcoder.add(index, weight));
        let (ours, ftree) = (weights.iter().copied().collect(), weights.iter().copied().collect());
        Self { ours, ftree, atcoder, segment_tree: PrefixPoint::build(weights, Add) }
    }
}

fn sum(len: usize) {
    let (trees, lasts) = (Summers::new(len), inputs::indices(2, CALLS, len));
    Race::new(format!("`PrefixSums` sum, {}", size(len)), CALLS)
        .enter("dwindle", || digest(&lasts, |last| trees.ours.prefix_sum(last + 1)))
        .enter("`ftree`", || digest(&lasts, |last| trees.ftree.prefix_sum(last + 1, 0)))
        .enter("`ac-library-rs`", || digest(&lasts, |last| trees.atcoder.accum(last + 1)))
        .enter("`segment-tree`", || digest(&lasts, |last| trees.segment_tree.query(last)))
        .run();
}

/// `segment-tree` has no search, and `ac-library-rs` has one only on its segment tree.
fn search(len: usize) {
    let Summers { ours, ftree, .. } = Summers::new(len);
    let atcoder: Segtree<Additive<u64>> = ours.iter().collect::<Vec<_>>().into();
    let targets = inputs::numbers(2, CALLS, ours.total());
    Race::new(format!("`PrefixSums` search, {}", size(len)), CALLS)
        .enter("dwindle", || digest(&targets, |target| ours.search(target).unwrap().0 as u64))
        .enter("`ftree`", || digest(&targets, |target| ftree.index_of(target + 1) as u64))
        .enter("`ac-library-rs`", || {
            digest(&targets, |target| atcoder.max_right(0, |&sum| sum <= target) as u64)
        })
        .run();
}

fn update(len: usize) {
    /// Times the additions, then digests what they changed.
    fn add_all<T>(
        tree: &mut T,
        indices: &[usize],
        add: impl Fn(&mut T, usize, u64),
        sum_through: impl Fn(&T, usize) -> u64,
    ) -> (Duration, u64) {
        let probes = &indices[..1000];
        let before: Vec<u64> = probes.iter().map(|&index| sum_through(tree, index)).collect();
        let (time, ()) = timed(|| indices.iter().zip(0..).for_each(|(&at, by)| add(tree, at, by)));
        let mut before = before.into_iter();
        (time, digest(probes, |index| sum_through(tree, index) - before.next().unwrap()))
    }

    let Summers { mut ours, mut ftree, mut atcoder, mut segment_tree } = Summers::new(len);
    let at = &inputs::indices(2, CALLS, len);
    Race::new(format!("`PrefixSums` update, {}", size(len)), CALLS)
        .enter_timed("dwindle", || {
            add_all(
                &mut ours,
                at,
                |tree, at, by| tree.add(at, by).unwrap(),
                |tree, at| tree.sum(..=at),
            )
        })
        .enter_timed("`ftree`", || {
            add_all(
                &mut ftree,
                at,
                |tree, at, by| tree.add_at(at, by),
                |tree, at| tree.prefix_sum(at + 1, 0),
            )
        })
        .enter_timed("`ac-library-rs`", || {
            add_all(
                &mut atcoder,
                at,
                |tree, at, by| tree.add(at, by),
                |tree, at| tree.accum(at + 1),
            )
        })
        .enter_timed("`segment-tree`", || {
            add_all(&mut segment_tree, at, PrefixPoint::modify, PrefixPoint::query)
        })
        .run();
}

/// Draws an index by weight and gives it a new weight.
///
/// The two trees lay their weights end to end in different orders, so the same random number draws
/// different indices. Each run is instead replayed on a `Vec`, and must end in the same weights.
fn sample_and_update(len: usize) {
    let weights = inputs::numbers(1, len, HEAVIEST);
    let fresh = inputs::numbers(2, CALLS, HEAVIEST);
    let is_consistent = |drawn: Vec<usize>, weight_at: &dyn Fn(usize) -> u64| {
        let mut model = weights.clone();
        for (index, &weight) in drawn.into_iter().zip(&fresh) {
            assert_ne!(std::mem::replace(&mut model[index], weight), 0, "a zero weight was drawn");
        }
        assert!(model.into_iter().eq((0..len).map(weight_at)), "an update was lost");
    };
    Race::new(format!("sample and update, {}", size(len)), CALLS)
        .enter_timed("dwindle", || {
            let mut tree: PrefixSums = weights.iter().copied().collect();
            let mut random = inputs::generator(3);
            let draw = |&weight: &u64| {
                let (index, _) = tree.search(random.random_range(0..tree.total())).unwrap();
                tree.set(index, weight).unwrap();
                index
            };
            let (time, drawn) = timed(|| fresh.iter().map(draw).collect());
            (time, is_consistent(drawn, &|index| tree.get(index)))
        })
        .enter_timed("`rand_distr`", || {
            let mut tree = WeightedTreeIndex::<u64>::new(&weights).unwrap();
            let mut random = inputs::generator(3);
            let draw = |&weight: &u64| {
                let index = tree.sample(&mut random);
                tree.update(index, weight).unwrap();
                index
            };
            let (time, drawn) = timed(|| fresh.iter().map(draw).collect());
            (time, is_consistent(drawn, &|index| tree.get(index)))
        })
        .run();
}

/// Empties a full set, or takes `CALLS` members from it. Small sets are refilled and emptied again.
fn remove_nth(len: usize) {
    fn drain<T: Clone>(
        full: &T,
        ranks: &[usize],
        remove: impl Fn(&mut T, usize) -> usize,
    ) -> (Duration, u64) {
        let mut sets = vec![full.clone(); CALLS / ranks.len()];
        let drain_one = |set: &mut T| digest(ranks, |rank| remove(set, rank) as u64);
        timed(|| sets.iter_mut().map(drain_one).fold(0, u64::wrapping_add))
    }

    let ranks = &inputs::ranks_among_the_rest(len.min(CALLS), len);
    let (ours, ftree) = (RankSet::full(len), peers::all_unused(len));
    let indexset: indexset::BTreeSet<u32> = (0..len as u32).collect();
    Race::new(format!("`RankSet` remove the k-th, {}", size(len)), CALLS)
        .enter_timed("dwindle", || drain(&ours, ranks, |set, rank| set.remove_nth(rank).unwrap()))
        .enter_timed("`ftree`", || {
            drain(&ftree, ranks, |set, rank| peers::remove_nth_on_ftree(set, rank as u32))
        })
        .enter_timed("`indexset`", || {
            drain(&indexset, ranks, |set, rank| set.pop_index(rank) as usize)
        })
        .run();
}

fn add_and_min(len: usize) {
    let signed = |number: u64| number as i64 - HEAVIEST as i64 / 2;
    let values: Vec<i64> = inputs::numbers(1, len, HEAVIEST).into_iter().map(signed).collect();
    let mut random = inputs::generator(2);
    let call = |_| {
        let (one, other) = (random.random_range(0..len), random.random_range(0..len));
        let delta = random.random_bool(0.5).then(|| signed(random.random_range(0..HEAVIEST)));
        (one.min(other), one.max(other) + 1, delta)
    };
    let calls: Vec<(usize, usize, Option<i64>)> = (0..CALLS).map(call).collect();
    Race::new(format!("`RangeMin` add and min, {}", size(len)), CALLS)
        .enter_timed("dwindle", || {
            let mut tree: RangeMin = values.iter().copied().collect();
            timed(|| {
                digest(&calls, |(start, end, delta)| match delta {
                    Some(delta) => tree.add(start..end, delta).map(|()| 0).unwrap(),
                    None => tree.min(start..end).unwrap() as u64,
                })
            })
        })
        .enter_timed("`ac-library-rs`", || {
            let mut tree: LazySegtree<peers::AddMin> = values.clone().into();
            timed(|| {
                digest(&calls, |(start, end, delta)| match delta {
                    Some(delta) => {
                        tree.apply_range(start..end, delta);
                        0
                    }
                    None => tree.prod(start..end) as u64,
                })
            })
        })
        .run();
}
