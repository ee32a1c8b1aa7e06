//! What a weight may be.

use std::fmt;

/// A weight was refused. The tree is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WeightError {
    /// A weight is below zero.
    Negative,
    /// A weight is NaN.
    NotANumber,
    /// A weight is positive infinity.
    Infinite,
    /// The total would be above `f64::MAX`.
    Overflow,
}

/// Checks that a tree can hold `weight`, and turns a negative zero into zero.
#[inline]
pub(super) fn checked(weight: f64) -> Result<f64, WeightError> {
    match weight {
        0.0..=f64::MAX => Ok(weight.abs()),
        ..0.0 => Err(WeightError::Negative),
        f64::INFINITY => Err(WeightError::Infinite),
        _ => Err(WeightError::NotANumber),
    }
}

impl fmt::Display for WeightError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Negative => "a weight is negative",
            Self::NotANumber => "a weight is not a number",
            Self::Infinite => "a weight is infinite",
            Self::Overflow => "overflow: the total of the weights would be infinite",
        })
    }
}

impl std::error::Error for WeightError {}
