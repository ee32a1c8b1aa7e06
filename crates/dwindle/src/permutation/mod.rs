//! The checked permutation type.

mod error;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::iter::Copied;
use std::ops::Index;
use std::slice::SliceIndex;
use std::{fmt, slice, vec};

pub use self::error::PermutationError;
use crate::MAX_LEN;

/// An arrangement of `0..n` in which each number stands exactly once.
///
/// It is stored, indexed and iterated from 0. [`one_based`](Self::one_based) and `Display` give
/// the judges' form, which counts from 1.
///
/// ```
/// use dwindle::Permutation;
///
/// let permutation = Permutation::from_one_based(vec![3, 1, 2])?;
/// assert_eq!(permutation.as_slice(), [2, 0, 1]);
/// assert_eq!(permutation[0], 2);
/// assert_eq!(permutation.inverse().to_string(), "2 3 1");
/// assert!(Permutation::from_one_based(vec![1, 1]).is_err());
/// # Ok::<(), dwindle::PermutationError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Permutation(Vec<u32>);

impl Permutation {
    /// `0, 1, …, len − 1`, in O(n).
    ///
    /// # Panics
    ///
    /// If `len` is above [`MAX_LEN`].
    pub fn identity(len: usize) -> Self {
        assert!(len <= MAX_LEN, "{}", PermutationError::TooLong);
        Self((0..len as u32).collect())
    }

    /// Checks, in O(n), that `values` holds each of `0..n` once.
    ///
    /// # Errors
    ///
    /// Names the first value that is out of range or repeated.
    pub fn from_zero_based(values: Vec<u32>) -> Result<Self, PermutationError> {
        check(&values, 0)?;
        Ok(Self(values))
    }

    /// Checks, in O(n), that `values` holds each of `1..=n` once.
    ///
    /// # Errors
    ///
    /// Names the first value that is out of range or repeated.
    pub fn from_one_based(mut values: Vec<u32>) -> Result<Self, PermutationError> {
        check(&values, 1)?;
        values.iter_mut().for_each(|value| *value -= 1);
        Ok(Self(values))
    }

    /// The indices of `items` in the order that sorts them, in O(n log n). Equal items keep their
    /// order. The [`inverse`](Self::inverse) gives each item's rank.
    ///
    /// ```
    /// let order = dwindle::Permutation::sorting(&["pear", "fig", "plum", "fig"]);
    /// assert_eq!(order.as_slice(), [1, 3, 0, 2]);
    /// ```
    ///
    /// # Panics
    ///
    /// If there are more than [`MAX_LEN`] items.
    pub fn sorting<T: Ord>(items: &[T]) -> Self {
        Self::sorting_by(items, T::cmp)
    }

    /// [`sorting`](Self::sorting) by a total order that you give, such as [`f64::total_cmp`].
    ///
    /// # Panics
    ///
    /// If there are more than [`MAX_LEN`] items, and perhaps if `compare` is no total order.
    pub fn sorting_by<T>(items: &[T], mut compare: impl FnMut(&T, &T) -> Ordering) -> Self {
        let mut order = Self::identity(items.len());
        order.0.sort_by(|&one, &other| compare(&items[one as usize], &items[other as usize]));
        order
    }

    /// For algorithms that yield a permutation of `0..n` by construction.
    pub(crate) fn new_unchecked(values: Vec<u32>) -> Self {
        debug_assert_eq!(check(&values, 0), Ok(()));
        Self(values)
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The elements, as numbers in `0..n`.
    pub fn as_slice(&self) -> &[u32] {
        &self.0
    }

    /// The elements, as numbers in `0..n`, without a copy.
    pub fn into_vec(self) -> Vec<u32> {
        self.0
    }

    /// The elements, as numbers in `0..n`.
    pub fn iter(&self) -> Copied<slice::Iter<'_, u32>> {
        self.0.iter().copied()
    }

    /// The elements, as numbers in `1..=n`.
    pub fn one_based(&self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone {
        self.0.iter().map(|value| value + 1)
    }

    /// The permutation that gives each value's position, in O(n).
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut positions = crate::pages::zeroed(self.len());
        for (position, &value) in (0..).zip(&self.0) {
            positions[value as usize] = position;
        }
        Self(positions)
    }

    /// `self` ∘ `inner`, whose element `i` is `self[inner[i]]`, in O(n). In sympy this is
    /// `inner * self`.
    ///
    /// ```
    /// use dwindle::Permutation;
    ///
    /// let outer = Permutation::try_from(vec![1, 2, 0])?;
    /// let inner = Permutation::try_from(vec![0, 2, 1])?;
    /// assert_eq!(outer.compose(&inner).as_slice(), [1, 0, 2]);
    /// # Ok::<(), dwindle::PermutationError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the lengths differ.
    #[must_use]
    #[track_caller]
    pub fn compose(&self, inner: &Self) -> Self {
        assert_eq!(self.len(), inner.len(), "the permutations must have the same length");
        Self(inner.iter().map(|element| self[element as usize]).collect())
    }
}

impl<I: SliceIndex<[u32]>> Index<I> for Permutation {
    type Output = I::Output;

    #[inline]
    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        &self.0[index]
    }
}

impl AsRef<[u32]> for Permutation {
    fn as_ref(&self) -> &[u32] {
        &self.0
    }
}

impl TryFrom<Vec<u32>> for Permutation {
    type Error = PermutationError;

    /// The same as [`Permutation::from_zero_based`].
    fn try_from(values: Vec<u32>) -> Result<Self, PermutationError> {
        Self::from_zero_based(values)
    }
}

impl From<Permutation> for Vec<u32> {
    fn from(permutation: Permutation) -> Self {
        permutation.0
    }
}

impl IntoIterator for Permutation {
    type Item = u32;
    type IntoIter = vec::IntoIter<u32>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Permutation {
    type Item = u32;
    type IntoIter = Copied<slice::Iter<'a, u32>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Permutation {
    /// The elements as numbers in `1..=n`, with spaces between. A width applies to each.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, element) in self.one_based().enumerate() {
            f.write_str(if position == 0 { "" } else { " " })?;
            element.fmt(f)?;
        }
        Ok(())
    }
}

/// Checks that `values` holds each of `least..least + n` once, and reports the first that is wrong.
pub(crate) fn check(values: &[u32], least: u32) -> Result<(), PermutationError> {
    if values.len() > MAX_LEN {
        return Err(PermutationError::TooLong);
    }
    let mut seen = vec![0_u64; values.len().div_ceil(64)];
    for (position, &value) in values.iter().enumerate() {
        let index = value.wrapping_sub(least) as usize;
        if index >= values.len() {
            let most = least + (values.len() - 1) as u32;
            return Err(PermutationError::OutOfRange { position, value, least, most });
        }
        let (word, bit) = (&mut seen[index / 64], 1 << (index % 64));
        if *word & bit != 0 {
            let first = values.iter().take_while(|&&other| other != value).count();
            return Err(PermutationError::Repeated { position, value, first });
        }
        *word |= bit;
    }
    Ok(())
}
