//! `dwindle source`.

use std::io::Write;

use dwindle_kit::problem::contest::Contest;

use crate::args::{self, OutputArgs};
use crate::failure::Failure;
use crate::io::Output;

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
    #[arg(value_name = "PROBLEM", value_parser = args::problem::contest())]
    contest: &'static Contest,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let output = Output::open(args.output.output.as_deref())?;
    output.write(|printer| printer.write_all(args.contest.source.as_bytes()))
}
