//! A second build of a program, with sanitizers or overflow checks, that shows where it goes wrong.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use dwindle_kit::Diagnostic;
use dwindle_kit::cases::Solved;

use super::process::Cutoffs;
use super::program::Program;
use super::quota::Quota;
use super::trial::{Judge, Verdict};
use super::{Halt, flaw};
use crate::io::console;

const ENVIRONMENT: [(&str, &str); 3] = [
    ("ASAN_OPTIONS", "detect_leaks=0:halt_on_error=0:handle_abort=1:handle_sigill=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ("RUST_BACKTRACE", "1"),
];

/// How much longer a checked run may take, and how much more stack and memory it may need.
const SLOWDOWN: u32 = 20;
const SWELLING: u64 = 4;

pub struct Examiner<'a> {
    judge: Judge<'a>,
    checked: Program,
    is_working: Cell<bool>,
}

impl<'a> Examiner<'a> {
    /// There is none for a command, for some languages, or where the sanitizers are missing.
    pub fn new(judge: Judge<'a>, flags: &[String]) -> Result<Option<Self>, Halt> {
        let source = judge.program.source.as_ref();
        let Some(source) = source.filter(|s| judge.is_diagnosing && !s.language.checks.is_empty())
        else {
            return Ok(None);
        };
        let checks = source.language.checks.iter().copied();
        // The sanitizers' runtime cannot be linked statically.
        let flags = flags.iter().map(String::as_str).filter(|&flag| flag != "-static");
        let flags: Vec<_> = flags.chain(checks).collect();
        match source.build(&flags, judge.overrides.stack(judge.contest, source)) {
            Ok(checked) => Ok(Some(Self { judge, checked, is_working: Cell::new(true) })),
            Err(Halt::Unbuilt { .. }) => {
                apologise("this compiler cannot build with the sanitizers");
                Ok(None)
            }
            Err(halt) => Err(halt),
        }
    }

    /// The only fault here is an access out of bounds: limits and answers are the judge's affair.
    /// `usual` is how long the ordinary build takes, so that a runaway can be given up.
    pub fn examine(&self, solved: Arc<Solved>, usual: Duration) -> Result<Verdict, Halt> {
        let patience = Some(usual * SLOWDOWN + Duration::from_secs(2));
        let cutoffs = |quota: &Quota| Cutoffs {
            processor: patience,
            asleep: patience,
            stack: Some(quota.stack * SWELLING),
            memory: quota.memory.map(|bytes| bytes.saturating_mul(SWELLING + 2)),
            output: quota.output,
            ..Cutoffs::default()
        };
        let mut command = self.checked.command();
        command.envs(ENVIRONMENT);
        let mut trial = self.judge.try_out(solved, command, cutoffs)?;
        if flaw::is_false_start(&trial.run.stderr) {
            trial.flaws.clear();
            if self.is_working.replace(false) {
                apologise("the sanitizers cannot start on this machine");
            }
        }
        let fault = trial.overreach();
        Ok(Verdict::of(trial, fault))
    }
}

fn apologise(cause: &str) {
    console::note(&Diagnostic::new(format_args!("{cause}, so undefined behaviour may go unseen")));
}
