//! How a program gets its input and gives its output.

use std::fmt;
use std::sync::Arc;

use super::Verdict;
use crate::run::{Cutoffs, Ending, Job, Link, Run, Stop, Workspace};
use crate::{JuryError, Result};

#[derive(Clone, Default)]
pub enum Protocol {
    #[default]
    Streams,
    Files(FileNames),
    /// It may use those files or the streams.
    Either(FileNames),
    /// Its streams lead to another program, which has the input.
    Interactive(Arc<dyn Interactor>),
}

#[derive(Clone)]
pub struct FileNames {
    pub input: String,
    pub output: String,
}

/// What one run is on.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub input: &'a [u8],
    /// Only an interactor gets this.
    pub answer: Option<&'a [u8]>,
}

pub trait Interactor: Send + Sync {
    /// Runs it with that link for its streams.
    fn run(&self, case: Case, link: Arc<Link>) -> Result<Ruling>;

    /// Fails if it has accepted a program, but its last line says otherwise.
    fn refuse_rejection(&self, farewell: &[u8], input: &[u8]) -> Result<()>;

    /// `what` is what it did wrong.
    fn error(&self, what: &str, input: &[u8]) -> JuryError;
}

pub struct Ruling {
    /// It is an error if the interactor failed.
    pub verdict: Result<Verdict>,
    /// What it left to be checked.
    pub output: Vec<u8>,
}

impl FileNames {
    /// NAME.in and NAME.out.
    pub fn of(stem: &str) -> Self {
        Self { input: format!("{stem}.in"), output: format!("{stem}.out") }
    }

    /// Whether a file may be called so. It cannot lead out of a folder.
    pub fn is_plain(name: &str) -> bool {
        let is_letter = |it: char| it.is_alphanumeric() || it == '_';
        name.starts_with(is_letter) && name.chars().all(|it| is_letter(it) || "-.".contains(it))
    }

    /// The NAME, if they are called so.
    pub fn stem(&self) -> Option<&str> {
        self.input
            .strip_suffix(".in")
            .filter(|&stem| self.output.strip_suffix(".out") == Some(stem))
    }
}

/// As `--file-io` takes them.
impl fmt::Display for FileNames {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.stem() {
            Some(stem) => out.write_str(stem),
            None => write!(out, "{},{}", self.input, self.output),
        }
    }
}

impl<'a> From<&'a [u8]> for Case<'a> {
    fn from(input: &'a [u8]) -> Self {
        Self { input, answer: None }
    }
}

impl Protocol {
    /// The same for a program of the jury's, which need not follow the contest's rules.
    pub fn for_jury(&self) -> Self {
        self.names().map_or_else(|| self.clone(), |names| Self::Either(names.clone()))
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self, Self::Interactive(_))
    }

    /// The file that the output must be in, if any.
    pub fn output_file(&self) -> Option<&str> {
        let Self::Files(names) = self else { return None };
        Some(&names.output)
    }

    pub fn is_output_file(&self, file: &str) -> bool {
        self.names().is_some_and(|names| names.output == file)
    }

    /// Puts the input in its place.
    pub(super) fn prepare(&self, workspace: &Workspace, input: &[u8]) -> Result<()> {
        if let Some(names) = self.names() {
            workspace.write(&names.input, input)?;
        }
        if let Self::Files(_) = self { Ok(()) } else { workspace.set_input(input) }
    }

    /// A command would otherwise start in the user's folder, where the input is not.
    pub(super) fn adjust(&self, job: &mut Job, workspace: &Workspace) {
        if self.names().is_some() {
            job.start_in(workspace);
        }
    }

    /// Puts the output in `run.stdout`, and gives the names of the files that the program left.
    pub(super) fn collect(
        &self,
        workspace: &Workspace,
        cutoffs: &Cutoffs,
        run: &mut Run,
    ) -> Vec<String> {
        let mut files = workspace.files();
        let Some(names) = self.names() else { return files };
        match (workspace.read(&names.output, cutoffs.output), self) {
            (None, Self::Either(_)) => {}
            (output, _) => run.stdout = output.unwrap_or_default(),
        }
        if run.stdout.len() as u64 > cutoffs.output {
            run.ending = Ending::Stopped(Stop::Output);
        }
        files.retain(|file| *file != names.input);
        files
    }

    pub fn names(&self) -> Option<&FileNames> {
        match self {
            Self::Streams | Self::Interactive(_) => None,
            Self::Files(names) | Self::Either(names) => Some(names),
        }
    }
}
