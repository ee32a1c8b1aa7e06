//! Testing other people's solutions: choosing cases, running programs and marking their answers.

pub mod answer;
pub mod plan;
pub mod process;
pub mod program;
pub mod search;
mod shrink;
pub mod trial;

use crate::failure::Failure;
use crate::text::Diagnostic;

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

    fn failed(action: &str, error: std::io::Error) -> Self {
        Self::Failed(Failure::run(format_args!("cannot {action}: {error}")))
    }
}
