//! The standard traits of float weights.

use super::{FloatWeights, WeightError};
use crate::trees::clone::impl_clone;
use crate::trees::row::{impl_from_references, impl_row_traits};

impl_clone!(FloatWeights { tree, len, level });
impl_row_traits!(FloatWeights, crate::iter::Items<&'a FloatWeights>, f64);
impl_from_references!(FloatWeights, f64);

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
