//! Prefix sums over non-negative weights.

use std::ops::RangeBounds;

use super::OverflowError;
use super::batch::{check_indices, search_in_groups};
use super::bounds::check_index;
use super::clone::impl_clone;
use super::row::{impl_from_lists, impl_row_traits};
use super::wrapping_sums::WrappingSums;
use crate::iter::Weights;

/// A growable row of `u64` weights, with sums, updates and search by running total in O(log n).
///
/// It does the work of a Fenwick tree, in about 8.5 bytes a weight. The total must fit in a `u64`:
/// an update that would break that, or take a weight below zero, is refused and changes nothing.
/// The methods that end in `_many` are [batches](crate#batches).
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
pub struct PrefixSums {
    sums: WrappingSums,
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
        let mut total = Some(0_u64);
        let sums = WrappingSums::new(weights.into_iter().inspect(|&weight| {
            total = total.and_then(|total| total.checked_add(weight));
        }));
        total.map(|_| Self { sums }).ok_or(OverflowError::Overflow)
    }

    /// The number of weights. O(1).
    #[inline]
    pub fn len(&self) -> usize {
        self.sums.len()
    }

    /// Whether there are no weights. O(1).
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The sum of all weights. O(1).
    #[inline]
    pub fn total(&self) -> u64 {
        self.sums.total()
    }

    /// The weight at `index`. O(log n).
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn get(&self, index: usize) -> u64 {
        self.sums.get(index)
    }

    /// The sum of the weights before `end`. O(log n).
    ///
    /// # Panics
    ///
    /// If `end > len`.
    #[inline(always)]
    #[track_caller]
    pub fn prefix_sum(&self, end: usize) -> u64 {
        self.sums.prefix_sum(end)
    }

    /// The sum of the weights in `range`. O(log n).
    ///
    /// # Panics
    ///
    /// If the range ends before it starts, or after `len`.
    #[inline]
    #[track_caller]
    pub fn sum(&self, range: impl RangeBounds<usize>) -> u64 {
        self.sums.sum(range)
    }

    /// The first index at which the running total passes `target`, and the remainder
    /// `target - prefix_sum(index)`; or `None` if `target >= total`. O(log n).
    ///
    /// A weight of zero is never found. With `target` uniform in `0..total`, this samples an index
    /// in proportion to its weight.
    #[inline]
    pub fn search(&self, target: u64) -> Option<(usize, u64)> {
        (target < self.total()).then(|| self.sums.tree().search_guessing(target))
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
        check_index(index, self.len());
        self.total().checked_add(amount).ok_or(OverflowError::Overflow)?;
        self.sums.add(index, amount);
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
        self.sums.add(index, delta_to_subtract(self.get(index), amount)?);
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
        self.sums.add(index, delta_to_replace(old, weight, self.total())?);
        Ok(old)
    }

    /// Appends a weight. Amortised O(log n).
    ///
    /// # Errors
    ///
    /// If the total would be above `u64::MAX`.
    pub fn push(&mut self, weight: u64) -> Result<(), OverflowError> {
        self.total().checked_add(weight).ok_or(OverflowError::Overflow)?;
        self.sums.push(weight);
        Ok(())
    }

    /// Removes and returns the last weight, keeping its memory as `Vec` does. O(log n).
    pub fn pop(&mut self) -> Option<u64> {
        self.sums.pop()
    }

    /// Keeps the first `len` weights, and the capacity. O(log n).
    pub fn truncate(&mut self, len: usize) {
        self.sums.truncate(len);
    }

    /// The weights in order. O(log n) each.
    pub fn iter(&self) -> Weights<'_> {
        self.into_iter()
    }

    /// The [`prefix_sum`](Self::prefix_sum) of each end, written to `sums`. O(log n) each.
    ///
    /// # Panics
    ///
    /// If an end is above `len`, or the slices differ in length.
    #[track_caller]
    pub fn prefix_sum_many(&self, ends: &[usize], sums: &mut [u64]) {
        self.sums.prefix_sum_many(ends, sums, |sum| sum);
    }

    /// The [`search`](Self::search) for each target, written to `found`. O(log n) each.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[track_caller]
    pub fn search_many(&self, targets: &[u64], found: &mut [Option<(usize, u64)>]) {
        search_in_groups(
            targets,
            found,
            |target| (target < self.total()).then_some(target),
            |slots, targets| self.sums.tree().search_group(slots, targets),
            |index, remainder| (index, remainder),
        );
    }

    /// [`add`](Self::add) for each `(index, amount)`. O(log n) each.
    ///
    /// # Errors
    ///
    /// If the total would be above `u64::MAX`. Nothing is added then.
    ///
    /// # Panics
    ///
    /// If an index is `len` or more.
    #[track_caller]
    pub fn add_many(&mut self, updates: &[(usize, u64)]) -> Result<(), OverflowError> {
        check_indices(updates, self.len());
        let total = updates.iter().try_fold(self.total(), |sum, update| sum.checked_add(update.1));
        total.ok_or(OverflowError::Overflow)?;
        self.sums.add_many(updates);
        Ok(())
    }

    /// [`subtract`](Self::subtract) for each `(index, amount)`. O(log n) each.
    ///
    /// # Errors
    ///
    /// If a weight would fall below zero. Nothing is subtracted then.
    ///
    /// # Panics
    ///
    /// If an index is `len` or more.
    #[track_caller]
    pub fn subtract_many(&mut self, updates: &[(usize, u64)]) -> Result<(), OverflowError> {
        self.sums.update_many(updates, |old, amount, _| delta_to_subtract(old, amount))
    }

    /// [`set`](Self::set) for each `(index, weight)` in turn. O(log n) each.
    ///
    /// # Errors
    ///
    /// If the total would be above `u64::MAX` after any of them. Nothing is replaced then.
    ///
    /// # Panics
    ///
    /// If an index is `len` or more.
    #[track_caller]
    pub fn set_many(&mut self, updates: &[(usize, u64)]) -> Result<(), OverflowError> {
        self.sums.update_many(updates, delta_to_replace)
    }
}

#[inline(always)]
fn delta_to_subtract(old: u64, amount: u64) -> Result<u64, OverflowError> {
    old.checked_sub(amount).ok_or(OverflowError::Underflow)?;
    Ok(amount.wrapping_neg())
}

#[inline(always)]
fn delta_to_replace(old: u64, new: u64, total: u64) -> Result<u64, OverflowError> {
    (total - old).checked_add(new).ok_or(OverflowError::Overflow)?;
    Ok(new.wrapping_sub(old))
}

impl_clone!(PrefixSums { sums });
impl_row_traits!(PrefixSums, Weights<'a>, u64);
impl_from_lists!(PrefixSums, u64);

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
