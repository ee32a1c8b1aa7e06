//! The values not yet placed, each weighing its own value.

use fearless_simd::Simd;

use crate::trees::node::{FANOUT, Node};
use crate::trees::word::{self, BITS, Selector};
use crate::trees::{SumTree, lanes, prefetch, reserved};

/// A shrinking subset of `1..=n`. Since a value is its own weight, one bit for each is enough.
#[derive(Clone)]
pub(super) struct Unused {
    /// Bit `v` of the row is set while `v` is unused. A node keeps a block to two cache lines.
    words: Vec<Node<u64>>,
    /// The sum of the unused values of each word.
    sums: SumTree<u64>,
    total: u64,
    selector: Selector,
}

/// A run of 1024 values: the words under one bottom node.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Block(usize);

impl Block {
    #[inline(always)]
    pub fn of(value: u32) -> Self {
        Self(value as usize / (BITS * FANOUT))
    }
}

/// The sum of every position in a word. A word that starts above this outweighs its positions.
const POSITION_TOTAL: u64 = (BITS * (BITS - 1) / 2) as u64;

impl Unused {
    pub fn new(len: usize) -> Self {
        let mut words = word::filled(len + 1);
        words[0] &= !1;
        words.resize(words.len().next_multiple_of(FANOUT), 0);
        let sums = SumTree::new(words.iter().enumerate().map(|(index, &word)| weight(index, word)));
        let total = len as u64 * (len as u64 + 1) / 2;
        let mut blocks = reserved(words.len() / FANOUT);
        blocks.extend(words.as_chunks().0.iter().copied().map(Node));
        Self { words: blocks, sums, total, selector: Selector::new() }
    }

    pub fn contains(&self, value: u32) -> bool {
        let value = value as usize;
        lanes(&self.words).get(value / BITS).is_some_and(|word| word >> (value % BITS) & 1 == 1)
    }

    /// The sum of the unused values below `value`.
    #[inline(always)]
    pub fn sum_below(&self, value: u32) -> u64 {
        let (index, bit) = (value as usize / BITS, value as usize % BITS);
        self.sums.sum_before(index) + weight(index, word::below(lanes(&self.words)[index], bit))
    }

    /// The sum of the unused values below `block`.
    #[inline(always)]
    pub fn sum_below_block(&self, Block(block): Block) -> u64 {
        self.sums.sum_before_in(1, block)
    }

    #[inline(always)]
    pub fn remove<S: Simd>(&mut self, simd: S, value: u32) {
        self.remove_from(simd, Block::of(value), value);
    }

    /// `remove`, most of whose work can start before `value` is known.
    #[inline(always)]
    pub fn remove_from<S: Simd>(&mut self, simd: S, Block(block): Block, value: u32) {
        let (index, bit) = (value as usize / BITS, value as usize % BITS);
        self.words[block].0[index % FANOUT] ^= 1 << bit;
        self.sums.add_under(simd, block, index % FANOUT, u64::from(value).wrapping_neg());
        self.total -= u64::from(value);
    }

    /// The unused value whose smaller unused values add up to exactly `sum`.
    #[inline(always)]
    pub fn find<S: Simd>(&self, simd: S, sum: u64) -> Option<u32> {
        if sum >= self.total {
            return None;
        }
        let [(block, in_block)] = self.sums.search_together(1, [sum]);
        self.find_in(simd, Block(block), in_block)
    }

    /// The blocks in which `find` would look for `sums` now.
    #[inline(always)]
    pub fn blocks_of<const N: usize>(&self, sums: [u64; N]) -> [Block; N] {
        let within_total = sums.map(|sum| sum.min(self.total - 1));
        self.sums.search_together(1, within_total).map(|(block, _)| Block(block))
    }

    /// Starts loading a block into the cache.
    #[inline(always)]
    pub fn prefetch(&self, Block(block): Block) {
        prefetch(&self.sums.bottom()[block]);
        prefetch(&self.words[block]);
    }

    /// The value in `block` whose smaller unused values in that block add up to exactly `in_block`.
    #[inline(always)]
    pub fn find_in<S: Simd>(&self, simd: S, Block(block): Block, in_block: u64) -> Option<u32> {
        let node = &self.sums.bottom()[block];
        let lane = node.last_at_most(in_block);
        let (index, in_word) = (block * FANOUT + lane, in_block - node.0[lane]);
        let (word, start) = (self.words[block].0[lane], (index * BITS) as u64);

        let skipped = if start > POSITION_TOTAL {
            in_word / start
        } else {
            count_within(word, start, in_word)
        };
        if skipped >= u64::from(word.count_ones()) {
            return None;
        }
        let bit = self.selector.select(simd, word, skipped as u32);
        let fits = skipped * start + word::position_sum(word::below(word, bit)) == in_word;
        fits.then_some(start as u32 + bit as u32)
    }
}

/// The sum of the values that `word` holds as the word at `index`.
#[inline(always)]
fn weight(index: usize, word: u64) -> u64 {
    u64::from(word.count_ones()) * (index * BITS) as u64 + word::position_sum(word)
}

/// How many of a word's values, from the least up, fit within `budget` together.
#[cold]
fn count_within(mut word: u64, start: u64, mut budget: u64) -> u64 {
    let mut count = 0;
    while word != 0
        && let Some(rest) = budget.checked_sub(start + u64::from(word.trailing_zeros()))
    {
        (word, budget, count) = (word & (word - 1), rest, count + 1);
    }
    count
}
