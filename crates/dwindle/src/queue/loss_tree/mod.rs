//! The loss of the next person to join, as a B+ tree of its corners.
//!
//! Someone who leaves in round d stays for d − 1 whole rounds, and adds one to the rank of everyone
//! behind in each. Call d − 1 their *stay*. By the end of round T, the next person has lost
//!
//! ```text
//! loss(T) = T + Σ min(T, stay)
//! ```
//!
//! which is increasing and piecewise linear, with a corner at each stay. Their own stay is the
//! greatest T with `loss(T) < patience`. One descent finds the piece that contains T, and a
//! division finds T. It is inserted there, after any equal stays, so the leaves hold the order of
//! leaving.
//!
//! Losses only grow. Once the loss at a leaf's first corner reaches the greatest patience, no
//! search can reach that leaf. It is then *retired*: taken out of the tree, though its people still
//! count towards ranks. That keeps every loss that a search computes below 2^63.

mod arena;
mod branch;
mod leaf;

use fearless_simd::Simd;

use self::arena::Arena;
use self::branch::{Branch, Sibling};
use self::leaf::Leaf;
use super::{Departure, MAX_PATIENCE};
use crate::trees::node::FANOUT;

/// Nodes off the right edge are at least half full, so 10^9 people need at most 9 levels.
const MAX_HEIGHT: usize = 12;

/// The state of a descent. It looks for the greatest T at which the cost fits in `budget`. The cost
/// is the sum of the subtree's stays up to T, plus T for each other person that `rank` counts.
#[derive(Clone, Copy)]
struct Probe {
    /// The most that can be lost without leaving, less the stays to the left of the subtree.
    budget: u64,
    /// One, plus the number of stays that are not to the left of the subtree.
    rank: u32,
}

/// A branch on the way to a leaf, and the lane taken from it.
#[derive(Clone, Copy, Default)]
struct PathStep {
    branch: u32,
    lane: u32,
}

#[derive(Clone)]
pub(super) struct LossTree {
    branches: Arena<Branch>,
    leaves: Arena<Leaf>,
    root: u32,
    /// The number of branches above each leaf: at least one.
    height: usize,
    /// One, plus the number of stays, retired or not.
    first_rank: u32,
    /// The fence of the last leaf and the loss there; or zeros, if that is the only leaf.
    last_fence: u64,
    last_fence_loss: u64,
    /// The people of the retired leaves, the last to leave first.
    retired: Vec<u32>,
}

impl LossTree {
    pub fn new() -> Self {
        let (mut branches, mut leaves) = (Arena::new(), Arena::new());
        let root = branches.add(Branch::over(leaves.add(Leaf::EMPTY)));
        Self {
            branches,
            leaves,
            root,
            height: 1,
            first_rank: 1,
            last_fence: 0,
            last_fence_loss: 0,
            retired: Vec::new(),
        }
    }

    /// The next person's rank in round 1, which is also their loss in it.
    #[inline(always)]
    pub fn first_rank(&self) -> u32 {
        self.first_rank
    }

    /// Adds a person whose patience is from 1 to [`MAX_PATIENCE`].
    #[inline(always)]
    pub fn insert<S: Simd>(&mut self, simd: S, person: u32, patience: u64) -> Departure {
        let mut path = [PathStep::default(); MAX_HEIGHT];
        let path = &mut path[..self.height];
        let mut probe = Probe { budget: patience - 1, rank: self.first_rank };
        let mut node = self.root;
        for step in path.iter_mut() {
            let branch = &self.branches[node];
            let lane = branch.search(simd, probe);
            *step = PathStep { branch: node, lane: lane as u32 };
            (node, probe) = branch.enter(lane, probe);
        }

        let leaf = &mut self.leaves[node];
        let (stay, rank) = leaf.insert(simd, probe, person);
        for step in path.iter() {
            self.branches[step.branch].count(simd, step.lane as usize % FANOUT, stay);
        }
        self.first_rank += 1;
        self.last_fence_loss += stay.min(self.last_fence);

        if leaf.is_full() {
            self.split(path, node);
        }
        if self.last_fence_loss >= MAX_PATIENCE {
            self.retire_unreachable();
        }
        Departure { round: stay + 1, rank }
    }

    /// Everyone, from the last to leave to the first.
    pub fn into_latest_first(mut self) -> Vec<u32> {
        self.retire_subtree(self.root, self.height);
        self.retired
    }

    /// Splits a full leaf, and each branch on its path that fills up as a result.
    #[inline(never)]
    fn split(&mut self, path: &[PathStep], leaf: u32) {
        let (upper, separator) = self.leaves[leaf].split();
        let mut sibling = Some(Sibling { node: self.leaves.add(upper), separator });
        for step in path.iter().rev() {
            let Some(new) = sibling else { break };
            let branch = &mut self.branches[step.branch];
            branch.insert_after(step.lane as usize, new);
            let halves = branch.is_full().then(|| branch.split());
            sibling = halves
                .map(|(upper, separator)| Sibling { node: self.branches.add(upper), separator });
        }
        if let Some(new) = sibling {
            let mut root = Branch::over(self.root);
            root.insert_after(0, new);
            self.root = self.branches.add(root);
            self.height += 1;
        }
        self.measure_last_fence();
    }

    #[inline(never)]
    fn retire_unreachable(&mut self) {
        while self.last_fence_loss >= MAX_PATIENCE {
            // The last fence is in the lowest branch on the right edge with more than one child.
            let (mut node, mut lowest) = (self.root, (self.root, self.height));
            for height in (1..=self.height).rev() {
                let branch = &self.branches[node];
                if branch.len() > 1 {
                    lowest = (node, height);
                }
                node = branch.children()[branch.len() - 1];
            }
            let child = self.branches[lowest.0].pop();
            self.retire_subtree(child, lowest.1 - 1);
            self.measure_last_fence();
        }
    }

    fn retire_subtree(&mut self, node: u32, height: usize) {
        if height == 0 {
            self.retired.extend(self.leaves[node].people().iter().rev());
            self.leaves.release(node);
        } else {
            for lane in (0..self.branches[node].len()).rev() {
                self.retire_subtree(self.branches[node].children()[lane], height - 1);
            }
            self.branches.release(node);
        }
    }

    /// The loss saturates, because at a new fence it can be far above the greatest patience.
    fn measure_last_fence(&mut self) {
        let (mut node, mut fence, mut sum, mut rank) = (self.root, 0, 0_u64, self.first_rank);
        for _ in 0..self.height {
            let branch = &self.branches[node];
            let last = branch.len() - 1;
            if last > 0 {
                let separator = branch.separator(last);
                (fence, sum, rank) =
                    (separator.fence, sum.saturating_add(separator.sum), rank - separator.count);
            }
            node = branch.children()[last];
        }
        self.last_fence = fence;
        self.last_fence_loss = fence.saturating_mul(rank.into()).saturating_add(sum);
    }
}

/// The boundary between two neighbouring subtrees.
#[derive(Clone, Copy)]
struct Separator {
    /// The least stay to its right.
    fence: u64,
    /// The sum of the stays to its left, within some subtree.
    sum: u64,
    /// The number of those stays.
    count: u32,
}
