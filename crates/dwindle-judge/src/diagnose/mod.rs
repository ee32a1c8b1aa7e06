//! What a run shows of a program: the verdict, and the cause and the line that compilers,
//! sanitizers and runtimes give.

mod compiler;
mod diagnosis;
mod execution;
mod file_names;
pub mod hints;
mod interaction;
mod protocol;
mod runtime;
mod sanitizer;
mod solution;
mod verdict;

pub use self::diagnosis::{Diagnosis, Evidence};
pub use self::execution::Execution;
pub use self::file_names::FileNames;
pub use self::interaction::Interaction;
pub use self::protocol::{Case, Interactor, Protocol, Ruling};
pub use self::solution::{Checked, CheckedBuild, Solution};
pub use self::verdict::{Unanswered, Verdict};
use crate::MEGABYTE;
use crate::build::Source;

/// Later causes mostly follow from the first few.
const MOST: usize = 3;

patterns! {
    PLACE = r"([^\s:]+):(\d+)";
    NOT_THE_USERS = r"^/usr/|^/rustc/|libsanitizer/|compiler-rt/|sysdeps/|csu/|nptl/|stdlib/|assert/|libstdc\+\+";
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub kind: Kind,
    pub text: String,
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    OutOfBounds,
    BadIterator,
    UseAfterFree,
    Overflow,
    /// By more bits than the type has.
    BadShift,
    OutOfMemory,
    /// Python's, which is far below what the stack can hold.
    RecursionLimit,
    Other,
}

/// A line of the user's own code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

impl Kind {
    /// Whether it touches memory that is not its own, so that a right answer is only luck.
    pub fn is_bad_access(self) -> bool {
        matches!(self, Self::OutOfBounds | Self::BadIterator | Self::UseAfterFree)
    }
}

impl Cause {
    /// The end of a sentence, such as ` on line 3: it divides by zero`.
    pub fn with_line(&self) -> String {
        let line = self.place.as_ref().map(|place| format!(" on line {}", place.line));
        format!("{}: {}", line.unwrap_or_default(), self.text)
    }
}

impl Place {
    fn in_source(source: &Source, line: usize) -> Self {
        Self { file: source.name.clone(), line }
    }

    /// The `file:line` in a line of text. Without a source, any file but the system's will do.
    fn find(text: &str, source: Option<&Source>) -> Option<Self> {
        let Some(source) = source else {
            let found =
                PLACE.captures_iter(text).find(|found| !NOT_THE_USERS.is_match(&found[1]))?;
            return Some(Self { file: found[1].to_owned(), line: found[2].parse().ok()? });
        };
        // Each tool spells the folder in its own way.
        let (before, rest) =
            text.rsplit_once(&format!("{}:", source.path.file_name()?.display()))?;
        if !(before.is_empty() || before.ends_with([' ', '/', '\\', '('])) {
            return None;
        }
        let digits = rest.split(|character: char| !character.is_ascii_digit()).next()?;
        Some(Self::in_source(source, digits.parse().ok()?))
    }
}

/// One cause for each line. The first of each kind is never left out, since verdicts rest on them.
pub fn first_few(causes: impl IntoIterator<Item = Cause>) -> Vec<Cause> {
    let mut kept: Vec<Cause> = Vec::new();
    for cause in causes {
        let is_new_kind =
            cause.kind != Kind::Other && kept.iter().all(|other| other.kind != cause.kind);
        let is_new_place = |other: &Cause| cause.place.is_some() && other.place != cause.place;
        if is_new_kind || (kept.len() < MOST && kept.iter().all(is_new_place)) {
            kept.push(cause);
        }
    }
    kept
}

fn out_of_memory(bytes: u64) -> (Kind, String) {
    let megabytes = bytes.div_ceil(MEGABYTE);
    (Kind::OutOfMemory, format!("it ran out of memory when it asked for {megabytes} MB at once"))
}
