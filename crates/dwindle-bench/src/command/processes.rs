//! Whole processes, file to file, against C++; and the speed of reading alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Workbench, succeed};
use crate::problem::PROBLEMS;
use crate::race::{Race, heading, median_time, size, timed};

const CONTEST_SIZE: usize = 200_000;

/// `contest_program` is a C++ solution of restore from outside the repository, to race as well.
pub fn run(bench: &Workbench, contest_program: Option<&Path>) {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("cpp");
    let fenwick = compile(bench, &sources.join("restore_fenwick.cpp"), "fenwick");
    let treap = compile(bench, &sources.join("queue_treap.cpp"), "treap");
    let contest_program = contest_program.map(|source| compile(bench, source, "contest"));

    heading("Whole processes", "element");
    let mut rows = Vec::new();
    for (problem, name, peer) in
        [("restore", "C++ Fenwick", &fenwick), ("queue", "C++ treap", &treap)]
    {
        rows.extend([CONTEST_SIZE, 1_000_000].map(|len| (problem, len, name, peer)));
    }
    rows.extend(
        contest_program.iter().map(|peer| ("restore", CONTEST_SIZE, "the given C++ program", peer)),
    );
    for (problem, len, name, peer) in rows {
        bench.generate(problem, len, "random");
        let entrant = |mut command: Command| {
            move || (bench.file_to_file(&mut command), super::numbers_in(&bench.path("output")))
        };
        let mut peer = Command::new(peer);
        // From 2.35, glibc's allocator then asks for huge pages, as we do.
        peer.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
        Race::new(format!("{problem}, {}", size(len)), len)
            .enter_timed("dwindle", entrant(bench.dwindle(&["solve", problem])))
            .enter_timed(name, entrant(peer))
            .run();
    }

    println!("\n### Reading\n\n| input | MB | GB/s |\n|---|--:|--:|");
    for problem in PROBLEMS {
        time_reading(bench, problem.name, 10_000_000);
    }
}

fn compile(bench: &Workbench, source: &Path, name: &str) -> PathBuf {
    let program = bench.path(name);
    succeed(Command::new("g++").args(["-O2", "-std=c++17", "-o"]).arg(&program).arg(source));
    program
}

/// With a count that is one too high, the command reads every value and then stops.
fn time_reading(bench: &Workbench, problem: &str, len: usize) {
    bench.generate(problem, len, "random");
    let path = bench.path("input");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replacen(&len.to_string(), &(len + 1).to_string(), 1)).unwrap();

    let time = median_time(|| {
        let (time, ending) = timed(|| bench.dwindle(&["solve", problem]).arg(&path).output());
        let complaint = String::from_utf8(ending.unwrap().stderr).unwrap();
        assert!(complaint.contains(&format!(" {len} found")), "{complaint}");
        time
    });
    let megabytes = text.len() as f64 / 1e6;
    let speed = megabytes / 1e3 / time.as_secs_f64();
    println!("| {problem}, {} | {megabytes:.0} | {speed:.2} |", size(len));
}
