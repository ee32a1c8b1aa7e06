//! The file that `--html` writes, as far as it can be judged without a browser.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::{explain, generate};
use crate::support::{Run, command, run};

fn story_of(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"<script id="story" type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn explain_into(path: &Path, args: &str, input: &str) -> Run {
    run(command(&format!("explain {args} --html")).arg(path), input)
}

#[test]
fn a_page_refers_to_nothing_outside_itself() {
    for problem in ["queue", "restore"] {
        let page = explain(&format!("{problem} --html -"), &generate(problem, 5)).output();
        assert!(page.starts_with("<!doctype html>") && page.ends_with("</html>\n"));
        for reference in ["src=", "href=", "url(", "\nimport "] {
            assert!(!page.contains(reference), "{problem} has {reference:?}");
        }
    }
}

#[test]
fn numbers_too_large_for_javascript_are_strings() {
    let story = story_of(&explain("queue --html -", "1 9007199254740993").output());
    assert_eq!(story["people"][0]["patience"], "9007199254740993");
    assert_eq!(story["steps"][0]["last"], "9007199254740992");
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let name = "<b>&{{ story }}\n.txt";
    fs::write(folder.path().join(name), super::queue::SAMPLE).unwrap();
    let page = run(command("explain queue --html -").arg(name).current_dir(&folder), "").output();
    assert!(page.contains(r">&lt;b&gt;&amp;{{ story }}\n.txt<") && !page.contains("<b>&"));
}

#[test]
fn a_large_input_gets_a_small_page_and_a_note() {
    let run = explain("queue --html -", &generate("queue", 50_000));
    run.says(&["first 100 of 50000", "--limit N"]);
    assert!(run.output().len() < 2_000_000);
}

#[test]
fn impossible_sums_get_a_page_and_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    explain_into(&path, "restore", "2 0 2").fails(1, &["no permutation has these sums"]);
    let story = story_of(&fs::read_to_string(path).unwrap());
    assert_eq!((&story["steps"][0]["kind"], &story["answer"]), (&"noFit".into(), &Value::Null));
}

#[test]
fn a_refusal_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    fs::write(&path, "old").unwrap();
    explain_into(&path, "queue", "2 1 x").fails(1, &["line 1, column 5"]);
    explain_into(&path, "queue --limit all", &generate("queue", 501)).fails(2, &["--limit 500"]);
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
