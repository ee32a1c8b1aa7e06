//! The implicit 16-way tree of prefix sums that `PrefixSums`, `SignedSums` and `RankSet` use.

use fearless_simd::Simd;

use super::batch::with_lookahead;
use super::clone::impl_clone;
use super::memory::{lanes, prefetch_at, prefetch_path};
use super::node::{FANOUT, Lane, Node, add_bottom_node, build_levels};

/// Enough for 2^40 weights, which would take 9 TB.
const MAX_HEIGHT: usize = 10;

/// The slots of the top two levels, where a batch adds up its deltas before applying them.
const TOP_SLOTS: usize = FANOUT * FANOUT;

/// Running sums over a row of weights.
///
/// A lane holds the total of the node's earlier children, so lane 0 is zero and a prefix sum is one
/// load per level. Slots past the last weight hold zero. Sums wrap, so a search is valid only if
/// the total fits in `T`.
pub(crate) struct SumTree<T> {
    /// The levels from the bottom up to the root, followed by empty ones. With a fixed number of
    /// them the compiler unrolls a climb, which ends at the first bounds check that fails.
    levels: [Vec<Node<T>>; MAX_HEIGHT],
    height: usize,
}

impl_clone!([T: Clone] SumTree<T> { levels, height });

impl<T: Lane> SumTree<T> {
    pub fn new(weights: impl Iterator<Item = T>) -> Self {
        let (levels, _) = build_levels(weights, T::default(), |mut lanes| {
            let mut total = T::default();
            for lane in &mut lanes {
                (*lane, total) = (total, total.wrapping_add(*lane));
            }
            (Node(lanes), total)
        });
        let mut tree = Self { levels: Default::default(), height: levels.len() };
        for (height, level) in levels.into_iter().enumerate() {
            tree.levels[height] = level;
        }
        tree
    }

    /// The number of slots, used or not.
    pub fn slots(&self) -> usize {
        self.levels[0].len() * FANOUT
    }

    /// Adds a node of empty slots to a tree whose weights sum to `total`.
    pub fn grow(&mut self, total: T) {
        if add_bottom_node(&mut self.levels[..self.height]) {
            let mut root = Node([total; FANOUT]);
            root.0[0] = T::default();
            self.levels[self.height].push(root);
            self.height += 1;
        }
    }

    /// Empties the slots from `slot` on, which must exist, and drops the nodes after its own.
    pub fn truncate(&mut self, mut slot: usize) {
        // The weight that is left under `slot`.
        let mut kept = T::default();
        for level in &mut self.levels[..self.height] {
            level.truncate(slot / FANOUT + 1);
            let node = &mut level[slot / FANOUT].0;
            kept = kept.wrapping_add(node[slot % FANOUT]);
            node[slot % FANOUT + 1..].fill(kept);
            slot /= FANOUT;
        }
        while self.height > 1 && self.levels[self.height - 2].len() == 1 {
            self.height -= 1;
            self.levels[self.height].clear();
        }
    }

    /// Starts loading the nodes above `slot` into the cache.
    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        prefetch_path(&self.levels, slot);
    }

    /// Starts loading just the lanes that [`sum_before`](Self::sum_before) reads from the two
    /// largest levels.
    #[inline(always)]
    pub fn prefetch_sum(&self, slot: usize) {
        prefetch_at(lanes(&self.levels[0]), slot);
        prefetch_at(lanes(&self.levels[1]), slot / FANOUT);
    }

    /// The sum of the slots before `slot`, which must exist.
    #[inline(always)]
    pub fn sum_before(&self, mut slot: usize) -> T {
        let mut sum = T::default();
        for level in &self.levels {
            let Some(&before) = lanes(level).get(slot) else { break };
            sum = sum.wrapping_add(before);
            slot /= FANOUT;
        }
        sum
    }

    /// The sum of the slots in `start..end`. Both must exist. The two ends climb together.
    #[inline(always)]
    pub fn sum_between(&self, mut start: usize, mut end: usize) -> T {
        let mut sum = T::default();
        for level in &self.levels {
            let lanes = lanes(level);
            let Some(&through) = lanes.get(end) else { break };
            sum = sum.wrapping_add(through).wrapping_sub(lanes[start]);
            (start, end) = (start / FANOUT, end / FANOUT);
        }
        sum
    }

    /// The weight in `slot`, in a tree whose weights sum to `total`.
    #[inline(always)]
    pub fn get(&self, slot: usize, total: T) -> T {
        // All but a node's last slot are the difference of two neighbouring lanes.
        if let [before, through, ..] = self.levels[0][slot / FANOUT].0[slot % FANOUT..] {
            return through.wrapping_sub(before);
        }
        let through = if slot + 1 < self.slots() { self.sum_before(slot + 1) } else { total };
        through.wrapping_sub(self.sum_before(slot))
    }

    /// Adds `delta`, wrapping, to a slot.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, slot: usize, delta: T) {
        let [bottom, upper @ ..] = &mut self.levels;
        bottom[slot / FANOUT].add_after(simd, slot % FANOUT, delta);
        let mut slot = slot / FANOUT;
        for level in upper {
            let Some(node) = level.get_mut(slot / FANOUT) else { break };
            node.add_after(simd, slot % FANOUT, delta);
            slot /= FANOUT;
        }
    }

    /// `add` for each `(slot, delta)`, where `convert` gives a delta the type of a lane.
    #[inline(always)]
    pub fn add_many<S: Simd, Delta: Copy>(
        &mut self,
        simd: S,
        updates: &[(usize, Delta)],
        convert: impl Fn(Delta) -> T,
    ) {
        // Near the top the paths share nodes, so it is cheaper to add up the deltas of each slot
        // first.
        let mut deltas = [T::default(); TOP_SLOTS];
        let most_nodes = updates.len().min(TOP_SLOTS) / FANOUT;
        let levels = &mut self.levels[..self.height];
        let (lower, upper) =
            levels.split_at_mut(levels.partition_point(|level| level.len() > most_nodes));
        for (now, ahead) in with_lookahead(updates) {
            if let Some((slot, _)) = ahead {
                for (level, slot) in lower.iter().zip([slot, slot / FANOUT]) {
                    prefetch_at(lanes(level), slot);
                    prefetch_at(lanes(level), slot | (FANOUT - 1));
                }
            }
            if let Some((_, (mut slot, delta))) = now {
                let delta = convert(delta);
                for level in &mut *lower {
                    level[slot / FANOUT].add_after_in_two_lines(simd, slot % FANOUT, delta);
                    slot /= FANOUT;
                }
                deltas[slot] = deltas[slot].wrapping_add(delta);
            }
        }
        for level in upper {
            for (index, node) in level.iter_mut().enumerate() {
                let mut before = T::default();
                for (lane, &delta) in node.0.iter_mut().zip(&deltas[index * FANOUT..]) {
                    *lane = lane.wrapping_add(before);
                    before = before.wrapping_add(delta);
                }
                deltas[index] = before;
            }
            deltas[level.len()..FANOUT].fill(T::default());
        }
    }

    /// The slot that covers `target`, and how far into it `target` lies.
    ///
    /// `target` must be below the total.
    #[inline(always)]
    pub fn search(&self, mut target: T) -> (usize, T) {
        let mut slot = 0;
        for level in self.levels[..self.height].iter().rev() {
            let node = &level[slot];
            let lane = node.last_at_most(target);
            (slot, target) = (slot * FANOUT + lane, target - node.0[lane]);
        }
        (slot, target)
    }

    /// `search` for each target, in place, starting from zeroed `slots`. All searches descend one
    /// level at a time, so the next node of each is loaded while the others take their step.
    #[inline(always)]
    pub fn search_group(&self, slots: &mut [usize], targets: &mut [T]) {
        for height in (0..self.height).rev() {
            let (level, below) = (&*self.levels[height], &*self.levels[height.saturating_sub(1)]);
            for (slot, target) in slots.iter_mut().zip(&mut *targets) {
                let node = &level[*slot];
                let lane = node.last_at_most(*target);
                (*slot, *target) = (*slot * FANOUT + lane, *target - node.0[lane]);
                if height > 0 {
                    prefetch_at(below, *slot);
                }
            }
        }
    }

    /// `search` and `add` in one descent, which lets the next search start before this one ends.
    #[inline(always)]
    pub fn search_and_add<S: Simd>(&mut self, simd: S, mut target: T, delta: T) -> (usize, T) {
        let mut slot = 0;
        for level in self.levels[..self.height].iter_mut().rev() {
            let (lane, before) = level[slot].find_and_add_after(simd, target, delta);
            target -= before;
            slot = slot * FANOUT + lane;
        }
        (slot, target)
    }

    /// `search_and_add` for each target in turn, arranged as [`search_group`](Self::search_group)
    /// is. The results are the same, because each node still sees its updates in order. `items` has
    /// an item for each slot, and those that are found are prefetched.
    #[inline(always)]
    pub fn search_and_add_group<S: Simd, Item>(
        &mut self,
        simd: S,
        slots: &mut [usize],
        targets: &mut [T],
        delta: T,
        items: &[Item],
    ) {
        for height in (0..self.height).rev() {
            let (lower, upper) = self.levels.split_at_mut(height);
            let (level, below) = (&mut *upper[0], lower.last().map(Vec::as_slice));
            for (slot, target) in slots.iter_mut().zip(&mut *targets) {
                let (lane, before) = level[*slot].find_and_add_after(simd, *target, delta);
                (*slot, *target) = (*slot * FANOUT + lane, *target - before);
                match below {
                    Some(nodes) => prefetch_at(nodes, *slot),
                    None => prefetch_at(items, *slot),
                }
            }
        }
    }
}

impl SumTree<u64> {
    /// [`search`](Self::search) that estimates its result by interpolation and prefetches there, so
    /// that the lowest nodes are loaded together. With similar weights the estimate is close. With
    /// uneven ones a search mostly ends at a heavy weight, which is likely to be cached already.
    #[inline(always)]
    pub fn search_with_prefetch(&self, mut target: u64) -> (usize, u64) {
        // Up to 2^16 slots fit in the L2 cache, where the estimate costs more than it saves.
        if self.height <= 4 {
            return self.search(target);
        }
        let mut slot = 0;
        for (height, level) in self.levels[..self.height].iter().enumerate().rev() {
            let node = &level[slot];
            let lane = node.last_at_most(target);
            (slot, target) = (slot * FANOUT + lane, target - node.0[lane]);
            if let 2 | 3 = height {
                // The node does not hold the last lane's weight, so use that of the lane before.
                let known = lane.min(FANOUT - 2);
                let weight = node.0[known + 1] - node.0[known];
                let span = FANOUT.pow(height as u32);
                let offset = target.wrapping_mul(span as u64) / (weight | 1);
                prefetch_path(&self.levels[..2], (slot * span).wrapping_add(offset as usize));
            }
        }
        (slot, target)
    }
}
