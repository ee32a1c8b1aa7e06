//! The standard traits of a row, all of which see the values alone.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Row, Tree};
use crate::trees::clone::impl_clone;

impl_clone!([T: Clone] Row<T> { tree, len, level });

impl<T: Tree> Default for Row<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Tree> fmt::Debug for Row<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<T: Tree> PartialEq for Row<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.iter().eq(other)
    }
}

// No row holds a NaN.
impl<T: Tree> Eq for Row<T> {}

impl<T: Tree> Hash for Row<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len.hash(state);
        self.iter().for_each(|item| T::bits(item).hash(state));
    }
}

impl<T: Tree> FromIterator<T::Item> for Row<T> {
    /// A row of the given values. O(n). It panics if a sum overflows or a weight is invalid.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = T::Item>>(items: I) -> Self {
        T::collect(items.into_iter())
    }
}

impl<T: Tree> Extend<T::Item> for Row<T> {
    /// Appends the values. It panics if a sum overflows or a weight is invalid.
    #[track_caller]
    fn extend<I: IntoIterator<Item = T::Item>>(&mut self, items: I) {
        for item in items {
            T::append(self, item);
        }
    }
}
