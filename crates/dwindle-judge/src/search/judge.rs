//! One run of a program on one test, and the verdict.

use std::mem;
use std::process::ExitStatus;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Problem, Test};
use crate::build::{Builder, Program, Source};
use crate::diagnose::{self, Cause, Kind, runtime, sanitizer};
use crate::run::{Cutoffs, Ending, Job, Limits, Run, Stop, Timer, Workspace};
use crate::{Error, Result};

/// How much more of the processor, the stack and the memory the checked build may need.
const CHECKED_TIME_FACTOR: u32 = 60;
const CHECKED_STACK_FACTOR: u64 = 8;
const CHECKED_MEMORY_FACTOR: u64 = 8;
const CHECKED_START_TIME: Duration = Duration::from_secs(3);
const LONGEST_CHECKED_RUN: Duration = Duration::from_secs(20);

/// What the user has set in place of the problem's own rules.
#[derive(Clone, Default)]
pub struct Rules {
    pub time: Option<Duration>,
    /// In bytes.
    pub memory: Option<u64>,
    /// The program reads NAME.in and writes NAME.out.
    pub file_io: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub problem: &'a dyn Problem,
    pub program: &'a Program,
    pub rules: &'a Rules,
    /// Whether to heed any sanitizers that the program was built with.
    pub heeds_sanitizers: bool,
}

/// The source built again with sanitizers or overflow checks, when that is first needed.
pub struct CheckedBuild<'a> {
    pub builder: &'a Builder,
    pub source: &'a Source,
    program: OnceLock<Option<Result<Program>>>,
}

pub struct Trial {
    pub test: Arc<Test>,
    pub limits: Limits,
    /// Under file I/O, its `stdout` is the output file.
    pub run: Run,
    /// The names that it left in its folder.
    pub files: Vec<String>,
    pub causes: Vec<Cause>,
    pub verdict: Verdict,
    /// Whether the output was judged with a right answer at hand.
    pub is_compared: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer(String),
    WrongFormat(String),
    Crash(ExitStatus),
    Exceeded(Stop),
    /// A sanitizer's report, where the output alone shows nothing wrong.
    Undefined(Kind),
}

impl Judge<'_> {
    pub fn judge(&self, test: Arc<Test>) -> Result<Trial> {
        let limits = self.limits(&test);
        let mut trial = self.run(self.program, test, limits.cutoffs(), sanitizer::mark_reports)?;
        if let Some(verdict) = trial.failure_to_run() {
            return Ok(Trial { verdict, ..trial });
        }
        let answer = trial.test.answer(self.problem)?;
        trial.is_compared = answer.is_some();
        trial.verdict = self.problem.check(&trial.test.input, &trial.run.stdout, answer)?;
        if let Some(kind) = trial.bad_access().filter(|_| trial.is_accepted()) {
            trial.verdict = Verdict::Undefined(kind);
        }
        Ok(trial)
    }

    /// Runs a time-out again if the machine may be to blame, that is, unless the program kept a
    /// processor busy until well past the limit.
    pub fn judge_fairly(&self, test: Arc<Test>) -> Result<Trial> {
        let trial = self.judge(test)?;
        let was_busy = trial.run.ending == Ending::Stopped(Stop::Time(Timer::Processor));
        match trial.verdict {
            _ if was_busy && cfg!(target_os = "linux") => Ok(trial),
            Verdict::Exceeded(Stop::Time(_)) => self.judge(trial.test),
            _ => Ok(trial),
        }
    }

    /// Runs the checked build, which only its own reports can fail. `usual` is how long the
    /// ordinary build takes, so that a run that would never end can be given up.
    pub fn check(
        &self,
        checked: &Program,
        test: Arc<Test>,
        usual: Duration,
        seeks_allocation: bool,
    ) -> Result<Trial> {
        let limits = self.limits(&test);
        let time = (CHECKED_START_TIME + usual * CHECKED_TIME_FACTOR).min(LONGEST_CHECKED_RUN);
        let cutoffs = Cutoffs {
            processor: time,
            asleep: time,
            stack: Some(limits.stack.saturating_mul(CHECKED_STACK_FACTOR).min(4 << 30)),
            memory: limits.memory.map(|bytes| bytes.saturating_mul(CHECKED_MEMORY_FACTOR)),
            output: limits.output,
        };
        let largest_allocation = limits.memory.filter(|_| seeks_allocation);
        let mut trial = self.run(checked, test, cutoffs, |job| {
            sanitizer::report_everything(job, largest_allocation)
        })?;
        let overflows = trial.causes.iter().any(|cause| cause.kind == Kind::Overflow);
        trial.verdict = match trial.bad_access() {
            Some(kind) => Verdict::Undefined(kind),
            None if overflows && trial.test.answer(self.problem)?.is_none() => {
                Verdict::Undefined(Kind::Overflow)
            }
            None => Verdict::Accepted,
        };
        Ok(trial)
    }

    fn limits(&self, test: &Test) -> Limits {
        let is_native = self.program.source().is_some_and(|source| source.language.is_native());
        let limits = self.problem.limits(&test.input, is_native);
        let limits = self.rules.memory.map_or(limits, |bytes| limits.with_memory(bytes));
        Limits { time: self.rules.time.unwrap_or(limits.time), ..limits }
    }

    /// The trial has no verdict yet.
    fn run(
        &self,
        program: &Program,
        test: Arc<Test>,
        cutoffs: Cutoffs,
        adjust: impl FnOnce(&mut Job),
    ) -> Result<Trial> {
        let file_io = self.rules.file_io.as_deref();
        let workspace = Workspace::new(if file_io.is_some() { b"" } else { &test.input })?;
        let input_file = file_io.map(|name| format!("{name}.in"));
        if let Some(name) = &input_file {
            workspace.write(name, &test.input)?;
        }
        let mut run = program.run(&workspace, cutoffs, |job| {
            adjust(job);
            if file_io.is_some() {
                job.start_in(&workspace);
            }
        })?;
        if let Some(name) = file_io {
            run.stdout = workspace.read(&format!("{name}.out"), cutoffs.output).unwrap_or_default();
            if run.stdout.len() as u64 > cutoffs.output {
                run.ending = Ending::Stopped(Stop::Output);
            }
        }
        let mut files = workspace.files();
        files.retain(|name| Some(name) != input_file.as_ref());

        let (stderr, source) = (String::from_utf8_lossy(&run.stderr), program.source());
        let mut causes =
            if self.heeds_sanitizers { sanitizer::causes(&stderr, source) } else { Vec::new() };
        if let Ending::Exited(status) = run.ending {
            causes.extend(runtime::cause(&stderr, status, source));
        }
        let (limits, causes) = (self.limits(&test), diagnose::first_few(causes));
        let verdict = Verdict::Accepted;
        Ok(Trial { test, limits, run, files, causes, verdict, is_compared: false })
    }
}

impl<'a> CheckedBuild<'a> {
    pub fn new(builder: &'a Builder, source: &'a Source) -> Self {
        Self { builder, source, program: OnceLock::new() }
    }

    /// There is none for some languages, and a compile error if the sanitizers are missing.
    pub fn get(&self) -> Option<std::result::Result<&Program, &Error>> {
        let program = self.program.get_or_init(|| self.builder.build_checked(self.source));
        program.as_ref().map(Result::as_ref)
    }
}

impl Trial {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The verdict, if the output need not even be looked at.
    fn failure_to_run(&self) -> Option<Verdict> {
        let (Self { limits, causes, .. }, Run { ending, usage, .. }) = (self, &self.run);
        let is_out_of_memory = causes.iter().any(|cause| cause.kind == Kind::OutOfMemory);
        Some(match *ending {
            Ending::Stopped(stop @ (Stop::Output | Stop::Files | Stop::Tasks)) => {
                Verdict::Exceeded(stop)
            }
            _ if is_out_of_memory || limits.memory.is_some() && usage.memory > limits.memory => {
                Verdict::Exceeded(Stop::Memory)
            }
            _ if usage.processor > limits.time => Verdict::Exceeded(Stop::Time(Timer::Processor)),
            Ending::Stopped(stop) => Verdict::Exceeded(stop),
            Ending::Exited(status) if !status.success() => Verdict::Crash(status),
            Ending::Exited(_) => return None,
        })
    }

    fn bad_access(&self) -> Option<Kind> {
        self.causes.iter().map(|cause| cause.kind).find(|kind| kind.is_bad_access())
    }
}

impl Verdict {
    pub fn is_same_kind(&self, other: &Self) -> bool {
        match self {
            Self::WrongAnswer(_) | Self::WrongFormat(_) => {
                mem::discriminant(self) == mem::discriminant(other)
            }
            _ => self == other,
        }
    }
}
