//! A set of small integers with rank and select.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::{Range, RangeBounds};

use fearless_simd::{Level, Simd, dispatch};

use super::SumTree;
use super::bounds::{check_index, resolve};
use super::word::{self, BITS, Selector};
use crate::backend;

/// A subset of `0..universe` with rank and select in O(log n), in about 1.53 bits an element.
///
/// The universe is fixed when the set is made, and is at most `u32::MAX`. Costs below are in terms
/// of its size, n. Two sets are equal if they have the same members, whatever their universes.
///
/// ```
/// use dwindle::RankSet;
///
/// let mut seats = RankSet::full(6);
/// seats.remove(1);
/// assert_eq!(seats.rank(4), 3); // 0, 2 and 3 are below 4
/// assert_eq!(seats.remove_nth(2), Some(3));
/// assert_eq!(seats.successor(2), Some(4));
/// assert_eq!(format!("{seats:?}"), "{0, 2, 4, 5}");
/// ```
#[derive(Clone)]
pub struct RankSet {
    words: Vec<u64>,
    /// The number of members in each word.
    counts: SumTree<u32>,
    universe: usize,
    len: usize,
    level: Level,
    selector: Selector,
}

/// Minus one, in a wrapping lane.
const ONE_FEWER: u32 = u32::MAX;

impl RankSet {
    /// The empty subset of `0..universe`. O(n).
    ///
    /// # Panics
    ///
    /// If `universe` is above `u32::MAX`.
    #[track_caller]
    pub fn new(universe: usize) -> Self {
        check_universe(universe);
        Self::from_words(super::zeroed(universe / BITS + 1), universe)
    }

    /// All of `0..universe`. O(n).
    ///
    /// # Panics
    ///
    /// If `universe` is above `u32::MAX`.
    #[track_caller]
    pub fn full(universe: usize) -> Self {
        check_universe(universe);
        Self::from_words(word::filled(universe), universe)
    }

    fn from_words(words: Vec<u64>, universe: usize) -> Self {
        let counts = || words.iter().map(|word| word.count_ones());
        let (len, counts) = (counts().sum::<u32>() as usize, SumTree::new(counts()));
        Self { words, counts, universe, len, level: backend::level(), selector: Selector::new() }
    }

    /// The bound that every member is below. O(1).
    #[inline]
    pub fn universe(&self) -> usize {
        self.universe
    }

    /// The number of members. O(1).
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no members. O(1).
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `value` is a member. Values outside the universe are not. O(1).
    #[inline]
    pub fn contains(&self, value: usize) -> bool {
        self.words.get(value / BITS).is_some_and(|word| word >> (value % BITS) & 1 == 1)
    }

    /// Adds `value`, and says whether it is new. O(log n).
    ///
    /// # Panics
    ///
    /// If `value >= universe`.
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, value: usize) -> bool {
        check_index(value, self.universe);
        let is_new = !self.contains(value);
        if is_new {
            self.len += 1;
            dispatch!(self.level, simd => self.flip(simd, value, 1));
        }
        is_new
    }

    /// Removes `value`, and says whether it was a member. O(log n).
    ///
    /// # Panics
    ///
    /// If `value >= universe`.
    #[inline]
    #[track_caller]
    pub fn remove(&mut self, value: usize) -> bool {
        check_index(value, self.universe);
        let was_member = self.contains(value);
        if was_member {
            self.len -= 1;
            dispatch!(self.level, simd => self.flip(simd, value, ONE_FEWER));
        }
        was_member
    }

    /// The number of members below `value`, which may lie outside the universe. O(log n).
    #[inline]
    pub fn rank(&self, value: usize) -> usize {
        if value >= self.universe {
            return self.len;
        }
        self.rank_within(value) as usize
    }

    /// The number of members in `range`. O(log n).
    ///
    /// # Panics
    ///
    /// If the range ends before it starts, or after `universe`.
    #[inline]
    #[track_caller]
    pub fn count(&self, range: impl RangeBounds<usize>) -> usize {
        let range = resolve(range, self.universe);
        self.rank(range.end) - self.rank(range.start)
    }

    /// The member that has `rank` members below it, or `None` if `rank >= len`. O(log n).
    #[inline]
    pub fn select(&self, rank: usize) -> Option<usize> {
        (rank < self.len).then(|| {
            let (index, rank) = self.counts.search(rank as u32);
            let word = self.words[index];
            index * BITS + dispatch!(self.level, simd => self.selector.select(simd, word, rank))
        })
    }

    /// Removes and returns the member that [`select`](Self::select) finds. O(log n).
    #[inline]
    pub fn remove_nth(&mut self, rank: usize) -> Option<usize> {
        (rank < self.len).then(|| dispatch!(self.level, simd => self.take_nth(simd, rank as u32)))
    }

    /// The greatest member below `value`, which may lie outside the universe. O(log n).
    pub fn predecessor(&self, value: usize) -> Option<usize> {
        let word = self.words.get(value / BITS).map_or(0, |&word| word::below(word, value % BITS));
        match word.checked_ilog2() {
            Some(bit) => Some(value / BITS * BITS + bit as usize),
            None => self.select(self.rank(value).checked_sub(1)?),
        }
    }

    /// The least member above `value`, which may lie outside the universe. O(log n).
    pub fn successor(&self, value: usize) -> Option<usize> {
        self.first_from(value.checked_add(1)?)
    }

    /// The members in rising order. O(log n) each at most, and O(1) where they lie close together.
    pub fn iter(&self) -> Members<'_> {
        Members { set: self, span: 0..self.universe, remaining: self.len }
    }

    fn first_from(&self, value: usize) -> Option<usize> {
        match self.words.get(value / BITS)? >> (value % BITS) {
            0 => self.select(self.rank(value)),
            word => Some(value + word.trailing_zeros() as usize),
        }
    }

    #[inline(always)]
    fn rank_within(&self, value: usize) -> u32 {
        let index = value / BITS;
        self.counts.sum_before(index) + word::below(self.words[index], value % BITS).count_ones()
    }

    #[inline(always)]
    fn flip<S: Simd>(&mut self, simd: S, value: usize, change: u32) {
        self.words[value / BITS] ^= 1 << (value % BITS);
        self.counts.add(simd, value / BITS, change);
    }

    /// `remove_nth` of a rank below `len`, for loops that dispatch once.
    #[inline(always)]
    pub(crate) fn take_nth<S: Simd>(&mut self, simd: S, rank: u32) -> usize {
        let (index, rank) = self.counts.search_and_add(simd, rank, ONE_FEWER);
        let word = &mut self.words[index];
        let bit = self.selector.select(simd, *word, rank);
        *word ^= 1 << bit;
        self.len -= 1;
        index * BITS + bit
    }

    /// Removes a member and returns its rank, for loops that dispatch once.
    #[inline(always)]
    pub(crate) fn take<S: Simd>(&mut self, simd: S, member: usize) -> u32 {
        let rank = self.rank_within(member);
        self.flip(simd, member, ONE_FEWER);
        self.len -= 1;
        rank
    }
}

#[track_caller]
fn check_universe(universe: usize) {
    assert!(u32::try_from(universe).is_ok(), "a universe of {universe} is above u32::MAX");
}

impl Default for RankSet {
    fn default() -> Self {
        Self::new(0)
    }
}

impl fmt::Debug for RankSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

impl PartialEq for RankSet {
    fn eq(&self, other: &Self) -> bool {
        // With equal counts, agreement on the shared words leaves no member in the others.
        self.len == other.len && self.words.iter().zip(&other.words).all(|(a, b)| a == b)
    }
}

impl Eq for RankSet {}

impl FromIterator<usize> for RankSet {
    /// The set of these values, in the least universe that holds them. O(n), and O(1) a value.
    ///
    /// # Panics
    ///
    /// If a value is `u32::MAX` or more.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = usize>>(values: I) -> Self {
        let (mut words, mut universe) = (vec![0], 0);
        for value in values {
            if value >= universe {
                universe = value.saturating_add(1);
                check_universe(universe);
                words.resize(universe / BITS + 1, 0);
            }
            words[value / BITS] |= 1 << (value % BITS);
        }
        words.shrink_to_fit();
        Self::from_words(words, universe)
    }
}

impl Extend<usize> for RankSet {
    /// # Panics
    ///
    /// If a value is outside the universe.
    #[track_caller]
    fn extend<I: IntoIterator<Item = usize>>(&mut self, values: I) {
        for value in values {
            self.insert(value);
        }
    }
}

impl<'a> IntoIterator for &'a RankSet {
    type Item = usize;
    type IntoIter = Members<'a>;

    fn into_iter(self) -> Members<'a> {
        self.iter()
    }
}

/// The iterator of [`RankSet::iter`].
#[derive(Clone, Debug)]
pub struct Members<'a> {
    set: &'a RankSet,
    span: Range<usize>,
    remaining: usize,
}

impl Iterator for Members<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.remaining = self.remaining.checked_sub(1)?;
        let member = self.set.first_from(self.span.start)?;
        self.span.start = member + 1;
        Some(member)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl DoubleEndedIterator for Members<'_> {
    fn next_back(&mut self) -> Option<usize> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.span.end = self.set.predecessor(self.span.end)?;
        Some(self.span.end)
    }
}

impl ExactSizeIterator for Members<'_> {}

impl FusedIterator for Members<'_> {}
