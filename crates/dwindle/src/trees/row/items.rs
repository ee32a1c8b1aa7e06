//! The iterator over a row.

use std::iter::FusedIterator;
use std::ops::Range;

use super::{Row, Tree};

/// The values of a [`Row`], in order. `R` is the row itself, or a reference to it.
#[derive(Clone, Debug)]
pub struct Items<R> {
    indices: Range<usize>,
    row: R,
}

/// A row, or a reference to one. It cannot be named outside this crate.
pub trait AsRow {
    type Tree: Tree;

    fn as_row(&self) -> &Row<Self::Tree>;
}

impl<T: Tree> AsRow for Row<T> {
    type Tree = T;

    fn as_row(&self) -> &Self {
        self
    }
}

impl<T: Tree> AsRow for &Row<T> {
    type Tree = T;

    fn as_row(&self) -> &Row<T> {
        self
    }
}

impl<T: Tree> IntoIterator for Row<T> {
    type Item = T::Item;
    type IntoIter = Items<Self>;

    fn into_iter(self) -> Items<Self> {
        Items { indices: 0..self.len, row: self }
    }
}

impl<T: Tree> IntoIterator for &Row<T> {
    type Item = T::Item;
    type IntoIter = Items<Self>;

    fn into_iter(self) -> Items<Self> {
        Items { indices: 0..self.len, row: self }
    }
}

impl<R: AsRow> Iterator for Items<R> {
    type Item = <R::Tree as Tree>::Item;

    fn next(&mut self) -> Option<Self::Item> {
        self.indices.next().map(|index| self.row.as_row().get(index))
    }

    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.indices.nth(n).map(|index| self.row.as_row().get(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<Self::Item> {
        self.next_back()
    }
}

impl<R: AsRow> DoubleEndedIterator for Items<R> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
        self.indices.nth_back(n).map(|index| self.row.as_row().get(index))
    }
}

impl<R: AsRow> ExactSizeIterator for Items<R> {}

impl<R: AsRow> FusedIterator for Items<R> {}
