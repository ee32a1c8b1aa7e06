//! An answer is not relied on if the reference or the stored file gives cause for doubt.

use serde_json::json;

use super::class::scores;
use super::grade::columns;
use super::jury::ECHO;
use super::{QUICK, marks, print, rust};
use crate::support::Folder;

#[test]
fn a_stored_answer_that_the_reference_contradicts_passes_nothing() {
    let programs = [("a.rs", &*print("v[0] + 1")), ("brute.rs", &*rust(ECHO))];
    let folder = Folder::new(&[&programs[..], &[("t/1.in", "1"), ("t/1.out", "2")]].concat());
    let run = folder.dwindle(format!("{QUICK} t a.rs --reference brute.rs"), "");
    run.fails(3, &["the reference does not agree with the stored answer"]);
}

#[test]
fn a_reference_that_falls_silent_is_seen_whatever_the_inputs_are() {
    let silent = |condition| rust(&format!("if {condition} {{ return }} {ECHO}"));
    let prints_seed = r#"fn main() { println!("{}0", std::env::args().nth(1).unwrap()) }"#;
    let folder = Folder::new(&[
        ("brute.rs", &silent("v[0] > 70")),
        ("a.rs", &silent("70 < v[0]")),
        ("gaps.rs", &silent("v[0] % 30 == 0")),
        ("gen.rs", prints_seed),
        ("t/1.in", "5"),
        ("t/2.in", "60"),
        ("t/3.in", "80"),
    ]);
    let why = ["the reference prints nothing for this input or any larger one"];
    for problem in ["t", "gen.rs", "n:5000"] {
        let arguments = format!("{problem} a.rs --reference brute.rs");
        marks(&folder, &arguments).fails(3, &why);
        folder.dwindle(format!("{QUICK} {arguments}"), "").fails(3, &why);
    }
    let run = folder.dwindle("test t a.rs --reference brute.rs", "");
    run.says(&why);
    assert_eq!(run.status, Some(3));

    assert_eq!(scores(&marks(&folder, "t gaps.rs --reference gaps.rs")), [Some(100)]);
    folder.write("t/3.ans", "\n");
    folder.write("t/4.in", "90");
    assert_eq!(scores(&marks(&folder, "t a.rs --reference brute.rs")), [Some(100)]);
}

#[test]
fn one_answer_to_all_stored_inputs_passes_nothing() {
    let folder = Folder::new(&[("a.rs", &print("0")), ("brute.rs", &print("1 - 1")), ("t/", "")]);
    (1..=10).for_each(|n| folder.write(format!("t/{n}.in"), n.to_string()));
    let run = folder.dwindle("test t a.rs --reference brute.rs", "");
    run.says(&["all 10 answers are `0`"]);
    assert_eq!(run.status, Some(2));
}

#[test]
fn stored_tests_with_one_input_are_all_tried_and_written() {
    let tests = [("t/1.in", "1\n"), ("t/1.out", "1\n"), ("t/2.in", "1\n"), ("t/2.out", "2\n")];
    let folder = Folder::new(&[&tests[..], &[("a.rs", &rust(ECHO)), ("copy", "1\n")]].concat());
    let stress = |more| folder.dwindle(format!("stress t a.rs --no-diagnose {more}"), "");
    for more in ["", "--replay t/2.in", "--replay copy"] {
        stress(more).finds("wrong answer");
    }
    stress("--replay t/1.in").passes();
    assert_eq!(folder.dwindle("check t t/2.in t/1.out", "").status, Some(1));
    folder.dwindle("check t copy t/1.out", "").fails(3, &["stored with several answers"]);
    folder.dwindle("package t p --format hydro", "").output();
    assert_eq!(scores(&marks(&folder, "p a.rs")), [Some(50)]);
}

#[test]
fn an_empty_file_fails_nobody_but_a_blank_line_does() {
    let tests = [("t/1.in", "1"), ("t/1.out", "1\r\n\x1a"), ("t/2.in", "2"), ("t/2.out", "")];
    let folder = Folder::new(&[&tests[..], &[("a.rs", &rust(ECHO))]].concat());
    marks(&folder, "t a.rs").fails(3, &["2.in is an empty file", "store a blank line"]);
    folder.write("t/2.out", "\n");
    assert_eq!(columns(&marks(&folder, "t a.rs")), json!([["a.rs", 50, "wrong answer", "2"]]));
}

#[test]
#[ignore = "needs a C++ compiler"]
#[cfg(target_os = "linux")]
fn a_reference_is_audited_whatever_comes_before_its_header_or_we_say_that_it_is_not() {
    let source =
        "#include <bits/stdc++.h>\nint main() { int n; std::cin >> n; std::cout << n * n; }";
    let folder = Folder::new(&[
        ("a.rs", &print("v[0] * v[0]")),
        ("plain.cpp", source),
        ("pragma.cpp", &format!("#pragma GCC optimize(\"O2\")\n{source}")),
        (
            "refuses.cpp",
            "#include <iostream>\n#ifdef _GLIBCXX_DEBUG\n#error\n#endif\n\
                         int main() { long long n; std::cin >> n; std::cout << n * n; }",
        ),
    ]);
    let run = |reference| marks(&folder, &format!("n:1e9 a.rs --reference {reference}"));
    // The first fills the cache, so that the second meets an older copy of our headers.
    run("plain.cpp").fails(3, &["failed on line 2: signed integer overflow"]);
    run("pragma.cpp").fails(3, &["failed on line 3: signed integer overflow"]);
    run("refuses.cpp").says(&["the reference refuses.cpp is not fully audited"]);
}

#[test]
fn nan_is_no_answer() {
    let folder = Folder::new(&[
        ("a.rs", &print("0.0 / (v[0] - 1) as f64")),
        ("t/1.in", "1"),
        ("t/1.out", "-nan"),
    ]);
    for arguments in ["n:9 a.rs --reference a.rs --tolerance 1e-6", "t a.rs"] {
        marks(&folder, arguments).fails(3, &["an answer has NaN"]);
    }
}

#[test]
fn a_program_is_no_check_of_itself() {
    let folder = Folder::new(&[("a.rs", &rust(ECHO)), ("copy.rs", &rust(ECHO))]);
    folder.dwindle(format!("{QUICK} n:9 a.rs --reference copy.rs"), "").leaves_unchecked();
    #[cfg(unix)]
    folder.dwindle(format!("{QUICK} n:9 --reference copy.rs -- cat a.rs"), "").leaves_unchecked();
}

#[test]
fn a_reference_that_gives_every_input_one_answer_marks_nobody() {
    let folder = Folder::new(&[("a.rs", &rust(ECHO)), ("zero.rs", &print("0"))]);
    marks(&folder, "n:99 a.rs --reference zero.rs").fails(2, &["answers are `0`"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
#[cfg(target_os = "linux")]
fn a_reference_may_read_to_the_end_but_not_use_a_number_that_is_not_there() {
    let source = |body: &str| {
        format!(
            "#include <cstdio>\n#include <iostream>\nint n, k; int main() {{ {body} std::cout << n + k; }}"
        )
    };
    let folder = Folder::new(&[
        ("cin.cpp", &source("auto read = [](int &it) { std::cin >> it; }; read(n); read(k);")),
        ("scanf.cpp", &source(r#"scanf("%d %d", &n, &k);"#)),
        (
            "preset.cpp",
            &source(r#"for (;;) { int x = -1; scanf("%d", &x); if (x < 0) break; n += x; }"#),
        ),
        ("file.cpp", &source(r#"freopen("input.txt", "r", stdin); scanf("%d", &n);"#)),
        (
            "loop.cpp",
            &source("while (!std::cin.eof()) { long long x = 0; std::cin >> x; n += x; }"),
        ),
    ]);
    let cause = ["uses a number that it could not read"];
    for reference in ["scanf.cpp", "file.cpp"] {
        marks(&folder, &format!("n:99 cin.cpp --reference {reference}")).fails(3, &cause);
    }
    if !super::uses_clang() {
        folder.dwindle("stress n:99 scanf.cpp --reference cin.cpp", "").fails(3, &cause);
    }
    folder.dwindle("stress n:99 cin.cpp --reference loop.cpp", "").passes();
    assert_eq!(columns(&marks(&folder, "n:99 cin.cpp --reference preset.cpp"))[0][1], json!(100));
}

#[test]
#[ignore = "needs a C compiler"]
#[cfg(target_os = "linux")]
fn a_reference_whose_answer_comes_from_memory_with_no_value_blames_nobody() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int n; scanf(\"%d\", &n);\n\
                  volatile int *sum = malloc(64); sum[9] += n + 1; printf(\"%d\", sum[9]); }";
    let folder = Folder::new(&[("a.rs", &rust(ECHO)), ("brute.c", source)]);
    for verb in [QUICK, super::grade_verb()] {
        let run = folder.dwindle(format!("{verb} n:99 a.rs --reference brute.c"), "");
        run.fails(3, &["another answer when built with sanitizers", "a variable with no value"]);
    }
}

#[test]
#[ignore = "needs Python"]
#[cfg(unix)]
fn an_exception_in_a_thread_or_a_script_is_the_jury_s_failure() {
    let threaded = "import threading\nthreading.Thread(target=lambda: print(1) or 1 / 0).start()";
    let checker = "#!/usr/bin/env python3\nimport sys\nout, ans = (open(it).read() for it in sys.argv[2:4])\n\
                   sys.exit(unknown if out == '+1\\n' else out != ans)";
    let folder = Folder::new(&[
        ("a.py", "print('+1')"),
        ("brute.py", threaded),
        ("gen.py", threaded),
        ("checker", checker),
        ("t/1.in", "1"),
        ("t/1.out", "1\n"),
    ]);
    marks(&folder, "n:9 a.py --reference brute.py").fails(3, &["brute.py failed on line 2"]);
    marks(&folder, "gen.py a.py --reference a.py").fails(3, &["gen.py failed on line 2"]);
    folder
        .dwindle(format!("{QUICK} t a.py --checker checker"), "")
        .fails(3, &["the checker checker failed"]);
}
