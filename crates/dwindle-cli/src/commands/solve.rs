//! `dwindle solve`.

use dwindle_kit::problem::contest::Contest;
use dwindle_kit::write::Table;

use crate::args::{self, InputArgs, MethodArgs, OutputArgs};
use crate::failure::Failure;
use crate::io::{Output, Progress};

const EXAMPLES: &str = "\
Examples:
  echo 5 2 2 6 4 5 | dwindle solve queue
  dwindle solve restore sums.txt -o permutation.txt
  dwindle solve queue column.csv --no-count --format csv";

/// Print the answer to an input
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    #[arg(value_name = "PROBLEM", value_parser = args::problem::built_in())]
    contest: &'static Contest,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    method: MethodArgs,

    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// The judge's format: one line of numbers
    #[default]
    Plain,
    /// A row for each person or position, under a header
    Csv,
    /// The same rows, as an array of objects
    Json,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let method = args.method.of(args.contest)?;
    let mut input = args.input.open()?;
    let output = Output::open(args.output.output.as_deref())?;
    let instance = input.read_values(args.input.expecting(args.contest.problem.values))?;
    let refuse = |unsolvable| input.refuse(unsolvable);

    let print_table = match args.format {
        Format::Csv => Table::print_csv,
        Format::Json => Table::print_json,
        Format::Plain => {
            let answer = Progress::during("solving", instance.len(), || (method.solve)(&instance));
            let answer = answer.map_err(refuse)?;
            return output.write(|printer| printer.line(answer.one_based()));
        }
    };
    let table = Progress::during("solving", instance.len(), || (method.tabulate)(&instance));
    let table = table.map_err(refuse)?;
    output.write(|printer| print_table(&table, printer))
}
