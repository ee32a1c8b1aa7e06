//! Kattis's and DOMjudge's packages.

use super::{TIMED, jury, package, score, test};
use crate::contest::grade::columns;
use crate::contest::jury::{ECHO, WRONG_FROM_SEVEN};
use crate::contest::{grade_verb, marks, rust, zip};
use crate::support::Folder;

pub fn kattis(files: &[(&str, &str)]) -> Folder {
    let tests = [
        ("data/sample/1", "1"),
        ("data/secret/a/1", "2"),
        ("data/secret/b/1", "3"),
        ("data/secret/b/2", "9"),
        ("data/secret/c/1", "4"),
    ];
    package(files, &tests, [".in", ".ans"])
}

#[test]
fn its_default_comparison_ignores_case_and_takes_its_flags() {
    for (flags, output, status) in [
        ("", "yes\n1000", 0),
        ("case_sensitive", "yes 1000", 1),
        ("space_change_sensitive", "YES  1000\n", 1),
        ("float_tolerance 1e-2", "YES 1001", 0),
        ("float_relative_tolerance 1e-2", "YES 1.001e3", 0),
        ("float_absolute_tolerance 1e-2", "YES 1000.1", 1),
    ] {
        let folder = Folder::new(&[
            ("p/problem.yaml", &format!("{TIMED}name: Yes\nvalidator_flags: {flags}")),
            ("p/data/secret/1.in", ""),
            ("p/data/secret/1.ans", "YES 1000\n"),
            ("p/data/invalid_input/1.in", "x"),
            ("a.rs", &format!("fn main() {{ print!({output:?}) }}")),
        ]);
        let report = test(&folder, "a.rs").totals(status, "");
        report.says(&["1 test"]);
        report.lacks("if the statement allows");
    }
}

#[test]
fn the_key_and_then_the_flag_say_whether_case_is_ignored() {
    let folder = Folder::new(&[
        ("p/problem.yaml", &format!("{TIMED}name: Yes")),
        ("p/data/secret/1.in", ""),
        ("p/data/secret/1.ans", "YES\n"),
        ("a.rs", r#"fn main() { print!("yes") }"#),
    ]);
    let report = test(&folder, "a.rs --ignore-case=false").totals(1, "wrong answer");
    folder.shell(report.line("replay"), "").finds("wrong answer");
    folder.write("p/dwindle.toml", "ignore-case = false");
    test(&folder, "a.rs").totals(1, "wrong answer");
    test(&folder, "--ignore-case a.rs").totals(0, "ok");
}

#[test]
fn its_validator_gets_its_flags_and_need_not_accept_the_answer() {
    let validator = jury(
        r#"let output = std::io::read_to_string(std::io::stdin()).unwrap();
           exit(if format!("{}{}", output.trim(), args[4]) == read(&args[2]) { 42 } else { 43 })"#,
    );
    for (settings, source) in [
        ("validation: custom\nvalidator_flags: '!'", "output_validators/own/check.rs"),
        ("problem_format_version: 2025-09", "output_validator/check.rs"),
    ] {
        let files = [
            ("p/problem.yaml", &*format!("{TIMED}{settings}")),
            (&format!("p/{source}"), &validator),
            ("p/data/secret/test_group.yaml", "output_validator_args: ['!']"),
            ("p/data/secret/1.in", "9"),
            ("p/data/secret/1.ans", "9!"),
        ];
        let folder = Folder::new(
            &[&files[..], &[("a.rs", &rust(WRONG_FROM_SEVEN)), ("right.rs", &rust(ECHO))]].concat(),
        );
        test(&folder, "right.rs").totals(0, "ok");
        let run = test(&folder, "a.rs");
        run.says(&["accepts none of the first answers"]);
        run.totals(1, "wrong answer");
        zip(&folder.file("p.kpp"), &files);
        assert_eq!(
            columns(&folder.dwindle(format!("{} p.kpp right.rs --format json", grade_verb()), ""))
                [0][1],
            100
        );
    }
}

#[test]
fn its_time_limit_follows_from_its_accepted_submissions_if_it_sets_none() {
    let folder = kattis(&[
        ("problem.yaml", "limits: {time_resolution: 1000, memory: 300}"),
        ("submissions/accepted/right.rs", &rust(ECHO)),
        ("submissions/accepted/broken.rs", "fn main() { panic!() }"),
    ]);
    test(&folder, "right.rs").says(&["the time limit is 1000 s: 5 times", "accepted/right.rs"]);
    folder.write("p/domjudge-problem.ini", "special_compare = 'float'");
    test(&folder, "right.rs").fails(3, &["cannot honour `special_compare`"]);
    folder.write("p/domjudge-problem.ini", "\u{feff}timelimit = '7'\r\n");
    folder.dwindle("stress p right.rs --no-diagnose", "").passes().says(&["of 7 s", "of 300 MB"]);
    folder.dwindle("stress p right.rs --no-diagnose --time-limit 8", "").passes().says(&["of 8 s"]);
}

#[test]
fn its_groups_score_as_its_graders_do() {
    let (legacy, current) = (
        format!("{TIMED}type: scoring"),
        format!("{TIMED}type: scoring\nproblem_format_version: 2025-09"),
    );
    let group = |points| format!("accept_score: {points}\ngrader_flags: min");
    let (a, b, c) = (group(10), group(30), group(60));
    for (secret, expected) in [
        ("on_reject: continue\ngrader_flags: accept_if_any_accepted", 70),
        ("on_reject: break\ngrader_flags: always_accept", 10),
        ("on_reject: continue\ngrader_flags: sum", 0),
    ] {
        let folder = kattis(&[
            ("problem.yaml", &legacy),
            ("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"),
            ("data/secret/testdata.yaml", secret),
            ("data/secret/a/testdata.yaml", &a),
            ("data/secret/b/testdata.yaml", &b),
            ("data/secret/c/testdata.yaml", &c),
        ]);
        assert_eq!(
            [score(&folder, "a.rs"), score(&folder, "right.rs")],
            [expected, 100],
            "{secret}"
        );
    }
    for (b, c, expected) in [
        ("", "", 70),
        ("score_aggregation: sum", "", 85),
        ("", "require_pass: [sample, secret/b]", 10),
    ] {
        let folder = kattis(&[
            ("problem.yaml", &current),
            ("data/secret/a/test_group.yaml", "max_score: 10"),
            ("data/secret/b/test_group.yaml", &format!("max_score: 30\n{b}")),
            ("data/secret/c/test_group.yaml", &format!("max_score: 60\n{c}")),
        ]);
        assert_eq!(score(&folder, "a.rs"), expected, "{b}{c}");
    }
    assert_eq!(score(&kattis(&[("problem.yaml", TIMED)]), "a.rs"), 0);
    let mixed = [("problem.yaml", &*legacy), ("data/secret/a/test_group.yaml", "max_score: 10")];
    test(&kattis(&mixed), "a.rs").fails(3, &["cannot honour `max_score`"]);
}

#[test]
fn groups_that_earn_less_than_is_declared_are_not_scaled_up() {
    let legacy = format!("{TIMED}type: scoring");
    let current = format!("{legacy}\nproblem_format_version: 2025-09");
    for files in [
        [
            ("problem.yaml", &*legacy),
            ("data/testdata.yaml", "range: 0 100"),
            ("data/secret/a/testdata.yaml", "accept_score: 30"),
        ],
        [
            ("problem.yaml", &*current),
            ("data/secret/test_group.yaml", "max_score: 100"),
            ("data/secret/a/test_group.yaml", "max_score: 30"),
        ],
    ] {
        let folder = package(&files, &[("data/secret/a/1", "1")], [".in", ".ans"]);
        marks(&folder, "p a.rs").fails(1, &["the other 70 of the 100 points", "has no tests"]);
        test(&folder, "a.rs").totals(0, "ok: passed 1 test");
    }
}

#[test]
fn one_without_samples_is_written_out_with_no_empty_group() {
    let settings = format!("{TIMED}type: scoring\nproblem_format_version: 2025-09");
    let files =
        [("problem.yaml", &*settings), ("data/secret/test_group.yaml", "require_pass: sample")];
    let folder =
        package(&files, &[("data/secret/1", "1"), ("data/secret/2", "9")], [".in", ".ans"]);
    let unconfined = grade_verb().trim_start_matches("grade");
    folder.dwindle(format!("package p copy --format kattis{unconfined}"), "").output();
    assert_eq!(columns(&marks(&folder, "copy a.rs"))[0][1], 50);
}

#[test]
fn its_validator_must_pass_one_of_its_accepted_submissions() {
    let validator = jury(
        r#"let output = std::io::read_to_string(std::io::stdin()).unwrap();
           exit(if output.trim() == read(&args[2]) && output.trim() != "9" { 42 } else { 43 })"#,
    );
    let folder = kattis(&[
        ("problem.yaml", &format!("{TIMED}validation: custom")),
        ("output_validators/check.rs", &validator),
        ("submissions/accepted/broken.rs", "fn main() { panic!() }"),
        ("submissions/accepted/right.rs", &rust(ECHO)),
    ]);
    marks(&folder, "p right.rs")
        .fails(3, &["accepted submission p/submissions/accepted/right.rs fails"]);
    folder.write("p/output_validators/check.rs", validator.replace(r#""9""#, r#""8""#));
    test(&folder, "right.rs").totals(0, "ok");
}
