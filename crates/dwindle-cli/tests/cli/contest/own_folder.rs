//! A problem's own folder, with its `dwindle.toml`.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::grade::columns;
use super::jury::{ECHO, WRONG_FROM_SEVEN};
use super::{edited, grade_verb, numbers, rust, tests_in};
use crate::support::{Folder, assert_has};

const SETTINGS: &str = "input = 'n:50'\nreference = 'brute.rs'\n";

fn folder(settings: &str) -> Folder {
    Folder::new(&[
        ("dwindle.toml", settings),
        ("1.in", "3\n"),
        ("1.ans", "3\n"),
        ("brute.rs", &(rust(ECHO) + "\n")),
        ("right.rs", &rust(ECHO)),
        ("a.rs", &rust(WRONG_FROM_SEVEN)),
    ])
}

#[test]
fn a_counterexample_is_kept_with_its_answer_and_tried_after_the_samples() {
    let folder = folder(SETTINGS);
    folder.dwindle("test . a.rs", "").totals(0, "ok: passed 1 test");
    let stress = |source| folder.dwindle(format!("stress . {source} --no-diagnose"), "");
    let report = stress("a.rs").finds("wrong answer");
    assert_eq!(Path::new(report.line("kept")), Path::new("counterexamples/failure-1.in"));
    assert_eq!(
        ["in", "ans"].map(|it| folder.read(format!("counterexamples/failure-1.{it}"))),
        ["7\n"; 2]
    );
    folder.shell(report.line("replay"), "").finds("wrong answer");

    assert_eq!(stress("a.rs").finds("wrong answer").line("from"), "counterexamples/failure-1.in");
    folder.dwindle("test . a.rs", "").totals(1, "wrong answer: failed 1 of 2");
    folder.write("zero.rs", rust(r#"println!("0");"#));
    assert_eq!(stress("zero.rs").finds("wrong answer").line("from"), "1.in");
    stress("right.rs").passes();
    assert_eq!(fs::read_dir(folder.file("counterexamples")).unwrap().count(), 2);

    folder.write("dwindle.toml", SETTINGS.replace("50", "6"));
    let run = stress("a.rs");
    run.says(&["counterexamples/failure-1.in is left out"]);
    run.passes();
}

#[test]
fn no_other_folder_is_written() {
    let folder = folder(SETTINGS);
    folder
        .dwindle("stress n:50 a.rs --reference brute.rs --no-diagnose", "")
        .finds("wrong")
        .lacks("kept");
    assert_eq!(folder.len(), 6);
    folder.dwindle("stress . a.rs --save dwindle.toml", "").fails(2, &["would overwrite"]);
    #[cfg(unix)]
    {
        let elsewhere = Folder::new(&[]);
        std::os::unix::fs::symlink(elsewhere.path(), folder.file("counterexamples")).unwrap();
        let run = folder.dwindle("stress . a.rs --no-diagnose", "");
        run.says(&["is a link"]);
        run.finds("wrong answer");
        assert_eq!(elsewhere.len(), 0);
    }
}

#[test]
fn paths_start_at_the_file_and_a_flag_overrides_a_key() {
    let (problem, here) = (
        folder(&format!("{SETTINGS}time-limit = 7\ncases = 3")),
        Folder::new(&[("b.rs", &rust(ECHO))]),
    );
    for name in ["", "dwindle.toml"] {
        let stress = |flags| {
            here.dwindle(
                format!("stress '{}' b.rs --no-diagnose {flags}", problem.file(name).display()),
                "",
            )
        };
        stress("").passes().says(&[" s of 7 s"]);
        stress("--time-limit 9").passes().says(&[" s of 9 s"]);
    }
    assert_eq!(
        problem.dwindle("gen . --seed 5", "").output(),
        problem.dwindle("gen n:50 --seed 5", "").output()
    );
    problem.dwindle("validate . 1.in", "").output();
    problem.dwindle("validate .", "51\n").fails(3, &["50"]);
    problem.dwindle("check . 1.in -", "3").says(&["ok "]);
    problem.dwindle("check . - 1.ans", "4").fails(1, &["wrong answer word 1 is 3, expected 4"]);
}

#[test]
fn a_fault_in_the_file_gets_its_line_and_what_to_write() {
    for (line, phrases) in [
        ("time_limit = 1", ["no key `time_limit`", "write `time-limit`"]),
        ("colour = 1", ["no key `colour`", "input, group, reference"]),
        ("checker = 'check.rs'", ["no file check.rs", "from this file's folder"]),
        ("time-limit = 2000", ["cannot be `2000`", "write 2000ms or 2000s"]),
        ("compare = 'exact'", ["cannot be `exact`", "words, lines"]),
        ("windows = 'yes'", ["true or false", "windows = true"]),
        ("checker = check.rs", ["dwindle.toml", "a key and its value"]),
        ("unconfined = true", ["cannot be set", "command line"]),
        ("save = 'x.in'", ["cannot be set", "command line"]),
        ("flags = '-O2 -o elsewhere'", ["-o cannot be set", "command line"]),
        ("flags = ['-Wl,-Map=elsewhere']", ["-Wl,-Map=elsewhere cannot be set", "command line"]),
        ("group = [{ name = 'a', points = 30 }]", ["add up to 30", "100"]),
        ("group = [{ name = 'a', points = 30, max = { m = 5 } }]", ["`m` is no integer", "are n"]),
        ("group = [{ name = 'a', points = 30, max = { n = 0 } }]", ["no input keeps", "raise"]),
        ("group = [{ points = 100 }]", ["no `name`", "[[group]]"]),
    ] {
        let run = folder(&format!("{SETTINGS}{line}\n")).dwindle("test . a.rs", "");
        run.fails(2, &["dwindle.toml, line 3", phrases[0], phrases[1]]);
    }
    folder("input = 'n:9; a[m]:9'")
        .dwindle("gen .", "")
        .fails(2, &["line 1 of dwindle.toml", "`m` is not"]);
}

/// Every key of version 1 must keep its name and its meaning.
#[test]
fn version_1_is_read() {
    let folder = folder(
        r#"input = 'n:50'
        map = 'copy.rs'
        validator = 'valid.rs'
        reference = "brute.rs"
        reference-time = 5
        wrong = ["a.rs"]
        compare = "lines"
        ignore-case = true
        tolerance = 1e-6
        time-limit = 2.5
        memory-limit = 1_000
        windows = false
        flags = ["--edition=2021", "-I."]
        zip-encoding = "gbk"
        seed = 4
        search-time = 100
        shrink-time = 100
        cases = 20
        no-attacks = true

        [[group]]
        name = "small"
        points = 30
        max = { n = 6 }
        "#,
    );
    folder.write("copy.rs", rust(ECHO));
    folder.write("valid.rs", rust("assert!(v[0] != 5);"));
    folder.dwindle("stress . right.rs --no-diagnose", "").passes().says(&[
        "of 2.5 s",
        "of 1000 MB",
        "dropped: ",
    ]);
    assert_eq!(
        columns(&folder.dwindle(format!("{} . a.rs --format json", grade_verb()), ""))[0][1],
        json!(30)
    );

    folder.write("gen.rs", r#"fn main() { let it: Vec<u64> = std::env::args().flat_map(|it| it.parse()).collect(); println!("{}", 1 + it[0] % it[1]) }"#);
    let groups = "[[group]]\nname = 'a'\npoints = 40\ngenerator-args = '6'\n[[group]]\nname = 'b'\npoints = 60";
    folder.write(
        "dwindle.toml",
        format!("input = 'gen.rs'\ngenerator-args = '50'\nreference = 'brute.rs'\n{groups}"),
    );
    assert_eq!(
        columns(&folder.dwindle(format!("{} . a.rs --format json", grade_verb()), ""))[0][1],
        json!(40)
    );

    let groups = format!("{groups}\ngenerator-args = '50'");
    folder.write("dwindle.toml", format!("input = 'gen.rs'\nreference = 'brute.rs'\n{groups}"));
    assert_eq!(
        columns(&folder.dwindle(format!("{} . a.rs --format json", grade_verb()), ""))[0][1],
        json!(40)
    );
    folder.dwindle("stress . a.rs --no-diagnose --shrink-time 0", "").finds("wrong answer");

    for (settings, refusal) in [
        ("file-io = 'sum'\ninteractor = 'a.rs'", "--file-io cannot be used with an interactor"),
        (
            "checker = 'a.rs'\nchecker-style = 'cms'\ntolerance = 0.1",
            "cannot be used with a checker",
        ),
    ] {
        folder.write("dwindle.toml", settings);
        folder.dwindle("test . right.rs", "").fails(2, &[refusal]);
    }
}

#[test]
fn a_suite_lists_a_shared_test_in_each_group_and_says_what_a_group_needs() {
    let group = |name, max| format!("[[group]]\nname = '{name}'\npoints = 30\nmax = {{ {max} }}\n");
    let groups = group("low_n", "n = 1") + &group("low_k", "k = 1");
    let settings = format!("input = 'n,k:3'\nreference = 'both.rs'\n{groups}");
    let folder = Folder::new(&[("dwindle.toml", &settings)]);
    folder.write("both.rs", rust(r#"println!("{}", 3 * v[0] + v[1]);"#));
    folder.dwindle("suite . tests", "").says(&[
        "group low_n, for 30 points, is tests 01 to 03\n",
        "group low_k, for 30 points, is tests 01, 04 to 05\n",
        "group full, for 40 points, is tests 06 to 09; it also needs low_n, low_k\n",
    ]);
    assert_eq!(numbers(&tests_in(&folder.file("tests"))[0].0), [1, 1]);
}

#[test]
fn a_suite_has_a_test_against_each_wrong_solution_or_says_that_it_passes() {
    let groups = "[[group]]\nname = 'small'\npoints = 30\nmax = { n = 10 }";
    let folder = folder(&format!(
        "input = 'n:900'\nreference = 'brute.rs'\nwrong = ['a.rs', 'rare.rs']\n{groups}"
    ));
    folder.write("rare.rs", rust(r#"println!("{}", v[0] + i64::from(v[0] == 777));"#));
    let run = folder.dwindle("suite . tests", "");
    run.says(&[
        "group small, for 30 points, is tests 01 to 10",
        "group full, for 70 points",
        "a.rs fails test ",
        "rare.rs fails test ",
    ]);
    assert_eq!(run.output().lines().count(), tests_in(&folder.file("tests")).len());
    let tests = tests_in(&folder.file("tests"));
    assert!(tests.iter().all(|(input, answer)| input == answer));
    let values: Vec<_> = tests.iter().map(|(input, _)| numbers(input)[0]).collect();
    assert!(
        values[..10].iter().all(|&n| n <= 10) && values.contains(&900) && values.ends_with(&[777]),
        "{values:?}"
    );
    folder.dwindle("test . rare.rs", "").totals(1, "wrong answer: failed 1 of");

    folder
        .dwindle("suite . tests --force", "")
        .fails(2, &["01.in is one of the problem's own tests"]);
    folder.dwindle("suite . . --force", "").fails(2, &["1.in is one of the problem's own tests"]);
    fs::remove_dir_all(folder.file("tests")).unwrap();
    let run = folder.dwindle("suite . tests --wrong right.rs", "");
    run.says(&["right.rs is listed as wrong, but passes every test"]);
    assert_eq!((run.status, run.stdout.lines().count()), (Some(1), tests.len() - 1));
    fs::remove_file(folder.file("dwindle.toml")).unwrap();
    folder.dwindle("suite tests tests --force", "").fails(2, &["the problem's own tests"]);
}

#[test]
fn a_sample_s_answer_counts_though_the_description_makes_its_input_too() {
    let folder = folder("input = 'n:9'\nreference = 'brute.rs'");
    folder.write("brute.rs", rust(r#"println!("{}", v[0] + i64::from(v[0] == 3));"#));
    for command in [format!("{} . right.rs", grade_verb()), "suite . tests".into()] {
        folder.dwindle(command, "").fails(3, &["does not agree with the stored answer"]);
    }
}

#[test]
fn a_stored_test_that_the_description_forbids_is_named_before_it_earns_marks() {
    let folder = folder(SETTINGS);
    folder.write("1.in", "3 ".repeat(9000));
    let run = folder.dwindle(format!("{} . right.rs", grade_verb()), "");
    run.says(&["1.in is still tried, but is no input that we would make"]);
}

#[test]
fn a_stored_test_that_the_validator_refuses_earns_no_marks() {
    let folder = folder("input = 'n:9'\nreference = 'brute.rs'\nvalidator = 'valid.rs'");
    folder.write("valid.rs", rust("std::process::exit(i32::from(v[0] == 3));"));
    let run = folder.dwindle(format!("{} . right.rs", grade_verb()), "");
    run.fails(2, &["the validator refuses 1.in"]);
}

#[test]
fn samples_do_not_make_up_for_a_search_that_checked_nothing() {
    let folder = folder("input = 'n:1000..1001'\nreference = 'brute.rs'\nreference-time = 0.05");
    folder.write("brute.rs", rust(r#"while v[0] > 9 {} println!("{}", v[0]);"#));
    let run = folder.dwindle("stress . a.rs --no-diagnose", "");
    run.leaves_unchecked().says(&["only stored tests were checked, since the reference"]);

    folder.write("brute.rs", rust(ECHO));
    folder.write("refuses.rs", rust("assert!(v[0] < 9);"));
    let run = folder.dwindle("stress . a.rs --no-diagnose --validator refuses.rs", "");
    run.leaves_unchecked().says(&["since all other inputs were dropped", "give a map"]);
    folder.write("gen.rs", r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()) }"#);
    folder.write("dwindle.toml", "input = 'gen.rs'\nreference = 'brute.rs'\ncases = 0");
    let run = folder.dwindle("stress . a.rs --no-diagnose", "");
    run.leaves_unchecked().says(&["since no other input was made"]);
}

#[test]
fn a_search_whose_inputs_are_all_stored_is_complete() {
    let folder = folder("input = 'n:3..3'\nreference = 'brute.rs'");
    folder.dwindle("stress . a.rs --no-diagnose", "").passes().says(&["passed 1 input"]);
}

#[test]
fn a_counterexample_that_is_too_large_for_the_reference_is_unchecked() {
    let folder = folder("input = 'n:1e9'\nreference = 'brute.rs'\nreference-time = 0.3");
    folder.write("brute.rs", rust(r#"while v[0] > 9 {} println!("{}", v[0]);"#));
    fs::create_dir(folder.file("counterexamples")).unwrap();
    folder.write("counterexamples/failure-1.in", "1000000000\n");
    let report = folder.dwindle("test . a.rs", "").totals(4, "unchecked: passed 1 of 2");
    report.says(&["--reference-time"]);
}

#[test]
fn a_misnamed_file_is_not_ignored() {
    let folder = folder(SETTINGS);
    fs::rename(folder.file("dwindle.toml"), folder.file("Dwindle.toml.txt")).unwrap();
    folder.dwindle("test . a.rs", "").fails(3, &["Dwindle.toml.txt would not be read"]);
    for name in ["problem.yml", "domjudge-problem.ini", "problem.conf", "info.toml"] {
        let folder = Folder::new(&[("1.in", "1"), ("1.ans", "1"), ("a.rs", ""), (name, "")]);
        folder.dwindle("test . a.rs", "").fails(3, &[name, "would not be read"]);
    }
}

/// Each command of a loop must print what its comment says.
#[test]
#[ignore = "needs a C++ compiler"]
fn the_manual_s_loops_go_as_it_says() {
    let read = |path: &str| {
        fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let (manual, sample) =
        (read("docs/testing.md"), |name| read(&format!("samples/inversions/{name}")));
    let right = edited(&sample("mine.cpp"), &[("i = rank; i > 0", "i = rank - 1; i > 0")]);
    let blocks = |kind| manual.split(kind).skip(1).map(|rest| rest.split_once("```").unwrap().0);
    assert_eq!(blocks("```toml\n").next(), Some(&*sample("dwindle.toml")));
    assert_eq!(blocks("```toml\n").count(), 2);
    for (settings, commands) in blocks("```toml\n").zip(blocks("```sh\n")) {
        let folder = Folder::new(&[
            ("dwindle.toml", &format!("cases = 50\n{settings}")),
            ("right.cpp", &right),
        ]);
        for name in ["1.in", "1.ans", "mine.cpp", "brute.cpp"] {
            folder.write(name, sample(name));
        }
        for line in commands.lines() {
            match line.split_once("# ").unwrap() {
                ("", _) => folder.write("mine.cpp", &right),
                (command, shown) => {
                    assert_has(&folder.shell(format!("exec 2>&1; {command}"), "").stdout, &[shown])
                }
            }
        }
    }
}

#[test]
fn no_answer_is_stored_or_trusted_where_the_reference_overflows() {
    let square = |kind: &str| rust(&format!(r#"let n = v[0] as {kind}; println!("{{}}", n * n);"#));
    let folder = Folder::new(&[
        ("dwindle.toml", "input = 'n:1e6'\nreference = 'narrow.rs'"),
        ("narrow.rs", &square("i32")),
        ("twin.rs", &(square("i32") + "\n")),
        ("crashes.rs", &rust(r#"assert!(v[0] < 60_000); println!("{}", (v[0] * v[0]) as i32);"#)),
    ]);
    folder.dwindle("suite . tests", "").fails(3, &["the reference narrow.rs failed on line 3"]);
    folder.dwindle("stress . crashes.rs --no-diagnose", "").finds("crash");
    assert_eq!(fs::read_dir(folder.file("counterexamples")).unwrap().count(), 1);
    folder.dwindle("test . twin.rs", "").fails(3, &["the reference narrow.rs failed on line 3"]);
}
