//! The implicit 16-way tree of running sums under `PrefixSums`, `RankSet` and `restore`.

use fearless_simd::Simd;

use super::memory::lanes;
use super::node::{FANOUT, Lane, Node, build_levels};

/// Enough for 2^40 weights, which would take 9 TB.
const MAX_HEIGHT: usize = 10;

/// Running sums over a row of weights.
///
/// A lane holds the total of the node's children before it, so lane 0 is zero and a prefix sum is
/// one load per level. Slots past the last weight weigh zero. Callers keep the total within `T`.
#[derive(Clone)]
pub(crate) struct SumTree<T> {
    /// From the bottom up to the root, and then empty. A fixed number lets a climb be unrolled, and
    /// end at the first bounds check that fails.
    levels: [Vec<Node<T>>; MAX_HEIGHT],
    height: usize,
}

impl<T: Lane> SumTree<T> {
    pub fn new(weights: impl Iterator<Item = T>) -> Self {
        let (levels, _) = build_levels(weights, T::default(), |mut lanes| {
            let mut total = T::default();
            for lane in &mut lanes {
                (*lane, total) = (total, total + *lane);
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
        for level in &mut self.levels[..self.height] {
            level.push(Node::default());
            if level.len() % FANOUT != 1 {
                break;
            }
        }
        if self.levels[self.height - 1].len() > 1 {
            let mut root = Node([total; FANOUT]);
            root.0[0] = T::default();
            self.levels[self.height].push(root);
            self.height += 1;
        }
    }

    /// The sum of the slots before `slot`, which must exist.
    #[inline(always)]
    pub fn sum_before(&self, slot: usize) -> T {
        self.sum_before_in(0, slot)
    }

    /// Like `sum_before`, for the slots of the level at `height`.
    #[inline(always)]
    pub fn sum_before_in(&self, height: usize, mut slot: usize) -> T {
        let mut sum = T::default();
        for level in &self.levels[height..] {
            let Some(&before) = lanes(level).get(slot) else { break };
            sum += before;
            slot /= FANOUT;
        }
        sum
    }

    /// The weight in `slot`, in a tree whose weights sum to `total`.
    #[inline(always)]
    pub fn get(&self, slot: usize, total: T) -> T {
        // All but a node's last slot are the difference of two neighbouring lanes.
        if let [before, through, ..] = self.levels[0][slot / FANOUT].0[slot % FANOUT..] {
            return through - before;
        }
        let through = if slot + 1 < self.slots() { self.sum_before(slot + 1) } else { total };
        through - self.sum_before(slot)
    }

    /// Adds `delta`, wrapping, to a slot.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, slot: usize, delta: T) {
        self.add_under(simd, slot / FANOUT, slot % FANOUT, delta);
    }

    /// `add` to a `lane` of the bottom node at `index`. The upper levels need only the index, so
    /// they need not wait for the lane to be known.
    #[inline(always)]
    pub fn add_under<S: Simd>(&mut self, simd: S, index: usize, lane: usize, delta: T) {
        let [bottom, upper @ ..] = &mut self.levels;
        bottom[index].add_after(simd, lane, delta);
        let mut slot = index;
        for level in upper {
            let Some(node) = level.get_mut(slot / FANOUT) else { break };
            node.add_after(simd, slot % FANOUT, delta);
            slot /= FANOUT;
        }
    }

    /// The slot that covers `target`, and how far into it `target` lies.
    ///
    /// `target` must be below the total.
    #[inline(always)]
    pub fn search(&self, target: T) -> (usize, T) {
        self.search_together(0, [target])[0]
    }

    /// `search` for several targets, among the slots of the level at `height`. The descents are
    /// independent, so going down side by side they wait for their loads at the same time.
    #[inline(always)]
    pub fn search_together<const N: usize>(
        &self,
        height: usize,
        targets: [T; N],
    ) -> [(usize, T); N] {
        let mut found = targets.map(|target| (0, target));
        for level in self.levels[height..self.height].iter().rev() {
            for (slot, target) in &mut found {
                let node = &level[*slot];
                let lane = node.last_at_most(*target);
                (*slot, *target) = (*slot * FANOUT + lane, *target - node.0[lane]);
            }
        }
        found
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

    /// The nodes of the bottom level.
    #[inline(always)]
    pub fn bottom(&self) -> &[Node<T>] {
        &self.levels[0]
    }
}
