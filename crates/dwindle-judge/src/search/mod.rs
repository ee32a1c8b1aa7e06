//! Searching, shrinking and grading, for any [`Problem`].

pub mod grade;
mod judge;
mod shrink;
mod stress;
mod summary;
mod sweep;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::OnceLock;

pub use self::judge::{CheckedBuild, Judge, Rules, Trial, Verdict};
pub use self::stress::{Budget, Counterexample, Diagnosis, Phase, Stress};
pub use self::summary::{Record, Summary};
use crate::run::Limits;
use crate::{Result, text};

/// What inputs there are, whether an output is right, and which inputs are smaller.
pub trait Problem: Sync {
    /// The same arguments give the same test. There is none past the end of a stage.
    fn test(&self, stage: Stage, index: usize) -> Result<Option<Test>>;

    /// A right output, if one can be had.
    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>>;

    fn check(&self, input: &[u8], output: &[u8], answer: Option<&[u8]>) -> Result<Verdict>;

    /// Offers valid inputs that may be smaller than this one.
    fn shrink(&self, _input: &[u8], _offer: &mut Offer) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// `is_native` says whether the program is machine code.
    fn limits(&self, _input: &[u8], _is_native: bool) -> Limits {
        Limits::default()
    }
}

/// Says whether the input is now the one to shrink further, or breaks when it is time to stop.
pub type Offer<'a> = dyn FnMut(Vec<u8>) -> ControlFlow<(), bool> + 'a;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The tiniest come first. It need not end.
    Small,
    /// In rising order of size.
    Medium,
    /// These are all tried, however long that takes.
    Largest,
}

pub struct Test {
    pub input: Vec<u8>,
    pub origin: Origin,
    answer: OnceLock<Option<Vec<u8>>>,
}

/// Where an input came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// From the user, or from shrinking.
    Other,
    File(PathBuf),
    /// One of the statement's, from 1.
    Sample(usize),
    /// A command that prints it.
    Command(String),
    /// A description made it.
    Recipe {
        size: u64,
        seed: u64,
    },
    /// A generator printed it.
    Seed(u64),
}

impl Test {
    pub fn new(input: Vec<u8>, origin: Origin) -> Self {
        Self { input, origin, answer: OnceLock::new() }
    }

    pub fn with_answer(self, answer: Vec<u8>) -> Self {
        Self { answer: Some(answer).into(), ..self }
    }

    /// The problem is asked only once.
    pub fn answer(&self, problem: &dyn Problem) -> Result<Option<&[u8]>> {
        if self.answer.get().is_none() {
            let _ = self.answer.set(problem.answer(&self.input)?);
        }
        Ok(self.answer.get().and_then(Option::as_deref))
    }

    /// How many numbers and words it has.
    pub fn size(&self) -> usize {
        text::words(&self.input).count()
    }

    /// The one order by which inputs are smaller. It has no endless descent.
    fn key(&self) -> (usize, usize, &[u8]) {
        (self.size(), self.input.len(), &self.input)
    }

    fn fingerprint(&self) -> blake3::Hash {
        blake3::hash(&self.input)
    }
}
