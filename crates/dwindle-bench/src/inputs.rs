//! Seeded random inputs.

use dwindle::Permutation;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub fn generator(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// `count` numbers in `0..bound`.
pub fn numbers(seed: u64, count: usize, bound: u64) -> Vec<u64> {
    let mut random = generator(seed);
    (0..count).map(|_| random.random_range(0..bound)).collect()
}

/// `count` indices in `0..bound`.
pub fn indices(seed: u64, count: usize, bound: usize) -> Vec<usize> {
    numbers(seed, count, bound as u64).into_iter().map(|index| index as usize).collect()
}

/// For each removal from `len` things, a rank among those left.
pub fn ranks_among_the_rest(count: usize, len: usize) -> Vec<usize> {
    let mut random = generator(7);
    (0..count).map(|removed| random.random_range(0..len - removed)).collect()
}

pub fn permutation(len: usize) -> Permutation {
    let mut values = Permutation::identity(len).into_vec();
    values.shuffle(&mut generator(1));
    Permutation::from_zero_based(values).expect("a shuffle is a permutation")
}

/// Patience from 1 to 10^17, which leaves the treap's 64-bit sums no room to overflow.
pub fn patience(len: usize) -> Vec<u64> {
    numbers(2, len, 100_000_000_000_000_000).into_iter().map(|number| number + 1).collect()
}
