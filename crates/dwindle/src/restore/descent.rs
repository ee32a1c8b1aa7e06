//! The fast method, with look-ahead.

use fearless_simd::Simd;

use super::Error;
use super::unused::{Block, Unused};

/// How many steps ahead a block is guessed: long enough for it to arrive from memory, and short
/// enough that the removals in between seldom push the value into the next block.
const LOOK_AHEAD: usize = 8;

/// Fills `elements`, from the right, with the permutation of `0..n` that has these sums.
///
/// Each step needs the value that the last one removed, so a plain descent waits for every level
/// in turn. A few removals hardly move the upper levels, though, so those are searched ahead of
/// time, off that chain. The exact fit at the bottom proves a guess right.
#[inline(always)]
pub(super) fn solve<S: Simd>(simd: S, sums: &[u64], elements: &mut [u32]) -> Result<(), Error> {
    let mut unused = Unused::new(sums.len());
    let mut guesses = [Block::default(); LOOK_AHEAD];
    for (position, (&sum, element)) in sums.iter().zip(elements).enumerate().rev() {
        let next_guess = unused.block_of(simd, sums[position.saturating_sub(LOOK_AHEAD)]);
        let guess = std::mem::replace(&mut guesses[position % LOOK_AHEAD], next_guess);
        let value = match unused.find_in(simd, guess, sum) {
            Some(value) => value,
            None => unused.find(simd, sum).ok_or(Error::NoValueFits { position })?,
        };
        unused.remove(simd, value);
        *element = value - 1;
    }
    Ok(())
}
