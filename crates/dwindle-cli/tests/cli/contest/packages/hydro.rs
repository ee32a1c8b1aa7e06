//! Hydro's packages.

use serde_json::Value;

use super::{jury, package, score, test};
use crate::contest::{marks, rust};
use crate::support::Folder;

pub fn hydro(config: &str) -> Folder {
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
fn its_subtasks_and_limits_are_read() {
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
fn a_lemon_checker_s_partial_points_must_follow_the_test_s() {
    for (partial, expected) in [("most / 2", Value::from(83.5)), ("4", Value::Null)] {
        let folder = hydro("time: 9s\nchecker_type: lemon\nchecker: check.rs");
        let checker = jury(&format!(
            r#"let (most, found): (u32, _) = (args[4].parse().unwrap(), read(&args[2]));
            let points = if found == read(&args[3]) {{ most }} else if found == "6" {{ {partial} }} else {{ 0 }};
            std::fs::write(&args[5], points.to_string()).unwrap()"#
        ));
        folder.write("p/testdata/check.rs", checker);
        let run = marks(&folder, "p a.rs");
        assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()[0]["score"], expected);
    }
}

#[test]
fn a_bare_time_that_may_mean_seconds_is_refused() {
    test(&hydro("time: 2"), "right.rs").fails(3, &["`time`", "such as 1s or 500ms"]);
    test(&hydro("time: 9000"), "right.rs").totals(0, "ok");
}

#[test]
fn a_test_is_tried_under_each_subtask_s_limits() {
    let case = "cases: [{input: 1-1.in, output: 1-1.out}]";
    let subtasks = format!("subtasks: [{{time: 9s, {case}}}, {{time: 50ms, {case}}}]");
    let files = [("config.yaml", &*subtasks)];
    let folder = super::package(&files, &[("1-1", "1")], [".in", ".out"]);
    let waits = "std::thread::sleep(std::time::Duration::from_secs(2)); print!(\"1\");";
    folder.write("slow.rs", crate::contest::rust(waits));
    for more in ["", "--replay p/1-1.in"] {
        folder.dwindle(format!("stress p slow.rs --no-diagnose {more}"), "").finds("time-out");
    }
}
