//! Where answers go, and what happens when they cannot.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Stdio;

use crate::support::{Run, command, dwindle_in, run};

fn solve_into(path: &Path, input: &str) -> Run {
    run(command("solve queue -o").arg(path), input)
}

fn many_people() -> String {
    format!("100000\n{}", "1 ".repeat(100_000))
}

#[test]
fn a_file_is_replaced_only_by_a_whole_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answer");
    solve_into(&path, "2 1").fails(1, &["announced"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    fs::write(&path, "an older and longer answer").unwrap();
    solve_into(&path, "2 1").fails(1, &["announced"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "an older and longer answer");

    assert_eq!(solve_into(&path, "2 5 1").output(), "");
    assert_eq!(fs::read_to_string(&path).unwrap(), "2 1\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_input_may_be_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("both");
    fs::write(&path, "2 5 1").unwrap();
    dwindle_in(&folder, "solve queue both -o both", "").output();
    assert_eq!(fs::read_to_string(&path).unwrap(), "2 1\n");
}

#[test]
fn a_name_may_be_as_long_as_the_system_allows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("n".repeat(255));
    for (input, answer) in [("1 1", "1\n"), ("2 5 1", "2 1\n")] {
        solve_into(&path, input).output();
        assert_eq!(fs::read_to_string(&path).unwrap(), answer);
    }
    solve_into(&folder.path().join("n".repeat(256)), "unread").fails(1, &["cannot write"]);
}

#[test]
fn a_path_that_cannot_be_written() {
    let folder = tempfile::tempdir().unwrap();
    for path in ["", "missing/answer", "missing/"] {
        solve_into(&folder.path().join(path), "1 1").fails(1, &["cannot write"]);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut command = command("solve queue");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(many_people().as_bytes()).unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    let ending = child.wait_with_output().unwrap();
    assert_eq!((ending.status.code(), ending.stderr), (Some(0), vec![]));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;
    use crate::support::BINARY;

    /// Runs a script in which `$0` is the binary and `$1` the path.
    fn shell(script: &str, path: &Path, input: &str) -> Run {
        run(Command::new("sh").args(["-c", script, BINARY]).arg(path), input)
    }

    #[test]
    fn a_full_disk_is_an_error() {
        let full = Path::new("/dev/full");
        solve_into(full, "1 1").fails(1, &["cannot write /dev/full", "No space"]);
        for line in ["solve queue", "--help", "--version"] {
            shell(&format!(r#""$0" {line} > "$1""#), full, "1 1")
                .fails(1, &["cannot write standard output"]);
        }
    }

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("answer");
        fs::write(&path, "old").unwrap();
        let script = r#"trap "" XFSZ; ulimit -f 8; exec "$0" solve queue -o "$1""#;
        shell(script, &path, &many_people()).fails(1, &["cannot write"]);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn links_and_permissions_survive() {
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        symlink("target", &link).unwrap();
        solve_into(&link, "1 1").output();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        solve_into(&link, "2 5 1").output();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&target).unwrap(), "2 1\n");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    }

    /// Root may do anything, so it plays another user.
    #[test]
    #[ignore = "needs root"]
    fn a_file_keeps_its_group_or_is_refused_before_the_work() {
        const USER: u32 = 4001;
        const TEAM: u32 = 4002;
        const STRANGERS: u32 = 4003;
        let home = tempfile::tempdir().unwrap();
        let set_mode =
            |path: &Path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode));
        set_mode(home.path(), 0o755).unwrap();
        let binary = home.path().join("dwindle");
        run(Command::new("cp").arg(BINARY).arg(&binary), "").output();

        // A set-group-id folder gives new files its own group, and not the user's.
        for (folder_mode, group, refusal) in [
            (0o2777, TEAM, None),
            (0o777, STRANGERS, Some("could not keep its group")),
            (0o755, TEAM, Some("its folder is read-only")),
            (0o1777, TEAM, Some("lets only its owner")),
        ] {
            let folder = tempfile::tempdir_in(&home).unwrap();
            let path = folder.path().join("answer");
            fs::write(&path, "old").unwrap();
            chown(&path, None, Some(group)).unwrap();
            set_mode(&path, 0o666).and(set_mode(folder.path(), folder_mode)).unwrap();
            let mut solve = Command::new(&binary);
            solve.args(["solve", "queue", "-o"]).arg(&path).uid(USER).gid(TEAM);
            match refusal {
                Some(cause) => run(&mut solve, "unread").fails(1, &["cannot write", cause]),
                None => drop(run(&mut solve, "1 1").output()),
            }
            let content = if refusal.is_some() { "old" } else { "1\n" };
            assert_eq!(fs::read_to_string(&path).unwrap(), content);
            assert_eq!(fs::metadata(&path).unwrap().gid(), group);
        }
    }

    #[test]
    fn an_open_descriptor_by_name_is_appended_to() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        for descriptor in ["stdout >>", "stderr 2>>", "fd/3 3>>"] {
            fs::write(&path, "kept\n").unwrap();
            shell(&format!(r#""$0" solve queue -o /dev/{descriptor} "$1""#), &path, "1 1").output();
            assert_eq!(fs::read_to_string(&path).unwrap(), "kept\n1\n", "{descriptor}");
        }
    }
}
