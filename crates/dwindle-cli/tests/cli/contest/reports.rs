//! Programs that could get a false or useless report, each of a whole kind.

use super::{PATIENT_REPLAY, RESTORE_CPP, UNHURRIED, edited, numbers, stress_source};
use crate::support::{Folder, Run};

fn restore(options: &str, edits: &[(&str, &str)], input: &str) -> Run {
    stress_source(format!("restore {options}"), "a.cpp", &edited(RESTORE_CPP, edits), input)
}

fn search(options: &str, edits: &[(&str, &str)]) -> Run {
    restore(&format!("--time-limit 600s --search-time 1 --cases 20 {options}"), edits, "")
}

#[test]
#[ignore = "needs a C++ compiler"]
fn right_programs_are_not_blamed() {
    let passes = |edits: &[_]| search("--max-n 50", edits).passes();
    passes(&[("// Solved.", "vector<int> v(n); fill(&v[0], &v[n], 1);")]).lacks("warning");
    passes(&[(r#""%d ", p[i]"#, r#""%I64d ", (long long)p[i]"#)]);
    passes(&[("int n,", "int size, n,"), ("// Solved.", "size = n;")]).says(&["built as: C++14"]);
}

#[test]
#[cfg(not(windows))]
#[ignore = "needs a C++ compiler"]
fn each_problem_is_judged_on_its_own_judge_s_platform() {
    let report = search("--shrink-time 0", &[("long long", "long"), ("%lld", "%ld")]).finds("");
    report.says(&["a.cpp:7: `long` has 32 bits"]);

    let source = "#include <cstdio>\nint main() { long long n, x;\nscanf(\"%I64d %I64d\", &n, &x);\n\
                  puts(x == 5000000000 ? \"1\" : \"2\"); }";
    let queue = |more| stress_source(format!("queue --replay - {more}"), "a.cpp", source, "1 5e9");
    queue("").finds("wrong answer").says(&["a.cpp:3: `%I64d` works only on Windows", "`%lld`"]);
    queue("--windows").passes();
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_long_failing_input_alone_earns_no_advice_on_types() {
    let report = search("--shrink-time 8", &[("1 << 20", "1 << 16")]).finds("wrong answer");
    assert!(numbers(report.section("input").lines().next().unwrap())[0] > 1 << 17);
    report.lacks("note:");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C++ compiler"]
fn too_much_memory_is_named_with_its_size() {
    let table = [("// Solved.", r#"vector<long long> v(1LL * n * n); if (v.back()) puts("");"#)];
    for (len, size) in [(7000, "374 MB"), (2_000_000, "30517579 MB")] {
        let input = format!("{len} {}", "0 ".repeat(len));
        let run = restore("--replay - --time-limit 600s --memory-limit 256", &table, &input);
        let cause = format!("a.cpp:22: it ran out of memory when it asked for {size}");
        run.finds("too much memory").says(&[&cause]);
    }

    let run = search("", &[("int n,", "int a[30000][30000], n,"), ("// Solved.", "a[n][1] = 1;")]);
    run.fails(3, &["its global variables are too large: they take 3.6 GB"]);
    assert!(!run.stderr.contains("relocation"), "{run:?}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_failure_that_does_not_always_repeat_is_called_so_and_replayed_often() {
    let by_chance = "timespec now; clock_gettime(CLOCK_REALTIME, &now);
        if (n > 1 && now.tv_nsec / 1000 % 11 == 0) swap(p[1], p[2]);";
    let edits = [("// Solved.", by_chance)];
    let report = restore(&format!("{UNHURRIED} --no-diagnose"), &edits, "").finds("wrong answer");
    report.says(&["does not always repeat", "--runs 200"]);
    restore("--replay - --runs 9999 --no-diagnose", &edits, "2 0 0").finds("wrong answer");
}

#[test]
#[ignore = "needs Python"]
fn neither_a_script_nor_its_neighbour_hides_a_standard_module() {
    let source = "from queue import Queue\nprint(1)";
    let folder = Folder::new(&[("queue.py", source), ("mine.py", source)]);
    for name in ["queue.py", "mine.py"] {
        folder.dwindle(format!("stress {PATIENT_REPLAY} {name}"), "1 5").passes();
    }
}

#[test]
#[ignore = "needs Python"]
fn a_script_s_own_module_is_used_even_if_a_standard_one_has_its_name() {
    let folder = Folder::new(&[
        ("t/1.in", "1"),
        ("t/1.ans", "own"),
        ("statistics.py", "def median(values): return 'own'"),
        ("helper.py", "from statistics import median\ndef solve(): return median([1])"),
        ("a.py", "import statistics as s\nprint(s.median([1]))"),
        ("b.py", "from statistics import *\nprint(median([1]))"),
        ("c.py", "from helper import (\n    solve,\n)\nprint(solve())"),
    ]);
    for name in ["a.py", "b.py", "c.py"] {
        assert_eq!(folder.dwindle(format!("test t {name}"), "").status, Some(0), "{name}");
    }
}
