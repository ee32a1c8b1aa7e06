//! The standard traits of `RangeMin`.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Maxima, MinTree, RangeMin, key_of};
use crate::backend;
use crate::trees::clone::impl_clone;
use crate::trees::items::{Items, Row};

impl_clone!(RangeMin { keys, maxima, len, level });

impl Default for RangeMin {
    fn default() -> Self {
        Self::new()
    }
}

impl Row for RangeMin {
    type Item = i64;

    fn item(&self, index: usize) -> i64 {
        self.get(index)
    }
}

impl IntoIterator for RangeMin {
    type Item = i64;
    type IntoIter = Items<Self>;

    fn into_iter(self) -> Items<Self> {
        Items { indices: 0..self.len, tree: self }
    }
}

impl IntoIterator for &RangeMin {
    type Item = i64;
    type IntoIter = Items<Self>;

    fn into_iter(self) -> Items<Self> {
        Items { indices: 0..self.len, tree: self }
    }
}

impl fmt::Debug for RangeMin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl PartialEq for RangeMin {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.iter().eq(other)
    }
}

impl Eq for RangeMin {}

impl Hash for RangeMin {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len.hash(state);
        self.iter().for_each(|value| value.hash(state));
    }
}

impl<List: AsRef<[i64]>> From<List> for RangeMin {
    /// Collects a vector, an array or a slice. O(n).
    fn from(list: List) -> Self {
        Self::from_iter(list.as_ref().iter().copied())
    }
}

impl FromIterator<i64> for RangeMin {
    /// A row of the given values. O(n).
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        let (mut len, mut bound) = (0, 0);
        let keys = MinTree::new(values.into_iter().map(key_of).inspect(|&key| {
            len += 1;
            bound = key.max(bound);
        }));
        Self { keys, maxima: Maxima::Bound(bound), len, level: backend::level() }
    }
}

impl Extend<i64> for RangeMin {
    fn extend<I: IntoIterator<Item = i64>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.push(value));
    }
}
