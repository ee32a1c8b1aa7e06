//! One run of a program on one instance, and the verdict.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Seek};
use std::process::ExitStatus;
use std::time::Duration;

use dwindle_kit::cases::{Objection, Solved};
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::write::Printer;

use super::Halt;
use super::process::{Allowance, Ending, Run, Supervisor};
use super::program::Program;

/// Output is a flood past so many bytes, and so many more for each number that is due.
const SPARE_OUTPUT: usize = 1 << 20;
const OUTPUT_PER_NUMBER: usize = 32;

pub struct Judge<'a> {
    pub contest: &'static Contest,
    pub program: &'a Program,
    pub supervisor: &'a Supervisor,
    pub time_limit: Duration,
}

pub enum Verdict {
    Accepted { time: Duration },
    Rejected(Finding),
}

/// An instance that breaks the program, and how.
pub struct Finding {
    pub solved: Solved,
    pub fault: Fault,
    pub run: Run,
}

pub enum Fault {
    Answer(Objection),
    Crash(ExitStatus),
    TimeOut(Duration),
    Flood(usize),
}

impl Judge<'_> {
    pub fn judge(&self, solved: Solved) -> Result<Verdict, Halt> {
        let output = SPARE_OUTPUT + OUTPUT_PER_NUMBER * solved.answer.len();
        let input = input_file(&solved.instance)
            .map_err(|error| Halt::failed("write a temporary file", error))?;
        let mut command = self.program.command();
        command.stdin(input);
        let run = self.supervisor.run(command, Allowance { time: self.time_limit, output });
        let run = run.map_err(|halt| halt.advised(|| self.program.advice()))?;

        let fault = match run.ending {
            Ending::TimedOut => Fault::TimeOut(self.time_limit),
            Ending::Flooded => Fault::Flood(output),
            Ending::Exited(status) if !status.success() => Fault::Crash(status),
            Ending::Exited(_) => match solved.mark(self.contest, &mut run.stdout.as_slice()) {
                Ok(None) => return Ok(Verdict::Accepted { time: run.time }),
                Ok(Some(objection)) => Fault::Answer(objection),
                Err(diagnostic) => return Err(Halt::Failed(diagnostic.into())),
            },
        };
        Ok(Verdict::Rejected(Finding { solved, fault, run }))
    }

    /// Believes a time-out only if it happens twice: the first may be the machine's fault.
    pub fn judge_fairly(&self, solved: Solved) -> Result<Verdict, Halt> {
        match self.judge(solved)? {
            Verdict::Rejected(finding) if finding.is_time_out() => self.judge(finding.solved),
            verdict => Ok(verdict),
        }
    }
}

impl Finding {
    pub fn is_time_out(&self) -> bool {
        matches!(self.fault, Fault::TimeOut(_))
    }
}

/// A file, as judges give, and unlike a pipe it cannot block us if it is never read.
fn input_file(instance: &[u64]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    Printer::fill(&mut file, |printer| printer.counted(instance.iter().copied()))?;
    file.rewind()?;
    Ok(file)
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer(objection) => objection.fmt(f),
            Self::Crash(status) => write!(f, "crash: {status}"),
            Self::TimeOut(limit) => {
                write!(f, "time-out: still running after {} s", limit.as_secs_f64())
            }
            Self::Flood(bytes) => write!(f, "too much output: more than {bytes} bytes"),
        }
    }
}
