//! Ranks that fit in a `u128`. For so few elements, a double loop is as fast as a set.

use crate::{PermutationError, permutation};

/// Each n! that fits.
const FACTORIALS: [u128; 35] = {
    let (mut factorials, mut len) = ([1; 35], 1);
    while len < factorials.len() {
        factorials[len] = factorials[len - 1] * len as u128;
        len += 1;
    }
    factorials
};

/// How many permutations come before `elements` in lexicographic order, in O(n²) and with no
/// allocation. `elements` is a [`Permutation`](crate::Permutation), or any list of `0..n`.
///
/// ```
/// assert_eq!(dwindle::codes::rank_u128([2, 0, 3, 1]), Ok(13));
/// ```
///
/// # Errors
///
/// If there are more than 34 elements, or one is out of range or repeated.
pub fn rank_u128(elements: impl AsRef<[u32]>) -> Result<u128, PermutationError> {
    let (elements, mut rank, mut seen) = (elements.as_ref(), 0, 0);
    count_permutations(elements.len())?;
    for (position, &element) in elements.iter().enumerate() {
        let smaller = elements[position + 1..].iter().filter(|&&later| later < element).count();
        rank = rank * (elements.len() - position) as u128 + smaller as u128;
        seen |= 1_u64.unbounded_shl(element);
    }
    if seen != (1 << elements.len()) - 1 {
        permutation::check(elements, 0)?;
    }
    Ok(rank)
}

/// Fills `elements` with the permutation of `0..elements.len()` that has this [`rank_u128`], in
/// O(n²) and with no allocation.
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
    for (position, radix) in (0..len).rev().zip(1_u64..) {
        let digit;
        // A 64-bit division is one instruction, and a 128-bit one is a call.
        (rank, digit) = match u64::try_from(rank) {
            Ok(rank) => ((rank / radix).into(), (rank % radix) as u32),
            Err(_) => (rank / u128::from(radix), (rank % u128::from(radix)) as u32),
        };
        elements[position] = digit;
        elements[position + 1..].iter_mut().for_each(|later| *later += u32::from(*later >= digit));
    }
    Ok(())
}

fn count_permutations(len: usize) -> Result<u128, PermutationError> {
    FACTORIALS.get(len).copied().ok_or(PermutationError::TooLongForU128 { len })
}
