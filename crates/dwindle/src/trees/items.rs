//! The iterator over a tree that is a row of numbers.

use std::iter::FusedIterator;
use std::ops::Range;

/// A row of numbers, or a reference to one. It cannot be named outside this crate.
pub trait Row {
    type Item;

    fn item(&self, index: usize) -> Self::Item;
}

impl<Tree: Row> Row for &Tree {
    type Item = Tree::Item;

    fn item(&self, index: usize) -> Tree::Item {
        Tree::item(self, index)
    }
}

/// The numbers of a tree, in order. `Tree` is the tree itself, or a reference to it.
#[derive(Clone, Debug)]
pub struct Items<Tree> {
    pub(super) indices: Range<usize>,
    pub(super) tree: Tree,
}

impl<Tree: Row> Iterator for Items<Tree> {
    type Item = Tree::Item;

    fn next(&mut self) -> Option<Tree::Item> {
        self.indices.next().map(|index| self.tree.item(index))
    }

    fn nth(&mut self, n: usize) -> Option<Tree::Item> {
        self.indices.nth(n).map(|index| self.tree.item(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<Tree::Item> {
        self.next_back()
    }
}

impl<Tree: Row> DoubleEndedIterator for Items<Tree> {
    fn next_back(&mut self) -> Option<Tree::Item> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, n: usize) -> Option<Tree::Item> {
        self.indices.nth_back(n).map(|index| self.tree.item(index))
    }
}

impl<Tree: Row> ExactSizeIterator for Items<Tree> {}

impl<Tree: Row> FusedIterator for Items<Tree> {}
