//! The fast method for a whole line at once: a window of rounds at a time.
//!
//! Those who leave before a window opens matter in it only by their number and the sum of their
//! rounds, and those who outlast it only by their number. So one pass along the line can list the
//! few who may leave in the window, with everyone else folded into two numbers each. That list is
//! a smaller line, and is cut into windows in its turn. Like a quicksort, and unlike a tree, this
//! reads memory in order.

mod entry;
mod ledger;
mod plan;
mod short_list;
mod suspects;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use self::entry::{Entry, Gone, Listed};
use self::ledger::Ledger;
use self::plan::Plan;
use self::suspects::Suspects;
#[cfg(test)]
pub(super) use self::{ledger::UNCACHED, plan::LONG, short_list::MOST as SHORT};
use super::MAX_PATIENCE;
use crate::backend;
use crate::trees::reserved;

/// How a line turns out.
pub(super) struct Outcome {
    pub order: Vec<u32>,
    /// Each person's round, except that those with no patience have round 1.
    pub rounds: Vec<u64>,
}

/// What the method may spend before it gives up on a line whose windows keep coming out uneven.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// The entries that the passes of all windows together may visit.
    pub visits: u64,
    /// The windows that may lie within one another.
    pub depth: u32,
}

impl Allowance {
    /// Four times what even windows need, which keeps the whole within O(n log n).
    pub fn for_len(len: usize) -> Self {
        let halvings = len.max(1).ilog2();
        Self { visits: len as u64 * u64::from(16 * halvings), depth: halvings }
    }
}

/// Solves a checked line, unless the allowance runs out.
pub(super) fn solve(patience: &[u64], allowance: Allowance) -> Option<Outcome> {
    let mut solver = Solver {
        order: reserved(patience.len()),
        suspects: Suspects::among(patience.len()),
        spare: Vec::new(),
        allowance,
        level: backend::level(),
    };
    let mut ledger = Ledger::of(patience);
    solver.settle(patience, &mut ledger, 1..MAX_PATIENCE + 1)?;
    let mut outcome = Outcome { order: solver.order, rounds: ledger.into_rounds(patience.len()) };
    outcome.put_round_zero_first(patience);
    Some(outcome)
}

impl Outcome {
    /// Those with no patience were settled as if they had 1, and so stand among round 1.
    fn put_round_zero_first(&mut self, patience: &[u64]) {
        let early = self.order.partition_point(|&person| self.rounds[person as usize] == 1);
        let early = &mut self.order[..early];
        if early.iter().any(|&person| patience[person as usize] == 0) {
            early.sort_by_key(|&person| patience[person as usize] > 0);
        }
    }
}

struct Solver {
    /// Those who have left. The latest are known by their places on the list being settled.
    order: Vec<u32>,
    suspects: Suspects,
    /// Buffers to reuse, those for the next depth last.
    spare: Vec<(Vec<Entry>, Ledger)>,
    allowance: Allowance,
    level: Level,
}

impl Solver {
    /// Finds who on `list` leaves within `span`, and when. Nobody on it leaves sooner.
    fn settle<L: Listed>(
        &mut self,
        list: &[L],
        ledger: &mut Ledger,
        span: Range<u64>,
    ) -> Option<()> {
        if list.len() <= short_list::MOST {
            let (rounds, order) = (ledger.rounds_mut(), &mut self.order);
            dispatch!(self.level, simd => short_list::settle(simd, list, rounds, span.end, order));
            return Some(());
        }
        self.allowance.depth = self.allowance.depth.checked_sub(1)?;
        dispatch!(self.level, simd => self.settle_by_windows(simd, list, ledger, span))?;
        self.allowance.depth += 1;
        Some(())
    }

    #[inline(always)]
    fn settle_by_windows<S: Simd, L: Listed>(
        &mut self,
        simd: S,
        list: &[L],
        ledger: &mut Ledger,
        mut span: Range<u64>,
    ) -> Option<()> {
        let (mut inner_list, mut inner_ledger) = self.spare.pop().unwrap_or_default();
        let (mut plan, everyone) = (Plan::default(), self.order.len() + list.len());
        ledger.open();
        loop {
            self.allowance.visits = self.allowance.visits.checked_sub(list.len() as u64)?;
            let window = span.start..plan.next_end(list, ledger, &span);
            let suspects = self.suspects.find(simd, ledger.rounds(), &window);
            if window.end - window.start == 1 {
                play_round(simd, list, ledger, suspects, window.start, &mut self.order);
            } else {
                ledger.draw_up(list, suspects, window.end, &mut inner_list, &mut inner_ledger);
                let earlier = self.order.len();
                self.settle(&inner_list, &mut inner_ledger, window.clone())?;
                ledger.take_back(simd, &inner_list, &inner_ledger, window.end);
                for place in &mut self.order[earlier..] {
                    *place = inner_list[*place as usize].source;
                }
            }
            span.start = window.end;
            if span.is_empty() || self.order.len() == everyone {
                self.spare.push((inner_list, inner_ledger));
                return Some(());
            }
            ledger.close_window();
        }
    }
}

/// A window of one round needs no list, however many leave in it: they go front to back.
#[inline(always)]
fn play_round<S: Simd, L: Listed>(
    simd: S,
    list: &[L],
    ledger: &mut Ledger,
    suspects: &[u32],
    now: u64,
    order: &mut Vec<u32>,
) {
    let (earlier, mut leavers) = (order.len(), Gone::default());
    for &place in suspects {
        let round = ledger.entry_now(list, place).without(leavers).earliest_round();
        ledger.rounds_mut()[place as usize] = round;
        if round == now {
            leavers = leavers.and(Gone { people: 1, rounds: now });
            order.push(place);
        }
    }
    for &place in &order[earlier..] {
        ledger.record(simd, place, now, now + 1);
    }
}
