//! The standard traits of a set, all of which see the members and never the universe.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{RankSet, check_universe};
use crate::trees::clone::impl_clone;
use crate::trees::word::BITS;

impl_clone!(RankSet { words, counts, universe, len, level, selector });

impl<List: AsRef<[usize]>> From<List> for RankSet {
    /// Collects a vector, an array or a slice, and panics where [`from_iter`](Self::from_iter) does.
    #[track_caller]
    fn from(list: List) -> Self {
        Self::from_iter(list.as_ref().iter().copied())
    }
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

impl RankSet {
    /// The words up to the greatest member's.
    fn used_words(&self) -> &[u64] {
        &self.words[..self.last().map_or(0, |last| last / BITS + 1)]
    }
}

impl PartialEq for RankSet {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.used_words() == other.used_words()
    }
}

impl Eq for RankSet {}

impl Hash for RankSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.used_words().hash(state);
    }
}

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
    /// If a value is `u32::MAX` or more.
    #[track_caller]
    fn extend<I: IntoIterator<Item = usize>>(&mut self, values: I) {
        for value in values {
            self.insert(value);
        }
    }
}
