//! A set of small integers with rank and select.

mod members;
mod traits;

use std::borrow::Cow;
use std::ops::{Range, RangeBounds};

use fearless_simd::{Level, Simd, dispatch};

pub use self::members::Members;
use super::SumTree;
use super::bounds::half_open;
use super::node::FANOUT;
use super::word::{self, BITS, Selector};
use crate::backend;

/// A set of integers below `u32::MAX`, with rank and select in O(log n).
///
/// It takes about 1.53 bits for each value of its *universe*, `0..n`, which grows to hold whatever
/// is inserted. Queries may be about any value. Two sets are equal if they have the same members,
/// whatever their universes.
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
const MINUS_ONE: u32 = u32::MAX;

impl RankSet {
    /// The empty subset of `0..universe`. O(n).
    ///
    /// # Panics
    ///
    /// If `universe` is above `u32::MAX`.
    #[track_caller]
    pub fn new(universe: usize) -> Self {
        check_universe(universe);
        Self::from_words(crate::pages::zeroed(universe / BITS + 1), universe)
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

    /// Adds `value`, and says whether it is new. O(log n), and O(1) for each value by which the
    /// universe grows.
    ///
    /// # Panics
    ///
    /// If `value` is `u32::MAX` or more.
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, value: usize) -> bool {
        if value >= self.universe {
            self.grow(value.saturating_add(1));
        }
        let is_new = !self.contains(value);
        if is_new {
            self.len += 1;
            dispatch!(self.level, simd => self.flip(simd, value, 1));
        }
        is_new
    }

    /// Removes `value`, and says whether it was a member. O(log n).
    #[inline]
    pub fn remove(&mut self, value: usize) -> bool {
        let was_member = self.contains(value);
        if was_member {
            self.len -= 1;
            dispatch!(self.level, simd => self.flip(simd, value, MINUS_ONE));
        }
        was_member
    }

    /// Keeps the `len` least members, and the universe. O(n).
    pub fn truncate(&mut self, len: usize) {
        let Some(first_dropped) = self.select(len) else { return };
        let index = first_dropped / BITS;
        let kept = word::below(self.words[index], first_dropped % BITS);
        self.words[index..].fill(0);
        self.words[index] = kept;
        self.len = len;
        self.counts.truncate(index);
        dispatch!(self.level, simd => self.counts.add(simd, index, kept.count_ones()));
        self.count_new_words();
    }

    /// Removes every member, and keeps the universe. O(n).
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// The number of members below `value`. O(log n).
    #[inline]
    pub fn rank(&self, value: usize) -> usize {
        if value >= self.universe {
            return self.len;
        }
        self.rank_within(value) as usize
    }

    /// The number of members in `range`. A range that ends before it starts has none. O(log n).
    #[inline]
    pub fn count(&self, range: impl RangeBounds<usize>) -> usize {
        self.ranks(&half_open(range, self.universe)).len()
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

    /// The least member. O(log n).
    pub fn first(&self) -> Option<usize> {
        self.select(0)
    }

    /// The greatest member. O(log n).
    pub fn last(&self) -> Option<usize> {
        self.select(self.len.checked_sub(1)?)
    }

    /// The greatest member below `value`. O(log n).
    #[inline]
    pub fn predecessor(&self, value: usize) -> Option<usize> {
        let word = self.words.get(value / BITS).map_or(0, |&word| word::below(word, value % BITS));
        match word.checked_ilog2() {
            Some(bit) => Some(value / BITS * BITS + bit as usize),
            None => self.select(self.rank(value).checked_sub(1)?),
        }
    }

    /// The least member above `value`. O(log n).
    pub fn successor(&self, value: usize) -> Option<usize> {
        self.ceiling(value.checked_add(1)?)
    }

    /// The greatest member that is at most `value`. O(log n).
    pub fn floor(&self, value: usize) -> Option<usize> {
        self.predecessor(value.saturating_add(1))
    }

    /// The least member that is at least `value`. O(log n).
    #[inline]
    pub fn ceiling(&self, value: usize) -> Option<usize> {
        match self.words.get(value / BITS)? >> (value % BITS) {
            0 => self.select(self.rank(value)),
            word => Some(value + word.trailing_zeros() as usize),
        }
    }

    /// The members in rising order. O(log n) each at most, and O(1) where they lie close together.
    pub fn iter(&self) -> Members<'_> {
        self.range(..)
    }

    /// The members in `range`, as [`iter`](Self::iter) gives them. A range that ends before it
    /// starts has none. O(log n).
    pub fn range(&self, range: impl RangeBounds<usize>) -> Members<'_> {
        Members::new(Cow::Borrowed(self), half_open(range, self.universe))
    }

    /// The ranks of the members in `span`.
    #[inline]
    fn ranks(&self, span: &Range<usize>) -> Range<usize> {
        self.rank(span.start)..self.rank(span.end)
    }

    #[track_caller]
    fn grow(&mut self, universe: usize) {
        check_universe(universe);
        self.universe = universe;
        self.words.resize(universe / BITS + 1, 0);
        self.count_new_words();
    }

    /// Gives a count to each word that has none. Those words must be empty.
    fn count_new_words(&mut self) {
        while self.counts.slots() < self.words.len() {
            self.counts.grow(self.len as u32);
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

    /// Replaces each of `ranks` in turn by its `remove_nth`, which must exist.
    pub(crate) fn remove_nth_many(&mut self, ranks: &mut [u32]) {
        /// Enough searches to overlap their cache misses.
        const GROUP: usize = 32;
        dispatch!(self.level, simd => {
            // With a single node there are no misses to overlap.
            if self.words.len() <= FANOUT {
                for rank in ranks {
                    *rank = self.take_nth(simd, *rank) as u32;
                }
                return;
            }
            for ranks in ranks.chunks_mut(GROUP) {
                let indices = &mut [0; GROUP][..ranks.len()];
                self.counts.search_and_add_group(simd, indices, ranks, MINUS_ONE, &self.words);
                for (rank, &index) in ranks.iter_mut().zip(&*indices) {
                    *rank = self.take_from_word(simd, index, *rank) as u32;
                }
            }
        });
    }

    #[inline(always)]
    fn take_nth<S: Simd>(&mut self, simd: S, rank: u32) -> usize {
        let (index, rank) = self.counts.search_and_add(simd, rank, MINUS_ONE);
        self.take_from_word(simd, index, rank)
    }

    /// Removes and returns the member of this `rank` within a word, whose count is already lowered.
    #[inline(always)]
    fn take_from_word<S: Simd>(&mut self, simd: S, index: usize, rank: u32) -> usize {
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
        self.flip(simd, member, MINUS_ONE);
        self.len -= 1;
        rank
    }
}

#[track_caller]
fn check_universe(universe: usize) {
    assert!(u32::try_from(universe).is_ok(), "a universe of {universe} is above u32::MAX");
}
