//! The steps of the people at the front of a line.

use std::iter;

use dwindle::Permutation;
use dwindle::queue::{self, Error, Event, Schedule, Simulation};
use serde::Serialize;

use crate::problem::explanation::{Exact, Options, prose};
use crate::problems::queue::words::Words;

/// What happens to the first people in a line. Nobody is affected by those behind them, so this is
/// exact however many are left out.
pub struct Story<'a> {
    /// Of the people followed.
    pub patience: &'a [u64],
    /// Of the people followed.
    pub schedule: Schedule<'a>,
    /// The order in which everyone leaves, followed or not.
    pub answer: Permutation,
    pub say: Words,
    start: Simulation,
}

/// An event of the simulation. People count from 1, and `line` is everyone's patience afterwards.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Step {
    Turn {
        #[serde(flatten)]
        turn: Turn,
        /// A line for each turn would make a page cubic in size, and `after` is the only change.
        #[serde(skip)]
        line: Vec<Exact>,
    },
    Quiet {
        heading: String,
        caption: String,
        /// The last of the rounds.
        round: Exact,
        line: Vec<Exact>,
    },
}

#[derive(Serialize)]
pub struct Turn {
    pub round: Exact,
    pub person: usize,
    pub rank: u32,
    pub before: Exact,
    pub after: Exact,
    pub leaves: bool,
}

impl<'a> Story<'a> {
    pub fn new(everyone: &'a [u64], Options { limit, language }: Options) -> Result<Self, Error> {
        let patience = &everyone[..limit.min(everyone.len())];
        Ok(Self {
            patience,
            schedule: queue::schedule(patience)?,
            answer: queue::solve(everyone)?,
            say: Words(language),
            start: Simulation::new(patience)?,
        })
    }

    pub fn answer_heading(&self) -> String {
        let len = self.answer.len();
        if self.patience.len() < len { self.say.order_of_all(len) } else { self.say.order() }
    }

    pub fn shown_answer(&self) -> String {
        prose::answer(&self.answer, self.patience.len())
    }

    /// Made on demand, since their number is quadratic.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let mut simulation = self.start.clone();
        iter::from_fn(move || {
            let event = simulation.next()?;
            let line = simulation.line().map(|waiting| Exact(waiting.patience)).collect();
            Some(Step::new(event, line, self.say))
        })
    }
}

impl Step {
    fn new(event: Event, line: Vec<Exact>, say: Words) -> Self {
        match event {
            Event::Turn { round, person, rank, before, after, .. } => {
                let leaves = after == 0;
                let [round, before, after] = [round, before, after].map(Exact);
                let turn = Turn { round, person: person + 1, rank, before, after, leaves };
                Self::Turn { turn, line }
            }
            Event::Quiet { first, last, .. } => {
                let (heading, caption) = match last - first + 1 {
                    1 => (say.round(first), say.quiet_once()),
                    times => (say.rounds(first, last), say.quiet(times)),
                };
                Self::Quiet { heading, caption, round: Exact(last), line }
            }
            _ => unreachable!("the simulation has an event with no explanation: {event:?}"),
        }
    }
}
