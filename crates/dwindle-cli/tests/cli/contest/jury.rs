//! References, checkers, generators and folders of tests.

use super::rust;
use crate::support::Folder;

const ECHO: &str = r#"println!("{}", v[0]);"#;
const WRONG_FROM_SEVEN: &str = r#"println!("{}", v[0].min(6));"#;

#[test]
fn a_program_of_the_jury_s_that_fails_is_named_with_its_input() {
    let folder = Folder::new(&[
        ("a.rs", &rust(ECHO)),
        ("fails.rs", r#"fn main() { eprintln!("FAIL no"); std::process::exit(3) }"#),
    ]);
    let stress = |arguments| folder.dwindle(format!("stress {arguments} --no-diagnose"), "");
    stress("n:5..5 a.rs --reference fails.rs")
        .fails(3, &["the reference fails.rs failed", "input:\n  5\n", "FAIL no"]);
    stress("n:5..5 a.rs --reference a.rs --checker fails.rs")
        .fails(3, &["the checker fails.rs failed", "input:\n  5\n"]);
    stress("fails.rs a.rs --seed 8").fails(3, &["the generator fails.rs failed", "seed 8"]);
    stress("n:5 a.rs --reference absent.rs").fails(3, &["cannot read absent.rs"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_reference_whose_arrays_are_too_short_is_not_believed() {
    let brute = "#include <cstdio>\nstruct { int a[60], total; } s; int main() { int n; scanf(\"%d\", &n);\n\
                 for (volatile int i = 0; i < n; i = i + 1) scanf(\"%d\", &s.a[i]), s.a[i] = s.a[i], s.total++;\nprintf(\"%d\", s.total); }";
    let folder = Folder::new(&[("a.rs", &rust(ECHO)), ("brute.cpp", brute)]);
    let stress = "stress 'n:61; a[n]:9' a.rs --reference brute.cpp --cases 5 --shrink-time 0";
    folder.dwindle(stress, "").fails(3, &["the reference brute.cpp failed on line 3"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_reference_that_overflows_is_not_believed_by_either_verb() {
    let brute = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b);\nprintf(\"%d\", a + b); }";
    let folder =
        Folder::new(&[("a.rs", &rust(r#"println!("{}", v[0] + v[1]);"#)), ("brute.c", brute)]);
    for verb in ["stress", super::grade_verb()] {
        let run = folder.dwindle(format!("{verb} a,b:2e9 a.rs --reference brute.c"), "");
        run.says(&["the reference brute.c failed on line 3: signed integer overflow"]);
        assert_eq!(run.status, Some(3));
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn under_file_io_online_judge_is_not_defined() {
    let source = "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\nfreopen(\"sum.out\", \"w\", stdout);\n#endif\nputs(\"1\"); }";
    for options in ["", "--file-io sum"] {
        let options = format!("queue --replay - --no-diagnose {options}");
        super::stress_source(options, "a.c", source, "1 5").passes();
    }
}

#[test]
fn a_generator_s_shortest_failing_output_is_reported() {
    let generator = r#"fn main() { let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap(); println!("{}", 1000 / seed); }"#;
    let (mine, right) = (rust(WRONG_FROM_SEVEN), rust(ECHO));
    let folder = Folder::new(&[("gen.rs", generator), ("a.rs", &mine), ("b.rs", &right)]);
    let stress = "stress gen.rs a.rs --reference b.rs --cases 200 --shrink-time 3600 --no-diagnose";
    let report = folder.dwindle(stress, "").finds("wrong answer");
    report.says(&["input:\n  7\n\n", "\nfrom: the generator's seed 126\n"]);
}

#[test]
fn a_folder_s_shortest_failing_test_is_reported_and_can_be_replayed() {
    let folder = Folder::new(&[
        ("a.rs", &rust(WRONG_FROM_SEVEN)),
        ("b.rs", &rust(ECHO)),
        ("tests/sample-1.in", "\u{feff}5\r\n"),
        ("tests/sample-1.out", "5\r\n"),
        ("tests/in/long.in", "1000\n"),
        ("tests/out/long.out", "1000\n"),
        ("tests/secret/short.in", "7\n"),
        ("tests/secret/short.ans", "7\n"),
        ("tests/secret/short.out", "6\n"),
        ("tests/._long.in", "litter"),
        ("empty/", ""),
    ]);
    let stress = |arguments: &str| folder.dwindle(format!("stress {arguments} --no-diagnose"), "");
    let report = stress("tests a.rs").finds("wrong answer: word 1 is 6, expected 7");
    stress(&format!("tests a.rs --replay '{}'", report.line("from"))).finds("wrong answer");
    stress("tests b.rs").passes().says(&["passed 3 inputs", "compared on every input"]);
    stress("empty b.rs").fails(3, &["empty has no tests"]);
}

#[test]
fn real_numbers_need_a_tolerance() {
    let folder = Folder::new(&[
        ("a.rs", &rust(r#"println!("0.3333334");"#)),
        ("tests/1.in", "3"),
        ("tests/1.out", "0.333333333"),
    ]);
    let stress = |options| folder.dwindle(format!("stress tests a.rs --no-diagnose {options}"), "");
    stress("--tolerance 1e-6").passes();
    stress("--tolerance 1e-9").finds("wrong answer").says(&["--tolerance 1e-9"]);
}

#[test]
fn file_io_judges_through_the_named_files_and_its_absence_is_explained() {
    let copies =
        r#"fn main() { std::fs::write("sum.out", std::fs::read("sum.in").unwrap()).unwrap(); }"#;
    let folder = Folder::new(&[("files.rs", copies), ("streams.rs", &rust(r#"println!("1");"#))]);
    let stress = |arguments| folder.dwindle(format!("stress n:1 {arguments}"), "");
    stress("files.rs --reference streams.rs --file-io sum").passes();
    stress("files.rs --reference files.rs --file-io sum")
        .passes()
        .says(&["compared on every input"]);
    stress("streams.rs --reference files.rs --file-io sum")
        .finds("wrong answer")
        .says(&["did not write sum.out", "--file-io sum"]);
    stress("files.rs --reference streams.rs")
        .finds("crash")
        .says(&["uses the file sum.in", "--file-io sum"]);
}
