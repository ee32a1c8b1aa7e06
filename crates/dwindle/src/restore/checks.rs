//! The exact check of the fast method's choices, a group at a time.

use fearless_simd::prelude::*;

use super::block::Taken;
use crate::trees::word::position_sum;

/// For each step of a group, the bits below its value, and what their positions must add up to.
pub(super) struct Checks<const N: usize> {
    bits: [u64; N],
    totals: [u64; N],
}

impl<const N: usize> Checks<N> {
    pub fn new() -> Self {
        Self { bits: [0; N], totals: [0; N] }
    }

    /// Records that the weight below the `taken` value should be `sum`.
    #[inline(always)]
    pub fn expect(&mut self, step: usize, taken: Taken<u64>, sum: u64) {
        (self.bits[step], self.totals[step]) = (taken.bits, sum.wrapping_sub(taken.partial_sum));
    }

    /// The last step whose value does not match its sum. No other value can match that sum either.
    #[inline(always)]
    pub fn last_mismatch<S: Simd>(&self, simd: S) -> Option<usize> {
        let (width, mut errors) = (S::u64s::LEN, S::u64s::splat(simd, 0));
        for (bits, totals) in self.bits.chunks_exact(width).zip(self.totals.chunks_exact(width)) {
            let sums = position_sums::<S>(S::u64s::from_slice(simd, bits));
            errors |= sums ^ S::u64s::from_slice(simd, totals);
        }
        if errors.simd_eq(0).all_true() {
            return None;
        }
        (0..N).rfind(|&step| position_sum(self.bits[step]) != self.totals[step])
    }
}

/// [`position_sum`] of each lane. Neighbouring bit fields are merged repeatedly. Each field keeps
/// the count of its set bits, and the sum of their positions within it.
#[inline(always)]
fn position_sums<S: Simd>(words: S::u64s) -> S::u64s {
    const BYTES: u64 = u64::MAX / 0xFF;
    let mut sums = (words >> 1) & (BYTES * 0x55);
    let mut counts = words - sums;
    for (log, low_half) in [(1, BYTES * 0x33), (2, BYTES * 0x0F)] {
        let upper = (counts >> (1 << log)) & low_half;
        sums = ((sums + (sums >> (1 << log))) & low_half) + (upper << log);
        counts = (counts & low_half) + upper;
    }
    // The high byte of a 16-bit product is a weighted sum of the two bytes of the factor.
    let indices = S::u64s::splat(words.token(), 0x0607_0405_0203_0001).bitcast::<S::u16s>();
    let of_bytes = (counts.bitcast::<S::u16s>() * indices) >> 8;
    let in_bytes = (sums.bitcast::<S::u16s>() * 0x0101) >> 8;
    let mut sums: S::u64s = (in_bytes + (of_bytes << 3)).bitcast();
    sums += sums >> 32;
    (sums + (sums >> 16)) & 0xFFFF
}
