//! `stress` builds source files.

use std::fs;
use std::process::Command;

use serde_json::json;

use super::class::scores;
use super::grade::columns;
use super::{PATIENT_REPLAY, grade_verb, marks, stress_source};
use crate::support::{Folder, command, run};

/// A name that a shell would split and run, and that a compiler would take for a flag.
const AWKWARD: &str = "-my $(solution) & it's";

fn stress(folder: &Folder, extension: &str, source: &str) -> Command {
    let name = format!("./{AWKWARD}.{extension}");
    folder.write(&name, source);
    let mut command = command(format!("stress {PATIENT_REPLAY} --no-diagnose"));
    command.arg(name).current_dir(folder.path()).env("TMPDIR", folder.path());
    command
}

/// `source` must print 1.
fn builds_runs_and_tidies_up(extension: &str, source: &str) {
    let folder = Folder::new(&[]);
    let report = run(&mut stress(&folder, extension, source), "2 1 1").finds("wrong output");
    assert_eq!(report.section("actual"), "1");

    let broken = run(&mut stress(&folder, extension, "unfinished ("), "1 1");
    broken.fails(3, &["cannot build"]);
    assert!(broken.stderr.to_lowercase().contains("unfinished"), "{broken:?}");
    assert_eq!(folder.len(), 1);
}

#[test]
fn rust() {
    builds_runs_and_tidies_up("rs", r#"fn main() { println!("1"); }"#);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    let source = "#include <cstdio>\nint main() { std::printf(\"%d\\n\", ONLINE_JUDGE); }";
    builds_runs_and_tidies_up("cpp", source);
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    let source = "#include <math.h>\n#include <stdio.h>\n\
                  int main(void) { volatile double x = 0; printf(\"%.0f\\n\", cos(x)); return 0; }";
    builds_runs_and_tidies_up("c", source);
}

#[test]
#[ignore = "needs Python"]
fn python() {
    builds_runs_and_tidies_up("py", "print(1)");
}

#[test]
#[ignore = "needs Java"]
fn java() {
    let main = "public static void main(String[] a) { System.out.println(1); }";
    let in_a_package = format!("\u{feff}package a.b; public class Mine {{ {main} }}");
    builds_runs_and_tidies_up("java", &in_a_package);

    let folder = Folder::new(&[]);
    let gbk_comment = b"// \xc2\xbc\xc8\xeb\n".as_slice();
    let source = [gbk_comment, format!("class A {{ {main} }}").as_bytes()].concat();
    folder.write("B.JAVA", source);
    folder.dwindle(format!("stress {PATIENT_REPLAY} B.JAVA"), "1 5").passes();

    folder
        .write("Queue.java", format!("import java.util.*; class Main {{ Queue<Long> q; {main} }}"));
    folder.dwindle(format!("stress {PATIENT_REPLAY} Queue.java"), "1 5").passes();
}

#[test]
#[ignore = "needs Free Pascal"]
fn pascal() {
    builds_runs_and_tidies_up("PAS", "begin {$ifdef ONLINE_JUDGE} writeln(1) {$endif} end.");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn flags_add_to_the_build_and_are_replayed() {
    let source = "#include <iostream>\nusing namespace std;\nint size = 2;\n\
                  int main() { cout << size; }";
    let options = format!("{PATIENT_REPLAY} --no-diagnose");
    let stress = |standard| {
        stress_source(format!("{options} --flags -std={standard}"), "A.CPP", source, "1 5")
    };
    stress("c++17").fails(3, &["cannot build A.CPP: A.CPP:4:", "ambiguous"]);
    stress("c++14").finds("wrong answer").says(&["--flags '-std=c++14' --no-diagnose A.CPP"]);
}

#[test]
fn a_source_for_another_standard_is_built_as_that() {
    let source = r#"fn main() { if let Some(one) = Some(1) && one == 1 { println!("1") } }"#;
    stress_source(PATIENT_REPLAY, "a.rs", source, "1 5").passes().says(&["built as: Rust 2024"]);
}

#[test]
#[ignore = "needs every language"]
fn the_user_s_own_headers_and_modules_work_and_online_judge_is_set() {
    let cpp = "#include \"one.h\"\nint main() { if (getenv(\"ONLINE_JUDGE\")) puts(ONE); }";
    let java = "class A { public static void main(String[] a) { System.out.println(One.ONE); } }";
    let folder = Folder::new(&[
        ("src/a.cpp", cpp),
        ("src/one.h", "#include <stdio.h>\n#include <stdlib.h>\n#define ONE \"1\""),
        ("src/a.rs", "mod one; fn main() { println!(\"{}\", one::ONE); }"),
        ("src/one.rs", "pub const ONE: u8 = 1;"),
        ("src/a.py", "import one, os\nassert os.environ['ONLINE_JUDGE']\nprint(one.ONE)"),
        ("src/one.py", "ONE = 1"),
        ("src/a.java", java),
        ("src/One.java", "class One { static int ONE = 1; }"),
        ("src/a.pas", "uses unit1; begin writeln(ONE) end."),
        ("src/unit1.pas", "unit unit1; interface const ONE = 1; implementation end."),
    ]);
    let stress = format!("stress {PATIENT_REPLAY} --no-diagnose");
    for extension in ["cpp", "rs", "py", "java", "pas"] {
        folder.dwindle(format!("{stress} src/a.{extension}"), "1 5").passes();
    }
    assert_eq!(fs::read_dir(folder.file("src")).unwrap().count(), 10);
}

#[test]
#[ignore = "needs every language"]
fn right_programs_pass_under_grade_s_confinement() {
    let c = r#"#include <stdio.h>
        int main(void) { int n; scanf("%d", &n); printf("%d", n + 1); }"#;
    let cpp = "#include <bits/stdc++.h>
        int main() { int n; std::cin >> n; std::thread([&] { std::cout << n + 1; }).join(); }";
    let java = "class E { public static void main(String[] a) {
        System.out.println(new java.util.Scanner(System.in).nextInt() + 1); } }";
    let python = "import collections, decimal, random\n\
        print(int(open('/dev/stdin').read()) + 1, file=open('/dev/stdout', 'w'))";
    let folder = Folder::new(&[
        ("tests/1.in", "3\n"),
        ("tests/1.out", "4\n"),
        ("class/a.c", c),
        ("class/b.cpp", cpp),
        ("class/c.rs", &super::rust("println!(\"{}\", v[0] + 1);")),
        ("class/d.pas", "var n: longint; begin read(n); writeln(n + 1) end."),
        ("class/e.java", java),
        ("class/f.py", python),
    ]);
    let grade = format!("{} tests class --time-limit 600s --format csv", grade_verb());
    let rows = folder.dwindle(grade, "").output();
    assert_eq!(rows.matches(",100,accepted,").count(), 6, "{rows}");
}

#[test]
fn a_flag_takes_the_place_of_ours() {
    let source = r#"#[cfg(ONLINE_JUDGE)] fn main() { let async = 1; println!("{}", async); }"#;
    let options = format!("{PATIENT_REPLAY} --flags --edition=2015");
    stress_source(&options, "old.RS", source, "1 5").passes();
}

#[test]
fn a_missing_tool_is_named_with_the_way_to_choose_another() {
    let folder = Folder::new(&[]);
    let variables = ["CXX", "CC", "RUSTC", "FPC", "JAVAC", "PYTHON"];
    for (extension, variable) in ["cpp", "c", "rs", "pas", "java", "py"].into_iter().zip(variables)
    {
        let run = run(stress(&folder, extension, "").env(variable, "no-such-tool"), "1 1");
        run.fails(3, &["cannot start no-such-tool", variable]);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
#[cfg(target_os = "linux")]
fn on_windows_int64_t_is_long_long_and_a_mark_with_a_wide_long_is_noted() {
    let source = |body: &str| {
        format!(
            "#include <cstdint>\n#include <iostream>\nusing std::int64_t;\n\
                 int main() {{ int64_t n; std::cin >> n; {body}; }}"
        )
    };
    let overloads = "void show(int x) {}\nvoid show(long x) {}\n";
    let folder = Folder::new(&[
        ("t/1.in", "5000000000"),
        ("t/1.out", "5000000000"),
        ("class/a.cpp", &source("std::cout << std::max(int64_t(n), 0LL)")),
        (
            "class/b.cpp",
            &source("long it = std::min(*new int64_t[1]{n}, INT64_MAX); std::cout << it"),
        ),
        ("class/c.cpp", &source("static_assert(sizeof(long) == 8); std::cout << n")),
        ("class/d.cpp", &(overloads.to_owned() + &source("long it = n; std::cout << it"))),
    ]);
    let run = marks(&folder, "t class --windows");
    assert_eq!(scores(&run), [Some(100), Some(0), None, Some(0)]);
    run.says(&["c.cpp: it was built with a `long` of 64 bits"]);
    folder.dwindle("test t class/c.cpp --windows", "").totals(4, "unchecked: passed 1 test, but");
    let report = folder.dwindle("stress t class/c.cpp --windows --no-diagnose", "");
    report.leaves_unchecked().says(&["not with the judge's `long`"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
#[cfg(target_os = "linux")]
fn on_windows_a_long_in_a_header_earns_no_mark() {
    let main = |name| {
        format!(
            "#include <iostream>\n#include {name}\nint main() {{ ll n; std::cin >> n; std::cout << n; }}"
        )
    };
    let folder = Folder::new(&[
        ("t/1.in", "5000000000"),
        ("t/1.out", "5000000000"),
        ("class/ann/main.cpp", &main("\"all.h\"")),
        ("class/ann/all.h", "#include \"lib/types.h\""),
        ("class/ann/lib/types.h", "typedef long ll;"),
        ("class/bo $ #2/main.cpp", &main("\"types.h\"")),
        ("class/bo $ #2/types.h", "typedef long long ll;"),
        ("class/bo $ #2/unused.h", "long unused;"),
        ("class/cy.cpp", &main("<course.h>")),
        ("include/course.h", "using ll = long;"),
    ]);
    let run = marks(&folder, "t class --windows --flags -Iinclude");
    assert_eq!(scores(&run), [None, Some(100), None]);
    folder.dwindle("test t class/ann/main.cpp --windows", "").totals(4, "unchecked");
}

#[test]
#[ignore = "needs a C++ compiler and Java"]
fn a_package_of_several_files_builds_and_so_does_cpp_in_a_capital_c() {
    let main =
        "package a.b; public class Main { public static void main(String[] x) { Help.print(); } }";
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "1"),
        ("class/ann/a/b/Main.java", main),
        (
            "class/ann/a/b/Help.java",
            "package a.b; class Help { static void print() { System.out.print(1); } }",
        ),
        ("class/bo.C", "#include <iostream>\nint main() { std::cout << 1; }"),
    ]);
    let rows = columns(&marks(&folder, "sum class"));
    assert_eq!([&rows[0][1], &rows[1][1]], [&json!(100); 2]);
}
