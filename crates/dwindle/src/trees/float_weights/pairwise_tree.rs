//! The tree of pairwise sums under `FloatWeights`.

use std::ops::Add;

use fearless_simd::Simd;

use super::node::{LANES, Line, find_four};
use crate::trees::batch::with_lookahead;
use crate::trees::clone::impl_clone;
use crate::trees::memory::{lanes, prefetch_at, prefetch_path};
use crate::trees::node::{Node, add_bottom_node, build_levels, drop_single_child_roots};

/// The levels at which a search estimates its result and prefetches it. A lane of the first covers
/// 4096 slots, which locates the page. A lane of the second covers 512, which usually locates the
/// cache line.
const PREFETCH_HEIGHTS: [usize; 2] = [4, 3];

/// Sums over a row of weights that are neither negative nor NaN.
///
/// A lane holds the total of its child. Totals are recomputed and never adjusted by a difference,
/// so each depends only on the weights under it. Slots past the last weight hold zero, so the
/// totals do not depend on the height either.
pub struct PairwiseTree {
    /// From the bottom up. The last level is the root alone.
    levels: Vec<Vec<Line>>,
    total: f64,
}

impl_clone!(PairwiseTree { levels, total });

impl PairwiseTree {
    pub fn new(weights: impl Iterator<Item = f64>) -> Self {
        let (levels, total) =
            build_levels(weights, 0.0, |lanes| (Node(lanes), Node(lanes).total()));
        Self { levels, total }
    }

    #[inline]
    pub fn total(&self) -> f64 {
        self.total
    }

    /// Every slot, used or not.
    #[inline]
    pub fn slots(&self) -> &[f64] {
        lanes(&self.levels[0])
    }

    /// Adds a node of empty slots.
    pub fn grow(&mut self) {
        if add_bottom_node(&mut self.levels) {
            let mut root = Line::default();
            root.0[0] = self.total;
            self.levels.push(vec![root]);
        }
    }

    /// Empties the slots from `slot` on, which must exist, and drops the nodes after its own.
    pub fn truncate(&mut self, slot: usize) {
        let mut index = slot;
        for level in &mut self.levels {
            level.truncate(index / LANES + 1);
            level[index / LANES].0[index % LANES..].fill(0.0);
            index /= LANES;
        }
        drop_single_child_roots(&mut self.levels);
        self.set(slot, 0.0);
    }

    /// Starts loading the lowest nodes above `slot` into the cache.
    #[inline]
    pub fn prefetch(&self, slot: usize) {
        prefetch_path(&self.levels, slot);
    }

    /// What the total would be without the slots from `slot` on, which must exist.
    #[inline]
    pub fn sum_before(&self, mut slot: usize) -> f64 {
        let mut sum = 0.0;
        for level in &self.levels {
            sum = level[slot / LANES].total_through(slot % LANES, sum);
            slot /= LANES;
        }
        sum
    }

    #[inline]
    pub fn set(&mut self, slot: usize, weight: f64) {
        (_, self.total) = climb(&mut self.levels, slot, weight);
    }

    /// `set` for each `(slot, weight)` in turn.
    pub fn set_many(&mut self, updates: &[(usize, f64)]) {
        // Near the top the paths share nodes, so it is cheaper to recompute every node once.
        let long_levels = self.levels.partition_point(|level| level.len() > updates.len());
        let (lower, upper) = self.levels.split_at_mut(long_levels);
        let Some(lowest) = upper.first_mut() else { return };
        for (now, ahead) in with_lookahead(updates) {
            if let Some((slot, _)) = ahead {
                prefetch_path(lower, slot);
            }
            if let Some((_, (slot, weight))) = now {
                let (slot, total) = climb(lower, slot, weight.abs());
                lowest[slot / LANES].0[slot % LANES] = total;
            }
        }
        let mut children: &[Line] = &[];
        for level in upper {
            for (slot, child) in children.iter().enumerate() {
                level[slot / LANES].0[slot % LANES] = child.total();
            }
            children = level;
        }
        self.total = children[0].total();
    }

    /// The slot that covers `target`, which is not negative. The total must be above zero.
    #[inline]
    pub fn search(&self, mut target: f64) -> usize {
        let mut slot = 0;
        for (height, level) in self.levels.iter().enumerate().rev() {
            let node = &level[slot];
            let lane;
            (lane, target) = node.find(target);
            slot = slot * LANES + lane;
            if PREFETCH_HEIGHTS.contains(&height) {
                self.prefetch_guess(height, slot, target / node.0[lane % LANES]);
            }
        }
        slot
    }

    /// Starts loading the path that lies this `fraction` of the way through a slot at `height`, and
    /// the leaves beside it, for the reasons of `SumTree::search_with_prefetch`.
    #[inline(always)]
    fn prefetch_guess(&self, height: usize, slot: usize, fraction: f64) {
        let span = 1_u32 << (height as u32 * LANES.ilog2());
        let guess = slot * span as usize + ((fraction * f64::from(span)) as u32).min(span) as usize;
        self.prefetch(guess);
        prefetch_at(self.slots(), guess.wrapping_sub(LANES));
        prefetch_at(self.slots(), guess + LANES);
    }

    /// `search` for each target, as `SumTree::search_group` does it.
    #[inline(always)]
    pub fn search_group<S: Simd>(&self, simd: S, slots: &mut [usize], targets: &mut [f64]) {
        for (height, level) in self.levels.iter().enumerate().rev() {
            let (level, below) =
                (level.as_slice(), self.levels[height.saturating_sub(1)].as_slice());
            for (slots, targets) in
                slots.as_chunks_mut::<4>().0.iter_mut().zip(targets.as_chunks_mut().0)
            {
                let nodes =
                    [&level[slots[0]], &level[slots[1]], &level[slots[2]], &level[slots[3]]];
                for (at, (lane, rest)) in find_four(simd, nodes, *targets).into_iter().enumerate() {
                    (slots[at], targets[at]) = (slots[at] * LANES + lane, rest);
                    if height > 0 {
                        prefetch_at(below, slots[at]);
                    }
                }
            }
        }
    }
}

/// Puts `weight` in a slot of the lowest of `levels`, and recomputes the totals above it. Returns
/// the slot to update in the next level, and its new weight.
#[inline(always)]
fn climb(levels: &mut [Vec<Line>], mut slot: usize, mut weight: f64) -> (usize, f64) {
    // The siblings are added one iteration late. Otherwise the compiler packs them into vectors
    // with the weight, and the chain of additions has to wait for the shuffles.
    let mut siblings = [0.0; 3];
    for level in levels {
        let (node, lane) = (&mut level[slot / LANES], slot % LANES);
        weight = siblings.into_iter().fold(weight, f64::add);
        (siblings, node.0[lane]) = (node.siblings(lane), weight);
        slot /= LANES;
    }
    (slot, siblings.into_iter().fold(weight, f64::add))
}
