//! Putting off Ctrl-C and its kin until the program is dead and our files are gone.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::signal;

#[cfg(unix)]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM];

/// The number of the last signal caught, or 0.
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        let caught = Arc::default();
        for &signal in SIGNALS.iter().filter(|&&signal| !is_muted_by_nohup(signal)) {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self(caught))
    }

    pub fn is_pending(&self) -> bool {
        self.0.load(Ordering::SeqCst) != 0
    }

    /// Dies of the signal, if there was one. A shell stops its loop only for that, not for a status.
    pub fn obey(self) {
        if self.is_pending() {
            let signal = self.0.load(Ordering::SeqCst) as c_int;
            // This fails only for a signal that it does not know.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }
}

/// Catching a hang-up that is being ignored would end a long search at log-out.
#[cfg(unix)]
#[expect(unsafe_code, reason = "only libc can say how a signal is handled")]
fn is_muted_by_nohup(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    let handler = unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction
    };
    signal == libc::SIGHUP && handler == libc::SIG_IGN
}

#[cfg(not(unix))]
fn is_muted_by_nohup(_: c_int) -> bool {
    false
}
