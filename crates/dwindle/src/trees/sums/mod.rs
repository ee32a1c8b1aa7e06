//! Range sums with point updates.

mod summand;

use std::ops::RangeBounds;

use fearless_simd::dispatch;

use self::summand::{Summand, Totals, checked_add};
use super::batch::{check_buffer, check_indices, search_in_groups, with_lookahead};
use super::bounds::{check_index, resolve};
use super::clone::impl_clone;
use super::row::{Row, Tree};
use super::{OverflowError, SumTree};
use crate::backend;

/// A growable row of `u64` weights, with range sums, updates and search in O(log n).
///
/// It does the work of a Fenwick tree, in about 8.5 bytes a weight. The total must fit in a `u64`.
/// An update that would break that is refused and changes nothing. The methods that end in `_many`
/// are [batches](crate#batches).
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
pub type PrefixSums = Row<Sums<u64>>;

/// Sums and updates over `i64` values. Unlike [`PrefixSums`], it has no search.
///
/// The sum of the positive values must fit in an `i64`, and so must the sum of the negative ones,
/// so that no sum can overflow.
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
pub type SignedSums = Row<Sums<i64>>;

pub struct Sums<T> {
    bits: SumTree<u64>,
    totals: Totals<T>,
}

impl_clone!([T: Clone] Sums<T> { bits, totals });

const MUST_FIT: &str = "the sums of the positive and of the negative values must fit in their type";

impl<T: Summand> Tree for Sums<T> {
    type Item = T;

    #[track_caller]
    fn collect(values: impl Iterator<Item = T>) -> Row<Self> {
        Row::<Self>::try_from_iter(values).expect(MUST_FIT)
    }

    #[track_caller]
    fn append(row: &mut Row<Self>, value: T) {
        row.push(value).expect(MUST_FIT);
    }

    #[inline(always)]
    fn get(&self, index: usize) -> T {
        T::from_bits(self.bits.get(index, self.totals.sum().to_bits()))
    }

    fn truncate(&mut self, len: usize, old_len: usize) {
        self.totals = match T::IS_SIGNED {
            true => (len..old_len).map(|index| self.get(index)).fold(self.totals, Totals::without),
            false => Totals { positive: T::from_bits(self.bits.sum_before(len)), ..self.totals },
        };
        self.bits.truncate(len);
    }

    /// One vector update is much faster than truncating.
    fn remove_last(row: &mut Row<Self>, last: T) {
        (row.tree.totals, row.len) = (row.tree.totals.without(last), row.len - 1);
        row.add_to_tree(row.len, last.to_bits().wrapping_neg());
    }

    fn bits(value: T) -> u64 {
        value.to_bits()
    }
}

impl<T: Summand> Row<Sums<T>> {
    /// A row of the given values. O(n).
    ///
    /// # Errors
    ///
    /// If the sum of the positive values, or of the negative ones, does not fit.
    pub fn try_from_iter(values: impl IntoIterator<Item = T>) -> Result<Self, OverflowError> {
        let (mut len, mut totals) = (0, Ok(Totals::default()));
        let bits = SumTree::new(values.into_iter().map(|value| {
            (len, totals) = (len + 1, totals.and_then(|totals| totals.with(value)));
            value.to_bits()
        }));
        Ok(Self { tree: Sums { bits, totals: totals? }, len, level: backend::level() })
    }

    /// The sum of all values. O(1).
    #[inline]
    pub fn total(&self) -> T {
        self.tree.totals.sum()
    }

    /// The sum of the values before `end`. O(log n).
    ///
    /// # Panics
    ///
    /// If `end > len`.
    #[inline(always)]
    #[track_caller]
    pub fn prefix_sum(&self, end: usize) -> T {
        if end < self.len {
            return T::from_bits(self.tree.bits.sum_before(end));
        }
        resolve(..end, self.len);
        self.total()
    }

    /// The sum of the values in `range`. O(log n).
    ///
    /// # Panics
    ///
    /// If the range ends before it starts, or after `len`.
    #[inline]
    #[track_caller]
    pub fn sum(&self, range: impl RangeBounds<usize>) -> T {
        let range = resolve(range, self.len);
        if range.end < self.len {
            return T::from_bits(self.tree.bits.sum_between(range.start, range.end));
        }
        self.total() - self.prefix_sum(range.start)
    }

    /// Adds `delta` to the value at `index`. O(log n).
    ///
    /// # Errors
    ///
    /// If the sum of the positive values, or of the negative ones, would not fit.
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn add(&mut self, index: usize, delta: T) -> Result<(), OverflowError> {
        check_index(index, self.len);
        // An unsigned value fits if the total does, so it need not be read.
        let old = if T::IS_SIGNED { self.get(index) } else { T::default() };
        self.tree.totals = self.tree.totals.without(old).with(checked_add(old, delta)?)?;
        self.add_to_tree(index, delta.to_bits());
        Ok(())
    }

    /// Replaces the value at `index`, and returns the old one. O(log n).
    ///
    /// # Errors
    ///
    /// As for `add`.
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, index: usize, value: T) -> Result<T, OverflowError> {
        let old = self.get(index);
        self.tree.totals = self.tree.totals.without(old).with(value)?;
        self.add_to_tree(index, value.to_bits().wrapping_sub(old.to_bits()));
        Ok(old)
    }

    /// Appends a value. Amortised O(log n).
    ///
    /// # Errors
    ///
    /// As for `add`.
    pub fn push(&mut self, value: T) -> Result<(), OverflowError> {
        let totals = self.tree.totals.with(value)?;
        if self.len == self.tree.bits.slots() {
            self.tree.bits.grow(self.total().to_bits());
        }
        self.add_to_tree(self.len, value.to_bits());
        (self.tree.totals, self.len) = (totals, self.len + 1);
        Ok(())
    }

    /// The `prefix_sum` of each end, written to `sums`. O(log n) each.
    ///
    /// # Panics
    ///
    /// If an end is above `len`, or the slices differ in length.
    #[track_caller]
    pub fn prefix_sum_many(&self, ends: &[usize], sums: &mut [T]) {
        check_buffer(ends, sums);
        for (now, ahead) in with_lookahead(ends) {
            if let Some(end) = ahead {
                self.tree.bits.prefetch_sum(end);
            }
            if let Some((at, end)) = now {
                sums[at] = self.prefix_sum(end);
            }
        }
    }

    /// `add` for each `(index, delta)` in turn. O(log n) each.
    ///
    /// # Errors
    ///
    /// If any of them would be refused. Nothing is added then.
    ///
    /// # Panics
    ///
    /// If an index is `len` or more.
    #[track_caller]
    pub fn add_many(&mut self, updates: &[(usize, T)]) -> Result<(), OverflowError> {
        if T::IS_SIGNED {
            return self.update_many(updates, checked_add);
        }
        check_indices(updates, self.len);
        self.tree.totals =
            updates.iter().try_fold(self.tree.totals, |totals, update| totals.with(update.1))?;
        dispatch!(self.level, simd => self.tree.bits.add_many(simd, updates, T::to_bits));
        Ok(())
    }

    /// `set` for each `(index, value)` in turn. O(log n) each.
    ///
    /// # Errors
    ///
    /// If any of them would be refused. Nothing is replaced then.
    ///
    /// # Panics
    ///
    /// If an index is `len` or more.
    #[track_caller]
    pub fn set_many(&mut self, updates: &[(usize, T)]) -> Result<(), OverflowError> {
        self.update_many(updates, |_, value| Ok(value))
    }

    #[inline]
    fn add_to_tree(&mut self, index: usize, delta: u64) {
        dispatch!(self.level, simd => self.tree.bits.add(simd, index, delta));
    }

    /// Makes every `(index, operand)` update in turn, or none. `new_value` takes the old value and
    /// the operand.
    #[track_caller]
    fn update_many(
        &mut self,
        updates: &[(usize, T)],
        new_value: impl Fn(T, T) -> Result<T, OverflowError>,
    ) -> Result<(), OverflowError> {
        check_indices(updates, self.len);
        let mut undo = Vec::with_capacity(updates.len());
        let totals = dispatch!(self.level, simd => {
            let mut totals = self.tree.totals;
            for (now, ahead) in with_lookahead(updates) {
                if let Some((index, _)) = ahead {
                    self.tree.bits.prefetch(index);
                }
                if let Some((_, (index, operand))) = now {
                    let old = T::from_bits(self.tree.bits.get(index, totals.sum().to_bits()));
                    let new = new_value(old, operand)?;
                    totals = totals.without(old).with(new)?;
                    let delta = new.to_bits().wrapping_sub(old.to_bits());
                    self.tree.bits.add(simd, index, delta);
                    undo.push((index, delta.wrapping_neg()));
                }
            }
            Ok(totals)
        });
        self.tree.totals = totals.inspect_err(|_| {
            undo.into_iter().for_each(|(index, delta)| self.add_to_tree(index, delta));
        })?;
        Ok(())
    }
}

impl PrefixSums {
    /// The first index at which the running total passes `target`, and the remainder
    /// `target - prefix_sum(index)`; or `None` if `target >= total`. O(log n).
    ///
    /// A weight of zero is never found. With `target` uniform in `0..total`, this samples an index
    /// in proportion to its weight.
    #[inline]
    pub fn search(&self, target: u64) -> Option<(usize, u64)> {
        (target < self.total()).then(|| self.tree.bits.search_with_prefetch(target))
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
        self.tree.totals = self.tree.totals.without(amount);
        self.add_to_tree(index, amount.wrapping_neg());
        Ok(())
    }

    /// The `search` for each target, written to `found`. O(log n) each.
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
            |slots, targets| self.tree.bits.search_group(slots, targets),
            |index, remainder| (index, remainder),
        );
    }

    /// `subtract` for each `(index, amount)`. O(log n) each.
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
        self.update_many(updates, |old, amount| {
            old.checked_sub(amount).ok_or(OverflowError::Underflow)
        })
    }
}

impl<T: Summand, List: AsRef<[T]>> From<List> for Row<Sums<T>> {
    /// Collects a vector, an array or a slice, and panics where `try_from_iter` reports an error.
    #[track_caller]
    fn from(list: List) -> Self {
        Tree::collect(list.as_ref().iter().copied())
    }
}

impl<'a> FromIterator<&'a i64> for SignedSums {
    /// Copies the values, and panics where the same call with values would.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = &'a i64>>(values: I) -> Self {
        Tree::collect(values.into_iter().copied())
    }
}

impl<'a> Extend<&'a i64> for SignedSums {
    /// Copies the values, and panics where the same call with values would.
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'a i64>>(&mut self, values: I) {
        self.extend(values.into_iter().copied());
    }
}
