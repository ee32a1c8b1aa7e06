//! What Linux shows of a running program and all that it has started.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use procfs::process::{MMPermissions, MMapPath, Process};
use procfs::{Current, LoadAverage, Meminfo};
use rustix::process::Pid;

use super::family::Survey;
use super::{MOST_PROCESSES, MOST_THREADS};
use crate::MEGABYTE;

/// A program that holds less is not worth a look at the machine's memory.
const SMALL: u64 = 32 * MEGABYTE;

/// If the rest hold less than this together, as a shell or a compiler's driver does, only the
/// largest member's memory counts.
const HELPERS: u64 = 8 * MEGABYTE;

/// The size of each piece of shared memory, by its device and inode.
type SharedSizes = HashMap<((i32, i32), u64), u64>;

pub fn machine_tasks() -> Option<u64> {
    Some(LoadAverage::current().ok()?.max.into())
}

/// How many processes the kernel has killed for want of memory.
pub fn oom_kills() -> i64 {
    procfs::vmstat().ok().and_then(|counters| counters.get("oom_kill").copied()).unwrap_or(0)
}

/// Whoever ends while we look is left out, and so is a fork server's template.
pub fn survey(has_task_limits: bool, template: Option<Pid>) -> Survey {
    let (mut survey, mut thread_count, mut sizes) = (Survey::default(), 0, Vec::new());
    let mut shared = SharedSizes::new();
    let mut unseen = Process::myself().map(|warden| children(&warden)).unwrap_or_default();
    unseen.retain(|&id| Pid::from_raw(id) != template);
    while let Some(id) = unseen.pop() {
        let Ok(member) = Process::new(id) else { continue };
        let Ok(stat) = member.stat() else { continue };
        let time = |ticks| Duration::from_secs(ticks) / procfs::ticks_per_second() as u32;
        survey.own_times.push(((id, stat.starttime), time(stat.utime + stat.stime)));
        survey.processor += time(stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64);
        sizes.push(stat.rss * procfs::page_size());
        thread_count += stat.num_threads as usize;
        let process_count = survey.members.len() + 1 + unseen.len();
        if has_task_limits && (process_count > MOST_PROCESSES || thread_count > MOST_THREADS) {
            return Survey { has_too_many_tasks: true, ..Survey::default() };
        }
        let mut threads = member.tasks().into_iter().flatten().flatten();
        survey.is_awake |= threads.any(|thread| thread.stat().is_ok_and(|s| s.state == 'R'));
        survey.members.extend(Pid::from_raw(id));
        add_shared_sizes(&member, &mut shared);
        unseen.extend(children(&member));
    }

    let total_of = |field| survey.members.iter().filter_map(|id| share(id, field)).sum::<u64>();
    survey.memory = sizes.iter().copied().max().unwrap_or(0);
    if sizes.iter().sum::<u64>() > survey.memory + HELPERS {
        survey.memory = total_of("Pss");
    }
    if !shared.is_empty() {
        survey.memory = survey.memory.max(total_of("Pss_Anon") + shared.values().sum::<u64>());
    }
    let free = || Meminfo::current().ok()?.mem_available;
    survey.is_memory_low =
        survey.memory > SMALL && free().is_some_and(|free| survey.memory > 3 * free);
    survey
}

/// Whether one of its threads is blocked in reading its standard input or writing its output, and no
/// other will wake from a sleep by itself.
pub fn is_waiting(member: &Pid) -> bool {
    const TRANSFERS: [libc::c_long; 4] =
        [libc::SYS_read, libc::SYS_readv, libc::SYS_write, libc::SYS_writev];
    // Not `futex`, in which the JVM always has a thread.
    const SLEEPS: [libc::c_long; 3] =
        [libc::SYS_nanosleep, libc::SYS_clock_nanosleep, libc::SYS_pselect6];
    let id = member.as_raw_pid();
    let file = |descriptor| fs::read_link(format!("/proc/{id}/fd/{descriptor}")).ok();
    let call = |thread: fs::DirEntry| {
        let call = fs::read_to_string(thread.path().join("syscall")).ok()?;
        let (number, arguments) = call.split_once(" 0x")?;
        Some((number.parse().ok()?, u64::from_str_radix(arguments.split(' ').next()?, 16).ok()?))
    };
    let is_stream =
        |descriptor| file(descriptor).is_some_and(|it| [file(0), file(1)].contains(&Some(it)));
    let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let calls: Vec<_> = threads.filter_map(call).collect();
    calls.iter().any(|&(number, first)| TRANSFERS.contains(&number) && is_stream(first))
        && !calls.iter().any(|(number, _)| SLEEPS.contains(number))
}

#[cfg(target_arch = "x86_64")]
pub fn peak_memory(id: Pid) -> Option<u64> {
    Some(Process::new(id.as_raw_pid()).ok()?.status().ok()?.vmhwm? * 1024)
}

fn children(parent: &Process) -> Vec<i32> {
    let threads = parent.tasks().into_iter().flatten().flatten();
    threads.flat_map(|thread| thread.children().unwrap_or_default()).map(|id| id as i32).collect()
}

/// A shared page keeps its content while it is resident in no process, so the whole mapping counts.
/// A file that is only read is left out. Anonymous memory shows as a deleted file.
fn add_shared_sizes(member: &Process, sizes: &mut SharedSizes) {
    for map in member.maps().into_iter().flatten() {
        let is_named = matches!(&map.pathname, MMapPath::Path(path) if !path.to_string_lossy().ends_with(" (deleted)"));
        let is_written = map.perms.contains(MMPermissions::WRITE);
        if map.perms.contains(MMPermissions::SHARED) && (is_written || !is_named) {
            let size = sizes.entry((map.dev, map.inode)).or_default();
            *size = map.offset.saturating_add(map.address.1 - map.address.0).max(*size);
        }
    }
}

/// A total in which pages that are shared, as after a `fork`, count once. This is slow, because the
/// kernel visits every page.
fn share(id: &Pid, field: &str) -> Option<u64> {
    let totals = Process::new(id.as_raw_pid()).ok()?.smaps_rollup().ok()?.memory_map_rollup;
    totals.iter().next()?.extension.map.get(field).copied()
}
