//! Running the binary, and looking at what it did.

mod folder;
mod report;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

pub use self::folder::Folder;

pub const BINARY: &str = env!("CARGO_BIN_EXE_dwindle");

#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// `dwindle` with these arguments, which may be quoted as in a shell.
pub fn command(line: impl AsRef<str>) -> Command {
    let mut command = Command::new(BINARY);
    with_own_cache(&mut command).args(shlex::split(line.as_ref()).unwrap());
    command
}

/// The tests share one cache, which is not the user's.
fn with_own_cache(command: &mut Command) -> &mut Command {
    command.env("DWINDLE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"))
}

pub fn dwindle(line: impl AsRef<str>, input: impl AsRef<[u8]>) -> Run {
    run(&mut command(line), input)
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    with_own_cache(command).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // A refusal may come before all the input is read.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Run {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn output(self) -> String {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self.stdout
    }

    /// Asserts the status, an empty standard output, and every phrase on standard error.
    #[track_caller]
    pub fn fails(&self, status: i32, phrases: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{self:#?}");
        self.says(phrases);
    }

    #[track_caller]
    pub fn says(&self, phrases: &[&str]) {
        assert_has(&self.stderr, phrases);
    }
}

#[track_caller]
pub fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}
