//! A second `dwindle` process that stands between us and each program, on Unix.
//!
//! It is small, and a child's peak memory is counted from its parent's size. It has no other
//! children, so all that it adopts or reaps belongs to the program. And it outlives even `kill -9`
//! of us for long enough to kill them.
//!
//! Its standard input is a socket. When our end closes, it stops the program; then it reports there.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::thread;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::family::Family;
use super::{Cutoffs, Ending, Outcome, PERIOD, Pipes, Stop, Usage, pause};

/// The first argument of a warden. The cutoffs, the input and the command follow.
pub const FLAG: &str = "--as-warden";

/// An [`Outcome`] as it is sent: a raw wait status, unless the program was stopped.
type Report = Result<(Result<i32, Stop>, Usage), String>;

pub(super) fn supervise(
    command: Command,
    input: Option<&Path>,
    pipes: Pipes,
    cutoffs: Cutoffs,
    is_unwanted: impl Fn() -> bool,
) -> io::Result<Outcome> {
    let (mut line, far_end) = UnixStream::pair()?;
    line.set_read_timeout(Some(PERIOD))?;
    let mut warden =
        around(&command, input, pipes, cutoffs)?.stdin(OwnedFd::from(far_end)).spawn()?;
    let mut report = Vec::new();
    while line.read_to_end(&mut report).is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
        if is_unwanted() {
            // This fails only if the warden has gone already.
            let _ = line.shutdown(Shutdown::Write);
        }
    }
    let status = warden.wait()?;
    // A program can kill its parent, and then that is how it ended.
    let report: Report =
        serde_json::from_slice(&report).unwrap_or(Ok((Ok(status.into_raw()), Usage::default())));
    let exited = |status| Ending::Exited(ExitStatus::from_raw(status));
    Ok(report.map(|(ending, usage)| (ending.map_or_else(Ending::Stopped, exited), usage)))
}

/// The program inherits its folder, its environment and its pipes from the warden.
fn around(
    command: &Command,
    input: Option<&Path>,
    [stdout, stderr]: Pipes,
    cutoffs: Cutoffs,
) -> io::Result<Command> {
    let mut warden = Command::new(env::current_exe()?);
    warden.args([FLAG, &serde_json::to_string(&cutoffs)?]);
    warden.arg(input.unwrap_or("/dev/null".as_ref()));
    warden.arg(command.get_program()).args(command.get_args());
    warden.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    if let Some(folder) = command.get_current_dir() {
        warden.current_dir(folder);
    }
    // In a group of its own, it is out of reach of Ctrl-C.
    warden.stdout(stdout).stderr(stderr).process_group(0);
    Ok(warden)
}

/// The whole life of a warden. `orders` are its arguments after [`FLAG`].
pub fn serve(orders: &[OsString]) -> io::Result<()> {
    let [cutoffs, input, program, arguments @ ..] = orders else {
        return Err(ErrorKind::InvalidInput.into());
    };
    let cutoffs: Cutoffs = serde_json::from_slice(cutoffs.as_encoded_bytes())?;
    let line = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    line.set_nonblocking(true)?;

    // Where a limit cannot be moved, the program runs with ours.
    let _ = lower_or_raise(Resource::Core, 0);
    let _ = cutoffs.stack.map(|bytes| lower_or_raise(Resource::Stack, bytes));
    let mut command = Command::new(program);
    let family =
        File::open(input).and_then(|input| Family::start(command.args(arguments).stdin(input)));
    let report: Report = match family {
        Ok(family) => Ok(watch(family, &line, cutoffs)?),
        Err(error) => Err(error.to_string()),
    };
    line.set_nonblocking(false)?;
    io::Write::write_all(&mut &line, &serde_json::to_vec(&report)?)
}

fn watch(
    mut family: Family,
    mut line: &UnixStream,
    cutoffs: Cutoffs,
) -> io::Result<(Result<i32, Stop>, Usage)> {
    let ending = loop {
        if let Some(status) = family.leader_status()? {
            break Ok(status.into_raw());
        }
        let usage = family.usage();
        if let Some(stop) = cutoffs.passed_by(&usage) {
            break Err(stop);
        } else if family.is_starving_the_machine() {
            break Err(Stop::Memory);
        } else if !line.read(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
            break Err(Stop::Output);
        }
        thread::sleep(pause(usage.clock));
    };
    Ok((ending, family.finish()))
}

fn lower_or_raise(resource: Resource, wanted: u64) -> rustix::io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = Some(maximum.map_or(wanted, |maximum| wanted.min(maximum)));
    setrlimit(resource, Rlimit { current, maximum })
}
