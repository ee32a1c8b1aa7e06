//! The mistakes that contestants make are caught by both `stress` and `suite`.

use std::fs::{self, File};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use super::programs::Program;
use super::{PROBLEMS, Report, UNHURRIED, numbers, read, tests_in};
use crate::support::{dwindle, dwindle_in, run};

const LOGIC_MISTAKES: [(&str, &[&str]); 2] = [
    ("queue", &["frozen-ranks", "backward-ties", "stays-at-zero", "floating-point"]),
    ("restore", &["leftmost-zero"]),
];

/// The slow solutions need tens of billions of steps, and load can only make them slower.
const TOO_SHORT: Duration = Duration::from_millis(500);

fn with_suite(problem: &str) -> (Program, Vec<(String, String)>) {
    let program = Program::build(problem);
    dwindle_in(&program.folder, &format!("suite {problem} tests"), "").output();
    let tests = tests_in(program.file("tests"));
    (program, tests)
}

fn answer(program: &Program, mistake: &str, input: &str) -> Vec<u64> {
    numbers(&run(Command::new(&program.path).arg(mistake), input).output())
}

fn passes(program: &Program, mistake: &str, tests: &[(String, String)]) -> bool {
    tests.iter().all(|(input, output)| answer(program, mistake, input) == numbers(output))
}

fn overruns(program: &Program, mistake: &str, input: &str) -> bool {
    let [input_file, output_file] = ["input", "output"].map(|name| program.file(name));
    fs::write(&input_file, input).unwrap();
    let mut command = Command::new(&program.path);
    command.stdin(File::open(input_file).unwrap()).stdout(File::create(output_file).unwrap());
    let (mut child, start) = (command.arg(mistake).spawn().unwrap(), Instant::now());
    while child.try_wait().unwrap().is_none() && start.elapsed() < TOO_SHORT {
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    !child.wait().unwrap().success()
}

#[test]
fn right_solutions_pass_with_their_trailing_whitespace() {
    for problem in PROBLEMS {
        let (program, tests) = with_suite(problem);
        assert!(passes(&program, "none", &tests), "{problem}");
        let options = format!("{problem} {UNHURRIED} --cases 200 --max-n 1000 --save found");
        let run = program.stress(&options, "none", "");
        assert_eq!(run.stderr, "");
        assert!(run.output().starts_with("ok: passed "));
        assert!(!program.file("found").exists());
    }
}

#[test]
fn mistakes_of_logic_shrink_to_four_values_or_fewer() {
    for (problem, mistakes) in LOGIC_MISTAKES {
        let (program, tests) = with_suite(problem);
        for mistake in mistakes {
            assert!(!passes(&program, mistake, &tests), "{mistake}");

            let options = format!("{problem} {UNHURRIED} --shrink-time 3600 --save found");
            let report = Report::of(program.stress(&options, mistake, ""), "wrong answer");
            let input = read(program.file("found"));
            assert!(numbers(&input)[0] <= 4, "{report:?}");
            dwindle(&format!("validate {problem}"), &input).output();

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
    let (program, tests) = with_suite("restore");
    assert!(!passes(&program, "32-bit", &tests));

    let options = format!("restore {UNHURRIED} --cases 20 --shrink-time 1 --save found");
    let report = Report::of(program.stress(&options, "32-bit", ""), "wrong answer");
    assert!(report.0.len() < 2000 && report.section("input").contains(" ... "), "{report:?}");
    let input = read(program.file("found"));
    assert!(numbers(&input).iter().any(|&sum| sum > u32::MAX.into()));
    dwindle("validate restore", &input).output();
}

#[test]
fn slow_solutions_run_out_of_time() {
    let limits = format!("--time-limit {} --search-time 3600", TOO_SHORT.as_secs_f64());
    for (problem, mistake) in [("queue", "one-round-at-a-time"), ("restore", "quadratic")] {
        let (program, tests) = with_suite(problem);
        assert!(passes(&program, mistake, &tests[..1]), "{mistake}");
        assert!(tests.iter().any(|(input, _)| overruns(&program, mistake, input)), "{mistake}");

        let options = format!("{problem} {limits} --cases 100 --shrink-time 0.5 --save found");
        let report = Report::of(program.stress(&options, mistake, ""), "time-out");
        assert!(report.line("help").contains("--time-limit"));
        dwindle(&format!("validate {problem}"), read(program.file("found"))).output();
    }
}
