//! Prefix sums over non-negative weights.

use std::ops::RangeBounds;

use fearless_simd::{Level, dispatch};

use super::bounds::{check_index, resolve};
use super::row::impl_row_traits;
use super::{OverflowError, SumTree};
use crate::backend;

/// A growable row of `u64` weights, with sums, updates and search by running total in O(log n).
///
/// It does the work of a Fenwick tree, in about 8.5 bytes a weight. The total must fit in a `u64`:
/// an update that would break that, or take a weight below zero, is refused and changes nothing.
///
/// ```
/// use dwindle::PrefixSums;
///
/// let mut weights: PrefixSums = [5, 0, 2, 7].into_iter().collect();
/// assert_eq!(weights.sum(1..), 9);
///
/// weights.add(1, 3)?;
/// assert_eq!(weights.prefix_sum(2), 8);
///
/// // Laid end to end, weight 2 covers 8..10, so 9 lies one unit into it.
/// assert_eq!(weights.search(9), Some((2, 1)));
///
/// assert!(weights.subtract(2, 100).is_err());
/// assert_eq!(format!("{weights:?}"), "[5, 3, 2, 7]");
/// # Ok::<(), dwindle::OverflowError>(())
/// ```
#[derive(Clone)]
pub struct PrefixSums {
    tree: SumTree<u64>,
    len: usize,
    total: u64,
    level: Level,
}

impl PrefixSums {
    /// An empty row. O(1).
    pub fn new() -> Self {
        Self::default()
    }

    /// A row of `len` zeros. O(n).
    pub fn zeros(len: usize) -> Self {
        std::iter::repeat_n(0, len).collect()
    }

    /// A row of the given weights. O(n).
    ///
    /// # Errors
    ///
    /// If their total is above `u64::MAX`.
    pub fn try_from_iter(weights: impl IntoIterator<Item = u64>) -> Result<Self, OverflowError> {
        let (mut len, mut total) = (0, Some(0_u64));
        let tree = SumTree::new(weights.into_iter().map(|weight| {
            len += 1;
            total = total.and_then(|total| total.checked_add(weight));
            total.map_or(0, |_| weight)
        }));
        let total = total.ok_or(OverflowError::Overflow)?;
        Ok(Self { tree, len, total, level: backend::level() })
    }

    /// The number of weights. O(1).
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no weights. O(1).
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The sum of all weights. O(1).
    #[inline]
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The weight at `index`. O(log n).
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn get(&self, index: usize) -> u64 {
        check_index(index, self.len);
        self.tree.get(index, self.total)
    }

    /// The sum of the weights before `end`. O(log n).
    ///
    /// # Panics
    ///
    /// If `end > len`.
    #[inline]
    #[track_caller]
    pub fn prefix_sum(&self, end: usize) -> u64 {
        if end < self.len {
            return self.tree.sum_before(end);
        }
        resolve(..end, self.len);
        self.total
    }

    /// The sum of the weights in `range`. O(log n).
    ///
    /// # Panics
    ///
    /// If the range ends before it starts, or after `len`.
    #[inline]
    #[track_caller]
    pub fn sum(&self, range: impl RangeBounds<usize>) -> u64 {
        let range = resolve(range, self.len);
        self.prefix_sum(range.end) - self.prefix_sum(range.start)
    }

    /// The first index at which the running total passes `target`, and the remainder
    /// `target - prefix_sum(index)`; or `None` if `target >= total`. O(log n).
    ///
    /// A weight of zero is never found. With `target` uniform in `0..total`, this samples an index
    /// in proportion to its weight.
    #[inline]
    pub fn search(&self, target: u64) -> Option<(usize, u64)> {
        (target < self.total).then(|| self.tree.search(target))
    }

    /// Adds `amount` to the weight at `index`. O(log n).
    ///
    /// # Errors
    ///
    /// If the total would be above `u64::MAX`.
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn add(&mut self, index: usize, amount: u64) -> Result<(), OverflowError> {
        check_index(index, self.len);
        self.total.checked_add(amount).ok_or(OverflowError::Overflow)?;
        self.add_wrapping(index, amount);
        Ok(())
    }

    /// Subtracts `amount` from the weight at `index`. O(log n).
    ///
    /// # Errors
    ///
    /// If the weight is less than `amount`.
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn subtract(&mut self, index: usize, amount: u64) -> Result<(), OverflowError> {
        self.get(index).checked_sub(amount).ok_or(OverflowError::Underflow)?;
        self.add_wrapping(index, amount.wrapping_neg());
        Ok(())
    }

    /// Replaces the weight at `index`, and returns the old one. O(log n).
    ///
    /// # Errors
    ///
    /// If the total would be above `u64::MAX`.
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, index: usize, weight: u64) -> Result<u64, OverflowError> {
        let old = self.get(index);
        (self.total - old).checked_add(weight).ok_or(OverflowError::Overflow)?;
        self.add_wrapping(index, weight.wrapping_sub(old));
        Ok(old)
    }

    /// Appends a weight. Amortised O(log n).
    ///
    /// # Errors
    ///
    /// If the total would be above `u64::MAX`.
    pub fn push(&mut self, weight: u64) -> Result<(), OverflowError> {
        self.total.checked_add(weight).ok_or(OverflowError::Overflow)?;
        if self.len == self.tree.slots() {
            self.tree.grow(self.total);
        }
        self.add_wrapping(self.len, weight);
        self.len += 1;
        Ok(())
    }

    /// Removes and returns the last weight, keeping its memory as `Vec` does. O(log n).
    pub fn pop(&mut self) -> Option<u64> {
        let last = self.len.checked_sub(1)?;
        let weight = self.get(last);
        self.add_wrapping(last, weight.wrapping_neg());
        self.len = last;
        Some(weight)
    }

    /// The weights in order. O(log n) each.
    pub fn iter(&self) -> Weights<'_> {
        self.into_iter()
    }

    #[inline]
    fn add_wrapping(&mut self, index: usize, delta: u64) {
        self.total = self.total.wrapping_add(delta);
        dispatch!(self.level, simd => self.tree.add(simd, index, delta));
    }
}

impl_row_traits!(PrefixSums, Weights, u64);

impl FromIterator<u64> for PrefixSums {
    /// # Panics
    ///
    /// If the total is above `u64::MAX`. [`PrefixSums::try_from_iter`] reports that instead.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = u64>>(weights: I) -> Self {
        Self::try_from_iter(weights).expect("the total of the weights must fit in a u64")
    }
}

impl Extend<u64> for PrefixSums {
    /// # Panics
    ///
    /// If the total would be above `u64::MAX`. [`PrefixSums::push`] reports that instead.
    #[track_caller]
    fn extend<I: IntoIterator<Item = u64>>(&mut self, weights: I) {
        for weight in weights {
            self.push(weight).expect("the total of the weights must fit in a u64");
        }
    }
}
