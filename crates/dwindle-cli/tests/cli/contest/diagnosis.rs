//! `stress` names the line at fault, and says what it knows.

use std::fs;
use std::process::Command;

use super::{PATIENT_REPLAY, Report, UNHURRIED, rust, stress_source};
use crate::support::{Run, dwindle_in, run};

/// An input whose answer is 1, and whose patience needs 33 bits.
const ONE: &str = "1 5000000000";

const PRINTED_NOTHING: &str = "note: the program printed nothing; it must use standard input";

fn replay(name: &str, source: &str) -> Run {
    stress_source(PATIENT_REPLAY, name, source, ONE)
}

/// `body` is on line 4.
fn cpp(body: &str) -> String {
    format!(
        "#include <bits/stdc++.h>\nusing namespace std;\nint main(int one, char**) {{\n{body}\nputs(\"1\"); }}"
    )
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_usual_bugs_of_cpp_are_told_apart() {
    let search = |problem, source| {
        let options = format!("{problem} {UNHURRIED} --cases 3 --shrink-time 0");
        stress_source(&options, "a.cpp", source, "")
    };
    Report::of(search("restore", include_str!("programs/cpp/restore-int-sums.cpp")), "")
        .says(&["a.cpp:7: signed integer overflow", "tree[at] += by;"]);
    Report::of(search("restore", include_str!("programs/cpp/restore-no-return.cpp")), "")
        .says(&["compiler warnings:\n  a.cpp:15: no return statement"]);
    Report::of(search("restore", include_str!("programs/cpp/restore-freopen.cpp")), "wrong output")
        .says(&[PRINTED_NOTHING]);

    let source = include_str!("programs/cpp/queue-one-past-the-end.cpp");
    Report::of(search("queue", source), "out of bounds")
        .says(&["a.cpp:9: an access is out of bounds", "a.cpp:12: index 1000 out of bounds"]);
    Report::clean(search("queue --no-diagnose", source));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn only_an_access_out_of_bounds_fails_a_right_answer() {
    let run = replay("a.cpp", &cpp("std::vector<int> v(1); v.reserve(9); v[one] = 1;"));
    Report::of(run, "out of bounds").says(&["a.cpp:4: an access is out of bounds"]);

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
    Report::of(stress("overreach"), "crash").says(&["a.cpp:4: an access is out of bounds"]);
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
    Report::of(replay("a.rs", &source("sum")), "wrong answer").says(&[overflow]);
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
    Report::of(replay("a.java", &narrow), "crash")
        .says(&["a.java:2: nothing caught the exception InputMismatch"]);
    Report::of(replay("a.java", &java("a[0] = null;")), "crash")
        .says(&["a.java:2: nothing caught the exception ArrayIndexOutOfBounds"]);
    Report::of(replay("a.java", &java("")), "wrong output").says(&[PRINTED_NOTHING]);

    Report::of(replay("a.py", "a = [0]\na[1]"), "crash")
        .says(&["a.py:2: nothing caught the exception IndexError"]);
    let to_a_file = "print(1, file=open('answer', 'w'))";
    Report::of(replay("a.py", to_a_file), "wrong output").says(&["uses the file answer"]);
    Report::of(replay("a.py", "[0] * 10**15"), "too much memory")
        .says(&["a.py:1: it ran out of memory"]);
    let endless =
        stress_source("queue --replay - --time-limit 0.2", "a.py", "while True: pass", ONE);
    Report::of(endless, "time-out").says(&["PyPy", "PYTHON=pypy3"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_address_of_the_end_may_be_taken_but_not_read() {
    let harmless = "vector<int> v(3), none; array<int, 3> a{}; static int c[2][3]; \
        fill(&v[0], &v[3], one); fill(&a[0], &a[3], one); fill(&c[0][0], &c[2][0], one); \
        sort(&none[0], &none[0]);";
    Report::clean(replay("a.cpp", &cpp(harmless))).lacks("warning");

    for (body, verdict, cause) in [
        (
            "vector<int> v(3); volatile int x = v[2 + one];",
            "out of bounds",
            "an access is out of bounds",
        ),
        (
            "array<array<int, 2>, 2> a{}; volatile int x = a[0][1 + one];",
            "out of bounds",
            "an index is out of",
        ),
        (
            "static int c[2][3]; volatile int x = c[1 + one][0];",
            "out of bounds",
            "index 2 out of bounds",
        ),
        (
            "vector<bool> v(3); v[2 + one] = true;",
            "out of bounds",
            "the standard library reports: attempt to subscript",
        ),
        (
            "bitset<3> b; b[2 + one] = true;",
            "out of bounds",
            "the standard library reports: attempt to subscript",
        ),
        (
            "set<int> s{1}; volatile int x = *s.upper_bound(one);",
            "bad iterator",
            "the standard library reports: attempt to dereference",
        ),
        (
            "vector<int> v(1); int& r = v[0]; v.resize(9); volatile int x = r;",
            "use after free",
            "it uses memory that was freed",
        ),
    ] {
        Report::of(replay("a.cpp", &cpp(body)), verdict).says(&[&format!("a.cpp:4: {cause}")]);
    }
}

#[test]
fn a_program_s_own_output_is_no_report() {
    let mimic = r#"eprintln!("a.rs:3:1: runtime error: index 5 out of bounds for type 'int [5]'\n    #0 0x1 in main a.rs:3\n\
        ==1==ERROR: AddressSanitizer: heap-buffer-overflow\n    #0 0x1 in main a.rs:3\n\
        thread 'main' panicked at a.rs:3:1:\nattempt to add with overflow"); println!("1");"#;
    Report::clean(replay("a.rs", &rust(mimic))).lacks("warning");
}

#[test]
#[ignore = "needs Free Pascal"]
fn pascal_s_errors_are_sentences_with_a_line() {
    let source =
        "var p: ^longint; a: array[1..3] of longint; n: longint;\nbegin read(n);\nBODY\nend.";
    for (body, cause) in
        [("p := nil; p^ := 1", "nil pointer"), ("writeln(1 div (n - 1))", "divides by zero")]
    {
        let report = Report::of(replay("a.pas", &source.replace("BODY", body)), "crash");
        report.says(&["a.pas:3: ", cause]);
        report.lacks(".dwindle-");
    }
}

#[test]
fn a_note_needs_evidence_in_the_program() {
    let wrong = |body, input| {
        Report::of(stress_source(PATIENT_REPLAY, "a.rs", &rust(body), input), "wrong answer")
    };
    wrong(r#"println!("2");"#, "1 1e18").lacks("note:");
    let rounds = r#"println!("{}", v[1] as f64 * 0.0);"#;
    wrong(rounds, "1 1e18").says(&["note: a.rs:3 uses floating point"]);
    wrong(rounds, "1 5").lacks("note:");
}
