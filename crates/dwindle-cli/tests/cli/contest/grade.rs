//! `dwindle grade`. The scores that mistakes earn are in `mistakes`.

use serde_json::{Value, json};

use super::grade_verb;
use crate::support::{Folder, Run, command, dwindle, run};

/// `dwindle grade queue` on files of these names and texts.
fn grade(options: &str, class: &[(&str, &str)]) -> Run {
    let folder = Folder::new(&[]);
    let mut grade = command(format!("{} queue {options} --", grade_verb()));
    for (name, text) in class {
        folder.write(name, text);
        grade.arg(name);
    }
    let run = run(grade.current_dir(folder.path()).env("TMPDIR", folder.path()), "");
    assert_eq!(folder.len(), class.len());
    run
}

/// The first four of each row, from `--format json`.
pub fn columns(run: &Run) -> Value {
    let rows: Vec<Value> = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:#?}"));
    rows.iter().map(|row| json!([row["file"], row["score"], row["verdict"], row["test"]])).collect()
}

#[test]
#[ignore = "needs Python"]
fn no_program_costs_another_anything() {
    let right = dwindle("source queue --language python", "").output();
    let tidy = format!("{right}import bisect, os\nassert not os.listdir()\nopen('litter', 'w')");
    let class = [
        ("hangs.py", "import time; time.sleep(600)"),
        ("floods.py", "while True: print('1 ' * 9999)"),
        ("hoards.py", "table = b'1' * 2**30"),
        ("unfinished.py", "print("),
        ("bisect.py", "exit(1)"),
        ("tidy.py", &tidy),
    ];
    let run = grade("--format json --time-limit 0.5 --memory-limit 64", &class);
    run.says(&["note: unfinished.py: unfinished.py:1: SyntaxError"]);
    let expected = json!([
        ["hangs.py", 0, "time-out", "01"],
        ["floods.py", 0, "too much output", "01"],
        ["hoards.py", 0, "too much memory", "01"],
        ["unfinished.py", 0, "does not build", null],
        ["bisect.py", 0, "crash", "01"],
        ["tidy.py", 100, "accepted", null],
    ]);
    assert_eq!(columns(&run), expected);
    let rows: Value = serde_json::from_str(&run.output()).unwrap();
    assert!(rows[2]["memory"].as_u64() > Some(64) && rows[5]["time"].as_f64() > Some(0.0));
}

#[test]
#[cfg(unix)]
fn names_stay_text_in_every_format() {
    let class = [("=1+1.rs", ""), ("-a,\"b\".rs", ""), ("王\n.rs", "")];
    let csv = grade("--format csv", &class).output();
    let starts = [
        "\u{feff}file,score,verdict,test,time,memory,source,message",
        "'=1+1.rs,0,does not build,,,,'=1+1.rs,",
        "\"'-a,\"\"b\"\".rs\",0,does not build,,,,",
        "王\\n.rs,0,does not build,,,,",
    ];
    assert_eq!(csv.lines().count(), 4, "{csv}");
    assert!(csv.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{csv}");
    assert!(grade("--format csv", &class[..1]).output().starts_with("file,"));

    let plain = "file     score  verdict         test  time  memory\n\
                 王\\n.rs  0      does not build  -     -     -\n";
    assert_eq!(grade("", &class[2..]).output(), plain);

    let rows: Value = serde_json::from_str(&grade("--format json", &class[..1]).output()).unwrap();
    assert_eq!(rows[0]["file"], "=1+1.rs");
}

#[test]
fn what_cannot_be_judged_gets_no_score_and_fails_the_run() {
    let mut grade =
        command(format!("{} queue --format csv Cargo.toml absent.rs src/main.rs", grade_verb()));
    let run = run(grade.env("RUSTC", "no-such-tool"), "");
    run.says(&["Cargo.toml: a source file ends in", "cannot read absent.rs", "no-such-tool"]);
    assert_eq!((run.status, run.stdout.matches(",,not judged,,,").count()), (Some(1), 2));
}

#[test]
fn flags_for_one_language_cannot_fail_another() {
    grade("--flags -std=c++14", &[("a.cpp", ""), ("b.py", "")]).fails(2, &["each language apart"]);
}

#[test]
fn a_source_is_never_written_over() {
    grade("-o ./a.rs", &[("a.rs", "")]).fails(2, &["would overwrite a.rs"]);
}
