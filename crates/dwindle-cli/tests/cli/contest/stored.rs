//! `dwindle test`, stored tests in every layout, and the comparison of outputs.

use serde_json::json;

use super::grade::columns;
use super::jury::{ECHO, WRONG_FROM_SEVEN};
use super::{QUICK, grade_verb, marks, rust, zip};
use crate::support::{Folder, dwindle};

fn printing(text: &str) -> String {
    format!("fn main() {{ print!({text:?}) }}")
}

#[test]
fn every_test_gets_a_line_and_each_failure_is_shown() {
    let noisy = rust(&format!(r#"eprintln!("got {{}}", v[0]); {WRONG_FROM_SEVEN}"#));
    let folder = Folder::new(&[("a.rs", &noisy), ("right.rs", &rust(ECHO)), ("t/", "")]);
    for (name, number) in [("1", "1"), ("2", "77"), ("10", "8"), ("11", "3")] {
        folder.write(format!("t/{name}.in"), number);
        folder.write(format!("t/{name}.ans"), number);
    }
    folder.dwindle("test t right.rs", "").totals(0, "ok: passed 4 tests");
    let report = folder
        .dwindle("test t a.rs", "")
        .totals(1, "wrong answer: failed 2 of 4 tests, first on 2");
    let lines = report
        .0
        .lines()
        .take(4)
        .map(|line| (line.split(' ').next().unwrap(), line.split("MB  ").last().unwrap()));
    let wrong = ["77", "8"].map(|it| format!("wrong answer: word 1 is 6, expected {it}"));
    assert!(
        lines.eq([("1", "accepted"), ("2", &*wrong[0]), ("10", &*wrong[1]), ("11", "accepted")]),
        "{report:?}"
    );
    report.says(&[
        "test 10, wrong answer",
        "standard error:\n  got 8\n",
        "standard error:\n  got 77\n",
    ]);
    folder.shell(report.line("replay"), "").finds(&wrong[1]);

    folder.write("t/12.in", "5");
    folder
        .dwindle("test t right.rs", "")
        .totals(4, "unchecked: passed 4 of 5")
        .says(&["actual:\n  5\n"]);
    folder.write("brute.rs", rust(ECHO) + "\n");
    folder.dwindle("test t right.rs --reference brute.rs", "").totals(0, "ok: passed 5 tests");
}

#[test]
fn it_needs_stored_tests_and_queue_has_its_sample() {
    let folder = Folder::new(&[("a.rs", &printing("2 1 4 5 3")), ("empty/", "")]);
    folder.dwindle("test queue a.rs", "").totals(0, "ok: passed 1 test");
    folder.dwindle("test restore a.rs", "").totals(1, "wrong ");
    folder.dwindle("test n:9 a.rs", "").fails(2, &["no stored tests", "dwindle stress"]);
    folder.dwindle("test empty a.rs", "").fails(3, &["empty has no tests"]);
    folder.dwindle("test a.rs empty", "").fails(2, &["the problem first"]);
    folder.write("tests.tgz", "");
    folder.dwindle("test tests.tgz a.rs", "").fails(2, &["an archive", "unpack it"]);
    dwindle("test queue no-such-file.rs", "").fails(3, &["cannot read"]);
}

#[test]
fn tests_are_found_in_a_folder_and_in_a_zip() {
    let tests = [
        ("sum/g1/in/1.txt", "1"),
        ("sum/g1/out/1.txt", "1"),
        ("sum/g2/I.1", "9"),
        ("sum/g2/O.1", "9"),
    ];
    let folder = Folder::new(&[&tests[..], &[("a.rs", &rust(WRONG_FROM_SEVEN))]].concat());
    zip(&folder.file("all.zip"), &[&tests[..], &[("__MACOSX/sum/._2.in", "")]].concat());
    for problem in ["sum", "all.zip"] {
        let run = folder.dwindle(format!("test {problem} a.rs"), "");
        let report = run.totals(1, "wrong answer: failed 1 of 2 tests, first on g2/I.1");
        folder.shell(report.line("replay"), "").finds("wrong answer: word 1 is 6, expected 9");
    }
    let report = folder.dwindle("stress all.zip a.rs --no-diagnose", "").finds("wrong answer");
    assert_eq!(report.line("from"), "all.zip/sum/g2/I.1");

    folder.write("sum/g2/1.sol", "2");
    folder.write("sum/g2/1.ou", "2");
    std::fs::rename(folder.file("sum/g2/I.1"), folder.file("sum/g2/1.in")).unwrap();
    folder.dwindle("test sum a.rs", "").fails(3, &["unclear", "g2/1.in", "g2/1.ou", "g2/1.sol"]);
}

#[test]
fn a_problem_s_settings_or_tests_are_not_left_out_in_silence() {
    let folder = Folder::new(&[
        ("p/problem.yaml", "name: echo"),
        ("p/.timelimit", "5"),
        ("p/data/secret/1.in", "1"),
        ("p/data/secret/1.ans", "1"),
        ("p/2.in", "2"),
        ("a.rs", &rust(ECHO)),
    ]);
    folder.dwindle("test p a.rs", "").fails(3, &["2.in is none of the package's tests"]);
    std::fs::create_dir(folder.file("p/tests")).unwrap();
    std::fs::rename(folder.file("p/2.in"), folder.file("p/tests/2.in")).unwrap();
    marks(&folder, "p a.rs").fails(1, &["2.in is none of the package's tests"]);
    folder.dwindle("test p/data/secret a.rs", "").fails(3, &["p would not be used"]);
}

#[test]
fn whatever_else_may_hold_tests_is_named() {
    for (file, name) in [
        ("more.zip", "t/more.zip"),
        ("data/config.yaml", "t/data"),
        ("testin2.txt", "t/testin2.txt"),
        ("1.res", "t/1.res"),
    ] {
        let files = [("t/1.in", "1"), ("t/1.ans", "1"), ("t/README", ""), ("a.rs", &*rust(ECHO))];
        let folder = Folder::new(&[&files[..], &[(&format!("t/{file}"), "")]].concat());
        folder.dwindle("test t a.rs", "").says(&[&format!("no test is taken from {name}\n")]);
    }
}

#[test]
fn no_verdict_rests_on_tests_that_are_left_out() {
    let with = |names: &str| {
        let files = [("t/1.in", "1"), ("t/1.ans", "1"), ("a.rs", &*rust(ECHO))];
        Folder::new(&Vec::from_iter(names.split(' ').map(|it| (it, "2")).chain(files)))
    };
    for (names, cause) in [
        ("t/more/config.yaml t/more/2.in t/more/2.out", "more has settings of its own"),
        ("t/2.in t/2.res", "2.res may be a test and its answer"),
        ("t/2.dat t/2.res", "2.res may be a test and its answer"),
        ("t/input.txt t/result.txt", "result.txt may be a test and its answer"),
        ("t/edge.test t/edge.result", "may be a test and its answer"),
        ("t/negin.txt t/negout.txt", "negout.txt may be a test and its answer"),
        ("t/questions/big.txt t/results/big.txt", "big.txt may be a test and its answer"),
        ("t/in/big.csv t/out/big.csv", "big.csv may be a test and its answer"),
        ("t/input2.csv t/output2.csv", "output2.csv may be a test and its answer"),
        ("t/test2.txt t/result2.txt", "test2.txt may be a test and its answer"),
        ("t/2.in t/2.out t/gold/2.out", "2.out is the answer"),
        ("t/2.in t/2.out t/2.ref", "2.ref is the answer"),
        ("t/sum.i3 t/sum.o3", "sum.o3 may be a test and its answer"),
        ("t/data.tar.gz", "data.tar.gz would be left out"),
        ("t/input2.json t/output2.json", "output2.json may be a test and its answer"),
        ("t/input_no_answer.txt t/output_no_answer.txt", "may be a test and its answer"),
        ("t/correct/input.txt t/correct/output.txt", "may be a test and its answer"),
        ("t/no_answer/1.txt t/no_answer/1.ans", "may be a test and its answer"),
        ("t/5/data.txt t/5/result.txt", "result.txt may be a test and its answer"),
        ("t/testin2.txt t/testout2.txt", "testout2.txt may be a test and its answer"),
    ] {
        let folder = with(names);
        folder.dwindle("test t a.rs", "").fails(3, &[cause]);
        marks(&folder, "t a.rs --reference a.rs").fails(1, &[cause]);
    }

    let folder = with("t/a2.txt");
    folder.write("t/q2.txt", "Say two");
    folder.dwindle("test t a.rs", "").fails(3, &["q2.txt may be a test and its answer"]);
    for [input, answer] in
        [["input.max", "output.max"], ["big.dat", "big.res"], ["big.txt", "big_result.txt"]]
    {
        let folder = with(&format!("t/{input}"));
        folder.write(format!("t/{answer}"), "NO\nYES");
        folder.dwindle("test t a.rs", "").fails(3, &["may be a test and its answer"]);
    }

    let folder =
        with("t/1.desc t/hw1.md t/hw1.tex t/mine/1.out t/mine/1.err t/next/dwindle.toml  t/in.txt");
    folder.write("t/notes.txt", "Read one number.");
    zip(&folder.file("t/unpacked.zip"), &[("t/1.in", "1"), ("t/1.ans", "1")]);
    zip(&folder.file("t/class.zip"), &[("ann/sum.rs", ""), ("ann/sum.in", "1")]);
    folder.dwindle("test t a.rs", "").totals(0, "ok: passed 1 test");
    zip(&folder.file("t/more.zip"), &[("2.in", "2"), ("2.ans", "3")]);
    folder.dwindle("test t a.rs", "").fails(3, &["more.zip would be left out"]);
    with("t/big_input.txt t/big_ouput.txt").dwindle("test t a.rs", "").totals(4, "unchecked");
}

#[test]
fn a_text_that_only_has_an_input_s_word_in_its_name_earns_no_marks() {
    let folder = Folder::new(&[
        ("t/1.in", "1"),
        ("t/In-ho.txt", "feedback for In-ho"),
        ("a.rs", &rust(ECHO)),
    ]);
    marks(&folder, "t a.rs --reference a.rs").fails(1, &["unclear whether t/In-ho.txt is a test"]);

    folder.write("t/In-ho.txt", "1 2 3");
    folder.write("t/dwindle.toml", "input = 'n:9'");
    marks(&folder, "t a.rs --reference a.rs")
        .fails(2, &["In-ho.txt has no answer, and is not as described"]);
}

#[test]
fn a_folder_with_a_built_in_problem_s_name_is_not_overlooked() {
    let folder =
        Folder::new(&[("queue/1.in", "1\n5"), ("queue/1.ans", "1"), ("a.rs", &printing("5"))]);
    folder.dwindle("test queue a.rs", "").says(&["the tests in ./queue are not used"]);
    folder.write("queue/1.ans", "5");
    marks(&folder, "queue a.rs").fails(2, &["the folder queue holds another problem"]);
    folder.dwindle("test ./queue a.rs", "").totals(0, "ok");
}

#[test]
fn an_output_that_differs_only_in_form_gets_the_flag_named() {
    for (output, flag) in [("yes 0.5", "--ignore-case"), ("YES 0.500000", "--tolerance 1e-9")] {
        let folder =
            Folder::new(&[("t/1.in", "1"), ("t/1.ans", "YES 0.5"), ("a.rs", &printing(output))]);
        folder.dwindle("test t a.rs", "").totals(1, "wrong answer").says(&[flag]);
        folder.dwindle("stress t a.rs --no-diagnose", "").finds("wrong answer").says(&[flag]);
        folder.dwindle(format!("{} t a.rs", grade_verb()), "").says(&[flag]);
        folder.dwindle(format!("test t a.rs {flag}"), "").totals(0, "ok");
    }
}

#[test]
fn line_breaks_count_under_file_io_and_on_request() {
    let writing = |text: &str| {
        format!(r#"fn main() {{ print!({text:?}); std::fs::write("sum.out", {text:?}).unwrap() }}"#)
    };
    let folder = Folder::new(&[
        ("t/1.in", "1"),
        ("t/1.ans", "2 10\n"),
        ("split.rs", &writing("2\n10\n")),
        ("spaced.rs", &writing("2 10 \r\n\r\n")),
    ]);
    for (flags, score) in [
        ("", 100),
        ("--compare lines", 0),
        ("--file-io sum", 0),
        ("--file-io sum --compare words", 100),
    ] {
        let rows =
            columns(&folder.dwindle(
                format!("{} t split.rs spaced.rs --format json {flags}", grade_verb()),
                "",
            ));
        assert_eq!([&rows[0][1], &rows[1][1]], [&json!(score), &json!(100)], "{flags}");
    }
}

#[test]
fn a_test_whose_input_is_misnamed_is_not_left_out() {
    let tests = [("t/1.in", "1"), ("t/1.out", "1"), ("t/2.inn", "2"), ("t/2.out", "2")];
    let folder = Folder::new(&[&tests[..], &[("a.rs", &rust(ECHO))]].concat());
    folder.dwindle(format!("{QUICK} t a.rs"), "").fails(3, &["2.out is an answer with no input"]);
}

#[test]
fn an_input_file_of_no_bytes_is_no_test_among_others() {
    let tests = [("t/1.in", "1"), ("t/1.out", "1"), ("t/2.in", ""), ("t/2.out", "0")];
    let folder = Folder::new(&[&tests[..], &[("a.rs", &rust(ECHO))]].concat());
    marks(&folder, "t a.rs").fails(1, &["2.in is an empty file"]);
}

#[test]
fn a_test_that_was_copied_from_a_page_is_read_as_it_looks() {
    let second =
        rust(r#"println!("{}", text.lines().nth(1).unwrap().split(' ').next().unwrap());"#);
    let folder = Folder::new(&[
        ("t/1.in", "2\n5\u{a0}6\n"),
        ("t/1.ans", "5\n"),
        ("t/2.in", "2\r7 8\r"),
        ("t/2.ans", "7\r"),
        ("a.rs", &second),
    ]);
    folder.dwindle("test t a.rs", "").totals(0, "ok: passed 2 tests");
    folder.write("t/1.ans", "5\r\r");
    folder.write("t/2.ans", "7\r8\r");
    folder.write("b.rs", rust(r#"println!("{}", v[1]); if v[1] == 7 { println!("8") }"#));
    folder.dwindle("test t b.rs --compare lines", "").totals(0, "ok: passed 2 tests");
    folder.write("t/2.ans", "7\u{200b}\u{a0}");
    assert_eq!(columns(&marks(&folder, "t a.rs"))[0][2], "not judged");
    folder.write("t/2.ans", "Traceback (most recent call last):\n");
    marks(&folder, "t a.rs").fails(3, &["a program that has crashed"]);
    folder.write("t/2.ans", "7\0\n\0");
    marks(&folder, "t a.rs").fails(3, &["UTF-16"]);
}
