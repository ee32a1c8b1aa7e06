//! The build cache saves builds, and is never stale.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{PATIENT_REPLAY, Report, folder_with, read};
use crate::support::{command, run};

/// `main` prints what `part` defines. The compiler is called through a script that counts builds.
fn follows_every_change(
    variable: &str,
    compiler: &str,
    main: (&str, &str),
    part: (&str, &str),
    flag: &str,
) {
    let script = |more| {
        format!(
            "#!/bin/sh\ncase \"$*\" in *sysroot*) exit;; *dep-info*) ;; *' -o '*) echo >> builds; esac\nexec {compiler} {more} \"$@\""
        )
    };
    let folder = folder_with(&[
        main,
        (part.0, &part.1.replace('@', "2")),
        ("compiler", &script("")),
        ("builds", ""),
    ]);
    let file = |name| folder.path().join(name);
    fs::set_permissions(file("compiler"), PermissionsExt::from_mode(0o755)).unwrap();
    let printed_and_builds = |flags: &str| {
        let mut stress =
            command(&format!("stress {PATIENT_REPLAY} --no-diagnose {} {flags}", main.0));
        stress.current_dir(&folder).env(variable, "./compiler").env("DWINDLE_CACHE", file("cache"));
        let report = Report::of(run(&mut stress, "1 5"), "wrong answer");
        (report.section("actual").parse::<u32>().unwrap(), read(file("builds")).len())
    };

    assert_eq!([printed_and_builds(""), printed_and_builds("")], [(2, 1), (2, 1)]);
    // The size and the date stay as they were.
    let modified = file(part.0).metadata().unwrap().modified().unwrap();
    fs::write(file(part.0), part.1.replace('@', "3")).unwrap();
    fs::File::options().write(true).open(file(part.0)).unwrap().set_modified(modified).unwrap();
    assert_eq!(printed_and_builds(""), (3, 2));
    assert_eq!(printed_and_builds(&format!("--flags {flag}")), (13, 3));
    fs::write(file("compiler"), script(flag)).unwrap();
    assert_eq!(printed_and_builds(""), (13, 4));
}

#[test]
fn rust() {
    let main =
        r#"mod part; fn main() { println!("{}", part::N + if cfg!(more) { 10 } else { 0 }); }"#;
    follows_every_change(
        "RUSTC",
        "rustc",
        ("a.rs", main),
        ("part.rs", "pub const N: u8 = @;"),
        "--cfg=more",
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    let main = "#include <stdio.h>\n#include \"part.h\"\n#ifndef MORE\n#define MORE 0\n#endif\n\
                int main(void) { printf(\"%d\", N + MORE); }";
    follows_every_change("CC", "cc", ("a.c", main), ("part.h", "#define N @"), "-DMORE=10");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_precompiled_header_hides_no_missing_include() {
    let source = "// No bits/stdc++.h here.\nint main() { std::cout << 1; }";
    super::stress_source(PATIENT_REPLAY, "a.cpp", source, "1 5").fails(3, &["a.cpp:2:", "cout"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn the_machine_s_trouble_is_neither_blamed_on_the_source_nor_kept() {
    let folder = folder_with(&[("a.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }")]);
    let stress = |limit| {
        let script =
            format!(r#"ulimit -f {limit}; exec "$0" stress {PATIENT_REPLAY} --no-diagnose a.c"#);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, crate::support::BINARY]).current_dir(&folder);
        run(shell.env("DWINDLE_CACHE", folder.path().join("cache")), "1 5")
    };
    stress("200").fails(3, &["cannot run the compiler"]);
    Report::clean(stress("unlimited"));
}
