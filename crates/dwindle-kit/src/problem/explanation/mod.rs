//! What a problem provides to be explained, and the means that all explanations share.
//!
//! Each problem turns the library's events into typed steps, once. Its text and its page both
//! render those steps, and decide nothing themselves.

mod page;
mod palette;
pub mod prose;

use std::io::{self, Write};

pub use self::page::{Exact, Page, PageFiles};
pub use self::palette::Palette;
use super::Unsolvable;

/// How a method is explained. A `limit` is the most elements to show, and is at least 1.
pub struct Explainer {
    pub steps: Steps,
    /// Absent if the problem has no rounds.
    pub after_round: Option<AfterRound>,
}

type Steps = fn(instance: &[u64], limit: usize) -> Result<Box<dyn Explanation + '_>, Unsolvable>;

type AfterRound =
    fn(instance: &[u64], round: u64, limit: usize) -> Result<Box<dyn Text + '_>, Unsolvable>;

/// Something to read in a terminal.
pub trait Text {
    fn print(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()>;
}

/// The steps from an instance to its answer, or to the proof that it has none.
pub trait Explanation: Text {
    fn page(&self) -> Page;

    /// What the limit left out, and how to see it.
    fn omission(&self) -> Option<String>;

    /// Why the steps end without an answer, if they do.
    fn dead_end(&self) -> Option<Unsolvable> {
        None
    }
}
