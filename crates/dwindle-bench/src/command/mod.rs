//! The tables that need the `dwindle` command itself.

pub mod memory;
pub mod processes;
pub mod shapes;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::race::timed;

/// A fresh release build of the command, and a folder for its files.
pub struct Workbench {
    binary: PathBuf,
    folder: TempDir,
}

impl Workbench {
    pub fn new() -> Self {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--release", "--package", "dwindle-cli"]);
        succeed(cargo.current_dir(env!("CARGO_MANIFEST_DIR")));
        let ourselves = std::env::current_exe().expect("the benchmark has a path");
        let binary = ourselves.with_file_name("../release/dwindle");
        Self { binary, folder: tempfile::tempdir().expect("a temporary folder") }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn dwindle(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(args);
        command
    }

    /// Writes the input file with `dwindle gen`.
    fn generate(&self, problem: &str, len: usize, shape: &str) {
        let mut command = self.dwindle(&["gen", problem, "-n", &len.to_string(), "--shape", shape]);
        if problem == "queue" {
            // The treaps add up stays in 64 bits.
            command.args(["--max", "100000000000000000"]);
        }
        succeed(command.stdout(File::create(self.path("input")).unwrap()));
    }

    /// Times a program from the input file to the output file.
    fn file_to_file(&self, command: &mut Command) -> Duration {
        // Some file systems flush a file on closing if it was truncated, so each run gets a new one.
        let _ = fs::remove_file(self.path("output"));
        command.stdin(File::open(self.path("input")).unwrap());
        command.stdout(File::create(self.path("output")).unwrap());
        timed(|| succeed(command)).0
    }

    /// The values of the input file, without their count.
    fn instance(&self) -> Vec<u64> {
        let mut numbers = numbers_in(&self.path("input"));
        numbers.remove(0);
        numbers
    }
}

pub fn succeed(command: &mut Command) {
    match command.status() {
        Ok(status) => assert!(status.success(), "{command:?} failed: {status}"),
        Err(error) => panic!("cannot start {command:?}: {error}"),
    }
}

fn numbers_in(path: &Path) -> Vec<u64> {
    let text = fs::read_to_string(path).unwrap();
    text.split_ascii_whitespace().map(|word| word.parse().unwrap()).collect()
}
