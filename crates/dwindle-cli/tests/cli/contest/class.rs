//! `grade` takes a class as a teacher gets it.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::grade::columns;
use super::{grade_verb, rust, zip};
use crate::support::{Folder, Run, assert_has};

pub const RIGHT: &str = r#"println!("{}", v[0]);"#;
pub const WRONG_FROM_SEVEN: &str = r#"println!("{}", [0, 1, 2, 3, 4, 5, 6][v[0] as usize]);"#;
pub const TESTS: [(&str, &str); 6] = [
    ("sum/1.in", "1"),
    ("sum/1.out", "1"),
    ("sum/2.in", "6"),
    ("sum/2.out", "6"),
    ("sum/10.in", "9"),
    ("sum/10.ans", "9"),
];

pub fn grade(folder: &Folder, problem: &str, options: &str) -> Run {
    folder.dwindle(format!("{} '{problem}' {options}", grade_verb()), "")
}

fn patch(path: &Path, from: &[u8], to: &[u8]) {
    let mut bytes = fs::read(path).unwrap();
    while let Some(at) = bytes.windows(from.len()).position(|window| window == from) {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
    fs::write(path, bytes).unwrap();
}

#[test]
fn every_kind_of_student_gets_a_row_from_a_folder_and_from_a_zip() {
    let (right, wrong) = (rust(RIGHT), rust(WRONG_FROM_SEVEN));
    let files =
        r#"fn main() { std::fs::write("sum.out", std::fs::read("sum.in").unwrap()).unwrap(); }"#;
    let class = [
        ("class/.DS_Store", ""),
        ("__MACOSX/class/._flat.rs", ""),
        ("class/absent/", ""),
        ("class/broken/a.rs", "fn main() {\n    nothing\n}"),
        ("class/chosen/other.rs", &wrong),
        ("class/chosen/Sum.rs", &right),
        ("class/chosen/sum_brute.rs", &wrong),
        ("class/essay/answer.docx", ""),
        ("class/files.rs", files),
        ("class/flat.rs", &right),
        ("class/split/run.rs", "mod sum; fn main() { sum::run() }"),
        ("class/split/sum.rs", &right.replace("fn main", "pub fn run")),
        ("class/torn/a.rs", &right),
        ("class/torn/b.rs", &wrong),
        ("class/twice/sum.rs", &wrong),
        ("class/twice/sum copy 2.rs", &right),
        ("class/王芳/day 1/code/._a.rs", ""),
        ("class/王芳/day 1/code/a.rs", &wrong),
    ];
    let folder = Folder::new(&[&class[..], &TESTS].concat());
    zip(&folder.file("class.zip"), &class);
    let expected = json!([
        ["absent", 0, "no source", null],
        ["broken", 0, "does not build", null],
        ["chosen", 100, "accepted", null],
        ["essay", null, "no source", null],
        ["files.rs", 0, "crash", "1"],
        ["flat.rs", 100, "accepted", null],
        ["split", null, "several sources", null],
        ["torn", null, "several sources", null],
        ["twice", null, "several sources", null],
        ["王芳", 66.67, "crash", "10"],
    ]);
    for path in ["class", "class.zip"] {
        let run = grade(&folder, "sum", &format!("{path} --format json --feedback feedback"));
        assert_eq!((run.status, columns(&run)), (Some(1), expected.clone()));
        assert_has(&run.stdout, &["a.rs:2:5: error[E0425]", "--file-io sum"]);

        let feedback_says = |student, phrases: &[_]| {
            let text = folder.read(format!("feedback/{student}.txt"));
            assert_has(&text, phrases);
            assert!(!text.contains(".dwindle-"), "{text}");
        };
        feedback_says(
            "王芳",
            &["score: 66.67 of 100", "2: 33.33 of 33.33", "10: 0 of 33.33, crash"],
        );
        feedback_says("王芳", &["input:\n  9\n", "a.rs:3: index out of bounds"]);
        feedback_says("broken", &["does not build: ", "nothing"]);
        feedback_says("files.rs", &["uses the file sum.in"]);
        feedback_says("torn", &["several sources", "b.rs"]);
    }
    let run = grade(&folder, "sum", "class/files.rs --file-io sum --format json");
    assert_eq!(columns(&run), json!([["class/files.rs", 100, "accepted", null]]));
}

#[test]
fn a_description_or_a_generator_gives_everyone_the_same_tests() {
    let generator = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()); }"#;
    let folder = Folder::new(&[
        ("class/a.rs", &rust(RIGHT)),
        ("class/b.rs", &rust(WRONG_FROM_SEVEN)),
        ("gen.rs", generator),
    ]);
    let options = "class --reference class/a.rs --format json --feedback feedback";
    let rows = columns(&grade(&folder, "gen.rs", options));
    assert_eq!(rows, json!([["a.rs", 100, "accepted", null], ["b.rs", 30, "crash", "07"]]));
    let rows = columns(&grade(&folder, "n:1000; a[n]:9", options));
    assert_eq!((&rows[0][1], &rows[1][2]), (&json!(100), &json!("crash")));
    assert_has(&folder.read("feedback/b.rs.txt"), &["input:\n  7\n  1 1 1 1 1 1 1\n"]);
    grade(&folder, "n:9", "class").fails(2, &["any output would get full marks"]);
}

#[test]
fn a_checker_needs_no_answers_and_its_failure_costs_only_one_student() {
    let checker = r#"fn main() { let number = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap().trim().parse::<u8>().unwrap();
        std::process::exit((number(1) != number(2)).into()) }"#;
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/2.in", "9"),
        ("checker.rs", checker),
        ("class/half.rs", &rust(r#"println!("1");"#)),
        ("class/rude.rs", &rust(r#"println!("hello");"#)),
        ("class/zipped/", ""),
    ]);
    zip(&folder.file("class/zipped/upload.zip"), &[("target/a.rs", &rust(RIGHT))]);
    let run = grade(&folder, "sum", "class --checker checker.rs --format json");
    let expected = json!([
        ["half.rs", 50, "wrong answer", "2"],
        ["rude.rs", null, "not judged", null],
        ["zipped", 100, "accepted", null]
    ]);
    assert_eq!((run.status, columns(&run)), (Some(3), expected));
    run.says(&["the checker checker.rs failed", "output:\n  hello"]);
}

#[test]
fn a_bad_zip_is_refused_and_writes_nothing() {
    let folder = Folder::new(&TESTS);
    let path = folder.file("class.zip");
    let outside = folder.file("outside.rs");
    for name in ["../outside.rs", "a\\..\\..\\outside.rs", outside.to_str().unwrap()] {
        zip(&path, &[(name, "")]);
        grade(&folder, "sum", "class.zip").fails(1, &["lies outside it"]);
    }
    assert!(!outside.exists());

    zip(&path, &[("ONE.rs", ""), ("TWO.rs", "")]);
    patch(&path, b"TWO", b"ONE");
    grade(&folder, "sum", "class.zip").fails(1, &["two of its entries have the name ONE.rs"]);

    for (claim, refusal) in [(2_000_000_000_u32, "at most 20000 entries and 1024 MB"), (5, "")] {
        zip(&path, &[("a.rs", &" ".repeat(123_456))]);
        patch(&path, &123_456_u32.to_le_bytes(), &claim.to_le_bytes());
        grade(&folder, "sum", "class.zip").fails(1, &["cannot read class.zip", refusal]);
    }
}

#[test]
fn feedback_replaces_only_earlier_feedback() {
    let folder =
        Folder::new(&[&TESTS[..], &[("class/ann/", ""), ("notes/ann.txt", "mine")]].concat());
    grade(&folder, "sum", "class --feedback notes").fails(1, &["ann.txt already exists"]);
    grade(&folder, "sum", "class --feedback class/notes").fails(2, &["would pass for a student"]);
    grade(&folder, "sum", "class -o class/ann/a.rs").fails(2, &["would pass for a student"]);
    grade(&folder, "sum", "class").says(&["ann is taken for one student"]);
    grade(&folder, "sum", "class -o sum/1.out").fails(2, &["would overwrite"]);
    assert_eq!(folder.read("notes/ann.txt"), "mine");
}

#[test]
fn one_student_s_large_zip_costs_no_other() {
    let folder = Folder::new(&[&TESTS[..], &[("class/", "")]].concat());
    let (source, names) = (rust(RIGHT), Vec::from_iter((0..10_000).map(|name| format!("{name}/"))));
    let files: Vec<_> =
        names.iter().map(|name| (&**name, "")).chain([("a.rs", &*source)]).collect();
    zip(&folder.file("class/ann.zip"), &files);
    fs::copy(folder.file("class/ann.zip"), folder.file("class/bo.zip")).unwrap();
    assert_eq!(grade(&folder, "sum", "class --format csv").output().matches(",100,").count(), 2);
}

#[test]
fn a_student_s_own_files_are_no_tests() {
    let folder =
        Folder::new(&[&TESTS[..], &[("class/bo/sum.in", "1"), ("class/bo/sum.out", "2")]].concat());
    grade(&folder, ".", "class").fails(2, &["sum.in is inside class"]);
    for name in ["class/ann.rs", "class/bo/sum.rs", "sum/std.rs", "sum/gen.rs"] {
        folder.write(name, rust(RIGHT));
    }
    grade(&folder, ".", "class/ann.rs").fails(2, &["sum.in is among the sources in", "class,"]);
    fs::remove_dir_all(folder.file("class/bo")).unwrap();
    assert_eq!(scores(&grade(&folder, ".", "class --format json")), [Some(100)]);
    folder.write("in.txt", "1");
    folder.write("out.txt", "2");
    grade(&folder, ".", "class").fails(2, &["in.txt may be left from a run by hand"]);
}

#[test]
fn names_in_another_encoding_need_the_flag_only_if_they_are_those_of_sources() {
    const WANG_FANG: &[u8] = b"\xcd\xf5\xb7\xbc";
    let (folder, right) = (Folder::new(&[&TESTS[..], &[("class/", "")]].concat()), rust(RIGHT));
    zip(&folder.file("class.zip"), &[("NAME/sum.rs", &right), ("bo.rs", &right)]);
    patch(&folder.file("class.zip"), b"NAME", WANG_FANG);
    grade(&folder, "sum", "class.zip").fails(1, &["not UTF-8", "--zip-encoding"]);
    let rows = columns(&grade(&folder, "sum", "class.zip --zip-encoding gbk --format json"));
    assert_eq!(rows[1], json!(["王芳", 100, "accepted", null]));
    // These bytes are valid in UTF-8 too.
    patch(&folder.file("class.zip"), WANG_FANG, b"\xd6\xa3\xce\xb0");
    let rows = columns(&grade(&folder, "sum", "class.zip --zip-encoding gbk --format json"));
    assert_eq!(rows[1][0], "郑伟");

    let (path, long) = (folder.file("class/ann.zip"), "n".repeat(300) + ".pdf");
    let others = ["NAME.docx", "NAME/notes.txt", "../up.txt", &long, "ONE.png", "TWO.png"];
    zip(&path, &[&others.map(|name| (name, ""))[..], &[("a.rs", &right)]].concat());
    patch(&path, b"NAME", WANG_FANG);
    patch(&path, b"TWO", b"ONE");
    let rows = columns(&grade(&folder, "sum", "class --format json"));
    assert_eq!(rows, json!([["ann.zip", 100, "accepted", null]]));
}

/// Each of these files is a right program.
fn class_of(names: &str) -> Folder {
    let (right, names) =
        (rust(RIGHT), Vec::from_iter(names.split(' ').map(|it| format!("class/{it}"))));
    let files = names.iter().map(|it| (&**it, if it.ends_with('/') { "" } else { &*right }));
    Folder::new(&Vec::from_iter(files.chain(TESTS)))
}

pub fn scores(run: &Run) -> Vec<Option<u64>> {
    columns(run).as_array().unwrap().iter().map(|row| row[1].as_u64()).collect()
}

#[test]
fn a_section_gets_no_student_s_mark() {
    for names in [
        "A/al/sum.rs A/bo/sum.rs B/cy/sum.rs",
        "A/al/sum.rs A/bo/a.rs B/cy/sum.rs B/di.rs",
        "A/al/sum.rs A/bo/ B/hw/cy/sum.rs B/hw/di/essay.pdf",
        "A/al.rs A/bo.rs B/cy.rs",
        "A/al.rs A/bo.rs B/cy.rs B/sum.rs",
        "A/al.zip A/bo.zip B/",
    ] {
        let run = grade(&class_of(names), "sum", "class --format json");
        assert_eq!((run.status, scores(&run)), (Some(1), vec![None; 2]), "{names}");
        run.says(&["if A is a section", "if B is a section", "class/*"]);
    }
    let folder = class_of("A/al/sum.rs A/bo/a.rs B/cy.rs");
    assert_eq!(scores(&grade(&folder, "sum", "class/A class/B --format json")), [Some(100); 3]);
}

#[test]
fn a_student_s_own_folders_are_no_section() {
    let folder = class_of(
        "al/sum/sum.rs al/tree/tree.rs bo/src/a.rs bo/bin/ cy/hw/sum.rs cy/hw.zip cy/report.pdf \
         di/a.rs di/b.rs",
    );
    let run = grade(&folder, "sum", "class --format json");
    assert_eq!(scores(&run), [Some(100), Some(100), Some(100), None]);
}

#[test]
fn a_source_in_a_tool_s_folder_is_not_overlooked() {
    let (right, wrong) = (rust(RIGHT), rust(WRONG_FROM_SEVEN));
    let class = [
        ("class/ann/.vscode/sum.rs", &*right),
        ("class/bo/.vscode/sum.rs", &right),
        ("class/bo/hello.rs", &wrong),
        ("class/cy/venv/Scripts/sum.rs", &right),
        ("class/cy/main.rs", &wrong),
        ("class/dee/sum.sr", &right),
        ("class/dee/hello.rs", &wrong),
        ("class/eli/.sum.rs.icloud", ""),
        ("class/fay/build/CMakeFiles/3.25/CompilerIdC/CMakeCCompilerId.c", "int main() {}"),
    ];
    let folder = Folder::new(&[&class[..], &TESTS].concat());
    assert_eq!(
        scores(&grade(&folder, "sum", "class --format json")),
        [Some(100), Some(100), None, None, None, None]
    );
}
