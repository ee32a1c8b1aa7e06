//! Looking for an input that breaks a program.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::time::{Duration, Instant};

use dwindle_kit::cases::{Case, Plan, Solved, Tried};

use super::Halt;
use super::flaw::Flaw;
use super::process::Usage;
use super::quota::Quota;
use super::trial::{Finding, Judge, Trial, Verdict};

/// How much searching to do: whichever runs out first.
#[derive(Clone, Copy)]
pub struct Budget {
    pub small_cases: usize,
    pub time: Duration,
}

/// What is known of a program, apart from any fault.
#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub slowest: Option<Record>,
    pub hungriest: Option<Record>,
    /// Those of the first trial that had any.
    pub flaws: Vec<Flaw>,
    /// Whether time ran out before all of the largest cases had been tried.
    pub missed_largest: bool,
}

/// What one run used.
#[derive(Clone, Copy)]
pub struct Record {
    pub usage: Usage,
    pub quota: Quota,
    /// Unless the input was given, or shrunk.
    pub case: Option<Case>,
}

/// Tries small cases, then the largest, then sizes between, up to the first that fails.
pub fn search(
    judge: &Judge,
    plan: &mut Plan,
    budget: Budget,
    tally: &mut Tally,
) -> Result<Option<(Case, Finding)>, Halt> {
    let largest = plan.largest();
    let mut search = Search { judge, start: Instant::now(), tried: Tried::default(), tally };
    // Small cases leave time for the largest at twice their own pace, however slow a start is.
    let reserve = |pace: Duration| pace * 2 * largest.len() as u32;
    let time_for_small =
        |pace| budget.time.saturating_sub(reserve(pace)).clamp(budget.time / 10, budget.time / 2);
    let mut stages = || {
        search.stage(plan.small().take(budget.small_cases), time_for_small)?;
        search.tally.missed_largest = !search.stage(largest.iter().copied(), |_| budget.time)?;
        search.stage(plan.middling(), |_| budget.time)
    };
    stages().break_value().transpose()
}

struct Search<'a> {
    judge: &'a Judge<'a>,
    start: Instant,
    tried: Tried,
    tally: &'a mut Tally,
}

impl Search<'_> {
    /// Says whether all of the cases were tried in time. The deadline counts from the start, and
    /// may depend on how long a case has taken so far.
    fn stage(
        &mut self,
        cases: impl IntoIterator<Item = Case>,
        deadline: impl Fn(Duration) -> Duration,
    ) -> ControlFlow<Result<(Case, Finding), Halt>, bool> {
        let contest = self.judge.contest;
        for case in cases {
            let elapsed = self.start.elapsed();
            if elapsed > deadline(elapsed.div_f64(self.tally.passed.max(1) as f64)) {
                return Continue(false);
            }
            let instance = case.instance(contest);
            if self.tried.insert(&instance) {
                let verdict =
                    self.judge.judge_fairly(Arc::new(Solved::generated(contest, instance)));
                let finding = verdict.map(|verdict| self.tally.count(verdict, Some(case)));
                if let Some(result) = finding.transpose() {
                    return Break(result.map(|finding| (case, finding)));
                }
            }
        }
        Continue(true)
    }
}

impl Tally {
    /// Takes note of a verdict, and hands back its finding if it has one.
    pub fn count(&mut self, verdict: Verdict, case: Option<Case>) -> Option<Finding> {
        self.measure(verdict.trial(), case);
        match verdict {
            Verdict::Accepted(trial) => {
                self.passed += 1;
                self.note_flaws(trial);
                None
            }
            Verdict::Rejected(finding) => Some(finding),
        }
    }

    pub fn measure(&mut self, trial: &Trial, case: Option<Case>) {
        let record = Record { usage: trial.run.usage, quota: trial.quota, case };
        if self.slowest.is_none_or(|slowest| record.time() > slowest.time()) {
            self.slowest = Some(record);
        }
        if record.usage.memory > self.hungriest.and_then(|hungriest| hungriest.usage.memory) {
            self.hungriest = Some(record);
        }
    }

    pub fn note_flaws(&mut self, trial: Trial) {
        if self.flaws.is_empty() {
            self.flaws = trial.flaws;
        }
    }
}

impl Record {
    pub fn time(&self) -> Duration {
        self.usage.time(self.quota.timer())
    }
}
