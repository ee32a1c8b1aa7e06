//! The values not yet placed, each weighing its own value.

use fearless_simd::Simd;

use super::block::{Block, HIGHEST_BASE, SPAN, Taken};
use super::tree::{Height, Tree};
use crate::pages::reserved;
use crate::trees::prefetch;
use crate::trees::word::{Selector, position_sum};

/// A shrinking subset of `1..=n`: blocks of bits, under a tree of their weights.
///
/// A block above `HIGHEST_BASE` is weighed as if it began there, to keep its lanes narrow. All the
/// offsets in a block add up to less than that base, so either weight divides to the same count of
/// values, and converts to the other.
#[derive(Clone)]
pub(super) struct Unused<H = u32> {
    blocks: Vec<Block>,
    pub tree: Tree<H>,
    selector: Selector,
}

/// The least height of a tree for `1..=len`.
pub(super) fn height_for(len: usize) -> u32 {
    (len / SPAN as usize).max(1).ilog2() / 2 * 2 + 2
}

impl<H: Height> Unused<H> {
    pub fn new(height: H, len: usize) -> Self {
        let starts = (0..=len).step_by(SPAN as usize);
        let mut blocks = reserved(len / SPAN as usize + 1);
        blocks.extend(
            starts.map(|start| Block::new(HIGHEST_BASE.min(start as u32), len + 1 - start)),
        );
        let tree = Tree::new(height, blocks.len(), |block| {
            let start = (block as u64 * u64::from(SPAN)).min(len as u64 + 1);
            start * start.saturating_sub(1) / 2
        });
        Self { blocks, tree, selector: Selector::new() }
    }

    pub fn contains(&self, value: u32) -> bool {
        let block = self.blocks.get((value / SPAN) as usize);
        block.is_some_and(|block| block.contains((value % SPAN) as usize))
    }

    /// Takes an unused `value`, and returns the sum of the smaller ones.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, value: u32) -> u64 {
        let (block, offset) = (value / SPAN, (value % SPAN) as usize);
        let (base, _) = self.base_and_lift(block);
        let taken = self.blocks[block as usize].take(simd, base, offset);
        let Taken { bulk, bits, .. } = self.lifted(block, taken);
        self.tree.subtract(simd, block, value);
        self.tree.weight_before(block) + bulk + position_sum(bits)
    }

    /// Takes the value whose smaller unused values add up to exactly `sum`, if there is one.
    #[inline(always)]
    pub fn take_by_sum<S: Simd>(&mut self, simd: S, sum: u64) -> Option<u32> {
        let [block] = self.tree.search([sum]);
        let in_block = self.in_block(block, sum);
        let untouched = self.blocks.get(block as usize)?.clone();
        let Taken { value, bulk, bits } = self.take_in(simd, block, in_block)?;
        if bulk + position_sum(bits) != in_block {
            self.blocks[block as usize] = untouched;
            return None;
        }
        self.tree.subtract(simd, block, value);
        Some(value)
    }

    /// [`Block::take_by_weight`] in true weights. The caller must subtract the value in the tree.
    #[inline(always)]
    pub fn take_in<S: Simd>(&mut self, simd: S, block: u32, sum: u64) -> Option<Taken<u64>> {
        let (base, weight) = self.as_weighed(block, sum)?;
        let values = self.blocks.get_mut(block as usize)?;
        let taken = values.take_by_weight(simd, self.selector, base, weight)?;
        Some(self.lifted(block, taken))
    }

    /// What is left of `sum` after the values below `block`. It wraps if they are too much.
    #[inline(always)]
    pub fn in_block(&self, block: u32, sum: u64) -> u64 {
        sum.wrapping_sub(self.tree.weight_before(block))
    }

    /// Starts loading a block into the cache.
    #[inline(always)]
    pub fn prefetch(&self, block: u32) {
        prefetch(self.blocks.as_ptr().wrapping_add(block as usize));
    }

    /// A block's base, and a true `sum` of its values as it weighs them, unless that is too much.
    #[inline(always)]
    fn as_weighed(&self, block: u32, sum: u64) -> Option<(u32, i32)> {
        let (base, lift) = self.base_and_lift(block);
        // Counted in spans, any sum that is not too much needs only a 32-bit division.
        let count = (sum / u64::from(SPAN)) as u32 / block.max(HIGHEST_BASE / SPAN);
        Some((base, (sum - u64::from(count) * u64::from(lift)).try_into().ok()?))
    }

    /// What was taken from a block, in true weights.
    #[inline(always)]
    fn lifted(&self, block: u32, Taken { value, bulk, bits }: Taken<u32>) -> Taken<u64> {
        let (_, lift) = self.base_and_lift(block);
        let bulk = u64::from(bulk) + u64::from(bulk / HIGHEST_BASE) * u64::from(lift);
        Taken { value: value + lift, bulk, bits }
    }

    /// Where a block is weighed from, and how much higher its values really are.
    #[inline(always)]
    fn base_and_lift(&self, block: u32) -> (u32, u32) {
        let start = block * SPAN;
        let all_are_low = self.tree.height().bits() <= (HIGHEST_BASE / SPAN).ilog2();
        let base = if all_are_low { start } else { start.min(HIGHEST_BASE) };
        (base, start - base)
    }
}
