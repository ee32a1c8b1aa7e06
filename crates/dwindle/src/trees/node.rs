//! A node of lanes, and the vector kernels over it, written once for every instruction set.

use fearless_simd::{SimdIntElement, prelude::*, u32x16, u64x8};

/// Children per node, unless a tree asks for fewer. Sixteen 64-bit lanes are two cache lines, which
/// processors fetch as a pair. Eight lanes would make the tree taller, and searches slower.
pub(crate) const FANOUT: usize = 16;

/// An unsigned integer that nodes hold.
pub(crate) trait Lane: SimdIntElement + 'static {
    /// One cache line of lanes.
    type Line<S: Simd>: SimdInt<S, Element = Self>;

    /// Row `i` has every bit set in the lanes after `i`. A load is the cheapest way to a mask
    /// that every instruction set has.
    const AFTER: &'static [Node<Self>; FANOUT];

    /// Row `i` has every bit set in the lanes before `i`.
    const BEFORE: &'static [Node<Self>; FANOUT];

    /// Row `i` has every bit set in lane `i`.
    const AT: &'static [Node<Self>; FANOUT];

    fn wrapping_add(self, other: Self) -> Self;

    fn wrapping_sub(self, other: Self) -> Self;
}

macro_rules! masks {
    ($relation:tt) => {{
        let mut rows = [Node([0; FANOUT]); FANOUT];
        let mut cell = 0;
        while cell < FANOUT * FANOUT {
            let (row, lane) = (cell / FANOUT, cell % FANOUT);
            rows[row].0[lane] = if lane $relation row { Self::MAX } else { 0 };
            cell += 1;
        }
        rows
    }};
}

macro_rules! impl_lane {
    ($lane:ty, $line:ident) => {
        impl Lane for $lane {
            type Line<S: Simd> = $line<S>;
            const AFTER: &'static [Node<Self>; FANOUT] = &masks!(>);
            const BEFORE: &'static [Node<Self>; FANOUT] = &masks!(<);
            const AT: &'static [Node<Self>; FANOUT] = &masks!(==);

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                <$lane>::wrapping_add(self, other)
            }

            #[inline(always)]
            fn wrapping_sub(self, other: Self) -> Self {
                <$lane>::wrapping_sub(self, other)
            }
        }
    };
}

impl_lane!(u32, u32x16);
impl_lane!(u64, u64x8);

/// One number for each child.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Node<T, const N: usize = FANOUT>(pub [T; N]);

impl<T: Copy + Default, const N: usize> Default for Node<T, N> {
    fn default() -> Self {
        Self([T::default(); N])
    }
}

/// The `index`th cache line of `lanes`.
#[inline(always)]
pub(crate) fn load<S: Simd, T: Lane>(simd: S, lanes: &[T], index: usize) -> T::Line<S> {
    let width = T::Line::<S>::LEN;
    T::Line::from_slice(simd, &lanes[index * width..][..width])
}

/// Overwrites the `index`th cache line of `lanes`.
#[inline(always)]
pub(crate) fn store<S: Simd, T: Lane>(line: T::Line<S>, lanes: &mut [T], index: usize) {
    let width = T::Line::<S>::LEN;
    line.store_slice(&mut lanes[index * width..][..width]);
}

impl<T: Lane> Node<T> {
    /// The cache lines in a node.
    pub const LINES: usize = size_of::<Self>() / 64;

    /// Bit `i` says whether lane `i` is at most `limit`.
    #[inline(always)]
    pub fn at_most<S: Simd>(&self, simd: S, limit: T) -> u32 {
        let limit = T::Line::splat(simd, limit);
        let mut bits = 0;
        for index in 0..Self::LINES {
            let passed = load(simd, &self.0, index).simd_le(limit);
            bits |= (passed.to_bitmask() as u32) << (index * T::Line::<S>::LEN);
        }
        bits
    }

    /// The last lane that is at most `limit`, given that the lanes rise from zero.
    ///
    /// It finds the quarter and then the lane, without vectors or branches, so it needs no
    /// dispatch. Comparing 64-bit lanes in AVX2 and extracting the mask is no faster.
    #[inline(always)]
    pub fn last_at_most(&self, limit: T) -> usize {
        let above = |lane: usize| usize::from(limit < self.0[lane]);
        let start = 4 * (3 - above(4) - above(8) - above(12));
        start + 3 - above(start + 1) - above(start + 2) - above(start + 3)
    }

    /// [`last_at_most`](Self::last_at_most) and its value, with `delta` added to the later lanes.
    ///
    /// The later lanes are those above `limit`. So one comparison serves both purposes, and the
    /// addition does not wait for the index of the lane.
    #[inline(always)]
    pub fn find_and_add_after<S: Simd>(&mut self, simd: S, limit: T, delta: T) -> (usize, T) {
        let lane = (self.at_most(simd, limit).count_ones() as usize).wrapping_sub(1) % FANOUT;
        let value = self.0[lane];
        for index in 0..Self::LINES {
            let line = load(simd, &self.0, index);
            store(line.simd_le(limit).select(line, line + delta), &mut self.0, index);
        }
        (lane, value)
    }

    /// Adds `delta`, wrapping, to the lanes after `lane`.
    ///
    /// Whole lines are stored, because a masked store cannot be forwarded to the next search.
    #[inline(always)]
    pub fn add_after<S: Simd>(&mut self, simd: S, lane: usize, delta: T) {
        let delta = T::Line::splat(simd, delta);
        for index in 0..Self::LINES {
            let change = load(simd, &T::AFTER[lane].0, index) & delta;
            store(load(simd, &self.0, index) + change, &mut self.0, index);
        }
    }

    /// [`add_after`](Self::add_after) that touches only the cache line of `lane` and the last one,
    /// which are often the same. It is faster when memory bandwidth is the limit.
    #[inline(always)]
    pub fn add_after_in_two_lines<S: Simd>(&mut self, simd: S, lane: usize, delta: T) {
        const { assert!(Self::LINES <= 2) };
        let (own, last) = (lane / T::Line::<S>::LEN, Self::LINES - 1);
        let new_own = load(simd, &self.0, own) + (load(simd, &T::AFTER[lane].0, own) & delta);
        let new_last = load(simd, &self.0, last) + (load(simd, &T::AFTER[lane].0, last) & delta);
        store(new_own, &mut self.0, own);
        store(new_last, &mut self.0, last);
    }
}

/// Puts `value` at `place`, moves the later lanes up by one and drops the last, without a branch.
#[inline(always)]
pub(crate) fn insert<S: Simd, T: Lane, const N: usize>(
    simd: S,
    lanes: &mut [T; N],
    place: usize,
    value: T,
) {
    let width = T::Line::<S>::LEN;
    let moving = u64::MAX << place;
    for index in (0..N / width).rev() {
        let line = load(simd, lanes, index);
        let moved = match index {
            0 => line.shift_elements_right::<1>(value),
            _ => load(simd, &lanes[index * width - 1..], 0),
        };
        let mask = <T::Line<S> as SimdBase<S>>::Mask::from_bitmask(simd, moving >> (index * width));
        store(mask.select(moved, line), lanes, index);
    }
    lanes[place] = value;
}

/// Appends a node of zeros to the bottom of `levels`, and to each level above that then needs one.
/// Returns true if the top now has two nodes, and so needs a new root.
pub(super) fn add_bottom_node<T: Copy + Default, const N: usize>(
    levels: &mut [Vec<Node<T, N>>],
) -> bool {
    for level in &mut *levels {
        level.push(Node::default());
        if level.len() % N != 1 {
            break;
        }
    }
    levels.last().is_some_and(|top| top.len() > 1)
}

/// Drops the roots that have one child.
pub(super) fn drop_single_child_roots<Node>(levels: &mut Vec<Vec<Node>>) {
    levels.truncate(levels.partition_point(|level| level.len() > 1) + 1);
}

/// Builds an implicit tree over `items`, and returns its levels, bottom up, and the root's summary.
///
/// `summarise` turns `N` items into a node, and into the item that represents it in the level
/// above. The last node of a level is filled up with `padding`. There is always a root.
pub(crate) fn build_levels<T: Copy, const N: usize>(
    items: impl Iterator<Item = T>,
    padding: T,
    summarise: impl Fn([T; N]) -> (Node<T, N>, T) + Copy,
) -> (Vec<Vec<Node<T, N>>>, T) {
    let (bottom, mut summaries) = build_level(items, padding, summarise);
    let mut levels = vec![bottom];
    while summaries.len() > 1 {
        let level;
        (level, summaries) = build_level(summaries.into_iter(), padding, summarise);
        levels.push(level);
    }
    (levels, summaries[0])
}

fn build_level<T: Copy, const N: usize>(
    items: impl Iterator<Item = T>,
    padding: T,
    summarise: impl Fn([T; N]) -> (Node<T, N>, T),
) -> (Vec<Node<T, N>>, Vec<T>) {
    let expected = items.size_hint().0.div_ceil(N);
    let (mut nodes, mut summaries) =
        (crate::pages::reserved(expected), Vec::with_capacity(expected));
    let mut items = items.fuse().peekable();
    while nodes.is_empty() || items.peek().is_some() {
        let (node, summary) = summarise(std::array::from_fn(|_| items.next().unwrap_or(padding)));
        nodes.push(node);
        summaries.push(summary);
    }
    (nodes, summaries)
}
