//! Programs to put on trial. Each is one file, and its first argument says how it goes wrong.
//!
//! They share no code with dwindle. They are modules only so that rustfmt and Clippy see them.

#[cfg(unix)]
#[expect(dead_code, reason = "it runs as a program of its own")]
mod prying;
#[expect(dead_code, reason = "it runs as a program of its own")]
mod queue;
#[expect(dead_code, reason = "it runs as a program of its own")]
mod restore;
#[expect(dead_code, reason = "it runs as a program of its own")]
mod unruly;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{Run, command, run};

/// One of the programs, built in a folder of its own.
pub struct Program {
    pub folder: TempDir,
    pub path: PathBuf,
}

impl Program {
    pub fn source(name: &str) -> PathBuf {
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/contest/programs");
        sources.join(name).with_extension("rs")
    }

    pub fn build(name: &str) -> Self {
        let (source, folder) = (Self::source(name), TempDir::new().unwrap());
        let path = folder.path().join(name).with_extension(env::consts::EXE_EXTENSION);
        run(rustc().args(["--edition=2024", "-Copt-level=1", "-o"]).args([&path, &source]), "")
            .output();
        Self { folder, path }
    }

    /// `dwindle stress` on this program, in its folder.
    pub fn under_stress(&self, options: &str, behaviour: &str) -> Command {
        let mut command = command(&format!("stress {options} --"));
        command.arg(&self.path).arg(behaviour).current_dir(&self.folder);
        command
    }

    pub fn stress(&self, options: &str, behaviour: &str, input: &str) -> Run {
        run(&mut self.under_stress(options, behaviour), input)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

pub fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}
