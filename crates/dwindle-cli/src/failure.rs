//! The ways a run can end badly, and the exit status of each.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use crate::console;
use crate::text::Diagnostic;

/// Why a verb stopped.
#[derive(Debug)]
pub enum Failure {
    /// Bad input or a failed run.
    Run(Diagnostic),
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

    /// What an error means when writing to the file or stream of this name.
    pub fn writing(name: &str, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::run(format_args!("cannot write {name}: {error}")),
        }
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self, statuses: Statuses) -> ExitCode {
        ExitCode::from(match self {
            Self::Run(diagnostic) => {
                console::error(&diagnostic);
                statuses.failed
            }
            Self::Usage(diagnostic) => {
                console::error(&diagnostic);
                statuses.misused
            }
            Self::Arguments(error) => {
                // With standard error gone, the status is all that can still be said.
                let _ = error.print();
                statuses.misused
            }
            Self::Verdict(status) => status,
            Self::ClosedPipe => 0,
        })
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Run(diagnostic)
    }
}

/// The exit statuses of a failed run and of bad usage.
#[derive(Clone, Copy)]
pub struct Statuses {
    pub failed: u8,
    pub misused: u8,
}

impl Statuses {
    /// To a judge, 1 and 2 blame the contestant, so testlib's verbs give 3 for any trouble of their
    /// own. That includes arguments which do not parse, hence the look at the raw verb.
    pub fn of_this_run() -> Self {
        match std::env::args_os().nth(1) {
            Some(verb) if verb == "check" || verb == "validate" => Self { failed: 3, misused: 3 },
            _ => Self { failed: 1, misused: 2 },
        }
    }
}
