//! From a source file or a command to something that can be run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use dwindle_kit::Diagnostic;

use super::Halt;
use super::language::{self, Build, Language};
use super::process::{self, Cutoffs, Ending, Stop};
use crate::io::Scratch;

const BUILD_TIME: Duration = Duration::from_secs(120);
const BUILD_MEMORY: u64 = 4 << 30;

/// A file in a language that we can build.
#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
}

/// A command, with any files that were built for it.
pub struct Program {
    /// Never empty.
    words: Vec<OsString>,
    pub source: Option<Source>,
    /// What its compiler said.
    pub log: Vec<u8>,
    _built: Option<Scratch>,
}

impl Source {
    pub fn new(path: PathBuf) -> Result<Self, String> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let claims = |each: &&Language| each.extensions.iter().any(|&known| known == extension);
        let Some(language) = language::ALL.iter().find(claims) else {
            let known: Vec<_> =
                language::ALL.iter().flat_map(|each| each.extensions).copied().collect();
            return Err(format!("a source file ends in one of .{}", known.join(", .")));
        };
        Ok(Self { path, language })
    }

    /// The same source alone in `folder`, where it can neither include nor import its neighbours.
    pub fn copied_to(&self, folder: &Scratch) -> Result<Self, Halt> {
        let path = folder.path().join("main").with_extension(self.language.extensions[0]);
        fs::copy(&self.path, &path).map_err(|error| self.unreadable(&error))?;
        Ok(Self { path, ..*self })
    }

    /// `stack` is in bytes.
    pub fn build(&self, flags: &[impl AsRef<str>], stack: u64) -> Result<Program, Halt> {
        let Language { tool, defaults, prepare, .. } = self.language;
        File::open(&self.path).map_err(|error| self.unreadable(&error))?;
        let folder = super::scratch()?;
        let given = || flags.iter().map(AsRef::as_ref);
        let name = |flag: &'_ str| flag.split('=').next().map(str::to_owned);
        let defaults = defaults.iter().filter(|ours| given().all(|flag| name(flag) != name(ours)));
        let build = Build {
            // With a folder in front, no name can be taken for a flag.
            source: &Path::new(".").join(&self.path),
            folder: folder.path(),
            flags: &defaults.copied().chain(given()).collect::<Vec<_>>(),
            stack,
        };
        let mut compiler = Command::new(tool.program());
        let words = prepare(&build, &mut compiler).map_err(|error| self.unreadable(&error))?;
        // A compiler that is killed leaves its temporary files behind.
        compiler.env("TMPDIR", folder.path());

        let (time, memory) = (Some(BUILD_TIME), Some(BUILD_MEMORY));
        let cutoffs = Cutoffs {
            processor: time,
            asleep: time,
            memory,
            output: 1 << 20,
            ..Cutoffs::default()
        };
        let advice = || Some(format!("install it, or name another program in {}", tool.variable));
        let run = process::run(compiler, None, cutoffs).map_err(|halt| halt.advised(advice))?;
        let log = [run.stdout, run.stderr].concat();
        let within = match run.ending {
            Ending::Exited(status) if status.success() => {
                return Ok(Program {
                    words,
                    source: Some(self.clone()),
                    log,
                    _built: Some(folder),
                });
            }
            Ending::Stopped(Stop::Time(_)) => format!(" within {BUILD_TIME:?}"),
            Ending::Stopped(Stop::Memory) => " within the memory that a compiler may use".into(),
            Ending::Exited(_) | Ending::Stopped(Stop::Output) => String::new(),
        };
        let diagnostic =
            Diagnostic::new(format_args!("cannot build {}{within}", self.path.display()));
        Err(Halt::Unbuilt { diagnostic, log })
    }

    fn unreadable(&self, error: &io::Error) -> Halt {
        let path = self.path.display();
        Halt::Unrunnable(Diagnostic::new(format_args!("cannot read {path}: {error}")))
    }
}

impl Program {
    /// `words` are a command and its arguments.
    pub fn given(words: Vec<OsString>) -> Self {
        Self { words, source: None, log: Vec::new(), _built: None }
    }

    /// What to do about a program that will not start, if its name shows why.
    pub fn advice(&self) -> Option<String> {
        let (path, name) = (Path::new(&self.words[0]), self.words[0].display());
        if path.is_file() {
            let is_bare = path.file_name() == Some(path.as_os_str());
            is_bare.then(|| format!("write ./{name} for the file in this folder"))
        } else {
            let advice = "no shell splits this, so if it is several words, leave out the quotes";
            name.to_string().contains(' ').then(|| advice.to_owned())
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }
}
