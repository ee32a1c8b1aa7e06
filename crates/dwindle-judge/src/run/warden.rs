//! A second process of ours that starts and watches programs, one at a time, on Unix.
//!
//! A child's peak memory is counted from its parent's size, and a warden is small. It has no other
//! children, so all that it adopts belongs to the program. It has one thread, so it may confine a
//! child between `fork` and `exec`. And it outlives `kill -9` of us for long enough to kill them.
//!
//! Its standard input is a socket, with a line of JSON for each job and each report. When our end
//! closes, it stops the program and exits.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, PoisonError};

use rustix::event::{PollFd, PollFlags, poll};
use serde::Serialize;

use super::family::{self, Family};
use super::{Ending, Job, Outcome, PERIOD, Stop, Usage, confine, workspace};
use crate::interrupt;

/// A program that uses this crate must call [`serve`] when this is its first argument.
pub const ARGUMENT: &str = "--as-warden";

/// An [`Outcome`] as it is sent: a raw wait status, unless the program was stopped.
type Report = Result<(Result<i32, Stop>, Usage), String>;

static IDLE: Mutex<Vec<Warden>> = Mutex::new(Vec::new());

struct Warden {
    process: Child,
    socket: BufReader<UnixStream>,
}

pub(super) fn supervise(job: &Job, path: &Path) -> io::Result<Outcome> {
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    let warden = idle().pop();
    let mut warden = warden.map_or_else(Warden::start, Ok)?;
    let Ok(report) = warden.ask(job, path) else {
        let _ = warden.socket.get_ref().shutdown(Shutdown::Both);
        return Err(io::Error::other(format!("its warden ended ({})", warden.process.wait()?)));
    };
    idle().push(warden);
    let exited = |status| Ending::Exited(ExitStatus::from_raw(status));
    Ok(report.map(|(ending, usage)| (ending.map_or_else(Ending::Stopped, exited), usage)))
}

impl Warden {
    fn start() -> io::Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(PERIOD))?;
        // This link still leads to the running binary after an upgrade has replaced its file.
        let ourselves = if cfg!(target_os = "linux") {
            "/proc/self/exe".into()
        } else {
            std::env::current_exe()?
        };
        let mut command = Command::new(ourselves);
        command
            .arg(ARGUMENT)
            .stdin(OwnedFd::from(far_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        // In a group of its own, it is out of reach of Ctrl-C.
        Ok(Self { process: command.process_group(0).spawn()?, socket: BufReader::new(socket) })
    }

    fn ask(&mut self, job: &Job, path: &Path) -> io::Result<Report> {
        send(self.socket.get_ref(), &(job, path.as_os_str()))?;
        let mut line = Vec::new();
        while let Err(error) = self.socket.read_until(b'\n', &mut line) {
            if error.kind() != ErrorKind::WouldBlock || interrupt::is_pending() {
                return Err(error);
            }
        }
        Ok(serde_json::from_slice(&line)?)
    }
}

fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}

/// The whole life of a warden.
pub fn serve() -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (deaths, notifier) = UnixStream::pair()?;
    deaths.set_nonblocking(true)?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;
    let oom_kills = family::oom_kills();
    for line in BufReader::new(&socket).lines() {
        let (job, path): (Job, OsString) = serde_json::from_str(&line?)?;
        let report = match start(&job, path.as_ref()) {
            Ok(family) => watch(family, &job, path.as_ref(), [&socket, &deaths])?,
            Err(error) => Err(job.cannot_start(&error)),
        };
        let was_killed = matches!(report, Ok((Ok(libc::SIGKILL), _)));
        match was_killed && family::oom_kills() > oom_kills {
            true => send(&socket, &Report::Err(LOW_MEMORY.into()))?,
            false => send(&socket, &report)?,
        }
    }
    Ok(())
}

const LOW_MEMORY: &str = "this machine ran low on memory before the program reached its limit";

fn start(job: &Job, path: &Path) -> io::Result<Family> {
    let mut process = job.process(path)?;
    family::prepare(&mut process, job.cutoffs.stack);
    if let Some(confinement) = &job.confinement {
        family::set_hard_limits(&mut process, workspace::most_written(&job.cutoffs));
        confine::arrange(&mut process, confinement, path)?;
    }
    Family::start(&mut process, job.confinement.is_some())
}

fn watch(
    mut family: Family,
    job: &Job,
    path: &Path,
    [socket, mut deaths]: [&UnixStream; 2],
) -> io::Result<Report> {
    let stop = loop {
        let mut events = [socket, deaths].map(|stream| PollFd::new(stream, PollFlags::IN));
        // A signal may cut this short, and the loop then looks again.
        let _ = poll(&mut events, PERIOD.try_into().ok().as_ref());
        if !events[0].revents().is_empty() {
            family.finish()?;
            return Err(ErrorKind::ConnectionAborted.into());
        }
        let _ = deaths.read(&mut [0; 64]);
        if family.has_leader_ended()? {
            break None;
        }
        let Some(survey) = family.survey_if_due() else { continue };
        if let Some(stop) = job.cutoffs.passed_by(&family.usage) {
            break Some(stop);
        } else if survey.has_too_many_tasks {
            break Some(Stop::Tasks);
        } else if let Some(stop) = workspace::overflow(path, &job.cutoffs) {
            break Some(stop);
        } else if survey.is_memory_low {
            family.finish()?;
            return Ok(Err(LOW_MEMORY.into()));
        }
    };
    let (status, usage) = family.finish()?;
    // A write past the limit on a file's size ends the program before a survey sees it.
    let stop = stop.or((status.signal() == Some(libc::SIGXFSZ)).then_some(Stop::Files));
    Ok(Ok((stop.map_or(Ok(status.into_raw()), Err), usage)))
}
