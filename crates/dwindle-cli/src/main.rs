//! The `dwindle` command.
//!
//! Dependencies point one way: `commands` → `judge` → `problems` → the library. `files` and `text`
//! carry numbers in and out, and know nothing of either problem.

mod cli;
mod commands;
mod console;
mod failure;
mod files;
mod judge;
mod memory;
mod problems;
mod progress;
mod text;

use std::process::ExitCode;

use crate::failure::Statuses;

fn main() -> ExitCode {
    let statuses = Statuses::of_this_run();
    memory::exit_on_exhaustion_with(statuses.failed);
    match cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(statuses),
    }
}
