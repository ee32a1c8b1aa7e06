//! The system calls that a confined program may make. Any other fails with `ENOSYS`, on which
//! libraries fall back to an older call.
//!
//! So it cannot reach a socket other than its own pairs, leave its process group, act on another
//! process, or keep anything in the kernel. Nor can it change a file's mode, owner, times or
//! attributes, which Landlock does not guard.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files, as far as Landlock lets it reach them.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat,
    SYS_renameat2, SYS_umask,
    // Waiting, and pipes to its own children.
    SYS_pipe2, SYS_socketpair, SYS_recvfrom, SYS_recvmsg, SYS_eventfd2, SYS_ppoll, SYS_pselect6,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_futex, SYS_sched_yield, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_restart_syscall,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_msync,
    SYS_membarrier,
    // Threads and children.
    SYS_clone, SYS_execve, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_personality,
    // Its own signals and timers.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_setitimer, SYS_getitimer,
    // Questions.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getgroups, SYS_getrusage, SYS_getpriority, SYS_getcpu, SYS_getrandom,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_clock_gettime,
    SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_uname, SYS_sysinfo,
];

/// Older forms of those, and the one that sets up thread-local storage.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_HERE: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_creat, SYS_mkdir, SYS_rmdir,
    SYS_unlink, SYS_rename, SYS_renameat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait,
    SYS_fork, SYS_vfork, SYS_alarm, SYS_pause, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
    SYS_arch_prctl,
];

/// `renameat`, which the `libc` crate does not name here.
#[cfg(target_arch = "aarch64")]
const ALLOWED_HERE: &[c_long] = &[38];

const F_SETOWN_EX: u64 = 15;

/// An argument's position, and what it must be.
type Condition = (u8, SeccompCmpOp, u64);

/// Restricts the calling process, whose id this is, and all that it starts.
pub fn restrict(id: u32, keeps_children_counted: bool) -> Result<(), seccompiler::Error> {
    let mut rules: BTreeMap<_, _> =
        ALLOWED.iter().chain(ALLOWED_HERE).map(|&call| (call, Vec::new())).collect();
    for (call, cases) in conditional(id.into()) {
        let rule = |case: Vec<Condition>| {
            let condition =
                |(position, test, value)| SeccompCondition::new(position, Dword, test, value);
            SeccompRule::new(case.into_iter().map(condition).collect::<Result<_, _>>()?)
        };
        rules.insert(call, cases.into_iter().map(rule).collect::<Result<_, _>>()?);
    }
    let is_null = |position| SeccompRule::new(vec![SeccompCondition::new(position, Qword, Eq, 0)?]);
    // With an address, a pair of datagram sockets could write to any socket of the machine.
    rules.insert(SYS_sendto, vec![is_null(4)?]);
    if keeps_children_counted {
        let is_another = SeccompCondition::new(0, Dword, Ne, SIGCHLD as u64)?;
        rules.insert(SYS_rt_sigaction, vec![SeccompRule::new(vec![is_another])?, is_null(1)?]);
    }

    let (otherwise, machine) =
        (SeccompAction::Errno(ENOSYS as u32), std::env::consts::ARCH.try_into()?);
    let filter = SeccompFilter::new(rules, otherwise, SeccompAction::Allow, machine)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

/// The calls that are allowed in any of some cases, each of which is some conditions together.
fn conditional(id: u64) -> Vec<(c_long, Vec<Vec<Condition>>)> {
    let one_of = |position, values: &[u64]| {
        values.iter().map(|&value| vec![(position, Eq, value)]).collect()
    };
    // Before Linux 6.2, Landlock lets a file that may only be read be opened with `O_TRUNC`.
    let opens = |flags| {
        let case = |mask: c_int, value: c_int| vec![(flags, MaskedEq(mask as u64), value as u64)];
        vec![case(O_TRUNC, 0), case(O_ACCMODE, O_WRONLY), case(O_ACCMODE, O_RDWR)]
    };
    let harmless_requests = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    vec![
        (SYS_openat, opens(2)),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opens(1)),
        (SYS_ioctl, one_of(1, &harmless_requests.map(|request| request as u32 as u64))),
        // These two would have the kernel signal another process.
        (SYS_fcntl, vec![vec![(1, Ne, F_SETOWN as u64), (1, Ne, F_SETOWN_EX)]]),
        (SYS_kill, one_of(0, &[0, id])),
        (SYS_tkill, one_of(0, &[id])),
        (SYS_tgkill, one_of(0, &[id])),
        (SYS_prlimit64, one_of(0, &[0, id])),
    ]
}
