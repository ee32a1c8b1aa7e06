//! The interface of a problem's explanation, and the code that all explanations share.
//!
//! Each problem turns the library's events into typed steps, once. Its text and its page both
//! render those steps, in the phrases of its `words.rs`, and decide nothing themselves.

mod page;
mod palette;
pub mod prose;
mod words;

use std::io::{self, Write};

pub use self::page::{Exact, Page, PageFiles};
pub use self::palette::Palette;
pub use self::words::Words as CommonWords;
use super::Unsolvable;
use crate::wording::Language;

/// How a method is explained.
pub struct Explainer {
    /// What the explanation teaches, in a few words.
    pub topic: fn(Language) -> String,
    pub steps: Steps,
    /// Absent if the problem has no rounds.
    pub after_round: Option<AfterRound>,
}

type Steps = fn(instance: &[u64], Options) -> Result<Box<dyn Explanation + '_>, Unsolvable>;

type AfterRound =
    fn(instance: &[u64], round: u64, Options) -> Result<Box<dyn Text + '_>, Unsolvable>;

/// How much to show, and in which language.
#[derive(Clone, Copy)]
pub struct Options {
    /// The most elements to show, which is at least 1.
    pub limit: usize,
    pub language: Language,
}

/// Something to read in a terminal.
pub trait Text {
    fn print(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()>;

    /// What the limit left out, as a clause. The caller adds how to see more.
    fn omission(&self) -> Option<String>;
}

/// The steps from an instance to its answer, or to the proof that it has none.
pub trait Explanation: Text {
    fn page(&self) -> Page;

    /// Why the steps end without an answer, if they do.
    fn unsolvable(&self) -> Option<Unsolvable> {
        None
    }
}
