//! `grade` gives no score for a failure that may not be the student's.

use std::fs::File;

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::class::{TESTS, grade, scores};
use super::grade::columns;
use super::jury::ECHO;
use super::{grade_verb, marks, rust};
use crate::support::{Folder, command, run};

#[test]
fn another_encoding_or_a_blank_first_line_gives_no_score() {
    let prints = |bytes: &str| {
        rust(&format!(
            "assert!(!text.starts_with('\\n')); std::io::Write::write_all(&mut std::io::stdout(), {bytes});"
        ))
    };
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "是"),
        ("class/ann.rs", &prints(r#""是".as_bytes()"#)),
        ("class/bo.rs", &prints(r#"b"\xca\xc7""#)),
        ("class/cy.rs", &prints(r#""否".as_bytes()"#)),
    ]);
    assert_eq!(scores(&grade(&folder, "sum", "class --format json")), [Some(100), None, Some(0)]);
    folder.write("sum/1.in", "\n1");
    assert_eq!(scores(&grade(&folder, "sum", "class --format json")), [None; 3]);
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn a_failure_that_may_be_ours_gives_no_score() {
    let (calls, opens) = ("int f(); int main() { return f(); }", "open(__file__ + '.txt')");
    let class = [
        ("class/ann/sum.cpp", calls),
        ("class/ann/util.cpp", "int f() { return 0; }"),
        ("class/bo/sum.cpp", calls),
        ("class/cy/sum.py", opens),
        ("class/dee/sum.py", "n = input()\nif n == '9': import not_installed\nprint(n)"),
        ("class/eli/sum.py", "open('primes.txt')"),
        ("class/eli/primes.txt", "2 3"),
        ("class/fay/sum.py", "open('input.txt')"),
        ("class/fay/input.txt", "1"),
        ("class/gus/sum.py", "from util import mine"),
        ("class/gus/lib/util.py", "mine = 1"),
        ("class/hal/sum.cpp", "#include \"Hal.h\""),
        ("class/hal/include/hal.h", ""),
        ("class/ida/sum.py", "import os, sys\nos.chdir(sys.path[0])"),
        ("class/jo/sum.cpp", "#include <atcoder/segtree>"),
        ("class/kim/main.py", "print('Hi')"),
        ("class/kim/hw1.pyy", "print(input())"),
        ("class/lu/main.py", "print('Hi')"),
        ("class/lu/venv/Include/hw.py", "print(input())"),
        ("class/mo/sum.rs", "use proconio::input; fn main() {}"),
        ("class/ned/sum.C", "int main() { bool &it = *new bool; }"),
    ];
    let folder = Folder::new(&[&class[..], &TESTS].concat());
    let expected = json!([
        ["ann", null, "not judged", null],
        ["bo", 0, "does not build", null],
        ["cy", null, "not judged", null],
        ["dee", null, "not judged", null],
        ["eli", null, "not judged", null],
        ["fay", 0, "crash", "1"],
        ["gus", null, "not judged", null],
        ["hal", null, "not judged", null],
        ["ida", null, "not judged", null],
        ["jo", null, "not judged", null],
        ["kim", null, "not judged", null],
        ["lu", null, "not judged", null],
        ["mo", null, "not judged", null],
        ["ned", null, "not judged", null],
    ]);
    assert_eq!(columns(&grade(&folder, "sum", "class --format json")), expected);

    if cfg!(target_os = "linux") {
        std::fs::create_dir_all(folder.file("own/ann")).unwrap();
        folder.write("own/ann/types.h", "#include <stdio.h>");
        folder.write("own/ann/sum.c", "#include \"types.h\"\nint main() { puts(\"9\"); }");
        assert_eq!(columns(&marks(&folder, "sum own"))[0][1], 33.33);
        assert!(columns(&marks(&folder, "sum own --windows"))[0][1].is_null());
        folder.write("own/ann/sum.c", "#include \"types.h\"\nint main() { puts(\"-1\"); }");
        assert_eq!(scores(&marks(&folder, "sum own")), [Some(0)]);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs C++"]
fn a_source_that_may_work_on_windows_gets_no_score() {
    let folder = Folder::new(&TESTS);
    for (source, here, there) in [
        ("int main() { char text[9]; itoa(1, text, 10); }", 0, None),
        ("#include <cstdio>\nint main() { _getchar_nolock(); }", 0, None),
        ("#include <cstring>\nint index; int main() {}", 0, None),
        ("int main() { __asm { nop } }", 0, None),
        ("int main() { return 0 }", 0, Some(0)),
        ("#include <cstdlib>\nint main() { return rand() > 32767; }", 0, None),
        ("#include <ctime>\nint main() { while (clock() < 900); return 1; }", 0, None),
        ("#include <cstdio>\nint main() { printf(\"%s\", \"%ld\"); }", 0, None),
        ("#include <cstdio>\nint main() { printf(\"%\" \"ld\", -1L); }", 0, Some(0)),
        ("#include <cstdio>\nint main() { char line[99]; puts(gets(line)); }", 100, Some(100)),
    ] {
        folder.write("a.cpp", source);
        assert_eq!(scores(&marks(&folder, "sum a.cpp")), [Some(here)], "{source}");
        assert_eq!(scores(&marks(&folder, "sum a.cpp --windows")), [there], "{source}");
    }
}

#[test]
fn flags_that_the_compiler_refuses_give_no_score() {
    let folder = Folder::new(&[&[("a.rs", &*rust(ECHO)), ("b.rs", "fn")][..], &TESTS].concat());
    assert_eq!(scores(&marks(&folder, "sum a.rs b.rs --flags=-g")), [Some(100), Some(0)]);
    assert_eq!(scores(&marks(&folder, "sum a.rs b.rs --flags=--stack=9")), [None; 2]);
}

fn java(body: &[u8]) -> Vec<u8> {
    let start = "class Main { public static void main(String[] a) { \
        String word = new java.util.Scanner(System.in, \"UTF-8\").next(); ";
    [start.as_bytes(), body, b" } }"].concat()
}

#[test]
#[ignore = "needs Java"]
fn java_in_another_encoding_is_read_as_told_or_gets_no_score() {
    let folder = Folder::new(&[("t/1.in", "是"), ("t/1.out", "true")]);
    folder.write("ann.java", java(r#"System.out.print(word.equals("是"));"#.as_bytes()));
    folder.write("bo.java", java(b"System.out.print(word.equals(\"\xca\xc7\"));"));
    folder.write("cy.java", java(b"int \xca\xc7; System.out.print(true);"));
    let scores = |flags| scores(&marks(&folder, &format!("t ann.java bo.java cy.java {flags}")));
    assert_eq!(scores(""), [Some(100), None, None]);
    assert_eq!(scores("--flags '-encoding GBK'"), [Some(100); 3]);
}

#[test]
#[ignore = "needs Java"]
fn java_gets_the_teacher_s_libraries_and_no_score_without_its_own() {
    let library = "public class Course { public static String same(String it) { return it; } }";
    let folder = Folder::new(
        &[&[("lib/Course.java", library), ("class/bo/own.jar", "")][..], &TESTS].concat(),
    );
    let built = std::process::Command::new("javac").arg(folder.file("lib/Course.java")).status();
    assert!(built.unwrap().success());
    let source = java(b"System.out.print(Course.same(word));");
    folder.write("ann.java", &source);
    folder.write("class/bo/Main.java", &source);
    assert_eq!(scores(&marks(&folder, "sum ann.java --flags '-cp lib'")), [Some(100)]);
    assert_eq!(scores(&marks(&folder, "sum class")), [None]);

    let mut jar = std::process::Command::new("jar");
    assert!(
        jar.args(["cf", "own.jar", "-C", "lib", "."])
            .current_dir(folder.path())
            .status()
            .unwrap()
            .success()
    );
    let mut listed = command(format!("{} sum ann.java --format json", grade_verb()));
    listed.current_dir(folder.path()).env("CLASSPATH", folder.file("own.jar"));
    assert_eq!(scores(&run(&mut listed, "")), [Some(100)]);
}

#[test]
#[ignore = "needs Java"]
fn java_gets_no_score_under_a_limit_that_it_cannot_start_in() {
    let folder = Folder::new(&TESTS);
    folder.write("ann.java", java(b"System.out.print(word);"));
    folder.write("bo.java", java(b"System.out.print(new long[1 << 26].length);"));
    assert_eq!(scores(&marks(&folder, "sum ann.java --memory-limit 16")), [None]);
    assert_eq!(scores(&marks(&folder, "sum ann.java bo.java")), [Some(100), Some(0)]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Java"]
fn one_java_array_may_take_all_that_the_limit_leaves() {
    let folder = Folder::new(&TESTS);
    for (name, megabytes) in [("ann.java", 444), ("bo.java", 490)] {
        let fills = format!("java.util.Arrays.fill(new byte[{megabytes} << 20], (byte) 1);");
        folder.write(name, java(format!("{fills} System.out.print(word);").as_bytes()));
    }
    let run = marks(&folder, "sum ann.java bo.java --memory-limit 512 --time-limit 30");
    assert_eq!(scores(&run), [Some(100), Some(0)]);
}

#[test]
#[ignore = "needs Java"]
fn no_java_class_is_run_only_for_being_the_first() {
    let folder = Folder::new(&TESTS);
    let [brute, solver] = [("Brute", "word"), ("Solver", "0")].map(|(name, printed)| {
        let source = java(format!("System.out.print({printed});").as_bytes());
        String::from_utf8(source).unwrap().replace("Main", name)
    });
    folder.write("a.java", format!("{brute} {solver}"));
    folder.dwindle("test sum a.java", "").fails(3, &["several classes in a.java have a `main`"]);
    assert_eq!(scores(&marks(&folder, "sum a.java")), [None]);
    folder.write("a.java", format!("{brute} public {solver}"));
    assert_eq!(scores(&marks(&folder, "sum a.java")), [Some(0)]);
}

#[test]
#[ignore = "needs Pascal"]
fn a_lazarus_project_has_integers_of_32_bits() {
    let folder = Folder::new(&[("t/1.in", "70000"), ("t/1.ans", "70000")]);
    folder.write("a.lpr", "var n: integer; begin read(n); write(n) end.");
    assert_eq!(scores(&marks(&folder, "t a.lpr")), [Some(100)]);
}

#[test]
#[ignore = "needs Pascal"]
fn a_student_s_own_unit_is_built_anew() {
    let unit = "unit Util; interface const more = {$ifdef ONLINE_JUDGE} 0 {$else} 1 {$endif}; implementation end.";
    let class = [
        ("class/ann/sum.pas", "uses Util; var n: longint; begin read(n); write(n + more) end."),
        ("class/ann/util.pas", unit),
    ];
    let folder = Folder::new(&[&class[..], &TESTS].concat());
    let built = std::process::Command::new("fpc").arg(folder.file("class/ann/util.pas")).output();
    assert!(built.unwrap().status.success());
    assert_eq!(scores(&marks(&folder, "sum class")), [Some(100)]);
}

#[test]
#[ignore = "needs Java"]
fn a_java_module_s_declaration_is_no_second_source() {
    let files = [("class/ann/src/module-info.java", "module sum {}")];
    let folder = Folder::new(&[&files[..], &TESTS].concat());
    folder.write("class/ann/src/Echo.java", java(b"System.out.print(word);"));
    assert_eq!(scores(&marks(&folder, "sum class")), [Some(100)]);
}

#[test]
#[ignore = "needs Python"]
fn a_row_names_the_exception_of_a_crash() {
    let folder = Folder::new(&TESTS);
    folder.write("ann.py", "print(1 // 0)");
    folder.write("bo.py", b"# \xb2\xe2\nprint(input())");
    let rows = marks(&folder, "sum ann.py bo.py").output();
    assert!(rows.contains("; ZeroDivisionError: ") && rows.contains("; SyntaxError: "), "{rows}");
}

#[test]
#[ignore = "needs Python"]
fn a_missing_module_gives_no_score_even_if_its_error_is_caught() {
    let folder = Folder::new(&TESTS);
    for (module, fallback, score) in [
        ("not_installed.part", "exit('install it')", None),
        ("not_installed", "print(9); exit()", None),
        ("not_installed", "pass", Some(100)),
        ("os.path; exit()", "pass", Some(0)),
    ] {
        let source =
            format!("try: import {module}\nexcept ImportError: {fallback}\nprint(input())");
        folder.write("a.py", &source);
        assert_eq!(scores(&marks(&folder, "sum a.py")), [score], "{source}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_crash_that_confinement_causes_gives_no_score() {
    let folder = Folder::new(&TESTS);
    folder.write("ann.py", "import shutil\nopen('a', 'w')\nshutil.copy('a', 'b')\nprint(input())");
    let score = (!dwindle_judge::run::can_confine()).then_some(100);
    assert_eq!(scores(&marks(&folder, "sum ann.py")), [score]);
}

#[test]
#[ignore = "needs Python"]
fn a_classmate_s_file_is_no_module_unless_it_is_imported() {
    let class =
        [("class/ann.py", "import time; time.sleep(0)"), ("class/sleep.py", "print(input())")];
    let folder = Folder::new(&[&class[..], &TESTS].concat());
    assert_eq!(scores(&marks(&folder, "sum class")), [Some(0), Some(100)]);
}

#[test]
fn a_folder_with_only_hidden_work_is_not_empty() {
    let class = [("class/ann/.old/sum.rs", ""), ("class/bo/.DS_Store", "")];
    let folder = Folder::new(&[&class[..], &TESTS].concat());
    assert_eq!(scores(&marks(&folder, "sum class")), [None, Some(0)]);
}

#[test]
fn a_source_that_git_has_not_fetched_gets_no_score() {
    let pointer = [("a.rs", "version https://git-lfs.github.com/spec/v1\nsize 9")];
    let run = marks(&Folder::new(&[&pointer[..], &TESTS].concat()), "sum a.rs");
    assert_eq!(scores(&run), [None]);
}

#[test]
fn a_zip_file_with_only_a_link_is_not_empty() {
    let folder = Folder::new(&[&[("class/", "")][..], &TESTS].concat());
    let mut zip = ZipWriter::new(File::create(folder.file("class/ann.zip")).unwrap());
    zip.add_symlink("sum.rs", "../work/sum.rs", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
    assert_eq!(scores(&marks(&folder, "sum class")), [None]);
}

#[test]
fn a_student_s_program_has_a_home_and_a_user() {
    let looks = r#"std::env::var("USER").unwrap(); std::fs::write(std::env::var("HOME").unwrap() + "/log", "").unwrap();"#;
    let folder =
        Folder::new(&[&[("a.rs", &*rust(&format!("{looks} {ECHO}")))][..], &TESTS].concat());
    assert_eq!(scores(&marks(&folder, "sum a.rs")), [Some(100)]);
}

#[test]
fn a_contest_s_files_may_have_any_names() {
    let copies =
        r#"fn main() { std::fs::write("SUM.OUT", std::fs::read("SUM.INP").unwrap()).unwrap() }"#;
    let tests =
        [("t/1/SUM.INP", "1"), ("t/1/SUM.OUT", "1"), ("t/2/SUM.INP", "2"), ("t/2/SUM.OUT", "2")];
    let folder = Folder::new(&[&[("a.rs", copies)][..], &tests, &TESTS].concat());
    marks(&folder, "t a.rs --file-io SUM.INP,stdout").fails(2, &["both must be files"]);
    marks(&folder, "t a.rs --file-io SUM").fails(2, &["pass --file-io SUM.INP,SUM.OUT"]);
    assert_eq!(scores(&marks(&folder, "t a.rs --file-io SUM.INP,SUM.OUT")), [Some(100)]);
    if cfg!(target_os = "linux") {
        folder.write("a.rs", copies.replace(r#""SUM.OUT""#, r#"concat!("SUM", ".OUT")"#));
        assert_eq!(scores(&marks(&folder, "sum a.rs --file-io sum.inp,sum.out")), [Some(0)]);
        assert_eq!(
            scores(&marks(&folder, "sum a.rs --file-io sum.inp,sum.out --windows")),
            [Some(100)]
        );
        let joined = r#"format!("{}{}", "Sum", ".Inp")"#;
        folder.write("a.rs", copies.replace(r#""SUM.INP""#, joined));
        assert_eq!(
            scores(&marks(&folder, "sum a.rs --file-io sum.inp,sum.out --windows")),
            [Some(100)]
        );
        folder.write("a.rs", copies.replace(r#""SUM."#, r#"".\\sum."#));
        assert_eq!(
            scores(&marks(&folder, "sum a.rs --file-io sum.inp,sum.out --windows")),
            [Some(100)]
        );
    }
}
