//! The usual codes of a permutation, each in both directions in O(n log n).
//!
//! | Code | Entry `i` counts | Of `[2, 0, 3, 1]` |
//! |---|---|---|
//! | [`lehmer`] | the later elements that are smaller than element `i` | `[2, 0, 1, 0]` |
//! | [`smaller_before`] | the earlier elements that are smaller than element `i` | `[0, 0, 2, 1]` |
//! | [`inversion_table`] | the larger elements that come before the value `i` | `[1, 2, 0, 0]` |
//!
//! ```
//! use dwindle::{Permutation, codes};
//!
//! let permutation = Permutation::from_zero_based(vec![2, 0, 3, 1])?;
//! assert_eq!(codes::lehmer(&permutation), [2, 0, 1, 0]);
//! assert_eq!(codes::smaller_before(&permutation), [0, 0, 2, 1]);
//! assert_eq!(codes::from_inversion_table(&[1, 2, 0, 0])?, permutation);
//! assert_eq!(codes::inversions(&permutation), 3);
//! # Ok::<(), dwindle::PermutationError>(())
//! ```
//!
//! The sums of earlier, smaller elements are in [`restore`](crate::restore). The cargo feature
//! `rank` adds the position in lexicographic order: `rank` and `from_rank`.

#[cfg(feature = "rank")]
mod rank;
#[cfg(test)]
mod tests;

use fearless_simd::dispatch;

#[cfg(feature = "rank")]
pub use self::rank::{ParseRankError, Rank, from_rank, rank};
use crate::trees::zeroed;
use crate::{MAX_LEN, Permutation, PermutationError, RankSet, backend};

/// At each position, how many later elements are smaller.
pub fn lehmer(permutation: &Permutation) -> Vec<u32> {
    let mut code = zeroed(permutation.len());
    encode(permutation.as_slice().iter().zip(&mut code));
    code
}

/// The permutation with this [`lehmer`] code.
///
/// # Errors
///
/// If a digit is above the number of later positions.
pub fn from_lehmer(code: &[u32]) -> Result<Permutation, PermutationError> {
    check_digits(code, |position| code.len() - 1 - position)?;
    let mut elements = zeroed(code.len());
    decode(code.iter().zip(&mut elements));
    Ok(Permutation::proven(elements))
}

/// At each position, how many earlier elements are smaller.
pub fn smaller_before(permutation: &Permutation) -> Vec<u32> {
    let mut code = zeroed(permutation.len());
    encode(permutation.as_slice().iter().zip(&mut code).rev());
    code
}

/// The permutation with these [`smaller_before`] counts.
///
/// # Errors
///
/// If a count is above the number of earlier positions.
pub fn from_smaller_before(code: &[u32]) -> Result<Permutation, PermutationError> {
    check_digits(code, |position| position)?;
    let mut elements = zeroed(code.len());
    decode(code.iter().zip(&mut elements).rev());
    Ok(Permutation::proven(elements))
}

/// For each value in rising order, how many larger elements come before it.
pub fn inversion_table(permutation: &Permutation) -> Vec<u32> {
    lehmer(&permutation.inverse())
}

/// The permutation with this [`inversion_table`].
///
/// # Errors
///
/// If an entry is above the number of larger values.
pub fn from_inversion_table(table: &[u32]) -> Result<Permutation, PermutationError> {
    Ok(from_lehmer(table)?.inverse())
}

/// The number of pairs of elements that stand in falling order.
pub fn inversions(permutation: &Permutation) -> u64 {
    lehmer(permutation).into_iter().map(u64::from).sum()
}

/// The Kendall tau distance: the number of pairs of values that stand in one order in `first` and
/// in the other in `second`. It is the fewest swaps of neighbours that turn one into the other.
///
/// # Panics
///
/// If the lengths differ.
#[track_caller]
pub fn kendall_tau(first: &Permutation, second: &Permutation) -> u64 {
    assert_eq!(first.len(), second.len(), "the permutations must have the same length");
    let places = second.inverse().into_vec();
    let relative = first.as_slice().iter().map(|&value| places[value as usize]);
    inversions(&Permutation::proven(relative.collect()))
}

/// Gives each element its rank among those not yet visited.
fn encode<'a>(pairs: impl ExactSizeIterator<Item = (&'a u32, &'a mut u32)>) {
    let mut unvisited = RankSet::full(pairs.len());
    dispatch!(backend::level(), simd => {
        for (&element, digit) in pairs {
            *digit = unvisited.take(simd, element as usize);
        }
    });
}

/// The inverse of `encode`, for digits that are in range.
fn decode<'a>(pairs: impl ExactSizeIterator<Item = (&'a u32, &'a mut u32)>) {
    let mut unvisited = RankSet::full(pairs.len());
    dispatch!(backend::level(), simd => {
        for (&digit, element) in pairs {
            *element = unvisited.take_nth(simd, digit) as u32;
        }
    });
}

fn check_digits(code: &[u32], most: impl Fn(usize) -> usize) -> Result<(), PermutationError> {
    if code.len() > MAX_LEN {
        return Err(PermutationError::TooLong);
    }
    for (position, &value) in code.iter().enumerate() {
        let most = most(position) as u32;
        if value > most {
            return Err(PermutationError::OutOfRange { position, value, least: 0, most });
        }
    }
    Ok(())
}
