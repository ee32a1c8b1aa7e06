//! Running a program that may do anything but finish, and measuring what it uses.
//!
//! Nothing here waits on the program. Its input is a file, threads of their own empty its pipes,
//! and it is killed with all that it started, however the run ends.

mod capture;
#[cfg(unix)]
mod family;
#[cfg(windows)]
mod job;
#[cfg(unix)]
pub mod warden;

use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use dwindle_kit::Diagnostic;
use serde::{Deserialize, Serialize};

use self::capture::Capture;
#[cfg(windows)]
use self::job::supervise;
#[cfg(unix)]
use self::warden::supervise;
use super::Halt;
use crate::io::interrupt;

/// How often a program that has not ended is looked at, once it is no longer young.
const PERIOD: Duration = Duration::from_millis(10);

/// Where a run is stopped. Sizes are in bytes.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cutoffs {
    pub clock: Option<Duration>,
    pub processor: Option<Duration>,
    pub asleep: Option<Duration>,
    pub memory: Option<u64>,
    /// Without this, the stack is as large as our own.
    pub stack: Option<u64>,
    pub output: usize,
}

/// What a program has used, with all that it started.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub clock: Duration,
    pub processor: Duration,
    /// Time in which it did not even ask for a processor, so that a busy machine adds none.
    pub asleep: Duration,
    /// The most bytes that were resident at once, where that can be known.
    pub memory: Option<u64>,
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// Only its two ends, if it is long.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    Stopped(Stop),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Time(Timer),
    Memory,
    Output,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timer {
    Clock,
    Processor,
    Asleep,
}

/// How a run went, or the system's reason for not starting it.
type Outcome = Result<(Ending, Usage), String>;

/// The write ends of the pipes for standard output and standard error.
type Pipes = [io::PipeWriter; 2];

pub fn run(command: Command, input: Option<&Path>, cutoffs: Cutoffs) -> Result<Run, Halt> {
    let name = command.get_program().display().to_string();
    let _hold = interrupt::hold();
    match capture(command, input, cutoffs) {
        // On Windows, Ctrl-C reaches the program too, and would look like a crash.
        _ if interrupt::is_pending() => Err(Halt::Interrupted),
        Ok(Ok(run)) => Ok(run),
        Ok(Err(why)) => {
            Err(Halt::Unrunnable(Diagnostic::new(format_args!("cannot start {name}: {why}"))))
        }
        Err(error) => Err(Halt::failed("watch the program", error)),
    }
}

fn capture(
    command: Command,
    input: Option<&Path>,
    cutoffs: Cutoffs,
) -> io::Result<Result<Run, String>> {
    let (stdout, stdout_pipe) = Capture::head(cutoffs.output + 1)?;
    let (stderr, stderr_pipe) = Capture::ends()?;
    let is_unwanted = || stdout.len() > cutoffs.output || interrupt::is_pending();
    let outcome = supervise(command, input, [stdout_pipe, stderr_pipe], cutoffs, is_unwanted)?;
    Ok(outcome.map(|(ending, usage)| {
        let (stdout, stderr) = (stdout.finish(), stderr.finish());
        let is_flood = stdout.len() > cutoffs.output;
        let ending = if is_flood { Ending::Stopped(Stop::Output) } else { ending };
        Run { ending, usage, stdout, stderr }
    }))
}

/// The pause before the next look grows with the program's age, so that a quick one is seen to end.
fn pause(age: Duration) -> Duration {
    (age / 8).clamp(Duration::from_micros(50), PERIOD)
}

impl Cutoffs {
    fn passed_by(&self, usage: &Usage) -> Option<Stop> {
        let timers = [
            (Timer::Processor, self.processor),
            (Timer::Clock, self.clock),
            (Timer::Asleep, self.asleep),
        ];
        if self.memory.is_some() && usage.memory > self.memory {
            return Some(Stop::Memory);
        }
        let is_up = |&(timer, cutoff): &(Timer, Option<Duration>)| {
            cutoff.is_some_and(|cutoff| usage.time(timer) > cutoff)
        };
        timers.into_iter().find(is_up).map(|(timer, _)| Stop::Time(timer))
    }
}

impl Usage {
    pub fn time(&self, timer: Timer) -> Duration {
        match timer {
            Timer::Clock => self.clock,
            Timer::Processor => self.processor,
            Timer::Asleep => self.asleep,
        }
    }
}
