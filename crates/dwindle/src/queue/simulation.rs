//! The rule itself, turn by turn.

use std::iter::FusedIterator;

use super::{Error, Waiting, check_all};

/// Something that happens in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// One person's turn. In round 0, only those with no patience have one.
    #[non_exhaustive]
    Turn {
        /// The round.
        round: u64,
        /// Their first place in the line, from 0.
        person: usize,
        /// Their rank now, which is what a turn costs them.
        rank: u32,
        /// Their patience before the turn.
        before: u64,
        /// Their patience after it. At zero, they leave.
        after: u64,
    },
    /// A whole run of rounds in which nobody leaves.
    #[non_exhaustive]
    Quiet {
        /// The first of the rounds.
        first: u64,
        /// The last of the rounds.
        last: u64,
    },
}

/// The events of a line, in order. There are O(n²), whatever the patience.
///
/// ```
/// use dwindle::queue::{Event, Simulation};
///
/// let mut simulation = Simulation::new(&[10, 7])?;
/// assert!(matches!(simulation.next(), Some(Event::Quiet { first: 1, last: 3, .. })));
/// assert!(simulation.line().map(|waiting| waiting.patience).eq([7, 1]));
/// # Ok::<(), dwindle::queue::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    /// `..stayed` have had this round's turn, `next..` have not, and those between are stale.
    people: Vec<Waiting>,
    stayed: usize,
    next: usize,
    round: u64,
}

impl Simulation {
    /// The line before anyone has left. O(n).
    ///
    /// # Errors
    ///
    /// As for [`solve`](super::solve).
    pub fn new(patience: &[u64]) -> Result<Self, Error> {
        check_all(patience)?;
        let people = (0..).zip(patience).map(|(person, &patience)| Waiting { person, patience });
        Ok(Self { people: people.collect(), stayed: 0, next: 0, round: 0 })
    }

    /// Who is in line after the latest event, front first.
    pub fn line(&self) -> impl DoubleEndedIterator<Item = Waiting> + Clone {
        self.people[..self.stayed].iter().chain(&self.people[self.next..]).copied()
    }

    /// Skips to the start of the next round in which somebody leaves.
    fn start_round(&mut self) -> Option<Event> {
        self.people.truncate(self.stayed);
        (self.stayed, self.next) = (0, 0);
        let survived = |(waiting, rank): (&Waiting, u64)| (waiting.patience - 1) / rank;
        let quiet = self.people.iter().zip(1..).map(survived).min()?;
        for (waiting, rank) in self.people.iter_mut().zip(1..) {
            waiting.patience -= quiet * rank;
        }
        let first = self.round + 1;
        self.round = first + quiet;
        (quiet > 0).then_some(Event::Quiet { first, last: self.round - 1 })
    }
}

impl Iterator for Simulation {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        loop {
            if self.next == self.people.len()
                && let Some(quiet) = self.start_round()
            {
                return Some(quiet);
            }
            let Waiting { person, patience: before } = *self.people.get(self.next)?;
            self.next += 1;
            let (round, rank) = (self.round, self.stayed as u32 + 1);
            let after = if round == 0 { before } else { before.saturating_sub(rank.into()) };
            if after > 0 {
                self.people[self.stayed] = Waiting { person, patience: after };
                self.stayed += 1;
            }
            if round > 0 || after == 0 {
                return Some(Event::Turn { round, person, rank, before, after });
            }
        }
    }
}

impl FusedIterator for Simulation {}
