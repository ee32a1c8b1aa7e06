//! The fast method, with look-ahead.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::Error;
use super::unused::{Block, Unused};

/// The sums whose blocks are guessed together, one group ahead: early enough for the blocks to
/// arrive from memory, and late enough that the removals in between seldom spoil a guess.
const GROUP: usize = 8;

/// Fills `elements`, from the right, with the permutation of `0..n` that has these sums.
///
/// Each step needs the value that the last one removed, so a plain descent waits for every level
/// in turn. A few removals hardly move the upper levels, though, so those are searched ahead of
/// time, off that chain. The exact fit at the bottom proves a guess right.
#[inline(always)]
pub(super) fn solve<S: Simd>(simd: S, sums: &[u64], elements: &mut [u32]) -> Result<(), Error> {
    let mut unused = Unused::new(sums.len());
    // The guess for a position is at that position modulo the length.
    let mut guesses = [Block::default(); 2 * GROUP];
    // The block guessed for the position at hand, and the sum of the unused values below it.
    let (mut block, mut below) = (Block::default(), 0);
    for (position, (&sum, element)) in sums.iter().zip(elements).enumerate().rev() {
        if position % GROUP == GROUP - 1
            && let Some(next) = (position / GROUP).checked_sub(1)
        {
            let group = sums.as_chunks::<GROUP>().0[next];
            guesses.as_chunks_mut().0[next % 2] = unused.blocks_of(group);
        }
        unused.prefetch(guesses[(position + GROUP) % guesses.len()]);

        // Reading this before the removal, and allowing for that by hand, keeps the tree's stores
        // and loads off the chain too.
        let next_block = guesses[position.wrapping_sub(1) % guesses.len()];
        let below_next = unused.sum_below_block(next_block);
        // A guess that is too far right wraps to a sum that nothing fits.
        let value = match unused.find_in(simd, block, sum.wrapping_sub(below)) {
            Some(value) => value,
            None => {
                let value = unused.find(simd, sum).ok_or(Error::NoValueFits { position })?;
                block = Block::of(value);
                value
            }
        };
        unused.remove_from(simd, block, value);
        *element = value - 1;
        below = below_next - select_unpredictable(block < next_block, value.into(), 0);
        block = next_block;
    }
    Ok(())
}
