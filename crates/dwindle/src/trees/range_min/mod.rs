//! Range add with range minimum.

mod min_tree;

use std::ops::{Range, RangeBounds};

use self::min_tree::{MinTree, Side};
use super::OverflowError;
use super::bounds::resolve;
use super::clone::impl_clone;
use super::row::{Row, Tree};
use crate::backend;

/// A growable row of `i64` values with range add and range minimum in O(log n).
///
/// It takes about 8.5 bytes a value, and every `i64` is allowed. An addition that would take any
/// value past `i64::MIN` or `i64::MAX` is refused and changes nothing. The check is exact, and
/// nearly free while the largest value ever stored plus all positive additions fits in an `i64`.
/// Past that, the tree spends O(n) once to start tracking maxima too, which doubles its memory and
/// the cost of updates.
///
/// ```
/// use dwindle::RangeMin;
///
/// let mut levels: RangeMin = [4, 1, 3, 1, 5].into_iter().collect();
/// assert_eq!(levels.leftmost_min(..), Some((1, 1)));
/// assert_eq!(levels.rightmost_min(..), Some((3, 1)));
///
/// levels.add(2.., -3)?;
/// assert_eq!(levels.min(..3), Some(0));
/// assert_eq!(levels.first_at_most(.., 0), Some(2));
///
/// assert!(levels.add(.., i64::MAX).is_err());
/// assert_eq!(format!("{levels:?}"), "[4, 1, 0, -2, 2]");
/// # Ok::<(), dwindle::OverflowError>(())
/// ```
pub type RangeMin = Row<Extrema>;

pub struct Extrema {
    keys: MinTree,
    maxima: Maxima,
}

impl_clone!(Extrema { keys, maxima });

/// What is known about the largest keys, to detect overflow.
enum Maxima {
    /// No key is above this.
    Bound(u64),
    /// A tree of the keys' complements, whose minima give the keys' maxima.
    Exact(MinTree),
}

impl Clone for Maxima {
    fn clone(&self) -> Self {
        match self {
            Self::Bound(bound) => Self::Bound(*bound),
            Self::Exact(complements) => Self::Exact(complements.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Exact(complements), Self::Exact(source)) => complements.clone_from(source),
            (maxima, _) => *maxima = source.clone(),
        }
    }
}

/// The unsigned number that sorts as `value` does.
#[inline]
fn key_of(value: i64) -> u64 {
    (value ^ i64::MIN).cast_unsigned()
}

#[inline]
fn value_of(key: u64) -> i64 {
    key.cast_signed() ^ i64::MIN
}

impl Tree for Extrema {
    type Item = i64;

    fn collect(values: impl Iterator<Item = i64>) -> RangeMin {
        let (mut len, mut bound) = (0, 0);
        let keys = values.map(key_of).inspect(|&key| (len, bound) = (len + 1, key.max(bound)));
        let tree = Self { keys: MinTree::new(keys), maxima: Maxima::Bound(bound) };
        Row { tree, len, level: backend::level() }
    }

    fn append(row: &mut RangeMin, value: i64) {
        row.push(value);
    }

    #[inline]
    fn get(&self, index: usize) -> i64 {
        value_of(self.keys.get(index))
    }

    fn truncate(&mut self, len: usize, _: usize) {
        self.keys.truncate(len);
        if let Maxima::Exact(complements) = &mut self.maxima {
            complements.truncate(len);
        }
    }

    fn bits(value: i64) -> u64 {
        value.cast_unsigned()
    }
}

impl<List: AsRef<[i64]>> From<List> for RangeMin {
    /// Collects a vector, an array or a slice. O(n).
    fn from(list: List) -> Self {
        Tree::collect(list.as_ref().iter().copied())
    }
}

impl RangeMin {
    /// Replaces the value at `index`, and returns the old one. O(log n).
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[track_caller]
    pub fn set(&mut self, index: usize, value: i64) -> i64 {
        let old = self.get(index);
        if let Maxima::Bound(bound) = &mut self.tree.maxima {
            *bound = key_of(value).max(*bound);
        }
        self.add_wrapping(index..index + 1, value.wrapping_sub(old));
        old
    }

    /// Adds `delta` to every value in `range`. Amortised O(log n).
    ///
    /// # Errors
    ///
    /// If any value would leave the range of `i64`.
    ///
    /// # Panics
    ///
    /// If the range ends before it starts, or after `len`.
    #[inline]
    #[track_caller]
    pub fn add(&mut self, range: impl RangeBounds<usize>, delta: i64) -> Result<(), OverflowError> {
        let range = resolve(range, self.len);
        if range.is_empty() {
            return Ok(());
        }
        // Both directions are checked at once, so that the sign of `delta` costs no branch.
        let (rise, fall) = (delta.max(0).unsigned_abs(), delta.min(0).unsigned_abs());
        let Extrema { keys, maxima } = &mut self.tree;
        match maxima {
            Maxima::Bound(bound) if rise <= !*bound && fall <= keys.least() => *bound += rise,
            _ => self.check_exactly(&range, rise, fall)?,
        }
        self.add_wrapping(range, delta);
        Ok(())
    }

    /// The least value in `range`, or `None` if the range is empty. O(log n).
    ///
    /// # Panics
    ///
    /// If the range ends before it starts, or after `len`.
    #[inline]
    #[track_caller]
    pub fn min(&self, range: impl RangeBounds<usize>) -> Option<i64> {
        let range = resolve(range, self.len);
        (!range.is_empty()).then(|| value_of(self.tree.keys.min(self.level, &range)))
    }

    /// The first position of the least value in `range`, and that value; or `None` if the range is
    /// empty. O(log n).
    ///
    /// # Panics
    ///
    /// If the range ends before it starts, or after `len`.
    #[track_caller]
    pub fn leftmost_min(&self, range: impl RangeBounds<usize>) -> Option<(usize, i64)> {
        self.find_min(Side::Left, resolve(range, self.len))
    }

    /// The last position of the least value in `range`, and that value; or `None` if the range is
    /// empty. O(log n).
    ///
    /// # Panics
    ///
    /// If the range ends before it starts, or after `len`.
    #[track_caller]
    pub fn rightmost_min(&self, range: impl RangeBounds<usize>) -> Option<(usize, i64)> {
        self.find_min(Side::Right, resolve(range, self.len))
    }

    /// The first position in `range` whose value is at most `threshold`. O(log n).
    ///
    /// # Panics
    ///
    /// If the range ends before it starts, or after `len`.
    #[track_caller]
    pub fn first_at_most(&self, range: impl RangeBounds<usize>, threshold: i64) -> Option<usize> {
        self.find(Side::Left, resolve(range, self.len), threshold)
    }

    /// The last position in `range` whose value is at most `threshold`. O(log n).
    ///
    /// # Panics
    ///
    /// If the range ends before it starts, or after `len`.
    #[track_caller]
    pub fn last_at_most(&self, range: impl RangeBounds<usize>, threshold: i64) -> Option<usize> {
        self.find(Side::Right, resolve(range, self.len), threshold)
    }

    /// Appends a value. Amortised O(log n).
    pub fn push(&mut self, value: i64) {
        let key = key_of(value);
        self.tree.keys.push(self.level, self.len, key);
        match &mut self.tree.maxima {
            Maxima::Bound(bound) => *bound = key.max(*bound),
            Maxima::Exact(complements) => complements.push(self.level, self.len, !key),
        }
        self.len += 1;
    }

    fn find_min(&self, side: Side, range: Range<usize>) -> Option<(usize, i64)> {
        let least = self.min(range.clone())?;
        Some((self.find(side, range, least)?, least))
    }

    fn find(&self, side: Side, range: Range<usize>, threshold: i64) -> Option<usize> {
        let start = match side {
            Side::Left => range.clone().next()?,
            Side::Right => range.clone().next_back()?,
        };
        self.tree
            .keys
            .find(self.level, side, start, key_of(threshold))
            .filter(|at| range.contains(at))
    }

    fn check_exactly(
        &mut self,
        range: &Range<usize>,
        rise: u64,
        fall: u64,
    ) -> Result<(), OverflowError> {
        if fall > self.tree.keys.least() && fall > self.tree.keys.min(self.level, range) {
            return Err(OverflowError::Underflow);
        }
        if rise > 0 && matches!(self.tree.maxima, Maxima::Bound(_)) {
            self.tree.maxima = Maxima::Exact(MinTree::new(self.iter().map(|value| !key_of(value))));
        }
        match &self.tree.maxima {
            Maxima::Exact(complements)
                if rise > complements.least() && rise > complements.min(self.level, range) =>
            {
                Err(OverflowError::Overflow)
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn add_wrapping(&mut self, range: Range<usize>, delta: i64) {
        self.tree.keys.add(self.level, &range, delta.cast_unsigned());
        if let Maxima::Exact(complements) = &mut self.tree.maxima {
            complements.add(self.level, &range, delta.cast_unsigned().wrapping_neg());
        }
    }
}
