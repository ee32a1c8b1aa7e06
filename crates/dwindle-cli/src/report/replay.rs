//! Telling the user where a failing input came from, and how to run it again.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use dwindle_kit::cases::{Case, Solved};
use dwindle_kit::printable;
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::write::Printer;

use super::stress::Line;
use crate::args::origin;
use crate::io::shell;
use crate::judge::inquiry::Culprit;
use crate::judge::trial::Fault;

/// An input of more values than this is too long to spell out in a command.
const SPELLED_OUT: usize = 16;

pub struct Replay<'a> {
    pub contest: &'a Contest,
    /// The arguments that say how to judge, and then what.
    pub arguments: Vec<OsString>,
    /// A file that already holds the failing input.
    pub file: Option<&'a Path>,
}

impl Replay<'_> {
    /// The lines that end a report.
    pub fn lines(&self, culprit: &Culprit) -> Vec<Line> {
        let Culprit { finding, origin, is_shrunk, .. } = culprit;
        let instance = &finding.trial.solved.instance;
        let mut lines = Vec::new();
        if let Some(case) = *origin {
            let label = if *is_shrunk { "shrunk from" } else { "from" };
            lines.push((label, origin::of(case, self.contest)));
        }
        let piped = |feeder| ("replay", format!("{feeder} | {}", self.command(Path::new("-"))));
        match (self.file, *origin) {
            (Some(file), _) => lines.push(("replay", self.command(file))),
            _ if instance.len() <= SPELLED_OUT => {
                let values: String = instance.iter().map(|value| format!(" {value}")).collect();
                lines.push(piped(format!("echo {}{values}", instance.len())));
            }
            (_, Some(case @ Case::Generated(_))) if !is_shrunk => {
                lines.push(piped(origin::of(case, self.contest)));
            }
            _ => match self.keep(&finding.trial.solved) {
                Ok(file) => {
                    lines.push(("saved", printable(&file.to_string_lossy()).into_owned()));
                    lines.push(("replay", self.command(&file)));
                }
                Err(error) => {
                    lines.push(("not saved", format!("{error}; name a file with --save")))
                }
            },
        }
        if let Fault::TimeOut(_) = finding.fault {
            let help = "--cpu-limit or --time-limit allows more time; --max-n keeps inputs short";
            let more = if self.contest.has_free_values { ", and --max small" } else { "" };
            lines.push(("help", format!("{help}{more}")));
        }
        lines
    }

    /// In the temporary folder, so that no run litters the user's own.
    fn keep(&self, solved: &Solved) -> io::Result<PathBuf> {
        let prefix = format!("dwindle-{}-", self.contest.problem.name);
        let mut file = tempfile::Builder::new().prefix(&prefix).suffix(".in").tempfile()?;
        Printer::fill(&mut file, |printer| solved.print_input(printer))?;
        Ok(file.keep()?.1)
    }

    fn command(&self, input: &Path) -> String {
        let words =
            ["dwindle", "stress", self.contest.problem.name, "--replay"].map(OsString::from);
        shell::command(words.iter().chain([&unlike_a_flag(input)]).chain(&self.arguments))
    }
}

pub fn unlike_a_flag(path: &Path) -> OsString {
    match path.as_os_str().as_encoded_bytes() {
        [b'-', _, ..] => Path::new(".").join(path).into(),
        _ => path.into(),
    }
}
