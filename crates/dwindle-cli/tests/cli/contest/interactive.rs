//! `--interactor`.

#![cfg(target_os = "linux")]

use serde_json::json;

use super::grade::columns;
use super::{grade_verb, script};
use crate::support::{Folder, Run};

/// The input is a number up to 64, which must be guessed in 7 tries.
const INTERACTOR: &str = r#"read secret < "$1"
for turn in 1 2 3 4 5 6 7; do
    read guess || reject 'no guess'
    case $guess in '' | *[!0-9]*) echo -1; reject "no number: $guess" ;; esac
    [ "$guess" = "$secret" ] && echo = && accept
    [ "$guess" -lt "$secret" ] && echo '>' || echo '<'
done
reject 'too many guesses'"#;

const TESTLIB: &str = "accept() { exit 0; }; reject() { echo \"$1\" >&2; exit 1; }";
const KATTIS: &str =
    "to=$3; accept() { exit 42; }; reject() { echo \"$1\" > \"$to/judgemessage.txt\"; exit 43; }";

/// `guess` is its next guess, and `then` runs once that is written.
fn guesser(guess: &str, then: &str) -> String {
    format!(
        r#"#![allow(unused)] use std::io::*; fn main() {{
        let (mut low, mut high, mut out) = (1, 64, BufWriter::new(stdout()));
        loop {{
            let (guess, mut reply) = ({guess}, String::new());
            writeln!(out, "{{guess}}"); {then}
            stdin().read_line(&mut reply);
            match reply.trim() {{ "=" => return, ">" => low = guess + 1, _ => high = guess - 1 }}
        }} }}"#
    )
}

const HALVES: &str = "(low + high) / 2";
const FLUSH: &str = "out.flush();";

fn folder(interactor: &str, source: &str) -> Folder {
    Folder::new(&[
        ("judge", &script(interactor)),
        ("a.rs", source),
        ("t/1.in", "32\n"),
        ("t/2.in", "64\n"),
    ])
}

fn stress(interactor: &str, source: &str, flags: &str) -> Run {
    folder(interactor, source).dwindle(format!("stress x:64 a.rs --interactor judge {flags}"), "")
}

fn testlib() -> String {
    format!("{TESTLIB}\n{INTERACTOR}")
}

#[test]
fn a_failure_is_found_and_shrunk_and_shown_with_its_dialogue_in_both_styles() {
    for (style, verdicts) in [("testlib", TESTLIB), ("kattis", KATTIS)] {
        let (interactor, flags) =
            (format!("{verdicts}\n{INTERACTOR}"), format!("--checker-style {style}"));
        stress(&interactor, &guesser(HALVES, FLUSH), &flags)
            .passes()
            .says(&["checked on every input"]);
        let folder = folder(&interactor, &guesser("low", FLUSH));
        let report = folder.dwindle(format!("stress x:64 a.rs --interactor judge {flags}"), "");
        let report = report.finds("wrong answer: too many guesses");
        assert_eq!(report.section("input"), "8");
        report.says(&["  > 1\n  < >\n  > 2\n"]);
        folder.shell(report.line("replay"), "").finds("wrong answer: too many guesses");
    }
}

#[test]
fn test_and_grade_need_no_answers() {
    let folder = folder(&testlib(), &guesser(HALVES, FLUSH));
    folder.write("b.rs", guesser("high", FLUSH));
    folder.dwindle("test t a.rs --interactor judge", "").totals(0, "ok: passed 2 tests");
    folder.dwindle("test t b.rs --interactor judge", "").totals(1, "wrong answer: failed 1 of 2");
    let rows = columns(
        &folder
            .dwindle(format!("{} t a.rs b.rs --interactor judge --format json", grade_verb()), ""),
    );
    assert_eq!(rows, json!([["a.rs", 100, "accepted", null], ["b.rs", 50, "wrong answer", "1"]]));
}

#[test]
fn a_thread_that_reads_while_another_sleeps_is_no_deadlock() {
    let then = "let reader = std::thread::spawn(|| drop(stdin().lock().fill_buf()));
        if guess == 32 { std::thread::sleep(std::time::Duration::from_millis(600)) }
        out.flush(); reader.join();";
    let folder = folder(&testlib(), &guesser(HALVES, then));
    folder.dwindle("test t a.rs --interactor judge", "").totals(0, "ok: passed 2 tests");
}

#[test]
fn a_missing_flush_is_named_and_blamed_on_the_side_that_lacks_it() {
    let flags = "--time-limit 600s --no-diagnose";
    stress(&testlib(), &guesser(HALVES, ""), flags).finds("deadlock").says(&["missing flush"]);
    let careless = format!("{TESTLIB}\nread guess && read more; echo '>'; reject 'no guess'");
    for then in ["", "write!(out, \"5\"); out.flush();"] {
        stress(&careless, &guesser(HALVES, then), flags).finds("deadlock");
    }
    let opens_late = format!("{TESTLIB}\nread guess; cat \"$1\"; reject 'no guess'");
    stress(&opens_late, &guesser(HALVES, ""), flags).fails(3, &["must flush"]);
    let holds_back = format!("{TESTLIB}\nread guess; read more; echo '<'; reject 'no guess'");
    stress(&holds_back, &guesser(HALVES, FLUSH), flags)
        .fails(3, &["the interactor judge failed", "must flush"]);
}

#[test]
fn the_side_that_fails_first_is_blamed() {
    let flags = "--no-diagnose --shrink-time 0 --time-limit 600s";
    for (guess, then, verdict) in [
        ("-5", "out.flush(); panic!();", "wrong answer: no number: -5"),
        ("-5", "out.flush(); loop {}", "wrong answer: no number: -5"),
        ("64", "out.flush(); if low == 1 { std::process::exit(5) }", "crash: exit status: 5"),
        ("64", "out.flush(); return;", "wrong answer: no guess"),
    ] {
        stress(&testlib(), &guesser(guess, then), flags).finds(verdict);
    }
    let crashes = format!("{TESTLIB}\nread guess; [ \"$guess\" = 32 ] && kill -SEGV $$; reject no");
    stress(&crashes, &guesser(HALVES, FLUSH), flags)
        .fails(3, &["the interactor judge failed", "> 32"]);

    let folder = folder(&testlib(), &guesser(HALVES, FLUSH).replace("=> return", "=> panic!()"));
    folder.dwindle("test t a.rs --interactor judge", "").totals(1, "crash: failed 2 of 2");
}

#[test]
fn waiting_for_the_interactor_is_not_the_program_s_time_but_its_own_sleep_is() {
    let slow = testlib().replace("&& echo = &&", "&& sleep 2.5 && echo = &&");
    let replay =
        "stress x:64 a.rs --interactor judge --replay t/1.in --time-limit 0.3 --no-diagnose";
    folder(&slow, &guesser(HALVES, FLUSH)).dwindle(replay, "").passes();
    let sleeps = guesser(HALVES, "std::thread::sleep(std::time::Duration::from_secs(600));");
    folder(&testlib(), &sleeps).dwindle(replay, "").finds("time-out: asleep");
}

#[test]
fn nothing_is_called_right_that_the_interactor_has_not_judged() {
    let (source, flags) = (guesser(HALVES, FLUSH), "--no-diagnose --cases 9");
    stress("exit 0", &source, flags).fails(3, &["the interactor judge accepts nonsense"]);
    let lets_go = testlib().replace("reject 'no guess'", "accept");
    for greeting in ["", "echo 64; "] {
        stress(&format!("{greeting}{lets_go}"), &source, flags).fails(3, &["accepts nonsense"]);
    }
    let wants_no_answer = r#"read sign rest && [ "$sign" = '?' ] && ! read more"#;
    stress(wants_no_answer, &source, flags).fails(3, &["accepts nonsense", "? 1"]);
    let tires = r#"for turn in 1 2 3; do read sign rest && [ "$sign" = '?' ] || exit 1; done"#;
    stress(tires, &source, flags).fails(3, &["accepts nonsense", "? 1\n  ? 1"]);
    let only_replies = r#"read sign rest && [ "$sign" = '!' ] && echo -1"#;
    stress(only_replies, &source, flags).fails(3, &["accepts nonsense", "! 1"]);
    let never_rejects = format!("accept() {{ exit 0; }}; reject() {{ exit 5; }}\n{INTERACTOR}");
    stress(&never_rejects, &source, flags).fails(3, &["has rejected none"]);
    let forgets = testlib().replace("echo = &&", "printf '=\\nWA\\n' &&");
    stress(&forgets, &source, flags).fails(3, &["says `WA`, but exits with 0"]);
    let reads_answer = format!("cat \"$2\" > /dev/null; {KATTIS}\n{INTERACTOR}");
    stress(&reads_answer, &source, &format!("{flags} --checker-style kattis")).leaves_unchecked();

    let folder = folder(r#"read guess; echo =; echo "got $guess" > "$2""#, &source);
    folder.write("checker", script(r#"[ "got $(cat "$1")" = "$(cat "$2")" ]"#));
    let test = |flags| folder.dwindle(format!("test t a.rs --interactor judge {flags}"), "");
    test("").totals(4, "unchecked").says(&["--checker"]);
    test("--checker checker").totals(1, "wrong answer: failed 1 of 2 tests, first on 2");
}

#[test]
fn the_smaller_of_the_interactor_s_share_and_the_checker_s_counts() {
    for [first, second] in [[0.5, 0.8], [0.8, 0.5]] {
        let gives = |share| format!("echo 'points {share}' >&2; exit 7");
        let interactor =
            format!(r#"read word; [ "$word" = done ] || exit 1; echo 9 > "$2"; {}"#, gives(first));
        let folder = folder(&interactor, r#"fn main() { println!("done") }"#);
        folder.write("checker", script(&gives(second)));
        let flags = "--interactor judge --checker checker --format json";
        let marks = folder.dwindle(format!("{} t a.rs {flags}", grade_verb()), "");
        assert_eq!(columns(&marks)[0][1], 50);
    }
}

#[test]
fn an_empty_list_is_not_taken_for_an_interactor_that_leaves_nothing() {
    let copies = r#"read sign list; [ "$sign" = list ] && printf %s "$list" > "$2""#;
    let folder = folder(copies, r#"fn main() { println!("list") }"#);
    folder.write("right.rs", r#"fn main() { println!("list 1 2") }"#);
    let test = |flags| {
        folder.dwindle(format!("test t a.rs --interactor judge --reference right.rs {flags}"), "")
    };
    test("").totals(4, "unchecked");
    test("--compare words").totals(1, "wrong answer");
}

#[test]
fn a_comparison_fails_no_program_if_the_interactor_leaves_nothing() {
    let folder = folder(&testlib(), &guesser(HALVES, FLUSH));
    folder.write("right.rs", guesser(HALVES, FLUSH) + "\n");
    folder.write("t/1.ans", "32");
    folder.write("t/2.ans", "64");
    let run = |verb, flags| folder.dwindle(format!("{verb} t a.rs --interactor judge {flags}"), "");
    run("test", "--reference right.rs").totals(0, "ok");
    for flags in ["--compare words", "--tolerance 1e-6", "--ignore-case --reference right.rs"] {
        run("test", flags).totals(4, "unchecked").says(&["left nothing to compare"]);
        let graded = run(grade_verb(), flags);
        graded.says(&["left nothing to compare"]);
        assert_eq!(graded.status, Some(3));
    }
    run("test", "--checker-style kattis --ignore-case").fails(2, &["leaves nothing to check"]);
}

#[test]
fn no_package_is_written_that_would_ignore_what_the_interactor_leaves() {
    let copies = r#"fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();
        if !line.starts_with("is") { std::process::exit(1) }
        std::fs::write(std::env::args().nth(2).unwrap(), line).unwrap() }"#;
    let files = [("judge.rs", copies), ("t/1.in", "1"), ("t/1.ans", "is 1")];
    let folder = Folder::new(&files);
    let package = |flags| {
        folder.dwindle(format!("package t p --format hydro --interactor judge.rs {flags}"), "")
    };
    package("--compare words").fails(2, &["a comparison after an interactor"]);
    package("").fails(2, &["the answers of an interactive problem"]);
    package("--windows").fails(2, &["cannot write --windows"]);
    assert!(!folder.file("p").exists());
}

#[test]
fn a_flood_is_stopped_and_the_program_stays_confined() {
    let floods = "fn main() { loop { println!(\"{}\", \"9 \".repeat(1 << 20)) } }";
    let listens = format!("{TESTLIB}\ncat > /dev/null; reject no");
    let run =
        folder(&listens, floods).dwindle("test t a.rs --interactor judge --time-limit 600s", "");
    run.totals(1, "too much output");

    let folder = folder(&testlib(), "");
    let path = folder.file("escaped");
    folder.write("a.rs", guesser(HALVES, &format!("std::fs::write({path:?}, \"\"); {FLUSH}")));
    folder.dwindle("test t a.rs --interactor judge", "").totals(0, "ok");
    assert_eq!(path.exists(), !dwindle_judge::run::can_confine());
}

#[test]
fn a_reference_gives_no_answer_to_an_interactor_that_reads_one() {
    let reads_answer = format!("cat \"$2\" > /dev/null; {KATTIS}\n{INTERACTOR}");
    let folder = folder(&reads_answer, &guesser(HALVES, FLUSH));
    folder.write("right.rs", guesser(HALVES, FLUSH) + "\n");
    let run = |start: &str| {
        folder.dwindle(
            format!("{start} --interactor judge --checker-style kattis --reference right.rs"),
            "",
        )
    };
    run("test t a.rs").totals(4, "unchecked");
    run("stress x:64 a.rs --no-diagnose --cases 9").leaves_unchecked();
    for start in [&format!("{} t a.rs", grade_verb()), "suite t out"] {
        run(start).fails(2, &["has no answer", "the interactor reads the answer"]);
    }
    ["t/1.ans", "t/2.ans"].iter().for_each(|name| folder.write(name, "\n"));
    run("test t a.rs").totals(0, "ok");
}

#[test]
fn an_interactor_that_takes_a_missing_answer_for_0_checks_nothing() {
    let at_least = r#"fn main() {
        let read = |path: Option<String>| std::fs::read_to_string(path?).ok()?.trim().parse().ok();
        let best: i64 = read(std::env::args().nth(3)).unwrap_or(0);
        let found = std::io::stdin().lines().next().and_then(|it| it.ok()?.parse().ok());
        std::process::exit(found.is_none_or(|it: i64| it < best).into()) }"#;
    let files =
        [("judge.rs", at_least), ("t/1.in", "5"), ("a.rs", r#"fn main() { println!("1") }"#)];
    let folder = Folder::new(&files);
    folder.dwindle("test t a.rs --interactor judge.rs", "").totals(4, "unchecked");
    folder.write("t/1.ans", "5");
    folder.dwindle("test t a.rs --interactor judge.rs", "").totals(1, "wrong answer");
}
