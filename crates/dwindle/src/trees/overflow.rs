//! The error of an update that does not fit.

use std::fmt;

/// An update was refused because its result would not fit. The tree is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OverflowError {
    /// A value or a total would rise above its type's maximum.
    Overflow,
    /// A value would fall below its type's minimum.
    Underflow,
}

impl fmt::Display for OverflowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "overflow: the result would be above the largest that the tree holds",
            Self::Underflow => "underflow: the result would be below the least that the tree holds",
        })
    }
}

impl std::error::Error for OverflowError {}
