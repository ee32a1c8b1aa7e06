//! From a source file or a command to something that can be run.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use dwindle_kit::Diagnostic;
use tempfile::TempDir;

use super::Halt;
use super::process::{Allowance, Ending, Supervisor};

const BUILD: Allowance = Allowance { time: Duration::from_secs(120), output: 1 << 20 };

/// Finds syntax errors without running the file or leaving a cache beside it.
const PYTHON_CHECK: &str =
    "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// As judges build: optimised, and with the macro that turns off a contestant's local set-up.
const LANGUAGES: &[Language] = &[
    Language {
        extensions: &["cpp", "cc", "cxx"],
        tool: if cfg!(windows) { "g++" } else { "c++" },
        variable: "CXX",
        flags: &["-O2", "-std=gnu++2a", "-DONLINE_JUDGE"],
        product: Product::Executable { libraries: &[] },
    },
    Language {
        extensions: &["c"],
        tool: if cfg!(windows) { "gcc" } else { "cc" },
        variable: "CC",
        flags: &["-O2", "-DONLINE_JUDGE"],
        product: Product::Executable { libraries: &["-lm"] },
    },
    Language {
        extensions: &["rs"],
        tool: "rustc",
        variable: "RUSTC",
        flags: &["-O", "--edition=2021", "--crate-name=main"],
        product: Product::Executable { libraries: &[] },
    },
    Language {
        extensions: &["py"],
        tool: if cfg!(windows) { "python" } else { "python3" },
        variable: "PYTHON",
        flags: &["-c", PYTHON_CHECK],
        product: Product::Script,
    },
];

struct Language {
    extensions: &'static [&'static str],
    tool: &'static str,
    /// The environment variable that names another tool.
    variable: &'static str,
    flags: &'static [&'static str],
    product: Product,
}

enum Product {
    Executable {
        libraries: &'static [&'static str],
    },
    /// The tool only checks the source, and later runs it.
    Script,
}

/// A file in a language that we can build.
#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    language: &'static Language,
}

/// A command, with any files that were built for it.
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    _built: Option<TempDir>,
}

impl Source {
    pub fn new(path: PathBuf) -> Result<Self, String> {
        let extension = path.extension().unwrap_or_default();
        let claims = |each: &&Language| each.extensions.iter().any(|&known| known == extension);
        let Some(language) = LANGUAGES.iter().find(claims) else {
            let known: Vec<_> =
                LANGUAGES.iter().flat_map(|each| each.extensions).copied().collect();
            return Err(format!(
                "a source file ends in one of .{}; put any other command after `--`",
                known.join(", .")
            ));
        };
        Ok(Self { path, language })
    }

    pub fn build(&self, supervisor: &Supervisor) -> Result<Program, Halt> {
        let Language { tool, variable, flags, product, .. } = self.language;
        let shown = self.path.display();
        File::open(&self.path).map_err(|error| {
            Halt::unrunnable(Diagnostic::new(format_args!("cannot read {shown}: {error}")))
        })?;
        // With a folder in front, no name can be taken for a flag.
        let path = Path::new(".").join(&self.path);
        let tool = env::var_os(variable).filter(|name| !name.is_empty()).unwrap_or(tool.into());
        let folder = TempDir::with_prefix("dwindle-")
            .map_err(|error| Halt::failed("make a temporary folder", error))?;

        let mut command = Command::new(&tool);
        // A compiler that is killed leaves its temporary files behind.
        command.args(*flags).arg(&path).stdin(Stdio::null()).env("TMPDIR", folder.path());
        let program = match product {
            Product::Script => Program::new(tool, vec![path.into()]),
            Product::Executable { libraries } => {
                let executable = folder.path().join(format!("main{}", env::consts::EXE_SUFFIX));
                command.arg("-o").arg(&executable).args(*libraries);
                Program::new(executable.into(), Vec::new())
            }
        };

        let advice = || Some(format!("install it, or name another program in {variable}"));
        let run = supervisor.run(command, BUILD).map_err(|halt| halt.advised(advice))?;
        let message = match run.ending {
            Ending::Exited(status) if status.success() => {
                return Ok(Program { _built: Some(folder), ..program });
            }
            Ending::TimedOut => format!("cannot build {shown} within {:?}", BUILD.time),
            Ending::Exited(_) | Ending::Flooded => format!("cannot build {shown}"),
        };
        let log = [run.stdout, run.stderr].concat();
        Err(Halt::Unrunnable { diagnostic: Diagnostic::new(message), log })
    }
}

impl Program {
    pub fn new(name: OsString, arguments: Vec<OsString>) -> Self {
        Self { name, arguments, _built: None }
    }

    /// What to do about a program that will not start, if its name shows why.
    pub fn advice(&self) -> Option<String> {
        let (path, name) = (Path::new(&self.name), self.name.display());
        if path.is_file() {
            let is_bare = path.file_name() == Some(&self.name);
            is_bare.then(|| format!("write ./{name} for the file in this folder"))
        } else {
            let advice = "no shell splits this, so if it is several words, leave out the quotes";
            name.to_string().contains(' ').then(|| advice.to_owned())
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments);
        command
    }
}
