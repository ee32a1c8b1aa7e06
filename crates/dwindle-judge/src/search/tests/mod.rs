//! The search and the marks, on a fake problem and with no process.

mod fake;
mod grade;
mod stress;
