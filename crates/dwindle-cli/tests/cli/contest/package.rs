//! `dwindle package`. `.ci/run` also gives the Kattis packages to that format's own verifier.

use std::fs;

use super::grade::columns;
use super::{grade_verb, rust, tests_in};
use crate::support::{Folder, assert_has};

#[test]
fn hydro_gets_the_suite_in_its_groups_with_the_limits() {
    let folder = Folder::new(&[]);
    folder.dwindle("package queue new/queue --format hydro --seed 7", "").output();
    folder.dwindle("suite queue tests --seed 7", "").output();

    let config = folder.read("new/queue/testdata/config.yaml");
    fs::remove_file(folder.file("new/queue/testdata/config.yaml")).unwrap();
    let tests = tests_in(&folder.file("new/queue/testdata"));
    assert_eq!(tests, tests_in(&folder.file("tests")));
    // By default, Hydro allows a problem 100 files.
    assert!(2 * tests.len() < 100);
    for number in 1..=tests.len() {
        let case = format!("{{input: {number:02}.in, output: {number:02}.out}}");
        assert_eq!(config.matches(&case).count(), 1);
    }
    let scores = config.lines().filter_map(|line| line.trim().strip_prefix("score: "));
    assert_eq!(scores.map(|score| score.parse::<u32>().unwrap()).sum::<u32>(), 100);
    assert!(config.contains("time: 1000ms\nmemory: 256m\n") && config.contains("java: 2,"));

    for statement in ["en", "zh"].map(|code| folder.read(format!("new/queue/problem_{code}.md"))) {
        assert_has(&statement, &[r"x_i \le 10^{18}$", "```output1\n2 1 4 5 3\n"]);
    }
    assert_eq!(fs::read_dir(folder.file("new")).unwrap().count(), 1);
}

#[test]
fn hydro_s_time_limits_add_up_to_a_minute_at_most_in_any_language() {
    let folder = Folder::new(&[]);
    for problem in super::PROBLEMS {
        folder.dwindle(format!("package {problem} {problem} --format hydro"), "").output();
        let config = folder.read(format!("{problem}/testdata/config.yaml"));
        let numbers_on = |start| {
            let line = config.lines().find_map(|line| line.strip_prefix(start)).unwrap();
            line.split([' ', ',', '}', 'm']).flat_map(str::parse).collect::<Vec<f64>>()
        };
        let slowest = numbers_on("time_limit_rate: ").into_iter().reduce(f64::max).unwrap();
        let total = config.matches("{input: ").count() as f64 * numbers_on("time: ")[0] * slowest;
        assert!((30_000.0..=60_000.0).contains(&total), "{problem}: {total} ms");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_validators_stand_alone_and_agree_with_ours() {
    let texts = [
        "2\n0 1\n",
        "2\n1 1\n",
        "2\n0 2\n",
        "3\n0 0 2\n",
        "2\n0 01\n",
        "2\n1  1\n",
        "2\n1 1",
        "1\r\n1\r\n",
        "0\n\n",
        "1\n0\n\n",
        "1\n+1\n",
        "1\n1000000000000000000\n",
        "1\n1000000000000000001\n",
        "1\n18446744073709551616\n",
        "1\n18446744073709551617\n",
        "",
    ];
    let folder = Folder::new(&[]);
    for problem in super::PROBLEMS {
        folder.dwindle(format!("package {problem} {problem} --format kattis"), "").output();
        folder.shell(format!("c++ -std=c++11 {problem}/input_validators/*.cpp"), "").output();
        let too_long = folder.dwindle(format!("gen {problem} -n 200001"), "").output();
        for text in texts.into_iter().chain([too_long.as_str()]) {
            let is_valid = folder.dwindle(format!("validate {problem}"), text).status == Some(0);
            let status = folder.shell("./a.out", text).status;
            assert_eq!(status, Some(if is_valid { 42 } else { 43 }), "{problem}: {text:.40?}");
        }
    }
}

#[test]
fn only_an_empty_folder_is_replaced() {
    let folder = Folder::new(&[]);
    let package = |dir| folder.dwindle(format!("package queue {dir} --format kattis"), "");
    package(".").fails(1, &["the current folder"]);
    package("-").fails(2, &["standard output"]);

    fs::create_dir(folder.file("My-Queue")).unwrap();
    package("My-Queue").says(&["warning: Kattis names a problem after its folder"]);
    folder.write("My-Queue/problem.yaml", "mine");
    package("My-Queue").fails(1, &["is not empty"]);
    package("My-Queue/problem.yaml").fails(1, &["cannot write"]);
    assert_eq!(folder.read("My-Queue/problem.yaml"), "mine");
}

#[test]
#[cfg(unix)]
fn a_failure_leaves_nothing() {
    let folder = Folder::new(&[]);
    let run = folder.shell("ulimit -f 20; dwindle package queue queue --format hydro", "");
    run.fails(1, &["cannot write queue"]);
    assert_eq!(folder.len(), 0);
}

#[test]
fn a_problem_of_the_user_s_is_judged_the_same_in_its_package() {
    let group = |name, points, most| {
        format!("[[group]]\nname = '{name}'\npoints = {points}\nmax = {{ n = {most} }}\n")
    };
    let groups = group("tiny 小", 10, 3) + &group("small", 20, 6);
    let checker = r#"fn main() { let answer = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        let output = std::io::read_to_string(std::io::stdin()).unwrap();
        std::process::exit(if output.trim() == answer.trim() { 42 } else { 43 }) }"#;
    for (jury, spaced) in [("", 100), ("checker = 'exact.rs'\nchecker-style = 'kattis'", 0)] {
        let printing =
            |format: &str, value: &str| rust(&format!(r#"println!("{format}", {value});"#));
        let folder = Folder::new(&[
            (
                "dwindle.toml",
                &format!(
                    "input = 'n:50'\nreference = 'right.rs'\ntime-limit = 9\n{jury}\n{groups}"
                ),
            ),
            ("exact.rs", checker),
            ("right.rs", &printing("Is {}", "v[0]")),
            ("class/a.rs", &printing("Is {}", "v[0].min(6)")),
            ("class/b.rs", &printing("Is {}", "v[0].max(2)")),
            ("class/c.rs", &printing("is {}", "v[0]")),
            ("class/d.rs", &printing("Is  {}", "v[0]")),
        ]);
        for format in ["hydro", "kattis"] {
            folder
                .dwindle(format!("package . {format} --format {format}"), "")
                .says(&["add a statement"]);
        }
        for problem in [".", "hydro", "kattis"] {
            let rows = columns(
                &folder.dwindle(format!("{} {problem} class --format json", grade_verb()), ""),
            );
            assert_eq!(
                [0, 1, 2, 3].map(|row| rows[row][1].as_u64().unwrap()),
                [30, 0, 0, spaced],
                "{problem}"
            );
        }
    }
}

#[test]
fn what_a_judge_cannot_do_is_not_packaged() {
    let folder =
        Folder::new(&[("t/1.in", "1"), ("t/1.ans", "1"), ("check.rs", "// score_multiplier.txt")]);
    for (arguments, refusal) in [
        ("t p --format hydro --tolerance 0.1", "cannot write a tolerance"),
        ("t p --format kattis --file-io sum", "--file-io"),
        ("t p --format kattis --checker check.rs", "another style"),
        ("t p --format kattis --checker check.rs --checker-style kattis", "a share of a test"),
        ("queue p --format hydro --time-limit 9", "only --seed"),
    ] {
        folder.dwindle(format!("package {arguments}"), "").fails(2, &[refusal]);
    }
    assert_eq!(folder.len(), 2);
    folder
        .dwindle("package t p --format hydro --time-limit 61 --compare words", "")
        .says(&["add up to over 60 s"]);
}
