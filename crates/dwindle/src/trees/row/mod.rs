//! What the trees that hold a row of numbers have in common.

mod items;
mod traits;

use std::fmt::Debug;

use fearless_simd::Level;

pub use self::items::Items;
use super::bounds::check_index;

/// A growable row of numbers, with a tree over it that answers queries.
///
/// Use it by one of its four names. Each has a page with just its own methods:
/// [`PrefixSums`](crate::PrefixSums), [`SignedSums`](crate::SignedSums),
/// [`FloatWeights`](crate::FloatWeights) and [`RangeMin`](crate::RangeMin).
pub struct Row<T> {
    pub(super) tree: T,
    pub(super) len: usize,
    pub(super) level: Level,
}

/// The tree of a [`Row`]. It cannot be named outside this crate.
pub trait Tree: Sized {
    type Item: Copy + Debug + Default + PartialEq;

    /// Panics if the items do not fit.
    fn collect(items: impl Iterator<Item = Self::Item>) -> Row<Self>;

    /// Panics if the item does not fit.
    fn append(row: &mut Row<Self>, item: Self::Item);

    fn get(&self, index: usize) -> Self::Item;

    /// Keeps `len` of its `old_len` items, which is fewer.
    fn truncate(&mut self, len: usize, old_len: usize);

    /// Removes the last item, which is given.
    fn remove_last(row: &mut Row<Self>, _last: Self::Item) {
        row.truncate(row.len - 1);
    }

    /// Equal items have equal bits.
    fn bits(item: Self::Item) -> u64;
}

impl<T: Tree> Row<T> {
    /// An empty row. O(1).
    pub fn new() -> Self {
        Self::zeros(0)
    }

    /// A row of `len` zeros. O(n).
    pub fn zeros(len: usize) -> Self {
        T::collect(std::iter::repeat_n(T::Item::default(), len))
    }

    /// The number of values. O(1).
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no values. O(1).
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The value at `index`. O(log n), or O(1) in `FloatWeights`.
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[inline]
    #[track_caller]
    pub fn get(&self, index: usize) -> T::Item {
        check_index(index, self.len);
        self.tree.get(index)
    }

    /// Removes and returns the last value, keeping its memory as `Vec` does. O(log n).
    pub fn pop(&mut self) -> Option<T::Item> {
        self.iter().next_back().inspect(|&last| T::remove_last(self, last))
    }

    /// Keeps the first `len` values, and the capacity. O(log n), and in `SignedSums` O(1) more for
    /// each value that is removed.
    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            self.tree.truncate(len, self.len);
            self.len = len;
        }
    }

    /// Empties the row, and keeps the memory. It costs as much as `truncate`.
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// The values in order, each at the cost of `get`.
    pub fn iter(&self) -> Items<&Self> {
        self.into_iter()
    }
}
