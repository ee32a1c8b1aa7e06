//! `dwindle suite`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use dwindle_kit::Diagnostic;
use dwindle_kit::cases::{Plan, Solved, Tried};
use dwindle_kit::problem::contest::Contest;

use crate::args::limits::{LimitArgs, SeedArgs};
use crate::args::{self, origin};
use crate::failure::Failure;
use crate::io::{self, Output, Progress, console};

const EXAMPLES: &str = "\
Examples:
  dwindle suite restore tests && oj test -d tests -c ./a.out
  dwindle suite queue tests --max-n 1e5 --force";

/// Write a folder of tests: 01.in, 01.out and so on
///
/// They run from the samples through the edges to the largest inputs of every shape. Where each
/// came from is listed on standard output.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    #[arg(value_name = "PROBLEM", value_parser = args::problem::contest())]
    contest: &'static Contest,

    /// The folder, which is made if need be
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,

    /// Overwrite numbered tests that are already there
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(Args { contest, dir, force, seed, limits }: Args) -> Result<(), Failure> {
    if io::is_standard(&dir) {
        return Err(Failure::usage("a suite is a folder, so it cannot go to standard output"));
    }
    let limits = limits.of(contest)?;
    let mut old_tests = fs::create_dir_all(&dir)
        .and_then(|()| numbered_tests(&dir))
        .map_err(|error| Failure::run(format_args!("cannot use {}: {error}", dir.display())))?;
    if let Some(first) = old_tests.first().filter(|_| !force) {
        let refusal = Diagnostic::new(format_args!("{} already exists", first.display()));
        return Err(refusal.help("choose another folder, or overwrite with --force").into());
    }

    let mut tried = Tried::default();
    let mut listing = Vec::new();
    for case in Plan::new(contest, limits, seed.seed).suite() {
        let instance = Progress::during("generating", limits.len, || case.instance(contest));
        if tried.insert(&instance) {
            let name = format!("{:02}", listing.len() + 1);
            let paths = ["in", "out"].map(|extension| dir.join(&name).with_extension(extension));
            write_pair(&paths, &Solved::generated(contest, instance))?;
            old_tests.retain(|path| !paths.contains(path));
            listing.push(format!("{name}  {}", origin::of(case, contest)));
        }
    }

    if let Some(first) = old_tests.first() {
        let message = format!("older tests remain, from {} on", first.display());
        console::warning(
            &Diagnostic::new(message).help("remove them, or a judge will run them too"),
        );
    }
    Output::standard().write(|printer| writeln!(printer, "{}", listing.join("\n")))
}

/// Both files are opened first, so that a refusal cannot pair a new input with an old answer.
fn write_pair([input, answer]: &[PathBuf; 2], solved: &Solved) -> Result<(), Failure> {
    let (input, answer) = (Output::open(Some(input))?, Output::open(Some(answer))?);
    input.write(|printer| printer.counted(solved.instance.iter().copied()))?;
    answer.write(|printer| printer.line(solved.answer.one_based()))
}

/// Whatever is named as our tests are, in order. Some file systems ignore case.
fn numbered_tests(dir: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut tests = Vec::new();
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        if let Some((number, "in" | "out")) = name.split_once('.')
            && number.parse::<u32>().is_ok()
        {
            tests.push(entry.path());
        }
    }
    tests.sort();
    Ok(tests)
}
