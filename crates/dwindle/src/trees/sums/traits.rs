//! The standard traits of `Sums`.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Summand, Sums};
use crate::trees::clone::impl_clone;
use crate::trees::items::{Items, Row};

impl_clone!([T: Clone] Sums<T> { tree, totals, len, level });

impl<T: Summand> Default for Sums<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Summand> Row for Sums<T> {
    type Item = T;

    fn item(&self, index: usize) -> T {
        self.get(index)
    }
}

impl<T: Summand> IntoIterator for Sums<T> {
    type Item = T;
    type IntoIter = Items<Self>;

    fn into_iter(self) -> Items<Self> {
        Items { indices: 0..self.len, tree: self }
    }
}

impl<T: Summand> IntoIterator for &Sums<T> {
    type Item = T;
    type IntoIter = Items<Self>;

    fn into_iter(self) -> Items<Self> {
        Items { indices: 0..self.len, tree: self }
    }
}

impl<T: Summand> fmt::Debug for Sums<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<T: Summand> PartialEq for Sums<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.iter().eq(other)
    }
}

impl<T: Summand> Eq for Sums<T> {}

impl<T: Summand> Hash for Sums<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len.hash(state);
        self.iter().for_each(|value| value.hash(state));
    }
}

impl<T: Summand, List: AsRef<[T]>> From<List> for Sums<T> {
    /// Collects a vector, an array or a slice, and panics where [`from_iter`](Self::from_iter) does.
    #[track_caller]
    fn from(list: List) -> Self {
        Self::from_iter(list.as_ref().iter().copied())
    }
}

const MUST_FIT: &str = "the sums of the positive and of the negative values must fit in their type";

impl<T: Summand> FromIterator<T> for Sums<T> {
    /// # Panics
    ///
    /// Where [`Sums::try_from_iter`] reports an error.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self::try_from_iter(values).expect(MUST_FIT)
    }
}

impl<T: Summand> Extend<T> for Sums<T> {
    /// # Panics
    ///
    /// Where [`Sums::push`] reports an error.
    #[track_caller]
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        for value in values {
            self.push(value).expect(MUST_FIT);
        }
    }
}

impl<'a> FromIterator<&'a i64> for Sums<i64> {
    /// Collects copies of the items, and panics where that does.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = &'a i64>>(items: I) -> Self {
        Self::from_iter(items.into_iter().copied())
    }
}

impl<'a> Extend<&'a i64> for Sums<i64> {
    /// Appends copies of the items, and panics where that does.
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'a i64>>(&mut self, items: I) {
        self.extend(items.into_iter().copied());
    }
}
