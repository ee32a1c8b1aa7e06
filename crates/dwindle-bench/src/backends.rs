//! Each lower back end against the best. A process has one back end, so each run is a child.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;
use std::time::Duration;

use dwindle::Backend;

use crate::problem::{PROBLEMS, Problem};
use crate::race::{Race, heading, size, timed};

const LEN: usize = 1_000_000;

pub fn run() {
    let backends = Backend::available();
    heading(&format!("Back ends, {}", size(LEN)), "element");
    for Problem { name: problem, .. } in PROBLEMS {
        let (_, expected) = ask_child(problem, backends[0]);
        for &backend in &backends[1..] {
            Race::new(format!("{problem} on `{backend}`"), LEN)
                .enter_timed("dwindle", || {
                    let (time, digest) = ask_child(problem, backend);
                    assert_eq!(digest, expected, "{problem}: {backend} disagrees");
                    (time, digest)
                })
                .yardstick(&format!("`{}`", backends[0]), || ask_child(problem, backends[0]).0)
                .run();
        }
    }
}

fn ask_child(problem: &str, backend: Backend) -> (Duration, u64) {
    let mut child = Command::new(std::env::current_exe().expect("the benchmark has a path"));
    child.args(["--time-once", problem]).env("DWINDLE_BACKEND", backend.name());
    let report = String::from_utf8(child.output().unwrap().stdout).unwrap();
    let (nanoseconds, digest) = report.trim().split_once(' ').expect("a time and a digest");
    (Duration::from_nanos(nanoseconds.parse().unwrap()), digest.parse().unwrap())
}

/// The child's part: prints one time and a digest of the answer.
pub fn time_once(name: &str) {
    let problem = PROBLEMS.iter().find(|problem| problem.name == name).expect("a problem's name");
    let instance = (problem.random_instance)(LEN);
    let (time, answer) = timed(|| (problem.solve)(&instance));
    let mut digest = DefaultHasher::new();
    answer.hash(&mut digest);
    println!("{} {}", time.as_nanos(), digest.finish());
}
