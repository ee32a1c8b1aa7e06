//! `stress` holds a program to the judge's time, memory and stack, in every language.

#![cfg(target_os = "linux")]

use super::{PATIENT_REPLAY, QUEUE_CPP, RESTORE_CPP, edited, stress_source};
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
        let right = self.stress(REPLAY, self.recurses).passes();
        right.says(&[&format!(" s of {seconds} s\n"), &format!(" MB of {megabytes} MB\n")]);

        let patient = format!("{PATIENT_REPLAY} --no-diagnose");
        let over = format!("too much memory: over the memory limit of {megabytes} MB");
        self.stress(&patient, self.takes_600_megabytes).finds(&over);

        let over = "time-out: over the time limit of 0.2 s, and stopped at ";
        self.stress(&format!("{REPLAY} --time-limit 0.2"), self.never_ends).finds(over);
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
#[ignore = "needs Java"]
fn java_s_garbage_does_not_count_as_memory() {
    let source = "class A { public static void main(String[] a) { long[] row = new long[2000000];
        for (int i = 0; i < 40; i++) row = row.clone(); System.out.println(1 + row[5]); } }";
    for limit in [128, 256] {
        let options = format!("{} --memory-limit {limit}", super::PATIENT_REPLAY);
        super::stress_source(options, "a.java", source, "1 5").passes();
    }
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
    // This needs about 60 MB of stack.
    let recursion = "void from(int i) { volatile char frame[256] = {};
        if (i < n) from(i + 1);
        p[i] = place(i) + frame[0]; } int main";
    let edits =
        [("for (int i = n; i >= 1; i--) p[i] = place(i)", "from(1)"), ("int main", recursion)];
    let source = edited(RESTORE_CPP, &edits);
    stress_source("restore --cases 5 --search-time 1", "a.cpp", &source, "").passes();

    let hoard = "static volatile char table[320 << 20]; for (auto& it : table) it = 1; int n;";
    let source = &edited(QUEUE_CPP, &[("int n;", hoard)]);
    let run = stress_source(PATIENT_REPLAY, "a.cpp", source, ONE);
    run.finds("too much memory: over the memory limit of 256 MB, at ");
}

fn shell(options: &str, script: &str, input: &str) -> Run {
    dwindle(format!("stress queue --replay - {options} -- sh -c '{script}'"), input)
}

#[test]
fn sleep_costs_no_processor_time_but_cannot_go_on() {
    shell("--time-limit 0.3", "sleep 0.5; echo 1", ONE).passes();
    shell("--time-limit 0.1", "sleep 600", ONE).finds("time-out: asleep or blocked for 1.2 s");
}

#[test]
fn what_a_program_starts_counts_as_its_own() {
    shell("--time-limit 0.1", "yes > /dev/null & wait", ONE).finds("time-out: over");
    let run = shell("--time-limit 600s --memory-limit 20", "tail /dev/zero & wait", ONE);
    run.finds("too much memory: over the memory limit of 20 MB");
}

#[test]
#[ignore = "needs Python"]
fn pages_count_once_if_a_fork_shares_them_and_twice_if_it_does_not() {
    let options = format!("{PATIENT_REPLAY} --memory-limit 150");
    let stress = |before, after| {
        let source = format!(
            "import os, time\n{before}\nchild = os.fork()\n{after}\ntime.sleep(1)\n\
             if child: os.wait(); print(1)"
        );
        stress_source(&options, "a.py", &source, ONE)
    };
    let fill = "table = b'1' * (100 << 20)";
    stress(fill, "").passes();
    stress("", fill).finds("too much memory");
}

#[test]
fn our_own_size_is_not_the_programs_and_no_limit_holds_past_the_contest() {
    let input = dwindle("gen queue -n 2e6", "").output();
    let report = shell("", "true", &input).finds("wrong output format");
    let (peak, limit) = report.line("peak memory").split_once(" MB").unwrap();
    assert!(peak.parse::<u32>().unwrap() < 16 && limit.contains("no limit"), "{report:?}");
}

#[test]
#[ignore = "needs a C compiler"]
fn time_in_children_that_nobody_waits_for_and_shared_memory_count() {
    let children = |count, each| {
        format!(
        "signal(SIGCHLD, SIG_IGN); for (int i = 0; i < {count}; i++) {{
            if (!fork()) {{ while (clock() < CLOCKS_PER_SEC * {each}) {{}} _exit(0); }} wait(0); }}"
    )
    };
    let mapping = "char *at = mmap(0, 200 << 20, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        for (int i = 0; i < 200; i++, at += 1 << 20) memset(at, 1, 1 << 20), madvise(at, 1 << 20, MADV_DONTNEED);";
    let stress = |options: &str, body: &str| {
        let headers = ["signal", "stdio", "string", "sys/mman", "sys/wait", "time", "unistd"];
        let headers = headers.map(|name| format!("#include <{name}.h>\n")).concat();
        let source = format!("{headers}int main(void) {{ {body} puts(\"1\"); }}");
        stress_source(format!("{REPLAY} {options}"), "a.c", &source, ONE)
    };
    for confinement in ["", "--unconfined"] {
        stress(&format!("--time-limit 0.3 {confinement}"), &children(20, 0.1))
            .finds("time-out: over");
        stress(&format!("--memory-limit 32 {confinement}"), mapping).finds("too much memory");
    }
    if dwindle_judge::run::can_confine() {
        stress("--time-limit 0.3", &children(1000, 0.002)).finds("time-out: over");
    }
}
