//! Picking out of a list those who may leave in a window.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::trees::node::load;
use crate::trees::word::BITS;
use crate::trees::zeroed;

/// The places that are written at once: a window takes no more from most words.
const BATCH: usize = 7;

/// Room for the places found on any list.
pub(super) struct Suspects(Vec<u32>);

impl Suspects {
    pub fn among(people: usize) -> Self {
        Self(zeroed(people + BATCH))
    }

    /// The places whose rounds lie in `window`, front first. `rounds` is whole words long.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, rounds: &[u64], window: &Range<u64>) -> &[u32] {
        // The shift takes the start to the least signed number, so one comparison tests both ends.
        let shift = (1_u64 << 63).wrapping_sub(window.start);
        let end = window.end.wrapping_add(shift).cast_signed();
        let (places, mut len) = (self.0.as_mut_slice(), 0);
        for (word, rounds) in rounds.as_chunks::<BITS>().0.iter().enumerate() {
            let mut found = 0;
            for line in 0..BITS / 8 {
                let shifted = (load(simd, rounds, line) + shift).cast_signed();
                found |= shifted.simd_lt(end).to_bitmask() << (8 * line);
            }
            len += write_places(&mut places[len..], (word * BITS) as u32, found);
        }
        &places[..len]
    }
}

/// Writes `start` plus the position of each set bit, and returns their number.
///
/// It writes whole batches, surplus and all, because the end of a loop over just the set bits would
/// be mispredicted in nearly every word.
#[inline(always)]
fn write_places(places: &mut [u32], start: u32, mut bits: u64) -> usize {
    let len = bits.count_ones() as usize;
    for batch in places.as_chunks_mut::<BATCH>().0 {
        for place in batch {
            *place = start + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
    len
}
