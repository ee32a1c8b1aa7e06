//! Which of a student's sources is judged.

use serde_json::json;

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
    ]);
    let run = marks(&folder, "sum class");
    let scores = Vec::from_iter((0..5).map(|row| columns(&run)[row][1].as_u64()));
    assert_eq!(scores, [None, None, None, Some(0), Some(100)], "{run:#?}");
}
