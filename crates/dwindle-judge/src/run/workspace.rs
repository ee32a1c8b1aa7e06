//! The scratch folder of one run: the three standard streams, and an empty folder to work in.
//!
//! A confined program can change only that inner folder, so it cannot put a link in a stream's place.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;

use walkdir::WalkDir;

use super::{Cutoffs, Link, MOST_FILES, MOST_WRITTEN, OwnWarden, Stop};
use crate::scratch::Scratch;
use crate::{Error, MEGABYTE, Result, text};

pub(super) const STDIN: &str = "stdin";
pub(super) const STDOUT: &str = "stdout";
pub(super) const STDERR: &str = "stderr";
pub(super) const FOLDER: &str = "work";

/// How much of each end of standard error is kept. A sanitizer's report may be deep among a
/// contestant's own debugging output.
const KEPT_END: u64 = 16 * MEGABYTE;

/// A fork server's files are rewritten for each run, which is slow on a disk.
const IN_MEMORY: &str = "/dev/shm";

pub struct Workspace {
    /// It must end before its folder goes.
    #[cfg_attr(windows, expect(dead_code, reason = "nothing is forked there"))]
    pub(super) warden: Option<OwnWarden>,
    /// Takes the place of the files of standard input and output.
    pub(super) link: Option<Arc<Link>>,
    scratch: Scratch,
}

impl Workspace {
    pub fn new() -> Result<Self> {
        Self::within(Scratch::new()?, None)
    }

    /// For one side of a dialogue.
    pub fn linked(link: Arc<Link>) -> Result<Self> {
        Ok(Self { link: Some(link), ..Self::new()? })
    }

    /// For many runs of one job.
    pub(super) fn with_server() -> Result<Self> {
        let scratch = Scratch::within(IN_MEMORY.as_ref()).or_else(|_| Scratch::new())?;
        Self::within(scratch, Some(OwnWarden::default()))
    }

    fn within(scratch: Scratch, warden: Option<OwnWarden>) -> Result<Self> {
        let workspace = Self { warden, link: None, scratch };
        fs::create_dir(workspace.folder()).map_err(Error::cannot("make a temporary folder"))?;
        workspace.set_input(b"").map(|()| workspace)
    }

    pub fn set_input(&self, stdin: &[u8]) -> Result<()> {
        fs::write(self.path().join(STDIN), stdin).map_err(Error::cannot("write a temporary file"))
    }

    /// Fails if a run has left a folder.
    pub(super) fn clear(&self) -> io::Result<()> {
        fs::read_dir(self.folder())?.try_for_each(|entry| fs::remove_file(entry?.path()))
    }

    pub(super) fn path(&self) -> &Path {
        self.scratch.path()
    }

    pub fn folder(&self) -> PathBuf {
        self.path().join(FOLDER)
    }

    /// Puts a file in the folder, and gives its path.
    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder().join(name);
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&path, content))
            .map_err(Error::cannot("write a temporary file"))?;
        Ok(path)
    }

    /// Gives a file a second name, in the folder. That is taken already if the disk ignores letter case.
    pub fn alias(&self, name: impl AsRef<Path>, alias: &str) {
        #[cfg(unix)]
        let _ = std::os::unix::fs::symlink(name, self.folder().join(alias));
        #[cfg(not(unix))]
        let _ = fs::hard_link(self.folder().join(name), self.folder().join(alias));
    }

    /// Up to one byte more than `limit` of a regular file that the program left. A link could lead
    /// to a file that the program may not read itself.
    pub fn read(&self, name: &str, limit: u64) -> Option<Vec<u8>> {
        let path = self.folder().join(name);
        fs::symlink_metadata(&path).ok()?.is_file().then(|| output(&path, limit).ok())?
    }

    /// The names in the folder, in order.
    pub fn files(&self) -> Vec<String> {
        let entries = WalkDir::new(self.folder()).min_depth(1).max_depth(1).sort_by_file_name();
        entries.into_iter().flatten().map(|entry| entry.file_name().display().to_string()).collect()
    }

    pub(super) fn outputs(&self, output_limit: u64) -> io::Result<(Vec<u8>, Vec<u8>)> {
        let (mut file, mut stderr) = (File::open(self.path().join(STDERR))?, Vec::new());
        if file.metadata()?.len() > 2 * KEPT_END {
            file.by_ref().take(KEPT_END).read_to_end(&mut stderr)?;
            stderr.extend(b"...");
            file.seek(SeekFrom::End(-(KEPT_END as i64)))?;
        }
        file.take(2 * KEPT_END).read_to_end(&mut stderr)?;
        Ok((output(&self.path().join(STDOUT), output_limit)?, as_on_linux(stderr)))
    }
}

/// The standard streams for a run in the workspace at `path`.
pub(super) fn streams(path: &Path) -> io::Result<[File; 3]> {
    let create = |name| File::create(path.join(name));
    Ok([File::open(path.join(STDIN))?, create(STDOUT)?, create(STDERR)?])
}

/// The same, with any pipes in the place of the first two.
pub(super) fn linked_streams(path: &Path, pipes: Option<[Stdio; 2]>) -> io::Result<[Stdio; 3]> {
    let [stdin, stdout, stderr] = streams(path)?.map(Stdio::from);
    let [stdin, stdout] = pipes.unwrap_or([stdin, stdout]);
    Ok([stdin, stdout, stderr])
}

/// It has one byte more than `limit` if the file is longer.
fn output(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(if bytes.len() as u64 > limit { bytes } else { as_on_linux(bytes) })
}

/// On Windows, most runtimes write CRLF where the program prints LF.
fn as_on_linux(printed: Vec<u8>) -> Vec<u8> {
    if cfg!(windows) { text::without_crlf(&printed) } else { printed }
}

/// Whether the program in the workspace at `path` has written too much.
pub(super) fn overflow(path: &Path, cutoffs: &Cutoffs) -> Option<Stop> {
    let len = |name| fs::metadata(path.join(name)).map_or(0, |metadata| metadata.len());
    if len(STDOUT) > cutoffs.output {
        return Some(Stop::Output);
    }
    let mut written = len(STDERR);
    for (count, entry) in WalkDir::new(path.join(FOLDER)).into_iter().enumerate() {
        written += entry.and_then(|entry| entry.metadata()).map_or(0, |metadata| metadata.len());
        if count > MOST_FILES || written >= most_written(cutoffs) {
            return Some(Stop::Files);
        }
    }
    None
}

/// The input and the output may both be files in the folder.
pub(super) fn most_written(cutoffs: &Cutoffs) -> u64 {
    MOST_WRITTEN.max(2 * cutoffs.output)
}
