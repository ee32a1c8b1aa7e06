//! The checked permutation type.

use std::fmt;

use crate::MAX_LEN;

/// An arrangement of `0..n` in which each number stands exactly once.
///
/// It is stored from 0, ready for indexing; [`one_based`](Self::one_based) gives the judges' form.
///
/// ```
/// use dwindle::Permutation;
///
/// let permutation = Permutation::from_one_based(vec![3, 1, 2])?;
/// assert_eq!(permutation.as_slice(), [2, 0, 1]);
/// assert!(permutation.inverse().one_based().eq([2, 3, 1]));
/// assert!(Permutation::from_one_based(vec![1, 1]).is_err());
/// # Ok::<(), dwindle::PermutationError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Permutation(Vec<u32>);

impl Permutation {
    /// `0, 1, …, len − 1`, in O(n).
    ///
    /// # Panics
    ///
    /// If `len` is above [`MAX_LEN`].
    pub fn identity(len: usize) -> Self {
        assert!(len <= MAX_LEN, "{}", PermutationError::TooLong);
        Self((0..len as u32).collect())
    }

    /// Checks, in O(n), that `values` holds each of `0..n` once.
    ///
    /// # Errors
    ///
    /// Names the first value that is out of range or repeated.
    pub fn from_zero_based(values: Vec<u32>) -> Result<Self, PermutationError> {
        check(&values, 0)?;
        Ok(Self(values))
    }

    /// Checks, in O(n), that `values` holds each of `1..=n` once.
    ///
    /// # Errors
    ///
    /// Names the first value that is out of range or repeated.
    pub fn from_one_based(mut values: Vec<u32>) -> Result<Self, PermutationError> {
        check(&values, 1)?;
        values.iter_mut().for_each(|value| *value -= 1);
        Ok(Self(values))
    }

    /// For algorithms that yield a permutation of `0..n` by construction.
    pub(crate) fn proven(values: Vec<u32>) -> Self {
        debug_assert_eq!(check(&values, 0), Ok(()));
        Self(values)
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The elements, as numbers in `0..n`.
    pub fn as_slice(&self) -> &[u32] {
        &self.0
    }

    /// The elements, as numbers in `0..n`, without a copy.
    pub fn into_vec(self) -> Vec<u32> {
        self.0
    }

    /// The elements, as numbers in `1..=n`.
    pub fn one_based(&self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone {
        self.0.iter().map(|value| value + 1)
    }

    /// The permutation that gives each value's position, in O(n).
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut positions = crate::trees::zeroed(self.len());
        for (position, &value) in (0..).zip(&self.0) {
            positions[value as usize] = position;
        }
        Self(positions)
    }
}

fn check(values: &[u32], least: u32) -> Result<(), PermutationError> {
    if values.len() > MAX_LEN {
        return Err(PermutationError::TooLong);
    }
    let mut seen = vec![0_u64; values.len().div_ceil(64)];
    for (position, &value) in values.iter().enumerate() {
        let index = value.wrapping_sub(least) as usize;
        if index >= values.len() {
            let most = least + (values.len() - 1) as u32;
            return Err(PermutationError::OutOfRange { position, value, least, most });
        }
        let (word, bit) = (&mut seen[index / 64], 1 << (index % 64));
        if *word & bit != 0 {
            let first = values.iter().take_while(|&&other| other != value).count();
            return Err(PermutationError::Repeated { position, value, first });
        }
        *word |= bit;
    }
    Ok(())
}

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
        }
    }
}

impl std::error::Error for PermutationError {}
