//! `dwindle check`.

use crate::support::{Folder, Run, dwindle};

/// Persons 3 and 4 leave in round 1, person 2 in round 2, and person 1 in round 9.
const LINE: &str = "4\n9 4 1 2\n";
/// The sums of 3 1 4 2.
const SUMS: &str = "4\n0 0 4 1\n";

/// Runs `check` among these files, with `output` on standard input.
fn check(arguments: &str, output: &str) -> Run {
    let folder = Folder::new(&[
        ("line", LINE),
        ("sums", SUMS),
        ("impossible", "2\n0 5\n"),
        ("right", "3 4 2 1\n"),
        ("wrong", "1 2 3 4\n"),
    ]);
    folder.dwindle(format!("check {arguments}"), output)
}

#[test]
fn spaces_tabs_and_line_ends_are_accepted() {
    for output in ["3 4 2 1", "3 4 2 1 \n", "\n 3\t4\r\n2\r1\r\n\r\n", "\u{feff}3 4 2 1\n"] {
        let run = check("queue line -", output);
        assert_eq!(run.stderr, "ok 4 numbers\n");
        assert_eq!(run.output(), "");
    }
    assert_eq!(check("queue line right right", "").status, Some(0));
    assert_eq!(check("queue - right", LINE).status, Some(0));
    assert_eq!(check("restore sums -", "3 1 4 2").status, Some(0));
}

#[test]
fn a_wrong_answer_is_explained_in_the_problems_terms() {
    for (arguments, output, why) in [
        ("queue line -", "3 4 1 2", "person 2 leaves in round 2, and person 1 not until round 9"),
        ("queue line - right", "4 3 2 1", "persons 3 and 4 both leave in round 1, and 3 goes"),
        ("queue line -", "2 3 1 0", "0, at position 4, is outside 1 to 4"),
        ("queue line -", "3 4 2 4294967297", "outside 1 to 4"),
        ("queue line -", "3 4 -2 1", "position 3 has -2, expected 2"),
        ("queue line -", "3 3 2 1", "not a permutation"),
        ("restore sums -", "2 1 4 3", "the 4 at position 3 add up to 3, but the input says 4"),
    ] {
        check(arguments, output).fails(1, &["wrong answer position ", why]);
    }
}

#[test]
fn anything_but_n_integers_is_the_wrong_format() {
    for (output, why) in [
        ("", "expected 4 numbers, found 0"),
        ("3 4 2", "expected 4 numbers, found 3"),
        ("3 4 2 1\n1", "line 2, column 1: expected 4 numbers, found more"),
        ("3 4 2\x0b1", "line 1, column 5: expected an integer"),
        ("3 4 2 1\n\x0c", "line 2, column 1: expected an integer"),
        ("3, 4, 2, 1", "line 1, column 1: expected an integer"),
        ("3 4 2 1 done", "line 1, column 9: expected an integer"),
        ("3 4 2 01", "leading zero"),
        ("3 4 2 18446744073709551617", "64-bit"),
    ] {
        check("queue line -", output).fails(2, &["wrong output format ", why]);
    }
    check("queue line absent", "").fails(2, &["there is no file absent"]);
}

#[test]
fn trouble_that_is_not_the_contestants_is_three() {
    for (arguments, phrase) in [
        ("queue absent right", "cannot read absent"),
        ("queue line right absent", "cannot read absent"),
        ("queue line .", "cannot read ."),
        ("restore impossible wrong", "impossible, line 2"),
        ("queue line right wrong", "the jury's answer is at fault"),
        ("queue line wrong wrong", "the jury's answer is at fault"),
        ("queue - -", "only one of the files"),
        ("queue line", "required"),
    ] {
        check(arguments, "").fails(3, &[phrase]);
    }
}

#[test]
fn utf16_is_named_as_the_cause() {
    let folder = Folder::new(&[]);
    for bytes in [b"\xff\xfe1\0", b"\xfe\xff\x001"] {
        folder.write("wide", bytes);
        folder.dwindle("check queue - wide", "1 5").fails(2, &["found UTF-16"]);
        folder.dwindle("validate queue wide", "").fails(3, &["found UTF-16"]);
    }
}

#[test]
fn testlib_may_name_a_test_set_and_a_group() {
    assert_eq!(check("queue line right right --testset tests --group 2", "").status, Some(0));
    assert_eq!(dwindle("validate queue --testset tests --group=", LINE).output(), "");
}

#[test]
fn a_failure_of_the_check_itself_starts_as_testlib_s_does() {
    for arguments in ["check queue absent.in -", "check queue", "check queue - -"] {
        let run = dwindle(arguments, "");
        assert!(run.status == Some(3) && run.stderr.starts_with("FAIL "), "{run:?}");
    }
}
