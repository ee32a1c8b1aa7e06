//! The build cache saves builds, and is never stale.

#![cfg(unix)]

use super::PATIENT_REPLAY;
use crate::support::Folder;

/// `main` prints what `part` defines. The compiler is called through a script that counts builds.
fn follows_every_change(compiler: &str, main: (&str, &str), part: (&str, &str), flag: &str) {
    let count = r#"case "$*" in *sysroot*) exit;; *dep-info*) ;; *' -o '*) echo >> builds; esac"#;
    let script = |more| format!("#!/bin/sh\n{count}\nexec {compiler} {more} \"$@\"");
    let folder =
        Folder::new(&[main, (part.0, &part.1.replace('@', "2")), ("compiler", &script(""))]);
    folder.shell("chmod +x compiler", "").output();
    let setting = format!("{}=./compiler DWINDLE_CACHE=cache", compiler.to_uppercase());
    let stress = format!("{setting} dwindle stress {PATIENT_REPLAY} --no-diagnose {}", main.0);
    let printed_and_builds = |flags: &str| {
        let report = folder.shell(format!("{stress} {flags}"), "1 5").finds("wrong answer");
        (report.section("actual").parse::<u32>().unwrap(), folder.read("builds").len())
    };

    assert_eq!([printed_and_builds(""), printed_and_builds("")], [(2, 1), (2, 1)]);
    // The size and the date stay as they were.
    folder.shell(format!("touch -r {} date", part.0), "").output();
    folder.write(part.0, part.1.replace('@', "3"));
    folder.shell(format!("touch -r date {}", part.0), "").output();
    assert_eq!(printed_and_builds(""), (3, 2));
    assert_eq!(printed_and_builds(&format!("--flags {flag}")), (13, 3));
    folder.write("compiler", script(flag));
    assert_eq!(printed_and_builds(""), (13, 4));
}

#[test]
fn rust() {
    let main =
        r#"mod part; fn main() { println!("{}", part::N + if cfg!(more) { 10 } else { 0 }); }"#;
    let part = ("part.rs", "pub const N: u8 = @;");
    follows_every_change("rustc", ("a.rs", main), part, "--cfg=more");
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    let main = "#include <stdio.h>\n#include \"part.h\"\n#ifndef MORE\n#define MORE 0\n#endif\n\
                int main(void) { printf(\"%d\", N + MORE); }";
    follows_every_change("cc", ("a.c", main), ("part.h", "#define N @"), "-DMORE=10");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_precompiled_header_hides_no_missing_include() {
    let source = "#if 0\n#include <bits/stdc++.h>\n#endif\nint main() { std::cout << 1; }";
    super::stress_source(PATIENT_REPLAY, "a.cpp", source, "1 5").fails(3, &["a.cpp:4:", "cout"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_stale_precompiled_header_of_the_user_s_is_not_judged() {
    let main = "#include \"f.h\"\n#include <cstdio>\nint main() { std::printf(\"%d\", f()); }";
    let folder =
        Folder::new(&[("t/1.in", "1"), ("t/1.ans", "1"), ("f.h", "int f() { return 1; }")]);
    folder.shell("g++ -O2 -std=gnu++20 f.h", "").output();
    folder.write("f.h", "int f() { return 2; }");
    for start in ["", "#if 0\n#include <bits/stdc++.h>\n#endif\n"] {
        folder.write("a.cpp", format!("{start}{main}"));
        folder.dwindle("test t a.cpp", "").totals(1, "wrong answer");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn the_machine_s_trouble_is_neither_blamed_on_the_source_nor_kept() {
    let folder = Folder::new(&[("a.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }")]);
    let stress = format!("DWINDLE_CACHE=cache dwindle stress {PATIENT_REPLAY} --no-diagnose a.c");
    let stress = |limit| folder.shell(format!("ulimit -f {limit}; {stress}"), "1 5");
    stress("200").fails(3, &["cannot run the compiler"]);
    stress("unlimited").passes();
}

#[test]
fn a_cache_that_is_full_or_cannot_be_executed_stops_no_run() {
    // This compiler finds the cache full, and puts a folder where each program would go in it.
    let compiler = r#"case "$*" in *sysroot*) exit;; *cache/*) echo No space left on device; exit 1; esac
        for entry in $FULL; do [ -d "$entry" ] && mkdir -p "$entry/built.exe"; done; exec rustc "$@""#;
    let folder = Folder::new(&[
        ("a.rs", r#"fn main() { println!("1") }"#),
        ("rustc", &super::script(compiler)),
    ]);
    let stress = format!(
        "RUSTC=./rustc DWINDLE_CACHE=cache dwindle stress {PATIENT_REPLAY} --no-diagnose a.rs"
    );
    folder.shell(format!("FULL='cache/builds/[0-9a-f]*' {stress}"), "1 5").passes();
    folder.shell(&stress, "1 5").passes();
    folder.shell(format!("chmod -x cache/builds/*/built.exe && {stress}"), "1 5").passes();
}
