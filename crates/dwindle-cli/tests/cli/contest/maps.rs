//! `--map` and `--validator`, for what a description cannot guarantee.

#![cfg(unix)]

use serde_json::json;

use super::grade::columns;
use super::{UNHURRIED, grade_verb, rust, script};
use crate::support::{Folder, command, run};

/// The real input is twice the described one.
const DOUBLES: &str = "read n; echo $((2 * n))";
const KEEPS_EVEN: &str = "read n; [ $((n % 2)) = 0 ] && exit 42; echo odd >&2; exit 43";

/// Both solutions crash on an odd number, and `a.rs` is wrong from 101 on.
fn folder(programs: &[(&str, &str)]) -> Folder {
    let solution = |value| rust(&format!(r#"assert!(v[0] % 2 == 0); println!("{{}}", {value});"#));
    let folder =
        Folder::new(&[("a.rs", &solution("v[0].min(100)")), ("right.rs", &solution("v[0]"))]);
    programs.iter().for_each(|(name, body)| folder.write(name, script(body)));
    folder
}

#[test]
fn shrinking_works_on_what_a_map_reads_and_the_report_shows_what_it_prints() {
    let folder = folder(&[("map", DOUBLES)]);
    let stress = format!(
        "stress n:1e9 a.rs --reference right.rs --map map --cases 30 --no-diagnose {UNHURRIED}"
    );
    let report = folder.dwindle(format!("{stress} --shrink-time 3600"), "").finds("wrong answer");
    assert_eq!(report.section("input"), "102");
    folder.shell(report.line("replay"), "").finds("wrong answer: word 1 is 100, expected 102");

    let report = folder.dwindle(format!("{stress} --shrink-time 0"), "").finds("wrong answer");
    assert_eq!(folder.shell(report.line("from"), "").output().trim(), report.section("input"));
}

#[test]
fn the_report_does_not_take_the_described_sizes_for_the_real_ones() {
    let folder = folder(&[("map", "read n; echo $((n % 50 * 2))")]);
    let stress = "stress n:1e9 a.rs --reference right.rs --map map --cases 30 --no-diagnose";
    folder.dwindle(stress, "").passes().says(&["n ≤ ", " before the map\n"]);
}

#[test]
fn every_verb_sees_only_what_the_map_and_the_validator_keep() {
    let folder = folder(&[
        ("map", "read n; [ $((n % 2)) = 1 ] || echo $n"),
        ("validator", KEEPS_EVEN),
        ("prints", "read n; [ $((n % 2)) = 0 ] && echo VALID || echo INVALID"),
    ]);
    folder.write("twin.rs", folder.read("right.rs") + "\n");
    for (flag, why) in [
        ("--map map", "the map map printed nothing"),
        ("--validator validator", "(odd)"),
        ("--validator prints", "(INVALID)"),
    ] {
        let run = |verb: &str, more| {
            folder.dwindle(format!("{verb} n:1000 --reference right.rs {flag} {more}"), "")
        };
        let report = run("stress --cases 30 --no-diagnose", "twin.rs").passes();
        report.says(&["\ndropped: ", why]);
        let report = run("stress --cases 30 --no-diagnose", "a.rs").finds("wrong answer");
        assert!(report.section("input").parse::<u32>().unwrap() % 2 == 0);
        assert_eq!(columns(&run(grade_verb(), "right.rs --format json"))[0][1], json!(100));
        let made =
            (1..9).map(|seed| folder.dwindle(format!("gen n:1000 {flag} --seed {seed}"), ""));
        let made: Vec<_> = made.collect();
        assert!(made.iter().all(|run| run.stdout.trim().parse::<u32>().unwrap() % 2 == 0));
        assert!(made.iter().any(|run| run.stderr.contains("the map or the validator dropped")));
    }
    folder
        .dwindle("stress n:9 --validator validator --replay - a.rs", "3")
        .fails(3, &["not valid", "(odd)"]);
}

#[test]
fn a_size_at_which_all_were_dropped_is_neither_tried_nor_marked() {
    let folder = folder(&[
        ("short", "read n k; [ $n = 41 ]"),
        ("none", "false"),
        ("brute", "read n k; echo $k"),
    ]);
    folder.write("k.rs", rust(r#"println!("{}", v[1]);"#));
    let run = |verb: &str, validator| {
        folder.dwindle(
            format!("{verb} 'n:41..42 k:n; a[n]:9' k.rs --reference brute --validator {validator}"),
            "",
        )
    };
    run("stress --cases 9", "none").leaves_unchecked().says(&["no input was tried"]);
    let report = run("stress --cases 9", "short").passes();
    report.says(&["compared on every input tried, with n ≤ 41\n", "\nnot tried: n > 41"]);
    run(grade_verb(), "none").fails(1, &["every input of the group `small` was dropped"]);
}

#[test]
fn a_validator_in_rust_refuses_by_an_assertion_and_by_no_other_panic() {
    let folder = folder(&[]);
    folder.write("asserts.rs", rust(r#"assert!(v[0] % 2 == 0, "it is odd");"#));
    folder.write("unwraps.rs", rust("u8::try_from(v[0]).unwrap(); assert!(v[0] % 2 == 0);"));
    let run = |validator| {
        folder.dwindle(format!("stress n:300 right.rs --no-diagnose --validator {validator}"), "")
    };
    run("asserts.rs").leaves_unchecked().says(&["refused it (it is odd)"]);
    run("unwraps.rs").fails(3, &["the validator unwraps.rs failed"]);
}

#[test]
#[ignore = "needs Java, Pascal and Python"]
fn the_jury_s_assertions_are_on() {
    let folder = folder(&[]);
    let java = "class V { public static void main(String[] a) { \
                assert new java.util.Scanner(System.in).nextInt() % 2 == 0; } }";
    folder.write("V.java", java);
    folder.write("v.pas", "var n: longint; begin read(n); assert(n mod 2 = 0) end.");
    folder.write("v.py", "assert int(input()) % 2 == 0");
    for validator in ["V.java", "v.pas", "v.py"] {
        let mut stress =
            command(format!("stress n:4 right.rs --no-diagnose --validator {validator}"));
        let run = run(stress.current_dir(folder.path()).env("PYTHONOPTIMIZE", "1"), "");
        run.leaves_unchecked().says(&["dropped: "]);
    }
}

#[test]
fn a_failing_map_is_named_with_its_input() {
    let folder = folder(&[("map", "echo broken >&2; exit 1")]);
    for verb in ["stress n:4..4 a.rs", &format!("{} n:4..4 a.rs", grade_verb()), "gen n:4..4"] {
        let run = folder.dwindle(format!("{verb} --map map"), "");
        run.fails(3, &["the map map failed", "input:\n  4\n", "broken"]);
    }
    folder.dwindle("stress queue a.rs --map map", "").fails(2, &["queue takes no", "--map"]);
}

#[test]
fn a_map_must_give_one_output_for_one_input() {
    let run = folder(&[("map", "echo $$")]).dwindle("gen n:9 --map map", "");
    run.fails(3, &["the map map printed two different things"]);
}

#[test]
fn a_validator_cannot_take_the_large_tests_out_of_a_mark() {
    let folder = folder(&[
        ("brute", "echo 1"),
        ("drops", "read n; [ $n -lt 300 ]"),
        ("crashes", "read n; [ $n -lt 300 ] || kill -SEGV $$"),
    ]);
    let grade = |validator| {
        let arguments = format!("'n:2000; a[n]:9' a.rs --reference brute --validator {validator}");
        folder.dwindle(format!("{} {arguments}", grade_verb()), "")
    };
    grade("drops").fails(1, &["with n > ", "was dropped"]);
    grade("crashes").fails(3, &["the validator crashes failed"]);
}

#[test]
fn with_no_counts_the_large_values_must_not_all_be_dropped() {
    let folder = folder(&[("low", "read n; [ $n -le 900 ] && [ $((n % 2)) = 0 ]")]);
    let grade = format!("{} n:2..1e18 a.rs --reference right.rs --validator low", grade_verb());
    folder.dwindle(grade, "").fails(1, &["every input of the group `largest`"]);
}

#[test]
fn a_validator_may_say_anywhere_that_an_input_is_invalid() {
    for says in ["echo checking; echo INVALID", "echo INVALID >&2", "echo The input is not valid"] {
        let folder = folder(&[("validator", &format!("read n; [ $n = 2 ] || {{ {says}; }}"))]);
        let status = |input| folder.dwindle("validate n:9 --validator validator", input).status;
        assert_eq!([status("2\n"), status("3\n")], [Some(0), Some(3)], "{says}");
    }
}

#[test]
fn a_generator_gives_no_marks_if_all_of_its_large_inputs_are_dropped() {
    let folder = folder(&[
        (
            "gen",
            "if [ $(($1 % 20)) = 5 ]; then echo $(($1 * 2)) 0 0 0 0 0 0; else echo $(($1 * 2)); fi",
        ),
        ("short", r#"read n rest; [ -z "$rest" ]"#),
        ("by-chance", "read n rest; [ $n != 10 ]"),
    ]);
    folder.write("twin.rs", folder.read("right.rs") + "\n");
    let run = |verb: &str, validator| {
        folder.dwindle(format!("{verb} --reference right.rs --validator {validator}"), "")
    };
    run(&format!("{} gen twin.rs", grade_verb()), "short")
        .fails(1, &["every input of the generator with bytes > "]);
    run("suite gen tests", "by-chance").output();
    assert_eq!(folder.read("tests/20.in"), "50 0 0 0 0 0 0\n");
}
