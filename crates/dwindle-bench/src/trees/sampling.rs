//! Drawing an index by weight and giving it a new weight, against `rand_distr`.
//!
//! The two trees lay their weights end to end in different orders, so the same random number draws
//! different indices. Each run is instead replayed on a `Vec`. The floats are whole numbers, which
//! changes no timing and keeps the peer's rounding out of that check.

use std::array;
use std::time::Duration;

use dwindle::{FloatWeights, PrefixSums};
use rand::RngExt;
use rand_distr::Distribution;
use rand_distr::weighted::WeightedTreeIndex;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{BATCH, CALLS, HEAVIEST, race};
use crate::inputs;
use crate::race::timed;

/// The weights to start from, and those that the drawn indices get.
struct Weights {
    first: Vec<u64>,
    fresh: Vec<u64>,
}

impl Weights {
    fn new(len: usize) -> Self {
        Self {
            first: inputs::numbers(1, len, HEAVIEST),
            fresh: inputs::numbers(2, CALLS, HEAVIEST),
        }
    }

    fn floats(&self) -> impl Iterator<Item = f64> {
        self.first.iter().copied().map(float)
    }

    /// Times and checks `round`, which draws `N` indices and then gives them the fresh weights.
    fn time<Tree, const N: usize>(
        &self,
        mut tree: Tree,
        round: impl Fn(&mut Tree, &mut Xoshiro256PlusPlus, &[u64; N]) -> [usize; N],
        weight_at: impl Fn(&Tree, usize) -> u64,
    ) -> (Duration, ()) {
        let (mut random, (rounds, _)) = (inputs::generator(3), self.fresh.as_chunks());
        let (time, drawn) = timed(|| {
            Vec::from_iter(rounds.iter().map(|fresh| round(&mut tree, &mut random, fresh)))
        });
        let left = (0..self.first.len()).map(|index| weight_at(&tree, index));
        assert!(left.eq(self.replay(&drawn)), "an update was lost");
        (time, ())
    }

    /// The weights after these rounds. A draw by weight finds Σw² ÷ Σw on average.
    fn replay<const N: usize>(&self, drawn: &[[usize; N]]) -> Vec<u64> {
        let (mut model, mut found, mut expected) = (self.first.clone(), 0.0, 0.0);
        let mut total: f64 = self.floats().sum();
        let mut squares: f64 = self.floats().map(|weight| weight * weight).sum();
        for (drawn, fresh) in drawn.iter().zip(self.fresh.chunks(N)) {
            assert!(drawn.iter().all(|&index| model[index] > 0), "a zero weight was drawn");
            found += drawn.iter().map(|&index| float(model[index])).sum::<f64>();
            expected += N as f64 * squares / total;
            for (&index, &weight) in drawn.iter().zip(fresh) {
                let (old, new) =
                    (float(std::mem::replace(&mut model[index], weight)), float(weight));
                (total, squares) = (total - old + new, squares - old * old + new * new);
            }
        }
        assert!((found / expected - 1.0).abs() < 0.01, "the draws do not follow the weights");
        model
    }
}

fn float(weight: u64) -> f64 {
    f64::from(weight as u32)
}

pub fn whole_weights(len: usize) {
    let weights = Weights::new(len);
    race("`PrefixSums` sample and update", len)
        .enter_timed("dwindle", || {
            weights.time(
                PrefixSums::from(weights.first.as_slice()),
                |tree, random, &[weight]| {
                    let (index, _) = tree.search(random.random_range(0..tree.total())).unwrap();
                    tree.set(index, weight).unwrap();
                    [index]
                },
                PrefixSums::get,
            )
        })
        .enter_timed("`rand_distr`", || {
            weights.time(
                WeightedTreeIndex::<u64>::new(&weights.first).unwrap(),
                |tree, random, &[weight]| {
                    let index = tree.sample(random);
                    tree.update(index, weight).unwrap();
                    [index]
                },
                WeightedTreeIndex::get,
            )
        })
        .run();
}

pub fn float_weights(len: usize) {
    race_floats(len, |tree, random, &[weight]| {
        let index = tree.sample(random.random()).unwrap();
        tree.set(index, float(weight)).unwrap();
        [index]
    });
}

pub fn float_batches(len: usize) {
    race_floats::<BATCH>(len, |tree, random, fresh| {
        let mut found = [None; BATCH];
        tree.sample_many(&[(); BATCH].map(|()| random.random()), &mut found);
        let drawn = found.map(Option::unwrap);
        let updates: [_; BATCH] = array::from_fn(|at| (drawn[at], float(fresh[at])));
        tree.set_many(&updates).unwrap();
        drawn
    });
}

fn race_floats<const N: usize>(
    len: usize,
    round: impl Fn(&mut FloatWeights, &mut Xoshiro256PlusPlus, &[u64; N]) -> [usize; N],
) {
    let weights = Weights::new(len);
    race("`FloatWeights` sample and update", len)
        .enter_timed("dwindle", || {
            weights.time(weights.floats().collect(), &round, |tree, index| tree.get(index) as u64)
        })
        .enter_timed("`rand_distr`", || {
            weights.time::<_, N>(
                WeightedTreeIndex::<f64>::new(weights.floats()).unwrap(),
                |tree, random, fresh| {
                    let drawn = fresh.map(|_| tree.sample(random));
                    for (&index, &weight) in drawn.iter().zip(fresh) {
                        tree.update(index, float(weight)).unwrap();
                    }
                    drawn
                },
                |tree, index| tree.get(index) as u64,
            )
        })
        .run();
}
