//! The steps of a method, taken from the library's trace and cut down to a limit.

use std::ops::Range;

use dwindle::Permutation;
use dwindle::restore::{self, Error, Method, Trace};

use super::step::{Addition, Candidate, Check, Outcome, Slot, Step, Value};
use crate::problem::explanation::{Exact, Options};
use crate::problems::restore::words::Words;

pub struct Story<'a> {
    pub sums: &'a [u64],
    pub method: Method,
    /// The most steps to show, and the most numbers in any row of one.
    pub limit: usize,
    pub answer: Result<Permutation, Error>,
    pub say: Words,
    start: Trace<'a>,
}

impl<'a> Story<'a> {
    pub fn new(sums: &'a [u64], method: Method, options: Options) -> Result<Self, Error> {
        let start = Trace::new(sums, method)?;
        let answer = restore::solve_with(sums, method);
        if let Ok(answer) = &answer {
            // The text says that every sum matches, even where it shows only some checks.
            assert!(restore::sums(answer) == sums, "the answer does not have the given sums");
        }
        let (limit, say) = (options.limit.min(sums.len()), Words(options.language));
        Ok(Self { sums, method, limit, answer, say, start })
    }

    /// Whether the limit leaves nothing out.
    pub fn is_whole(&self) -> bool {
        self.limit == self.sums.len()
    }

    /// The first steps, and then the one that fails, if any does. Made on demand.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let (before, after) = (self.start.clone(), self.start.clone());
        let mut replay = Replay { story: self, before, after, placed: vec![None; self.sums.len()] };
        let steps = if self.answer.is_ok() { self.limit } else { self.sums.len() };
        (1..=steps).map_while(move |number| replay.advance(number)).flatten()
    }

    /// The checks of the first positions, if there is an answer.
    pub fn checks(&self) -> impl Iterator<Item = Check> {
        self.answer.iter().flat_map(|answer| {
            answer.one_based().take(self.limit).enumerate().map(|(index, value)| {
                let terms = answer.one_based().take(index).filter(|&earlier| earlier < value);
                let total = Exact(terms.clone().map(u64::from).sum());
                let smaller = Addition { terms: terms.map(Some).collect(), total };
                Check { position: index + 1, value, smaller }
            })
        })
    }

    /// As many indices as the limit allows, with `index` near the middle.
    fn window(&self, index: usize) -> Range<usize> {
        let start = index.saturating_sub(self.limit / 2).min(self.sums.len() - self.limit);
        start..start + self.limit
    }
}

/// Two traces, one step apart. A step decides which part of the state before it is shown.
struct Replay<'a> {
    story: &'a Story<'a>,
    before: Trace<'a>,
    after: Trace<'a>,
    placed: Vec<Option<u32>>,
}

impl Replay<'_> {
    /// Takes a step if there is one, and describes it if it is to be shown.
    fn advance(&mut self, number: usize) -> Option<Option<Step>> {
        let taken = self.after.next()?;
        if let Ok(step) = taken {
            self.placed[step.position] = Some(step.value);
        }
        let is_shown = number <= self.story.limit || taken.is_err();
        let step = is_shown.then(|| self.describe(number, taken));
        self.before.next();
        Some(step)
    }

    fn describe(&self, number: usize, taken: Result<restore::Step, Error>) -> Step {
        let sums = self.story.sums;
        let (index, outcome) = match taken {
            Ok(restore::Step { position, value, .. }) => match self.story.method {
                Method::RangeMin => (position, Outcome::Zero { value }),
                _ => (position, Outcome::Fit { fit: self.candidate(value, sums[position]) }),
            },
            Err(Error::NoValueFits { position, .. }) => (position, self.no_fit(sums[position])),
            Err(Error::NoPositionFits { value, position, .. }) => {
                let least = self.before.remainder(position).expect("the position is open");
                (position, Outcome::NoZero { value, least: Exact(least) })
            }
            Err(error) => unreachable!("a trace that has begun can only get stuck: {error}"),
        };
        let values = match &outcome {
            Outcome::Fit { fit: near } | Outcome::NoFit { under: near, .. } => {
                self.values_around(near.value, near.smaller.total.0)
            }
            &Outcome::Zero { value } | &Outcome::NoZero { value, .. } => {
                self.values_around(value, 0)
            }
        };
        let (sum, slots) = (Exact(sums[index]), self.slots_around(index));
        Step { number, position: index + 1, sum, outcome, slots, values }
    }

    fn slots_around(&self, index: usize) -> Vec<Slot> {
        let slot = |index| Slot {
            position: index + 1,
            sum: Exact(self.story.sums[index]),
            before: self.before.remainder(index).map(Exact),
            after: self.after.remainder(index).map(Exact),
            value: self.placed[index],
        };
        self.story.window(index).map(slot).collect()
    }

    /// The values around `anchor`, whose smaller unused values add up to `total`.
    fn values_around(&self, anchor: u32, total: u64) -> Vec<Value> {
        let window = self.story.window(anchor as usize - 1);
        let values = window.start as u32 + 1..window.end as u32 + 1;
        let mut total = total - self.unused(values.start..anchor).map(u64::from).sum::<u64>();
        let describe = |value| {
            let smaller = self.before.is_unused(value).then_some(Exact(total));
            total += smaller.map_or(0, |_| u64::from(value));
            Value { value, smaller }
        };
        values.map(describe).collect()
    }

    /// The unused values on either side of a sum that none fits.
    fn no_fit(&self, sum: u64) -> Outcome {
        let (mut under, mut over, mut total) = (None, None, 0);
        for value in self.unused(1..self.story.sums.len() as u32 + 1) {
            if total > sum {
                over = Some(self.candidate(value, total));
                break;
            }
            under = Some((value, total));
            total += u64::from(value);
        }
        let (value, total) = under.expect("the least unused value has a total of 0");
        Outcome::NoFit { under: self.candidate(value, total), over }
    }

    /// Writes `total` as the unused values below `value`: the first of them, and always the last.
    fn candidate(&self, value: u32, total: u64) -> Candidate {
        let mut smaller = self.unused(1..value);
        let last = smaller.next_back();
        let room = self.story.limit.max(2);
        let mut terms: Vec<_> = smaller.by_ref().take(room).map(Some).collect();
        if smaller.next().is_some() {
            terms[room - 1] = None;
        }
        terms.extend(last.map(Some));
        Candidate { value, smaller: Addition { terms, total: Exact(total) } }
    }

    fn unused(&self, values: Range<u32>) -> impl DoubleEndedIterator<Item = u32> {
        values.filter(|&value| self.before.is_unused(value))
    }
}
