//! The `dwindle` command.
//!
//! Dependencies point one way: `commands` → `report` → `args` → `judge` → `io` → the kit → the library.

mod args;
mod cli;
mod commands;
mod failure;
mod io;
mod judge;
#[cfg(target_os = "linux")]
mod mapping;
mod memory;
mod report;

use std::process::ExitCode;

use crate::failure::Failure;
use crate::io::console;

fn main() -> ExitCode {
    // To a judge, 1 and 2 blame the contestant, so testlib's verbs give 3 for any trouble of their
    // own. That includes arguments which do not parse, hence the look at the raw verb.
    let (failed, misused) = match std::env::args_os().nth(1) {
        Some(verb) if verb == "check" || verb == "validate" => (3, 3),
        #[cfg(unix)]
        Some(flag) if flag == judge::process::warden::FLAG => {
            let orders: Vec<_> = std::env::args_os().skip(2).collect();
            return judge::process::warden::serve(&orders).map_or(ExitCode::FAILURE, |()| 0.into());
        }
        _ => (1, 2),
    };
    memory::exit_on_exhaustion_with(failed);
    ExitCode::from(match cli::run() {
        Ok(()) | Err(Failure::ClosedPipe) => 0,
        Err(Failure::Run(diagnostic)) => {
            console::error(&diagnostic);
            failed
        }
        Err(Failure::Usage(diagnostic)) => {
            console::error(&diagnostic);
            misused
        }
        Err(Failure::Arguments) => misused,
        Err(Failure::Verdict(status)) => status,
    })
}
