//! The verbs for contestants and setters.

mod cache;
mod check;
mod class;
mod confinement;
mod described;
mod diagnosis;
mod generate;
mod grade;
mod jury;
mod languages;
mod limits;
mod mistakes;
mod package;
mod programs;
mod reports;
mod source;
mod stress;
mod suite;
mod supervision;
mod validate;

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::support::{Run, command, dwindle_in, run};

const PROBLEMS: [&str; 2] = ["queue", "restore"];

/// Times that no machine is slow enough to reach, so that a verdict cannot depend on its load.
const UNHURRIED: &str = "--time-limit 600 --search-time 3600";
const PATIENT_REPLAY: &str = "queue --replay - --time-limit 600";

/// `stress` with `options` on a source file of this name and text, in a folder of its own.
fn stress_source(options: &str, name: &str, text: &str, input: &str) -> Run {
    let folder = folder_with(&[(name, text)]);
    dwindle_in(&folder, &format!("stress {options} {name}"), input)
}

/// A verb on a problem, whose description may have spaces in it.
fn on_problem(folder: &TempDir, verb: &str, problem: &str, options: &str, input: &str) -> Run {
    run(command(verb).arg(problem).args(options.split_whitespace()).current_dir(folder), input)
}

/// A name that ends in `/` is an empty folder.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let (parent, file) = name.rsplit_once('/').unwrap_or((".", name));
        fs::create_dir_all(folder.path().join(parent)).unwrap();
        if !file.is_empty() {
            fs::write(folder.path().join(name), text).unwrap();
        }
    }
    folder
}

/// The verb, with what it needs on this system.
fn grade_verb() -> &'static str {
    if dwindle_judge::run::can_confine() { "grade" } else { "grade --unconfined" }
}

/// A Rust program that has the input's numbers in `v`. `body` is on line 3.
fn rust(body: &str) -> String {
    format!(
        "#![allow(unused)] fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
         let v: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();\n{body} }}"
    )
}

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
    /// Asserts that a failure was found, and that its description starts with `verdict`.
    #[track_caller]
    fn of(run: Run, verdict: &str) -> Self {
        assert!(run.status == Some(1) && run.stdout.starts_with(verdict), "{run:#?}");
        Self(run.stdout)
    }

    /// The indented lines under a heading, but for any that marks a place.
    fn section(&self, heading: &str) -> String {
        let lines = self.0.lines().skip_while(|&line| line != format!("{heading}:")).skip(1);
        let lines = lines.map_while(|line| line.strip_prefix("  "));
        lines.filter(|line| !line.ends_with('^')).collect::<Vec<_>>().join("\n")
    }

    /// Asserts that nothing was found.
    #[track_caller]
    fn clean(run: Run) -> Self {
        assert!(run.status == Some(0) && run.stdout.starts_with("ok: passed "), "{run:#?}");
        Self(run.stdout)
    }

    #[track_caller]
    fn says(&self, phrases: &[&str]) {
        for phrase in phrases {
            assert!(self.0.contains(phrase), "no {phrase:?} in:\n{}", self.0);
        }
    }

    #[track_caller]
    fn lacks(&self, phrase: &str) {
        assert!(!self.0.contains(phrase), "{phrase:?} in:\n{}", self.0);
    }

    #[track_caller]
    fn line(&self, label: &str) -> &str {
        let found = self.0.lines().find_map(|line| line.strip_prefix(label)?.strip_prefix(": "));
        found.unwrap_or_else(|| panic!("no {label} in:\n{}", self.0))
    }
}
