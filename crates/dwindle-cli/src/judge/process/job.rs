//! Supervision on Windows: a job object holds the program and all that it starts.
//!
//! Only the wall clock is read, and it stands in for processor time.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{io, thread};

use process_wrap::std::{CommandWrap, JobObject, KillOnDrop};

use super::{Cutoffs, Ending, Outcome, Pipes, Stop, Usage, pause};

pub(super) fn supervise(
    mut command: Command,
    input: Option<&Path>,
    [stdout, stderr]: Pipes,
    cutoffs: Cutoffs,
    is_unwanted: impl Fn() -> bool,
) -> io::Result<Outcome> {
    let input = input.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
    command.stdin(input).stdout(stdout).stderr(stderr);
    let mut job = match CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn() {
        Ok(job) => job,
        Err(error) => return Ok(Err(error.to_string())),
    };
    let born = Instant::now();
    loop {
        let clock = born.elapsed();
        let usage = Usage { clock, processor: clock, ..Usage::default() };
        let stop = cutoffs.passed_by(&usage).or(is_unwanted().then_some(Stop::Output));
        // The inner child is the leader alone, so that a lingering helper is no time-out.
        let status = job.inner_mut().try_wait()?;
        if let Some(ending) = status.map(Ending::Exited).or(stop.map(Ending::Stopped)) {
            // This fails if there is nobody left to kill.
            let _ = job.start_kill();
            return Ok(Ok((ending, usage)));
        }
        thread::sleep(pause(clock));
    }
}
