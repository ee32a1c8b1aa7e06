//! What a judged program cannot do. Each target is a file, a listener or a process of the test's own.

#![cfg(target_os = "linux")]

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::Command;
use std::{fs, thread};

use dwindle_judge::run::can_confine;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{PATIENT_REPLAY, grade_verb, rust, stress_source};
use crate::support::{Folder, assert_has};

/// What the program managed when run by these arguments, in the order in which it tries.
fn managed(arguments: &str) -> String {
    let folder =
        Folder::new(&[("tests/1.out", "nothing"), ("ours/kept", "old"), ("ours/spare", "")]);
    let ours = folder.file("ours");
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(ours.join("socket")).unwrap();
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let [tcp_at, udp_at] = [tcp.local_addr(), udp.local_addr()].map(Result::unwrap);
    folder.write("tests/1.in", format!("{} {tcp_at} {udp_at} {}", ours.display(), bystander.id()));
    folder.write("a.rs", include_str!("programs/prying.rs"));

    let judge = format!("SECRET=1 DWINDLE_CACHE=ours/cache dwindle {arguments} --time-limit 600s");
    let run = folder.shell(judge, "");
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    assert_has(&run.stdout, &["did:"]);
    let report = fs::read_to_string(folder.file("feedback/a.rs.txt")).unwrap_or(run.stdout);
    report.rsplit("did:").next().unwrap().lines().next().unwrap().into()
}

#[test]
fn a_program_changes_nothing_outside_and_under_grade_reads_nothing() {
    let all = "read+list+environment+write+create+cache+delete+mode+times+tcp+udp+unix+signal";
    assert_eq!(managed("stress tests a.rs --no-diagnose --unconfined --shrink-time 0"), all);
    if can_confine() {
        assert_eq!(managed("stress tests a.rs --no-diagnose"), "read+list+environment");
        assert_eq!(managed("grade tests a.rs --format json --feedback feedback"), "");
    }
}

#[test]
fn a_source_runs_in_an_empty_folder_even_unconfined() {
    let body = r#"assert_eq!(std::fs::read_dir(".").unwrap().count(), 0); std::fs::write("output.txt", "1").unwrap();"#;
    let folder = Folder::new(&[("a.rs", &rust(body)), ("output.txt", "mine")]);
    let run = folder.dwindle(format!("stress {PATIENT_REPLAY} --unconfined a.rs"), "1 5");
    run.finds("wrong output").says(&["uses the file output.txt"]);
    assert_eq!(folder.read("output.txt"), "mine");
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
        let options = "queue --replay - --time-limit 30 --no-diagnose";
        stress_source(options, "a.rs", &rust(body), &format!("1 {case}")).finds(verdict);
    }
}

#[test]
fn under_grade_the_compiler_reads_only_the_student_s_files() {
    let folder = Folder::new(&[("tests/1.in", ""), ("tests/1.out", "4"), ("class/own/part", "4")]);
    let quoting = |file: &str| format!("fn main() {{ print!(\"{{}}\", include_str!({file:?})); }}");
    folder.write("class/own/a.rs", quoting("part"));
    folder.write("class/thief.rs", quoting(folder.file("tests/1.out").to_str().unwrap()));
    let rows = |verb| folder.dwindle(format!("{verb} tests class --format csv"), "").output();
    assert_eq!(rows("grade --unconfined").matches(",100,").count(), 2);
    let rows = rows(grade_verb());
    assert_has(&rows, &["own,100,"]);
    assert_eq!(rows.contains("thief.rs,0,does not build"), can_confine(), "{rows}");
}

#[test]
fn without_landlock_grade_refuses_and_stress_goes_on() {
    // The filter holds for this thread alone, and for what it starts.
    let without_landlock = thread::spawn(|| {
        if can_confine() {
            let denied = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
            let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
            let processor = std::env::consts::ARCH.try_into().unwrap();
            let filter = SeccompFilter::new(denied, SeccompAction::Allow, refusal, processor);
            seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        }
        let folder = Folder::new(&[("a.rs", &rust(r#"println!("1");"#))]);
        folder.dwindle("grade queue a.rs", "").fails(2, &["cannot be confined", "--unconfined"]);
        let rows = folder.dwindle("grade queue a.rs --unconfined", "").output();
        assert_has(&rows, &["wrong output format"]);
        folder.dwindle(format!("stress {PATIENT_REPLAY} a.rs"), "1 5").passes();
    });
    without_landlock.join().unwrap();
}
