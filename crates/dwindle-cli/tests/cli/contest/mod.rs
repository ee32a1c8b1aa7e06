//! The verbs for contestants and setters.

mod answers;
mod attacks;
mod cache;
mod check;
mod checker;
mod choice;
mod class;
mod confinement;
mod described;
mod diagnosis;
mod doubts;
mod generate;
mod generator;
mod grade;
mod groups;
mod interactive;
mod jury;
mod languages;
mod libraries;
mod limits;
mod maps;
mod mistakes;
mod overlooked;
mod own_folder;
mod package;
mod packages;
mod platform;
mod precision;
mod programs;
mod reference;
mod reports;
mod save;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod screening;
mod source;
mod stored;
mod stress;
mod suite;
mod supervision;
mod uploads;
mod validate;

use std::fmt::Display;
use std::fs;
use std::io::Write;
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Folder, Run};

const QUEUE_CPP: &str = include_str!("programs/queue.cpp");
const RESTORE_CPP: &str = include_str!("programs/restore.cpp");

const PROBLEMS: [&str; 2] = ["queue", "restore"];

const QUICK: &str = "stress --no-diagnose --shrink-time 1";

/// Times that no machine is slow enough to reach, so that a verdict cannot depend on its load.
const UNHURRIED: &str = "--time-limit 600s --search-time 3600";
const PATIENT_REPLAY: &str = "queue --replay - --time-limit 600s";

/// `stress` with `options` on a source file of this name and text, in a folder of its own.
fn stress_source(options: impl Display, name: &str, text: &str, input: &str) -> Run {
    Folder::new(&[(name, text)]).dwindle(format!("stress {options} {name}"), input)
}

/// The verb, with what it needs on this system.
fn grade_verb() -> &'static str {
    if dwindle_judge::run::can_confine() { "grade" } else { "grade --unconfined" }
}

/// A few checks need GCC's library.
fn uses_clang() -> bool {
    std::env::var("CXX").is_ok_and(|compiler| compiler.contains("clang"))
}

/// The source with each first text replaced by the second.
#[track_caller]
fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.into(), |source, (old, new)| {
        assert!(source.contains(old), "no {old:?} in:\n{source}");
        source.replace(old, new)
    })
}

/// A Rust program that has the input's numbers in `v`. `body` is on line 3.
fn rust(body: &str) -> String {
    format!(
        "#![allow(unused)] fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
         let v: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();\n{body} }}"
    )
}

/// One that prints this expression.
fn print(expression: &str) -> String {
    rust(&format!(r#"println!("{{}}", {expression});"#))
}

/// `grade`, with its rows in JSON.
fn marks(folder: &Folder, arguments: &str) -> Run {
    folder.dwindle(format!("{} {arguments} --format json", grade_verb()), "")
}

/// A shell script, which needs no build.
#[cfg(unix)]
fn script(body: &str) -> String {
    format!("#!/bin/sh\n{body}\n")
}

fn zip(path: &Path, files: &[(&str, &str)]) {
    let mut zip = ZipWriter::new(fs::File::create(path).unwrap());
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// The input and the answer of each test in a folder, which must hold nothing else.
fn tests_in(folder: &Path) -> Vec<(String, String)> {
    let files = fs::read_dir(folder).unwrap().count();
    let file = |number, extension| folder.join(format!("{number:02}.{extension}"));
    let file = |number, extension| fs::read_to_string(file(number, extension)).unwrap();
    (1..=files.div_ceil(2)).map(|number| (file(number, "in"), file(number, "out"))).collect()
}
