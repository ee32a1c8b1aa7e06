//! A run of 1024 values, in three cache lines.

use fearless_simd::{i8x32, i32x16, prelude::*};

use crate::trees::node::{FANOUT, Node, load};
use crate::trees::word::{self, BITS, Selector};

/// The values in a block.
pub(super) const SPAN: u32 = (FANOUT * BITS) as u32;

/// The greatest `base` that a block takes. Its weight then fits in 31 bits.
pub(super) const MAX_BASE: u32 = 1 << 20;

/// The unused among `base..base + SPAN`. A value is its own weight, so a bit for each is enough.
#[derive(Clone)]
pub(super) struct Block {
    /// The weight of the words before each word.
    before: Node<u32>,
    words: Node<u64>,
}

/// A removed value, and the weight below it in two parts. The second part is cheaper to evaluate
/// for several values at once.
#[derive(Clone, Copy)]
pub(super) struct Taken<T> {
    pub value: u32,
    /// The weight below the value, less the sum of the positions of `bits`.
    pub partial_sum: T,
    /// The bits below it in its word.
    pub bits: u64,
}

impl Block {
    /// The block whose first `len` values are unused, or all of them if `len` is larger. The value
    /// zero is always left out.
    pub fn new(base: u32, len: usize) -> Self {
        let (mut block, mut weight) = (Self { before: Node([0; _]), words: Node([0; _]) }, 0);
        for lane in 0..FANOUT {
            let count = len.saturating_sub(lane * BITS).min(BITS) as u32;
            block.before.0[lane] = weight;
            block.words.0[lane] = u64::MAX.unbounded_shr(u64::BITS - count);
            weight += count * word_start(base, lane) + count * count.saturating_sub(1) / 2;
        }
        block.words.0[0] &= !u64::from(base == 0);
        block
    }

    pub fn contains(&self, offset: usize) -> bool {
        self.words.0[offset / BITS] >> (offset % BITS) & 1 == 1
    }

    /// Takes the value at `offset`.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, base: u32, offset: usize) -> Taken<u32> {
        let (lane, bit) = (offset / BITS, offset % BITS);
        self.take_bit(simd, base, lane, bit, word::below(self.words.0[lane], bit).count_ones())
    }

    /// Takes the value that has `weight` below it. Unless `base` is zero, `weight` may be too high
    /// by up to `SPAN`. If no value matches, it may take a wrong one, but it takes none if `weight`
    /// is at least that of the whole block.
    #[inline(always)]
    pub fn take_by_weight<S: Simd>(
        &mut self,
        simd: S,
        selector: Selector,
        base: u32,
        weight: i32,
    ) -> Option<Taken<u32>> {
        let lane = self.last_word_within(simd, weight);
        let (word, in_word) = (self.words.0[lane], weight.cast_unsigned() - self.before.0[lane]);
        let rank = count_within(word, word_start(base, lane), in_word);
        if rank >= word.count_ones() {
            return None;
        }
        Some(self.take_bit(simd, base, lane, selector.select(simd, word, rank), rank))
    }

    /// The last word that has at most `weight` before it.
    #[inline(always)]
    fn last_word_within<S: Simd>(&self, simd: S, weight: i32) -> usize {
        let is_later = load(simd, &self.before.0, 0).bitcast::<i32x16<S>>().simd_gt(weight);
        let later = if S::i32s::LEN == FANOUT / 2 {
            // Only the count matters, and blending two vectors is faster than packing them in
            // order.
            let (low, high) = is_later.to_vector().split();
            let bytes: i8x32<S> = ((low & 0xFFFF) | (high & !0xFFFF)).bitcast();
            bytes.simd_lt(0).to_bitmask().count_ones() / 2
        } else {
            FANOUT as u32 - (is_later.to_bitmask() | 1 << FANOUT).trailing_zeros()
        };
        !later as usize % FANOUT
    }

    /// Takes a bit that has `rank` set bits below it.
    #[inline(always)]
    fn take_bit<S: Simd>(
        &mut self,
        simd: S,
        base: u32,
        lane: usize,
        bit: usize,
        rank: u32,
    ) -> Taken<u32> {
        let (word, start) = (self.words.0[lane], word_start(base, lane));
        let (value, partial_sum) = (start + bit as u32, self.before.0[lane] + rank * start);
        self.words.0[lane] = word ^ 1 << bit;
        self.before.add_after(simd, lane, value.wrapping_neg());
        Taken { value, partial_sum, bits: word::below(word, bit) }
    }
}

#[inline(always)]
fn word_start(base: u32, lane: usize) -> u32 {
    base + (lane * BITS) as u32
}

/// How many of a word's smallest values add up to `weight`, within the tolerance of
/// [`Block::take_by_weight`].
#[inline(always)]
fn count_within(mut word: u64, start: u32, mut weight: u32) -> u32 {
    // Measured from the middle of the word, any of its values add up to between -528 and 496. With
    // the tolerance, that is a range of two spans. A divisor above that range gives the exact
    // count.
    const MIDDLE: u32 = u64::BITS / 2;
    if start >= 2 * SPAN {
        return (weight + MIDDLE * (MIDDLE + 1) / 2) / (start + MIDDLE);
    }
    let mut count = 0;
    while word != 0
        && let Some(rest) = weight.checked_sub(start + word.trailing_zeros())
    {
        (word, weight, count) = (word & (word - 1), rest, count + 1);
    }
    count
}
