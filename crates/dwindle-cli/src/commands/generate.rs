//! `dwindle gen`.

use super::arguments::OutputArgs;
use super::choice::Choice;
use super::limits::{BoundArgs, SeedArgs};
use super::number;
use crate::failure::Failure;
use crate::files::Output;
use crate::problems::contest::{Recipe, Shape};
use crate::problems::{self, Problem};
use crate::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  dwindle gen queue -n 10 --max 50
  dwindle gen queue -n 1000 --shape near-ties --seed 7
  dwindle gen restore -n 1e7 --shape zigzag -o sums.txt";

/// Print a valid input of any size
///
/// The same arguments give the same bytes on every platform and in every release.
#[derive(clap::Args)]
#[command(after_help = shape_lists() + EXAMPLES)]
pub struct Args {
    /// The problem
    problem: &'static Problem,

    /// How many values, such as 1000 or 2e5; it may pass the contest's limit
    #[arg(short = 'n', value_name = "N", value_parser = number::length)]
    len: usize,

    /// The kind of input, from the lists below; the first is the default
    #[arg(long, value_name = "NAME", value_parser = Shape::parser(), hide_possible_values = true)]
    shape: Option<String>,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    values: BoundArgs,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let recipe = Recipe {
        shape: Shape::pick(args.problem, args.shape.as_deref())?,
        len: args.len,
        values: args.values.of(args.problem)?,
        seed: args.seed.seed,
    };
    let output = Output::open(args.output.output.as_deref())?;
    let numbers = Progress::during("generating", recipe.len, || recipe.draw());
    output.write(|printer| printer.counted(numbers))
}

fn shape_lists() -> String {
    let mut lists = String::new();
    for problem in problems::ALL {
        lists += &format!("Shapes of {}:\n", problem.name);
        for Shape { name, about, .. } in problem.contest.shapes {
            lists += &format!("  {name:<15}{about}\n");
        }
        lists.push('\n');
    }
    lists
}
