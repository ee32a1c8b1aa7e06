//! The range-min method's state: what is left of each sum.
//!
//! The method only ever closes the rightmost minimum and subtracts from everything to its right. So
//! unlike in a general [`RangeMin`](crate::RangeMin), a step is one descent and one climb.

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::Error;
use crate::pages::zeroed;
use crate::trees::node::{FANOUT, Lane, Node, build_levels, load, store};
use crate::trees::prefetch_at;
use crate::{MAX_LEN, backend};

/// Larger sums are stored as this. It is more than all values together, so it never reaches zero.
const MAX_SUM: u64 = (MAX_LEN as u64).pow(2) / 2 + MAX_LEN as u64;

/// A lane holds a key: `ZERO + remainder * FANOUT`, plus the number of lanes to its right. The least
/// key of a node therefore gives both the least remainder and its rightmost lane.
///
/// With this offset, every key has the bits of a positive, normal `f64`. Those sort as the integers
/// do, and have a vector minimum on every back end, which 64-bit integers lack.
const ZERO: u64 = 1 << 53;

/// The key of a filled position. Within its leaf fewer than `FANOUT` values are subtracted from it,
/// so it stays above the key of every open position there.
const FILLED: u64 = key_of(MAX_SUM + FANOUT as u64 * MAX_LEN as u64);

const LAST_LANE: u64 = FANOUT as u64 - 1;

const _: () = assert!(FILLED + LAST_LANE < f64::MAX.to_bits());

/// A tree with more levels than this outgrows the L2 cache, so its leaves are prefetched.
const CACHED_LEVELS: usize = 4;

/// How many steps ahead a leaf is prefetched. The prediction gets worse with each further step.
const LOOKAHEAD: u32 = 2;

const fn key_of(remainder: u64) -> u64 {
    ZERO + remainder * FANOUT as u64
}

/// The position of each value in turn.
pub(super) fn positions(sums: &[u64]) -> Result<Vec<u32>, Error> {
    let (mut remainders, mut positions) = (Remainders::new(sums), zeroed(sums.len()));
    dispatch!(backend::level(), simd => {
        for (position, value) in positions.iter_mut().zip(1..) {
            *position = remainders.place(simd, value)? as u32;
        }
        Ok(positions)
    })
}

/// Each sum, less the values placed so far to its left.
///
/// When the values below v are placed, v's own remainder is zero, and that of every open position to
/// its right is at least v. So v belongs at the rightmost zero.
#[derive(Clone)]
pub(super) struct Remainders<'a> {
    sums: &'a [u64],
    /// From the bottom up. The last level is the root alone.
    levels: Vec<Level>,
    /// The least key of the root.
    least: u64,
}

#[derive(Clone)]
struct Level {
    /// A lane holds the least remainder under it, counting only the values placed under its node.
    nodes: Vec<Node<u64>>,
    /// The lane of each node's least key. A descent reads only these, which mostly stay in cache.
    least_lanes: Vec<u8>,
}

impl Level {
    /// The slot of the least key of `node`. A wrong prediction or an impossible sum can lead into the
    /// padding, where there is no such node, and the slot is then past the end too.
    #[inline(always)]
    fn least_slot(&self, node: usize) -> usize {
        node * FANOUT + self.least_lanes.get(node).map_or(0, |&lane| lane.into())
    }
}

impl<'a> Remainders<'a> {
    pub fn new(sums: &'a [u64]) -> Self {
        let keys = sums.iter().map(|&sum| key_of(sum.min(MAX_SUM)));
        let (levels, least) = build_levels(keys, FILLED, |keys: [u64; FANOUT]| {
            let node = Node(std::array::from_fn(|lane| (keys[lane] | LAST_LANE) - lane as u64));
            (node, least_key(&node))
        });
        let levels = levels.into_iter().map(|nodes| Level {
            least_lanes: nodes.iter().map(|node| lane_of(least_key(node))).collect(),
            nodes,
        });
        Self { sums, levels: levels.collect(), least }
    }

    /// Places `value`, the least unplaced one, and returns its position.
    #[inline(always)]
    pub fn place<S: Simd>(&mut self, simd: S, value: u32) -> Result<usize, Error> {
        let position = self.levels.iter().rev().fold(0, |node, level| level.least_slot(node));
        if self.least & !LAST_LANE != ZERO {
            return Err(Error::NoPositionFits { value, position: self.true_least(position) });
        }
        if self.levels.len() > CACHED_LEVELS {
            self.prefetch_later_step(simd, value);
        }

        // The change to the least remainder under `slot`, in the units of a key.
        let mut change = FILLED - (self.leaf_key(position) & !LAST_LANE);
        let mut slot = position;
        for Level { nodes, least_lanes } in &mut self.levels {
            let (node, lane) = (&mut nodes[slot / FANOUT], slot % FANOUT);
            let old_least = node.0[lane];
            self.least = update(simd, node, lane, change, value);
            change = (self.least | LAST_LANE).wrapping_sub(old_least | LAST_LANE);
            slot /= FANOUT;
            least_lanes[slot] = lane_of(self.least);
        }
        Ok(position)
    }

    /// A step waits mostly for its leaf, so this predicts the leaf of a later step and prefetches it.
    /// It plays the steps on a copy of the root, assuming that each is under a different child.
    #[inline(always)]
    fn prefetch_later_step<S: Simd>(&self, simd: S, value: u32) {
        let [leaves, parents, upper @ .., top] = self.levels.as_slice() else { return };
        let (mut root, mut slot) = (top.nodes[0], usize::from(top.least_lanes[0]));
        for value in value..value + LOOKAHEAD {
            slot = lane_of(update(simd, &mut root, slot, FILLED - ZERO, value)).into();
        }
        let parent = upper.iter().rev().fold(slot, |node, level| level.least_slot(node));
        prefetch_at(&parents.nodes, parent);
        let leaf = parents.least_slot(parent);
        prefetch_at(&leaves.nodes, leaf);
        prefetch_at(&leaves.least_lanes, leaf);
    }

    /// What is left of the sum at `position`, unless that position is filled.
    pub fn get(&self, position: usize) -> Option<i128> {
        if self.leaf_key(position) > key_of(MAX_SUM) | LAST_LANE {
            return None;
        }
        // Each level subtracts the values placed under the earlier children of its node.
        let (mut slot, mut below) = (position, key_of(self.sums[position].min(MAX_SUM)));
        let mut placed = 0;
        for Level { nodes, least_lanes } in &self.levels {
            let node = &nodes[slot / FANOUT].0;
            placed += below / FANOUT as u64 - node[slot % FANOUT] / FANOUT as u64;
            slot /= FANOUT;
            below = node[usize::from(least_lanes[slot])];
        }
        Some(i128::from(self.sums[position]) - i128::from(placed))
    }

    #[inline(always)]
    fn leaf_key(&self, position: usize) -> u64 {
        self.levels[0].nodes[position / FANOUT].0[position % FANOUT]
    }

    /// The rightmost position of the least remainder, given that of the least key. They differ only
    /// because the keys do not order filled positions and sums above `MAX_SUM`.
    #[cold]
    fn true_least(&self, position: usize) -> usize {
        if self.sums.get(position).is_some_and(|&sum| sum <= MAX_SUM)
            && self.get(position).is_some()
        {
            return position;
        }
        let open = (0..self.sums.len()).rev().filter_map(|at| Some((at, self.get(at)?)));
        open.min_by_key(|&(_, rest)| rest).expect("a position is still open").0
    }
}

fn least_key(node: &Node<u64>) -> u64 {
    node.0.into_iter().fold(u64::MAX, u64::min)
}

#[inline(always)]
fn lane_of(key: u64) -> u8 {
    (!key & LAST_LANE) as u8
}

/// Adds `change` to `lane`, subtracts `value` from the later lanes, and returns the least key.
#[inline(always)]
fn update<S: Simd>(simd: S, node: &mut Node<u64>, lane: usize, change: u64, value: u32) -> u64 {
    let amount = u64::from(value) * FANOUT as u64;
    let own = node.0[lane].wrapping_add(change);
    let mut others = [f64x8::splat(simd, 0.0); Node::<u64>::LINES];
    for (line, others) in others.iter_mut().enumerate() {
        let is_own = load(simd, &u64::AT[lane].0, line);
        let keys = load(simd, &node.0, line) - (load(simd, &u64::AFTER[lane].0, line) & amount);
        // Leaving out the own lane lets every level find its minimum without waiting for `change`.
        *others =
            keys.bitcast::<f64x8<S>>().max((is_own & f64::MAX.to_bits()).bitcast::<f64x8<S>>());
        store(keys + (is_own & change), &mut node.0, line);
    }
    others[0].min(others[1]).reduce_min().to_bits().min(own)
}
