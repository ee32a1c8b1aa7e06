//! The file that `--html` writes, as far as it can be judged without a browser.

use std::fs::File;

use serde_json::Value;

use super::queue::SAMPLE;
use super::{explain, generate};
use crate::support::{Folder, command};

fn data_of(page: &str, id: &str) -> Value {
    let (_, rest) = page.split_once(&format!(r#"id="{id}" type="application/json">"#)).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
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
    let story = data_of(&explain("queue --html -", "1 9007199254740993").output(), "story");
    assert_eq!(story["people"][0]["patience"], "9007199254740993");
    assert_eq!(story["steps"][0]["round"], "9007199254740992");
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let folder = Folder::new(&[]);
    let name = "<b>&{{ story }}\n.txt";
    folder.write(name, SAMPLE);
    let page = folder.dwindle(format!("explain queue --html - '{name}'"), "").output();
    assert!(page.contains(r">&lt;b&gt;&amp;{{ story }}\n.txt<") && !page.contains("<b>&"));
}

#[test]
fn a_large_input_gets_a_small_page_and_a_note() {
    let run = explain("queue --html -", &generate("queue", 50_000));
    run.says(&["first 100 of 50000", "--limit N"]);
    assert!(run.output().len() < 2_000_000);
}

#[test]
fn a_full_page_does_not_advise_a_greater_limit() {
    let run = explain("restore --html - --limit 500", &generate("restore", 501));
    run.says(&["first 500 of 501", "without `--html`"]);
    assert!(!run.stderr.contains("--limit"), "{}", run.stderr);
}

#[test]
fn every_phrase_that_a_script_asks_for_is_on_its_page() {
    for problem in ["queue", "restore"] {
        let page = explain(&format!("{problem} --html - --lang zh"), "1 0").output();
        let words = &data_of(&page, "frame")["words"];
        let names: Vec<_> =
            page.split("say(\"").skip(1).flat_map(|rest| rest.split('"').next()).collect();
        assert!(names.len() > 5);
        for name in names {
            assert!(words[name].is_string(), "{problem} has no phrase {name}");
        }
    }
}

#[test]
fn a_page_names_its_input_without_the_folders() {
    let folder = Folder::new(&[("private/line.txt", SAMPLE)]);
    let page = folder.dwindle("explain queue --html - private/line.txt", "").output();
    assert!(page.contains(">line.txt<") && !page.contains("private/"));
}

#[test]
fn a_page_never_replaces_its_own_input() {
    let folder = Folder::new(&[("line.txt", SAMPLE)]);
    let explain = "explain queue --html ./line.txt";
    folder.dwindle(format!("{explain} line.txt"), "").fails(2, &["would overwrite line.txt"]);
    folder.dwindle(format!("{explain} line.txt --lang zh"), "").fails(2, &["会覆盖"]);
    let stdin = File::open(folder.file("line.txt")).unwrap();
    let ending = command(explain).current_dir(folder.path()).stdin(stdin).output().unwrap();
    assert_eq!((ending.status.code(), folder.read("line.txt")), (Some(2), SAMPLE.into()));
}

#[test]
fn impossible_sums_get_a_page_and_an_error() {
    let folder = Folder::new(&[]);
    folder
        .dwindle("explain restore --html a", "2 0 2")
        .fails(1, &["no permutation has these sums"]);
    let story = data_of(&folder.read("a"), "story");
    let ending = story["scenes"].as_array().unwrap().last().unwrap();
    assert_eq!(ending["stage"], "stuck");
    assert!(ending["working"][0].as_str().unwrap().contains("may be elsewhere"));
}

#[test]
fn a_refusal_leaves_the_old_file_alone() {
    let folder = Folder::new(&[("a", "old")]);
    folder.dwindle("explain queue --html a", "2 1 x").fails(1, &["line 1, column 5"]);
    let long = generate("queue", 501);
    folder.dwindle("explain queue --html a --limit all", &long).fails(2, &["--limit 500"]);
    assert_eq!((folder.len(), folder.read("a")), (1, "old".into()));
}
