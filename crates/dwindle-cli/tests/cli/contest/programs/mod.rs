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

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

use crate::support::{Folder, Run, command, run};

/// One of the programs, with an empty folder to run in.
pub struct Program {
    pub folder: Folder,
    pub path: PathBuf,
}

impl Program {
    pub fn source(name: &str) -> String {
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/contest/programs");
        fs::read_to_string(sources.join(name).with_extension("rs")).unwrap()
    }

    /// Each is compiled once for all of the tests.
    pub fn build(name: &'static str) -> Self {
        static BUILT: Mutex<Vec<&str>> = Mutex::new(Vec::new());
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension(EXE_EXTENSION);
        let mut built = BUILT.lock().unwrap();
        if !built.contains(&name) {
            let flags = ["-", "--edition=2024", "-Copt-level=1", "-o"];
            // Another run of the tests may be using the file, so it is replaced in one step.
            let draft = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
            let draft = draft.path().join(path.file_name().unwrap());
            run(rustc().args(flags).arg(&draft), Self::source(name)).output();
            fs::rename(draft, &path).unwrap();
            built.push(name);
        }
        Self { folder: Folder::new(&[]), path }
    }

    /// `dwindle stress` on this program, in its folder.
    pub fn under_stress(&self, options: &str, arguments: &str) -> Command {
        let mut command = command(format!("stress {options} --"));
        command
            .arg(&self.path)
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.folder.path());
        command
    }

    pub fn stress(&self, options: &str, arguments: &str, input: &str) -> Run {
        run(&mut self.under_stress(options, arguments), input)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.file(name)
    }
}

pub fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}
