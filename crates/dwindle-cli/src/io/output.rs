//! Standard output, or a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::iter;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use dwindle_kit::write::Printer;

use super::Progress;
use crate::failure::Failure;

/// A destination. Open it before long work, so that a bad path is refused at once.
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Standard,
    /// A device, a named pipe or an open descriptor, which cannot be replaced.
    Special(File),
    Replacement(AtomicWriteFile),
}

impl Output {
    pub fn standard() -> Self {
        Self { name: "standard output".to_owned(), sink: Sink::Standard }
    }

    /// The file at `path`, or standard output for none or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = super::named(path) else { return Ok(Self::standard()) };
        let name = path.display().to_string();
        let sink = Sink::open(path).map_err(|error| Failure::writing(&name, &error))?;
        Ok(Self { name, sink })
    }

    /// Writes all that `print` prints. Only then does a regular file take the place of the old one.
    pub fn write(self, print: impl FnOnce(&mut Printer) -> io::Result<()>) -> Result<(), Failure> {
        let written = match self.sink {
            Sink::Standard => {
                let mut stdout = io::stdout().lock();
                let is_watched = stdout.is_terminal();
                fill(&mut stdout, is_watched, print)
            }
            Sink::Special(mut file) => {
                let is_watched = file.is_terminal();
                fill(&mut file, is_watched, print)
            }
            Sink::Replacement(mut file) => {
                fill(&mut file, false, print).and_then(|()| file.commit())
            }
        };
        written.map_err(|error| Failure::writing(&self.name, &error))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // This also refuses a read-only file, which a rename would replace without asking.
        match File::options().append(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() || names_a_descriptor(path) => {
                return Ok(Self::Special(file));
            }
            Err(error) if error.kind() != ErrorKind::NotFound || names_a_folder(path) => {
                return Err(error);
            }
            _ => {}
        }
        let target = links_from(path).last().expect("the chain starts with the path");
        AtomicWriteFile::open(target).map(Self::Replacement)
    }
}

/// Replacing the file behind `/dev/stdout` or `/dev/fd/3` would discard what the shell put there.
fn names_a_descriptor(path: &Path) -> bool {
    let Ok(descriptors) = fs::canonicalize("/dev/fd") else { return false };
    links_from(path).any(|link| {
        link.parent().and_then(|folder| folder.canonicalize().ok()).as_ref() == Some(&descriptors)
    })
}

fn names_a_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

/// The path and all that it leads to, whether or not a file is at the end yet. A loop of links fails
/// to open earlier.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    iter::successors(Some(path.to_owned()), |link| {
        Some(link.parent()?.join(fs::read_link(link).ok()?))
    })
}

fn fill(
    sink: &mut dyn Write,
    is_watched: bool,
    print: impl FnOnce(&mut Printer) -> io::Result<()>,
) -> io::Result<()> {
    // On a terminal the output is its own progress, and a status line would garble it.
    let progress = (!is_watched).then(|| Progress::of_bytes("writing"));
    Printer::fill(&mut Counted { sink, progress }, print)
}

struct Counted<'a> {
    sink: &'a mut dyn Write,
    progress: Option<Progress>,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.sink.write(bytes)?;
        if let Some(progress) = &mut self.progress {
            progress.advance(written);
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
