//! `dwindle suite`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use dwindle_judge::interrupt;
use dwindle_kit::Diagnostic;
use dwindle_kit::cases::{Plan, Solved, suite};
use dwindle_kit::problem::contest::{Contest, Group};

use crate::args::limits::{LimitArgs, SeedArgs};
use crate::args::{self, origin};
use crate::failure::Failure;
use crate::io::{self, Output, Progress, console};

const EXAMPLES: &str = "\
Examples:
  dwindle suite restore tests
  oj test -d tests -c ./a.out --judge-command 'dwindle check restore'
  dwindle suite queue tests --max-n 1e5 --force";

/// Write a folder of tests: 01.in, 01.out and so on
///
/// They fall into groups, from small to the full limits, with points that add up to 100. Where each
/// test came from is listed on standard output, and the groups on standard error.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    #[arg(value_name = "PROBLEM", value_parser = args::problem::built_in())]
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
    io::refuse_standard_as_folder(&dir)?;
    let limits = limits.of(contest)?;
    let mut old_tests = fs::create_dir_all(&dir)
        .and_then(|()| numbered_tests(&dir))
        .map_err(|error| Failure::run(format_args!("cannot use {}: {error}", dir.display())))?;
    if let Some(first) = old_tests.first().filter(|_| !force) {
        let refusal = Failure::run(format_args!("{} already exists", first.display()));
        return Err(refusal.help("choose another folder, or overwrite with --force"));
    }

    interrupt::catch()?;
    let mut tests = suite(Plan::new(contest, limits, seed.seed));
    let (mut listing, mut members) = (String::new(), Vec::new());
    while let Some(test) = Progress::during("generating", limits.len, || tests.next()) {
        let name = test.name();
        let mut paths =
            Vec::from(["in", "out"].map(|extension| dir.join(&name).with_extension(extension)));
        let is_other_answer = |path: &&PathBuf| {
            path.file_name().is_some_and(|file| file.eq_ignore_ascii_case(format!("{name}.ans")))
        };
        paths.extend(old_tests.iter().filter(is_other_answer).cloned());
        write_test(&paths, &test.solved)?;
        old_tests.retain(|path| !paths.contains(path));
        listing += &format!("{name}  {}\n", origin::of(test.case, contest));
        members.push((test.group, name));
    }

    for members in members.chunk_by(|(a, _), (b, _)| a.name == b.name) {
        let ((Group { name, points, .. }, first), (_, last)) =
            (&members[0], &members[members.len() - 1]);
        let note = format!("group {name}, for {points} points, is tests {first} to {last}");
        console::note(Diagnostic::new(note));
    }
    let is_empty = |group: &&Group| members.iter().all(|(other, _)| other.name != group.name);
    if let Some(empty) = contest.groups.iter().find(is_empty) {
        let warning = format!("these limits leave no new test for group {}", empty.name);
        console::warning(Diagnostic::new(warning));
    }
    if let Some(first) = old_tests.first() {
        let warning = Diagnostic::new(format!("older tests remain, from {} on", first.display()));
        console::warning(warning.help("remove them, or a judge will run them too"));
    }
    Output::standard().write_all(listing)
}

/// The first path is the input's, and the others get the answer. Neither a full disk nor Ctrl-C can
/// pair a new input with an old answer, or with none.
fn write_test(paths: &[PathBuf], solved: &Solved) -> Result<(), Failure> {
    let mut files =
        paths.iter().map(|path| Output::open(Some(path))).collect::<Result<Vec<_>, _>>()?;
    for (index, file) in files.iter_mut().enumerate() {
        let print = if index == 0 { Solved::print_input } else { Solved::print_answer };
        file.draft(|printer| print(solved, printer))?;
    }
    let _hold = interrupt::hold();
    Output::commit(files)
}

/// Whatever is named as our tests are, in order. Some file systems ignore case.
fn numbered_tests(dir: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut tests = Vec::new();
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        if let Some((number, "in" | "out" | "ans")) = name.split_once('.')
            && number.parse::<u32>().is_ok()
        {
            tests.push(entry.path());
        }
    }
    tests.sort();
    Ok(tests)
}
