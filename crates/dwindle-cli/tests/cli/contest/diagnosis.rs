//! `stress` names the line at fault, and says what it knows.

use std::fs;
use std::process::Command;

use super::{PATIENT_REPLAY, Report, UNHURRIED, stress_source};
use crate::support::{Run, command, dwindle_in, run};

/// An input whose answer is 1, and whose patience needs 33 bits.
const ONE: &str = "1 5000000000";

const PRINTED_NOTHING: &str = "note: the program printed nothing; it must use standard input";

fn replay(name: &str, source: &str) -> Run {
    stress_source(PATIENT_REPLAY, name, source, ONE)
}

/// `body` is on line 4.
fn cpp(body: &str) -> String {
    format!(
        "#include <cstdio>\n#include <vector>\nint main(int one, char**) {{\n{body}\nputs(\"1\"); }}"
    )
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_usual_bugs_of_cpp_are_told_apart() {
    let search = |problem, source| {
        let options = format!("{problem} {UNHURRIED} --cases 3 --shrink-time 0");
        stress_source(&options, "a.cpp", source, "")
    };
    Report::of(search("restore", include_str!("programs/cpp/restore-int-sums.cpp")), "").says(&[
        "a.cpp:7: signed integer overflow",
        "tree[at] += by;",
        "the sums pass 2^31",
    ]);
    Report::of(search("restore", include_str!("programs/cpp/restore-no-return.cpp")), "")
        .says(&["compiler warnings:\n  a.cpp:15: no return statement"]);
    Report::of(search("restore", include_str!("programs/cpp/restore-freopen.cpp")), "wrong output")
        .says(&[PRINTED_NOTHING]);

    let source = include_str!("programs/cpp/queue-one-past-the-end.cpp");
    Report::of(search("queue", source), "out of bounds")
        .says(&["a.cpp:9: an access out of bounds", "a.cpp:12: index 1000 out of bounds"]);
    Report::clean(search("queue --no-diagnose", source));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn only_an_access_out_of_bounds_fails_a_right_answer() {
    let run = replay("a.cpp", &cpp("std::vector<int> v(1); v.reserve(9); v[one] = 1;"));
    Report::of(run, "out of bounds").says(&["a.cpp:4: out of the bounds of a container"]);

    let noise = "for (int i = 0; i < 300; ++i) fprintf(stderr, \"%9999d\\n\", i);";
    let source = cpp(&format!("static volatile int a[1], b[9]; {noise} b[0] = a[one]; {noise}"));
    let run = stress_source(&format!("{PATIENT_REPLAY} --flags -static"), "a.cpp", &source, ONE);
    Report::of(run, "out of bounds").says(&["a.cpp:4: index 1 out of bounds"]);

    let run = replay("a.cpp", &cpp("volatile int x = 2147483647; x = x + one; new int[9];"));
    let report = Report::clean(run);
    report.says(&["warning: ", "a.cpp:4: signed integer overflow"]);
    assert!(!report.0.contains("leak"), "{report:?}");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_crash_in_c_gets_its_line_and_a_wrong_format_its_warning() {
    let source = "#include <stdio.h>\nint main(void) { long long x = 0; volatile int *volatile p = 0;\n\
                  if (scanf(\"%d\", &x))\n*p = 1; }";
    Report::of(replay("a.c", source), "crash").says(&["a.c:4: ", "null pointer", "a.c:3: format"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs a C++ compiler"]
fn missing_sanitizers_are_mentioned_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.cpp"), cpp("")).unwrap();
    let compiler = r#"printf '#!/bin/sh\ncase "$*" in *sanitize*) exit 1; esac; c++ "$@"' > plain
        chmod +x plain; export CXX=./plain"#;
    for hindrance in [compiler, "ulimit -v 8000000"] {
        let script =
            format!("{hindrance}; exec \"$0\" stress queue {UNHURRIED} --max-n 1 --cases 1 a.cpp");
        let mut shell = Command::new("sh");
        let run = run(shell.args(["-c", &script, crate::support::BINARY]).current_dir(&folder), "");
        assert_eq!(run.stderr.matches("sanitizers").count(), 1, "{run:?}");
        Report::clean(run);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_sanitizer_in_a_command_is_heard() {
    let folder = tempfile::tempdir().unwrap();
    let body = "int* cells = new int[1]; if (one > 1) ((volatile int*)cells)[one] = 0; cells = 0;";
    fs::write(folder.path().join("a.cpp"), cpp(body)).unwrap();
    let mut compiler = Command::new("c++");
    run(compiler.args(["-g", "-fsanitize=address", "a.cpp"]).current_dir(&folder), "").output();

    let stress =
        |more| dwindle_in(&folder, &format!("stress {PATIENT_REPLAY} -- ./a.out {more}"), ONE);
    Report::clean(stress(""));
    Report::of(stress("overreach"), "crash").says(&["a.cpp:4: an access out of bounds"]);
}

#[test]
fn rust_is_checked_for_overflow() {
    let source = |printed| {
        format!(
            "fn main() {{ let one = std::env::args().count() as i32;\n\
                 let sum: i32 = [i32::MAX, one].iter().sum();\nprintln!(\"{{}}\", {printed}); }}"
        )
    };
    let overflow = "a.rs:2: attempt to add with overflow";
    Report::of(replay("a.rs", &source("sum")), "wrong answer").says(&[overflow, "pass 2^31"]);
    Report::clean(replay("a.rs", &source("sum.signum().abs()"))).says(&["warning: ", overflow]);
    Report::of(replay("a.rs", &source("[sum][one as usize]")), "crash")
        .says(&["a.rs:3: index out of bounds"]);
}

#[test]
#[ignore = "needs Java and Python"]
fn other_languages_name_the_line_themselves() {
    let java = |body| format!("class A {{ public static void main(String[] a) {{\n{body} }} }}");
    let narrow =
        java("java.util.Scanner s = new java.util.Scanner(System.in); s.nextInt(); s.nextInt();");
    Report::of(replay("a.java", &narrow), "crash").says(&[".java:2)", "pass 2^31"]);
    Report::of(replay("a.java", &java("a[0] = null;")), "crash").says(&["OutOfBounds", ".java:2)"]);
    Report::of(replay("a.java", &java("")), "wrong output").says(&[PRINTED_NOTHING]);

    Report::of(replay("a.py", "a = [0]\na[1]"), "crash").says(&["line 2", "IndexError"]);
    let to_a_file = "print(1, file=open('answer', 'w'))";
    Report::of(replay("a.py", to_a_file), "wrong output").says(&[PRINTED_NOTHING]);
}

#[test]
fn notes_go_with_the_size_of_the_values() {
    for (patience, note) in [("2147483647", ""), ("2147483648", "2^31"), ("1e18", "2^53")] {
        let mut stress = command(&format!("stress {PATIENT_REPLAY} --"));
        stress.args([crate::support::BINARY, "--version"]);
        let report = Report::of(run(&mut stress, format!("1 {patience}")), "wrong output");
        assert!(report.0.contains(note) && report.0.contains("note:") != note.is_empty());
    }
}
