//! Every flag of the first release, with the status and the output that scripts rely on.
//!
//! Add rows for later releases, and never change one. `generate` pins the bytes of `gen`.

use std::fs;

use crate::support::{BINARY, command, run};

/// The arguments, the status, and how standard output starts. `SOLVER` is a right program.
const RELEASED: &[(&str, i32, &str)] = &[
    ("--version", 0, "dwindle "),
    ("-V", 0, "dwindle "),
    ("help solve", 0, "Print"),
    ("nonsense", 2, ""),
    ("solve queue line --method fast --format plain", 0, "2 1\n"),
    ("solve queue line --method simulate --format csv", 0, "person,patience,round,rank\n2,3,2,2\n"),
    ("solve restore sums --method range-min --format json", 0, "[\n{\"position\":1,\"sum\":0,"),
    ("solve queue line --no-count -o -", 0, "3 1 2\n"),
    ("solve queue line --output answer", 0, ""),
    ("solve restore line", 1, ""),
    ("solve queue absent", 1, ""),
    ("solve queue line --method range-min", 2, ""),
    ("explain queue line --no-count --method simulate --limit all", 0, ""),
    ("explain queue line --round 1 --limit 1", 0, ""),
    ("explain restore sums --html page.html", 0, ""),
    ("explain restore line", 1, ""),
    ("explain restore sums --round 1", 2, ""),
    ("gen queue -n 2 --shape equal --seed 3 --min 5 --max 5 -o -", 0, "2\n5 5\n"),
    ("gen restore -n 1e1 --output made", 0, ""),
    ("gen queue -n 0", 2, ""),
    ("suite queue tests --seed 2 --max-n 5 --min 1 --max 9", 0, "01  sample 1\n02  dwindle gen "),
    ("suite queue tests", 1, ""),
    ("suite restore tests --max-n 3 --force", 0, "01  sample 1\n"),
    ("validate queue line --max-n 2 --min 3 --max 7", 0, ""),
    ("validate queue line --max-n 1", 3, ""),
    ("validate", 3, ""),
    ("check queue line answer answer", 0, ""),
    ("check restore sums answer", 1, ""),
    ("check queue line line", 2, ""),
    ("check queue absent answer", 3, ""),
    ("stress queue --replay line --time-limit 600 -- SOLVER solve queue", 0, "ok"),
    (
        "stress queue --cases 1 --seed 2 --max-n 2 --min 1 --max 9 --search-time 600 \
         --time-limit 600 --shrink-time 0 --save found -- SOLVER --version",
        1,
        "wrong output format",
    ),
    ("stress queue", 2, ""),
    ("stress queue -- ./absent", 3, ""),
    ("source restore", 0, "// "),
    ("source queue -o main.rs", 0, ""),
    ("convert sums --from sums --to permutation --zero-based", 0, "2\n0 1\n"),
    ("convert answer --no-count --from permutation --to lehmer -o -", 0, "2\n1 0\n"),
    ("convert sums --from smaller-before --to inversion-table", 0, "2\n0 0\n"),
    ("convert sums --from sums --to rank --output rank", 0, ""),
    ("convert rank --from rank --to sums", 0, "2\n0 1\n"),
    ("convert line --from lehmer --to rank", 1, ""),
    ("completions bash", 0, "_dwindle"),
    ("completions elvish", 0, ""),
    ("completions fish", 0, ""),
    ("completions powershell", 0, ""),
    ("completions zsh", 0, "#compdef"),
];

#[test]
fn released_commands_keep_their_meaning() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("line"), "2\n7 3\n").unwrap();
    fs::write(folder.path().join("sums"), "2\n0 1\n").unwrap();
    for &(line, status, start) in RELEASED {
        let words = line.split_whitespace().map(|word| word.replace("SOLVER", BINARY));
        let run = run(command("").args(words).current_dir(&folder), "");
        assert!(run.status == Some(status) && run.stdout.starts_with(start), "{line}: {run:#?}");
    }
}
