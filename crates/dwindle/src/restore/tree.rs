//! Running sums over the blocks, in a tree whose height can be a constant.

use std::hint::select_unpredictable;

use fearless_simd::{prelude::*, u64x4};

use crate::trees::node::{FANOUT, Lane, Node};

/// The number of bits in a block's index. Each level takes four, except that the root may take two.
pub(super) trait Height: Copy {
    fn bits(self) -> u32;
}

impl Height for u32 {
    #[inline(always)]
    fn bits(self) -> u32 {
        self
    }
}

/// A constant height, which lets the compiler unroll each climb and drop its bounds checks.
#[derive(Clone, Copy)]
pub(super) struct Fixed<const BITS: u32>;

impl<const BITS: u32> Height for Fixed<BITS> {
    #[inline(always)]
    fn bits(self) -> u32 {
        BITS
    }
}

const LEVEL_BITS: u32 = FANOUT.ilog2();

/// A lane holds the weight of its node's earlier children.
#[derive(Clone)]
pub(super) struct Tree<H> {
    /// From `first` on, each level in full, from the bottom up. Nodes past the last block are never
    /// touched, so they take no pages.
    lanes: Vec<u64>,
    /// The first lane that is aligned as a node.
    first: usize,
    height: H,
}

#[derive(Clone, Copy)]
struct Level {
    /// Its first lane.
    start: usize,
    /// The shift from a block's index to its slot in this level.
    shift: u32,
    /// The bits of a lane's number in a node.
    bits: u32,
}

impl<H: Height> Tree<H> {
    /// The tree over `blocks` blocks. `weight_before` gives the total weight of those before a
    /// block.
    pub fn new(height: H, blocks: usize, weight_before: impl Fn(usize) -> u64) -> Self {
        let lanes = vec![0; lane_count(height) + FANOUT];
        let first =
            lanes.as_ptr().addr().wrapping_neg() % size_of::<Node<u64>>() / size_of::<u64>();
        let mut tree = Self { lanes, first, height };
        for Level { start, shift, bits } in levels(height) {
            let slots = blocks.div_ceil(1 << shift).next_multiple_of(1 << bits);
            for (slot, lane) in tree.lanes_mut()[start..][..slots].iter_mut().enumerate() {
                let (block, first_sibling) = (slot << shift, (slot - slot % FANOUT) << shift);
                *lane = weight_before(block) - weight_before(first_sibling);
            }
        }
        tree
    }

    #[inline(always)]
    pub fn height(&self) -> H {
        self.height
    }

    #[inline(always)]
    pub fn weight_before(&self, block: u32) -> u64 {
        let (lanes, mut weight) = (self.lanes(), 0);
        for Level { start, shift, .. } in levels(self.height) {
            weight += lanes[start + (self.index(block) >> shift)];
        }
        weight
    }

    /// For each of `weights`, the last block with at most that weight before it. For the total
    /// weight or more, the block may not exist.
    ///
    /// The searches are interleaved, so that their loads overlap.
    #[inline(always)]
    pub fn search<const N: usize>(&self, weights: [u64; N]) -> [u32; N] {
        let mut searches = weights.map(|weight| (0, weight));
        // A loop would be too long for the compiler to unroll.
        self.step_down(4, &mut searches);
        self.step_down(3, &mut searches);
        self.step_down(2, &mut searches);
        self.step_down(1, &mut searches);
        self.step_down(0, &mut searches);
        searches.map(|(block, _)| block as u32)
    }

    /// Takes `searches` into a `level`, if the tree has it.
    #[inline(always)]
    fn step_down(&self, level: usize, searches: &mut [(usize, u64)]) {
        let Some(Level { start, bits, .. }) = levels(self.height).nth(level) else { return };
        let lanes = &self.lanes()[start..];
        for (slot, rest) in searches {
            *slot *= FANOUT;
            for bit in (0..bits).rev() {
                let further = *slot + (1 << bit);
                *slot = select_unpredictable(lanes[further] <= *rest, further, *slot);
            }
            *rest -= lanes[*slot];
        }
    }

    #[inline(always)]
    pub fn subtract<S: Simd>(&mut self, simd: S, block: u32, weight: u32) {
        let (block, weight) =
            (self.index(block), u64x4::splat(simd, u64::from(weight).wrapping_neg()));
        for Level { start, shift, bits } in levels(self.height) {
            let (lanes, slot) = (self.lanes_mut(), block >> shift);
            let node = &mut lanes[start + slot / FANOUT * FANOUT..][..1 << bits];
            let later = u64::AFTER[slot % FANOUT].0.as_chunks().0;
            for (lanes, &later) in node.as_chunks_mut().0.iter_mut().zip(later) {
                let change = u64x4::simd_from(simd, later) & weight;
                *lanes = (u64x4::simd_from(simd, *lanes) + change).into();
            }
        }
    }

    /// This changes nothing, but shows the compiler that the block's slots exist.
    #[inline(always)]
    fn index(&self, block: u32) -> usize {
        block as usize % (1 << self.height.bits())
    }

    #[inline(always)]
    fn lanes(&self) -> &[u64] {
        &self.lanes[self.first..][..lane_count(self.height)]
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u64] {
        &mut self.lanes[self.first..][..lane_count(self.height)]
    }
}

/// The levels from the bottom up.
#[inline(always)]
fn levels(height: impl Height) -> impl Iterator<Item = Level> {
    let bits = height.bits();
    (0..bits.div_ceil(LEVEL_BITS)).map(move |level| {
        let shift = level * LEVEL_BITS;
        // The levels below make a geometric series.
        let start = ((1 << bits) - (1 << (bits - shift))) / (FANOUT - 1) * FANOUT;
        Level { start, shift, bits: LEVEL_BITS.min(bits - shift) }
    })
}

#[inline(always)]
fn lane_count(height: impl Height) -> usize {
    (FANOUT << height.bits()) / (FANOUT - 1)
}
