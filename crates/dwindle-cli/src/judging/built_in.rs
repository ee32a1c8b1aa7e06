//! queue and restore, as the judge sees a problem.

use std::ops::ControlFlow;
use std::sync::Arc;

use dwindle_judge::run::Limits;
use dwindle_judge::search::grade::Group;
use dwindle_judge::search::{Offer, Origin, Problem, Stage, Test, Verdict};
use dwindle_judge::{Error, MEGABYTE, Result, text};
use dwindle_kit::cases::{Case, Plan, Rejection, Solved, suite};
use dwindle_kit::problem::contest::{self, Contest, Resources};
use dwindle_kit::wording::Language;
use dwindle_kit::write::Printer;
use dwindle_notation::Description;

use crate::args::origin;

/// Output is too long past so many bytes, and so many more for each number that is due.
const SPARE_OUTPUT: u64 = MEGABYTE;
const OUTPUT_PER_NUMBER: u64 = 32;

/// A plan draws its small cases in turn, so each plan gives only so many, and the next has another seed.
const SMALL_CASES_IN_A_PLAN: usize = 1024;

pub struct BuiltIn {
    pub contest: &'static Contest,
    limits: contest::Limits,
    seed: u64,
    medium: Vec<Case>,
    largest: Vec<Case>,
}

impl BuiltIn {
    pub fn new(contest: &'static Contest, limits: contest::Limits, seed: u64) -> Self {
        let mut plan = Plan::new(contest, limits, seed);
        Self { contest, limits, seed, largest: plan.largest(), medium: plan.medium() }
    }

    /// The tests of `suite`.
    pub fn groups(&self) -> Vec<Group> {
        let new = |group: &contest::Group| Group {
            name: group.name.into(),
            points: group.points.into(),
            tests: Vec::new(),
        };
        let mut groups: Vec<_> = self.contest.groups.iter().map(new).collect();
        for case in suite(Plan::new(self.contest, self.limits, self.seed)) {
            let group = groups.iter_mut().find(|group| group.name == case.group.name);
            let tests = &mut group.expect("it is the contest's").tests;
            tests.push((case.name(), Arc::new(test(&case.solved, self.origin(case.case)))));
        }
        groups
    }

    fn origin(&self, case: Case) -> Origin {
        match case {
            Case::Sample(index) => Origin::Sample(index + 1),
            Case::Generated(_) => Origin::Command(origin::of(case, self.contest)),
        }
    }

    fn solve(&self, input: &[u8]) -> Solved {
        Solved::generated(self.contest, values(input))
    }
}

impl Problem for BuiltIn {
    fn test(&self, stage: Stage, index: usize) -> Result<Option<Test>> {
        let case = match stage {
            Stage::Small => {
                let seed = self.seed ^ ((index / SMALL_CASES_IN_A_PLAN) as u64) << 32;
                let mut plan = Plan::new(self.contest, self.limits, seed);
                plan.small().nth(index % SMALL_CASES_IN_A_PLAN)
            }
            Stage::Medium => self.medium.get(index).copied(),
            Stage::Largest => self.largest.get(index).copied(),
        };
        Ok(case.map(|case| Test::new(counted(&case.instance(self.contest)), self.origin(case))))
    }

    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        Ok(Some(Printer::text(|printer| self.solve(input).print_answer(printer)).into()))
    }

    fn check(&self, input: &[u8], mut output: &[u8], answer: Option<&[u8]>) -> Result<Verdict> {
        // Only a wrong output is worth solving again, to say why it is wrong.
        if answer.is_some_and(|answer| text::words(answer).eq(text::words(output))) {
            return Ok(Verdict::Accepted);
        }
        let rejection = self.solve(input).mark(Language::English, self.contest, &mut output);
        Ok(match rejection.map_err(Error::system)? {
            None => Verdict::Accepted,
            Some(Rejection::WrongAnswer(why)) => Verdict::WrongAnswer(why),
            Some(Rejection::WrongFormat(why)) => Verdict::WrongFormat(why.to_string()),
        })
    }

    /// The instance is shrunk in a form that is just a list of numbers.
    fn shrink(&self, input: &[u8], offer: &mut Offer) -> ControlFlow<()> {
        let (form, numbers) =
            (&self.contest.shrinkable, (self.contest.shrinkable.of_instance)(&values(input)));
        let least = numbers.iter().copied().fold(self.limits.values.least, u64::min);
        match Description::parse(&format!("n:{}; a[n]:{least}..2^63-1", numbers.len())) {
            Ok(list) => list.shrink(&counted(&numbers), &mut |numbers| {
                offer(counted(&(form.to_instance)(&values(&numbers))))
            }),
            // It is longer than a description's inputs may be.
            Err(_) => ControlFlow::Continue(()),
        }
    }

    fn limits(&self, input: &[u8], is_native: bool) -> Limits {
        let len = numbers(input).next().unwrap_or_default();
        let is_contest_size = len <= self.contest.limits.len as u64;
        let Resources { time, megabytes } = match is_native && is_contest_size {
            true => self.contest.native_resources,
            false => self.contest.other_resources,
        };
        let limits = Limits::default().with_memory(megabytes * MEGABYTE);
        let memory = limits.memory.filter(|_| is_contest_size);
        Limits { time, memory, output: SPARE_OUTPUT + OUTPUT_PER_NUMBER * len, ..limits }
    }
}

pub fn test(solved: &Solved, origin: Origin) -> Test {
    let [input, answer] = solved.texts().map(String::into_bytes);
    Test::new(input, origin).with_answer(answer)
}

fn counted(values: &[u64]) -> Vec<u8> {
    Printer::text(|printer| printer.counted(values.iter().copied())).into()
}

/// Of an input that we printed ourselves.
fn numbers(input: &[u8]) -> impl Iterator<Item = u64> {
    text::words(input)
        .map(|word| word.iter().fold(0, |number, digit| number * 10 + u64::from(digit - b'0')))
}

fn values(input: &[u8]) -> Vec<u64> {
    numbers(input).skip(1).collect()
}
