//! Telling the user what the judge found.

mod excerpt;
pub mod grades;
pub mod replay;
pub mod stress;

use std::io::{self, Write};

use dwindle_kit::Diagnostic;
use dwindle_kit::cases::Objection;

use crate::io::console;
use crate::judge::quota::MEGABYTE;
use crate::judge::trial::Fault;

/// `log` is what the compiler said.
pub fn unbuilt(diagnostic: &Diagnostic, log: &[u8]) {
    console::error(diagnostic);
    if !log.is_empty() {
        // With standard error gone, the status is all that can still be said.
        let _ = io::stderr().write_all(excerpt::ends(log).as_bytes());
    }
}

fn name_of(fault: &Fault) -> &'static str {
    match fault {
        Fault::Answer(Objection::Wrong(_)) => "wrong answer",
        Fault::Answer(Objection::Format(_)) => "wrong output format",
        Fault::Crash(_) => "crash",
        Fault::TimeOut(_) => "time-out",
        Fault::Memory => "too much memory",
        Fault::Flood => "too much output",
        Fault::OutOfBounds => "out of bounds",
    }
}

/// Rounded up, so that a peak over a limit never looks level with it.
fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(MEGABYTE)
}
