//! `dwindle source`.

use std::io::Write;

use super::arguments::OutputArgs;
use crate::failure::Failure;
use crate::files::Output;
use crate::problems::Problem;

const EXAMPLES: &str = "\
Examples:
  dwindle source queue
  dwindle source restore -o main.rs";

/// Print a short Rust solution to paste into a judge
///
/// It takes O(n log n), uses only the standard library, and compiles from Rust 1.41 on.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    problem: &'static Problem,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let output = Output::open(args.output.output.as_deref())?;
    output.write(|printer| printer.write_all(args.problem.contest.source.as_bytes()))
}
