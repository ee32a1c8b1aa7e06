//! The types that a row of sums holds, and the totals that keep its sums from overflowing.

use std::fmt::Debug;
use std::ops::{Add, Sub};

use crate::OverflowError::{self, Overflow, Underflow};

/// `u64` or `i64`. The tree adds up the bits of either modulo 2^64, which is exact for any sum that
/// fits. It cannot be named outside this crate.
pub trait Summand: Copy + Debug + Default + Ord + Add<Output = Self> + Sub<Output = Self> {
    const IS_SIGNED: bool;

    fn from_bits(bits: u64) -> Self;

    fn to_bits(self) -> u64;

    fn checked_add(self, other: Self) -> Option<Self>;
}

impl Summand for u64 {
    const IS_SIGNED: bool = false;

    #[inline]
    fn from_bits(bits: u64) -> Self {
        bits
    }

    #[inline]
    fn to_bits(self) -> u64 {
        self
    }

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }
}

impl Summand for i64 {
    const IS_SIGNED: bool = true;

    #[inline]
    fn from_bits(bits: u64) -> Self {
        bits.cast_signed()
    }

    #[inline]
    fn to_bits(self) -> u64 {
        self.cast_unsigned()
    }

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }
}

/// The sums of the positive values and of the negative ones. Every other sum lies between them.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals<T> {
    pub positive: T,
    pub negative: T,
}

impl<T: Summand> Totals<T> {
    #[inline(always)]
    pub fn sum(self) -> T {
        if T::IS_SIGNED { self.positive + self.negative } else { self.positive }
    }

    #[inline(always)]
    pub fn without(self, value: T) -> Self {
        let (positive, negative) = (value.max(T::default()), value.min(T::default()));
        Self { positive: self.positive - positive, negative: self.negative - negative }
    }

    #[inline(always)]
    pub fn with(self, value: T) -> Result<Self, OverflowError> {
        let positive = checked_add(self.positive, value.max(T::default()))?;
        Ok(Self { positive, negative: checked_add(self.negative, value.min(T::default()))? })
    }
}

#[inline(always)]
pub(super) fn checked_add<T: Summand>(value: T, delta: T) -> Result<T, OverflowError> {
    value.checked_add(delta).ok_or(if delta < T::default() { Underflow } else { Overflow })
}
