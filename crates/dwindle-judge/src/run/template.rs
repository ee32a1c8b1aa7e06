//! A fork server that needs nothing built into the program, and so suits any language.
//!
//! The warden traces the program as it starts, and holds it at the first system call that could
//! learn of the input or leave a trace. For each run it has that template call `clone`. The copy is
//! the warden's own child, is confined as the template is, and goes on from that system call.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek};
use std::mem;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use libc::*;
use nix::sys::ptrace::{self, Options};
use nix::sys::signal::{SigSet, Signal};
use nix::sys::wait::{Id, WaitPidFlag, WaitStatus, waitid};
use nix::time::ClockId;
use nix::unistd::{Pid, setpgid};

use super::family::Family;

/// The length of the `syscall` instruction.
const CALL_LEN: u64 = 2;

/// These neither depend on a run nor change anything that a fork would share.
#[rustfmt::skip]
const PRIVATE_CALLS: &[c_long] = &[
    SYS_brk, SYS_mprotect, SYS_munmap, SYS_mremap, SYS_madvise, SYS_futex, SYS_arch_prctl,
    SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_prlimit64, SYS_rt_sigaction,
    SYS_rt_sigprocmask, SYS_sigaltstack, SYS_uname, SYS_sysinfo, SYS_getcwd,
    SYS_readlink, SYS_getpid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_sched_getaffinity, SYS_poll,
];

/// Nor do these, unless their first argument is a standard stream.
#[rustfmt::skip]
const DESCRIPTOR_CALLS: &[c_long] = &[
    SYS_read, SYS_pread64, SYS_close, SYS_fstat, SYS_lseek, SYS_getdents64, SYS_fcntl, SYS_ioctl,
];

pub struct Template {
    /// It ends when this is dropped.
    family: Family,
    /// Every copy shares their positions.
    streams: [File; 3],
    /// With these, it makes the system call at which it is held.
    registers: user_regs_struct,
    /// Its processor time that runs have been charged for.
    charged: Duration,
}

impl Template {
    /// This must come before the command's confinement, which forbids it.
    #[expect(unsafe_code, reason = "it must happen between `fork` and `exec`")]
    pub fn trace(command: &mut Command) {
        // SAFETY: it only makes a system call.
        unsafe { command.pre_exec(|| Ok(ptrace::traceme()?)) };
    }

    /// Lets a traced program start. With `awaits_mark`, nothing holds it until it has called
    /// `sched_yield`. `pause` waits for it to stop, and fails if it should be given up.
    pub fn hold(
        mut family: Family,
        streams: [File; 3],
        workspace: &Path,
        mut awaits_mark: bool,
        mut pause: impl FnMut(&mut Family) -> io::Result<()>,
    ) -> io::Result<Self> {
        let id = Pid::from_raw(family.leader().as_raw_pid());
        let mut expect = |expected| loop {
            match waitid(Id::Pid(id), WaitPidFlag::WSTOPPED | WaitPidFlag::WNOHANG)? {
                WaitStatus::StillAlive => pause(&mut family)?,
                status => return require(status == expected),
            }
        };
        expect(WaitStatus::PtraceEvent(id, Signal::SIGTRAP, 0))?;
        ptrace::setoptions(id, Options::PTRACE_O_TRACESYSGOOD | Options::PTRACE_O_EXITKILL)?;
        // It stops as each system call begins, and as it ends.
        let mut advance = || {
            ptrace::syscall(id, None)?;
            expect(WaitStatus::PtraceSyscall(id))
        };
        let memory = File::open(format!("/proc/{id}/mem"))?;
        let call = loop {
            advance()?;
            let call = ptrace::getregs(id)?;
            if awaits_mark {
                awaits_mark = call.orig_rax != SYS_sched_yield as u64;
            } else if !is_private(&call, &memory, workspace) {
                break call;
            }
            advance()?;
        };
        // With no number, the call is skipped.
        let skipped = user_regs_struct { orig_rax: u64::MAX, ..call };
        ptrace::setregs(id, skipped)?;
        advance()?;
        // The copies would share the position in any other open file.
        require(fs::read_dir(format!("/proc/{id}/fd"))?.count() == streams.len())?;
        let registers =
            user_regs_struct { rax: call.orig_rax, rip: call.rip - CALL_LEN, ..skipped };
        family.note_peak_memory();
        Ok(Self { family, streams, registers, charged: Duration::ZERO })
    }

    pub fn id(&self) -> rustix::process::Pid {
        self.family.leader()
    }

    /// Starts a run, on the input that is now in the workspace.
    pub fn fork(&mut self) -> io::Result<Family> {
        self.streams.iter_mut().try_for_each(Seek::rewind)?;
        self.streams[1..].iter().try_for_each(|output| output.set_len(0))?;

        // Each stop would otherwise call our handler.
        let stops = SigSet::from(Signal::SIGCHLD);
        stops.thread_block()?;
        let family = self.copy();
        stops.thread_unblock()?;
        family
    }

    fn copy(&mut self) -> io::Result<Family> {
        let id = Pid::from_raw(self.id().as_raw_pid());
        self.call(id, SYS_clone, CLONE_PARENT | CLONE_PTRACE | SIGCHLD, 0)?;
        let copy = Pid::from_raw(ptrace::getregs(id)?.rax as i32);
        require(copy.as_raw() > 0)?;
        let mut family = self.family.copied_as(copy.as_raw())?;
        let spent = Duration::from(ClockId::pid_cpu_clock_id(id)?.now()?);
        family.usage.cost = spent - mem::replace(&mut self.charged, spent);

        wait_for(copy, Signal::SIGSTOP)?;
        setpgid(copy, copy)?;
        self.call(copy, SYS_prctl, PR_SET_PDEATHSIG, SIGKILL)?;
        ptrace::setregs(copy, self.registers)?;
        ptrace::detach(copy, None)?;
        Ok(family)
    }

    /// Has the template or a copy make another system call, in the place of the one that it is at.
    fn call(&self, id: Pid, call: c_long, first: c_int, second: c_int) -> io::Result<()> {
        let (rax, rdi, rsi) = (call as u64, first as u64, second as u64);
        ptrace::setregs(id, user_regs_struct { rax, rdi, rsi, ..self.registers })?;
        ptrace::step(id, None)?;
        wait_for(id, Signal::SIGTRAP)
    }
}

/// Whether this call would do the same in every run, and leave nothing that runs would share.
fn is_private(call: &user_regs_struct, memory: &File, workspace: &Path) -> bool {
    let is_stream = |descriptor: u64| (0..=2).contains(&(descriptor as c_int));
    let is_fixed_file = |descriptor: u64, address| {
        let mut bytes = [0; PATH_MAX as usize];
        let len = memory.read_at(&mut bytes, address).unwrap_or(0);
        let Some(end) = bytes[..len].iter().position(|&byte| byte == 0) else { return false };
        let path = Path::new(OsStr::from_bytes(&bytes[..end]));
        // `/dev/stdin` and `/proc/self/fd/0` lead to a stream.
        let may_vary = path.starts_with(workspace)
            || path.starts_with("/dev")
            || path.iter().any(|part| part == "fd");
        if end == 0 { descriptor as c_int > 2 } else { path.is_absolute() && !may_vary }
    };
    let has = |flags: u64, mask: c_int| flags as c_int & mask != 0;
    #[expect(non_upper_case_globals, reason = "these are libc's names")]
    match call.orig_rax as c_long {
        // `malloc` takes eight bytes. More would be a seed, which each run should draw anew.
        SYS_getrandom => call.rsi <= 8,
        SYS_mmap => !has(call.r10, MAP_SHARED) && !is_stream(call.r8),
        SYS_openat => !has(call.rdx, O_ACCMODE | O_CREAT) && is_fixed_file(call.rdi, call.rsi),
        SYS_newfstatat | SYS_statx => is_fixed_file(call.rdi, call.rsi),
        SYS_access | SYS_stat | SYS_lstat => is_fixed_file(0, call.rdi),
        number if DESCRIPTOR_CALLS.contains(&number) => !is_stream(call.rdi),
        number => PRIVATE_CALLS.contains(&number),
    }
}

/// A process that has died is not reaped here, so its id stays its own.
fn wait_for(id: Pid, signal: Signal) -> io::Result<()> {
    require(waitid(Id::Pid(id), WaitPidFlag::WSTOPPED)? == WaitStatus::PtraceEvent(id, signal, 0))
}

fn require(holds: bool) -> io::Result<()> {
    if holds { Ok(()) } else { Err(ErrorKind::Unsupported.into()) }
}
