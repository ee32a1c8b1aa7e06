//! Random numbers that are the same on every platform and in every release.
//!
//! `rand` may change how it reduces ranges and shuffles, so only its raw generator is used.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// xoshiro256++, seeded through SplitMix64.
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Uniform in `0..bound`, by Lemire's method: multiply, and reject the few biased products.
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let fraction = product as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// Uniform in `least..=most`, which must not be all of `u64`.
    pub fn between(&mut self, least: u64, most: u64) -> u64 {
        least + self.below(most - least + 1)
    }

    /// Uniform in `0..len`.
    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// Fisher and Yates's shuffle, from the back.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn a_bound_near_the_top_of_the_range_is_unbiased() {
        // Without rejection, half of these would be multiples of three.
        let mut random = Random::new(1);
        let multiples = (0..3000).filter(|_| random.below(3 << 62).is_multiple_of(3)).count();
        assert!((900..1100).contains(&multiples), "{multiples}");
    }

    #[test]
    fn every_order_is_equally_likely() {
        let mut random = Random::new(1);
        let mut counts = BTreeMap::new();
        for _ in 0..12_000 {
            let mut items = [1, 2, 3];
            random.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(counts.values().all(|count| (1850..2150).contains(count)), "{counts:?}");
    }
}
