//! Which of a student's sources is judged.

use serde_json::json;

use super::class::scores;
use super::grade::columns;
use super::jury::ECHO;
use super::{marks, rust};
use crate::support::Folder;

#[test]
fn a_source_named_after_the_problem_may_be_only_a_part_of_main() {
    let tests = [("sum/1.in", "1"), ("sum/1.out", "1")];
    let sources = [("class/ann/main.rs", &*rust(ECHO)), ("class/ann/sum.rs", "")];
    let run = marks(&Folder::new(&[tests, sources].concat()), "sum class");
    assert_eq!(columns(&run), json!([["ann", null, "several sources", null]]));
}

#[test]
fn a_student_s_helper_is_not_judged_in_the_place_of_the_solution() {
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "1"),
        ("tests/1.in", "1"),
        ("tests/1.out", "1"),
        ("class/ann/solution.rs", &rust(ECHO)),
        ("class/ann/tests.rs", ""),
        ("other/bo/sum.rs.txt", &rust(ECHO)),
        ("other/bo/tree.rs", ""),
        ("other/cy/a.rs", &rust(ECHO)),
        ("other/cy/sum.in", "1"),
        ("other/cy/sum.depend", ""),
        ("other/cy/sum.txt", ""),
        ("sum/gen_input.py", ""),
        ("sum/gen_output.py", ""),
    ]);
    let unmarked = |name| json!([name, null, "several sources", null]);
    assert_eq!(columns(&marks(&folder, "tests class")), json!([unmarked("ann")]));
    assert_eq!(columns(&marks(&folder, "tests other"))[0], unmarked("bo"));
    let rows = columns(&marks(&folder, "sum other"));
    assert_eq!((&rows[0], &rows[1][1]), (&unmarked("bo"), &json!(100)));
}

#[test]
fn no_source_is_judged_by_a_guess() {
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "1"),
        ("class/ann/main.rs", "fn main() {}"),
        ("class/ann/solution.rs", &rust(ECHO)),
        ("class/bo/notes.rs", ""),
        ("class/bo/sum.zip", ""),
    ]);
    let unmarked = |name| json!([name, null, "several sources", null]);
    assert_eq!(columns(&marks(&folder, "sum class")), json!([unmarked("ann"), unmarked("bo")]));
}

#[test]
fn a_source_that_has_lost_its_extension_may_be_the_program() {
    let right = rust(ECHO);
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "1"),
        ("class/ann/sum", &right),
        ("class/ann/tree.rs", ""),
        ("class/bo/Sum.txt", &right),
        ("class/bo/tree.rs", ""),
        ("class/cy/a.rs", &right),
        ("class/cy/sum", "\x7fELF\0main()"),
        ("class/cy/sum.txt", "1 2"),
    ]);
    let unmarked = |name| json!([name, null, "several sources", null]);
    let expected = json!([unmarked("ann"), unmarked("bo"), ["cy", 100, "accepted", null]]);
    assert_eq!(columns(&marks(&folder, "sum class")), expected);
}

#[test]
fn a_source_that_fails_is_not_marked_beside_work_that_may_be_better() {
    let (right, stub) = (rust(ECHO), "fn main() {}");
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "1"),
        ("class/ann/sum.rs", stub),
        ("class/ann/ann.rs", &right),
        ("class/bo/sum.rs", ""),
        ("class/bo/Copy of sum.rs", &right),
        ("class/cy/sum.rs", stub),
        ("class/cy/final.rar", ""),
        ("class/dee/sum.rs", stub),
        ("class/dee/tree.rs", stub),
        ("class/eli/sum.rs", &right),
        ("class/eli/final.rar", ""),
        ("class/fay/tree.rs", stub),
    ]);
    let run = marks(&folder, "sum class");
    let scores = Vec::from_iter((0..6).map(|row| columns(&run)[row][1].as_u64()));
    assert_eq!(scores, [None, None, None, Some(0), Some(100), None], "{run:#?}");
}

#[test]
fn a_student_who_skipped_the_problem_is_not_marked_on_another() {
    let (right, stub) = (rust(ECHO), "fn main() {}");
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "1"),
        ("class/ann/sum/main.rs", &right),
        ("class/ann/tree/main.rs", stub),
        ("class/bo/Tree/src/main.rs", stub),
        ("class/cy/tree.rs", stub),
        ("class/dee/sum/main.rs", stub),
        ("class/eli/src/main.rs", stub),
        ("class/fay/tree/sum.rs", stub),
    ]);
    let expected = [Some(100), None, None, Some(0), Some(0), Some(0)];
    assert_eq!(scores(&marks(&folder, "sum class")), expected);
}

#[test]
fn a_source_that_is_given_alone_gets_no_score_for_lack_of_its_parts() {
    let with_module = format!("{}\nmod help;", rust(ECHO));
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "1"),
        ("class/ann/sum.rs", &with_module),
        ("class/ann/help.rs", ""),
        ("class/bo/sum.rs", &with_module),
    ]);
    let scores = |paths| [0, 1].map(|row| columns(&marks(&folder, paths))[row][1].as_u64());
    assert_eq!(scores("sum class"), [Some(100), Some(0)]);
    assert_eq!(scores("sum class/ann/sum.rs class/bo/sum.rs"), [None, Some(0)]);
}

#[test]
fn work_is_seen_at_the_top_of_an_environment_and_in_a_text_file() {
    let (right, stub) = (rust(ECHO), "fn main() {}");
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "1"),
        ("class/ann/.venv/sum.rs", &right),
        ("class/ann/.venv/lib/sum.rs", stub),
        ("class/bo/a.rs", stub),
        ("class/bo/solution.txt", "print(input())"),
    ]);
    let expected = json!([["ann", 100, "accepted", null], ["bo", null, "not judged", null]]);
    assert_eq!(columns(&marks(&folder, "sum class")), expected);
}

#[test]
fn any_file_may_be_the_work_beside_a_blank_source_but_a_report_is_not_beside_a_program() {
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "1"),
        ("class/ann/sum.rs", "\n"),
        ("class/ann/solution.pdf", "%PDF"),
        ("class/bo/sum.rs", "\n"),
        ("class/cy/sum.rs", "fn main() {}"),
        ("class/cy/report.md", "fn main() {}"),
    ]);
    let rows = columns(&marks(&folder, "sum class"));
    assert_eq!([0, 1, 2].map(|row| rows[row][1].as_u64()), [None, Some(0), Some(0)]);
}

#[test]
fn the_problem_s_folder_shows_the_program_and_an_editor_s_snippet_hides_none() {
    let (right, stub) = (rust(ECHO), "fn main() {}");
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "1"),
        ("class/ann/Sum/a.rs", &right),
        ("class/ann/tree/a.rs", stub),
        ("class/bo/sum/main.rs", stub),
        ("class/bo/final.rs", &right),
        ("class/cy/hw.rs", &right),
        ("class/cy/tempCodeRunnerFile.rs", "let"),
    ]);
    let rows = columns(&marks(&folder, "sum class"));
    assert_eq!([0, 1, 2].map(|row| rows[row][1].as_u64()), [Some(100), None, Some(100)]);
}
