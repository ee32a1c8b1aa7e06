//! `dwindle source`. Unit tests beside the Rust solutions compare them with the library.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use super::PROBLEMS;
use super::programs::rustc;
use crate::support::{Folder, dwindle, run};

/// Long enough to meet the runs of a search, and short enough not to hold up the other tests.
const BUSY: Duration = Duration::from_secs(2);

#[test]
fn the_rust_solutions_compile_without_a_warning_in_every_edition() {
    let folder = Folder::new(&[]);
    for problem in PROBLEMS {
        let source = dwindle(format!("source {problem}"), "").output();
        for edition in ["2018", "2021", "2024"] {
            let flags = ["-", "--emit=metadata", "-Dwarnings", "--edition", edition, "--out-dir"];
            let compiled = run(rustc().args(flags).arg(folder.path()), &source);
            assert_eq!(compiled.status, Some(0), "{problem}, {edition}: {}", compiled.stderr);
        }
    }
}

/// Under the judge's own limits, and with every core kept busy.
fn survives_stress(problem: &str, choice: &str, file: &str, flags: &str) {
    let folder = Folder::new(&[]);
    folder.dwindle(format!("source {problem} {choice} -o {file}"), "").output();
    let stress = format!("stress {problem} {file} --cases 15 --search-time 2 {flags}");
    let is_done = AtomicBool::new(false);
    let run = thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                let start = Instant::now();
                while !is_done.load(Relaxed) && start.elapsed() < BUSY {
                    std::hint::spin_loop();
                }
            });
        }
        let run = folder.dwindle(&stress, "");
        is_done.store(true, Relaxed);
        run
    });
    let report = run.passes();
    assert!(!report.0.contains("warning"), "{report:?}");
}

#[test]
fn rust_survives_stress() {
    PROBLEMS.iter().for_each(|problem| survives_stress(problem, "", "a.rs", ""));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_11_survives_stress() {
    let methods = ["fast", "fast", "simulate", "range-min"];
    for (problem, method) in PROBLEMS.iter().cycle().zip(methods) {
        let choice = format!("--language cpp --method {method}");
        survives_stress(problem, &choice, "a.cpp", "--flags -std=c++11");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_survives_stress() {
    PROBLEMS.iter().for_each(|problem| survives_stress(problem, "--language python", "a.py", ""));
}

#[test]
#[ignore = "needs Java"]
fn java_8_survives_stress() {
    for problem in PROBLEMS {
        survives_stress(problem, "--language java", "a.java", "--flags --release=8");
    }
}

#[test]
fn a_method_that_a_language_lacks_is_refused() {
    dwindle("source restore --method range-min", "").fails(2, &["only with --language cpp"]);
    dwindle("source queue --language cpp --method range-min", "").fails(2, &["no method"]);
}
