//! What is known of the rounds of the people on a list.

use fearless_simd::Simd;

use super::entry::{Entry, Gone, Listed};
use crate::trees::node::{FANOUT, Node};
use crate::trees::word::{self, BITS};
use crate::trees::{make_room, prefetch, reserved};

/// The places that share running totals: one for each bit of a word.
const BLOCK: usize = BITS;

/// The places that share a lane of their block's node. Their rounds are added up on demand, since a
/// lane for each place would make the nodes as large as the rounds.
const QUAD: usize = BLOCK / FANOUT;

/// Fills the rounds up to a whole block. It lies in no window.
const PADDING: u64 = u64::MAX;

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
    /// The ledger of the whole line, with everyone at their earliest round.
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
                    prefetch(&list[place as usize]);
                    prefetch(&self.rounds[place as usize]);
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

    /// Everyone's round, and once the ledger is open, some padding.
    pub fn rounds(&self) -> &[u64] {
        &self.rounds
    }

    /// For raising rounds. A final one counts for others only once it is [`record`](Self::record)ed.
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

    /// Brings the totals ahead of each block up to date for the next window.
    #[inline(always)]
    pub fn close_window(&mut self) {
        let mut gone = Gone::default();
        for block in &mut self.blocks {
            block.ahead = gone;
            gone = gone.and(Gone { people: block.gone.count_ones(), rounds: block.rounds });
        }
    }

    /// The entry of someone who is still waiting, without those who left in earlier windows.
    #[inline(always)]
    pub fn entry_now<L: Listed>(&self, list: &[L], place: u32) -> Entry {
        let (index, lane) = (place as usize / BLOCK, place as usize % BLOCK);
        let block = &self.blocks[index];
        let gone_ahead = word::below(block.gone, lane);
        let mut rounds = self.nearby_rounds[index].0[lane / QUAD];
        let quad = &self.rounds.as_chunks::<QUAD>().0[place as usize / QUAD];
        // Masked, because who has left is a coin toss.
        for (member, &round) in quad[..QUAD - 1].iter().enumerate() {
            let is_gone = gone_ahead >> (lane / QUAD * QUAD) >> member & 1;
            rounds += round & is_gone.wrapping_neg();
        }
        let nearby = Gone { people: gone_ahead.count_ones(), rounds };
        list[place as usize].entry(place).without(block.ahead.and(nearby))
    }
}
