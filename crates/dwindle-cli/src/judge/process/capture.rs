//! Emptying a pipe on another thread, in bounded memory.

use std::io::{self, PipeWriter, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

/// How much of each end of a long stream is kept. A sanitizer's message may be deep among a
/// contestant's own debugging.
const END: usize = 16 << 20;

/// A pipe closes as soon as its writers are dead. Only one that escaped the kill makes us wait.
const GRACE: Duration = Duration::from_secs(2);

pub struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Nothing is sent: it hangs up when reading ends.
    reader: Receiver<()>,
}

impl Capture {
    /// Keeps the first `len` bytes, and then closes the pipe.
    pub fn head(len: usize) -> io::Result<(Self, PipeWriter)> {
        Self::start(len as u64, |_| {})
    }

    /// Reads all there is, and keeps its beginning and its end.
    pub fn ends() -> io::Result<(Self, PipeWriter)> {
        Self::start(u64::MAX, |bytes| {
            if bytes.len() > 3 * END {
                bytes.splice(END..bytes.len() - END, *b"...");
            }
        })
    }

    fn start(len: u64, trim: fn(&mut Vec<u8>)) -> io::Result<(Self, PipeWriter)> {
        let (pipe, writer) = io::pipe()?;
        let (reading, reader) = mpsc::channel();
        let bytes = Arc::default();
        let shared = Arc::clone(&bytes);
        thread::Builder::new().spawn(move || {
            let (_reading, mut pipe, mut piece) = (reading, pipe.take(len), vec![0; 64 << 10]);
            // A pipe that breaks has ended, and what came before still counts.
            while let Ok(len @ 1..) = pipe.read(&mut piece) {
                let mut bytes = lock(&shared);
                bytes.extend_from_slice(&piece[..len]);
                trim(&mut bytes);
            }
        })?;
        Ok((Self { bytes, reader }, writer))
    }

    pub fn len(&self) -> usize {
        lock(&self.bytes).len()
    }

    pub fn finish(self) -> Vec<u8> {
        let _ = self.reader.recv_timeout(GRACE);
        mem::take(&mut lock(&self.bytes))
    }
}

fn lock(bytes: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    bytes.lock().unwrap_or_else(PoisonError::into_inner)
}
