//! Test cases: which to try, and how to mark an answer to one.

mod marking;
mod plan;
mod recipe;
mod suite;
mod text;

pub use self::marking::{Rejection, Solved};
pub use self::plan::{Case, Plan};
pub use self::recipe::Recipe;
pub use self::suite::{Test, suite};
