//! The verbs, one to a file, each written once for all problems.

mod arguments;
pub mod check;
mod choice;
pub mod completions;
pub mod convert;
pub mod explain;
pub mod generate;
mod limits;
mod number;
pub mod solve;
pub mod source;
pub mod stress;
pub mod suite;
pub mod validate;
