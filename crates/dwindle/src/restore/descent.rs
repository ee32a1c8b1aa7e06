//! The fast method, with look-ahead.

use fearless_simd::Simd;

use super::Error;
use super::unused::{Block, Unused};

/// How many steps ahead a block is guessed: long enough for it to arrive from memory, and short
/// enough that the removals in between seldom push the value into the next block.
const GROUP: usize = 8;

/// Fills `elements`, from the right, with the permutation of `0..n` that has these sums.
///
/// Each step needs the value that the last one removed, so a plain descent waits for every level
/// in turn. A few removals hardly move the upper levels, though, so those are searched ahead of
/// time, off that chain. The exact fit at the bottom proves a guess right.
#[inline(always)]
pub(super) fn solve<S: Simd>(simd: S, sums: &[u64], elements: &mut [u32]) -> Result<(), Error> {
    let mut unused = Unused::new(sums.len());
    let (head, groups) = sums.as_rchunks::<GROUP>();
    let mut guesses = [Block::default(); GROUP];
    let mut position = sums.len();
    for (index, group) in groups.iter().enumerate().rev() {
        let next_guesses = unused.blocks_of(groups[index.saturating_sub(1)]);
        for member in (0..GROUP).rev() {
            position -= 1;
            unused.prefetch(next_guesses[member]);
            let value = match unused.find_in(simd, guesses[member], group[member]) {
                Some(value) => value,
                None => unused.find(simd, group[member]).ok_or(Error::NoValueFits { position })?,
            };
            unused.remove(simd, value);
            elements[position] = value - 1;
        }
        guesses = next_guesses;
    }
    for (position, &sum) in head.iter().enumerate().rev() {
        let value = unused.find(simd, sum).ok_or(Error::NoValueFits { position })?;
        unused.remove(simd, value);
        elements[position] = value - 1;
    }
    Ok(())
}
