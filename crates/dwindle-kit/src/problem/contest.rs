//! A problem as a contest sets it: what the verbs need in order to test other people's solutions.

use std::time::Duration;

use dwindle::Permutation;

use super::{Problem, Random};
use crate::wording::Language;

/// One problem's limits, tests and model solution.
pub struct Contest {
    pub problem: &'static Problem,
    pub limits: Limits,
    /// For C, C++, Rust and Pascal.
    pub native_resources: Resources,
    /// For every other language, and never less.
    pub other_resources: Resources,
    /// Whether its judge runs Windows, where C and C++ differ.
    pub runs_windows: bool,
    /// Whether any values within the limits make an instance, so that those limits can be moved.
    pub has_free_values: bool,
    /// The inputs of the statement.
    pub samples: &'static [&'static [u64]],
    /// The first is the default.
    pub shapes: &'static [Shape],
    pub shrinkable: Shrinkable,
    /// Says what is wrong with an answer, in the problem's own terms.
    pub why_wrong: fn(&Mistake) -> String,
    /// From the easiest to the full limits. Their points add up to 100. Hydro refuses a problem
    /// whose tests' time limits add up to more than a minute.
    pub groups: &'static [Group],
    /// To paste into a judge.
    pub solutions: &'static [Solution],
    pub jury: Jury,
}

/// Tests that earn their points together, or not at all.
pub struct Group {
    pub name: &'static str,
    pub points: u32,
    pub tests: usize,
    /// The most values in an instance.
    pub len: usize,
    /// How far above the least a value may be.
    pub spread: u64,
    /// The names of the shapes that it uses, if not all.
    pub shapes: Option<&'static [&'static str]>,
}

pub struct Solution {
    pub method: &'static str,
    pub file: SourceFile,
}

#[derive(Clone, Copy)]
pub struct SourceFile {
    pub name: &'static str,
    pub text: &'static str,
}

/// A file of this crate, by its folder and its name.
macro_rules! source_file {
    ($folder:literal, $name:literal) => {
        $crate::problem::contest::SourceFile {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name)),
        }
    };
}
pub(crate) use source_file;

/// What a package needs besides tests and solutions.
pub struct Jury {
    /// By which Kattis knows the problem again.
    pub uuid: &'static str,
    pub statement: fn(Language) -> Statement,
    /// In C++.
    pub validator: &'static str,
    /// Those that miss full marks, each with Kattis's name for what it gets.
    pub submissions: &'static [(&'static str, SourceFile)],
}

/// Paragraphs with `$formulas$`, which are both LaTeX and Markdown.
pub struct Statement {
    pub title: &'static str,
    pub task: &'static str,
    pub input: &'static str,
    pub output: &'static str,
}

/// Which instances are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most values in an instance. The least is 1.
    pub len: usize,
    pub values: Bounds,
}

/// What the judge allows one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// Of the processor.
    pub time: Duration,
    /// Of 2^20 bytes.
    pub megabytes: u64,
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
/// as far as the least value allowed, it still stands for a valid instance of its own length. Lower
/// numbers stand for lower values.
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

impl Group {
    /// With the contest's own limits, and every shape.
    pub const fn new(name: &'static str, points: u32, tests: usize) -> Self {
        Self { name, points, tests, len: usize::MAX, spread: u64::MAX, shapes: None }
    }

    pub fn takes(&self, shape: &Shape) -> bool {
        self.shapes.is_none_or(|names| names.contains(&shape.name))
    }

    /// Its own limits, within those of the whole suite.
    pub fn limits(&self, Limits { len, values }: Limits) -> Limits {
        Limits { len: len.min(self.len), values: values.narrowed(self.spread) }
    }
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

    /// Its part within `spread` of the least.
    pub fn narrowed(self, spread: u64) -> Self {
        Self { most: self.clamp(self.least.saturating_add(spread)), ..self }
    }

    pub fn clamp(self, value: u64) -> u64 {
        value.clamp(self.least, self.most)
    }
}
