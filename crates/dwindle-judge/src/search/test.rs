//! An input, and what is known of it whichever program runs on it.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use dwindle_notation::{Attack, Measure, Recipe};

use crate::diagnose::{Cause, Unanswered};
use crate::text;

/// In numbers, and characters of other words.
const LONGEST_READ: usize = 2000;

pub struct Test {
    pub input: Vec<u8>,
    pub origin: Origin,
    /// What a map made the input from. Shrinking works on that.
    pub preimage: Option<Vec<u8>>,
    /// How large it is, in the problem's own names.
    pub measures: Vec<Measure>,
    pub attack: Option<Attack>,
    pub stored_answer: Option<Answer>,
    /// Those that a package sets for this test alone.
    pub limits: SetLimits,
    pub(super) oracle_answer: OnceLock<Answer>,
    pub(super) overflows: OnceLock<Vec<Overflow>>,
}

/// The limits that take the place of the usual ones. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SetLimits {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub output: Option<u64>,
}

/// Tells tests apart. Stored tests with one input may differ in their limits, or in an answer that an
/// interactor reads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    pub(super) input: blake3::Hash,
    answer: Option<blake3::Hash>,
    limits: SetLimits,
}

/// A right output, or why there is none.
pub type Answer = Result<Vec<u8>, Unanswered>;

/// An integer overflow in the reference.
#[derive(Clone, Debug)]
pub struct Overflow {
    /// The reference's name.
    pub reference: String,
    pub cause: Cause,
}

/// Where an input came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// From the user, or from shrinking.
    Other,
    File(PathBuf),
    /// It is in a zip file, under this name.
    Packed(String),
    /// One of the statement's, from 1.
    Sample(usize),
    /// A command that prints it.
    Command(String),
    /// A description made it.
    Recipe(Recipe),
    /// A generator printed it.
    Seed(u64),
}

impl SetLimits {
    /// With those of `other` where it has none.
    pub fn or(self, other: Self) -> Self {
        Self {
            time: self.time.or(other.time),
            memory: self.memory.or(other.memory),
            output: self.output.or(other.output),
        }
    }
}

impl Test {
    pub fn new(input: Vec<u8>, origin: Origin) -> Self {
        Self {
            input,
            origin,
            preimage: None,
            measures: Vec::new(),
            attack: None,
            stored_answer: None,
            limits: SetLimits::default(),
            oracle_answer: OnceLock::new(),
            overflows: OnceLock::new(),
        }
    }

    pub fn with_answer(self, answer: Vec<u8>) -> Self {
        Self { stored_answer: Some(Ok(answer)), ..self }
    }

    pub fn with_measures(self, measures: Vec<Measure>) -> Self {
        Self { measures, ..self }
    }

    pub fn with_preimage(self, preimage: Vec<u8>) -> Self {
        Self { preimage: Some(preimage), ..self }
    }

    /// For an input whose parts have no names.
    pub fn measured_in_bytes(self) -> Self {
        let greatest = self.input.len() as u64;
        self.with_measures(vec![Measure { name: "bytes".into(), is_count: true, greatest }])
    }

    /// For a message.
    pub fn name(&self) -> String {
        match &self.origin {
            Origin::File(path) => path.display().to_string(),
            Origin::Packed(name) => name.clone(),
            _ => "this input".into(),
        }
    }

    pub fn is_stored(&self) -> bool {
        matches!(self.origin, Origin::File(_) | Origin::Packed(_))
    }

    /// How many numbers and words it has.
    pub fn size(&self) -> usize {
        text::words(&self.input).count()
    }

    /// Whether it is too long for anyone to follow by hand.
    pub fn is_long(&self) -> bool {
        text::items(&self.input) > LONGEST_READ
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let answer = self.stored_answer.iter().flatten().next().map(|it| blake3::hash(it));
        Fingerprint { input: blake3::hash(&self.input), answer, limits: self.limits }
    }

    /// The one order by which inputs are smaller. It has no endless descent.
    pub(super) fn key(&self) -> (usize, usize, &[u8]) {
        (self.size(), self.input.len(), &self.input)
    }
}
