//! The programs that say whether an output is right.

use std::time::Duration;

use super::{Reference, compare};
use crate::build::Program;
use crate::diagnose::runtime;
use crate::run::{Cutoffs, Ending, Limits, Run, Stop, Workspace};
use crate::search::Verdict;
use crate::{JuryError, Result};

/// testlib's exit statuses.
const OK: i32 = 0;
const WRONG_ANSWER: i32 = 1;
const WRONG_FORMAT: i32 = 2;
const EXTRA_OUTPUT: i32 = 4;
const PARTIAL_POINTS: i32 = 7;
const EARLY_END: i32 = 8;

#[derive(Default)]
pub struct Jury {
    pub reference: Option<Reference>,
    /// Called as testlib's are.
    pub checker: Option<Program>,
    pub tolerance: Option<f64>,
}

impl Jury {
    pub fn check(&self, input: &[u8], output: &[u8], answer: Option<&[u8]>) -> Result<Verdict> {
        let Some(checker) = &self.checker else {
            let compare = |answer| compare::verdict(answer, output, self.tolerance);
            return Ok(answer.map_or(Verdict::Accepted, compare));
        };
        let workspace = Workspace::new(b"")?;
        let files = [
            workspace.write("input", input)?,
            workspace.write("output", output)?,
            // With the output in its place, a checker can still see whether that is consistent.
            workspace.write("answer", answer.unwrap_or(output))?,
        ];
        let arguments = files.map(Into::into);
        let run =
            checker.run(&workspace, generous_cutoffs(), |job| job.command.extend(arguments))?;

        let said = if run.stderr.is_empty() { &run.stdout } else { &run.stderr };
        let said = String::from_utf8_lossy(said.trim_ascii());
        let said = format!("{:.300}", said.lines().next().unwrap_or("the checker gives no reason"));
        let after = |start| said.strip_prefix(start).unwrap_or(&said).to_owned();
        let status = match run.ending {
            // Python and Java end with 1 when they crash.
            Ending::Exited(status) if cause(checker, &run).is_none() => status.code(),
            _ => None,
        };
        match status {
            Some(OK) => Ok(Verdict::Accepted),
            Some(WRONG_ANSWER | PARTIAL_POINTS) => Ok(Verdict::WrongAnswer(after("wrong answer "))),
            Some(WRONG_FORMAT | EXTRA_OUTPUT | EARLY_END) => {
                Ok(Verdict::WrongFormat(after("wrong output format ")))
            }
            _ => {
                let mut error = failure("checker", checker, run, input);
                error.output = Some(output.to_vec());
                if answer.is_none() {
                    error.message +=
                        "; with no answer at hand, it was given the output as the answer too";
                }
                Err(error.into())
            }
        }
    }
}

/// For a program of the jury's, which no statement limits.
pub(super) fn generous_cutoffs() -> Cutoffs {
    Limits { time: Duration::from_secs(20), ..Limits::default() }.with_memory(1 << 30).cutoffs()
}

pub(super) fn cause(program: &Program, run: &Run) -> Option<crate::diagnose::Cause> {
    let Ending::Exited(status) = run.ending else { return None };
    runtime::cause(&String::from_utf8_lossy(&run.stderr), status, program.source())
}

pub(super) fn failure(role: &str, program: &Program, run: Run, input: &[u8]) -> JuryError {
    let how = match run.ending {
        Ending::Exited(status) => status.to_string(),
        Ending::Stopped(Stop::Time(_)) => "it took too long".into(),
        Ending::Stopped(Stop::Memory) => "it took too much memory".into(),
        Ending::Stopped(Stop::Output | Stop::Files) => "it wrote too much".into(),
        Ending::Stopped(Stop::Tasks) => "it started too many processes".into(),
    };
    JuryError::new(format!("the {role} {} failed: {how}", program.name()), input, run.stderr)
}
