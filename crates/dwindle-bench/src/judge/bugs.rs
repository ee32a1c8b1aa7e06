//! Planted bugs: which are found, how soon, and on how small an input, beside online-judge-tools.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{judge, variant};
use crate::command::{Workbench, succeed};
use crate::race::{median, timed};

const PEER_SECONDS: &str = "10";

/// How long it took, and how many values the failing input has.
type Found = Option<(Duration, usize)>;

pub fn run(bench: &Workbench) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("bugs");
    fs::copy(folder.join("common.hpp"), bench.path("common.hpp")).unwrap();
    let mut problems: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    problems.retain(|path| path.extension().is_some_and(|extension| extension == "cpp"));
    problems.sort();
    precompile(bench);

    println!(
        "\n### Planted bugs\n\n| problem | bug | verdict | dwindle, s | values | `oj`, s | values |"
    );
    println!("|---|---|---|--:|--:|--:|--:|");
    let mut results = Vec::new();
    for path in problems {
        let (source, name) =
            (fs::read_to_string(&path).unwrap(), path.file_stem().unwrap().display());
        let description = source.lines().next().unwrap().trim_start_matches("// ");
        variant(bench, "right.cpp", "BUG 0", &source);
        compile(bench, &variant(bench, "brute.cpp", "BRUTE", &source));
        compile(bench, &variant(bench, "generator.cpp", "GENERATOR", &source));
        for (number, bug) in
            source.lines().filter_map(|line| line.strip_prefix("// BUG ")?.split_once(": "))
        {
            compile(bench, &variant(bench, "mine.cpp", &format!("BUG {number}"), &source));
            let ((verdict, ours), theirs) = (stress(bench, description), hack(bench));
            let cells = |found: Found| {
                found.map_or("missed | ".into(), |(time, size)| {
                    format!("{:.1} | {size}", time.as_secs_f64())
                })
            };
            println!("| {name} | {bug} | {verdict} | {} | {} |", cells(ours), cells(theirs));
            results.push([ours, theirs]);
        }
    }
    for (entrant, name) in ["dwindle", "oj"].into_iter().enumerate() {
        let times: Vec<_> = results.iter().filter_map(|row| Some(row[entrant]?.0)).collect();
        println!(
            "\n{name} found {} of {}, at a median of {:.1} s.",
            times.len(),
            results.len(),
            median(times.clone()).as_secs_f64()
        );
    }
}

/// Once for the command, as its first use does, and once for the peer's programs.
fn precompile(bench: &Workbench) {
    fs::create_dir_all(bench.path("bits")).unwrap();
    fs::write(bench.path("bits/stdc++.h"), "#include_next <bits/stdc++.h>\n").unwrap();
    succeed(compiler(bench).args(["-w", "-x", "c++-header", "bits/stdc++.h"]));
    fs::write(bench.path("mine.cpp"), "#include <bits/stdc++.h>\nint main() {}").unwrap();
    finds_nothing(&mut judge(bench, None, &["stress", "n:1", "mine.cpp"]));
}

/// Its output is unchecked if the brute force is too slow.
fn finds_nothing(stress: &mut Command) {
    let output = stress.output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 4)), "{output:?}");
}

fn compiler(bench: &Workbench) -> Command {
    let mut compiler = Command::new("g++");
    compiler.args(["-O2", "-std=gnu++2a", "-I."]).current_dir(bench.path(""));
    compiler
}

fn compile(bench: &Workbench, source: &Path) {
    succeed(compiler(bench).arg("-static").arg(source).arg("-o").arg(source.with_extension("")));
}

/// The time runs to the report's first line, so it includes the builds and the shrinking.
fn stress(bench: &Workbench, description: &str) -> (String, Found) {
    let arguments = |source, flag| {
        ["stress", description, source, "--reference", "brute.cpp", flag, "failing.txt"]
    };
    let start = Instant::now();
    let mut stress = judge(bench, None, &arguments("mine.cpp", "--save"))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut report, mut text) = (BufReader::new(stress.stdout.take().unwrap()), String::new());
    report.read_line(&mut text).unwrap();
    let time = start.elapsed();
    report.read_to_string(&mut text).unwrap();
    let verdict = text.split(':').next().unwrap().to_owned();
    match stress.wait().unwrap().code() {
        Some(0) => (verdict, None),
        Some(1) => {
            // The input must be valid, and the bug must be why it fails.
            finds_nothing(
                judge(bench, None, &arguments("right.cpp", "--replay")).arg("--no-diagnose"),
            );
            (verdict, Some((time, values_in(&bench.path("failing.txt")))))
        }
        status => panic!("{description}: status {status:?}"),
    }
}

/// Its programs are built beforehand, and it has both cores.
fn hack(bench: &Workbench) -> Found {
    let _ = fs::remove_dir_all(bench.path("test"));
    let mut oj = Command::new("timeout");
    oj.args([
        PEER_SECONDS,
        "oj",
        "generate-input",
        "--hack-actual",
        "./mine",
        "--hack-expected",
        "./brute",
        "-j",
        "2",
        "./generator",
    ]);
    let (time, output) = timed(|| oj.current_dir(bench.path("")).output().unwrap());
    const TIMED_OUT: i32 = 124;
    assert!(matches!(output.status.code(), Some(0 | TIMED_OUT)), "oj failed: {output:?}");
    let files =
        fs::read_dir(bench.path("test")).into_iter().flatten().map(|entry| entry.unwrap().path());
    let inputs = files.filter(|path| path.extension().is_some_and(|extension| extension == "in"));
    inputs.map(|path| (time, values_in(&path))).min()
}

fn values_in(path: &Path) -> usize {
    fs::read_to_string(path).unwrap().split_whitespace().count()
}
