//! Looking for an input that breaks a program, and then for a smaller one.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use dwindle_kit::cases::{Case, Plan, Solved, Tried, shrink};

use super::Halt;
use super::trial::{Finding, Judge, Verdict};

/// A shrunk time-out must overrun by this much, or it would not fail again when replayed.
const OVERRUN: (u32, u32) = (3, 2);

/// How much searching to do: whichever runs out first.
#[derive(Clone, Copy)]
pub struct Budget {
    pub small_cases: usize,
    pub time: Duration,
}

/// What a search got through without a fault.
#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub slowest: Option<(Duration, Case)>,
    /// Whether time ran out before all of the largest cases had been tried.
    pub missed_largest: bool,
}

pub enum Outcome {
    Clean(Tally),
    Broken(Case, Finding),
}

/// Tries small cases for up to half of the time, then the largest, then sizes between.
pub fn search(judge: &Judge, plan: &mut Plan, budget: Budget) -> Result<Outcome, Halt> {
    let mut search =
        Search { judge, start: Instant::now(), seen: Tried::default(), tally: Tally::default() };
    let mut stages = || {
        search.stage(plan.small().take(budget.small_cases), budget.time / 2)?;
        search.tally.missed_largest = !search.stage(plan.largest(), budget.time)?;
        search.stage(plan.middling(), budget.time)
    };
    stages().break_value().unwrap_or(Ok(Outcome::Clean(search.tally)))
}

struct Search<'a> {
    judge: &'a Judge<'a>,
    start: Instant,
    seen: Tried,
    tally: Tally,
}

impl Search<'_> {
    /// Says whether all of the cases were tried by `deadline`, which counts from the start.
    fn stage(
        &mut self,
        cases: impl IntoIterator<Item = Case>,
        deadline: Duration,
    ) -> ControlFlow<Result<Outcome, Halt>, bool> {
        let contest = self.judge.contest;
        for case in cases {
            if self.start.elapsed() > deadline {
                return Continue(false);
            }
            if self.judge.supervisor.is_interrupted() {
                return Break(Err(Halt::Interrupted));
            }
            let instance = case.instance(contest);
            if self.seen.insert(&instance) {
                match self.judge.judge_fairly(Solved::generated(contest, instance)) {
                    Ok(Verdict::Accepted { time }) => self.tally.count(time, case),
                    Ok(Verdict::Rejected(finding)) => {
                        return Break(Ok(Outcome::Broken(case, finding)));
                    }
                    Err(halt) => return Break(Err(halt)),
                }
            }
        }
        Continue(true)
    }
}

impl Tally {
    fn count(&mut self, time: Duration, case: Case) {
        self.passed += 1;
        if self.slowest.is_none_or(|(longest, _)| time > longest) {
            self.slowest = Some((time, case));
        }
    }
}

/// The smallest finding so far, and the means to improve on it.
///
/// Whatever halts it, running out of time included, leaves a finding that is still worth having.
pub struct Reduction<'a> {
    judge: Judge<'a>,
    best: Finding,
    least: u64,
    seen: Tried,
    start: Instant,
    time: Duration,
}

impl<'a> Reduction<'a> {
    /// No value will be lowered past `least`, and no run will start after `time`.
    pub fn new(judge: &Judge<'a>, finding: Finding, least: u64, time: Duration) -> Self {
        let time_limit = judge.time_limit * OVERRUN.0 / OVERRUN.1;
        let judge = Judge { time_limit, ..*judge };
        Self { judge, best: finding, least, seen: Tried::default(), start: Instant::now(), time }
    }

    /// Shrinks, and then tries those of the `fresh` cases that are shorter still: some mistakes
    /// need a coincidence that no edit preserves.
    pub fn run(mut self, fresh: Vec<Case>) -> Finding {
        let _ = self.shrink_and_retry(fresh);
        self.best
    }

    fn shrink_and_retry(&mut self, fresh: Vec<Case>) -> ControlFlow<()> {
        self.shrink()?;
        for case in fresh {
            let instance = case.instance(self.judge.contest);
            if instance.len() < self.best.solved.instance.len() && self.offer(instance)? {
                self.shrink()?;
            }
        }
        Continue(())
    }

    fn shrink(&mut self) -> ControlFlow<()> {
        let outline = &self.judge.contest.shrinkable;
        let numbers = (outline.of_instance)(&self.best.solved.instance);
        shrink(numbers, self.least, |numbers| self.offer((outline.to_instance)(numbers)))
    }

    /// Says whether the instance fails, and if so keeps it.
    fn offer(&mut self, instance: Vec<u64>) -> ControlFlow<(), bool> {
        if self.start.elapsed() >= self.time {
            return Break(());
        }
        let is_best = instance == self.best.solved.instance;
        if is_best || !self.seen.insert(&instance) {
            return Continue(is_best);
        }
        match self.judge.judge(Solved::generated(self.judge.contest, instance)) {
            // Any other fault says more than a time-out does.
            Ok(Verdict::Rejected(finding)) if self.best.is_time_out() || !finding.is_time_out() => {
                self.best = finding;
                Continue(true)
            }
            Ok(_) => Continue(false),
            Err(_) => Break(()),
        }
    }
}
