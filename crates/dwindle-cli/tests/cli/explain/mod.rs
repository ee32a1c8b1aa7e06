//! `dwindle explain`. What its pages do in a browser is tested in `browser-tests/`.

mod page;
mod queue;
mod restore;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use snapbox::{Assert, Data};

use crate::support::{BINARY, Run, dwindle, run};

fn explain(args: &str, input: &str) -> Run {
    dwindle(format!("explain {args}"), input)
}

fn solve(problem: &str, input: &str) -> Vec<u64> {
    numbers(&dwindle(format!("solve {problem}"), input).output())
}

fn generate(problem: &str, len: usize) -> String {
    dwindle(format!("gen {problem} -n {len}"), "").output()
}

fn input_of(values: &[u64]) -> String {
    values.iter().fold(values.len().to_string(), |input, value| input + &format!(" {value}"))
}

/// Every run of digits.
fn numbers(text: &str) -> Vec<u64> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.map(|run| run.parse().unwrap()).collect()
}

/// The numbers after `label` on each line that has it.
fn numbers_after(label: &str, text: &str) -> Vec<Vec<u64>> {
    text.lines().filter_map(|line| Some(numbers(line.split_once(label)?.1))).collect()
}

/// `SNAPSHOTS=overwrite` records the text instead.
#[track_caller]
fn assert_snapshot(name: &str, text: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/explain/snapshots");
    let expected = Data::read_from(&folder.join(format!("{name}.txt")), None);
    // Raw, since a trace's own `...` must not act as a wildcard.
    Assert::new().action_env("SNAPSHOTS").eq(text, expected.raw());
}

/// Few cases, since each starts a process or two.
fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(5);
    ProptestConfig { cases: 48, rng_seed, failure_persistence: None, ..Default::default() }
}

#[test]
fn a_large_input_gets_a_short_trace_that_says_how_to_see_more() {
    for (problem, method) in [("queue", "fast"), ("restore", "fast"), ("restore", "range-min")] {
        let input = generate(problem, 50_000);
        let trace = explain(&format!("{problem} --method {method}"), &input).output();
        assert!(trace.lines().count() < 500, "{trace}");
        let note = trace.lines().last().unwrap();
        assert!(note.contains("first 20 of 50000") && note.contains("--limit N"), "{note}");
    }
}

#[test]
fn colour_is_asked_for_and_changes_no_words() {
    for (problem, input) in [("queue", queue::SAMPLE), ("restore", restore::SAMPLE)] {
        let trace_with = |variables: &[&str]| {
            let mut command = Command::new(BINARY);
            command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
            command.envs(variables.iter().map(|name| (name, "1")));
            run(command.args(["explain", problem]), input).output()
        };
        let (piped, coloured) = (trace_with(&[]), trace_with(&["CLICOLOR_FORCE"]));
        assert_ne!(coloured, piped);
        assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), piped);
        assert_eq!(trace_with(&["CLICOLOR_FORCE", "NO_COLOR"]), piped);
    }
}

#[test]
fn chinese_has_the_same_numbers_and_no_english() {
    for (args, input) in [
        ("queue", "4 0 9 7 30"),
        ("queue --limit 2", queue::SAMPLE),
        ("queue --round 1 --limit 2", queue::SAMPLE),
        ("queue --round 9", queue::SAMPLE),
        ("queue", "0"),
        ("restore --limit 2", restore::SAMPLE),
        ("restore", "4 0 0 2 3"),
        ("restore --method range-min", restore::SAMPLE),
        ("restore --method range-min", "3 0 1 2"),
    ] {
        let [english, chinese] =
            ["en", "zh"].map(|code| explain(&format!("{args} --lang {code}"), input).stdout);
        let outside_flags = chinese.split('`').step_by(2);
        let mut words =
            outside_flags.flat_map(|text| text.split(|c: char| !c.is_ascii_alphabetic()));
        assert!(!chinese.is_ascii() && words.all(|word| word.len() < 2), "{chinese}");
        let [english, chinese] = [english, chinese].map(|text| BTreeSet::from_iter(numbers(&text)));
        assert_eq!(english, chinese, "{args}");
    }
}

#[test]
fn messages_follow_the_language() {
    for (args, input, phrase) in [
        ("queue --lang zh-CN", "", "错误：标准输入：输入为空\n建议：请输入个数 n 和 n 个耐心值"),
        ("queue --lang zh_CN --round ２", "标题\n1 2", "提示：标准输入：已跳过数据上方的文字"),
        ("queue --lang zh", "２\u{3000}５", "第 1 行第 1 列：数太少了"),
        ("restore --lang zh --limit １", "2 0 7", "不存在满足这些和的排列"),
        ("restore --lang zh --round 1", "", "没有轮次"),
    ] {
        let told = explain(args, input).stderr.replace("--no-count", "");
        let prose = told.split('`').step_by(2).collect::<String>().replace("restore", "");
        let mut words = prose.split(|c: char| !c.is_ascii_alphabetic());
        assert!(told.contains(phrase) && words.all(|word| word.len() < 2), "{told}");
        assert!(!told.contains('\\'), "{told}");
    }
}

#[test]
fn bad_usage_is_status_2() {
    for (args, phrase) in [
        ("restore --round 1", "restore has no rounds"),
        ("queue --round -1", "a whole number with no minus"),
        ("queue --round 1 --html -", "cannot be used with"),
        ("queue --lang fr", "en, zh"),
        ("queue --limit 0", "a whole number from 1, or `all`"),
        ("queue --method range-min", "fast, simulate"),
    ] {
        explain(args, "1 0").fails(2, &[phrase]);
    }
}
