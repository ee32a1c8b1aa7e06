//! What `test` prints.

use dwindle_judge::diagnose::{Verdict, hints};
use dwindle_judge::search::{Gap, Summary, Trial};
use dwindle_kit::printable;
use dwindle_kit::wording::counted;

use super::replay::Replay;
use super::stress::{Report, line, section};
use super::verdict::{self, megabytes};

/// So many of the tests that are not accepted are shown in full.
const SHOWN: usize = 10;

#[derive(Default)]
pub struct Sheet {
    /// Of the longest name.
    width: usize,
    tests: usize,
    failures: usize,
    /// The first test that failed, and how.
    first_failure: Option<(String, &'static str)>,
    /// The shortest of those that failed, and then of those that are unchecked.
    shown: Vec<(String, Trial)>,
}

impl Sheet {
    pub fn new(tests: &[(String, usize)]) -> Self {
        let width = tests.iter().map(|(name, _)| printable(name).chars().count()).max();
        Self { width: width.unwrap_or_default(), ..Self::default() }
    }

    /// Gives the test's line.
    pub fn add(&mut self, name: &str, trial: Trial) -> String {
        let (usage, verdict) = (trial.execution.run.usage, verdict::name(&trial.verdict));
        let details = verdict::details(&trial);
        let details =
            details.lines().next().map(|it| format!(": {}", printable(it))).unwrap_or_default();
        let memory =
            usage.memory.map(|bytes| format!("{:>4} MB  ", megabytes(bytes))).unwrap_or_default();
        let (time, width) = (usage.processor.as_secs_f64(), self.width);
        let text = format!("{:width$}  {time:.3} s  {memory}{verdict}{details}\n", printable(name));

        self.tests += 1;
        if trial.verdict.is_failure() {
            self.failures += 1;
            self.first_failure.get_or_insert((name.into(), verdict));
        }
        if trial.verdict != Verdict::Accepted {
            self.shown.push((name.into(), trial));
            self.shown.sort_by_key(|(_, it)| (!it.verdict.is_failure(), it.test.input.len()));
            self.shown.truncate(SHOWN);
        }
        text
    }

    pub fn has_failure(&self) -> bool {
        self.failures > 0
    }

    pub fn details(&self, replay @ Replay { report, .. }: &Replay) -> String {
        let mut text = String::from("\n");
        for (name, trial) in &self.shown {
            let hint = || hints::files(&trial.evidence(&report.task.problem, report.solution));
            let hint = trial.verdict.is_failure().then(hint).flatten();
            text += &format!("test {}, {}", printable(name), report.evidence(trial));
            text += &section("cause", report.causes(&trial.execution.causes));
            text.extend(hint.map(|hint| line("note", verdict::hint(&hint)) + "\n"));
        }
        if let Some((_, shortest)) = self.shown.first().filter(|_| self.has_failure()) {
            text += &replay.lines(&shortest.test, false);
            text += &line("help", "that command also looks for the line at fault");
        }
        text
    }

    /// The last line says how it went.
    pub fn total(&self, report: &Report, summary: &Summary, gap: Option<&Gap>) -> String {
        let (all, passed) = (counted(self.tests, "test", "tests"), summary.accepted.inputs);
        let total = match (&self.first_failure, gap) {
            (Some((name, verdict)), _) => {
                line(verdict, format!("failed {} of {all}, first on {name}", self.failures))
            }
            (None, Some(Gap::WiderLong)) => {
                line("unchecked", format!("passed {all}, but not as the judge would build it"))
            }
            (None, Some(_)) => {
                let others = self.tests - passed;
                line(
                    "unchecked",
                    format!("passed {passed} of {all}, and {others} could not be checked"),
                )
            }
            (None, None) => line("ok", format!("passed {all}")),
        };
        let help = gap.and_then(|gap| report.help_for(gap, summary));
        report.how_built() + &help.unwrap_or_default() + &total
    }
}
