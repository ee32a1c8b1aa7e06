//! `dwindle test`, stored tests in every layout, and the comparison of outputs.

use serde_json::json;

use super::grade::columns;
use super::jury::{ECHO, WRONG_FROM_SEVEN};
use super::{grade_verb, marks, rust, zip};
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
fn an_input_file_of_no_bytes_is_no_test_among_others() {
    let tests = [("t/1.in", "1"), ("t/1.out", "1"), ("t/2.in", ""), ("t/2.out", "0")];
    let folder = Folder::new(&[&tests[..], &[("a.rs", &rust(ECHO))]].concat());
    marks(&folder, "t a.rs").fails(1, &["2.in is an empty file"]);
}

#[test]
fn a_text_that_stands_for_another_file_is_no_test() {
    let tests =
        [("t/a/1.in", "1"), ("t/a/1.ans", "1"), ("t/b/1.in", "../a/1.in"), ("t/b/1.ans", "1")];
    let folder = Folder::new(&[&tests[..], &[("a.rs", &rust(ECHO))]].concat());
    marks(&folder, "t a.rs").fails(1, &["t/b/1.in holds only the path of another"]);
    folder
        .write("t/b/1.in", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 9\n");
    marks(&folder, "t a.rs").fails(1, &["t/b/1.in holds only a pointer of Git LFS"]);
    folder.write("t/b/.2.in.icloud", "bplist00");
    marks(&folder, "t a.rs").fails(1, &[".2.in.icloud stands for a file that is only in iCloud"]);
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
    folder.write("t/2.in", "2\n\u{2212}7 8\n");
    folder.write("t/2.ans", "-7");
    folder.dwindle("test t a.rs", "").totals(0, "ok: passed 2 tests");
    folder.write("t/2.ans", "\u{2212}7");
    assert_eq!(columns(&marks(&folder, "t a.rs"))[0][2], "not judged");
    folder.write("t/2.ans", "Traceback (most recent call last):\n");
    marks(&folder, "t a.rs").fails(3, &["a program that has crashed"]);
    folder.write("t/2.ans", "7\0\n\0");
    marks(&folder, "t a.rs").fails(3, &["UTF-16"]);
    // This is `中` and a line end in UTF-16, so only the answer shows the encoding.
    folder.write("t/2.in", "-N\n\0");
    marks(&folder, "t a.rs").fails(3, &["UTF-16"]);
    folder.write("t/2.in", "2\0\n\0");
    folder.write("t/2.ans", "7");
    marks(&folder, "t a.rs").fails(1, &["t/2.in is in UTF-16"]);
    folder.write("t/2.in", "2\n7 8\n");
    folder.write("t/2.ans", "7\n\0");
    marks(&folder, "t a.rs").fails(3, &["NUL"]);
    for prompt in ["Press any key to continue . . . ", "请按任意键继续. . . "] {
        folder.write("t/2.ans", format!("7\r\n{prompt}\r\n"));
        marks(&folder, "t a.rs").fails(3, &["the prompt of `pause`"]);
    }
    folder.write("t/2.in", "2\r\r\n7\r\r\n");
    folder.write("t/2.ans", "4\r\r\n");
    folder.write("t/1.ans", "6");
    folder.write("c.rs", rust(r#"println!("{}", text.len());"#));
    folder.dwindle("test t c.rs --compare lines", "").totals(0, "ok: passed 2 tests");
}

#[test]
#[cfg(unix)]
fn a_test_is_no_executable_even_where_every_file_may_be_run() {
    use std::os::unix::fs::PermissionsExt;

    let copies =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    let folder = Folder::new(&[("t/", ""), ("a.rs", copies)]);
    for (name, text) in [("1.in", "MZ"), ("1.ans", "MZ"), ("2.in", "#!#"), ("2.ans", "#!#")] {
        let path = format!("t/{name}");
        folder.write(&path, text);
        std::fs::set_permissions(folder.file(&path), PermissionsExt::from_mode(0o755)).unwrap();
    }
    folder.dwindle("test t a.rs", "").totals(0, "ok: passed 2 tests");
}
