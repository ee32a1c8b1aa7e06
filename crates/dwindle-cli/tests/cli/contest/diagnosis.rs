//! `stress` names the line at fault, and says what it knows.

use super::{
    PATIENT_REPLAY, QUEUE_CPP, QUICK, RESTORE_CPP, UNHURRIED, edited, rust, stress_source,
};
use crate::support::{Folder, Run};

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
    let options = format!("{UNHURRIED} --cases 3 --shrink-time 0");
    let search = |problem, source, edits: &[_]| {
        stress_source(format!("{problem} {options}"), "a.cpp", &edited(source, edits), "")
    };
    let report = search("restore", RESTORE_CPP, &[("long long", "int"), ("%lld", "%d")]).finds("");
    report.says(&["a.cpp:9: signed integer overflow", "tree[at] += by;"]);
    let report = search("restore", RESTORE_CPP, &[("return at + 1", "p[i] = at + 1")]).finds("");
    report.says(&["compiler warnings:\n  a.cpp:17: no", " return "]);
    let to_a_file = [("// Solved.", r#"freopen("/dev/null", "w", stdout);"#)];
    search("restore", RESTORE_CPP, &to_a_file).finds("wrong output").says(&[PRINTED_NOTHING]);

    let short = [("left[1001]", "left[1000]")];
    // Clang puts another variable after the array, so there the answer is wrong too.
    let is_lucky = !super::uses_clang();
    let report =
        search("queue", QUEUE_CPP, &short).finds(if is_lucky { "out of bounds" } else { "" });
    report.says(&["a.cpp:9: an access is out of bounds", "a.cpp:12: index 1000 out of bounds"]);
    if is_lucky {
        search("queue --no-diagnose", QUEUE_CPP, &short).passes();
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn only_an_access_out_of_bounds_fails_a_right_answer() {
    let run = replay("a.cpp", &cpp("std::vector<int> v(1); v.reserve(9); v[one] = 1;"));
    run.finds("out of bounds").says(&["a.cpp:4: an access is out of bounds"]);

    let noise = "for (int i = 0; i < 300; ++i) fprintf(stderr, \"%9999d\\n\", i);";
    let source = cpp(&format!("static volatile int a[1], b[9]; {noise} b[0] = a[one]; {noise}"));
    let run = stress_source(format!("{PATIENT_REPLAY} --flags -static"), "a.cpp", &source, ONE);
    run.finds("out of bounds").says(&["a.cpp:4: index 1 out of bounds"]);

    let run = replay("a.cpp", &cpp("volatile int x = 2147483647; x = x + one; new int[9];"));
    let report = run.passes();
    report.says(&["warning: ", "a.cpp:4: signed integer overflow"]);
    assert!(!report.0.contains("leak"), "{report:?}");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_crash_in_c_gets_its_line_and_a_wrong_format_its_warning() {
    let source = "#include <stdio.h>\nint main(void) { long long x = 0; volatile int *volatile p = 0;\n\
                  if (scanf(\"%d\", &x))\n*p = 1; }";
    replay("a.c", source).finds("crash").says(&["a.c:4: ", "null pointer", "a.c:3: format"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs a C++ compiler"]
fn missing_sanitizers_are_mentioned_once() {
    let folder = Folder::new(&[("a.cpp", QUEUE_CPP)]);
    let compiler = r#"printf '#!/bin/sh\ncase "$*" in *sanitize*) exit 1; esac; c++ "$@"' > plain
        chmod +x plain; export CXX=./plain"#;
    for hindrance in [compiler, "ulimit -v 8000000"] {
        let script =
            format!("{hindrance}; dwindle stress queue {UNHURRIED} --max-n 1 --cases 1 a.cpp");
        let run = folder.shell(script, "");
        assert_eq!(run.stderr.matches("sanitizers").count(), 1, "{run:?}");
        run.passes();
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_sanitizer_in_a_command_is_heard() {
    let body = "int* cells = new int[1]; if (one > 1) ((volatile int*)cells)[one] = 0; cells = 0;";
    let folder = Folder::new(&[("a.cpp", &cpp(body).replace("bits/stdc++.h", "cstdio"))]);
    folder.shell("c++ -g -fsanitize=address a.cpp", "").output();

    let stress = |more| folder.dwindle(format!("stress {PATIENT_REPLAY} -- ./a.out {more}"), ONE);
    stress("").passes();
    stress("overreach").finds("crash").says(&["a.cpp:4: an access is out of bounds"]);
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
    replay("a.rs", &source("sum")).finds("wrong answer").says(&[overflow]);
    replay("a.rs", &source("sum.signum().abs()")).passes().says(&["warning: ", overflow]);
    replay("a.rs", &source("[sum][one as usize]"))
        .finds("crash")
        .says(&["a.rs:3: index out of bounds"]);
}

#[test]
#[ignore = "needs Java and Python"]
fn other_languages_name_the_line_themselves() {
    let java = |body| format!("class A {{ public static void main(String[] a) {{\n{body} }} }}");
    let narrow =
        java("java.util.Scanner s = new java.util.Scanner(System.in); s.nextInt(); s.nextInt();");
    replay("a.java", &narrow)
        .finds("crash")
        .says(&["a.java:2: nothing caught the exception InputMismatch"]);
    replay("a.java", &java("a[0] = null;"))
        .finds("crash")
        .says(&["a.java:2: nothing caught the exception ArrayIndexOutOfBounds"]);
    replay("a.java", &java("")).finds("wrong output").says(&[PRINTED_NOTHING]);

    replay("a.py", "a = [0]\na[1]")
        .finds("crash")
        .says(&["a.py:2: nothing caught the exception IndexError"]);
    let to_a_file = "print(1, file=open('answer', 'w'))";
    replay("a.py", to_a_file).finds("wrong output").says(&["uses the file answer"]);
    replay("a.py", "[0] * 10**15").finds("too much memory").says(&["a.py:1: it ran out of memory"]);
    let endless =
        stress_source("queue --replay - --time-limit 0.2", "a.py", "while True: pass", ONE);
    endless.finds("time-out").says(&["PyPy", "PYTHON=pypy3"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_address_of_the_end_may_be_taken_but_not_read() {
    let harmless = "vector<int> v(3), none; array<int, 3> a{}; static int c[2][3]; \
        fill(&v[0], &v[3], one); fill(&a[0], &a[3], one); fill(&c[0][0], &c[2][0], one); \
        sort(&none[0], &none[0]);";
    replay("a.cpp", &cpp(harmless)).passes().lacks("warning");

    let subscript = "the standard library reports: attempt to subscript";
    let fails = |body, verdict, cause| {
        replay("a.cpp", &cpp(body)).finds(verdict).says(&[&format!("a.cpp:4: {cause}")]);
    };
    fails("vector<int> v(3); volatile int x = v[2 + one];", "out of bounds", "an access is out");
    fails("static int c[2][3]; volatile int x = c[1 + one][0];", "out of bounds", "index 2 out of");
    let in_debug_mode = [
        (
            "array<array<int, 2>, 2> a{}; volatile int x = a[0][1 + one];",
            "out of bounds",
            "an index is out of",
        ),
        ("vector<bool> v(3); v[2 + one] = true;", "out of bounds", subscript),
        ("bitset<3> b; b[2 + one] = true;", "out of bounds", subscript),
        (
            "set<int> s{1}; volatile int x = *s.upper_bound(one);",
            "bad iterator",
            "the standard library reports: attempt to dereference",
        ),
    ];
    for (body, verdict, cause) in in_debug_mode.into_iter().filter(|_| !super::uses_clang()) {
        fails(body, verdict, cause);
    }
    let body = "vector<int> v(1); int& r = v[0]; v.resize(9); volatile int x = r;";
    fails(body, "use after free", "it uses memory that was freed");
}

#[test]
fn a_program_s_own_output_is_no_report() {
    let mimic = r#"eprintln!("a.rs:3:1: runtime error: index 5 out of bounds for type 'int [5]'\n    #0 0x1 in main a.rs:3\n\
        ==1==ERROR: AddressSanitizer: heap-buffer-overflow\n    #0 0x1 in main a.rs:3\n\
        thread 'main' panicked at a.rs:3:1:\nattempt to add with overflow"); println!("1");"#;
    replay("a.rs", &rust(mimic)).passes().lacks("warning");
}

#[test]
#[ignore = "needs Free Pascal"]
fn pascal_s_errors_are_sentences_with_a_line() {
    let source =
        "var p: ^longint; a: array[1..3] of longint; n: longint;\nbegin read(n);\nBODY\nend.";
    for (body, cause) in
        [("p := nil; p^ := 1", "nil pointer"), ("writeln(1 div (n - 1))", "divides by zero")]
    {
        let report = replay("a.pas", &source.replace("BODY", body)).finds("crash");
        report.says(&["a.pas:3: ", cause]);
        report.lacks(".dwindle-");
    }
}

#[test]
fn a_note_needs_evidence_in_the_program() {
    let wrong = |body, input| {
        stress_source(PATIENT_REPLAY, "a.rs", &rust(body), input).finds("wrong answer")
    };
    wrong(r#"println!("2");"#, "1 1e18").lacks("note:");
    let rounds = r#"println!("{}", v[1] as f64 * 0.0);"#;
    wrong(rounds, "1 1e18").says(&["note: a.rs:3 uses floating point"]);
    wrong(rounds, "1 5").lacks("note:");
}

#[test]
#[ignore = "needs GCC"]
#[cfg(target_os = "linux")]
fn a_policy_based_tree_is_checked_at_full_size() {
    let source = "#include <ext/pb_ds/assoc_container.hpp>\n#include <iostream>\n#include <vector>\n\
                  int main() { int n, sum = 0; std::cin >> n; __gnu_pbds::tree<int, int> seen;\n\
                  for (int i = 0; i < n; i++) seen[i] = 1, sum += i;\n\
                  std::vector<int> all(9); if (n == 1) all[20 * n] = 1; std::cout << sum; }";
    let folder = Folder::new(&[("a.cpp", source)]);
    let replay = |input| folder.shell("CXX=g++ dwindle stress n:1e5 a.cpp --replay -", input);
    replay("100000").finds("overflow").says(&["a.cpp:5: "]);
    replay("1").finds("out of bounds").says(&["a.cpp:6: "]);
}

#[test]
#[ignore = "needs Python"]
fn an_exception_in_a_thread_fails_a_program_unless_its_output_is_shown_to_be_right() {
    let threaded = "import threading\nthreading.Thread(target=lambda: print(1) or 1 / 0).start()";
    let folder = Folder::new(&[("a.py", threaded), ("t/1.in", "1"), ("t/1.out", "1\n")]);
    folder.dwindle(format!("{QUICK} t a.py"), "").passes();
    folder.dwindle(format!("{QUICK} n:9 a.py"), "").finds("crash: an exception ends a thread");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C++ compiler"]
fn a_wrong_output_of_the_checked_build_alone_is_a_warning() {
    let source = cpp(
        "if (((volatile int*)malloc(80000))[9999 + one] || *(volatile int*)malloc(4000)) puts(\"2\");",
    );
    replay("a.cpp", &source)
        .passes()
        .says(&["warning: ", "the checked build prints a wrong output"]);
}
