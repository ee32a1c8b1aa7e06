//! The verbs for contestants and setters.

mod check;
mod generate;
mod languages;
mod mistakes;
mod programs;
mod source;
mod stress;
mod suite;
mod supervision;
mod validate;

use std::fs;
use std::path::Path;

use crate::support::Run;

const PROBLEMS: [&str; 2] = ["queue", "restore"];

/// Times that no machine is slow enough to reach, so that a verdict cannot depend on its load.
const UNHURRIED: &str = "--time-limit 600 --search-time 3600";

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// The input and the answer of each test in a folder, which must hold nothing else.
fn tests_in(folder: impl AsRef<Path>) -> Vec<(String, String)> {
    let files = fs::read_dir(&folder).unwrap().count();
    let file = |number, extension| read(folder.as_ref().join(format!("{number:02}.{extension}")));
    (1..=files.div_ceil(2)).map(|number| (file(number, "in"), file(number, "out"))).collect()
}

/// What `stress` printed about a failing input.
#[derive(Debug)]
struct Report(String);

impl Report {
    /// Asserts that a fault was found, and that its description starts with `verdict`.
    #[track_caller]
    fn of(run: Run, verdict: &str) -> Self {
        assert!(run.status == Some(1) && run.stdout.starts_with(verdict), "{run:#?}");
        Self(run.stdout)
    }

    /// The indented lines under a heading.
    fn section(&self, heading: &str) -> String {
        let lines = self.0.lines().skip_while(|&line| line != format!("{heading}:")).skip(1);
        lines.map_while(|line| line.strip_prefix("  ")).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn line(&self, label: &str) -> &str {
        let found = self.0.lines().find_map(|line| line.strip_prefix(label)?.strip_prefix(": "));
        found.unwrap_or_else(|| panic!("no {label} in:\n{}", self.0))
    }
}
