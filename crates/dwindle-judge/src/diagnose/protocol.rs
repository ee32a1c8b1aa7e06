//! How a program gets its input and gives its output.

use std::mem;
use std::sync::Arc;

use super::{FileNames, Verdict};
use crate::build::Program;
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
    pub(super) fn prepare(
        &self,
        workspace: &Workspace,
        program: &Program,
        input: &[u8],
    ) -> Result<()> {
        if let Some(names) = self.names() {
            workspace.write(&names.input, input)?;
            for spelling in names.spellings_of_input(program.source()) {
                workspace.alias(&names.input, &spelling);
            }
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
        files.retain(|file| !names.are_same(file, &names.input));
        let output = files.iter_mut().find(|file| names.are_same(file, &names.output));
        let output = output.map(|file| mem::replace(file, names.output.clone()));
        match (workspace.read(output.as_ref().unwrap_or(&names.output), cutoffs.output), self) {
            (None, Self::Either(_)) => {}
            (output, _) => run.stdout = output.unwrap_or_default(),
        }
        if run.stdout.len() as u64 > cutoffs.output {
            run.ending = Ending::Stopped(Stop::Output);
        }
        files
    }

    pub fn names(&self) -> Option<&FileNames> {
        match self {
            Self::Streams | Self::Interactive(_) => None,
            Self::Files(names) | Self::Either(names) => Some(names),
        }
    }
}
