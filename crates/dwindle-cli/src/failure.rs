//! The ways a run can end badly.

use std::fmt::Display;
use std::io;

use dwindle_kit::Diagnostic;

/// Why a verb stopped.
#[derive(Debug)]
pub enum Failure {
    /// Bad input or a failed run.
    Run(Diagnostic),
    /// The judge could not go on.
    Judge(Box<dwindle_judge::Error>),
    /// Arguments that parse, but make no sense.
    Usage(Diagnostic),
    /// Arguments that do not parse.
    Arguments(clap::Error),
    /// An outcome with a status of its own, which the verb has already described.
    Verdict(u8),
    /// Whoever was reading the output has had enough, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub fn run(message: impl Display) -> Self {
        Diagnostic::new(message).into()
    }

    pub fn usage(message: impl Display) -> Self {
        Self::Usage(Diagnostic::new(message))
    }

    /// Adds what to do about it.
    pub fn help(self, help: impl Display) -> Self {
        match self {
            Self::Run(diagnostic) => Self::Run(diagnostic.help(help)),
            Self::Usage(diagnostic) => Self::Usage(diagnostic.help(help)),
            other => other,
        }
    }

    /// What an error means when writing to the file or stream of this name.
    pub fn writing(name: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::run(format_args!("cannot write {name}: {error}")),
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Run(diagnostic)
    }
}

impl From<dwindle_judge::Error> for Failure {
    fn from(error: dwindle_judge::Error) -> Self {
        Self::Judge(Box::new(error))
    }
}
