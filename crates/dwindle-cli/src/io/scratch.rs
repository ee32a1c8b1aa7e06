//! Temporary folders that go even when the process ends without unwinding.

use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, fs, io, mem, thread};

static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A folder, by its absolute path, that is removed when this is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        Self::within(&env::temp_dir())
    }

    pub fn within(parent: &Path) -> io::Result<Self> {
        let mut folders = folders();
        let path = tempfile::TempDir::with_prefix_in(".dwindle-", path::absolute(parent)?)?.keep();
        folders.push(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
        folders().retain(|path| *path != self.0);
    }
}

/// For a process that is about to end. No folder can be made after this.
pub fn remove_all() {
    // Waiting is bounded, since memory can run out on the very thread that holds the lock.
    for _ in 0..100 {
        if let Ok(folders) = FOLDERS.try_lock() {
            folders.iter().for_each(|path| remove(path));
            return mem::forget(folders);
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// A compiler that is still at work can add a file between the emptying and the removal.
fn remove(path: &Path) {
    let _ = (0..3).any(|_| fs::remove_dir_all(path).is_ok());
}

fn folders() -> MutexGuard<'static, Vec<PathBuf>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}
