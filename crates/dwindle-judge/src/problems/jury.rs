//! Running a program of the jury's, which no statement limits.

use std::ffi::OsString;
use std::time::Duration;

use crate::build::Program;
use crate::diagnose::{Execution, Protocol};
use crate::run::{Cutoffs, Ending, Limits, Run, Stop, status};
use crate::{JuryError, Result};

/// How Python, Java, C++, Rust and a shell tell of a crash.
const CRASHES: [&str; 6] = [
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "\n\tat ",
    "terminate called after throwing",
    "thread 'main' panicked",
    "Segmentation fault",
];

pub fn cutoffs() -> Cutoffs {
    Limits { time: Duration::from_secs(20), ..Limits::default() }.with_memory(1 << 30).cutoffs()
}

pub fn execute(
    program: &Program,
    input: &[u8],
    arguments: impl IntoIterator<Item: Into<OsString>> + Send,
) -> Result<Execution> {
    Execution::of(program, &Protocol::Streams, input.into(), cutoffs(), |job| {
        job.command.extend(arguments.into_iter().map(Into::into))
    })
}

/// What a program that makes inputs has printed.
pub fn printed(
    role: &str,
    program: &Program,
    execution: Execution,
    input: &[u8],
) -> Result<Vec<u8>> {
    if !execution.run.succeeded() {
        return Err(failure(role, program, execution.run, input).into());
    }
    refuse_hidden_crash(role, program, &execution, input).map(|()| execution.run.stdout)
}

/// An exception leaves the status at 0 if it ends only a thread, or is caught only to be printed.
pub fn refuse_hidden_crash(
    role: &str,
    program: &Program,
    Execution { run, last_words, .. }: &Execution,
    input: &[u8],
) -> Result<()> {
    let how = match last_words {
        Some(cause) => cause.with_line(),
        None if shows_a_crash(&run.stderr) => ": it tells of a crash, but exits with 0".into(),
        None => return Ok(()),
    };
    let error = error(role, program, &format!("failed{how}"), input);
    Err(JuryError { stderr: run.stderr.clone(), ..error }.into())
}

pub fn shows_a_crash(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    CRASHES.iter().any(|message| text.contains(message))
}

/// `role` is what the program is, such as "reference", and `what` is what it did.
pub fn error(role: &str, program: &Program, what: &str, input: &[u8]) -> JuryError {
    JuryError::new(format!("the {role} {} {what}", program.name()), input)
}

pub fn failure(role: &str, program: &Program, run: Run, input: &[u8]) -> JuryError {
    let how = match run.ending {
        Ending::Exited(status) => status::describe(status),
        Ending::Stopped(Stop::Time(_)) => "it took too long".into(),
        Ending::Stopped(Stop::Memory) => "it took too much memory".into(),
        Ending::Stopped(Stop::Output | Stop::Files) => "it wrote too much".into(),
        Ending::Stopped(Stop::Tasks) => "it started too many processes".into(),
        Ending::Stopped(Stop::Deadlock) => "it and the interactor wait for each other".into(),
    };
    JuryError { stderr: run.stderr, ..error(role, program, &format!("failed: {how}"), input) }
}
