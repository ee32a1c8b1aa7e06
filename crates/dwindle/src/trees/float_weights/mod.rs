//! Sampling by float weights that change.

mod error;
mod node;
mod pairwise_tree;

use fearless_simd::dispatch;

pub use self::error::WeightError;
use self::error::checked;
use self::pairwise_tree::PairwiseTree;
use super::batch::{check_buffer, check_indices, search_in_groups, with_lookahead};
use super::bounds::resolve;
use super::row::{Row, Tree};
use crate::backend;

/// A growable row of `f64` weights to sample from, with updates and search in O(log n).
///
/// **Rounding errors do not accumulate.** Every answer depends only on the current weights, bit for
/// bit: not on the updates that led to them, nor on the processor. A weight of zero is never found.
/// Sums are pairwise, so their relative error is at most about log₂ n × 2⁻⁵³.
///
/// Weights and their total must be finite and not negative: an update that would break that is
/// refused and changes nothing. A weight is kept exactly as given, but a negative zero as zero.
/// The tree takes about 9.1 bytes a weight, and the methods that end in `_many` are
/// [batches](crate#batches).
///
/// ```
/// use dwindle::FloatWeights;
///
/// let mut priorities = FloatWeights::try_from_iter([0.5, 0.0, 1.5])?;
/// assert_eq!(priorities.sample(0.2), Some(0)); // pass a uniform random number in 0..1
/// assert_eq!(priorities.sample(0.25), Some(2));
///
/// priorities.set(1, 1e300)?;
/// priorities.set(1, 0.0)?;
/// assert_eq!(priorities.total(), 2.0);
///
/// assert!(priorities.set(0, f64::NAN).is_err());
/// # Ok::<(), dwindle::WeightError>(())
/// ```
pub type FloatWeights = Row<PairwiseTree>;

const MUST_FIT: &str = "weights and their total must be finite and not negative";

impl Tree for PairwiseTree {
    type Item = f64;

    #[track_caller]
    fn collect(weights: impl Iterator<Item = f64>) -> FloatWeights {
        FloatWeights::try_from_iter(weights).expect(MUST_FIT)
    }

    #[track_caller]
    fn append(row: &mut FloatWeights, weight: f64) {
        row.push(weight).expect(MUST_FIT);
    }

    #[inline]
    fn get(&self, index: usize) -> f64 {
        self.slots()[index]
    }

    fn truncate(&mut self, len: usize, _: usize) {
        self.truncate(len);
    }

    /// No weight is a negative zero.
    fn bits(weight: f64) -> u64 {
        weight.to_bits()
    }
}

impl FloatWeights {
    /// A row of the given weights. O(n).
    ///
    /// # Errors
    ///
    /// If a weight is negative, NaN or infinite, or their total is infinite.
    pub fn try_from_iter(weights: impl IntoIterator<Item = f64>) -> Result<Self, WeightError> {
        let (mut len, mut outcome) = (0, Ok(()));
        let tree = PairwiseTree::new(weights.into_iter().map(|weight| {
            len += 1;
            checked(weight).inspect_err(|&error| outcome = outcome.and(Err(error))).unwrap_or(0.0)
        }));
        let row = Self { tree, len, level: backend::level() };
        outcome.and(row.check_total()).map(|()| row)
    }

    /// The sum of all weights. O(1).
    #[inline]
    pub fn total(&self) -> f64 {
        self.tree.total()
    }

    /// The sum of the weights before `end`, which never falls as `end` rises. O(log n).
    ///
    /// # Panics
    ///
    /// If `end > len`.
    #[inline]
    #[track_caller]
    pub fn prefix_sum(&self, end: usize) -> f64 {
        if end < self.len {
            return self.tree.sum_before(end);
        }
        resolve(..end, self.len);
        self.total()
    }

    /// The first index at which the running total passes `target`, or `None` if `target` is not in
    /// `0.0..total`. O(log n).
    ///
    /// A target that is within rounding of the place where two weights meet may find either, but
    /// never a weight of zero, and a greater target never finds an earlier index.
    #[inline]
    pub fn search(&self, target: f64) -> Option<usize> {
        self.checked_target(target).map(|target| self.tree.search(target))
    }

    /// The index that covers this `fraction` of the total, as `search` finds it; or
    /// `None` if the total is zero or `fraction` is not in `0.0..1.0`. O(log n).
    ///
    /// With `fraction` uniform, as `rand::random::<f64>()` is, this draws an index in proportion to
    /// its weight.
    #[inline]
    pub fn sample(&self, fraction: f64) -> Option<usize> {
        self.target_at(fraction).map(|target| self.tree.search(target))
    }

    /// Replaces the weight at `index`, and returns the old one. O(log n).
    ///
    /// # Errors
    ///
    /// If `weight` is negative, NaN or infinite, or the total would be infinite.
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, index: usize, weight: f64) -> Result<f64, WeightError> {
        let old = self.get(index);
        self.tree.set(index, checked(weight)?);
        self.check_total().inspect_err(|_| self.tree.set(index, old))?;
        Ok(old)
    }

    /// Appends a weight. Amortised O(log n).
    ///
    /// # Errors
    ///
    /// As for `set`.
    pub fn push(&mut self, weight: f64) -> Result<(), WeightError> {
        let weight = checked(weight)?;
        if self.len == self.tree.slots().len() {
            self.tree.grow();
        }
        self.tree.set(self.len, weight);
        self.check_total().inspect_err(|_| self.tree.set(self.len, 0.0))?;
        self.len += 1;
        Ok(())
    }

    /// The `prefix_sum` of each end, written to `sums`. O(log n) each.
    ///
    /// # Panics
    ///
    /// If an end is above `len`, or the slices differ in length.
    #[track_caller]
    pub fn prefix_sum_many(&self, ends: &[usize], sums: &mut [f64]) {
        check_buffer(ends, sums);
        for (now, ahead) in with_lookahead(ends) {
            if let Some(end) = ahead {
                self.tree.prefetch(end);
            }
            if let Some((at, end)) = now {
                sums[at] = self.prefix_sum(end);
            }
        }
    }

    /// The `search` for each target, written to `found`. O(log n) each.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[track_caller]
    pub fn search_many(&self, targets: &[f64], found: &mut [Option<usize>]) {
        self.find_many(targets, found, |target| self.checked_target(target));
    }

    /// The `sample` at each fraction, written to `found`. O(log n) each.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[track_caller]
    pub fn sample_many(&self, fractions: &[f64], found: &mut [Option<usize>]) {
        self.find_many(fractions, found, |fraction| self.target_at(fraction));
    }

    /// `set` for each `(index, weight)` in turn. O(log n) each.
    ///
    /// # Errors
    ///
    /// If any of them would be refused. Nothing is replaced then.
    ///
    /// # Panics
    ///
    /// If an index is `len` or more.
    #[track_caller]
    pub fn set_many(&mut self, updates: &[(usize, f64)]) -> Result<(), WeightError> {
        check_indices(updates, self.len);
        let add = |sum, &(_, weight): &(usize, f64)| checked(weight).map(|weight| sum + weight);
        // Apart from rounding, no intermediate total exceeds this sum. Half of `f64::MAX` leaves
        // ample margin for the rounding.
        if updates.iter().try_fold(self.total(), add).is_ok_and(|sum| sum < f64::MAX / 2.0) {
            self.tree.set_many(updates);
            return Ok(());
        }
        let before: Vec<_> = updates.iter().map(|&(index, _)| (index, self.get(index))).collect();
        let outcome = updates.iter().try_for_each(|&(index, new)| self.set(index, new).map(drop));
        outcome
            .inspect_err(|_| before.into_iter().for_each(|(index, old)| self.tree.set(index, old)))
    }

    #[inline]
    fn check_total(&self) -> Result<(), WeightError> {
        if self.total() <= f64::MAX { Ok(()) } else { Err(WeightError::Overflow) }
    }

    #[inline]
    fn checked_target(&self, target: f64) -> Option<f64> {
        (0.0..self.total()).contains(&target).then_some(target.abs())
    }

    #[inline]
    fn target_at(&self, fraction: f64) -> Option<f64> {
        let total = self.total();
        ((0.0..1.0).contains(&fraction) && total > 0.0).then(|| {
            if total >= f64::MIN_POSITIVE {
                return fraction.abs() * total;
            }
            // The bits of a subnormal are an integer multiple of the smallest step. Round down
            // here, because with so few digits rounding to nearest would favour the later weights.
            f64::from_bits((fraction * total.to_bits() as f64) as u64)
        })
    }

    #[track_caller]
    fn find_many(
        &self,
        queries: &[f64],
        found: &mut [Option<usize>],
        target_of: impl Fn(f64) -> Option<f64>,
    ) {
        let Self { tree, level, .. } = self;
        let descend = |slots: &mut _, targets: &mut _| {
            dispatch!(*level, simd => tree.search_group(simd, slots, targets));
        };
        search_in_groups(queries, found, target_of, descend, |index, _| index);
    }
}

impl TryFrom<&[f64]> for FloatWeights {
    type Error = WeightError;

    fn try_from(weights: &[f64]) -> Result<Self, WeightError> {
        Self::try_from_iter(weights.iter().copied())
    }
}

impl TryFrom<Vec<f64>> for FloatWeights {
    type Error = WeightError;

    fn try_from(weights: Vec<f64>) -> Result<Self, WeightError> {
        Self::try_from_iter(weights)
    }
}

impl<const N: usize> TryFrom<[f64; N]> for FloatWeights {
    type Error = WeightError;

    fn try_from(weights: [f64; N]) -> Result<Self, WeightError> {
        Self::try_from_iter(weights)
    }
}

impl<'a> FromIterator<&'a f64> for FloatWeights {
    /// Copies the values, and panics where the same call with values would.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = &'a f64>>(weights: I) -> Self {
        Tree::collect(weights.into_iter().copied())
    }
}

impl<'a> Extend<&'a f64> for FloatWeights {
    /// Copies the values, and panics where the same call with values would.
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'a f64>>(&mut self, weights: I) {
        self.extend(weights.into_iter().copied());
    }
}
