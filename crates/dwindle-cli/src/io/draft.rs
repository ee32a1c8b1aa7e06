//! The new content of a file, which takes the old one's place whole or not at all.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use atomic_write_file::AtomicWriteFile;
use tempfile::TempPath;

/// Content on its way to `target`. It has no name yet, so even `kill -9` leaves nothing behind.
pub struct Draft {
    file: AtomicWriteFile,
    /// The name that it has between its last byte and its last move. It is not made from the
    /// target's, which may be as long as a name can be.
    interim: PathBuf,
    target: PathBuf,
}

/// A draft that is safely on the disk, so that only a rename is left to fail.
pub struct Finished {
    interim: TempPath,
    target: PathBuf,
}

impl Draft {
    /// Refuses now whatever would stop the replacement later.
    pub fn new(target: PathBuf) -> io::Result<Self> {
        let unique = RandomState::new().hash_one(&target);
        let interim = target.with_file_name(format!(".dwindle-{unique:x}"));
        let old = fs::metadata(&target).ok();
        let file = AtomicWriteFile::open(&interim).map_err(|error| match error.kind() {
            ErrorKind::PermissionDenied if old.is_some() => {
                irreplaceable("its folder is read-only")
            }
            _ => error,
        })?;
        if let Some(old) = old {
            #[cfg(unix)]
            inherit_ownership(&file, &old, &target)?;
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, interim, target })
    }

    pub fn file(&mut self) -> &mut File {
        &mut self.file
    }

    pub fn finish(self) -> io::Result<Finished> {
        let interim = TempPath::try_from_path(self.interim)?;
        self.file.commit()?;
        Ok(Finished { interim, target: self.target })
    }
}

impl Finished {
    pub fn replace_target(self) -> io::Result<()> {
        Ok(self.interim.persist(self.target)?)
    }
}

/// Only root can give a file away, but anyone can keep a group that they belong to.
#[cfg(unix)]
fn inherit_ownership(new: &File, old: &fs::Metadata, target: &std::path::Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    const STICKY: u32 = 0o1000;
    let ours = new.metadata()?;
    if ours.gid() != old.gid() && fchown(new, None, Some(old.gid())).is_err() {
        return Err(irreplaceable("a new file could not keep its group"));
    }
    if ours.uid() != old.uid() && fchown(new, Some(old.uid()), None).is_err() {
        let folder = fs::metadata(target.with_file_name("."))?;
        if folder.mode() & STICKY != 0 && folder.uid() != ours.uid() {
            return Err(irreplaceable("its folder lets only its owner replace it"));
        }
    }
    Ok(())
}

fn irreplaceable(cause: &str) -> io::Error {
    io::Error::other(format!(
        "it cannot be replaced whole, because {cause}; to write into it in place, use the shell's `>`"
    ))
}
