//! Descendants that leave the program's process group, as daemons do.
//!
//! Linux can make them our children, so that we can find them. Nothing leaves a Windows job, and
//! on other systems they escape.

pub use self::system::Orphans;

#[cfg(target_os = "linux")]
mod system {
    use std::time::{Duration, Instant};
    use std::{fs, thread};

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    /// A child that has become another user's cannot be killed, so the wait must end.
    const GRACE: Duration = Duration::from_secs(5);
    const PAUSE: Duration = Duration::from_millis(1);

    pub struct Orphans {
        are_adopted: bool,
    }

    impl Orphans {
        pub fn adopt() -> Self {
            // A shell can hand us children of its own, as in `> >(tee log)`. We could not tell
            // their offspring from the program's.
            let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            let is_childless = process::waitid(WaitId::All, peek).is_err();
            let adopt = || process::set_child_subreaper(Some(process::getpid())).is_ok();
            Self { are_adopted: is_childless && adopt() }
        }

        /// Kills and reaps every child, and then the children that those leave to us.
        pub fn kill(&self) {
            let start = Instant::now();
            while self.are_adopted && start.elapsed() < GRACE {
                match process::wait(WaitOptions::NOHANG) {
                    Ok(Some(_reaped)) => {}
                    Ok(None) => {
                        for child in living_children() {
                            let _ = process::kill_process(child, Signal::KILL);
                        }
                        thread::sleep(PAUSE);
                    }
                    Err(_childless) => return,
                }
            }
        }
    }

    /// Only a child can be waited for, and its id cannot be reused before it is.
    fn living_children() -> impl Iterator<Item = Pid> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries
            .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
            .filter(|&pid| matches!(process::waitpid(Some(pid), WaitOptions::NOHANG), Ok(None)))
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub struct Orphans;

    impl Orphans {
        pub fn adopt() -> Self {
            Self
        }

        pub fn kill(&self) {}
    }
}
