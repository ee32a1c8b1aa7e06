//! A program and all that it starts, as their warden sees them.
//!
//! Linux shows them while they run, and hands us those that leave the process group, as daemons do.
//! Other systems say what was used only at the end, and let daemons escape.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::process::{self, Pid, Signal, WaitOptions};

use super::{PERIOD, Usage};

/// A child that has become another user's cannot be killed, so the wait for it must end.
const GRACE: Duration = Duration::from_secs(5);

/// They die when this is dropped.
pub struct Family {
    leader: Child,
    born: Instant,
    /// As of the last survey.
    usage: Usage,
    is_starving_the_machine: bool,
}

/// The family at one moment.
#[derive(Default)]
struct Survey {
    members: Vec<Pid>,
    processor: Duration,
    memory: u64,
    is_awake: bool,
    is_starving_the_machine: bool,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        linux::bind(command);
        let leader = command.process_group(0).spawn()?;
        let (born, usage) = (Instant::now(), Usage::default());
        Ok(Self { leader, born, usage, is_starving_the_machine: false })
    }

    /// The leader alone ends a run, so that a lingering helper is no time-out.
    pub fn leader_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }

    pub fn usage(&mut self) -> Usage {
        let clock = self.born.elapsed();
        let gap = clock - self.usage.clock;
        if gap >= PERIOD {
            let Survey { processor, memory, is_awake, is_starving_the_machine, .. } = survey();
            // A longer gap is the machine's doing, and says nothing of the program.
            let nap = if is_awake { Duration::ZERO } else { gap.min(4 * PERIOD) };
            let memory = self.usage.memory.max(Some(memory));
            self.usage = Usage { clock, processor, asleep: self.usage.asleep + nap, memory };
            self.is_starving_the_machine = is_starving_the_machine;
        }
        Usage { clock, ..self.usage }
    }

    pub fn is_starving_the_machine(&self) -> bool {
        self.is_starving_the_machine
    }

    /// Kills whoever is left. The system's own count is finer than a survey's, and misses no peak.
    pub fn finish(self) -> Usage {
        let usage = Usage { clock: self.born.elapsed(), ..self.usage };
        drop(self);
        let (processor, memory) = used_by_the_reaped();
        let (processor, memory) = (usage.processor.max(processor), usage.memory.max(Some(memory)));
        Usage { processor, memory, ..usage }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // These fail if there is nobody left to kill. The leader may have left its own group.
        let _ = process::kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        let _ = self.leader.kill();
        let start = Instant::now();
        while start.elapsed() < GRACE {
            match process::wait(WaitOptions::NOHANG) {
                Ok(Some(_reaped)) => {}
                Ok(None) => {
                    for member in survey().members {
                        let _ = process::kill_process(member, Signal::KILL);
                    }
                    thread::sleep(Duration::from_millis(1));
                }
                Err(_childless) => return,
            }
        }
    }
}

/// The processor time of all our dead descendants, and the peak of the largest in bytes.
#[expect(unsafe_code, reason = "only libc has `getrusage`")]
fn used_by_the_reaped() -> (Duration, u64) {
    // SAFETY: all zeros is a valid `rusage`, and the call only fills it in.
    let used = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut used);
        used
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    (time(used.ru_utime) + time(used.ru_stime), used.ru_maxrss as u64 * unit)
}

#[cfg(target_os = "linux")]
use self::linux::survey;

/// With nothing to see, all time counts as sleep, and that cutoff stops every run.
#[cfg(not(target_os = "linux"))]
fn survey() -> Survey {
    Survey::default()
}

#[cfg(target_os = "linux")]
mod linux {
    use procfs::process::Process;
    use procfs::{Current, Meminfo};

    use super::*;

    /// Makes us the parent of every orphan, and the leader mortal with us.
    #[expect(unsafe_code, reason = "the signal must be set between `fork` and `exec`")]
    pub fn bind(command: &mut Command) {
        // An emulator may refuse these, and the process group still catches most.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        let die_with_us = || {
            let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
            Ok(())
        };
        // SAFETY: it makes one system call, and neither allocates nor locks.
        unsafe { command.pre_exec(die_with_us) };
    }

    /// Whoever ends while we look is simply left out.
    pub fn survey() -> Survey {
        let mut survey = Survey::default();
        let mut members = Vec::new();
        let mut unseen: Vec<_> = Process::myself().iter().flat_map(children).collect();
        while let Some(member) = unseen.pop() {
            let Ok(stat) = member.stat() else { continue };
            let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
            survey.processor += Duration::from_secs(ticks) / procfs::ticks_per_second() as u32;
            survey.memory += stat.rss * procfs::page_size();
            let mut threads = member.tasks().into_iter().flatten().flatten();
            survey.is_awake |= threads.any(|thread| thread.stat().is_ok_and(|s| s.state == 'R'));
            survey.members.extend(Pid::from_raw(member.pid));
            unseen.extend(children(&member));
            members.push(member.pid);
        }
        if members.len() > 1 {
            survey.memory = members.into_iter().filter_map(share_of_memory).sum();
        }
        // It has taken three quarters of what there was.
        let free = Meminfo::current().ok().and_then(|memory| memory.mem_available);
        survey.is_starving_the_machine = free.is_some_and(|free| survey.memory > 3 * free);
        survey
    }

    fn children(parent: &Process) -> Vec<Process> {
        let threads = parent.tasks().into_iter().flatten().flatten();
        let ids = threads.flat_map(|thread| thread.children().unwrap_or_default());
        ids.filter_map(|id| Process::new(id as i32).ok()).collect()
    }

    /// After a `fork`, pages are shared, and must not be counted twice.
    fn share_of_memory(id: i32) -> Option<u64> {
        let totals = Process::new(id).ok()?.smaps_rollup().ok()?.memory_map_rollup;
        totals.iter().next()?.extension.map.get("Pss").copied()
    }
}
