//! The usual codes of a permutation, each in both directions in O(n log n).
//!
//! | Code | Entry `i` counts | Of `[2, 0, 3, 1]` |
//! |---|---|---|
//! | [`lehmer`] | the later elements that are smaller than element `i` | `[2, 0, 1, 0]` |
//! | [`smaller_before`] | the earlier elements that are smaller than element `i` | `[0, 0, 2, 1]` |
//! | [`larger_before`] | the earlier elements that are larger than element `i` | `[0, 1, 0, 2]` |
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
//! The sums of earlier, smaller elements are in [`restore`](crate::restore). The position in
//! lexicographic order is [`rank_u128`] for up to 34 elements, and `rank` for any number, with the
//! cargo feature of that name.
//!
//! # The same in Python
//!
//! | Here | sympy's `Permutation` | more-itertools |
//! |---|---|---|
//! | `lehmer(p)` | `p.inversion_vector()`, which leaves out the last digit, always 0 | |
//! | `from_lehmer(code)` | `from_inversion_vector(code[:-1])` | |
//! | `inversion_table(p)` | `(~p).inversion_vector()`, likewise without the last 0 | |
//! | `inversions(p)` | `p.inversions()` | |
//! | `rank(p)` | `p.rank()` | `permutation_index(p, range(n))` |
//! | `from_rank(n, r)` | `unrank_lex(n, r)` | `nth_permutation(range(n), n, r)` |

#[cfg(feature = "rank")]
mod rank;
mod small_rank;
#[cfg(test)]
mod tests;

use fearless_simd::dispatch;

#[cfg(feature = "rank")]
pub use self::rank::{ParseRankError, Rank, from_rank, rank};
pub use self::small_rank::{from_rank_u128, rank_u128};
use crate::pages::{reserved, zeroed};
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
    Ok(Permutation::new_unchecked(decode(code.iter().copied())))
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
    let mut elements = decode(code.iter().copied().rev());
    elements.reverse();
    Ok(Permutation::new_unchecked(elements))
}

/// At each position, how many earlier elements are larger.
pub fn larger_before(permutation: &Permutation) -> Vec<u32> {
    let mut code = smaller_before(permutation);
    code.iter_mut().zip(0..).for_each(|(count, earlier)| *count = earlier - *count);
    code
}

/// The permutation with these [`larger_before`] counts.
///
/// # Errors
///
/// If a count is above the number of earlier positions.
pub fn from_larger_before(code: &[u32]) -> Result<Permutation, PermutationError> {
    check_digits(code, |position| position)?;
    let smaller = code.iter().enumerate().map(|(earlier, larger)| earlier as u32 - larger);
    let mut elements = decode(smaller.rev());
    elements.reverse();
    Ok(Permutation::new_unchecked(elements))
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
/// The arguments are *orderings*: they list the items from first to last. SciPy's `kendalltau`
/// takes *rankings*, which give each item's rank. One is the [`inverse`](Permutation::inverse) of
/// the other, so invert rankings to count their discordant pairs:
///
/// ```
/// use dwindle::{Permutation, codes::kendall_tau};
///
/// let x = Permutation::from_one_based(vec![1, 3, 2])?;
/// let y = Permutation::from_one_based(vec![3, 1, 2])?;
/// assert_eq!(kendall_tau(&x, &y), 1);
/// assert_eq!(kendall_tau(&x.inverse(), &y.inverse()), 3);
/// # Ok::<(), dwindle::PermutationError>(())
/// ```
///
/// With d such pairs among n items, SciPy's coefficient is 1 − 4d / (n(n − 1)).
///
/// # Panics
///
/// If the lengths differ.
#[track_caller]
pub fn kendall_tau(first: &Permutation, second: &Permutation) -> u64 {
    inversions(&second.inverse().compose(first))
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
fn decode(digits: impl ExactSizeIterator<Item = u32>) -> Vec<u32> {
    let mut elements = reserved(digits.len());
    elements.extend(digits);
    RankSet::full(elements.len()).remove_nth_many(&mut elements);
    elements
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
