//! Problems that are given by a description.

use std::fs;

use super::{Report, UNHURRIED, folder_with, on_problem, rust};
use crate::support::Run;

const LIST: &str = "n:2e5; a[n]:1e9";
const SUM: &str = r#"println!("{}", v[1..].iter().sum::<i64>());"#;

/// The source is right as it stands, and has variants under `#ifdef`.
fn stress(description: &str, source: &str, variant: &str, options: &str) -> Run {
    let [mine, brute] = [variant, "BRUTE"].map(|name| format!("#define {name}\n{source}"));
    let checker = include_str!("programs/problems/two-sum-checker.cpp");
    let folder =
        folder_with(&[("mine.cpp", &mine), ("brute.cpp", &brute), ("checker.cpp", checker)]);
    on_problem(
        &folder,
        "stress",
        description,
        &format!("mine.cpp --reference brute.cpp {options}"),
        "",
    )
}

#[test]
#[ignore = "needs a C++ compiler"]
fn wrong_answers_shrink_to_the_least_input() {
    for (description, source, options, least) in [
        (LIST, include_str!("programs/problems/inversions.cpp"), "", "2\n1 1"),
        (
            "t:1e4; t{n:2e5 sum; a[n]:n}",
            include_str!("programs/problems/distinct.cpp"),
            "",
            "2\n1\n1\n1\n1",
        ),
        (
            "n,q:2e5; a[n]:1e9; q{1 l:n r:l..n u:1e9 | 2 k:n}",
            include_str!("programs/problems/ranges.cpp"),
            "",
            "1 2\n1\n1 1 1 1\n2 1",
        ),
        (
            "n:2e5 x:1e9; a[n]:1e9",
            include_str!("programs/problems/two-sum.cpp"),
            "--checker checker.cpp",
            "1 2\n1",
        ),
    ] {
        let run = stress(
            description,
            source,
            "BUG",
            &format!("{UNHURRIED} --shrink-time 3600 --no-diagnose {options}"),
        );
        assert_eq!(Report::of(run, "wrong answer").section("input"), least);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_checker_takes_answers_that_are_not_the_reference_s() {
    let stress = |options| {
        stress(
            "n:50 x:100; a[n]:100",
            include_str!("programs/problems/two-sum.cpp"),
            "RIGHT",
            options,
        )
    };
    Report::clean(stress("--checker checker.cpp --cases 100 --no-diagnose"))
        .says(&["compared on every input"]);
    Report::of(stress("--no-diagnose"), "wrong answer");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn bugs_past_the_brute_force_s_reach_are_found() {
    let run = stress(
        LIST,
        include_str!("programs/problems/inversions.cpp"),
        "NARROW",
        "--cases 20 --shrink-time 0",
    );
    Report::of(run, "").says(&["mine.cpp:27: signed integer overflow", "count += tree[i];"]);
    let run = stress(
        "n:2e5; tree(n)",
        include_str!("programs/problems/depths.cpp"),
        "BUG",
        "--cases 20 --shrink-time 0 --no-diagnose",
    );
    Report::of(run, "time-out");
}

#[test]
fn a_slow_reference_is_not_waited_for_and_the_report_says_how_far_it_came() {
    let slow = rust(&format!("while v[0] > 40 {{ std::hint::spin_loop(); }} {SUM}"));
    let folder = folder_with(&[
        ("right.rs", &rust(SUM)),
        ("slow.rs", &slow),
        ("narrow.rs", &rust(&SUM.replace(".sum::<i64>()", ".map(|&x| x as i32).sum::<i32>()"))),
    ]);
    let stress = |options| {
        on_problem(
            &folder,
            "stress",
            "n:2000; a[n]:2e6",
            &format!("{options} {UNHURRIED} --cases 20 --shrink-time 0")
                .replace("--time-limit 600", ""),
            "",
        )
    };
    let report = Report::clean(stress("right.rs --reference slow.rs"));
    assert!(
        report
            .line("answers")
            .starts_with("compared on inputs of up to 34 values; the reference is too slow"),
        "{report:?}"
    );
    Report::clean(stress("right.rs")).says(&["no answer was checked"]);
    Report::of(stress("narrow.rs --reference slow.rs"), "overflow")
        .says(&["narrow.rs:3: attempt to add with overflow"]);
}

#[test]
fn a_description_may_be_a_file_as_an_editor_saves_it() {
    let folder = folder_with(&[]);
    let text = "\u{feff}n：3..3\r\na[n]：7..7\r\n";
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        fs::write(folder.path().join("input.txt"), bytes).unwrap();
        assert_eq!(on_problem(&folder, "gen", "input.txt", "", "").output(), "3\n7 7 7\n");
    }
}

#[test]
fn gen_makes_what_validate_takes_and_the_report_s_commands_work() {
    let (folder, description) = (folder_with(&[]), "n:2..1e5 m:2e5; graph(n,m) connected w:1e9");
    let made = |options| on_problem(&folder, "gen", description, options, "").output();
    assert!(made("-n 1e9").starts_with("100000 200000\n") && made("--seed 2") != made("--seed 3"));
    on_problem(&folder, "validate", description, "", &made("--seed 9")).output();
    on_problem(&folder, "validate", description, "", "3 2\n1 2 5\n2 1 5\n")
        .fails(3, &["line 3, column 1: this edge repeats"]);
    on_problem(&folder, "validate", LIST, "", "2\n1 1000000001\n")
        .fails(3, &["line 2, column 3: a[2] must be at most 1000000000"]);
}

#[test]
fn a_replayed_input_may_be_untidy_but_must_be_valid() {
    let folder = folder_with(&[("a.rs", &rust(r#"assert_eq!(text, "2\n1 2\n");"#))]);
    let replay =
        |input| on_problem(&folder, "stress", LIST, "a.rs --replay - --no-diagnose", input);
    Report::clean(replay("\u{feff}2 \r\n 1\t2"));
    replay("3\n1 2\n").fails(3, &["line 2, column 4: expected a[3], found the end of the line"]);
}

#[test]
fn a_bad_description_gets_a_caret_and_advice() {
    let run = on_problem(&folder_with(&[]), "stress", "n:2e5; a[m]:1e9", "a.rs", "");
    run.fails(
        2,
        &["`m` is not defined\n  | n:2e5; a[m]:1e9\n  |          ^\nhelp: give it bounds first"],
    );
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_readme_s_example_prints_what_it_shows() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    let (_, example) = readme.split_once("dwindle stress '").unwrap();
    let (description, rest) = example.split_once("' ").unwrap();
    let shown = rest.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let mut stress = crate::support::command("stress");
    stress.arg(description).args(rest.lines().next().unwrap().split(' '));
    Report::of(crate::support::run(stress.current_dir(root.join("samples/inversions")), ""), shown);
}
