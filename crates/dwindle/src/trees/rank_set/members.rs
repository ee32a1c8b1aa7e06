//! The iterator over a set.

use std::borrow::Cow;
use std::iter::FusedIterator;
use std::ops::Range;

use super::RankSet;

/// The members of a [`RankSet`], in rising order. It skips any distance in O(log n).
#[derive(Clone, Debug)]
pub struct Members<'a> {
    /// The remaining members by value, for single steps, and by rank, for skips.
    span: Range<usize>,
    ranks: Range<usize>,
    set: Cow<'a, RankSet>,
}

impl<'a> Members<'a> {
    pub(super) fn new(set: Cow<'a, RankSet>, span: Range<usize>) -> Self {
        Self { ranks: set.ranks(&span), span, set }
    }
}

impl<'a> IntoIterator for &'a RankSet {
    type Item = usize;
    type IntoIter = Members<'a>;

    fn into_iter(self) -> Members<'a> {
        self.iter()
    }
}

impl IntoIterator for RankSet {
    type Item = usize;
    type IntoIter = Members<'static>;

    fn into_iter(self) -> Members<'static> {
        let span = 0..self.universe;
        Members::new(Cow::Owned(self), span)
    }
}

impl Iterator for Members<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<usize> {
        let rank = self.ranks.nth(n)?;
        let member = if n == 0 { self.set.ceiling(self.span.start) } else { self.set.select(rank) };
        member.inspect(|member| self.span.start = member + 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.ranks.size_hint()
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<usize> {
        self.next_back()
    }

    fn min(mut self) -> Option<usize> {
        self.next()
    }

    fn max(mut self) -> Option<usize> {
        self.next_back()
    }
}

impl DoubleEndedIterator for Members<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        self.nth_back(0)
    }

    #[inline]
    fn nth_back(&mut self, n: usize) -> Option<usize> {
        let rank = self.ranks.nth_back(n)?;
        let member =
            if n == 0 { self.set.predecessor(self.span.end) } else { self.set.select(rank) };
        member.inspect(|&member| self.span.end = member)
    }
}

impl ExactSizeIterator for Members<'_> {}

impl FusedIterator for Members<'_> {}
