//! The jury's programs and folders of tests.

use super::rust;
use crate::support::Folder;

pub const ECHO: &str = r#"println!("{}", v[0]);"#;
pub const WRONG_FROM_SEVEN: &str = r#"println!("{}", v[0].min(6));"#;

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
#[ignore = "needs a C compiler"]
fn under_file_io_online_judge_is_not_defined() {
    let source = "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\nfreopen(\"sum.out\", \"w\", stdout);\n#endif\nputs(\"1\"); }";
    for options in ["", "--file-io sum"] {
        let options = format!("queue --replay - --no-diagnose {options}");
        super::stress_source(options, "a.c", source, "1 5").passes();
    }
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
    folder.write("twin.rs", format!("{copies}\n"));
    stress("files.rs --reference twin.rs --file-io sum")
        .passes()
        .says(&["compared on every input"]);
    stress("streams.rs --reference files.rs --file-io sum")
        .finds("wrong answer")
        .says(&["did not write sum.out", "--file-io sum"]);
    folder.write("blank.rs", r#"fn main() { std::fs::write("sum.out", "").unwrap(); }"#);
    stress("blank.rs --reference files.rs --file-io sum")
        .finds("wrong answer")
        .lacks("must use standard input");
    stress("files.rs --reference streams.rs")
        .finds("crash")
        .says(&["uses the file sum.in", "--file-io sum"]);
}

#[test]
fn a_stored_test_with_no_answer_is_neither_passed_nor_marked() {
    let tests = [("tests/1.in", "1"), ("tests/1.out", "1"), ("tests/2.in", "9")];
    let folder = Folder::new(&[&tests[..], &[("a.rs", &rust(WRONG_FROM_SEVEN))]].concat());
    let report = folder.dwindle("stress tests a.rs --no-diagnose", "").leaves_unchecked();
    report.says(&["1 passed, but there was no answer for 1 input, first on tests", "2.in"]);
    folder
        .dwindle(format!("{} tests a.rs", super::grade_verb()), "")
        .fails(2, &["test 2 has no answer"]);
}

#[test]
#[cfg(unix)]
fn a_program_of_the_jury_s_may_be_an_executable_and_is_confined() {
    let folder = Folder::new(&[("a.rs", &rust(ECHO)), ("notes.js", "print(1)")]);
    folder.write(
        "brute",
        super::script(&format!("cat; touch {} || true", folder.file("mark").display())),
    );
    let stress = |reference| {
        folder
            .dwindle(format!("stress n:5 a.rs --no-diagnose --cases 9 --reference {reference}"), "")
    };
    stress("brute").passes();
    assert_eq!(folder.file("mark").exists(), !dwindle_judge::run::can_confine());
    stress("notes.js").fails(3, &["notes.js is neither a source nor an executable", "#!"]);
}

#[test]
#[cfg(unix)]
fn a_command_is_not_its_own_reference() {
    let folder = Folder::new(&[("a", &super::script("cat"))]);
    folder.dwindle("stress n:5 --reference a -- ./a", "").leaves_unchecked();
}
