//! The 16-way tree of minima under `RangeMin`.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use crate::trees::clone::impl_clone;
use crate::trees::memory::lanes;
use crate::trees::node::{
    FANOUT, Lane, Node, add_bottom_node, build_levels, drop_single_child_roots, load, store,
};
use crate::trees::prefetch;

/// Range add and range minimum over `u64` keys, with no lazy tags.
///
/// A lane holds its child's minimum less its node's minimum, so a key is `least` plus one lane per
/// level, and adding to a whole subtree changes one lane. Unused slots hold `u64::MAX`. Callers give no
/// empty range, and keep every key within `u64`.
///
/// The kernels are large, so each is dispatched in one place, which is not marked for inlining.
pub(super) struct MinTree {
    /// From the bottom up. The last level is the root alone.
    levels: Vec<Vec<Node<u64>>>,
    least: u64,
}

impl_clone!(MinTree { levels, least });

/// A slot of some level, and the least key under it.
#[derive(Clone, Copy)]
struct Cursor {
    slot: usize,
    least: u64,
}

impl Cursor {
    #[inline(always)]
    fn lane(self) -> usize {
        self.slot % FANOUT
    }

    /// The cursor of the node that holds this slot.
    #[inline(always)]
    fn parent(self, level: &[Node<u64>]) -> Self {
        let slot = self.slot / FANOUT;
        Self { slot, least: self.least - lanes(level)[self.slot] }
    }
}

/// The end of a range that a search starts from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
}

impl MinTree {
    pub fn new(keys: impl Iterator<Item = u64>) -> Self {
        let (levels, least) = build_levels(keys, u64::MAX, summarise);
        Self { levels, least }
    }

    /// Puts `key` in `slot`, which is the first that is unused.
    pub fn push(&mut self, level: Level, slot: usize, key: u64) {
        if slot == self.levels[0].len() * FANOUT {
            self.grow();
        }
        self.add(level, &(slot..slot + 1), key.wrapping_sub(u64::MAX));
    }

    /// Adds a node of unused slots.
    fn grow(&mut self) {
        if add_bottom_node(&mut self.levels) {
            let mut root = Node([u64::MAX - self.least; FANOUT]);
            root.0[0] = 0;
            self.levels.push(vec![root]);
        }
    }

    /// Makes the slots from `slot` on unused, and drops the nodes after its own. It must exist.
    pub fn truncate(&mut self, slot: usize) {
        let mut cursor = self.cursor(slot);
        // The least key that is left under the cursor.
        let mut kept = u64::MAX;
        for level in &mut self.levels {
            let node = cursor.parent(level);
            let mut keys = level[node.slot].0.map(|lane| node.least + lane);
            keys[cursor.lane()..].fill(u64::MAX);
            keys[cursor.lane()] = kept;
            (level[node.slot], kept) = summarise(keys);
            level.truncate(node.slot + 1);
            cursor = node;
        }
        self.least = kept;
        drop_single_child_roots(&mut self.levels);
    }

    #[inline(always)]
    pub fn least(&self) -> u64 {
        self.least
    }

    #[inline(always)]
    pub fn get(&self, mut slot: usize) -> u64 {
        let mut key = self.least;
        for level in &self.levels {
            key += lanes(level)[slot];
            slot /= FANOUT;
        }
        key
    }

    /// Starts loading the bottom node of `slot`, of which [`get`](Self::get) touches only half.
    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        prefetch(&self.levels[0][slot / FANOUT]);
        if let Some(level) = self.levels.get(1) {
            prefetch(&level[slot / FANOUT / FANOUT]);
        }
    }

    #[inline(always)]
    fn cursor(&self, slot: usize) -> Cursor {
        Cursor { slot, least: self.get(slot) }
    }

    pub fn min(&self, level: Level, range: &Range<usize>) -> u64 {
        dispatch!(level, simd => self.min_kernel(simd, range.start, range.end - 1))
    }

    #[inline(always)]
    fn min_kernel<S: Simd>(&self, simd: S, first: usize, last: usize) -> u64 {
        self.prefetch(first);
        self.prefetch(last);
        let (mut left, mut right) = (self.cursor(first), self.cursor(last));
        let mut least = u64x8::splat(simd, left.least.min(right.least));
        // Each level adds the children that lie wholly between the two paths.
        for level in &self.levels {
            let (left_node, right_node) = (left.parent(level), right.parent(level));
            let has_met = left_node.slot == right_node.slot;
            for line in 0..Node::<u64>::LINES {
                let after = lanes_after(simd, left.lane(), line);
                let before = lanes_before(simd, right.lane(), line);
                let keys = load(simd, &level[left_node.slot].0, line) + left_node.least;
                if has_met {
                    least = least.min(keys | !(after & before));
                } else {
                    let right_keys = load(simd, &level[right_node.slot].0, line) + right_node.least;
                    least = least.min((keys | !after).min(right_keys | !before));
                }
            }
            if has_met {
                break;
            }
            (left, right) = (left_node, right_node);
        }
        least.reduce_min()
    }

    /// The addition wraps.
    pub fn add(&mut self, level: Level, range: &Range<usize>, delta: u64) {
        dispatch!(level, simd => self.add_kernel(simd, range.start, range.end - 1, delta));
    }

    #[inline(always)]
    fn add_kernel<S: Simd>(&mut self, simd: S, first: usize, last: usize, delta: u64) {
        // The cursors keep the old minima, which the lanes above are still relative to.
        self.prefetch(first);
        self.prefetch(last);
        let (mut left, mut right) = (self.cursor(first), self.cursor(last));
        let (mut left_change, mut right_change) = (delta, delta);
        for level in &mut self.levels {
            let (left_node, right_node) = (left.parent(level), right.parent(level));
            let mut left_changes = [u64x8::splat(simd, 0); Node::<u64>::LINES];
            let mut right_changes = left_changes;
            let has_met = left_node.slot == right_node.slot;
            for line in 0..Node::<u64>::LINES {
                let after_left = lanes_after(simd, left.lane(), line);
                let before_right = lanes_before(simd, right.lane(), line);
                let at_left = !(after_left | lanes_before(simd, left.lane(), line));
                let at_right = !(before_right | lanes_after(simd, right.lane(), line));
                let (left_end, right_end) = (at_left & left_change, at_right & right_change);
                if has_met {
                    left_changes[line] = (after_left & before_right & delta) | left_end | right_end;
                } else {
                    left_changes[line] = (after_left & delta) | left_end;
                    right_changes[line] = (before_right & delta) | right_end;
                }
            }
            left_change = apply(simd, &mut level[left_node.slot], left_node.least, left_changes);
            right_change = match has_met {
                true => left_change,
                false => apply(simd, &mut level[right_node.slot], right_node.least, right_changes),
            };
            (left, right) = (left_node, right_node);
        }
        self.least = self.least.wrapping_add(left_change);
    }

    /// The nearest slot whose key is at most `limit`, from `start` on and away from `side`.
    /// It may be an unused slot.
    pub fn find(&self, level: Level, side: Side, start: usize, limit: u64) -> Option<usize> {
        dispatch!(level, simd => self.find_kernel(simd, side, start, limit))
    }

    #[inline(always)]
    fn find_kernel<S: Simd>(&self, simd: S, side: Side, start: usize, limit: u64) -> Option<usize> {
        let mut cursor = self.cursor(start);
        if cursor.least <= limit {
            return Some(start);
        }
        for (height, level) in self.levels.iter().enumerate() {
            let node = cursor.parent(level);
            if let Some(slack) = limit.checked_sub(node.least) {
                let onward = match side {
                    Side::Left => !1 << cursor.lane(),
                    Side::Right => (1 << cursor.lane()) - 1,
                };
                let found = level[node.slot].at_most(simd, slack) & onward;
                if found != 0 {
                    return Some(self.descend(simd, side, height, node.slot, found, slack));
                }
            }
            cursor = node;
        }
        None
    }

    /// Follows the `found` lane nearest to `side` down to a key within `slack` of the node's least.
    #[inline(always)]
    fn descend<S: Simd>(
        &self,
        simd: S,
        side: Side,
        mut height: usize,
        mut slot: usize,
        mut found: u32,
        mut slack: u64,
    ) -> usize {
        loop {
            let lane = if side == Side::Left { found.trailing_zeros() } else { found.ilog2() };
            slack -= self.levels[height][slot].0[lane as usize];
            slot = slot * FANOUT + lane as usize;
            if height == 0 {
                return slot;
            }
            height -= 1;
            found = self.levels[height][slot].at_most(simd, slack);
        }
    }
}

/// The node whose children have these minima, and its own minimum.
fn summarise(keys: [u64; FANOUT]) -> (Node<u64>, u64) {
    let least = keys.into_iter().fold(u64::MAX, u64::min);
    (Node(keys.map(|key| key - least)), least)
}

/// Changes the children of a node whose minimum is `least`, and returns the change to that minimum.
#[inline(always)]
fn apply<S: Simd>(
    simd: S,
    node: &mut Node<u64>,
    least: u64,
    [low_change, high_change]: [u64x8<S>; Node::<u64>::LINES],
) -> u64 {
    let low = load(simd, &node.0, 0) + least + low_change;
    let high = load(simd, &node.0, 1) + least + high_change;
    let new_least = low.min(high).reduce_min();
    store(low - new_least, &mut node.0, 0);
    store(high - new_least, &mut node.0, 1);
    new_least.wrapping_sub(least)
}

#[inline(always)]
fn lanes_after<S: Simd>(simd: S, lane: usize, line: usize) -> u64x8<S> {
    load(simd, &u64::AFTER[lane].0, line)
}

#[inline(always)]
fn lanes_before<S: Simd>(simd: S, lane: usize, line: usize) -> u64x8<S> {
    load(simd, &u64::BEFORE[lane].0, line)
}
