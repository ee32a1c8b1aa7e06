//! `dwindle suite`. What its tests catch is in `mistakes`.

use std::collections::HashSet;
use std::fs;

use super::{numbers, tests_in};
use crate::support::{Folder, dwindle};

#[test]
fn tests_are_valid_and_distinct_and_run_from_a_sample_to_the_limit() {
    for (problem, sample, longest) in [
        ("queue", ("5\n2 2 6 4 5\n", "2 1 4 5 3\n"), 1000),
        ("restore", ("3\n0 0 0\n", "3 2 1\n"), 200_000),
    ] {
        let folder = Folder::new(&[]);
        let run = folder.dwindle(format!("suite {problem} new/tests"), "");
        run.says(&["group small, for 15 points, is tests 01 to ", "group full, for "]);
        let tests = tests_in(&folder.file("new/tests"));
        assert_eq!((tests[0].0.as_str(), tests[0].1.as_str()), sample);
        assert_eq!(tests.iter().collect::<HashSet<_>>().len(), tests.len());

        let lengths: Vec<_> = tests.iter().map(|(input, _)| numbers(input)[0]).collect();
        assert!(lengths.contains(&1) && lengths.contains(&longest), "{lengths:?}");
        for (input, _) in tests {
            dwindle(format!("validate {problem}"), input).output();
        }
    }
}

#[test]
fn the_listing_says_how_to_make_each_test_again() {
    let folder = Folder::new(&[]);
    let limits = "--max-n 4 --min 7 --max 5000";
    let listing = folder.dwindle(format!("suite queue . --seed 3 {limits}"), "").output();
    assert_eq!(listing.lines().count(), tests_in(folder.path()).len());
    for line in listing.lines() {
        let (name, arguments) = line.split_once("  dwindle ").unwrap();
        let input = folder.read(format!("{name}.in"));
        assert_eq!(dwindle(arguments, "").output(), input);
        dwindle(format!("validate queue {limits}"), input).output();
    }
}

#[test]
fn nothing_is_overwritten_unasked() {
    let folder = Folder::new(&[]);
    for name in ["02.out", "03.ans", "99.in", "notes.in"] {
        folder.write(name, "mine");
    }
    folder.dwindle("suite restore . --max-n 5", "").fails(1, &["02.out", "--force"]);
    assert_eq!((folder.len(), folder.read("02.out")), (4, "mine".into()));

    let forced = folder.dwindle("suite restore . --max-n 5 --force", "");
    forced.says(&["warning: older tests remain", "99.in"]);
    assert_eq!(forced.status, Some(0));
    assert_eq!(
        ["02.out", "99.in", "notes.in"].map(|name| folder.read(name)),
        ["1 2\n", "mine", "mine"]
    );
    assert_eq!(folder.read("03.ans"), folder.read("03.out"));
}

#[test]
#[cfg(target_os = "linux")]
fn an_answer_that_cannot_be_written_leaves_the_old_input() {
    let folder = Folder::new(&[("01.in", "old")]);
    std::os::unix::fs::symlink("/dev/full", folder.file("01.out")).unwrap();
    folder.dwindle("suite queue . --force", "").fails(1, &["01.out", "No space left"]);
    assert_eq!(folder.read("01.in"), "old");
}

#[test]
fn a_refusal_leaves_no_half_of_a_test() {
    let folder = Folder::new(&[]);
    fs::create_dir(folder.file("01.out")).unwrap();
    folder.dwindle("suite queue . --force", "").fails(1, &["cannot write", "01.out"]);
    folder.dwindle("suite queue tests --min 9 --max 8", "").fails(2, &["above --max"]);
    folder.dwindle("suite queue -", "").fails(2, &["standard output"]);
    assert_eq!(folder.len(), 1);

    folder.write("file", "");
    folder.dwindle("suite queue file", "").fails(1, &["cannot use file"]);
}
