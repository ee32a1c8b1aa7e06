//! `dwindle source`. Unit tests beside the solutions compare them with the library.

use super::programs::rustc;
use super::{PROBLEMS, UNHURRIED};
use crate::support::{dwindle, dwindle_in, run};

#[test]
fn the_solutions_compile_without_a_warning_in_every_edition() {
    let folder = tempfile::tempdir().unwrap();
    for problem in PROBLEMS {
        let source = dwindle(&format!("source {problem}"), "").output();
        for edition in ["2018", "2021", "2024"] {
            let flags = ["-", "--emit=metadata", "-Dwarnings", "--edition", edition, "--out-dir"];
            let compiled = run(rustc().args(flags).arg(folder.path()), &source);
            assert_eq!(compiled.status, Some(0), "{problem}, {edition}: {}", compiled.stderr);
        }
    }
}

#[test]
fn the_solutions_survive_stress() {
    let folder = tempfile::tempdir().unwrap();
    for problem in PROBLEMS {
        dwindle_in(&folder, &format!("source {problem} -o main.rs"), "").output();
        let stress = format!("stress {problem} main.rs {UNHURRIED} --cases 100");
        assert!(dwindle_in(&folder, &stress, "").output().starts_with("ok: "));
    }
}
