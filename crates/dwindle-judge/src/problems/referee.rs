//! One call of a program that gives a verdict: a checker or an interactor.

use std::fs::{self, File, FileTimes};
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::package::Format;
use super::{Style, jury, testlib};
use crate::build::{Program, Source};
use crate::diagnose::{Execution, Verdict};
use crate::run::{Cutoffs, Ending, Job, Workspace};
use crate::{Error, JuryError, Result};

pub const INTERACTOR: &str = "interactor";

pub const REJECTS_NONE: &str = "has rejected none of the wrong outputs that it was tried on";

/// A file that was last read so long ago shows the next read, even under `relatime`.
const LONG_AGO: Duration = Duration::from_secs(1_000_000_000);

#[derive(Clone)]
pub struct Referee {
    pub role: &'static str,
    pub program: Arc<Program>,
    pub style: Style,
    /// These follow the style's own.
    pub arguments: Vec<String>,
    /// What one in Lemon's style is told that a test is worth.
    pub points: f64,
    /// The kind of package that it came in, if any.
    pub package: Option<Format>,
}

pub struct Judgement {
    pub verdict: std::result::Result<Verdict, Fault>,
    /// If not, it is shown not to have read the answer.
    pub may_have_read_answer: bool,
}

/// Why it gave no verdict.
pub struct Fault {
    pub error: Box<JuryError>,
    /// If not, it follows another convention, or gives points on another scale.
    pub is_crash: bool,
}

impl Referee {
    /// A checker's output is in its place already.
    pub fn judge(
        &self,
        workspace: &Workspace,
        input: &[u8],
        answer: Option<&[u8]>,
        cutoffs: Cutoffs,
    ) -> Result<Judgement> {
        workspace.write("input", input)?;
        // Reading an empty file leaves no trace.
        let path =
            workspace.write("answer", answer.filter(|it| !it.is_empty()).unwrap_or(b"\n"))?;
        let is_watched = mark_unread(&path).is_ok();
        let mut run = self.program.run(workspace, cutoffs, |job: &mut Job| {
            job.command.extend(self.style.arguments(
                &workspace.folder(),
                answer.is_some() || self.always_gets_answer_file(),
                self.points,
            ));
            job.command.extend(self.arguments.iter().map(Into::into));
        })?;
        // What an interactor prints is for the solution, and is no verdict.
        if self.role == INTERACTOR {
            run.stdout.clear();
        }
        // Our own read proves that this file system would have shown the program's.
        let is_unread =
            is_watched && !was_read(&path) && fs::read(&path).is_ok() && was_read(&path);
        let execution = Execution::from(run).with_last_words(&self.program);
        let verdict = self.verdict(execution, workspace, input);
        Ok(Judgement { verdict, may_have_read_answer: !is_unread })
    }

    /// If so, we see whether it reads that file when there is no answer. testlib always would, and
    /// fails by itself if it lacks one that it needs.
    pub fn always_gets_answer_file(&self) -> bool {
        let lacks_testlib =
            |source: &Source| !String::from_utf8_lossy(&source.text).contains("testlib");
        self.style != Style::Testlib || self.program.source().is_some_and(lacks_testlib)
    }

    fn verdict(
        &self,
        execution: Execution,
        workspace: &Workspace,
        input: &[u8],
    ) -> std::result::Result<Verdict, Fault> {
        let status = match execution.run.ending {
            // Python and Java end with 1 when they crash.
            Ending::Exited(status) if execution.last_words.is_none() => status.code(),
            _ => None,
        };
        let run = execution.run;
        let mut reading =
            status.ok_or(None).and_then(|it| self.style.read(it, &run, workspace, self.points));
        if self.package == Some(Format::Polygon) && testlib::gives_points(&run.stderr) {
            reading = Err(Some(
                "it gives points, and Polygon's package does not say out of how many".into(),
            ));
        }
        reading.map_err(|why| {
            let mut error = Box::new(jury::failure(self.role, &self.program, run, input));
            let crash = execution.last_words.map(|cause| cause.with_line());
            if let Some(how) = why.as_ref().map(|why| format!(": {why}")).or(crash) {
                error.message = self.error(&format!("failed{how}"), input).message;
            }
            error.help = Some(self.style.convention().into());
            Fault { error, is_crash: why.is_none() }
        })
    }

    pub fn error(&self, what: &str, input: &[u8]) -> JuryError {
        jury::error(self.role, &self.program, what, input)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Jury(fault.error)
    }
}

fn mark_unread(path: &Path) -> io::Result<()> {
    // Python's `filecmp` takes two files of one size and one time for equal, and reads neither.
    let time = SystemTime::UNIX_EPOCH + LONG_AGO;
    let times = FileTimes::new().set_accessed(time).set_modified(time);
    File::options().write(true).open(path)?.set_times(times)
}

fn was_read(path: &Path) -> bool {
    let time = fs::metadata(path).and_then(|metadata| metadata.accessed());
    !time.is_ok_and(|time| time == SystemTime::UNIX_EPOCH + LONG_AGO)
}
