//! Ranks that fit in a `u128`. The values still to come are the bits of one word.

use fearless_simd::dispatch;

use crate::trees::word::{self, BITS, Selector};
use crate::{PermutationError, backend, permutation};

/// Each n! that fits.
const FACTORIALS: [u128; 35] = {
    let (mut factorials, mut len) = ([1; 35], 1);
    while len < factorials.len() {
        factorials[len] = factorials[len - 1] * len as u128;
        len += 1;
    }
    factorials
};

/// How many permutations come before `elements` in lexicographic order, in O(n) and with no
/// allocation. `elements` is a [`Permutation`](crate::Permutation), or any list of `0..n`.
///
/// ```
/// assert_eq!(dwindle::codes::rank_u128([2, 0, 3, 1]), Ok(13));
/// ```
///
/// # Errors
///
/// If there are more than 34 elements, or one is out of range or repeated.
#[inline]
pub fn rank_u128(elements: impl AsRef<[u32]>) -> Result<u128, PermutationError> {
    rank_of_slice(elements.as_ref())
}

fn rank_of_slice(elements: &[u32]) -> Result<u128, PermutationError> {
    count_permutations(elements.len())?;
    let (mut rank, mut unused, mut bits) = (0_u128, word::below(u64::MAX, elements.len()), 0);
    dispatch!(backend::level(), _simd => {
        for (later, &element) in elements.iter().rev().enumerate().rev() {
            let bit = element as usize % BITS;
            let digit = word::below(unused, bit).count_ones();
            // It wraps only for a list that is refused below.
            rank = rank.wrapping_mul(later as u128 + 1).wrapping_add(digit.into());
            (unused, bits) = (unused & !(1 << bit), bits | element);
        }
    });
    if unused != 0 || bits as usize >= BITS {
        permutation::check(elements, 0)?;
    }
    Ok(rank)
}

/// Fills `elements` with the permutation of `0..elements.len()` that has this [`rank_u128`], in
/// O(n) and with no allocation.
///
/// ```
/// let mut elements = [0; 4];
/// dwindle::codes::from_rank_u128(13, &mut elements)?;
/// assert_eq!(elements, [2, 0, 3, 1]);
/// # Ok::<(), dwindle::PermutationError>(())
/// ```
///
/// # Errors
///
/// If there are more than 34 elements, or `rank` is n! or more. `elements` is unchanged then.
pub fn from_rank_u128(mut rank: u128, elements: &mut [u32]) -> Result<(), PermutationError> {
    let len = elements.len();
    if rank >= count_permutations(len)? {
        return Err(PermutationError::RankTooLarge { len });
    }
    for (digit, radix) in elements.iter_mut().rev().zip(1_u64..) {
        // Dividing one word is one instruction, and dividing two is a call.
        (rank, *digit) = match u64::try_from(rank) {
            Ok(rank) => ((rank / radix).into(), (rank % radix) as u32),
            Err(_) => (rank / u128::from(radix), (rank % u128::from(radix)) as u32),
        };
    }
    let (mut unused, selector) = (word::below(u64::MAX, len), Selector::new());
    dispatch!(backend::level(), simd => {
        for digit in elements {
            let element = selector.select(simd, unused, *digit);
            (unused, *digit) = (unused ^ 1 << element, element as u32);
        }
    });
    Ok(())
}

fn count_permutations(len: usize) -> Result<u128, PermutationError> {
    FACTORIALS.get(len).copied().ok_or(PermutationError::TooLongForU128 { len })
}
