//! What is known of the rounds of the people on a list.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::entry::{Entry, Gone, Listed};
use crate::trees::node::{FANOUT, Node, load};
use crate::trees::word::{self, BITS};
use crate::trees::{make_room, prefetch, reserved};

/// The places that share running totals: one for each bit of a word.
const BLOCK: usize = BITS;

/// The places that share a lane of their block's node. Their rounds are added up on demand, since a
/// lane for each place would double the memory that a window sweeps.
const QUAD: usize = BLOCK / FANOUT;

/// Fills the rounds up to a whole word. It lies in no window.
const PADDING: u64 = u64::MAX;

/// The places that are written at once: as many as most words of a window hold.
pub(super) const BATCH: usize = 7;

/// From this length, a list and its ledger outgrow a second-level cache of 512 KiB. A window takes
/// about one person from each block, so each would cost several misses.
pub(in crate::queue) const UNCACHED: usize = 1 << 14;

/// The people whose memory is asked for together: as many as the first-level cache holds with ease.
const STRETCH: usize = 64;

#[derive(Default)]
pub(super) struct Ledger {
    /// A round before the current window is final. Any other is a round that the person is sure to
    /// reach, so only those whose round lies in a window can leave in it.
    rounds: Vec<u64>,
    blocks: Vec<Block>,
    /// For each quad, the sum of the final rounds ahead of it in its block.
    nearby_rounds: Vec<Node<u64>>,
}

#[derive(Clone, Copy, Default)]
struct Block {
    /// Those who left ahead of the block, before the current window.
    ahead: Gone,
    /// A bit for each of its own people who has left, and the sum of their rounds.
    gone: u64,
    rounds: u64,
}

impl Ledger {
    pub fn of(patience: &[u64]) -> Self {
        let mut rounds = reserved(patience.len().next_multiple_of(BITS));
        let entries = patience.iter().enumerate().map(|(place, own)| own.entry(place as u32));
        rounds.extend(entries.map(Entry::earliest_round));
        Self { rounds, ..Self::default() }
    }

    /// Overwrites `inner_list` and `inner` with the suspects who may still leave before `end` once
    /// those who have left are out of the line.
    #[inline(always)]
    pub fn draw_up<L: Listed>(
        &mut self,
        list: &[L],
        suspects: &[u32],
        end: u64,
        inner_list: &mut Vec<Entry>,
        inner: &mut Self,
    ) {
        make_room(inner_list, suspects.len());
        make_room(&mut inner.rounds, suspects.len() + BITS);
        let mut kept = 0;
        for stretch in suspects.chunks(STRETCH) {
            if list.len() >= UNCACHED {
                for &place in stretch {
                    self.prefetch(list, place);
                }
            }
            inner_list.resize(kept + stretch.len(), Entry::default());
            inner.rounds.resize(kept + stretch.len(), 0);
            let (entries, rounds) = (&mut inner_list[..], &mut inner.rounds[..]);
            for &place in stretch {
                let entry = self.entry_now(list, place);
                let round = entry.earliest_round();
                self.rounds[place as usize] = round;
                // Everyone is copied, and the next overwrites whoever is not wanted: a branch on
                // that is too often mispredicted.
                (entries[kept], rounds[kept]) = (entry, round);
                kept += usize::from(round < end);
            }
        }
        inner_list.truncate(kept);
        inner.rounds.truncate(kept);
    }

    /// Everyone's round, and perhaps some padding.
    pub fn rounds(&self) -> &[u64] {
        &self.rounds
    }

    pub fn rounds_mut(&mut self) -> &mut [u64] {
        &mut self.rounds
    }

    pub fn into_rounds(mut self, people: usize) -> Vec<u64> {
        self.rounds.truncate(people);
        self.rounds
    }

    /// Prepares for the first window.
    pub fn open(&mut self) {
        self.rounds.resize(self.rounds.len().next_multiple_of(BITS), PADDING);
        let blocks = self.rounds.len() / BLOCK;
        make_room(&mut self.blocks, blocks);
        self.blocks.resize(blocks, Block::default());
        make_room(&mut self.nearby_rounds, blocks);
        self.nearby_rounds.resize(blocks, Node::default());
    }

    /// Takes in the rounds found for the people on an inner list, whose window ends at `end`.
    #[inline(always)]
    pub fn take_back<S: Simd>(&mut self, simd: S, inner_list: &[Entry], inner: &Self, end: u64) {
        for (entries, rounds) in inner_list.chunks(STRETCH).zip(inner.rounds.chunks(STRETCH)) {
            if self.rounds.len() >= UNCACHED {
                for entry in entries {
                    prefetch(&self.rounds[entry.source as usize]);
                }
            }
            for (entry, &round) in entries.iter().zip(rounds) {
                self.record(simd, entry.source, round, end);
            }
        }
    }

    /// Takes in a round, which is final if it is before `end`, the end of the current window.
    #[inline(always)]
    pub fn record<S: Simd>(&mut self, simd: S, place: u32, round: u64, end: u64) {
        self.rounds[place as usize] = round;
        if round < end {
            let (index, lane) = (place as usize / BLOCK, place as usize % BLOCK);
            let block = &mut self.blocks[index];
            block.gone |= 1 << lane;
            block.rounds = block.rounds.wrapping_add(round);
            self.nearby_rounds[index].add_after(simd, lane / QUAD, round);
        }
    }

    #[inline(always)]
    pub fn close_window(&mut self) {
        let mut gone = Gone::default();
        for block in &mut self.blocks {
            block.ahead = gone;
            gone = gone.and(Gone { people: block.gone.count_ones(), rounds: block.rounds });
        }
    }

    /// The places whose rounds lie in `window`, front first. `buffer` has room for all, and a batch.
    #[inline(always)]
    pub fn suspects<'a, S: Simd>(
        &self,
        simd: S,
        window: &Range<u64>,
        buffer: &'a mut [u32],
    ) -> &'a [u32] {
        // The shift takes the start to the least signed number, so one comparison tests both ends.
        let shift = (1_u64 << 63).wrapping_sub(window.start);
        let end = window.end.wrapping_add(shift).cast_signed();
        let mut len = 0;
        for (word, rounds) in self.rounds.as_chunks::<BITS>().0.iter().enumerate() {
            let mut found = 0;
            for line in 0..BITS / 8 {
                let shifted = (load(simd, rounds, line) + shift).cast_signed();
                found |= shifted.simd_lt(end).to_bitmask() << (8 * line);
            }
            len += write_places(&mut buffer[len..], (word * BITS) as u32, found);
        }
        &buffer[..len]
    }

    #[inline(always)]
    fn prefetch<L: Listed>(&self, list: &[L], place: u32) {
        let place = place as usize;
        prefetch(&list[place]);
        prefetch(&self.rounds[place]);
    }

    /// The entry of someone who is still waiting, without those who left in earlier windows.
    #[inline(always)]
    pub fn entry_now<L: Listed>(&self, list: &[L], place: u32) -> Entry {
        let (index, lane) = (place as usize / BLOCK, place as usize % BLOCK);
        let block = &self.blocks[index];
        let gone_ahead = word::below(block.gone, lane);
        let mut rounds = self.nearby_rounds[index].0[lane / QUAD];
        let quad = &self.rounds.as_chunks::<QUAD>().0[place as usize / QUAD];
        for (member, &round) in quad[..QUAD - 1].iter().enumerate() {
            let is_gone = gone_ahead >> (lane / QUAD * QUAD) >> member & 1;
            rounds += round & is_gone.wrapping_neg();
        }
        let nearby = Gone { people: gone_ahead.count_ones(), rounds };
        list[place as usize].entry(place).without(block.ahead.and(nearby))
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
