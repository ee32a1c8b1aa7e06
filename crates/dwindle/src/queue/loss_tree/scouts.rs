//! Look-ahead: fetching the nodes that the next few people will need.

use fearless_simd::Simd;

use super::{LossTree, MAX_HEIGHT, Probe};
use crate::trees::prefetch;

/// The insertions between a scout's steps, which is the time that a node has to arrive.
const LAG: usize = 2;

/// Enough places that scouts under way never share one.
const PLACES: usize = (MAX_HEIGHT * LAG + 1).next_power_of_two();

/// Searches for people who have yet to join, each going down one level at a time.
///
/// The tree changes under them, so they may go astray. That wastes a fetch and harms nothing.
#[derive(Default)]
pub(in crate::queue) struct Scouts([(u32, Probe); PLACES]);

impl Scouts {
    /// Moves one scout down each level, just before `next` joins.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, tree: &LossTree, patience: &[u64], next: usize) {
        let lead = tree.height * LAG;
        let Some(&budget) = patience.get(next + lead) else { return };
        if tree.height < 4 {
            return;
        }
        // Most of those who join in the meantime will add to the scout's rank.
        let rank = tree.first_rank + (lead * 3 / 4) as u32;
        self.0[(next + lead) % PLACES] = (tree.root, Probe { budget, rank });
        for height in 1..=tree.height {
            let scout = &mut self.0[(next + height * LAG) % PLACES];
            let Some(branch) = tree.branches.get(scout.0) else { continue };
            *scout = branch.enter(branch.search(simd, scout.1), scout.1);
            if height == 1 {
                tree.leaves.get(scout.0).map(prefetch);
            } else if height <= 3 {
                tree.branches.get(scout.0).map(prefetch);
            }
        }
    }
}
