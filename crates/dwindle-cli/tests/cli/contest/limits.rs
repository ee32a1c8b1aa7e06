//! `stress` holds a program to the judge's time, memory and stack, in every language.

#![cfg(target_os = "linux")]

use super::{PATIENT_REPLAY, Report, stress_source};
use crate::support::{Run, dwindle};

/// An input whose answer is 1.
const ONE: &str = "1 5";
const REPLAY: &str = "queue --replay - --no-diagnose";

/// One language's ways to use too much, or almost. Each then prints 1.
struct Programs {
    file: &'static str,
    /// `BODY` stands for one of the others. It can call `deep`, which recurses.
    frame: &'static str,
    recurses: &'static str,
    takes_600_megabytes: &'static str,
    never_ends: &'static str,
    /// queue's, in seconds and megabytes.
    limits: (u32, u32),
}

impl Programs {
    fn stress(&self, options: &str, body: &str) -> Run {
        stress_source(options, self.file, &self.frame.replace("BODY", body), ONE)
    }

    fn are_judged(&self) {
        let (seconds, megabytes) = self.limits;
        let right = Report::clean(self.stress(REPLAY, self.recurses));
        assert!(right.line("slowest").ends_with(&format!(" s of {seconds} s")), "{right:?}");
        assert!(
            right.line("peak memory").ends_with(&format!(" MB of {megabytes} MB")),
            "{right:?}"
        );

        let patient = format!("{PATIENT_REPLAY} --no-diagnose");
        let over = format!("too much memory: over the memory limit of {megabytes} MB");
        Report::of(self.stress(&patient, self.takes_600_megabytes), &over);

        let over = "time-out: over the time limit of 0.2 s, and stopped at ";
        Report::of(self.stress(&format!("{REPLAY} --time-limit 0.2"), self.never_ends), over);
    }
}

#[test]
fn rust() {
    let programs = Programs {
        file: "a.rs",
        frame: r#"use std::hint::black_box;
            fn deep(n: u32) { let pad = black_box([0_u8; 256]); if n > 0 { deep(n - 1) } black_box(pad); }
            fn main() { BODY; println!("1"); }"#,
        recurses: "deep(100_000)",
        takes_600_megabytes: "black_box(vec![1_u8; 600 << 20])",
        never_ends: "while black_box(true) {}",
        limits: (1, 256),
    };
    programs.are_judged();
}

#[test]
#[ignore = "needs Java"]
fn java() {
    let programs = Programs {
        file: "a.java",
        frame: "class A { static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }
                public static void main(String[] a) { BODY; System.out.println(1); } }",
        recurses: "deep(500000)",
        takes_600_megabytes: "java.util.Arrays.fill(new byte[600 << 20], (byte) 1)",
        never_ends: "while (a.length == 0) {}",
        limits: (2, 512),
    };
    programs.are_judged();
}

#[test]
#[ignore = "needs Python"]
fn python() {
    let programs = Programs {
        file: "a.py",
        // Through the cache, each call takes a frame of the machine's stack too.
        frame: "import functools, sys\nsys.setrecursionlimit(10**6)\n\
                deep = functools.lru_cache(None)(lambda n: n and deep(n - 1))\nBODY\nprint(1)",
        recurses: "deep(50000)",
        takes_600_megabytes: "table = b'1' * (600 << 20)",
        never_ends: "while True: pass",
        limits: (2, 512),
    };
    programs.are_judged();
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    let source = include_str!("programs/cpp/restore-deep-recursion.cpp");
    Report::clean(stress_source("restore --cases 5 --search-time 1", "a.cpp", source, ""));

    let source = include_str!("programs/cpp/queue-much-memory.cpp");
    let run = stress_source(PATIENT_REPLAY, "a.cpp", source, ONE);
    Report::of(run, "too much memory: over the memory limit of 256 MB, at ");
}

fn shell(options: &str, script: &str, input: &str) -> Run {
    let mut command =
        crate::support::command(&format!("stress queue --replay - {options} -- sh -c"));
    crate::support::run(command.arg(script), input)
}

#[test]
fn sleep_costs_no_processor_time_but_cannot_go_on() {
    Report::clean(shell("--time-limit 0.3", "sleep 0.5; echo 1", ONE));
    Report::of(
        shell("--time-limit 0.1", "sleep 600", ONE),
        "time-out: asleep or blocked for 1.2 s",
    );
}

#[test]
fn what_a_program_starts_counts_as_its_own() {
    Report::of(shell("--time-limit 0.1", "yes > /dev/null & wait", ONE), "time-out: over");
    let run = shell("--time-limit 600 --memory-limit 20", "tail /dev/zero & wait", ONE);
    Report::of(run, "too much memory: over the memory limit of 20 MB");
}

#[test]
fn our_own_size_is_not_the_programs_and_no_limit_holds_past_the_contest() {
    let input = dwindle("gen queue -n 2e6", "").output();
    let report = Report::of(shell("", "true", &input), "wrong output format");
    let (peak, limit) = report.line("peak memory").split_once(" MB").unwrap();
    assert!(peak.parse::<u32>().unwrap() < 16 && limit.contains("no limit"), "{report:?}");
}
