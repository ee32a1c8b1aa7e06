//! The iterators of a set.

use std::iter::FusedIterator;
use std::ops::Range;

use super::RankSet;

/// The iterator of [`RankSet::iter`] and [`RankSet::range`]. It skips any distance in O(log n).
#[derive(Clone, Debug)]
pub struct Members<'a> {
    set: &'a RankSet,
    rest: Rest,
}

/// The iterator that a [`RankSet`] turns into. It skips any distance in O(log n).
#[derive(Clone, Debug)]
pub struct IntoMembers {
    set: RankSet,
    rest: Rest,
}

/// The members that are still to come. A step goes by value, and a skip by rank.
#[derive(Clone, Debug)]
struct Rest {
    span: Range<usize>,
    ranks: Range<usize>,
}

impl<'a> Members<'a> {
    pub(super) fn new(set: &'a RankSet, span: Range<usize>) -> Self {
        Self { set, rest: Rest { ranks: set.ranks(&span), span } }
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
    type IntoIter = IntoMembers;

    fn into_iter(self) -> IntoMembers {
        IntoMembers { rest: self.iter().rest, set: self }
    }
}

macro_rules! impl_iterator {
    ($members:ty) => {
        impl Iterator for $members {
            type Item = usize;

            fn next(&mut self) -> Option<usize> {
                self.nth(0)
            }

            #[inline]
            fn nth(&mut self, n: usize) -> Option<usize> {
                let Rest { span, ranks } = &mut self.rest;
                let rank = ranks.nth(n)?;
                let member =
                    if n == 0 { self.set.ceiling(span.start) } else { self.set.select(rank) };
                member.inspect(|member| span.start = member + 1)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.rest.ranks.size_hint()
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

        impl DoubleEndedIterator for $members {
            fn next_back(&mut self) -> Option<usize> {
                self.nth_back(0)
            }

            #[inline]
            fn nth_back(&mut self, n: usize) -> Option<usize> {
                let Rest { span, ranks } = &mut self.rest;
                let rank = ranks.nth_back(n)?;
                let member =
                    if n == 0 { self.set.predecessor(span.end) } else { self.set.select(rank) };
                member.inspect(|&member| span.end = member)
            }
        }

        impl ExactSizeIterator for $members {}

        impl FusedIterator for $members {}
    };
}

impl_iterator!(Members<'_>);
impl_iterator!(IntoMembers);
