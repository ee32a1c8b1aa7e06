//! One step of either method, with the data to draw it. Positions count from 1.

use serde::Serialize;

use crate::problem::explanation::Exact;

#[derive(Serialize)]
pub struct Step {
    /// From 1. It jumps where steps were left out.
    pub number: usize,
    /// The position that is filled, or at which the method is stuck.
    pub position: usize,
    /// The sum at that position.
    #[serde(skip)]
    pub sum: Exact,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// As many positions around `position` as the limit allows.
    pub slots: Vec<Slot>,
    /// As many values around the one in question as the limit allows.
    pub values: Vec<Value>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Outcome {
    /// Fast: this value's smaller unused values add up to the sum.
    Fit { fit: Candidate },
    /// Fast: the sum falls between what two neighbouring unused values need, or above them all.
    NoFit { under: Candidate, over: Option<Candidate> },
    /// Range-min: the position is the rightmost zero, and takes the value.
    Zero { value: u32 },
    /// Range-min: the position has the least remainder, which is not zero.
    NoZero { value: u32, least: Exact<i128> },
}

/// An unused value, and the sum that it would have.
#[derive(Serialize)]
pub struct Candidate {
    pub value: u32,
    #[serde(flatten)]
    pub smaller: Addition,
}

#[derive(Serialize)]
pub struct Addition {
    /// `None` stands for a run of terms that the limit left out.
    pub terms: Vec<Option<u32>>,
    pub total: Exact,
}

#[derive(Serialize)]
pub struct Slot {
    pub position: usize,
    pub sum: Exact,
    /// What is left of the sum before the step, unless the position is filled by then.
    pub before: Option<Exact<i128>>,
    /// Likewise, after the step.
    pub after: Option<Exact<i128>>,
    /// The value here after the step.
    pub value: Option<u32>,
}

#[derive(Serialize)]
pub struct Value {
    pub value: u32,
    /// The total of the smaller unused values before the step, unless this one is used by then.
    pub smaller: Option<Exact>,
}

/// One element of the answer, with its earlier, smaller elements added up again.
#[derive(Serialize)]
pub struct Check {
    pub position: usize,
    pub value: u32,
    #[serde(flatten)]
    pub smaller: Addition,
}
