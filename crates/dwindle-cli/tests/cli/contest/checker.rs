//! A checker is tried before it is trusted.

#![cfg(unix)]

use serde_json::{Value, json};

use super::grade::columns;
use super::jury::{ECHO, WRONG_FROM_SEVEN};
use super::{grade_verb, marks, rust, script};
use crate::support::{Folder, Run};

const COMPARES: &str = r#"[ "$(cat "$2")" = "$(cat "$3")" ]"#;

/// The answer is the input, and `a.rs` is wrong on the second test.
fn judge(arguments: &str, checker: &str) -> Run {
    let folder = Folder::new(&[
        ("tests/1.in", "1\n"),
        ("tests/1.ans", "1\n"),
        ("tests/2.in", "9\n"),
        ("tests/2.ans", "9\n"),
        ("a.rs", &rust(WRONG_FROM_SEVEN)),
        ("right.rs", &rust(ECHO)),
        ("empty.rs", "fn main() {}"),
        ("checker", &script(checker)),
    ]);
    folder.dwindle(format!("{arguments} --checker checker"), "")
}

fn stress(arguments: &str, checker: &str) -> Run {
    judge(&format!("stress {arguments} --no-diagnose --cases 20"), checker)
}

fn grade(arguments: &str, checker: &str) -> Run {
    judge(&format!("{} {arguments} --format json", grade_verb()), checker)
}

#[test]
fn one_that_accepts_nonsense_or_rejects_the_answer_is_refused() {
    let cms = format!("if {COMPARES}; then echo 1.0; else echo 0.0; fi");
    for (checker, cause) in [
        ("true", "accepts nonsense"),
        (r#"grep -q '[0-9]' "$2""#, "accepts nonsense"),
        (r#"grep -qx '[0-9]' "$2" || exit 3"#, "has rejected none"),
        (&cms, "prints the score 0.0"),
        (&format!(r#"grep -qx '[0-9]' "$2" || exit 1; {COMPARES} || echo WA"#), "says `WA`"),
        (r#"grep -qx '[0-9]' "$2""#, "accepts each test's answer for every other"),
        ("echo no; false", "does not accept the answer: no"),
    ] {
        stress("tests right.rs", checker)
            .fails(3, &["the checker checker ", cause, "--checker-style"]);
        grade("tests a.rs", checker).fails(3, &[cause]);
    }
}

#[test]
fn one_that_takes_the_output_for_the_answer_is_refused() {
    let swapped = r#"read size rest < "$2"; read count part < "$3"
        [ "$size" = "$count" ] && [ -n "$rest" ] && [ "$part" = "$(cat "$1")" ]"#;
    let folder = Folder::new(&[
        ("t/1.in", "5\n"),
        ("t/1.ans", "1 5\n"),
        ("a.rs", &rust(r#"println!("1 0");"#)),
        ("checker", &script(swapped)),
    ]);
    folder.dwindle("test t a.rs --checker checker", "").fails(3, &["take one for the other"]);
}

#[test]
fn one_that_accepts_whatever_is_worse_than_the_answer_is_refused() {
    let valid = r#"grep -qx '[0-9]' "$2" && grep -qx '[0-9]' "$3" || exit 1"#;
    let at_least = |a, b| format!(r#"{valid}; [ "$(cat "${a}")" -ge "$(cat "${b}")" ]"#);
    grade("tests a.rs", &at_least(3, 2)).fails(3, &["better than the answer"]);
    let exact = format!("{} && {}", at_least(2, 3), at_least(3, 2));
    stress("tests right.rs", &exact).passes();
}

#[test]
fn one_that_nothing_names_stops_the_marking() {
    let files =
        [("t/1.in", "1"), ("t/1.ans", "1"), ("other/checker.py", ""), ("a.rs", &*rust(ECHO))];
    assert_eq!(columns(&marks(&Folder::new(&files), "t a.rs"))[0][1], 100);
    for name in ["t/checker.py", "checker.py", "spj/main.cpp"] {
        let folder = Folder::new(&[&files[..], &[(name, "")]].concat());
        marks(&folder, "t a.rs").fails(2, &[&format!("{name} may be meant to judge outputs")]);
        assert_eq!(columns(&marks(&folder, "t a.rs --compare words"))[0][1], 100);
    }
}

#[test]
fn with_no_answer_its_acceptance_counts_only_if_it_does_not_read_one() {
    stress("n:9 empty.rs", COMPARES).leaves_unchecked().says(&["the checker reads the answer"]);
    grade("n:9 empty.rs", COMPARES).fails(2, &["has no answer", "--reference"]);

    let opens_only = format!(r#"exec 3< "$3"; {}"#, COMPARES.replace("$3", "$1"));
    stress("n:9 right.rs", &opens_only).passes().says(&["checked on every input"]);
    stress("n:9 a.rs", &opens_only).finds("wrong answer");

    let reads_for_six =
        format!(r#"grep -qx 6 "$2" && {COMPARES} || {}"#, COMPARES.replace("$3", "$1"));
    stress("n:9 a.rs", &reads_for_six).leaves_unchecked();
    let run = grade("n:9 a.rs", &reads_for_six);
    assert_eq!((run.status, &columns(&run)[0][1]), (Some(3), &Value::Null));
}

#[test]
#[ignore = "needs Python"]
fn one_that_goes_by_the_files_times_is_seen_to_need_the_answer() {
    let folder = Folder::new(&[
        ("a.rs", &rust(WRONG_FROM_SEVEN)),
        ("same.py", "import filecmp, sys\nsys.exit(not filecmp.cmp(sys.argv[2], sys.argv[3]))"),
    ]);
    let run = folder.dwindle("stress n:9 a.rs --checker same.py --no-diagnose --cases 20", "");
    run.leaves_unchecked().says(&["the checker reads the answer"]);
}

#[test]
fn an_empty_output_earns_no_score_even_if_the_checker_takes_it() {
    let lax = format!(r#"[ ! -s "$2" ] || {COMPARES}"#);
    assert_eq!(
        columns(&grade("tests empty.rs", &lax)),
        json!([["empty.rs", null, "not judged", null]])
    );
}

#[test]
fn partial_points_count_under_grade_and_fail_under_stress() {
    let checker = |said: &str, status| {
        format!(
            r#"{COMPARES} && exit; grep -qx 6 "$2" || exit 1; echo '{said}' >&2; exit {status}"#
        )
    };
    for (said, status, score, verdict) in [
        ("partially correct (0) ", 0, json!(50), "wrong answer"),
        ("partially correct (50) ", 50, json!(75), "partly right"),
        ("points 0.25", 7, json!(62.5), "partly right"),
        ("points 1.0", 7, json!(100), "accepted"),
    ] {
        let rows = columns(&grade("tests a.rs", &checker(said, status)));
        assert_eq!([&rows[0][1], &rows[0][2]], [&score, &json!(verdict)], "{said}");
    }
    stress("tests a.rs", &checker("points 0.25 close", 7))
        .finds("partly right: it earns 0.25 of the points: close");
}

#[test]
fn one_that_stops_where_the_output_does_or_is_fooled_by_nan_gives_no_mark() {
    let folder = Folder::new(&[
        ("tests/1.in", "1"),
        ("tests/1.ans", "0.5 0.5\n"),
        ("a.rs", r#"fn main() { println!("nan nan") }"#),
        ("prefix", &script(r#"grep -q "^$(cat "$2")" "$3""#)),
        ("lax", &script(&format!(r#"grep -q nan "$2" || {COMPARES}"#))),
    ]);
    let stress = |checker| {
        folder.dwindle(format!("stress tests a.rs --no-diagnose --checker {checker}"), "")
    };
    stress("prefix").fails(3, &["accepts nonsense", "output:\n  0.5\n"]);
    stress("lax").finds("wrong answer: it prints NaN");
}

#[test]
fn one_that_does_not_count_the_lines_is_refused() {
    let checker = r#"[ "$(head -n "$(wc -l < "$2")" "$3")" = "$(cat "$2")" ]"#;
    let folder = Folder::new(&[
        ("t/1.in", "1"),
        ("t/1.ans", "1 2\n3 4\n"),
        ("a.rs", r#"fn main() { println!("1 2") }"#),
        ("checker", &script(checker)),
    ]);
    let run = folder.dwindle("test t a.rs --checker checker", "");
    run.fails(3, &["accepts nonsense", "output:\n  1 2\n"]);
}

#[test]
fn with_no_answer_it_must_refuse_an_empty_output() {
    let forgets_the_count = r#"! grep -qvx '[0-9]' "$2""#;
    grade("n:9 empty.rs", forgets_the_count).fails(3, &["accepts nonsense"]);
}

#[test]
fn it_may_give_a_share_to_an_output_that_is_cut_short() {
    let checker =
        format!(r#"{COMPARES} && exit; grep -qx 7 "$2" || exit 1; echo 'points 0.5' >&2; exit 7"#);
    let folder = Folder::new(&[
        ("tests/1.in", "7"),
        ("tests/1.ans", "7\n3\n"),
        ("a.rs", &rust(ECHO)),
        ("checker", &script(&checker)),
    ]);
    let grade = format!("{} tests a.rs --checker checker --format json", grade_verb());
    assert_eq!(columns(&folder.dwindle(grade, ""))[0][1], json!(50));
}

#[test]
fn past_a_slow_reference_an_output_that_it_cannot_read_as_an_answer_is_wrong() {
    let checker = r#"grep -qx '[0-9]*' "$3" || { echo 'FAIL no number' >&2; exit 3; }; grep -qx "$(head -1 "$1")" "$2""#;
    let folder = Folder::new(&[
        ("a.rs", &rust(r#"println!("{}", if v[0] > 4000 { -1 } else { v[0] });"#)),
        ("slow.rs", &rust(&format!("while v[0] > 2000 {{ std::hint::spin_loop() }} {ECHO}"))),
        ("checker", &script(checker)),
    ]);
    let stress = "stress 'n:5000; a[n]:9' a.rs --reference slow.rs --reference-time 0.3 \
                  --checker checker --cases 5 --search-time 0.1 --shrink-time 0 --no-diagnose";
    folder.dwindle(stress, "").finds("wrong answer: no number");
}

#[test]
fn a_checker_that_looks_at_only_the_output_s_words_is_refused() {
    // It takes the answer for the output, so it checks the answer's number.
    let swapped = r#"#!/bin/sh
        [ "$(tr -d '0-9-' < "$2")" = "$(tr -d '0-9-' < "$3")" ] && grep -qx "YES $(cat "$1")" "$3""#;
    let tests = [
        ("t/1.in", "1"),
        ("t/1.ans", "YES 1\nNO\n"),
        ("t/2.in", "2"),
        ("t/2.ans", "YES 2\nNO\nNO\n"),
    ];
    let folder =
        Folder::new(&[&[("check", swapped), ("a.rs", "fn main() {}")][..], &tests].concat());
    folder.dwindle("test t a.rs --checker check", "").fails(3, &["may take one for the other"]);
}

#[test]
fn each_judge_s_style_is_called_in_its_own_way_and_is_named_if_it_is_not_given() {
    let half = r#"grep -qx 6"#;
    for (style, checker) in [
        (
            "kattis",
            r#"out=$(cat); [ "$out" = "$(cat "$2")" ] && exit 42; echo "not $out" > "$3judgemessage.txt"
               [ "$out" = 6 ] || exit 43; echo 0.5 > "$3score_multiplier.txt"; exit 42"#.into(),
        ),
        ("cms", format!(r#"{COMPARES} && echo 1.0 && exit; echo "not $(cat "$3")" >&2; {half} "$3" && echo 0.5 || echo 0"#)),
        (
            "lemon",
            format!(r#"{COMPARES} && echo $4 > "$5" && exit; echo "not $(cat "$2")" > "$6"; {half} "$2" && echo $(($4 / 2)) > "$5" || echo 0 > "$5""#),
        ),
    ] {
        let flag = format!("--checker-style {style}");
        stress("tests right.rs", &checker).fails(3, &[&format!("it works with {flag}")]);
        stress(&format!("tests right.rs {flag}"), &checker).passes();
        stress(&format!("n:9 a.rs --reference right.rs {flag}"), &checker)
            .finds("partly right: it earns 0.5 of the points: not 6");
        assert_eq!(columns(&grade(&format!("tests a.rs empty.rs {flag}"), &checker))[0][1], json!(75));
    }
    stress("tests a.rs --checker-style cms", "echo 100").fails(3, &["from 0 to 1", "`100`"]);
    stress("tests a.rs --checker-style kattis", "exit 0").fails(3, &["exits with 42"]);
    stress("tests a.rs --ignore-case", COMPARES).fails(2, &["cannot be used with a checker"]);
}

#[test]
fn one_that_reads_only_the_first_word_is_refused_though_the_first_answers_have_no_other() {
    let halves = |half| {
        rust(&format!(r#"if v[0] < 30 {{ print!("NO") }} else {{ print!("YES {{}}", {half}) }}"#))
    };
    let first_word = r#"read found rest < "$2"; read due rest < "$3"; [ "$found" = "$due" ]"#;
    let folder = Folder::new(&[
        ("t/", ""),
        ("right.rs", &halves("v[0] / 2")),
        ("wrong.rs", &halves("0")),
        ("lenient", &script(first_word)),
        ("strict", &script(COMPARES)),
    ]);
    (1..=31).for_each(|n| folder.write(format!("t/{n}.in"), n.to_string()));
    for verb in ["test", "stress --no-diagnose", grade_verb()] {
        let run =
            folder.dwindle(format!("{verb} t wrong.rs --reference right.rs --checker lenient"), "");
        run.says(&["accepts nonsense"]);
        assert_eq!(run.status, Some(3), "{verb}");
    }
    let run = folder.dwindle("test t wrong.rs --reference right.rs --checker strict", "");
    run.totals(1, "wrong answer: failed 2 of 31 tests");
}

#[test]
fn one_that_would_miss_a_file_beside_it_is_refused() {
    let checker = |line| {
        let compare = "let read = |at| std::fs::read(std::env::args().nth(at).unwrap()).unwrap();
            std::process::exit((read(2) != read(3)).into())";
        format!("fn main() {{\n{line}\n{compare} }}")
    };
    let folder = Folder::new(&[
        ("t/1.in", "1\n"),
        ("t/1.ans", "1\n"),
        ("a.rs", &rust(ECHO)),
        ("banned.txt", "1"),
        ("opens.rs", &checker(r#"_ = std::fs::read("banned.txt");"#)),
        ("tells.rs", &checker(r#"// It needs no "banned.txt"."#)),
    ]);
    folder.dwindle("test t a.rs --checker opens.rs", "").fails(3, &["opens.rs names banned.txt"]);
    folder.dwindle("test t a.rs --checker tells.rs", "").totals(0, "ok");
}

#[test]
#[ignore = "needs Python"]
fn one_for_python_2_is_not_run_as_python_3() {
    let checker = "#!/usr/bin/env python2\nimport sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
    let folder = Folder::new(&[
        ("t/1.in", "1\n"),
        ("t/1.ans", "1\n"),
        ("a.rs", &rust(ECHO)),
        ("c.py", checker),
    ]);
    folder.dwindle("test t a.rs --checker c.py", "").fails(3, &["c.py is for Python 2"]);
    folder.write("c.py", checker.replace("python2", "python3"));
    folder.dwindle("test t a.rs --checker c.py", "").totals(0, "ok");
}

#[test]
#[ignore = "needs Python"]
fn a_checker_s_exception_is_named_and_not_its_status() {
    let files = [("t/1.in", "1"), ("t/1.ans", "1"), ("a.rs", &*rust(ECHO)), ("c.py", "\n1 / 0")];
    let run = Folder::new(&files).dwindle("test t a.rs --checker c.py", "");
    run.fails(3, &["c.py failed on line 2", "exception ZeroDivisionError"]);
}
