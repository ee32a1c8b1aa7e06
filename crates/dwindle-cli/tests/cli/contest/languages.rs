//! `stress` builds source files.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::{PATIENT_REPLAY, Report, stress_source};
use crate::support::{command, dwindle_in, run};

/// A name that a shell would split and run, and that a compiler would take for a flag.
const AWKWARD: &str = "-my $(solution) & it's";

fn stress(folder: &TempDir, extension: &str, source: &str) -> Command {
    let name = format!("./{AWKWARD}.{extension}");
    fs::write(folder.path().join(&name), source).unwrap();
    let mut command = command(&format!("stress {PATIENT_REPLAY} --no-diagnose"));
    command.arg(name).current_dir(folder).env("TMPDIR", folder.path());
    command
}

/// `source` must print 1.
fn builds_runs_and_tidies_up(extension: &str, source: &str) {
    let folder = TempDir::new().unwrap();
    let report = Report::of(run(&mut stress(&folder, extension, source), "2 1 1"), "wrong output");
    assert_eq!(report.section("actual"), "1");

    let broken = run(&mut stress(&folder, extension, "unfinished ("), "1 1");
    broken.fails(3, &["cannot build"]);
    assert!(broken.stderr.to_lowercase().contains("unfinished"), "{broken:?}");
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
    let namesake = "from queue import Queue\nprint(1)";
    Report::clean(stress_source(PATIENT_REPLAY, "queue.py", namesake, "1 5"));
}

#[test]
#[ignore = "needs Java"]
fn java() {
    let main = "public static void main(String[] a) { System.out.println(1); }";
    builds_runs_and_tidies_up(
        "java",
        &format!("\u{feff}package a.b; public class Mine {{ {main} }}"),
    );

    let folder = TempDir::new().unwrap();
    let gbk_comment = b"// \xc2\xbc\xc8\xeb\n".as_slice();
    let source = [gbk_comment, format!("class A {{ {main} }}").as_bytes()].concat();
    fs::write(folder.path().join("B.JAVA"), source).unwrap();
    Report::clean(dwindle_in(&folder, &format!("stress {PATIENT_REPLAY} B.JAVA"), "1 5"));
}

#[test]
#[ignore = "needs Free Pascal"]
fn pascal() {
    builds_runs_and_tidies_up("PAS", "begin {$ifdef ONLINE_JUDGE} writeln(1) {$endif} end.");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn flags_add_to_the_build_and_are_replayed() {
    let source = "#include <iostream>\nusing namespace std;\nint size = 2;\n\
                  int main() { cout << size; }";
    let options = format!("{PATIENT_REPLAY} --no-diagnose");
    stress_source(&options, "A.CPP", source, "1 5").fails(3, &["cannot build", "ambiguous"]);
    let run = stress_source(&format!("{options} --flags -std=c++14"), "A.CPP", source, "1 5");
    Report::of(run, "wrong answer").says(&["--flags '-std=c++14' A.CPP"]);
}

#[test]
fn a_flag_takes_the_place_of_ours() {
    let source = r#"#[cfg(ONLINE_JUDGE)] fn main() { let async = 1; println!("{}", async); }"#;
    let options = format!("{PATIENT_REPLAY} --flags --edition=2015");
    Report::clean(stress_source(&options, "old.RS", source, "1 5"));
}

#[test]
fn a_missing_tool_is_named_with_the_way_to_choose_another() {
    let folder = TempDir::new().unwrap();
    let variables = ["CXX", "CC", "RUSTC", "FPC", "JAVAC", "PYTHON"];
    for (extension, variable) in ["cpp", "c", "rs", "pas", "java", "py"].into_iter().zip(variables)
    {
        let run = run(stress(&folder, extension, "").env(variable, "no-such-tool"), "1 1");
        run.fails(3, &["cannot start no-such-tool", variable]);
    }
}
