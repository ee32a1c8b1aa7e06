//! `dwindle source`.

use clap::ValueEnum;
use dwindle_kit::problem::contest::Contest;

use crate::args::{self, MethodArgs, OutputArgs};
use crate::failure::Failure;
use crate::io::Output;

const EXAMPLES: &str = "\
Examples:
  dwindle source queue --language cpp
  dwindle source restore --language cpp --method range-min
  dwindle source restore --language java -o Main.java";

/// Print a short solution to paste into a judge
///
/// Each uses only its standard library. Every language has the default method, and C++ has all.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    #[arg(value_name = "PROBLEM", value_parser = args::problem::built_in())]
    contest: &'static Contest,

    /// The programming language
    #[arg(long, value_name = "NAME", default_value = "rust", ignore_case = true)]
    language: Language,

    #[command(flatten)]
    method: MethodArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    /// From 1.41 on
    Rust,
    /// From C++11 on
    #[value(alias = "c++")]
    Cpp,
    /// From 3.7 on
    Python,
    /// From 8 on, as class Main
    Java,
}

pub fn run(Args { contest, language, method, output }: Args) -> Result<(), Failure> {
    let extension = match language {
        Language::Rust => ".rs",
        Language::Cpp => ".cpp",
        Language::Python => ".py",
        Language::Java => ".java",
    };
    let method = method.of(contest)?.name;
    let mut files = contest.solutions.iter().filter(|s| s.method == method).map(|s| s.file);
    let Some(file) = files.find(|file| file.name.ends_with(extension)) else {
        return Err(Failure::usage(format_args!("`{method}` comes only with --language cpp")));
    };
    Output::open_for_code(output.output.as_deref())?.write_all(file.text)
}
