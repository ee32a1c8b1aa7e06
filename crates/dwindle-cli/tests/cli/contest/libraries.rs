//! The user's libraries reach every program that needs them, and expose nothing else.

#![cfg(unix)]

use serde_json::json;

use super::grade::columns;
use super::{grade_verb, script};
use crate::support::Folder;

const TEST: [(&str, &str); 2] = [("tests/1.in", ""), ("tests/1.out", "4")];

fn printing(header: &str, value: &str) -> String {
    format!("#include <stdio.h>\n{header}\nint main(void) {{ printf(\"%d\", {value}); }}")
}

fn scores(folder: &Folder, variables: &str, options: &str) -> serde_json::Value {
    let grade = format!("{variables} dwindle {} tests class --format json {options}", grade_verb());
    columns(&folder.shell(grade, "")).as_array().unwrap().iter().map(|row| row[1].clone()).collect()
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn students_get_the_teacher_s_headers_but_not_the_answers_beside_them() {
    let folder = Folder::new(
        &[
            &TEST[..],
            &[("lib/four/all", "#define FOUR 4"), ("linked/", ""), ("class/c.py", "print(4)")],
        ]
        .concat(),
    );
    folder.write("class/a.cpp", printing("#include <four/all>", "FOUR"));
    folder.write(
        "class/b.cpp",
        printing("", &format!("\n#include {:?}\n", folder.file("tests/1.out"))),
    );
    let thief = if dwindle_judge::run::can_confine() { 0 } else { 100 };
    for (variables, options) in
        [("", "--flags -Ilib"), ("", "--flags '-isystem lib -I.'"), ("CPLUS_INCLUDE_PATH=:lib", "")]
    {
        assert_eq!(scores(&folder, variables, options), json!([100, thief, 100]), "{options}");
    }
    std::os::unix::fs::symlink("../lib/four", folder.file("linked/four")).unwrap();
    assert_eq!(scores(&folder, "", "--flags -Ilinked"), json!([100, thief, 100]));
    let run = folder.dwindle(format!("{} tests class --flags '-I absent'", grade_verb()), "");
    run.fails(2, &["-Iabsent names no folder"]);
    folder.write("class/a.cpp", printing("#include <lib/four/all>", "FOUR"));
    assert_eq!(scores(&folder, "", "--flags '-I .'"), json!([100, thief, 100]));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python"]
fn students_get_the_teacher_s_python_packages_unless_those_hold_the_answers() {
    let student =
        [("class/a.py", "import two, more; print(two.N + more.N)"), ("lib/more.py", "N = 2")];
    let folder = Folder::new(&[&TEST[..], &student].concat());
    let base = "PYTHONUSERBASE=$PWD/user";
    let install =
        format!("to=$({base} python3 -m site --user-site); mkdir -p $to; echo N=2 > $to/two.py");
    folder.shell(install, "").output();
    assert_eq!(scores(&folder, &format!("{base} PYTHONPATH=:lib"), ""), json!([100]));
    folder
        .shell(format!("echo $PWD/lib > $({base} python3 -m site --user-site)/more.pth"), "")
        .output();
    assert_eq!(scores(&folder, base, ""), json!([100]));
    if dwindle_judge::run::can_confine() {
        assert_eq!(scores(&folder, &format!("{base} PYTHONPATH=lib:."), ""), json!([null]));
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_compiler_in_the_home_folder_exposes_nothing_there() {
    let folder = Folder::new(
        &[&TEST[..], &[("home/bin/mine", &script(r#"exec cc "$@""#)), ("class/", "")]].concat(),
    );
    for place in ["library", "lib", "bin"] {
        let secret = format!("home/{place}/secret.h");
        std::fs::create_dir_all(folder.file(&secret).with_file_name("")).unwrap();
        folder.write(&secret, "#define FOUR 4");
        folder.write(
            format!("class/{place}.c"),
            printing(&format!("#include {:?}", folder.file(secret)), "FOUR"),
        );
    }
    folder.write("class/right.c", printing("", "4"));
    let thief = if dwindle_judge::run::can_confine() { 0 } else { 100 };
    assert_eq!(scores(&folder, "CC=$PWD/home/bin/mine", ""), json!([thief, thief, thief, 100]));
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn the_jury_gets_the_include_paths_and_may_define_its_own_int64() {
    let reference = printing("#include <four>\ntypedef long long __int64;", "(int)(__int64)FOUR");
    let checker = "#include <four>\n#include <beside.h>\n\
                   int main(int, char** files) { int n = 0; std::ifstream(files[2]) >> n; return n != FOUR; }";
    let folder = Folder::new(&[
        ("lib/four", "#define FOUR 4"),
        ("jury/beside.h", "#include <fstream>"),
        ("jury/checker.cpp", checker),
        ("jury/brute.cpp", &reference),
        ("a.py", "print(4)"),
    ]);
    let jury = "--reference jury/brute.cpp --checker jury/checker.cpp";
    folder.dwindle(format!("stress n:1 a.py {jury} --flags '-I lib' --cases 1"), "").passes();
}
