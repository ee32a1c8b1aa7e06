//! What is written replaces nothing that matters, and a saved test keeps failing.

use super::jury::{ECHO, WRONG_FROM_SEVEN};
use super::{grade_verb, rust};
use crate::support::Folder;

#[test]
fn a_failure_that_is_saved_as_a_test_has_its_answer() {
    let folder =
        Folder::new(&[("a.rs", &rust(WRONG_FROM_SEVEN)), ("b.rs", &rust(ECHO)), ("tests/", "")]);
    for (path, name) in [("tests/mine.in", "mine"), ("tests", "failure-1"), ("tests", "failure-2")]
    {
        let stress = format!("stress n:9 a.rs --reference b.rs --no-diagnose --save {path}");
        folder.dwindle(stress, "").finds("wrong answer").says(&[&format!("{name}.in")]);
        assert_eq!(
            ["in", "ans"].map(|end| folder.read(format!("tests/{name}.{end}"))),
            ["7\n", "7\n"]
        );
        folder.dwindle("stress tests a.rs --no-diagnose", "").finds("wrong answer");
    }
}

#[test]
fn an_input_with_no_answer_does_not_take_over_an_old_one() {
    let folder = Folder::new(&[("a.rs", "fn main() { panic!() }"), ("1.in", "5"), ("1.out", "5")]);
    let run = folder.dwindle("stress n:1 a.rs --no-diagnose --save 1.in", "");
    run.says(&["1.out would pass for one"]);
    assert!(run.stdout.starts_with("crash") && folder.read("1.in") == "5");
}

#[test]
fn no_flag_replaces_a_source_a_header_or_the_description() {
    let kept = [
        ("class/ann.py", "print(1)"),
        ("class/bo.zip", "PK"),
        ("lib/mine.H", "int a;"),
        ("lib/all", "#include <vector>"),
        ("problem.txt", "n:5"),
    ];
    let folder = Folder::new(&[&kept[..], &[("a.rs", &rust(ECHO))]].concat());
    let grade = format!("{} problem.txt a.rs --reference a.rs -o", grade_verb());
    for writer in [&grade, "stress problem.txt a.rs --save", "gen problem.txt -o"] {
        for (name, text) in kept {
            folder.dwindle(format!("{writer} {name}"), "").fails(2, &[name]);
            assert_eq!(folder.read(name), text);
        }
    }
    folder.dwindle("source queue --language python -o class/ann.py", "").output();
    assert!(folder.read("class/ann.py").contains("import"));
}

#[test]
fn marks_replace_earlier_marks_but_nothing_that_was_handed_in() {
    let folder = Folder::new(&[
        ("hw/ann.txt", "int main() {}"),
        ("hw/bo.rs", ""),
        ("t/1.in", ""),
        ("t/1.out", "1"),
    ]);
    let grade = |output| folder.dwindle(format!("{} t -o hw/{output} hw/bo.rs", grade_verb()), "");
    grade("ann.txt").fails(2, &["holds no marks"]);
    assert_eq!([grade("marks.txt").output(), grade("marks.txt").output()], ["", ""]);
    assert_eq!(folder.read("hw/ann.txt"), "int main() {}");
}
