//! How each judge calls a checker or an interactor, and how it reads the verdict.

use std::ffi::OsString;
use std::path::Path;

use super::testlib::{self, partial};
use crate::diagnose::Verdict;
use crate::run::{Run, Workspace};

const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// Of a file in which a checker says why.
const LONGEST_MESSAGE: u64 = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Testlib,
    Kattis,
    Cms,
    Lemon,
}

/// The error says why there is no verdict, unless the status says it all.
pub type Reading = Result<Verdict, Option<String>>;

impl Style {
    pub const ALL: [Self; 4] = [Self::Testlib, Self::Kattis, Self::Cms, Self::Lemon];

    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Kattis => "kattis",
            Self::Cms => "cms",
            Self::Lemon => "lemon",
        }
    }

    pub(super) fn convention(self) -> &'static str {
        match self {
            Self::Testlib => {
                "in testlib's style it gets INPUT OUTPUT ANSWER, and exits with 0 to accept and with \
                 1 to reject; for another style, give --checker-style"
            }
            Self::Kattis => {
                "in Kattis's style it gets INPUT ANSWER FOLDER, reads the output on standard input, \
                 and exits with 42 to accept and with 43 to reject"
            }
            Self::Cms => {
                "in CMS's style it gets INPUT ANSWER OUTPUT, prints a score from 0 to 1, and exits with 0"
            }
            Self::Lemon => {
                "in Lemon's style it gets INPUT OUTPUT ANSWER POINTS SCORE REPORT, writes a number \
                 up to POINTS to the file SCORE, and exits with 0"
            }
        }
    }

    /// The files `input`, `output` and `answer` are in `folder`. Only testlib's can go without the last.
    pub(super) fn arguments(self, folder: &Path, has_answer: bool, points: f64) -> Vec<OsString> {
        let names: &[&str] = match self {
            Self::Testlib if !has_answer => &["input", "output"],
            Self::Testlib => &["input", "output", "answer"],
            Self::Kattis => &["input", "answer", ""],
            Self::Cms => &["input", "answer", "output"],
            Self::Lemon => &["input", "output", "answer", "score", "report"],
        };
        let mut arguments: Vec<_> = names.iter().map(|name| folder.join(name).into()).collect();
        if self == Self::Lemon {
            arguments.insert(3, points.to_string().into());
        }
        arguments
    }

    pub(super) fn read(
        self,
        status: i32,
        run: &Run,
        workspace: &Workspace,
        points: f64,
    ) -> Reading {
        let [stdout, stderr] = [&run.stdout, &run.stderr].map(|it| String::from_utf8_lossy(it));
        let file = |name: &str| {
            Some(String::from_utf8_lossy(&workspace.read(name, LONGEST_MESSAGE)?).into_owned())
        };
        match (self, status) {
            (Self::Testlib, _) => testlib::verdict(status, &stdout, &stderr),
            (Self::Kattis, KATTIS_ACCEPTS | KATTIS_REJECTS) => {
                if let Some(name) =
                    ["score.txt", "nextpass.in"].iter().find(|it| file(it).is_some())
                {
                    return Err(Some(format!("it writes {name}, which we cannot honour")));
                }
                let messages = ["judgemessage.txt", "teammessage.txt"].into_iter().filter_map(file);
                let mut messages = messages.chain([stderr.into(), stdout.into()]);
                let why = messages.find_map(|it| Some(it.trim().lines().last()?.to_owned()));
                let share = file("score_multiplier.txt").unwrap_or("1".into());
                match status {
                    KATTIS_ACCEPTS => scored(&share, 1.0, &why.unwrap_or_default()),
                    _ => scored("0", 1.0, why.as_deref().unwrap_or("no reason is given")),
                }
            }
            (Self::Cms, 0) => {
                let why = stderr.lines().next().filter(|it| !it.starts_with("translate:"));
                scored(&stdout, 1.0, why.unwrap_or_default())
            }
            (Self::Lemon, 0) => {
                let why = file("report").unwrap_or_default();
                scored(
                    &file("score").unwrap_or_default(),
                    points,
                    why.lines().next().unwrap_or_default(),
                )
            }
            _ => Err(None),
        }
    }
}

/// The score is on the first line of `text`.
fn scored(text: &str, most: f64, why: &str) -> Reading {
    let score = text.lines().next().unwrap_or_default().trim();
    let verdict =
        score.parse().ok().and_then(|it: f64| partial(it / most, &format!("{:.300}", why.trim())));
    verdict.ok_or_else(|| {
        Some(format!("its score must be from 0 to {most}, and it gives `{score:.40}`"))
    })
}
