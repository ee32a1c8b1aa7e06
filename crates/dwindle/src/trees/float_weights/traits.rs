//! The standard traits of float weights.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{FloatWeights, WeightError};
use crate::trees::clone::impl_clone;
use crate::trees::items::{Items, Row};

impl_clone!(FloatWeights { tree, len, level });

impl Default for FloatWeights {
    fn default() -> Self {
        Self::new()
    }
}

impl Row for FloatWeights {
    type Item = f64;

    fn item(&self, index: usize) -> f64 {
        self.get(index)
    }
}

impl IntoIterator for FloatWeights {
    type Item = f64;
    type IntoIter = Items<Self>;

    fn into_iter(self) -> Items<Self> {
        Items { indices: 0..self.len, tree: self }
    }
}

impl IntoIterator for &FloatWeights {
    type Item = f64;
    type IntoIter = Items<Self>;

    fn into_iter(self) -> Items<Self> {
        Items { indices: 0..self.len, tree: self }
    }
}

impl fmt::Debug for FloatWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl PartialEq for FloatWeights {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.iter().eq(other)
    }
}

impl Eq for FloatWeights {}

impl Hash for FloatWeights {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len.hash(state);
        // No weight is NaN or a negative zero, so equal weights have equal bits.
        self.iter().for_each(|weight| weight.to_bits().hash(state));
    }
}

impl TryFrom<&[f64]> for FloatWeights {
    type Error = WeightError;

    fn try_from(weights: &[f64]) -> Result<Self, WeightError> {
        Self::try_from_iter(weights.iter().copied())
    }
}

impl TryFrom<Vec<f64>> for FloatWeights {
    type Error = WeightError;

    fn try_from(weights: Vec<f64>) -> Result<Self, WeightError> {
        Self::try_from_iter(weights)
    }
}

impl<const N: usize> TryFrom<[f64; N]> for FloatWeights {
    type Error = WeightError;

    fn try_from(weights: [f64; N]) -> Result<Self, WeightError> {
        Self::try_from_iter(weights)
    }
}

const MUST_FIT: &str = "weights and their total must be finite and not negative";

impl FromIterator<f64> for FloatWeights {
    /// # Panics
    ///
    /// Where [`FloatWeights::try_from_iter`] reports an error.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = f64>>(weights: I) -> Self {
        Self::try_from_iter(weights).expect(MUST_FIT)
    }
}

impl Extend<f64> for FloatWeights {
    /// # Panics
    ///
    /// Where [`FloatWeights::push`] reports an error.
    #[track_caller]
    fn extend<I: IntoIterator<Item = f64>>(&mut self, weights: I) {
        for weight in weights {
            self.push(weight).expect(MUST_FIT);
        }
    }
}

impl<'a> FromIterator<&'a f64> for FloatWeights {
    /// Collects copies of the items, and panics where that does.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = &'a f64>>(items: I) -> Self {
        Self::from_iter(items.into_iter().copied())
    }
}

impl<'a> Extend<&'a f64> for FloatWeights {
    /// Appends copies of the items, and panics where that does.
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'a f64>>(&mut self, items: I) {
        self.extend(items.into_iter().copied());
    }
}
