//! Running a program that may do anything but finish, and measuring what it uses.
//!
//! Outside a dialogue its standard streams are files, as on a judge, so nothing here can block on it.
//! It is killed with all that it started, however the run ends.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod confine;
mod dialogue;
#[cfg(unix)]
mod family;
#[cfg(windows)]
mod job;
mod limits;
mod link;
mod meter;
mod screening;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod server;
pub mod status;
#[cfg(target_os = "linux")]
mod survey;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod syscalls;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod template;
mod transcript;
#[cfg(unix)]
pub mod warden;
#[cfg(unix)]
mod watch;
#[cfg(unix)]
mod wire;
mod workspace;

use std::ffi::OsString;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, io};

use serde::{Deserialize, Serialize};

pub use self::confine::can_confine;
pub use self::dialogue::{Closing, Dialogue, converse};
#[cfg(windows)]
use self::job::{OwnWarden, supervise};
pub use self::limits::{
    Cutoffs, Limits, MOST_FILES, MOST_PROCESSES, MOST_THREADS, MOST_WRITTEN, Stop, Timer, Usage,
};
pub use self::link::Link;
pub use self::meter::{metered, spent};
pub use self::screening::{WorkspacePool, is_screening, screen};
pub use self::transcript::Transcript;
#[cfg(unix)]
use self::warden::{OwnWarden, supervise};
pub use self::workspace::Workspace;
use crate::{Error, Result, interrupt};

/// How often a running program is measured.
const PERIOD: Duration = Duration::from_millis(10);

const CAN_FORK: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));

/// All that a program of someone else's learns of our environment. Windows needs the second.
const SHARED_VARIABLES: [&str; 2] = ["PATH", "SYSTEMROOT"];

/// One run, as it is sent to a warden. Paths are `OsString`s, which serde takes in any encoding.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// Never empty.
    pub command: Vec<OsString>,
    /// For a fork server, this word goes into the command at this position. It is a script that calls
    /// `sched_yield` once the interpreter has started, and then runs the next word.
    pub launcher: Option<(usize, OsString)>,
    pub environment: Vec<(OsString, OsString)>,
    /// Whether the rest of our environment is withheld.
    pub hides_environment: bool,
    /// Where it starts, if not in our own folder.
    pub folder: Option<OsString>,
    pub confinement: Option<Confinement>,
    pub cutoffs: Cutoffs,
}

/// What a confined program may reach, besides its workspace.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Confinement {
    pub readable: Vec<OsString>,
    pub writable: Vec<OsString>,
    /// Whether it may not change how SIGCHLD is handled. The kernel discards the processor time of
    /// a child whose parent ignores that signal.
    pub keeps_children_counted: bool,
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// Only its two ends, if it is long.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    Stopped(Stop),
}

/// How a run went, or why it says nothing of the program.
type Outcome = std::result::Result<(Ending, Usage), String>;

impl Job {
    pub fn set(&mut self, variable: &str, value: impl Into<OsString>) {
        self.environment.push((variable.into(), value.into()));
    }

    /// Lets it read `path` even if it is confined.
    pub fn allow_reading(&mut self, path: impl Into<OsString>) {
        if let Some(confinement) = &mut self.confinement {
            confinement.readable.push(path.into());
        }
    }

    /// Starts it in the workspace's empty folder, which takes its temporary files too.
    pub fn start_in(&mut self, workspace: &Workspace) {
        self.folder = Some(workspace.folder().into());
        self.keep_temporary_files_in(workspace);
    }

    pub fn keep_temporary_files_in(&mut self, workspace: &Workspace) {
        let variables = if cfg!(windows) { &["TMPDIR", "TMP", "TEMP"][..] } else { &["TMPDIR"] };
        variables.iter().for_each(|variable| self.set(variable, workspace.folder()));
    }

    pub fn run(&self, workspace: &Workspace) -> Result<Run> {
        let _hold = interrupt::hold();
        let outcome = supervise(self, workspace);
        // On Windows, Ctrl-C reaches the program too, and would look like a crash.
        if interrupt::is_pending() {
            return Err(Error::Interrupted);
        }
        let (ending, usage) =
            outcome.map_err(Error::cannot("watch the program"))?.map_err(Error::system)?;
        meter::charge(usage.cost + usage.asleep);
        let streams = workspace.outputs(self.cutoffs.output);
        let (stdout, stderr) = streams.map_err(Error::cannot("read a temporary file"))?;
        let is_flood = stdout.len() as u64 > self.cutoffs.output;
        let ending = if is_flood { Ending::Stopped(Stop::Output) } else { ending };
        Ok(Run { ending, usage, stdout, stderr })
    }

    fn process(&self, [stdin, stdout, stderr]: [Stdio; 3]) -> Command {
        let mut process = Command::new(&self.command[0]);
        process.args(&self.command[1..]);
        if self.hides_environment {
            let shared =
                SHARED_VARIABLES.into_iter().filter_map(|name| Some((name, env::var_os(name)?)));
            process.env_clear().envs(shared).env("LANG", "C.UTF-8");
        }
        process.envs(self.environment.iter().map(|(name, value)| (name, value)));
        if let Some(folder) = &self.folder {
            process.current_dir(folder);
        }
        process.stdin(stdin).stdout(stdout).stderr(stderr);
        process
    }

    fn cannot_start(&self, error: &io::Error) -> String {
        format!("cannot start {}: {error}", self.command[0].display())
    }
}

impl Run {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod confine {
    pub fn can_confine() -> bool {
        false
    }

    #[cfg(unix)]
    pub fn arrange(
        _: &mut std::process::Command,
        _: &super::Confinement,
        _: &std::path::Path,
    ) -> std::io::Result<()> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(unix, not(all(target_os = "linux", target_arch = "x86_64"))))]
mod server {
    use super::{Job, family::Family, watch::Watcher};

    pub fn current_core() -> usize {
        0
    }

    #[derive(Default)]
    pub struct ForkServer(());

    impl ForkServer {
        pub fn fork(
            &mut self,
            _: &Job,
            _: &std::path::Path,
            _: usize,
            _: &Watcher,
        ) -> Option<Family> {
            None
        }
    }
}
