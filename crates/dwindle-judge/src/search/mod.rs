//! Searching, shrinking and grading, for any [`Problem`] and any [`Runner`]. Nothing here starts a
//! process or opens a file.

mod allowance;
mod audit;
mod coverage;
mod gap;
mod grade;
mod inputs;
mod judge;
mod precision;
mod problem;
mod shrink;
mod silence;
mod stored;
mod stress;
mod summary;
mod sweep;
mod test;
#[cfg(test)]
mod tests;

pub use self::coverage::Coverage;
pub use self::gap::Gap;
pub use self::grade::{Exam, GroupScore, Score};
pub use self::inputs::{Candidate, Draw, Group, Inputs, Offer, Stage};
pub use self::judge::{Judge, Runner, Trial};
pub use self::problem::{Oracle, Problem, Rate, Rules};
pub use self::stress::{Budget, Counterexample, Outcome, Phase, Stress};
pub use self::summary::{Cut, Record, Summary};
pub use self::test::{Answer, Fingerprint, Origin, Overflow, SetLimits, Test};
