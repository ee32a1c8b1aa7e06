//! Range sums over values of either sign.

use std::ops::RangeBounds;

use super::OverflowError;
use super::clone::impl_clone;
use super::row::{impl_from_lists, impl_from_references, impl_row_traits};
use super::wrapping_sums::WrappingSums;
use crate::iter::Items;

/// A growable row of `i64` values, with range sums and updates in O(log n).
///
/// It does the work of a Fenwick tree, in about 8.5 bytes a value. The positive values must add up
/// to at most `i64::MAX`, and the negative ones to at least `i64::MIN`, so that no sum can
/// overflow. An update that would break that is refused and changes nothing. The methods that end
/// in `_many` are [batches](crate#batches).
///
/// ```
/// use dwindle::SignedSums;
///
/// let mut balances = SignedSums::from([5, -3, 2, -7]);
/// assert_eq!(balances.sum(1..), -8);
///
/// balances.add(0, -6)?;
/// assert_eq!(balances.prefix_sum(2), -4);
///
/// assert!(balances.set(0, i64::MAX).is_err());
/// assert_eq!(format!("{balances:?}"), "[-1, -3, 2, -7]");
/// # Ok::<(), dwindle::OverflowError>(())
/// ```
pub struct SignedSums {
    sums: WrappingSums,
    extremes: Extremes,
}

/// The sums of the positive values and of the negative ones. Every other sum lies between them.
#[derive(Clone, Copy, Default)]
struct Extremes {
    most: i64,
    least: i64,
}

impl Extremes {
    #[inline(always)]
    fn without(self, value: i64) -> Self {
        Self { most: self.most - value.max(0), least: self.least - value.min(0) }
    }

    #[inline(always)]
    fn with(self, value: i64) -> Result<Self, OverflowError> {
        let most = self.most.checked_add(value.max(0)).ok_or(OverflowError::Overflow)?;
        let least = self.least.checked_add(value.min(0)).ok_or(OverflowError::Underflow)?;
        Ok(Self { most, least })
    }

    /// Takes `new` in place of `old`, if it fits, and returns the wrapping difference.
    #[inline(always)]
    fn replace(&mut self, old: i64, new: i64) -> Result<u64, OverflowError> {
        *self = self.without(old).with(new)?;
        Ok(new.wrapping_sub(old).cast_unsigned())
    }

    /// Takes `old + delta` in place of `old`, if it fits, and returns `delta` for a wrapping sum.
    #[inline(always)]
    fn add(&mut self, old: i64, delta: i64) -> Result<u64, OverflowError> {
        let error = || if delta > 0 { OverflowError::Overflow } else { OverflowError::Underflow };
        self.replace(old, old.checked_add(delta).ok_or_else(error)?)?;
        Ok(delta.cast_unsigned())
    }
}

impl SignedSums {
    /// An empty row. O(1).
    pub fn new() -> Self {
        Self::default()
    }

    /// A row of `len` zeros. O(n).
    pub fn zeros(len: usize) -> Self {
        std::iter::repeat_n(0, len).collect()
    }

    /// A row of the given values. O(n).
    ///
    /// # Errors
    ///
    /// If the sum of the positive values, or of the negative ones, does not fit in an `i64`.
    pub fn try_from_iter(values: impl IntoIterator<Item = i64>) -> Result<Self, OverflowError> {
        let mut extremes = Ok(Extremes::default());
        let sums = WrappingSums::new(values.into_iter().map(|value| {
            extremes = extremes.and_then(|extremes| extremes.with(value));
            value.cast_unsigned()
        }));
        Ok(Self { sums, extremes: extremes? })
    }

    /// The number of values. O(1).
    #[inline]
    pub fn len(&self) -> usize {
        self.sums.len()
    }

    /// Whether there are no values. O(1).
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The sum of all values. O(1).
    #[inline]
    pub fn total(&self) -> i64 {
        self.sums.total().cast_signed()
    }

    /// The value at `index`. O(log n).
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn get(&self, index: usize) -> i64 {
        self.sums.get(index).cast_signed()
    }

    /// The sum of the values before `end`. O(log n).
    ///
    /// # Panics
    ///
    /// If `end > len`.
    #[inline(always)]
    #[track_caller]
    pub fn prefix_sum(&self, end: usize) -> i64 {
        self.sums.prefix_sum(end).cast_signed()
    }

    /// The sum of the values in `range`. O(log n).
    ///
    /// # Panics
    ///
    /// If the range ends before it starts, or after `len`.
    #[inline]
    #[track_caller]
    pub fn sum(&self, range: impl RangeBounds<usize>) -> i64 {
        self.sums.sum(range).cast_signed()
    }

    /// Adds `delta` to the value at `index`. O(log n).
    ///
    /// # Errors
    ///
    /// If the sum of the positive values, or of the negative ones, would not fit in an `i64`.
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn add(&mut self, index: usize, delta: i64) -> Result<(), OverflowError> {
        let old = self.get(index);
        self.sums.add(index, self.extremes.add(old, delta)?);
        Ok(())
    }

    /// Replaces the value at `index`, and returns the old one. O(log n).
    ///
    /// # Errors
    ///
    /// As for [`add`](Self::add).
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, index: usize, value: i64) -> Result<i64, OverflowError> {
        let old = self.get(index);
        self.sums.add(index, self.extremes.replace(old, value)?);
        Ok(old)
    }

    /// Appends a value. Amortised O(log n).
    ///
    /// # Errors
    ///
    /// As for [`add`](Self::add).
    pub fn push(&mut self, value: i64) -> Result<(), OverflowError> {
        self.sums.push(self.extremes.replace(0, value)?);
        Ok(())
    }

    /// Removes and returns the last value, keeping its memory as `Vec` does. O(log n).
    pub fn pop(&mut self) -> Option<i64> {
        let value = self.sums.pop()?.cast_signed();
        self.extremes = self.extremes.without(value);
        Some(value)
    }

    /// Keeps the first `len` values, and the capacity. O(log n), and O(1) for each value removed.
    pub fn truncate(&mut self, len: usize) {
        self.extremes = self.iter().skip(len).fold(self.extremes, Extremes::without);
        self.sums.truncate(len);
    }

    /// The values in order. O(log n) each.
    pub fn iter(&self) -> Items<&Self> {
        self.into_iter()
    }

    /// The [`prefix_sum`](Self::prefix_sum) of each end, written to `sums`. O(log n) each.
    ///
    /// # Panics
    ///
    /// If an end is above `len`, or the slices differ in length.
    #[track_caller]
    pub fn prefix_sum_many(&self, ends: &[usize], sums: &mut [i64]) {
        self.sums.prefix_sum_many(ends, sums, u64::cast_signed);
    }

    /// [`add`](Self::add) for each `(index, delta)` in turn. O(log n) each.
    ///
    /// # Errors
    ///
    /// If any of them would be refused. Nothing is added then.
    ///
    /// # Panics
    ///
    /// If an index is `len` or more.
    #[track_caller]
    pub fn add_many(&mut self, updates: &[(usize, i64)]) -> Result<(), OverflowError> {
        self.update_many(updates, Extremes::add)
    }

    /// [`set`](Self::set) for each `(index, value)` in turn. O(log n) each.
    ///
    /// # Errors
    ///
    /// If any of them would be refused. Nothing is replaced then.
    ///
    /// # Panics
    ///
    /// If an index is `len` or more.
    #[track_caller]
    pub fn set_many(&mut self, updates: &[(usize, i64)]) -> Result<(), OverflowError> {
        self.update_many(updates, Extremes::replace)
    }

    #[track_caller]
    fn update_many(
        &mut self,
        updates: &[(usize, i64)],
        update: impl Fn(&mut Extremes, i64, i64) -> Result<u64, OverflowError>,
    ) -> Result<(), OverflowError> {
        let mut extremes = self.extremes;
        let delta_for = |old: u64, operand, _| update(&mut extremes, old.cast_signed(), operand);
        self.sums.update_many(updates, delta_for)?;
        self.extremes = extremes;
        Ok(())
    }
}

impl_clone!(SignedSums { sums, extremes });
impl_row_traits!(SignedSums, Items<&'a SignedSums>, i64);
impl_from_lists!(SignedSums, i64);
impl_from_references!(SignedSums, i64);

const MUST_FIT: &str = "the sums of the positive and of the negative values must fit in an i64";

impl FromIterator<i64> for SignedSums {
    /// # Panics
    ///
    /// Where [`SignedSums::try_from_iter`] reports an error.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self::try_from_iter(values).expect(MUST_FIT)
    }
}

impl Extend<i64> for SignedSums {
    /// # Panics
    ///
    /// Where [`SignedSums::push`] reports an error.
    #[track_caller]
    fn extend<I: IntoIterator<Item = i64>>(&mut self, values: I) {
        for value in values {
            self.push(value).expect(MUST_FIT);
        }
    }
}
