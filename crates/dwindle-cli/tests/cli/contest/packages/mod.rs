//! Judges' packages, given as they are.

mod hydro;
mod kattis;
mod polygon;

use serde_json::{Value, json};

use self::hydro::hydro;
use self::kattis::kattis;
use self::polygon::polygon;
use super::grade::columns;
use super::jury::{ECHO, WRONG_FROM_SEVEN};
use super::{PROBLEMS, edited, grade_verb, rust};
use crate::support::{Folder, Run};

const TIMED: &str = "limits: {time_limit: 9}\n";

/// Has its arguments in `args`, and reads a file with `read`.
fn jury(body: &str) -> String {
    format!(
        "#![allow(unused)] use std::process::exit; fn main() {{ let args: Vec<_> = std::env::args().collect();\n\
         let read = |path: &str| std::fs::read_to_string(path).unwrap_or_default().trim().to_owned();\n{body} }}"
    )
}

/// The answer to each of these tests is its input. `a.rs` is wrong from 7 on.
fn package(files: &[(&str, &str)], tests: &[(&str, &str)], [input, answer]: [&str; 2]) -> Folder {
    let mut all = vec![("a.rs".into(), rust(WRONG_FROM_SEVEN)), ("right.rs".into(), rust(ECHO))];
    all.extend(files.iter().map(|&(name, text)| (format!("p/{name}"), text.to_owned())));
    for (name, text) in tests {
        all.extend(
            [input, answer].map(|ending| (format!("p/{name}{ending}"), format!("{text}\n"))),
        );
    }
    Folder::new(&Vec::from_iter(all.iter().map(|(name, text)| (&**name, &**text))))
}

fn test(folder: &Folder, arguments: &str) -> Run {
    let unconfined = grade_verb().trim_start_matches("grade");
    folder.dwindle(format!("test p {arguments}{unconfined}"), "")
}

fn score(folder: &Folder, source: &str) -> Value {
    columns(&folder.dwindle(format!("{} p {source} --format json", grade_verb()), ""))[0][1].clone()
}

#[test]
fn a_package_that_lacks_some_of_its_tests_gives_no_marks() {
    let grade = |folder: &Folder| super::marks(folder, "p right.rs");
    let unfilled = kattis(&[("problem.yaml", TIMED), ("data/secret/d/testdata.yaml", "")]);
    grade(&unfilled).fails(1, &["the group `secret/d` has no tests"]);
    let samples = package(&[("problem.yaml", TIMED)], &[("data/sample/1", "1")], [".in", ".ans"]);
    grade(&samples).fails(1, &["the group `secret` has no tests"]);
    test(&samples, "right.rs").totals(0, "ok: passed 1 test");
    grade(&hydro("subtasks: [{id: 4, type: sum, score: 10}]"))
        .fails(1, &["`subtask 4` has no tests"]);

    let beside =
        |input| kattis(&[("problem.yaml", TIMED), ("more/1.in", input), ("more/1.ans", "")]);
    grade(&beside("7\n")).fails(1, &["more/1.in is none of the package's tests"]);
    assert_eq!(score(&beside("9\n"), "right.rs"), 100);
}

#[test]
fn a_setting_that_we_cannot_honour_is_refused_by_name() {
    let refuses = |folder: Folder, name: &str| test(&folder, "right.rs").fails(3, &[name]);
    for (settings, name) in [
        ("type: multi-pass", "`multi-pass`"),
        ("validation: custom score", "`score`"),
        ("validation: custom", "output validator"),
        ("validator_flags: sorted", "`sorted`"),
        ("validator_flags: float_tolerance 1e6", "`float_tolerance` is not valid"),
        ("limits: {code: 1}", "`code`"),
        ("limits: {memory: lots}", "`memory` is not valid"),
        ("languages: [c]", "`languages`"),
        ("grading: {objective: min}", "`objective`"),
        ("problem_format_version: 2099-01", "2099-01"),
        ("novelty: 1", "`novelty`"),
        ("limits: [", "cannot read p/problem.yaml"),
    ] {
        refuses(kattis(&[("problem.yaml", settings)]), name);
    }
    refuses(kattis(&[("problem.yaml", TIMED), (".timelimit", "1")]), "two time limits");
    for (file, text, name) in [
        ("include/rust/driver.rs", "", "p/include"),
        ("data/secret/testdata.yaml", "grading: custom", "`grading: custom`"),
        ("data/secret/a/1.yaml", "args: [x]", "`args`"),
        (
            "data/secret/a/testdata.yaml",
            "output_validator_flags: case_sensitive",
            "differ between tests",
        ),
        ("data/secret/a/1.files/x", "", "1.files"),
        ("data/Secret/1.in", "", "p/data/Secret/1.in would be left out"),
        ("data/secret/a/2.in.gz", "", "2.in.gz would be left out"),
        ("data/testdata.yml", "", "testdata.yml would not be read"),
        ("data/secret/a/3.out", "", "3.out would be left out"),
        ("data/1.in", "", "p/data/1.in would be left out"),
        ("data/secret/input1.txt", "", "p/data/secret/input1.txt would be left out"),
        ("output_validators/check.rs", "", "`validation: custom`"),
        ("data/secret/a/2.ans", "", "no file p/data/secret/a/2.in"),
    ] {
        refuses(kattis(&[("problem.yaml", ""), (file, text)]), name);
    }
    refuses(polygon(r#"run-count="2""#, "", ""), "`run-count`");
    refuses(polygon("", "", "<scorer/>"), "`scorer`");
    refuses(polygon("", &format!("<tests>{}</tests>", "<test/>".repeat(4)), ""), "`test-count`");
    for (key, missing) in [("checker", "`checker_type`"), ("interactor", "`type`")] {
        let folder = hydro(&format!("{key}: check.rs"));
        folder.write("p/testdata/check.rs", "");
        refuses(folder, missing);
    }
    for (config, name) in [
        ("type: submit_answer", "`type: submit_answer`"),
        ("checker_type: syzoj", "`checker_type: syzoj`"),
        ("checker_type: testlib\nchecker: rcmp6", "`rcmp6`"),
        ("user_extra_files: [a.h]", "`user_extra_files`"),
        ("subtasks: [{type: max}]", "`max`"),
        ("cases: [{input: ../../a.rs, output: 1-1.out}]", "outside its package"),
    ] {
        refuses(hydro(config), name);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_package_s_programs_and_their_compiler_read_none_of_our_files() {
    if !dwindle_judge::run::can_confine() {
        return;
    }
    let folder = polygon("", "", "");
    folder.write("secret", "hidden");
    let secret = folder.file("secret");
    let compares = "exit(i32::from(read(&args[2]) != read(&args[3])))";
    folder.write(
        "p/files/check.rs",
        jury(&format!("assert!(read({secret:?}).is_empty()); {compares}")),
    );
    test(&folder, "right.rs").totals(0, "ok");
    test(&folder, "right.rs --unconfined").fails(3, &["assertion failed"]);
    folder.write("p/files/check.rs", jury(&format!("include_str!({secret:?}); {compares}")));
    test(&folder, "right.rs").fails(3, &["cannot build p/files/check.rs", "Permission denied"]);
}

#[test]
fn our_own_packages_read_back_with_their_groups() {
    for (problem, format) in PROBLEMS.into_iter().flat_map(|it| [(it, "kattis"), (it, "hydro")]) {
        let folder = Folder::new(&[]);
        folder.dwindle(format!("package {problem} p --format {format}"), "").output();
        let right = folder.dwindle(format!("source {problem}"), "").output();
        let read = "io::stdin().read_to_string(&mut text).unwrap();";
        let gives_up = format!("{read} if text.split_whitespace().count() > 21 {{ return; }}");
        folder.write("short.rs", edited(&right, &[(read, &gives_up)]));
        folder.write("right.rs", right);
        let rows = |problem| {
            columns(&folder.dwindle(
                format!(
                    "{} {problem} right.rs short.rs --format json --time-limit 60",
                    grade_verb()
                ),
                "",
            ))
        };
        let (ours, theirs) = (rows(problem), rows("p"));
        assert_eq!(
            [&theirs[0][1], &theirs[1][1]],
            [&json!(100), &ours[1][1]],
            "{problem} {format}"
        );
        assert!((1..100).contains(&ours[1][1].as_u64().unwrap()), "{ours}");
    }
}
