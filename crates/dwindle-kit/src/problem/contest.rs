//! A problem as a contest sets it: what the verbs need in order to test other people's solutions.

use dwindle::Permutation;

use super::{Problem, Random};
use crate::wording::Language;

/// One problem's limits, tests and model solution.
pub struct Contest {
    pub problem: &'static Problem,
    pub limits: Limits,
    /// Whether any values within the limits make an instance, so that those limits can be moved.
    pub has_free_values: bool,
    /// The inputs of the statement.
    pub samples: &'static [&'static [u64]],
    /// The first is the default.
    pub shapes: &'static [Shape],
    pub shrinkable: Shrinkable,
    /// Says what is wrong with an answer, in the problem's own terms.
    pub why_wrong: fn(&Mistake) -> String,
    /// A solution to paste into a judge.
    pub source: &'static str,
}

/// Which instances are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most values in an instance. The least is 1.
    pub len: usize,
    pub values: Bounds,
}

/// A range of values, with both ends in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub least: u64,
    pub most: u64,
}

/// A named family of instances.
///
/// Users keep seeds in place of files, so neither the name nor the numbers may ever change.
pub struct Shape {
    pub name: &'static str,
    pub about: &'static str,
    /// A valid instance of the given length, which is at least 1.
    pub draw: fn(usize, Bounds, Random) -> Draw,
}

/// An instance as a stream, so that a long one need not be held.
pub type Draw = Box<dyn ExactSizeIterator<Item = u64>>;

/// A form of an instance that is safe to shrink: whichever of its numbers are dropped, or lowered
/// as far as the least value allowed, it still stands for a valid instance of its own length.
pub struct Shrinkable {
    pub of_instance: fn(&[u64]) -> Vec<u64>,
    pub to_instance: fn(&[u64]) -> Vec<u64>,
}

/// A permutation of the right length that is not the answer.
pub struct Mistake<'a> {
    pub instance: &'a [u64],
    pub expected: &'a Permutation,
    pub found: &'a Permutation,
    /// Where the two first differ.
    pub index: usize,
    /// In which to say why.
    pub language: Language,
}

impl Limits {
    pub fn admit(self, instance: &[u64]) -> bool {
        (1..=self.len).contains(&instance.len())
            && instance.iter().all(|&value| self.values.contain(value))
    }
}

impl Bounds {
    pub fn only(value: u64) -> Self {
        Self { least: value, most: value }
    }

    pub fn contain(self, value: u64) -> bool {
        (self.least..=self.most).contains(&value)
    }

    pub fn clamp(self, value: u64) -> u64 {
        value.clamp(self.least, self.most)
    }
}
