//! The fast method for a whole line at once: a window of rounds at a time.
//!
//! Those who leave before a window opens matter in it only by their number and the sum of their
//! stays, and those who outlast it only by their number. So one pass along the line can list those
//! who may leave in the window, with everyone else folded into two numbers each. That list is a
//! smaller line, and its window is halved in its turn. Like a quicksort, and unlike a tree, this
//! reads memory in order.

mod lanes;
mod list;
mod passes;
mod short_list;
mod totals;

use fearless_simd::{Level, dispatch};

#[cfg(test)]
pub(super) use self::list::sampled_places;
use self::list::{List, Room, Width};
use self::short_list::ShortLists;
use super::Outcome;
use crate::backend;
use crate::pages::zeroed;

/// What the method may spend before it gives up on a line whose windows keep coming out uneven.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// The entries that all cuts together may visit.
    pub visits: u64,
    /// The windows that may lie within one another.
    pub depth: u32,
    /// The entries that may be live beside the line's own. Memory is allocated once, for these.
    pub spare: usize,
}

/// Spare entries that cost too little to be worth saving, even for the shortest line.
const SMALL_CHANGE: usize = 1 << 9;

impl Allowance {
    /// Several times what even windows need, which is O(n log n) time and O(n) memory.
    pub fn for_len(len: usize) -> Self {
        let depth = 4 * (len + SMALL_CHANGE).ilog2();
        Self { visits: len as u64 * u64::from(depth), depth, spare: len + len / 2 + SMALL_CHANGE }
    }
}

/// Settles a checked line into `outcome`, unless the allowance runs out.
pub(super) fn solve(patience: &[u64], allowance: Allowance, outcome: Outcome) -> Option<Outcome> {
    // Each of the two stacks may lose a line to its alignment.
    let mut memory = zeroed(2 * (patience.len() + allowance.spare + lanes::LINE));
    let mut room = Room::new(&mut memory);
    let (level, short_lists) = (backend::level(), ShortLists::among(patience.len()));
    let mut solver = Solver { outcome, now: 1, allowance, short_lists, level };

    let mut len = room.line_up(patience, |person| solver.outcome.push(person, 0));
    // The line shrinks in place, and a window's lists take twice its people. So each window can be
    // larger than the last, and still touch little memory beyond an eighth more than the line.
    let affordable = patience.len() + patience.len() / 8 + SMALL_CHANGE;
    while len > 0 {
        let (line, rest) = room.split(len)?;
        len = solver.peel(line, rest, (affordable - len).min(len) / 2)?;
    }
    Some(solver.outcome)
}

struct Solver {
    outcome: Outcome,
    /// The first round that is not settled yet, from which every stay on the open list counts.
    now: u64,
    allowance: Allowance,
    short_lists: ShortLists,
    level: Level,
}

impl Solver {
    /// Settles a window that about `people` may leave in, and returns how many are left in `line`.
    fn peel(&mut self, mut line: List, mut room: Room, people: usize) -> Option<usize> {
        self.allowance.visits = self.allowance.visits.checked_sub(line.len as u64)?;
        let width = Width::at_most(line.sampled_stay(people).max(1));
        if width.rounds() == 1 {
            // One round may take everyone, so it must do without a list.
            return Some(self.play_round::<true>(line));
        }
        self.settle_early(&line, &mut room, width)?;
        Some(dispatch!(self.level, simd => passes::move_on(simd, &mut line, room.credits, width)))
    }

    /// Lists in `room` those of `list` who may leave within `width`, and settles them.
    fn settle_early(&mut self, list: &List, room: &mut Room, width: Width) -> Option<()> {
        let len = dispatch!(self.level, simd => passes::pack_early(simd, list, room, width))?;
        let (early, rest) = room.split(len)?;
        self.settle(early, rest, width)
    }

    /// Settles the next `width` rounds, in which nobody off `list` leaves. Each credit gives way to
    /// that person's *absence*: the rounds of the window from the one that they leave in, or zero.
    fn settle(&mut self, mut list: List, mut room: Room, width: Width) -> Option<()> {
        if width.rounds() == 1 {
            self.play_round::<false>(list);
            return Some(());
        }
        let (outcome, short_lists) = (&mut self.outcome, &mut self.short_lists);
        if dispatch!(self.level, simd => short_lists.settle(simd, &mut list, width, self.now, outcome))
        {
            self.now += width.rounds();
            return Some(());
        }
        self.allowance.visits = self.allowance.visits.checked_sub(list.len as u64)?;
        self.allowance.depth = self.allowance.depth.checked_sub(1)?;

        let halves = width.cut_near(list.sampled_stay(list.len / 2));
        self.settle_early(&list, &mut room, halves[0])?;
        let len =
            dispatch!(self.level, simd => passes::pack_late(simd, &mut list, &mut room, halves))?;
        let (late, rest) = room.split_late(list.tags, len)?;
        self.settle(late, rest, halves[1])?;
        dispatch!(self.level, simd => passes::merge(simd, list.credits, room.tags));

        self.allowance.depth += 1;
        Some(())
    }

    /// Plays one round, front to back, and returns how many stay. Those close up if `CLOSE_UP`, and
    /// otherwise the list is left as by `settle`.
    fn play_round<const CLOSE_UP: bool>(&mut self, list: List) -> usize {
        let (credits, tags) = (&mut list.credits[..list.len], &mut list.tags[..list.len]);
        let mut gone = 0;
        for place in 0..list.len {
            let tag = tags[place] - gone as u64;
            let credit = credits[place].checked_sub(list::rank(tag));
            match credit {
                Some(credit) if CLOSE_UP => {
                    (credits[place - gone], tags[place - gone]) = (credit, tag)
                }
                Some(_) => {}
                None => {
                    self.outcome.push(list::person(tag), self.now);
                    gone += 1;
                }
            }
            if !CLOSE_UP {
                credits[place] = u64::from(credit.is_none());
            }
        }
        self.now += 1;
        list.len - gone
    }
}
