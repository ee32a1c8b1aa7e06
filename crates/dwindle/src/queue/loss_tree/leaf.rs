//! A leaf of the loss tree.

use fearless_simd::{prelude::*, u64x8};

use super::{Probe, Separator};
use crate::trees::node::{insert, load};

/// Sorted stays and whose they are, in six cache lines. A full leaf is split at once.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Leaf {
    stays: [u64; Self::CAPACITY],
    people: [u32; Self::CAPACITY],
}

/// Fills the unused places. No real stay comes near it.
const UNUSED: u64 = u64::MAX;

impl Leaf {
    pub const CAPACITY: usize = 32;
    pub const EMPTY: Self = Self { stays: [UNUSED; Self::CAPACITY], people: [0; Self::CAPACITY] };

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.stays[Self::CAPACITY - 1] != UNUSED
    }

    pub fn people(&self) -> &[u32] {
        &self.people[..self.stays.partition_point(|&stay| stay != UNUSED)]
    }

    /// Works out a person's stay and their rank on leaving, and puts them in their place.
    ///
    /// The loss is concave, so extending its first piece gives a lower bound on the stay. A leaf
    /// holds few of the people who make up the rank, so that bound nearly always lies in the right
    /// piece. The leaf therefore needs no prefix sums.
    #[inline(always)]
    pub fn insert<S: Simd>(&mut self, simd: S, probe: Probe, person: u32) -> (u64, u32) {
        let (mut place, sum) = self.count_and_sum_up_to(simd, probe.budget / u64::from(probe.rank));
        let (mut budget, mut rank) = (probe.budget - sum, probe.rank - place as u32);
        while self.stays[place].checked_mul(rank.into()).is_some_and(|loss| loss <= budget) {
            (budget, rank, place) = (budget - self.stays[place], rank - 1, place + 1);
        }
        let stay = budget / u64::from(rank);
        insert(simd, &mut self.stays, place, stay);
        insert(simd, &mut self.people, place, person);
        (stay, rank)
    }

    #[inline(always)]
    fn count_and_sum_up_to<S: Simd>(&self, simd: S, limit: u64) -> (usize, u64) {
        let zeros = u64x8::splat(simd, 0);
        let (mut passed, mut sums) = (0, zeros);
        for line in 0..Self::CAPACITY / 8 {
            let stays = load(simd, &self.stays, line);
            let within = stays.simd_le(limit);
            passed |= within.to_bitmask() << (8 * line);
            sums += within.select(stays, zeros);
        }
        (passed.count_ones() as usize, sums.reduce_sum())
    }

    /// Splits off the upper half of a full leaf.
    pub fn split(&mut self) -> (Self, Separator) {
        const HALF: usize = Leaf::CAPACITY / 2;
        let mut upper = Self::EMPTY;
        upper.stays[..HALF].swap_with_slice(&mut self.stays[HALF..]);
        upper.people[..HALF].swap_with_slice(&mut self.people[HALF..]);
        let sum = self.stays[..HALF].iter().copied().fold(0, u64::saturating_add);
        let separator = Separator { fence: upper.stays[0], sum, count: HALF as u32 };
        (upper, separator)
    }
}
