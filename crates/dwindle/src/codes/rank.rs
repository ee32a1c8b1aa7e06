//! A permutation's position in lexicographic order.
//!
//! The rank is the Lehmer code read as one number, whose digit `i` has the radix n − i. Both
//! directions halve the digits, so that the work is a few large multiplications or divisions.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};

use super::{from_lehmer, lehmer, rank_u128};
use crate::{MAX_LEN, Permutation, PermutationError};

/// A whole number of any size: a position in lexicographic order, from 0.
///
/// It is read and printed in decimal, in less than quadratic time.
///
/// ```
/// use dwindle::codes::{self, Rank};
///
/// let millionth = codes::from_rank(10, &Rank::from(999_999))?;
/// assert_eq!(millionth.as_slice(), [2, 7, 8, 3, 9, 1, 5, 4, 6, 0]);
/// assert_eq!(codes::rank(&millionth), "999999".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(UBig);

impl Rank {
    /// The rank with these base-256 digits, least significant first.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(UBig::from_le_bytes(bytes))
    }

    /// The base-256 digits, least significant first, as other big-integer crates take them.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into_vec()
    }

    /// The rank as a `u128`, if it fits. It always does for up to 34 elements.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

/// How many permutations of the same length come before this one in lexicographic order.
///
/// It takes O(log n) rounds of multiplication, on about n log₂ n bits in each.
pub fn rank(permutation: &Permutation) -> Rank {
    match rank_u128(permutation) {
        Ok(rank) => rank.into(),
        Err(_) => Rank(join(&lehmer(permutation), 0..permutation.len(), false).0),
    }
}

/// The permutation of `len` elements that has this [`rank`].
///
/// It takes O(log n) rounds of division, on about n log₂ n bits in each.
///
/// # Errors
///
/// If `rank` is `len`! or more, or `len` is above [`MAX_LEN`].
pub fn from_rank(len: usize, rank: &Rank) -> Result<Permutation, PermutationError> {
    if len > MAX_LEN {
        return Err(PermutationError::TooLong);
    }
    // A small rank moves only the last few elements: k! is at least 2^(k − 1).
    let moved = len.min(rank.0.bit_len() + 1);
    let mut code = vec![0; len];
    let (radices, _) = Radices::of(len, len - moved..len, false);
    if !radices.split(rank.0.clone(), &mut code) {
        return Err(PermutationError::RankTooLarge { len });
    }
    from_lehmer(&code)
}

/// The number for a run this short is a few words long, so splitting it costs more than it saves.
const SHORT_RUN: usize = 32;

fn halves(run: &Range<usize>) -> Option<(Range<usize>, Range<usize>)> {
    let middle = run.start.midpoint(run.end);
    (run.len() > SHORT_RUN).then_some((run.start..middle, middle..run.end))
}

fn radix_product(len: usize, run: Range<usize>) -> UBig {
    run.fold(UBig::ONE, |product, position| product * (len - position))
}

/// The value of a run of digits, and the product of its radices if `wants_product`. The leftmost
/// runs have the largest products, and those are never needed.
fn join(code: &[u32], run: Range<usize>, wants_product: bool) -> (UBig, UBig) {
    let Some((high, low)) = halves(&run) else {
        let append = |number, position| number * (code.len() - position) + code[position];
        return (run.clone().fold(UBig::ZERO, append), radix_product(code.len(), run));
    };
    let (high, high_product) = join(code, high, wants_product);
    let (low, low_product) = join(code, low, true);
    let number = high * &low_product + low;
    (number, if wants_product { high_product * low_product } else { UBig::ZERO })
}

/// The divisors that cut a number into its digits.
enum Radices {
    Short(Range<usize>),
    Halves { high: Box<Self>, low: Box<Self>, low_product: UBig },
}

impl Radices {
    /// The divisors for a run, and the product of its radices if that is wanted, as in `join`.
    fn of(len: usize, run: Range<usize>, wants_product: bool) -> (Self, UBig) {
        let Some((high, low)) = halves(&run) else {
            return (Self::Short(run.clone()), radix_product(len, run));
        };
        let (high, high_product) = Self::of(len, high, wants_product);
        let (low, low_product) = Self::of(len, low, true);
        let product = if wants_product { high_product * &low_product } else { UBig::ZERO };
        (Self::Halves { high: Box::new(high), low: Box::new(low), low_product }, product)
    }

    /// Writes the digits of `number`. Returns false if it is too large for them.
    fn split(self, mut number: UBig, code: &mut [u32]) -> bool {
        match self {
            Self::Short(run) => {
                for position in run.rev() {
                    let radix = (code.len() - position) as u32;
                    (number, code[position]) = number.div_rem(radix);
                }
                number.is_zero()
            }
            Self::Halves { high, low, low_product } => {
                let (quotient, remainder) = number.div_rem(low_product);
                high.split(quotient, code) && low.split(remainder, code)
            }
        }
    }
}

impl From<u128> for Rank {
    fn from(rank: u128) -> Self {
        Self(rank.into())
    }
}

impl FromStr for Rank {
    type Err = ParseRankError;

    /// Reads one or more ASCII digits, and nothing else.
    fn from_str(digits: &str) -> Result<Self, ParseRankError> {
        // The underlying parser also takes signs and underscores, which we do not want to support.
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
        is_plain.then(|| digits.parse().ok()).flatten().map(Self).ok_or(ParseRankError)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rank({self})")
    }
}

/// The text of a [`Rank`] is not a run of decimal digits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseRankError;

impl fmt::Display for ParseRankError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a rank is written as one or more decimal digits")
    }
}

impl std::error::Error for ParseRankError {}
