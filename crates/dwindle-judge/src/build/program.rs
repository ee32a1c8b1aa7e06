//! Something that can be run on an input.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::cache::Entry;
use super::{Checks, Kind, Platform, Source, checks};
use crate::run::{Cutoffs, Job, Run, Workspace, WorkspacePool};
use crate::sync::locked;
use crate::{Error, MEGABYTE, Result};

const LARGEST_JVM_STACK: u64 = 1 << 30;
/// These three are for the JVM, in megabytes.
const LARGEST_YOUNG_GENERATION: u64 = 32;
const LARGEST_FIRST_HEAP: u64 = 256;
const BESIDE_HEAP: u64 = 40;

/// More standard error than this is debugging output, and too slow to search on every run.
const LONGEST_RENAMED: usize = 1 << 18;

const SEVERAL_WORDS: &str = "no shell splits this, so if it is several words, leave out the quotes";

pub struct Program {
    workspaces: WorkspacePool,
    job: Job,
    origin: Origin,
}

pub(super) enum Origin {
    Built(Box<Built>),
    /// It came ready to run, under this name.
    Executable(String),
    /// It shares the user's folder with its other runs, so they take turns.
    Command(Mutex<()>),
}

pub struct Built {
    pub source: Source,
    /// What the compiler said.
    pub log: String,
    pub standard: Option<Unusual>,
    pub platform: Platform,
    pub checks: Checks,
    pub(super) copy: Option<PathBuf>,
    pub(super) _files: (Workspace, Option<Entry>),
}

/// The standard that a source was built as, and why that is not the usual one.
pub enum Unusual {
    /// The source builds only as this.
    Needed(&'static str),
    /// The compiler has nothing newer.
    Old(String),
}

impl Program {
    pub(super) fn new(job: Job, origin: Origin) -> Self {
        Self { workspaces: WorkspacePool::default(), job, origin }
    }

    /// `words` are a command and its arguments. It runs in our folder, and is not confined.
    pub fn command(words: Vec<OsString>) -> Self {
        let mut job = Job { command: words, ..Job::default() };
        job.set("ONLINE_JUDGE", "1");
        Self::new(job, Origin::Command(Mutex::default()))
    }

    pub fn built(&self) -> Option<&Built> {
        match &self.origin {
            Origin::Built(built) => Some(built),
            Origin::Executable(_) | Origin::Command(_) => None,
        }
    }

    /// Whether its `long` has 64 bits, where its judge's has 32.
    pub fn has_wider_long(&self) -> bool {
        self.built().is_some_and(|built| built.platform == Platform::WindowsWithNativeLong)
    }

    pub fn is_confined(&self) -> bool {
        self.job.confinement.is_some()
    }

    pub fn source(&self) -> Option<&Source> {
        self.built().map(|built| &built.source)
    }

    pub fn name(&self) -> String {
        match &self.origin {
            Origin::Built(built) => built.source.name.clone(),
            Origin::Executable(name) => name.clone(),
            Origin::Command(_) => self.job.command[0].display().to_string(),
        }
    }

    /// `work` gets an empty workspace, for one run.
    pub fn with_workspace<T>(&self, work: impl FnOnce(&Workspace) -> Result<T>) -> Result<T> {
        self.workspaces.with_workspace(&self.job, work)
    }

    /// `adjust` may add arguments and variables.
    pub fn run(
        &self,
        workspace: &Workspace,
        cutoffs: Cutoffs,
        adjust: impl FnOnce(&mut Job),
    ) -> Result<Run> {
        let mut job = Job { cutoffs, ..self.job.clone() };
        adjust(&mut job);
        let built = match &self.origin {
            Origin::Built(built) => built,
            Origin::Executable(_) => {
                job.start_in(workspace);
                return job.run(workspace);
            }
            Origin::Command(turn) => {
                let _turn = locked(turn);
                if job.folder.is_some() {
                    make_absolute(&mut job.command);
                }
                return job.run(workspace).map_err(|error| self.with_advice(error));
            }
        };
        if built.source.language.kind == Kind::Java {
            job.command.splice(1..1, jvm_sizes(&cutoffs));
        }
        // Programs look at these to tell a judge from their author's machine.
        if job.hides_environment {
            job.set("HOME", workspace.folder());
            job.set("USER", "judge");
        }
        job.start_in(workspace);
        let mut run = job.run(workspace)?;
        if let (Some(copy), 1..LONGEST_RENAMED) = (&built.copy, run.stderr.len()) {
            let stderr = String::from_utf8_lossy(&run.stderr);
            run.stderr = super::with_own_name(&stderr, copy, &built.source).into();
        }
        if built.checks == Checks::WithoutSanitizers
            && let Some(stderr) =
                checks::with_lines(&String::from_utf8_lossy(&run.stderr), job.command[0].as_ref())
        {
            run.stderr = stderr.into();
        }
        Ok(run)
    }

    /// Says what to do about a command that will not start, if its name shows why.
    fn with_advice(&self, error: Error) -> Error {
        let (word, name) = (&self.job.command[0], self.name());
        match Path::new(word).is_file() {
            true if is_bare(word) => {
                error.help(format!("write ./{name} for the file in this folder"))
            }
            false if name.contains(' ') => error.help(SEVERAL_WORDS),
            _ => error,
        }
    }
}

/// Whether the system would look for a program of this name on the `PATH`.
fn is_bare(word: &OsStr) -> bool {
    Path::new(word).components().count() == 1
}

/// For a command that starts in another folder: the words that name files in ours still do.
fn make_absolute(words: &mut [OsString]) {
    for (position, word) in words.iter_mut().enumerate() {
        if Path::new(word).is_file()
            && (position > 0 || !is_bare(word))
            && let Ok(path) = std::path::absolute(&word)
        {
            *word = path.into();
        }
    }
}

/// The JVM ignores the system's limit on the stack. Garbage fills whatever heap it has, so that must
/// stay within the limit on memory. A heap that starts too small is collected too often.
fn jvm_sizes(&Cutoffs { stack, memory, .. }: &Cutoffs) -> impl Iterator<Item = OsString> {
    // A run is cut off at twice its limit.
    let limit = memory.unwrap_or(u64::MAX) / 2 / MEGABYTE;
    let young = (limit / 16).clamp(1, LARGEST_YOUNG_GENERATION);
    let most = limit.saturating_sub(BESIDE_HEAP).max(4 * young);
    let heap = (most / 2).min(LARGEST_FIRST_HEAP);
    let most = memory.map(|_| format!("-Xmx{most}m"));
    let stack = stack.map(|bytes| format!("-Xss{}", bytes.min(LARGEST_JVM_STACK)));
    [format!("-Xmn{young}m"), format!("-Xms{heap}m")]
        .into_iter()
        .chain(most)
        .chain(stack)
        .map(Into::into)
}
