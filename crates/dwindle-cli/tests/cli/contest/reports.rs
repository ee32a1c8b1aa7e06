//! Programs that once got a false or useless report, each of a whole kind.

use super::{Report, UNHURRIED, folder_with, numbers, stress_source};
use crate::support::{Run, dwindle_in};

fn restore(options: &str, source: &str) -> Run {
    stress_source(
        &format!("restore --time-limit 600 --search-time 1 --cases 20 {options}"),
        "a.cpp",
        source,
        "",
    )
}

#[test]
#[ignore = "needs a C++ compiler"]
fn right_programs_are_not_blamed() {
    let short = "--max-n 50";
    Report::clean(restore(short, include_str!("programs/cpp/restore-end-address.cpp")))
        .lacks("warning");
    Report::clean(restore(short, include_str!("programs/cpp/restore-i64d.cpp")));
    Report::clean(restore(short, include_str!("programs/cpp/restore-old-standard.cpp")))
        .says(&["built as: C++14"]);
}

#[test]
#[cfg(not(windows))]
#[ignore = "needs a C++ compiler"]
fn each_problem_is_judged_on_its_own_judge_s_platform() {
    let report =
        Report::of(restore("--shrink-time 0", include_str!("programs/cpp/restore-long.cpp")), "");
    report.says(&["a.cpp:8: `long` has 32 bits"]);

    let source = "#include <cstdio>\nint main() { long long n, x;\nscanf(\"%I64d %I64d\", &n, &x);\n\
                  puts(x == 5000000000 ? \"1\" : \"2\"); }";
    let queue = |more| stress_source(&format!("queue --replay - {more}"), "a.cpp", source, "1 5e9");
    Report::of(queue(""), "wrong answer")
        .says(&["a.cpp:3: `%I64d` works only on Windows", "`%lld`"]);
    Report::clean(queue("--windows"));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_long_failing_input_alone_earns_no_advice_on_types() {
    let report = Report::of(
        restore("--shrink-time 8", include_str!("programs/cpp/restore-short-descent.cpp")),
        "wrong answer",
    );
    assert!(numbers(report.section("input").lines().next().unwrap())[0] > 1 << 17);
    report.lacks("note:");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C++ compiler"]
fn too_much_memory_is_named_with_its_size() {
    let source = include_str!("programs/cpp/restore-huge-vector.cpp");
    for (len, size) in [(7000, "374 MB"), (2_000_000, "30517579 MB")] {
        let input = format!("{len} {}", "0 ".repeat(len));
        let source = source
            .replace("200005", "2000005")
            .replace("262145", "2097153")
            .replace("1 << 17", "1 << 20");
        let run = stress_source(
            "restore --replay - --time-limit 600 --memory-limit 256",
            "a.cpp",
            &source,
            &input,
        );
        Report::of(run, "too much memory")
            .says(&[&format!("a.cpp:18: it ran out of memory when it asked for {size}")]);
    }

    let run = restore("", include_str!("programs/cpp/restore-huge-global.cpp"));
    run.fails(3, &["its global variables are too large: they take 3.6 GB"]);
    assert!(!run.stderr.contains("relocation"), "{run:?}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_failure_that_does_not_always_repeat_is_called_so_and_replayed_often() {
    let source = include_str!("programs/cpp/restore-intermittent.cpp");
    let options = format!("restore {UNHURRIED} --no-diagnose");
    let report = Report::of(stress_source(&options, "a.cpp", source, ""), "wrong answer");
    report.says(&["does not always repeat", "--runs 200"]);
    Report::of(
        stress_source("restore --replay - --runs 9999 --no-diagnose", "a.cpp", source, "2 0 0"),
        "wrong answer",
    );
}

#[test]
#[ignore = "needs Python"]
fn a_neighbour_does_not_hide_a_standard_module() {
    let source = include_str!("programs/imports_queue.py");
    let folder = folder_with(&[("queue.py", source), ("mine.py", source)]);
    Report::clean(dwindle_in(
        &folder,
        "stress queue --replay - --time-limit 600 mine.py",
        "5 2 2 6 4 5",
    ));
}
