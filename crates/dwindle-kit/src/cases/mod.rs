//! Test cases: which to try, and how to mark an answer to one.

mod plan;
mod solved;
mod suite;

pub use self::plan::{Case, Plan, Recipe};
pub use self::solved::{Rejection, Solved};
pub use self::suite::{Test, suite};
