//! One run of a program on one input, with what its standard error shows.

use super::{Case, Cause, Interaction, Kind, Protocol, Verdict, interaction, runtime, sanitizer};
use crate::Result;
use crate::build::Program;
use crate::run::{Cutoffs, Ending, Job, Limits, Run, Stop, Timer};

pub struct Execution {
    /// Its `stdout` is the output, whichever way the protocol takes that.
    pub run: Run,
    /// The names that it left in its folder.
    pub files: Vec<String>,
    pub causes: Vec<Cause>,
    /// Why the language's runtime ended the program or, with the status 0, one of its threads.
    pub last_words: Option<Cause>,
    pub interaction: Option<Interaction>,
}

impl From<Run> for Execution {
    fn from(run: Run) -> Self {
        Self { run, files: Vec::new(), causes: Vec::new(), last_words: None, interaction: None }
    }
}

impl Execution {
    /// `adjust` may add arguments and variables.
    pub fn of(
        program: &Program,
        protocol: &Protocol,
        case: Case,
        cutoffs: Cutoffs,
        adjust: impl FnOnce(&mut Job) + Send,
    ) -> Result<Self> {
        let execution = if let Protocol::Interactive(interactor) = protocol {
            let (run, it) = interaction::run(program, &**interactor, case, cutoffs, adjust)?;
            Self { interaction: Some(it), ..run.into() }
        } else {
            program.with_workspace(|workspace| {
                protocol.prepare(workspace, program, case.input)?;
                let mut run = program.run(workspace, cutoffs, |job| {
                    adjust(job);
                    protocol.adjust(job, workspace);
                })?;
                Ok(Self { files: protocol.collect(workspace, &cutoffs, &mut run), ..run.into() })
            })?
        };
        let mut execution = execution.with_last_words(program);
        let stderr = String::from_utf8_lossy(&execution.run.stderr);
        execution.causes = sanitizer::causes(&stderr, program.source());
        execution.causes.extend(execution.last_words.clone());
        Ok(execution)
    }

    pub fn with_last_words(self, program: &Program) -> Self {
        let Ending::Exited(status) = self.run.ending else { return self };
        let stderr = String::from_utf8_lossy(&self.run.stderr);
        Self { last_words: runtime::cause(&stderr, status, program.source()), ..self }
    }

    /// The verdict, if the output need not even be looked at.
    pub fn failure(&self, limits: &Limits) -> Option<Verdict> {
        let Run { ending, usage, .. } = self.run;
        let is_over_memory = limits.memory.is_some() && usage.memory > limits.memory;
        Some(match ending {
            Ending::Stopped(stop @ (Stop::Output | Stop::Files | Stop::Tasks)) => {
                Verdict::Exceeded(stop)
            }
            _ if is_over_memory || self.has(Kind::OutOfMemory) => Verdict::Exceeded(Stop::Memory),
            _ if usage.processor > limits.time => Verdict::Exceeded(Stop::Time(Timer::Processor)),
            Ending::Stopped(stop) => Verdict::Exceeded(stop),
            Ending::Exited(status) if !status.success() => Verdict::Crash(status),
            Ending::Exited(_) => {
                return self.ruling().filter(|it| it.share() == Some(0.0)).cloned();
            }
        })
    }

    /// The interactor's verdict, if it gave one.
    pub fn ruling(&self) -> Option<&Verdict> {
        self.interaction.as_ref()?.verdict.as_ref()
    }

    pub fn bad_access(&self) -> Option<&Cause> {
        self.causes.iter().find(|cause| cause.kind.is_bad_access())
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.causes.iter().any(|cause| cause.kind == kind)
    }

    /// Why a run of the checked build shows less than it should, if it does.
    pub fn obstacle(&self) -> Option<&'static str> {
        let is_given_up = matches!(self.run.ending, Ending::Stopped(Stop::Time(_) | Stop::Memory));
        is_given_up.then_some("the sanitizers take too much time or memory on some inputs")
    }

    /// Whether the checked build looked for a number that is not there, except at the end of a loop.
    pub fn has_missed_a_number(&self) -> bool {
        String::from_utf8_lossy(&self.run.stderr).contains("\ninput: a number is missing\n")
    }

    pub fn is_silent(&self) -> bool {
        self.interaction.is_none() && self.run.stdout.trim_ascii().is_empty()
    }
}
