//! `dwindle stress`: its options, its report and its statuses.

use super::programs::Program;
use super::{PATIENT_REPLAY, UNHURRIED, numbers, rust};
use crate::support::{Folder, command, dwindle, run};

#[test]
fn a_crash_is_a_failure_even_after_the_right_answer() {
    let program = Program::build("unruly");
    for behaviour in ["fails", "aborts"] {
        let run = program.stress("queue --time-limit 600s --replay -", behaviour, "1 5");
        assert_eq!(run.finds("crash").section("input"), "1\n5");
    }
}

#[test]
fn arguments_reach_the_program_as_text_and_its_errors_come_back_harmless() {
    let program = Program::build("unruly");
    let run = program.stress(PATIENT_REPLAY, "fails 'a b' '$(echo c); *' --save ''", "1 5");
    let report = run.finds("crash");
    assert_eq!(report.section("standard error"), "<U+001B>[2Ja b|$(echo c); *|--save|");
}

#[test]
fn the_search_and_the_shrinking_keep_within_the_limits() {
    let program = Program::build("unruly");
    let options = format!("queue {UNHURRIED} --shrink-time 3600 --min 40 --max 50");
    let report = program.stress(&options, "says-one", "").finds("wrong output format");
    assert_eq!(numbers(&report.section("input")), [2, 40, 40]);

    let alone = program.stress(&format!("{options} --max-n 1"), "says-one", "").output();
    assert!(
        alone.starts_with("ok: passed 11 inputs\nanswers: compared on every input tried\n"),
        "{alone}"
    );
}

#[test]
fn the_largest_inputs_are_tried_however_short_the_time() {
    let options = "queue --time-limit 600s --search-time 1e-9 --shrink-time 0";
    let run = Program::build("queue").stress(options, "seats-thirty", "");
    run.finds("wrong output format");
    let run = Program::build("queue").stress(options, "none", "");
    assert!(run.passes().line("ok").split(' ').flat_map(str::parse).any(|count: u32| count >= 12));
}

#[test]
fn a_seed_gives_the_same_report_on_any_number_of_cores() {
    let source =
        rust(r#"println!("{}", v[1..].iter().filter(|&&x| x % 7 != 3 || v[0] < 9).count());"#);
    let folder = Folder::new(&[("a.rs", &source), ("b.rs", &rust(r#"println!("{}", v[0]);"#))]);
    let report = |cores| {
        let options = format!("--reference b.rs --no-diagnose {UNHURRIED} --shrink-time 3600");
        let mut stress = command(format!("stress 'n:99; a[n]:1e9' a.rs {options}"));
        stress.env("RAYON_NUM_THREADS", cores).current_dir(folder.path());
        let report = run(&mut stress, "").finds("wrong answer");
        let is_measured = |line: &&str| line.starts_with("slowest") || line.starts_with("peak");
        report.0.lines().filter(|line| !is_measured(line)).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(report("1"), report("7"));
}

#[test]
fn a_small_failure_comes_with_the_command_that_explains_it() {
    let run = Program::build("queue").stress(PATIENT_REPLAY, "backward-ties", "2 1 1");
    assert_eq!(run.finds("wrong answer").line("explain"), "echo 2 1 1 | dwindle explain queue");
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let options = format!("{PATIENT_REPLAY} --shrink-time 3600");
    let run = Program::build("queue").stress(&options, "crashes-below-three", "5  9 9 1 1 1");
    assert_eq!(numbers(&run.finds("wrong answer").section("input")), [3, 1, 1, 1]);
}

#[test]
fn a_given_input_is_shrunk_only_on_request() {
    let program = Program::build("queue");
    for (request, shown) in [("", "4\n900 3 7 7"), ("--shrink-time 3600", "2\n1 1")] {
        let options = format!("queue --time-limit 600s --replay - {request}");
        let run = program.stress(&options, "backward-ties", "4  900 3 7 7");
        assert_eq!(run.finds("wrong answer").section("input"), shown);
    }
}

#[test]
fn the_origin_of_a_failure_is_a_command_that_prints_it() {
    let program = Program::build("queue");
    let options = format!("queue {UNHURRIED} --seed 5 --shrink-time 0 --save found");
    let report = program.stress(&options, "floating-point", "").finds("wrong answer");
    let arguments = report.line("from").strip_prefix("dwindle ").unwrap();
    assert_eq!(dwindle(arguments, "").output(), program.folder.read("found"));
}

#[test]
#[cfg(unix)]
fn the_replay_line_fails_in_the_same_way_when_pasted_into_a_shell() {
    let program = Program::build("queue");
    let ways_to_the_input: [(&[&str], &str, &str); 4] = [
        (&["--shrink-time=3600"], "backward-ties", "echo 2 "),
        (&["--shrink-time=3600", "--save=-it's $(a) file"], "backward-ties", "dwindle stress "),
        (&["--shrink-time=0", "--cases=0", "--min=3"], "backward-ties", "dwindle gen "),
        (&["--shrink-time=3600", "--cases=0"], "seats-thirty", "dwindle stress "),
    ];
    for (options, mistake, start) in ways_to_the_input {
        let mut command = command(format!("stress queue {UNHURRIED}"));
        command.args(options).arg("--").arg(&program.path).args([mistake, "a 'b' $c"]);
        command.current_dir(program.folder.path()).env("TMPDIR", program.folder.path());
        let first = run(&mut command, "").finds("wrong ");
        assert_eq!(first.0.contains("\nsaved: "), mistake == "seats-thirty", "{first:?}");
        assert!(first.line("replay").starts_with(start), "{first:?}");

        let again = program.folder.shell(first.line("replay"), "");
        let again = again.finds(first.0.lines().next().unwrap());
        assert_eq!(again.section("input"), first.section("input"));
    }
}

#[test]
fn what_cannot_be_started_has_its_own_status() {
    dwindle("stress queue -- ./no-such-program", "").fails(3, &["cannot start ./no-such-program"]);
    dwindle("stress queue no-such-file.rs", "").fails(3, &["cannot read no-such-file.rs"]);
}

#[test]
#[cfg(unix)]
fn a_command_that_only_a_shell_would_start_gets_advice() {
    let folder = Folder::new(&[("a.out", "")]);
    for (name, advice) in [("a.out", "write ./a.out"), ("./a.out fast", "leave out the quotes")] {
        folder.dwindle(format!("stress queue -- '{name}'"), "").fails(3, &["cannot start", advice]);
    }
}

#[test]
fn bad_files_are_refused_before_the_program_is_started() {
    let folder = Folder::new(&[("kept", "old")]);
    let stress =
        |options, input| folder.dwindle(format!("stress restore {options} -- ./absent"), input);
    stress("--save no/folder", "").fails(3, &["cannot write no/folder"]);
    stress("--replay absent.in", "").fails(3, &["cannot read absent.in"]);
    stress("--replay -", "2\n0 5\n").fails(3, &["line 2, column 3"]);
    stress("--save kept", "").fails(3, &["cannot start"]);
    assert_eq!(folder.read("kept"), "old");
}

#[test]
fn bad_usage_is_refused() {
    for (arguments, phrase) in [
        ("queue", "required"),
        ("queue main.js", "put any other command after `--`"),
        ("queue a.rs -- ./a", "cannot be used with"),
        ("queue a.rs --replay - --seed 2", "cannot be used with"),
        ("queue a.rs --time-limit 0", "above 0"),
        ("queue a.rs --memory-limit 0", "above 0"),
        (r#"queue a.rs --flags "'a""#, "missing closing quote"),
        ("queue --flags -O0 -- ./a", "cannot be used with"),
        ("queue a.rs --time-limit NaN", "number of seconds"),
        ("queue a.rs --search-time 1e300", "number of seconds"),
        ("restore a.rs --max 5", "neither --min nor --max"),
        ("restore a.rs --reference b.rs", "takes no --reference"),
        ("n:5 a.rs --max-n 3", "only queue and restore take --max-n"),
        ("n:5 a.rs --file-io ../a", "no folder or extension"),
        ("n:5 a.rs --tolerance 2", "below 1"),
        ("quue a.rs", "there is no problem, file or folder `quue`"),
    ] {
        dwindle(format!("stress {arguments}"), "").fails(2, &[phrase]);
    }
}

#[test]
fn neither_the_program_nor_the_replayed_input_is_saved_over() {
    let folder = Folder::new(&[("mine.py", "print(1)")]);
    for program in ["mine.py", "-- python3 mine.py"] {
        folder
            .dwindle(format!("stress queue --save ./mine.py {program}"), "")
            .fails(2, &["--save would overwrite mine.py"]);
    }
    folder.write("big.in", "2 1 1");
    folder
        .dwindle("stress queue --replay big.in --shrink-time 9 --save ./big.in mine.py", "")
        .fails(2, &["--save would overwrite big.in"]);
}
