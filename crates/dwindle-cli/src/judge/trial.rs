//! One run of a program on one instance, and the verdict.

use std::fs::{self, File};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::{env, mem};

use dwindle_kit::cases::{Objection, Solved};
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::write::Printer;

use super::Halt;
use super::flaw::{self, Flaw};
use super::process::{self, Cutoffs, Ending, Run, Stop, Timer};
use super::program::Program;
use super::quota::{Overrides, Quota};

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub contest: &'static Contest,
    pub program: &'a Program,
    pub overrides: Overrides,
    /// Whether to heed what sanitizers in the program say.
    pub is_diagnosing: bool,
    /// Whether each run starts in an empty folder, and not in ours.
    pub is_isolating: bool,
}

pub struct Trial {
    pub solved: Arc<Solved>,
    pub quota: Quota,
    pub run: Run,
    pub flaws: Vec<Flaw>,
}

pub enum Verdict {
    Accepted(Trial),
    Rejected(Finding),
}

/// A trial that the program failed, and how.
pub struct Finding {
    pub trial: Trial,
    pub fault: Fault,
}

pub enum Fault {
    Answer(Objection),
    Crash(ExitStatus),
    TimeOut(Timer),
    Memory,
    Flood,
    /// With the right answer.
    OutOfBounds,
}

impl Judge<'_> {
    pub fn judge(&self, solved: Arc<Solved>) -> Result<Verdict, Halt> {
        let mut command = self.program.command();
        // No judge minds a leak, but a sanitizer that finds one fails the run.
        command.env("ASAN_OPTIONS", env::var_os("ASAN_OPTIONS").unwrap_or("detect_leaks=0".into()));
        let trial = self.try_out(solved, command, Quota::cutoffs)?;
        let fault = self.fault(&trial)?;
        Ok(Verdict::of(trial, fault))
    }

    /// Believes a time-out only if it happens twice: the first may be the machine's fault.
    pub fn judge_fairly(&self, solved: Arc<Solved>) -> Result<Verdict, Halt> {
        match self.judge(solved)? {
            Verdict::Rejected(Finding { fault: Fault::TimeOut(_), trial }) => {
                self.judge(trial.solved)
            }
            verdict => Ok(verdict),
        }
    }

    pub(super) fn try_out(
        &self,
        solved: Arc<Solved>,
        mut command: Command,
        cutoffs: impl FnOnce(&Quota) -> Cutoffs,
    ) -> Result<Trial, Halt> {
        let (source, scratch) = (self.program.source.as_ref(), super::scratch()?);
        let [input, folder] = ["input", "folder"].map(|name| scratch.path().join(name));
        // A file, as judges give, and unlike a pipe it cannot block us if it is never read.
        File::create(&input)
            .and_then(|mut file| Printer::fill(&mut file, |printer| solved.print_input(printer)))
            .map_err(|error| Halt::failed("write a temporary file", error))?;
        if self.is_isolating {
            fs::create_dir(&folder).map_err(|error| Halt::failed("make a folder", error))?;
            command.current_dir(folder);
        }

        let quota = self.overrides.quota(self.contest, source, solved.instance.len());
        let run = process::run(command, Some(&input), cutoffs(&quota));
        let run = run.map_err(|halt| halt.advised(|| self.program.advice()))?;
        let flaws = match self.is_diagnosing {
            true => flaw::in_stderr(&run.stderr, source.map(|source| source.path.as_path())),
            false => Vec::new(),
        };
        Ok(Trial { solved, quota, run, flaws })
    }

    fn fault(&self, trial: &Trial) -> Result<Option<Fault>, Halt> {
        let Trial { solved, quota, run: Run { ending, usage, stdout, .. }, .. } = trial;
        let is_overrun = |&timer: &Timer| quota.time(timer).is_some_and(|t| usage.time(timer) > t);
        let overrun = [Timer::Processor, Timer::Clock].into_iter().find(is_overrun);
        Ok(Some(match (*ending, overrun) {
            (Ending::Stopped(Stop::Output), _) => Fault::Flood,
            (Ending::Stopped(Stop::Memory), _) => Fault::Memory,
            _ if quota.memory.is_some() && usage.memory > quota.memory => Fault::Memory,
            (_, Some(timer)) | (Ending::Stopped(Stop::Time(timer)), _) => Fault::TimeOut(timer),
            (Ending::Exited(status), _) if !status.success() => Fault::Crash(status),
            _ => match solved.mark(self.contest, &mut stdout.as_slice()) {
                Ok(Some(objection)) => Fault::Answer(objection),
                Ok(None) => return Ok(trial.overreach()),
                Err(diagnostic) => return Err(Halt::Failed(diagnostic.into())),
            },
        }))
    }
}

impl Trial {
    pub(super) fn overreach(&self) -> Option<Fault> {
        self.flaws.iter().any(|flaw| flaw.is_out_of_bounds).then_some(Fault::OutOfBounds)
    }
}

impl Verdict {
    pub(super) fn of(trial: Trial, fault: Option<Fault>) -> Self {
        match fault {
            Some(fault) => Self::Rejected(Finding { trial, fault }),
            None => Self::Accepted(trial),
        }
    }

    pub fn trial(&self) -> &Trial {
        match self {
            Self::Accepted(trial) | Self::Rejected(Finding { trial, .. }) => trial,
        }
    }
}

impl Fault {
    pub fn is_same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Answer(a), Self::Answer(b)) => mem::discriminant(a) == mem::discriminant(b),
            (Self::Crash(a), Self::Crash(b)) => a == b,
            (Self::TimeOut(a), Self::TimeOut(b)) => a == b,
            _ => mem::discriminant(self) == mem::discriminant(other),
        }
    }
}
