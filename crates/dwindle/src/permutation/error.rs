//! Why numbers are refused as a permutation.

use std::fmt;

use crate::MAX_LEN;

/// Why some numbers are neither a permutation nor the code of one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PermutationError {
    /// There are more than [`MAX_LEN`] elements.
    TooLong,
    /// An element, or a digit of a code, is outside the range that its position allows.
    #[non_exhaustive]
    OutOfRange {
        /// Where it stands, from 0.
        position: usize,
        /// The element or digit.
        value: u32,
        /// The least that could stand there.
        least: u32,
        /// The most that could stand there.
        most: u32,
    },
    /// An element stands twice.
    #[non_exhaustive]
    Repeated {
        /// Where it stands the second time, from 0.
        position: usize,
        /// The element.
        value: u32,
        /// Where it stands the first time, from 0.
        first: usize,
    },
    /// A lexicographic rank is n! or more.
    #[non_exhaustive]
    RankTooLarge {
        /// The number of elements, n.
        len: usize,
    },
    /// There are more than 34 elements, so their ranks do not all fit in a `u128`.
    #[non_exhaustive]
    TooLongForU128 {
        /// The number of elements.
        len: usize,
    },
}

impl fmt::Display for PermutationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooLong => write!(f, "a permutation has at most {MAX_LEN} elements"),
            Self::OutOfRange { position, value, least, most } => write!(
                f,
                "{value} is out of range at position {}, which takes {least} to {most}",
                position + 1
            ),
            Self::Repeated { position, value, first } => {
                write!(f, "{value} is repeated, at positions {} and {}", first + 1, position + 1)
            }
            Self::RankTooLarge { len } => {
                write!(f, "the rank is {len}! or more, but ranks run from 0 to {len}! - 1")
            }
            Self::TooLongForU128 { len } => {
                write!(f, "a u128 holds the ranks of up to 34 elements, not of {len}")
            }
        }
    }
}

impl std::error::Error for PermutationError {}
