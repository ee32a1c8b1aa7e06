//! Building, running, measuring and diagnosing other people's programs.

mod diagnosis;
pub mod flaw;
pub mod grading;
pub mod inquiry;
mod java;
mod language;
pub mod process;
pub mod program;
pub mod quota;
mod reduction;
pub mod search;
pub mod trial;

use dwindle_kit::Diagnostic;

use crate::failure::Failure;
use crate::io::Scratch;

/// Why judging could not go on.
#[derive(Debug)]
pub enum Halt {
    /// The user asked us to stop.
    Interrupted,
    /// The compiler refused the program, and said why in `log`.
    Unbuilt { diagnostic: Diagnostic, log: Vec<u8> },
    /// The program, or a tool that it needs, could not be read or started.
    Unrunnable(Diagnostic),
    /// Trouble of our own.
    Failed(Failure),
}

impl Halt {
    /// Adds any advice there is to a failure to start.
    fn advised(self, advice: impl FnOnce() -> Option<String>) -> Self {
        match self {
            Self::Unrunnable(diagnostic) => {
                Self::Unrunnable(advice().into_iter().fold(diagnostic, Diagnostic::help))
            }
            other => other,
        }
    }

    fn failed(action: &str, error: std::io::Error) -> Self {
        Self::Failed(Failure::run(format_args!("cannot {action}: {error}")))
    }
}

fn scratch() -> Result<Scratch, Halt> {
    Scratch::new().map_err(|error| Halt::failed("make a temporary folder", error))
}
