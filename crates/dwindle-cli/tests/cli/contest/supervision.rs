//! No program can hang `stress`, or outlive it.

use std::fs::File;
use std::thread;
use std::time::{Duration, Instant};

use super::PATIENT_REPLAY;
use super::programs::Program;
use crate::support::dwindle;

/// An input whose answer is 1.
const ONE: &str = "1 5";

fn family() -> Program {
    let program = Program::build("unruly");
    File::create(program.file("alive")).unwrap();
    program
}

#[track_caller]
fn eventually(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
fn assert_all_dead(family: &Program) {
    let alive = File::open(family.file("alive")).unwrap();
    eventually(|| alive.try_lock().is_ok());
}

/// Doubles the time limit until `is_enough`, since a busy machine can take long to start a program.
fn with_enough_time(mut is_enough: impl FnMut(String) -> bool) {
    let limits = (0..10).map(|doublings| 0.25 * f64::from(1 << doublings));
    let mut options = limits.map(|limit| format!("queue --replay - --time-limit {limit}s"));
    assert!(options.any(&mut is_enough));
}

#[test]
fn a_time_out_leaves_no_descendant() {
    let family = family();
    with_enough_time(|options| {
        family.stress(&options, "parent", ONE).finds("time-out");
        family.file("grandchild").exists()
    });
    assert_all_dead(&family);
}

#[test]
fn children_left_behind_are_killed_and_not_waited_for() {
    let family = family();
    family.stress(PATIENT_REPLAY, "deserts", ONE).passes();
    assert_all_dead(&family);
}

#[test]
fn a_single_time_out_is_forgiven() {
    let program = Program::build("unruly");
    with_enough_time(|options| {
        let _ = std::fs::remove_file(program.file("hung"));
        program.stress(&options, "hangs-once", ONE).status == Some(0)
    });
    assert!(program.file("hung").exists());
}

#[test]
fn floods_are_cut_off() {
    let program = Program::build("unruly");
    let output = program.stress(PATIENT_REPLAY, "floods", ONE).finds("too much output");
    let errors = program.stress(PATIENT_REPLAY, "floods-errors", ONE).finds("too much output");
    assert!(output.0.len() < 1000 && errors.0.len() < 1000, "{output:?} {errors:?}");
    assert_eq!(program.stress(PATIENT_REPLAY, "chatters", ONE).status, Some(0));
}

#[test]
fn a_long_input_need_not_be_read() {
    let input = dwindle("gen queue -n 1e5", "").output();
    let run = Program::build("unruly").stress(PATIENT_REPLAY, "says-one", &input);
    run.finds("wrong output format: expected 100000 numbers, found 1");
}

#[cfg(unix)]
mod signals {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};

    use super::*;
    use crate::support::{Folder, run};

    fn quietly(command: &mut Command) -> Child {
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    fn send(signal: i32, child: &Child) {
        Folder::new(&[]).shell(format!("kill -{signal} {}", child.id()), "").output();
    }

    /// Sends the signal once `last_born` is alive, and expects `stress` to die of it.
    fn interrupt(family: &Program, behaviour: &str, last_born: &str, signal: i32) {
        let mut command = family.under_stress("queue --time-limit 600s --save found", behaviour);
        let temporary = Folder::new(&[]);
        let mut stress = quietly(command.env("TMPDIR", temporary.path()));
        eventually(|| family.file(last_born).exists());
        send(signal, &stress);
        assert_eq!(stress.wait().unwrap().signal(), Some(signal));
        assert_all_dead(family);
        assert_eq!(temporary.len() == 0, signal != libc::SIGKILL);
        assert!(!family.file("found").exists());
        std::fs::remove_file(family.file(last_born)).unwrap();
    }

    #[test]
    fn an_interrupt_kills_every_descendant_first() {
        let family = family();
        for signal in [libc::SIGINT, libc::SIGTERM] {
            interrupt(&family, "parent", "grandchild", signal);
        }
    }

    #[test]
    fn every_descendant_dies_even_if_stress_is_killed_outright() {
        interrupt(&family(), "parent", "grandchild", libc::SIGKILL);
    }

    #[test]
    fn a_second_signal_does_not_wait_for_the_report() {
        let program = Program::build("unruly");
        program.folder.shell("mkfifo pipe", "").output();
        let options = "queue --time-limit 600s --max-n 1e5 --min 1e17 --cases 0 --shrink-time 0";
        let mut stress = program.under_stress(&format!("{options} --save pipe"), "says-one");
        let mut stress = quietly(&mut stress);
        // The input is more than a pipe holds, so from its first byte on `stress` is stuck.
        let mut pipe = File::open(program.file("pipe")).unwrap();
        std::io::Read::read_exact(&mut pipe, &mut [0]).unwrap();
        for signal in [libc::SIGINT, libc::SIGTERM] {
            send(signal, &stress);
        }
        assert!(stress.wait().unwrap().signal().is_some());
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn an_inherited_disregard_for_children_does_no_harm() {
        let script = format!("env --ignore-signal=CHLD dwindle stress {PATIENT_REPLAY} -- echo 1");
        Folder::new(&[]).shell(script, ONE).passes();
    }

    #[test]
    fn a_warden_that_fails_is_no_crash_of_the_program() {
        let run = dwindle(format!("stress {PATIENT_REPLAY} -- sh -c 'kill -9 $PPID'"), ONE);
        run.fails(3, &["its warden ended"]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn our_binary_may_be_replaced_while_we_run() {
        // `stress` is waiting for its input, and has started no warden, when its file goes.
        let script = r#"cp "$0" ours; mkfifo input; ./ours stress queue --replay input -- echo 1 &
            { rm ours; echo 1 5; } > input; wait $!"#;
        Folder::new(&[]).shell(script, "").passes();
    }

    #[test]
    fn a_scratch_folder_goes_even_if_the_program_locks_part_of_it() {
        use std::os::unix::fs::MetadataExt;
        use std::os::unix::process::CommandExt;

        let folder = Folder::new(&[]);
        folder.shell(r#"chmod 777 .; cp "$0" ours"#, "").output();
        let program = "mkdir -p a/b; touch a/b/c; chmod 0 a/b; chmod 500 a; echo 1 > x.out";
        let mut stress = Command::new(folder.file("ours"));
        stress
            .args(format!("stress {PATIENT_REPLAY} --file-io x -- sh -c").split(' '))
            .arg(program);
        // Root can remove anything.
        if folder.path().metadata().unwrap().uid() == 0 {
            stress.uid(65534);
        }
        run(stress.current_dir(folder.path()).env("TMPDIR", folder.path()), ONE).passes();
        assert_eq!(folder.len(), 1);
    }

    #[test]
    fn a_hang_up_that_was_to_be_ignored_is_ignored() {
        let stress = format!(r#"dwindle stress {PATIENT_REPLAY} -- sh -c "kill -HUP $$; echo 1""#);
        Folder::new(&[]).shell(format!("trap '' HUP; exec {stress}"), ONE).passes();
    }
}
