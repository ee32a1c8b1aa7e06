//! `grade` gathers each student's files from a course system's download.

use serde_json::json;

use super::class::{RIGHT, TESTS, WRONG_FROM_SEVEN, grade, scores};
use super::grade::columns;
use super::{rust, zip};
use crate::support::Folder;

#[test]
fn canvas_s_files_are_gathered_by_student() {
    let folder = Folder::new(&TESTS);
    let with_module = format!("{}\nmod help;", rust(r#"println!("{}", help::same(v[0]));"#));
    let files = [
        ("leeann_101_9001_sum-2.rs", &*with_module),
        ("leeann_101_9002_help-1.rs", "pub fn same(it: i64) -> i64 { it }"),
        ("leeann_101_9003_my_2_notes.pdf", ""),
        ("leeann_LATE_102_9004_a.rs", &rust(WRONG_FROM_SEVEN)),
        ("wubo_103_text.html", ""),
    ];
    zip(&folder.file("submissions.zip"), &files);
    assert_eq!(
        columns(&grade(&folder, "sum", "submissions.zip --format json")),
        json!([
            ["leeann_101", 100, "accepted", null],
            ["leeann_102", 66.67, "crash", "10"],
            ["wubo_103", null, "no source", null],
        ])
    );

    let (right, wrong) = (rust(RIGHT), rust(WRONG_FROM_SEVEN));
    zip(&folder.file("course.zip"), &[("cs_101_1_sum.rs", &right), ("cs_101_2_a.rs", &wrong)]);
    let rows = columns(&grade(&folder, "sum", "course.zip --format json"));
    assert_eq!([&rows[0][0], &rows[1][0]], ["cs_101_1_sum.rs", "cs_101_2_a.rs"]);
    for names in [["g7_1_01_sum.rs", "g8_1_01_sum.rs"], ["li_2024_1_sum.rs", "wu_2023_2_sum.rs"]] {
        zip(&folder.file("years.zip"), &names.map(|name| (name, &*right)));
        assert_eq!(columns(&grade(&folder, "sum", "years.zip --format json"))[0][0], names[0]);
    }
}

#[test]
fn blackboard_s_files_are_gathered_too_and_a_repeat_is_not_chosen_from() {
    let folder = Folder::new(&TESTS);
    let (right, day) = (rust(RIGHT), |day| format!("attempt_2026-03-0{day}-10-00-00"));
    let names = [
        format!("HW_ann_{}.txt", day(1)),
        format!("HW_ann_{}_notes.rs", day(1)),
        format!("HW_ann_{}_sum.rs", day(1)),
        format!("HW_bo_{}_sum.rs", day(1)),
        format!("HW_bo_{}_sum.rs", day(2)),
        format!("HW_cy_{}_sum.rs", day(1)),
        format!("HW_cy_{}_hw3.rs", day(2)),
    ];
    zip(&folder.file("all.zip"), &names.each_ref().map(|name| (&**name, &*right)));
    let expected = json!([
        ["HW_ann", 100, "accepted", null],
        ["HW_bo", null, "several sources", null],
        ["HW_cy", null, "several sources", null]
    ]);
    assert_eq!(columns(&grade(&folder, "sum", "all.zip --format json")), expected);
}

#[test]
fn a_program_s_files_are_not_marked_as_students() {
    let main = format!("{}\nmod help;", rust(r#"println!("{}", help::same(v[0]));"#));
    let help = "pub fn same(it: i64) -> i64 { it }";
    let files = [
        ("moodle/Ann Lee_12_assignsubmission_file_sum.rs", &*main),
        ("moodle/Ann Lee_12_assignsubmission_file_help.rs", help),
        ("folders/Ann_12_assignsubmission_file_/sum.rs", &rust(RIGHT)),
        ("folders/Ann_12_assignsubmission_onlinetext_/onlinetext.html", "Hello"),
        ("folders/Bo_13_assignsubmission_onlinetext_/onlinetext.html", "print(input())"),
        ("d2l/12-34 - Ann Li-Wu - Mar 3, 2025 1012 AM - sum.rs", &main),
        ("d2l/12-34 - Ann Li-Wu - Mar 3, 2025 1012 AM - help.rs", help),
        ("d2l/13-34 - Bo- 3 March 2025 1012 - sum.rs", &main),
        ("d2l/13-34 - Bo- 4 March 2025 0900 - help.rs", help),
        ("late/leeann_101_9001_sum.rs", &main),
        ("late/leeann_101_9002_help.rs", help),
        ("unnamed/ann/.rs", &main),
    ];
    let folder = Folder::new(&[&files[..], &TESTS].concat());
    let expected = json!([["Ann Lee_12", 100, "accepted", null]]);
    assert_eq!(columns(&grade(&folder, "sum", "moodle --format json")), expected);
    let expected = json!([
        ["12-34 - Ann Li-Wu", 100, "accepted", null],
        ["13-34 - Bo", null, "several sources", null]
    ]);
    assert_eq!(columns(&grade(&folder, "sum", "d2l --format json")), expected);
    assert_eq!(scores(&grade(&folder, "sum", "folders --format json")), [Some(100), None]);
    assert_eq!(scores(&grade(&folder, "sum", "late --format json")), [None; 2]);
    assert_eq!(scores(&grade(&folder, "sum", "unnamed --format json")), [None]);
}
