//! Running a program that may do anything but finish.
//!
//! Nothing here waits on the program. Its input is a file, threads of their own empty its pipes,
//! and it leads a process group (a job, on Windows) that is killed however the run ends.

mod capture;
mod interrupt;
mod orphans;

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use dwindle_kit::Diagnostic;
use process_wrap::std::{ChildWrapper, CommandWrap};

use self::capture::Capture;
use self::interrupt::Interrupt;
use self::orphans::Orphans;
use super::Halt;

/// The pause between looks at a program grows with its age, from the first of these to the second.
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

/// What one run may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// By the wall clock.
    pub time: Duration,
    /// Bytes of standard output.
    pub output: usize,
}

pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    pub stdout: Vec<u8>,
    /// Only its two ends, if it is long.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

/// Runs programs one at a time. It takes over the process's signals, so make only one.
pub struct Supervisor {
    interrupt: Interrupt,
    orphans: Orphans,
}

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        Ok(Self { interrupt: Interrupt::catch()?, orphans: Orphans::adopt() })
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_pending()
    }

    /// Ends the process by the signal that interrupted it, if one did. Tidy up first.
    pub fn finish(self) {
        self.interrupt.obey();
    }

    pub fn run(&self, mut command: Command, allowance: Allowance) -> Result<Run, Halt> {
        let name = command.get_program().display().to_string();
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let leader = spawn_leader(command).map_err(|error| {
            Halt::unrunnable(Diagnostic::new(format_args!("cannot start {name}: {error}")))
        })?;
        let run = self.watch(Family { leader, orphans: &self.orphans }, allowance);
        // On Windows, Ctrl-C reaches the program too, and would look like a crash.
        match self.is_interrupted() {
            true => Err(Halt::Interrupted),
            false => run.map_err(|error| Halt::failed("watch the program", error)),
        }
    }

    fn watch(&self, mut family: Family, allowance: Allowance) -> io::Result<Run> {
        let start = Instant::now();
        let mut stdout = Capture::head(family.leader.stdout().take(), allowance.output + 1)?;
        let stderr = Capture::ends(family.leader.stderr().take())?;
        let is_flood = |bytes: &[u8]| bytes.len() > allowance.output;

        let (status, time) = loop {
            let time = start.elapsed();
            // The inner child is the leader alone, so that a lingering helper is no time-out.
            let status = family.leader.inner_mut().try_wait()?;
            let is_over = time >= allowance.time || stdout.if_done().is_some_and(is_flood);
            if status.is_some() || is_over || self.is_interrupted() {
                break (status, time);
            }
            thread::sleep((time / 8).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        };
        drop(family);

        let (stdout, stderr) = (stdout.finish(), stderr.finish());
        let ending = match (status, &stdout) {
            (_, Some(bytes)) if is_flood(bytes) => Ending::Flooded,
            (Some(status), Some(_)) => Ending::Exited(status),
            _ => Ending::TimedOut,
        };
        Ok(Run {
            ending,
            time,
            stdout: stdout.unwrap_or_default(),
            stderr: stderr.unwrap_or_default(),
        })
    }
}

/// A program and all that it starts. They die when this is dropped.
struct Family<'a> {
    leader: Box<dyn ChildWrapper>,
    orphans: &'a Orphans,
}

impl Drop for Family<'_> {
    fn drop(&mut self) {
        // These fail if there is nobody left to kill. The leader may have left its own group.
        let _ = self.leader.start_kill();
        let _ = self.leader.inner_mut().kill();
        self.orphans.kill();
    }
}

fn spawn_leader(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    use process_wrap::std as wrappers;

    let mut command = CommandWrap::from(command);
    // For when we are killed with no chance to tidy up.
    #[cfg(target_os = "linux")]
    command.wrap(wrappers::PropagateThreadDeath::new(libc::SIGKILL)?);
    #[cfg(unix)]
    command.wrap(wrappers::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(wrappers::KillOnDrop).wrap(wrappers::JobObject);
    command.spawn()
}
