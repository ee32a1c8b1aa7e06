//! `stress` builds source files.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::Report;
use crate::support::{command, run};

/// A name that a shell would split and run, and that a compiler would take for a flag.
const AWKWARD: &str = "-my $(solution) & it's";

fn stress(folder: &TempDir, extension: &str, source: &str) -> Command {
    let name = format!("./{AWKWARD}.{extension}");
    fs::write(folder.path().join(&name), source).unwrap();
    let mut command = command("stress queue --time-limit 600 --replay -");
    command.arg(name).current_dir(folder).env("TMPDIR", folder.path());
    command
}

/// `source` must print 1.
fn builds_runs_and_tidies_up(extension: &str, source: &str) {
    let folder = TempDir::new().unwrap();
    let report = Report::of(run(&mut stress(&folder, extension, source), "2 1 1"), "wrong output");
    assert_eq!(report.section("actual"), "1");

    let broken = run(&mut stress(&folder, extension, "(unfinished"), "1 1");
    broken.fails(3, &["cannot build", "unfinished"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn rust() {
    builds_runs_and_tidies_up("rs", r#"fn main() { println!("1"); }"#);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    let source = "#include <cstdio>\nint main() { std::printf(\"%d\\n\", ONLINE_JUDGE); }";
    builds_runs_and_tidies_up("cpp", source);
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    let source = "#include <math.h>\n#include <stdio.h>\n\
                  int main(void) { volatile double x = 0; printf(\"%.0f\\n\", cos(x)); return 0; }";
    builds_runs_and_tidies_up("c", source);
}

#[test]
#[ignore = "needs Python"]
fn python() {
    builds_runs_and_tidies_up("py", "print(1)");
}

#[test]
fn a_missing_tool_is_named_with_the_way_to_choose_another() {
    let folder = TempDir::new().unwrap();
    for (extension, variable) in [("cpp", "CXX"), ("c", "CC"), ("rs", "RUSTC"), ("py", "PYTHON")] {
        let run = run(stress(&folder, extension, "").env(variable, "no-such-tool"), "1 1");
        run.fails(3, &["cannot start no-such-tool", variable]);
    }
}
