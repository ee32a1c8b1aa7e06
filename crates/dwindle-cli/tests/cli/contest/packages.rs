//! Judges' packages, given as they are.

use serde_json::{Value, json};

use super::grade::columns;
use super::jury::{ECHO, WRONG_FROM_SEVEN};
use super::{PROBLEMS, edited, grade_verb, rust, zip};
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

fn kattis(files: &[(&str, &str)]) -> Folder {
    let tests = [
        ("data/sample/1", "1"),
        ("data/secret/a/1", "2"),
        ("data/secret/b/1", "3"),
        ("data/secret/b/2", "9"),
        ("data/secret/c/1", "4"),
    ];
    package(files, &tests, [".in", ".ans"])
}

fn test(folder: &Folder, arguments: &str) -> Run {
    let unconfined = grade_verb().trim_start_matches("grade");
    folder.dwindle(format!("test p {arguments}{unconfined}"), "")
}

fn score(folder: &Folder, source: &str) -> Value {
    columns(&folder.dwindle(format!("{} p {source} --format json", grade_verb()), ""))[0][1].clone()
}

#[test]
fn kattis_s_default_comparison_ignores_case_and_takes_its_flags() {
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
fn kattis_s_validator_gets_its_flags_and_need_not_accept_the_answer() {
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
fn kattis_s_time_limit_follows_from_its_accepted_submissions_if_it_sets_none() {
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
fn kattis_s_groups_score_as_its_graders_do() {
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

fn polygon(judging: &str, tests: &str, assets: &str) -> Folder {
    let xml = format!(
        r#"<?xml version="1.0" encoding="utf-8"?><problem><judging {judging}><testset name="tests">
        <time-limit>9000</time-limit><memory-limit>314572800</memory-limit><test-count>3</test-count>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        {tests}</testset></judging>
        <assets><checker type="testlib"><source path="files/check.rs"/></checker>{assets}</assets></problem>"#
    );
    let checker = jury("exit(i32::from(read(&args[2]) != read(&args[3])))");
    let tests = [("tests/01", "1"), ("tests/02", "9"), ("tests/03", "2")];
    package(&[("problem.xml", &xml), ("files/check.rs", &checker)], &tests, ["", ".a"])
}

#[test]
fn polygon_s_limits_files_and_groups_are_read() {
    let folder = polygon(r#"input-file="" output-file="""#, "", "");
    test(&folder, "a.rs").totals(1, "wrong answer: failed 1 of 3 tests, first on 2");
    assert_eq!(score(&folder, "a.rs"), 0);
    std::fs::remove_file(folder.file("p/tests/03")).unwrap();
    test(&folder, "a.rs").fails(3, &["no file p/tests/03", "full package"]);

    let folder = polygon(r#"input-file="input.txt" output-file="output.txt""#, "", "");
    folder.write("files.rs", r#"fn main() { std::env::var("ONLINE_JUDGE").unwrap(); std::fs::write("output.txt", std::fs::read("input.txt").unwrap()).unwrap() }"#);
    let stress = format!("{} p files.rs --no-diagnose", grade_verb().replace("grade", "stress"));
    folder.dwindle(stress, "").passes().says(&["of 9 s", "of 300 MB"]);

    let tests = r#"<tests><test group="a" points="5"/><test group="a" points="15"/><test group="b" points="30"/></tests>"#;
    for (a, b, expected) in [
        ("each-test", "", 70),
        ("complete-group", "", 60),
        ("each-test", r#"<dependencies><dependency group="a"/></dependencies>"#, 10),
    ] {
        let groups = format!(
            r#"<groups><group name="a" points-policy="{a}"/><group name="b" points="30" points-policy="complete-group">{b}</group></groups>"#
        );
        assert_eq!(
            score(&polygon("", &format!("{tests}{groups}"), ""), "a.rs"),
            expected,
            "{a}{b}"
        );
    }
}

fn hydro(config: &str) -> Folder {
    let tests = [
        ("testdata/1-1", "1"),
        ("testdata/2-1", "2"),
        ("testdata/2-2", "9"),
        ("testdata/3-1", "3"),
    ];
    package(
        &[("problem.yaml", "title: Echo"), ("testdata/config.yaml", config)],
        &tests,
        [".in", ".out"],
    )
}

#[test]
fn hydro_s_subtasks_and_limits_are_read() {
    let case = |name| format!("{{input: {name}.in, output: {name}.out}}");
    let [one, two, nine, three] = ["1-1", "2-1", "2-2", "3-1"].map(case);
    let subtasks = |second, third| {
        format!(
            "subtasks:\n- {{id: 1, score: 10, cases: [{one}]}}\n- {{id: 2, score: 31, {second}, cases: [{two}, {nine}]}}\n- {{id: 3, {third}, cases: [{three}]}}"
        )
    };
    for (config, expected) in [
        (String::new(), 67),
        (format!("cases: [{one}, {two}, {nine}, {three}]"), 75),
        (subtasks("type: min", "if: []"), 69),
        (subtasks("type: sum", "if: [1]"), 84),
        (subtasks("type: min", "if: [2]"), 10),
    ] {
        assert_eq!(score(&hydro(&format!("time: 9s\n{config}")), "a.rs"), expected, "{config}");
    }
    let folder = hydro(&format!(
        "time: 1s\ntime_limit_rate: {{rs: 2}}\nsubtasks: [{{time: 4500ms, memory: 1g, cases: [{one}, {two}, {nine}, {three}]}}]"
    ));
    folder.dwindle("stress p right.rs --no-diagnose", "").passes().says(&["of 9 s", "of 1024 MB"]);
    folder.dwindle("stress p right.rs --no-diagnose --time-limit 8", "").passes().says(&["of 8 s"]);
    folder.write("late.rs", rust(r#"println!("\n{}", v[0]);"#));
    test(&folder, "late.rs").totals(1, "wrong answer");

    let other = "{input: 1-1.in, output: 2-1.out}";
    let twice = hydro(&format!("time: 9s\ncases: [{one}, {two}, {nine}, {three}, {other}]"));
    test(&twice, "right.rs").totals(1, "wrong answer: failed 1 of 5");

    test(&hydro(&format!("cases: [{one}, {nine}, {three}]")), "right.rs")
        .fails(3, &["2-1.in is none of the package's tests"]);

    let tests = [("1", "9"), ("testdata/1", "1")];
    let folder = package(&[("Config.yaml", "time: 9s")], &tests, [".in", ".out"]);
    test(&folder, "a.rs").totals(1, "wrong answer: failed 1 of 2");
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
fn a_lemon_checker_s_partial_points_must_follow_the_test_s() {
    for (partial, expected) in [("most / 2", Value::from(83.5)), ("4", Value::Null)] {
        let folder = hydro("time: 9s\nchecker_type: lemon\nchecker: check.rs");
        let checker = jury(&format!(
            r#"let (most, found): (u32, _) = (args[4].parse().unwrap(), read(&args[2]));
            let points = if found == read(&args[3]) {{ most }} else if found == "6" {{ {partial} }} else {{ 0 }};
            std::fs::write(&args[5], points.to_string()).unwrap()"#
        ));
        folder.write("p/testdata/check.rs", checker);
        let run = super::marks(&folder, "p a.rs");
        assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()[0]["score"], expected);
    }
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
    let folder = hydro("checker: check.rs");
    folder.write("p/testdata/check.rs", "");
    refuses(folder, "`checker_type`");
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
