//! `dwindle suite`. What its tests catch is in `mistakes`.

use std::collections::HashSet;
use std::fs;

use tempfile::tempdir;

use super::{numbers, read, tests_in};
use crate::support::{dwindle, dwindle_in};

#[test]
fn tests_are_valid_and_distinct_and_run_from_a_sample_to_the_limit() {
    for (problem, sample, longest) in [
        ("queue", ("5\n2 2 6 4 5\n", "2 1 4 5 3\n"), 1000),
        ("restore", ("3\n0 0 0\n", "3 2 1\n"), 200_000),
    ] {
        let folder = tempdir().unwrap();
        let run = dwindle_in(&folder, &format!("suite {problem} new/tests"), "");
        run.says(&["group small, for 15 points, is tests 01 to ", "group full, for "]);
        let tests = tests_in(folder.path().join("new/tests"));
        assert_eq!((tests[0].0.as_str(), tests[0].1.as_str()), sample);
        assert_eq!(tests.iter().collect::<HashSet<_>>().len(), tests.len());

        let lengths: Vec<_> = tests.iter().map(|(input, _)| numbers(input)[0]).collect();
        assert!(lengths.contains(&1) && lengths.contains(&longest), "{lengths:?}");
        for (input, _) in tests {
            dwindle(&format!("validate {problem}"), input).output();
        }
    }
}

#[test]
fn the_listing_says_how_to_make_each_test_again() {
    let folder = tempdir().unwrap();
    let limits = "--max-n 4 --min 7 --max 5000";
    let listing = dwindle_in(&folder, &format!("suite queue . --seed 3 {limits}"), "").output();
    assert_eq!(listing.lines().count(), tests_in(&folder).len());
    for line in listing.lines() {
        let (name, arguments) = line.split_once("  dwindle ").unwrap();
        let input = read(folder.path().join(format!("{name}.in")));
        assert_eq!(dwindle(arguments, "").output(), input);
        dwindle(&format!("validate queue {limits}"), input).output();
    }
}

#[test]
fn nothing_is_overwritten_unasked() {
    let folder = tempdir().unwrap();
    let file = |name| folder.path().join(name);
    for name in ["02.out", "03.ans", "99.in", "notes.in"] {
        fs::write(file(name), "mine").unwrap();
    }
    dwindle_in(&folder, "suite restore . --max-n 5", "").fails(1, &["02.out", "--force"]);
    assert_eq!((fs::read_dir(&folder).unwrap().count(), read(file("02.out"))), (4, "mine".into()));

    let forced = dwindle_in(&folder, "suite restore . --max-n 5 --force", "");
    forced.says(&["warning: older tests remain", "99.in"]);
    assert_eq!(forced.status, Some(0));
    assert_eq!(["02.out", "99.in", "notes.in"].map(file).map(read), ["1 2\n", "mine", "mine"]);
    assert_eq!(read(file("03.ans")), read(file("03.out")));
}

#[test]
#[cfg(target_os = "linux")]
fn an_answer_that_cannot_be_written_leaves_the_old_input() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("01.in"), "old").unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("01.out")).unwrap();
    dwindle_in(&folder, "suite queue . --force", "").fails(1, &["01.out", "No space left"]);
    assert_eq!(read(folder.path().join("01.in")), "old");
}

#[test]
fn a_refusal_leaves_no_half_of_a_test() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("01.out")).unwrap();
    dwindle_in(&folder, "suite queue . --force", "").fails(1, &["cannot write", "01.out"]);
    dwindle_in(&folder, "suite queue tests --min 9 --max 8", "").fails(2, &["above --max"]);
    dwindle_in(&folder, "suite queue -", "").fails(2, &["standard output"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    fs::write(folder.path().join("file"), "").unwrap();
    dwindle_in(&folder, "suite queue file", "").fails(1, &["cannot use file"]);
}
