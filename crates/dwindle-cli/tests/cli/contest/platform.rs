//! Verdicts are the same on every system and with every compiler, and what we print can be pasted.

use std::path::Path;

use super::{PATIENT_REPLAY, QUICK, stress_source};
use crate::support::{Folder, Run, command, run};

/// An input whose answer is 1.
const ONE: &str = "1 5";

/// `body` is on line 4.
fn cpp(body: &str) -> String {
    format!(
        "#include <bits/stdc++.h>\n#define END (int*) &all[3]\nusing namespace std; int deep(int n) {{ volatile char pad[99] = {{}}; \
         return n ? deep(n - 1) + pad[0] : 0; }} int main(int one, char**) {{\n{body}\nputs(\"1\"); }}"
    )
}

fn replay(body: &str) -> Run {
    stress_source(PATIENT_REPLAY, "a.cpp", &cpp(body), ONE)
}

#[test]
#[ignore = "needs a C++ compiler"]
fn deep_recursion_passes_and_so_does_memory_that_is_never_touched() {
    replay("static volatile char unused[400 << 20]; unused[one] = deep(1000000 * one);").passes();
}

#[test]
#[ignore = "needs a C++ compiler"]
fn memory_and_processor_time_are_measured() {
    let hoard = "vector<char> all(400 << 20, one); for (int i = 0; i < 9; i++) one += count(all.begin(), all.end(), i);";
    replay(&format!("{hoard} if (one == 0) return 1;"))
        .finds("too much memory: over the memory limit of 256 MB");

    let timed = |body| {
        stress_source("queue --replay - --time-limit 0.5 --no-diagnose", "a.cpp", &cpp(body), ONE)
    };
    timed("this_thread::sleep_for(chrono::milliseconds(800));").passes();
    timed("this_thread::sleep_for(chrono::seconds(600));").finds("time-out: asleep or blocked");
    timed("for (volatile int turn = 1; turn;) {}").finds("time-out: over the time limit");
}

/// `compiler` takes the place of the usual one. One program has every fault, each on a line of its own.
fn faults_are_named(compiler: Option<&Path>) {
    let faults = [
        ("vector<int> v(3); v[2 + one] = 1;", "out of bounds", "out of bounds"),
        ("vector<int> v(3); v[3 + one] = 1;", "out of bounds", "bounds"),
        ("volatile int a[3] = {}; one = a[2 + one];", "out of bounds", "index 3 out of"),
        (
            "vector<int> v(2, 2e9 * one); cout << accumulate(v.begin(), v.end(), 0);",
            "wrong",
            "2000000000 + 2000000000",
        ),
        (
            "volatile long long x = -5e9; cout << x * 4000000000LL;",
            "wrong",
            "-5000000000 * 4000000000",
        ),
        ("cout << (1 << 39 * one);", "wrong", "shift exponent 39"),
        ("volatile int zero = one - 1; cout << 7 / zero;", "", "by zero"),
        ("assert(one == 2);", "crash", "the assertion `one == 2` failed"),
        ("vector<int>().at(one);", "crash", "std::out_of_range"),
        ("*(volatile int*)(size_t)(one - 1) = 1;", "crash", "null pointer"),
    ];
    let mut body =
        "int line; cin >> line >> line; vector<int> all(3); fill(all.data(), END, one);".to_owned();
    body.extend(
        (5..).zip(faults).map(|(line, (code, ..))| format!("\nif (line == {line}) {{ {code} }}")),
    );
    let folder = Folder::new(&[("a.cpp", &cpp(&body))]);
    let replay = |line| {
        let mut command = command(format!("stress {PATIENT_REPLAY} a.cpp"));
        run(
            command.envs(compiler.map(|it| ("CXX", it))).current_dir(folder.path()),
            format!("1 {line}"),
        )
    };
    replay(4).passes().lacks("warning: no test");
    for (line, (_, verdict, cause)) in (5..).zip(faults) {
        let report = replay(line).finds(verdict);
        let is_named = |it: &str| it.starts_with(&format!("a.cpp:{line}: ")) && it.contains(cause);
        assert!(report.section("cause").lines().any(is_named), "{report:?}");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_fault_is_named_with_its_line() {
    faults_are_named(None);
}

#[test]
#[ignore = "needs GCC"]
#[cfg(target_os = "linux")]
fn so_it_is_if_the_sanitizers_are_missing() {
    let script = super::script(r#"case "$*" in *sanitize=address*) exit 1; esac; exec g++ "$@""#);
    let tools = Folder::new(&[("plain", &script)]);
    faults_are_named(Some(&tools.file("plain")));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_header_of_everything_has_what_contestants_use() {
    let body = "map<string, bitset<9>> m; priority_queue<int> q; cout << setprecision(9);\n\
                assert(__gcd(12 * one, 18) == 6 && __gcd(1LL << 40, 6LL) == 2 && __lg(9 * one) == 3);";
    replay(body).passes();
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_reference_whose_int_cannot_hold_the_input_is_not_believed() {
    let reading = |kind| cpp(&format!("{kind} n; cin >> n; cout << n % 10 << ' ';"));
    let folder = Folder::new(&[("a.cpp", &reading("long long")), ("brute.cpp", &reading("int"))]);
    let run =
        folder.dwindle("stress n:1e18 a.cpp --reference brute.cpp --replay -", "5000000000\n");
    run.fails(3, &["the reference brute.cpp failed", "does not fit"]);
}

#[test]
#[ignore = "needs GCC"]
#[cfg(unix)]
fn an_old_compiler_s_standard_is_named_and_not_advised() {
    // It answers as GCC 5 does.
    let old = r#"case "$*" in
        *++2[ab]*) echo "unrecognized option: $*" >&2; exit 1;;
        *++17*-dM*) echo '#define __cplusplus 201500L';;
        *) exec g++ "$@";;
        esac"#;
    let folder = Folder::new(&[
        ("old", &super::script(old)),
        ("a.cpp", "#include <cstdio>\nint main() { puts(\"1\"); }"),
        ("b.cpp", "consteval int main() {}"),
    ]);
    let stress = |name| {
        folder.shell(format!("CXX=./old dwindle stress {PATIENT_REPLAY} --no-diagnose {name}"), ONE)
    };
    let report = stress("a.cpp").passes();
    assert_eq!(
        report.line("built as"),
        "C++14 with parts of C++17, the newest that this compiler has"
    );
    stress("b.cpp").fails(3, &["b.cpp:1:", "this compiler has only C++14 with parts of C++17"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
#[cfg(windows)]
fn a_crash_is_named_in_words() {
    let crash = |body| {
        stress_source(
            format!("{PATIENT_REPLAY} --no-diagnose --memory-limit 300"),
            "a.cpp",
            &cpp(body),
            ONE,
        )
    };
    crash("*(volatile int*)(size_t)one = 1;").finds("crash: an access violation");
    crash("volatile int zero = 0; cout << 7 / zero;").finds("crash: a division by zero");
    crash("abort();").finds("crash: it aborted");
}

#[test]
#[ignore = "needs Python"]
fn python_recurses_deeply_and_speaks_utf_8() {
    let source = "import functools, signal, sys\nsignal.signal(signal.SIGINT, signal.SIG_DFL)\nsys.setrecursionlimit(10**6)\n\
                  deep = functools.lru_cache(None)(lambda n: n and deep(n - 1))\n\
                  print(len(input()), '队', deep(50000))\nsys.exit()";
    let folder = Folder::new(&[("a.py", source), ("t/1.in", "排队\n"), ("t/1.ans", "2 队 0\n")]);
    folder.dwindle("test t a.py --time-limit 600s", "").totals(0, "ok");
    folder.write("a.py", "while True: pass");
    folder
        .dwindle("test t a.py --time-limit 0.5", "")
        .totals(1, "time-out")
        .says(&["over the time limit"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn c_prints_a_long_double() {
    let source = "#include <stdio.h>\nint main(void) { printf(\"%.0Lf\", 1.0L); }";
    stress_source(PATIENT_REPLAY, "a.c", source, ONE).passes();
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn any_folder_name_works_and_the_replay_line_can_be_pasted() {
    let mine = "#include <iostream>\n#include \"two.h\"\nint main() { std::cout << TWO; }";
    for (name, description) in
        [("张三 的 作业", "n:10^2 where n%2==0 and n<9"), ("a $b & 'c'", r#"n:9 d:{"x","y"}"#)]
    {
        let file = |file| format!("{name}/{file}");
        let folder = Folder::new(&[
            (&file("我的 解.cpp"), mine),
            (&file("two.h"), "#define TWO 2"),
            (&file("暴力.py"), "print(input().split()[0])"),
        ]);
        let mut stress = command(format!("{QUICK} --time-limit 600s"));
        stress.args([description, &file("我的 解.cpp"), "--reference", &file("暴力.py")]);
        stress.envs(["TMPDIR", "TMP"].map(|variable| (variable, folder.file(name))));
        let first = run(stress.current_dir(folder.path()), "").finds("wrong answer");
        let again = folder.shell(first.line("replay"), "").finds("wrong answer");
        assert_eq!(again.section("input"), first.section("input"));
    }
}

#[test]
#[cfg(windows)]
fn single_quotes_get_advice_and_wildcards_are_expanded() {
    let folder = Folder::new(&[("only.txt", "2 1 1")]);
    folder.shell("dwindle gen 'n:9; a[n]:9'", "").fails(2, &["only double quotes"]);
    assert_eq!(folder.shell("dwindle solve queue *.txt", "").output(), "1 2\n");
}
