//! One run of a program on one test, and the verdict.

use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use super::{Problem, Test};
use crate::build::Kind::Java;
use crate::build::Language;
use crate::diagnose::{
    Case, Cause, Checked, Evidence, Execution, Kind, Solution, Unanswered, Verdict,
};
use crate::run::{Cutoffs, Ending, Limits, Stop, Timer};
use crate::{MEGABYTE, Result};

const OTHER_OUTPUT: &str =
    "the checked build prints a wrong output, as it may if a variable has no value";

/// The program under test.
pub trait Runner: Sync {
    /// A command has none.
    fn language(&self) -> Option<&Language>;

    fn run(&self, case: Case, cutoffs: Cutoffs) -> Result<Execution>;

    fn has_checked_build(&self) -> bool;

    /// Whether its `long` is wider than its judge's.
    fn has_wider_long(&self) -> bool {
        false
    }

    /// `usual` is how long the ordinary build takes.
    fn run_checked(&self, case: Case, limits: &Limits, usual: Duration) -> Result<Checked>;
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub runner: &'a dyn Runner,
}

pub struct Trial {
    pub test: Arc<Test>,
    pub limits: Limits,
    pub execution: Execution,
    pub verdict: Verdict,
}

impl Judge<'_> {
    pub fn judge(&self, test: Arc<Test>) -> Result<Trial> {
        let limits = self.problem.limits(&test, self.runner.language());
        let run = |limits: Limits| self.runner.run(self.problem.case(&test)?, limits.cutoffs());
        let mut execution = run(limits)?;
        // Part of Java's heap is only for new objects, so a large array may be refused within the
        // limit. With a larger heap, what the program really takes decides.
        if execution.has(Kind::OutOfMemory)
            && self.runner.language().is_some_and(|it| it.kind == Java)
            && let Some(bytes) = limits.memory
        {
            execution = run(limits.with_memory(bytes.saturating_add(bytes / 8 + 8 * MEGABYTE)))?;
        }
        let verdict = verdict(self.problem, &test, &limits, &execution)?;
        Ok(Trial { test, limits, execution, verdict })
    }

    /// Runs a time-out again if the machine may be to blame, that is, unless the program kept a
    /// processor busy until well past the limit.
    pub fn judge_fairly(&self, test: Arc<Test>) -> Result<Trial> {
        let trial = self.judge(test)?;
        let was_busy = trial.execution.run.ending == Ending::Stopped(Stop::Time(Timer::Processor));
        match trial.verdict {
            // A second fork would not wait again for a time that was set at its template's start.
            _ if crate::run::is_screening() => Ok(trial),
            _ if was_busy && cfg!(any(target_os = "linux", windows)) => Ok(trial),
            Verdict::Exceeded(Stop::Time(_) | Stop::Deadlock) => self.judge(trial.test),
            _ => Ok(trial),
        }
    }

    /// Runs the checked build, or says why it cannot be used. Only its own reports can fail it,
    /// and a wrong output is a warning. `harmless` are reports that it has made where it was right.
    pub(super) fn judge_checked(
        &self,
        test: Arc<Test>,
        usual: Duration,
        harmless: &[Cause],
    ) -> Result<std::result::Result<Trial, &'static str>> {
        let limits = self.problem.limits(&test, self.runner.language());
        let mut execution =
            match self.runner.run_checked(self.problem.case(&test)?, &limits, usual)? {
                Ok(execution) => execution,
                Err(why) => return Ok(Err(why)),
            };
        let is_known = |cause: &Cause| {
            harmless.iter().any(|it| (it.kind, &it.place) == (cause.kind, &cause.place))
        };
        let mut verdict = Verdict::Unchecked(Unanswered::Absent);
        if let Some(cause) = execution.bad_access() {
            verdict = Verdict::Undefined(cause.kind);
        } else if execution.causes.iter().any(|it| it.kind == Kind::Overflow && !is_known(it)) {
            // It is harmless only if the ordinary build is shown to be right.
            let ordinary = self.judge_fairly(Arc::clone(&test))?;
            match ordinary.verdict {
                Verdict::Accepted => {}
                Verdict::Unchecked(_) => verdict = Verdict::Undefined(Kind::Overflow),
                _ => return Ok(Ok(ordinary)),
            }
        } else if execution.causes.is_empty() && execution.run.succeeded() && !test.is_long() {
            let ordinary = self.runner.run(self.problem.case(&test)?, limits.cutoffs())?;
            let verdict = |execution| self::verdict(self.problem, &test, &limits, execution);
            if ordinary.run.stdout != execution.run.stdout {
                let ordinary_verdict = verdict(&ordinary)?;
                if ordinary_verdict.is_wrong_output() {
                    return Ok(Ok(Trial {
                        test,
                        limits,
                        execution: ordinary,
                        verdict: ordinary_verdict,
                    }));
                } else if verdict(&execution)?.is_wrong_output() {
                    execution.causes.push(Cause {
                        kind: Kind::Other,
                        text: OTHER_OUTPUT.into(),
                        place: None,
                    });
                }
            }
        }
        Ok(Ok(Trial { test, limits, execution, verdict }))
    }
}

impl Trial {
    pub fn evidence<'a>(&'a self, problem: &'a Problem, solution: Solution<'a>) -> Evidence<'a> {
        let Self { test, limits, execution, .. } = self;
        let accepts = move |other: &Execution| {
            verdict(problem, test, limits, other).is_ok_and(|it| it == Verdict::Accepted)
        };
        let case = Case { input: &test.input, answer: self.answer(problem) };
        let (verdict, accepts) = (&self.verdict, Box::new(accepts));
        Evidence { solution, case, limits, execution, verdict, accepts }
    }

    /// A right output, if one can be had.
    pub fn answer(&self, problem: &Problem) -> Option<&[u8]> {
        problem.answer(&self.test).ok()?.as_deref().ok()
    }
}

fn verdict(
    problem: &Problem,
    test: &Test,
    limits: &Limits,
    execution: &Execution,
) -> Result<Verdict> {
    if let Some(failure) = execution.failure(limits) {
        return Ok(failure);
    }
    let ruling = execution.ruling().cloned().unwrap_or(Verdict::Accepted);
    let verdict = match problem.check(test, &execution.run.stdout)?.worse(ruling) {
        // Only a right output shows that the thread had done its work.
        Verdict::Unchecked(_) if execution.last_words.is_some() => {
            Verdict::Crash(ExitStatus::default())
        }
        verdict => verdict,
    };
    let bad_access = execution.bad_access().filter(|_| !verdict.is_failure());
    Ok(bad_access.map_or(verdict, |cause| Verdict::Undefined(cause.kind)))
}

impl Runner for Solution<'_> {
    fn language(&self) -> Option<&Language> {
        self.program.source().map(|source| source.language)
    }

    fn run(&self, case: Case, cutoffs: Cutoffs) -> Result<Execution> {
        self.execute(case, cutoffs)
    }

    fn has_checked_build(&self) -> bool {
        self.checked.is_some_and(|build| build.get().is_some())
    }

    fn has_wider_long(&self) -> bool {
        self.program.has_wider_long()
    }

    fn run_checked(&self, case: Case, limits: &Limits, usual: Duration) -> Result<Checked> {
        self.execute_checked(case, limits, usual, false)
    }
}
