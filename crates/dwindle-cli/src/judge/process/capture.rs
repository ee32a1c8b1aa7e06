//! Emptying a pipe on another thread, in bounded memory.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// How much of each end of a long stream is kept.
const END: usize = 16 << 10;

/// A pipe closes as soon as its writers are dead. Only one that escaped the kill makes us wait.
const GRACE: Duration = Duration::from_secs(5);

pub struct Capture {
    receiver: Receiver<Vec<u8>>,
    bytes: Option<Vec<u8>>,
}

impl Capture {
    /// Keeps the first `len` bytes, and then closes the pipe.
    pub fn head(pipe: Option<impl Read + Send + 'static>, len: usize) -> io::Result<Self> {
        Self::start(pipe, move |pipe, bytes| pipe.take(len as u64).read_to_end(bytes).map(drop))
    }

    /// Reads all there is, and keeps its beginning and its end.
    pub fn ends(pipe: Option<impl Read + Send + 'static>) -> io::Result<Self> {
        Self::start(pipe, |pipe, bytes| {
            while pipe.take(END as u64).read_to_end(bytes)? > 0 {
                if bytes.len() > 2 * END {
                    bytes.splice(END..bytes.len() - END, *b"...");
                }
            }
            Ok(())
        })
    }

    fn start(
        pipe: Option<impl Read + Send + 'static>,
        read: impl FnOnce(&mut dyn Read, &mut Vec<u8>) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::NotConnected)?;
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut bytes = Vec::new();
            // A pipe that breaks has ended, and what came before still counts.
            let _ = read(&mut pipe, &mut bytes);
            sender.send(bytes)
        })?;
        Ok(Self { receiver, bytes: None })
    }

    /// The bytes, if reading has ended.
    pub fn if_done(&mut self) -> Option<&[u8]> {
        self.bytes = self.bytes.take().or_else(|| self.receiver.try_recv().ok());
        self.bytes.as_deref()
    }

    /// The bytes, unless something still holds the pipe open.
    pub fn finish(self) -> Option<Vec<u8>> {
        self.bytes.or_else(|| self.receiver.recv_timeout(GRACE).ok())
    }
}
