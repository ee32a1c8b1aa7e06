//! The mistakes that contestants make are caught by both `stress` and the suite.

use std::process::Command;

use super::programs::Program;
use super::{PROBLEMS, UNHURRIED, edited, grade_verb, numbers};
use crate::support::{Folder, dwindle, run};

const LOGIC_MISTAKES: [(&str, &[&str]); 2] = [
    ("queue", &["frozen-ranks", "backward-ties", "stays-at-zero", "floating-point"]),
    ("restore", &["leftmost-zero"]),
];

/// The slow solutions need billions of steps, and where they are not slow, hardly any.
const TOO_SHORT: &str = "--time-limit 0.3";

fn answer(program: &Program, mistake: &str, input: &str) -> Vec<u64> {
    numbers(&run(Command::new(&program.path).arg(mistake), input).output())
}

/// Grades the problem's program with each mistake built in, and expects the score and the verdict.
#[track_caller]
fn assert_grades(problem: &str, limit: &str, expected: &[(&str, &str)]) {
    let (folder, mut grade) = (Folder::new(&[]), format!("{} {problem} {limit}", grade_verb()));
    for (mistake, _) in expected {
        let built_in = ("env::args().nth(1).unwrap()", &*format!("{mistake:?}.to_owned()"));
        folder.write(format!("{mistake}.rs"), edited(&Program::source(problem), &[built_in]));
        grade += &format!(" {mistake}.rs");
    }
    let rows = folder.dwindle(format!("{grade} --format csv"), "").output();
    assert_eq!(rows.lines().count(), 1 + expected.len());
    for (row, (mistake, grade)) in rows.lines().skip(1).zip(expected) {
        assert!(row.starts_with(&format!("{mistake}.rs,{grade},")), "{rows}");
    }
}

#[test]
fn a_wrong_rule_earns_nothing_and_a_narrow_type_some_groups() {
    let queue = [
        ("none", "100,accepted"),
        ("frozen-ranks", "0,wrong answer"),
        ("backward-ties", "0,wrong answer"),
        ("stays-at-zero", "0,wrong answer"),
        ("floating-point", "40,wrong answer"),
    ];
    assert_grades("queue", "--time-limit 600s", &queue);
    let restore = [
        ("none", "100,accepted"),
        ("leftmost-zero", "0,wrong answer"),
        ("32-bit", "60,wrong answer"),
    ];
    assert_grades("restore", "--time-limit 600s", &restore);
}

#[test]
fn slow_solutions_earn_the_easy_groups() {
    assert_grades("queue", TOO_SHORT, &[("one-round-at-a-time", "40,time-out")]);
    assert_grades("restore", TOO_SHORT, &[("quadratic", "40,time-out")]);
}

#[test]
fn right_solutions_pass_with_their_trailing_whitespace() {
    for problem in PROBLEMS {
        let program = Program::build(problem);
        let options = format!("{problem} {UNHURRIED} --cases 200 --max-n 1000 --save found");
        let run = program.stress(&options, "none", "");
        assert_eq!(run.stderr, "");
        run.passes();
        assert!(!program.file("found").exists());
    }
}

#[test]
fn mistakes_of_logic_shrink_to_four_values_or_fewer() {
    for (problem, mistakes) in LOGIC_MISTAKES {
        let program = Program::build(problem);
        for mistake in mistakes {
            let options = format!("{problem} {UNHURRIED} --shrink-time 3600 --save found");
            let report = program.stress(&options, mistake, "").finds("wrong answer");
            let input = program.folder.read("found");
            assert!(numbers(&input)[0] <= 4, "{report:?}");
            dwindle(format!("validate {problem}"), &input).output();

            let [right, wrong] = ["none", mistake].map(|mistake| answer(&program, mistake, &input));
            assert_ne!(right, wrong);
            assert_eq!(report.section("input"), input.trim_end());
            assert_eq!(numbers(&report.section("expected")), right);
            assert_eq!(numbers(&report.section("actual")), wrong);
        }
    }
}

#[test]
fn narrow_sums_fail_on_a_long_input_which_is_shown_cut_short() {
    let program = Program::build("restore");
    let options = format!("restore {UNHURRIED} --cases 20 --shrink-time 1 --save found");
    let report = program.stress(&options, "32-bit", "").finds("wrong answer");
    assert!(report.0.len() < 2000 && report.section("input").contains(" ... "), "{report:?}");
    let input = program.folder.read("found");
    assert!(numbers(&input).iter().any(|&sum| sum > u32::MAX.into()));
    dwindle("validate restore", &input).output();
}

#[test]
fn slow_solutions_run_out_of_time() {
    let limits = format!("{TOO_SHORT} --search-time 3600");
    for (problem, mistake) in [("queue", "one-round-at-a-time"), ("restore", "quadratic")] {
        let program = Program::build(problem);
        let options = format!("{problem} {limits} --cases 100 --shrink-time 0.5 --save found");
        let report = program.stress(&options, mistake, "").finds("time-out");
        assert!(report.line("help").contains("--time-limit"));
        dwindle(format!("validate {problem}"), program.folder.read("found")).output();
    }
}
