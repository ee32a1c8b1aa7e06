//! Small inputs run in forks of a program that has already started.

use super::jury::ECHO;
use super::rust;
use crate::support::{Folder, Run};

/// Echoes n, but only if `is_right` holds where n is 7. `first` comes before it reads.
fn echo_if(first: &str, is_right: &str) -> String {
    let body = format!(r#"println!("{{}}", if v[0] != 7 || {is_right} {{ v[0] }} else {{ 0 }});"#);
    rust(&body).replacen("main() {", &format!("main() {{ let id = std::process::id(); {first};"), 1)
}

const IS_FORK: &str = "id != std::process::id()";

fn stress(folder: &Folder, programs: &str) -> Run {
    folder.dwindle(format!("stress n:20 {programs} --no-diagnose"), "")
}

#[test]
fn a_failure_in_a_fork_alone_neither_fails_nor_passes_a_program() {
    let folder = Folder::new(&[
        ("right.rs", &rust(ECHO)),
        ("forked.rs", &echo_if("", IS_FORK)),
        ("plain.rs", &echo_if("", &format!("!({IS_FORK})"))),
    ]);
    let can_fork = dwindle_judge::run::can_confine();
    let run = stress(&folder, "forked.rs --reference right.rs");
    assert_eq!(run.status, Some(if can_fork { 0 } else { 1 }), "{run:#?}");
    stress(&folder, "forked.rs --reference right.rs --unconfined").finds("wrong answer");
    for programs in ["plain.rs --reference right.rs", "right.rs --reference plain.rs"] {
        let run = stress(&folder, programs);
        if can_fork {
            assert_eq!(run.leaves_unchecked().section("input"), "7");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_is_freed_before_the_input_is_read_counts() {
    let table = "drop(std::hint::black_box(vec![1_u8; 80 << 20]))";
    let generator = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()) }"#;
    let folder = Folder::new(&[
        ("a.rs", &echo_if(table, "true")),
        ("right.rs", &rust(ECHO)),
        ("gen.rs", generator),
    ]);
    let flags = "--memory-limit 64 --cases 30 --shrink-time 0 --no-diagnose";
    folder
        .dwindle(format!("stress gen.rs a.rs --reference right.rs {flags}"), "")
        .finds("too much memory");
}

#[test]
#[ignore = "needs Python"]
fn a_sleep_before_the_input_is_read_counts() {
    let folder = Folder::new(&[
        ("a.py", "import time\ntime.sleep(2)\nprint(input())"),
        ("right.py", "print(input())"),
        ("gen.py", "import sys\nprint(sys.argv[1])"),
    ]);
    let flags = "--time-limit 0.2 --cases 30 --shrink-time 0";
    folder
        .dwindle(format!("stress gen.py a.py --reference right.py {flags}"), "")
        .finds("time-out");
}

#[test]
fn no_fork_sees_what_another_has_left_or_writes_outside() {
    let folder = Folder::new(&[("right.rs", &rust(ECHO))]);
    let outside = folder.file("outside");
    // Each is true only if an earlier run has left a trace, or if confinement has a gap.
    let traces = [
        ("", r#"has_seen("file", || std::fs::write("file", "").unwrap())"#.into()),
        ("", r#"has_seen("folder", || std::fs::create_dir("folder").unwrap())"#.into()),
        (
            "use std::io::Seek; let mut own = std::fs::File::open(std::env::current_exe().unwrap()).unwrap()",
            "own.seek(std::io::SeekFrom::Current(1)).unwrap() > 1".into(),
        ),
        ("", r#"std::fs::metadata("/dev/stdout").unwrap().len() > 0"#.into()),
        ("", format!(r#"std::fs::write({outside:?}, "").is_ok()"#)),
    ];
    let has_seen = "fn has_seen(name: &str, leave: impl Fn()) -> bool { \
                    std::path::Path::new(name).exists() || { leave(); false } }";
    for (first, is_seen) in traces {
        let source = echo_if(first, "is_seen")
            .replace("println", &format!("let is_seen = {is_seen}; println"));
        folder.write("a.rs", source + has_seen);
        let report = stress(&folder, "a.rs --reference right.rs").finds("wrong answer");
        assert_eq!(report.section("input"), "7", "{is_seen}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_is_forked_and_keeps_its_status_and_its_open_files() {
    let forked = "import os\nid = os.getpid()\nn = int(open('sum.in').read())\nout = open('sum.out', 'w')\n\
                  def unused(): pass\nout.write(str(n if n != 7 or id != os.getpid() else 0))";
    let folder = Folder::new(&[
        ("right.py", "import os\nprint(int(os.read(0, os.fstat(0).st_size)))"),
        ("status.py", "n = input()\nprint(n)\nraise SystemExit(3 if n == '7' else 0)"),
        ("forked.py", forked),
    ]);
    stress(&folder, "status.py --reference right.py").finds("crash: exit status: 3");
    if dwindle_judge::run::can_confine() {
        stress(&folder, "forked.py --reference right.py --file-io sum").passes();
    }
}

#[test]
#[ignore = "needs Python"]
fn each_fork_draws_its_own_seed() {
    let by_chance = "import random\nprint(int(input()) + (random.randrange(30) == 0))";
    let folder = Folder::new(&[("right.py", "print(input())"), ("a.py", by_chance)]);
    let run = folder
        .dwindle("stress n:2000 a.py --reference right.py --search-time 3600 --shrink-time 0", "");
    assert!(matches!(run.status, Some(1 | 4)), "{run:#?}");
}

#[test]
fn a_file_that_the_shell_left_open_is_not_inherited() {
    let writes = "use std::{io::Write, os::fd::FromRawFd}; \
                  let mut file = std::mem::ManuallyDrop::new(unsafe { std::fs::File::from_raw_fd(5) }); \
                  file.write(b\"x\");";
    let folder =
        Folder::new(&[("a.rs", &rust(&format!("{writes} {ECHO}"))), ("right.rs", &rust(ECHO))]);
    folder.shell("dwindle stress n:2 a.rs --reference right.rs --no-diagnose 5> open", "").passes();
    assert_eq!(folder.read("open").is_empty(), dwindle_judge::run::can_confine());
}
