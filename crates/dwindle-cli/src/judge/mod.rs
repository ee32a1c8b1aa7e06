//! Testing other people's solutions: choosing cases, running programs and marking their answers.

pub mod process;
pub mod program;
pub mod search;
pub mod trial;

use dwindle_kit::Diagnostic;

use crate::failure::Failure;

/// Why judging could not go on.
#[derive(Debug)]
pub enum Halt {
    /// The user asked us to stop.
    Interrupted,
    /// The program could not be built or started. `log` is what its compiler said.
    Unrunnable { diagnostic: Diagnostic, log: Vec<u8> },
    /// Trouble of our own.
    Failed(Failure),
}

impl Halt {
    fn unrunnable(diagnostic: Diagnostic) -> Self {
        Self::Unrunnable { diagnostic, log: Vec::new() }
    }

    /// Adds any advice there is to a failure to start.
    fn advised(self, advice: impl FnOnce() -> Option<String>) -> Self {
        match self {
            Self::Unrunnable { diagnostic, log } => {
                let diagnostic = advice().into_iter().fold(diagnostic, Diagnostic::help);
                Self::Unrunnable { diagnostic, log }
            }
            other => other,
        }
    }

    fn failed(action: &str, error: std::io::Error) -> Self {
        Self::Failed(Failure::run(format_args!("cannot {action}: {error}")))
    }
}
