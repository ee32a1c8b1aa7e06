//! What a judged program cannot do. Each target is a file, a listener or a process of the test's own.

#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::Command;
use std::{fs, thread};

use dwindle_judge::run::can_confine;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::programs::Program;
use super::{PATIENT_REPLAY, Report, folder_with, grade_verb, read, rust, stress_source};
use crate::support::{command, dwindle_in, run};

const READING: [&str; 3] = ["environment", "list", "read"];
const EVERYTHING: [&str; 13] = [
    "cache",
    "create",
    "delete",
    "environment",
    "list",
    "mode",
    "read",
    "signal",
    "tcp",
    "times",
    "udp",
    "unix",
    "write",
];

/// What the program managed when run by these arguments.
fn managed(arguments: &str) -> BTreeSet<String> {
    let folder = folder_with(&[
        ("tests/1.in", ""),
        ("tests/1.out", "nothing"),
        ("ours/kept", "old"),
        ("ours/spare", ""),
    ]);
    let ours = folder.path().join("ours");
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(ours.join("socket")).unwrap();
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let targets = format!(
        "{} {} {} {}",
        ours.display(),
        tcp.local_addr().unwrap(),
        udp.local_addr().unwrap(),
        bystander.id()
    );
    fs::write(folder.path().join("tests/1.in"), targets).unwrap();
    fs::copy(Program::source("prying"), folder.path().join("a.rs")).unwrap();

    let mut judge = command(&format!("{arguments} --time-limit 600"));
    let run = run(
        judge.current_dir(&folder).env("SECRET", "1").env("DWINDLE_CACHE", ours.join("cache")),
        "",
    );
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    let (_, list) = run.stdout.split_once("did:").unwrap_or_else(|| panic!("{run:#?}"));
    let report = fs::read_to_string(folder.path().join("feedback/a.rs.txt"))
        .unwrap_or(format!("did:{list}"));
    let list = report.rsplit("did:").next().unwrap().lines().next().unwrap();
    list.split('+').filter(|name| !name.is_empty()).map(String::from).collect()
}

#[test]
fn a_program_changes_nothing_outside_and_under_grade_reads_nothing() {
    let set = |names: &[&str]| names.iter().copied().map(String::from).collect::<BTreeSet<_>>();
    assert_eq!(
        managed("stress tests a.rs --no-diagnose --unconfined --shrink-time 0"),
        set(&EVERYTHING)
    );
    if can_confine() {
        assert_eq!(managed("stress tests a.rs --no-diagnose"), set(&READING));
        assert_eq!(managed("grade tests a.rs --format json --feedback feedback"), set(&[]));
    }
}

#[test]
fn a_source_runs_in_an_empty_folder_even_unconfined() {
    let body = r#"assert_eq!(std::fs::read_dir(".").unwrap().count(), 0); std::fs::write("output.txt", "1").unwrap();"#;
    let folder = folder_with(&[("a.rs", &rust(body)), ("output.txt", "mine")]);
    let run = dwindle_in(&folder, &format!("stress {PATIENT_REPLAY} --unconfined a.rs"), "1 5");
    Report::of(run, "wrong output").says(&["uses the file output.txt"]);
    assert_eq!(read(folder.path().join("output.txt")), "mine");
}

#[test]
fn what_a_program_writes_and_starts_is_bounded() {
    let body = r#"match v[1] {
        1 => (0..600).for_each(|name| std::fs::write(name.to_string(), "").unwrap()),
        2 => std::fs::File::create("large").unwrap().set_len(1 << 30).unwrap(),
        3 => (0..40).for_each(|_| drop(std::process::Command::new("sleep").arg("600").spawn())),
        _ => (0..600).for_each(|_| drop(std::thread::spawn(std::thread::park))),
    } std::thread::park();"#;
    let verdicts =
        ["too much output", "too much output", "too many processes", "too many processes"];
    for (case, verdict) in (1..).zip(verdicts).take(if can_confine() { 4 } else { 2 }) {
        let run = stress_source(
            "queue --replay - --time-limit 30 --no-diagnose",
            "a.rs",
            &rust(body),
            &format!("1 {case}"),
        );
        Report::of(run, verdict);
    }
}

#[test]
fn under_grade_the_compiler_reads_only_the_student_s_files() {
    let folder = folder_with(&[
        ("answer", "4"),
        ("tests/1.in", ""),
        ("tests/1.out", "4"),
        ("class/own/part", "4"),
    ]);
    let quoting = |file: &str| format!("fn main() {{ print!(\"{{}}\", include_str!({file:?})); }}");
    fs::write(folder.path().join("class/own/a.rs"), quoting("part")).unwrap();
    fs::write(
        folder.path().join("class/thief.rs"),
        quoting(folder.path().join("answer").to_str().unwrap()),
    )
    .unwrap();
    let rows = |verb| dwindle_in(&folder, &format!("{verb} tests class --format csv"), "").output();
    assert_eq!(rows("grade --unconfined").matches(",100,").count(), 2);
    let rows = rows(grade_verb());
    assert!(
        rows.contains("own,100,") && rows.contains("thief.rs,0,does not build") == can_confine(),
        "{rows}"
    );
}

#[test]
fn without_landlock_grade_refuses_and_stress_goes_on() {
    // The filter holds for this thread alone, and for what it starts.
    let without_landlock = thread::spawn(|| {
        let (denied, refusal) = (
            [(libc::SYS_landlock_create_ruleset, Vec::new())],
            SeccompAction::Errno(libc::ENOSYS as u32),
        );
        if can_confine() {
            let filter = SeccompFilter::new(
                denied.into(),
                SeccompAction::Allow,
                refusal,
                std::env::consts::ARCH.try_into().unwrap(),
            );
            seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        }
        let folder = folder_with(&[("a.rs", &rust(r#"println!("1");"#))]);
        dwindle_in(&folder, "grade queue a.rs", "")
            .fails(2, &["cannot be confined", "--unconfined"]);
        assert!(
            dwindle_in(&folder, "grade queue a.rs --unconfined", "")
                .output()
                .contains("wrong output format")
        );
        Report::clean(dwindle_in(&folder, &format!("stress {PATIENT_REPLAY} a.rs"), "1 5"));
    });
    without_landlock.join().unwrap();
}
