//! Running totals over the places of a short list.

use fearless_simd::{prelude::*, u64x8};

use super::lanes::LINE;
use crate::trees::node::Lane;

pub(super) const PLACES: usize = 4096;

/// Where each level starts, from the bottom up.
const LEVELS: [usize; 4] = [0, PLACES, PLACES + 512, PLACES + 512 + 64];

/// A tree with a line of lanes in a node. A lane holds the total of the node's earlier children.
#[repr(align(64))]
pub(super) struct Totals([u64; LEVELS[LEVELS.len() - 1] + LINE]);

impl Totals {
    pub fn new() -> Self {
        Self([0; _])
    }

    /// Zeroes the first `len` places.
    #[inline(always)]
    pub fn clear(&mut self, len: usize) {
        for (start, last) in LEVELS.into_iter().zip(path(len.saturating_sub(1))) {
            self.0[start..=start + (last | (LINE - 1))].fill(0);
        }
    }

    #[inline(always)]
    pub fn before(&self, place: usize) -> u64 {
        LEVELS
            .into_iter()
            .zip(path(place))
            .fold(0, |sum, (start, slot)| self.0[start + slot].wrapping_add(sum))
    }

    /// Adds `amount`, wrapping, at `place`.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, place: usize, amount: u64) {
        for (start, slot) in LEVELS.into_iter().zip(path(place)) {
            let node = &mut self.0[start + slot / LINE * LINE..][..LINE];
            let change = u64x8::from_slice(simd, &u64::AFTER[slot % LINE].0[..LINE]) & amount;
            (u64x8::from_slice(simd, node) + change).store_slice(node);
        }
    }
}

/// The slot above `place` on each level.
#[inline(always)]
fn path(place: usize) -> [usize; LEVELS.len()] {
    std::array::from_fn(|height| place % PLACES / LINE.pow(height as u32))
}
