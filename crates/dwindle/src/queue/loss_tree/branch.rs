//! An inner node of the loss tree.

use fearless_simd::prelude::*;

use super::{Probe, Separator};
use crate::trees::node::{FANOUT, Node, load};

/// Up to 16 subtrees, with the separator to the left of each, in six cache lines.
///
/// The first subtree has no separator. Its sum and count are zero, and its fence's lane holds the
/// number of subtrees, which would otherwise cost a seventh line. Unused lanes hold anything.
#[derive(Clone, Default)]
pub(super) struct Branch {
    fences: Node<u64>,
    sums: Node<u64>,
    counts: Node<u32>,
    children: Node<u32>,
}

/// The upper half of a split node, and its separator from the lower half.
#[derive(Clone, Copy)]
pub(super) struct Sibling {
    pub node: u32,
    pub separator: Separator,
}

impl Branch {
    pub fn over(child: u32) -> Self {
        let mut branch = Self::default();
        branch.children.0[0] = child;
        branch.set_len(1);
        branch
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.fences.0[0] as usize
    }

    fn set_len(&mut self, len: usize) {
        self.fences.0[0] = len as u64;
    }

    pub fn is_full(&self) -> bool {
        self.len() == FANOUT
    }

    pub fn children(&self) -> &[u32] {
        &self.children.0[..self.len()]
    }

    pub fn separator(&self, lane: usize) -> Separator {
        Separator { fence: self.fences.0[lane], sum: self.sums.0[lane], count: self.counts.0[lane] }
    }

    /// The last lane at whose fence the loss is within the probe's budget.
    #[inline(always)]
    pub fn search<S: Simd>(&self, simd: S, probe: Probe) -> usize {
        let (low_ranks, high_ranks) = (probe.rank - load(simd, &self.counts.0, 0)).widen();
        let mut reached = 0;
        for (line, ranks) in [(0, low_ranks), (1, high_ranks)] {
            let losses = load(simd, &self.fences.0, line) * ranks + load(simd, &self.sums.0, line);
            reached |= losses.simd_le(probe.budget).to_bitmask() << (8 * line);
        }
        let separators = (1 << self.len()) - 2;
        (reached & separators).count_ones() as usize % FANOUT
    }

    /// The child in `lane`, and the probe within it.
    #[inline(always)]
    pub fn enter(&self, lane: usize, probe: Probe) -> (u32, Probe) {
        let budget = probe.budget - self.sums.0[lane];
        let rank = probe.rank - self.counts.0[lane];
        (self.children.0[lane], Probe { budget, rank })
    }

    /// Accounts for a new stay under `lane`.
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, lane: usize, stay: u64) {
        self.sums.add_after(simd, lane, stay);
        self.counts.add_after(simd, lane, 1);
    }

    /// Inserts the upper half of the child in `lane` after that child.
    pub fn insert_after(&mut self, lane: usize, Sibling { node, separator }: Sibling) {
        fn put_after<T: Copy>(lanes: &mut Node<T>, lane: usize, value: T) {
            lanes.0.copy_within(lane + 1..FANOUT - 1, lane + 2);
            lanes.0[lane + 1] = value;
        }
        let left = self.separator(lane);
        put_after(&mut self.fences, lane, separator.fence);
        put_after(&mut self.sums, lane, left.sum.saturating_add(separator.sum));
        put_after(&mut self.counts, lane, left.count + separator.count);
        put_after(&mut self.children, lane, node);
        self.set_len(self.len() + 1);
    }

    /// Removes the last child.
    pub fn pop(&mut self) -> u32 {
        self.set_len(self.len() - 1);
        self.children.0[self.len()]
    }

    /// Splits off the upper half of a full branch.
    pub fn split(&mut self) -> (Self, Separator) {
        const HALF: usize = FANOUT / 2;
        let separator = self.separator(HALF);
        let mut upper = Self::default();
        for lane in 0..HALF {
            upper.fences.0[lane] = self.fences.0[HALF + lane];
            upper.sums.0[lane] = self.sums.0[HALF + lane] - separator.sum;
            upper.counts.0[lane] = self.counts.0[HALF + lane] - separator.count;
            upper.children.0[lane] = self.children.0[HALF + lane];
        }
        self.set_len(HALF);
        upper.set_len(HALF);
        (upper, separator)
    }
}
