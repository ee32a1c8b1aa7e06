//! The problems, and the registry through which every verb sees them.
//!
//! An instance is a list of whole numbers, and its answer is a permutation.

pub mod contest;
pub mod explanation;
mod queue;
pub mod restore;

use dwindle::Permutation;

use self::contest::Contest;
use self::explanation::Explainer;
use crate::text::Diagnostic;
use crate::text::read::Values;
use crate::text::table::Table;

pub static ALL: &[&Problem] = &[&queue::PROBLEM, &restore::PROBLEM];

/// One problem, as the parts that the verbs need.
pub struct Problem {
    pub name: &'static str,
    pub about: &'static str,
    /// What the numbers of an instance are.
    pub values: Values,
    /// The first is the default.
    pub methods: &'static [Method],
    pub contest: Contest,
}

/// A way to solve a problem.
pub struct Method {
    pub name: &'static str,
    pub solve: fn(&[u64]) -> Result<Permutation, Unsolvable>,
    /// The answer with what is known about each element.
    pub tabulate: fn(&[u64]) -> Result<Table<'_>, Unsolvable>,
    pub explainer: Explainer,
}

/// Why some numbers have no answer.
#[derive(Debug)]
pub struct Unsolvable {
    pub diagnostic: Diagnostic,
    /// The index of the value at which this came to light.
    pub index: Option<usize>,
}

impl Problem {
    /// The answer, by the default method.
    pub fn solve(&self, instance: &[u64]) -> Result<Permutation, Unsolvable> {
        (self.methods[0].solve)(instance)
    }
}
