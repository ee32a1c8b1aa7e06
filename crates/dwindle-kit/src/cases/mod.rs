//! Test cases: which to try, how to make them smaller, and how to mark an answer to one.

mod marking;
mod plan;
mod recipe;
mod shrink;
mod suite;
mod text;

pub use self::marking::{Objection, Solved};
pub use self::plan::{Case, Plan, Tried};
pub use self::recipe::Recipe;
pub use self::shrink::shrink;
pub use self::suite::{Test, suite};
