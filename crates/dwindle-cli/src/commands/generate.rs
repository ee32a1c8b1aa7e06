//! `dwindle gen`.

use dwindle_kit::cases::Recipe;
use dwindle_kit::problem::contest::{Contest, Shape};

use crate::args::choice::Choice;
use crate::args::limits::{BoundArgs, SeedArgs};
use crate::args::{self, OutputArgs, number};
use crate::failure::Failure;
use crate::io::{Output, Progress};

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
    #[arg(value_name = "PROBLEM", value_parser = args::problem::contest())]
    contest: &'static Contest,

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
        shape: Shape::pick(args.contest.problem, args.contest.shapes, args.shape.as_deref())?,
        len: args.len,
        values: args.values.of(args.contest)?,
        seed: args.seed.seed,
    };
    let output = Output::open(args.output.output.as_deref())?;
    let numbers = Progress::during("generating", recipe.len, || recipe.draw());
    output.write(|printer| printer.counted(numbers))
}

fn shape_lists() -> String {
    let mut lists = String::new();
    for (problem, shapes) in Shape::offers() {
        lists += &format!("Shapes of {}:\n", problem.name);
        for Shape { name, about, .. } in shapes {
            lists += &format!("  {name:<15}{about}\n");
        }
        lists.push('\n');
    }
    lists
}
