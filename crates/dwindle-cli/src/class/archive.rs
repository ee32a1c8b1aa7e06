//! Unpacking zip files that anyone may have made.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use dwindle_judge::{Error, MEGABYTE, Result};
use zip::ZipArchive;

/// For all of the zip files of one run together.
const MOST_ENTRIES: usize = 20_000;
const MOST_BYTES: u64 = 1024 * MEGABYTE;

/// Of folders within folders.
const DEEPEST: usize = 50;

#[derive(Default)]
pub struct Unpacker {
    entries: usize,
    bytes: u64,
}

impl Unpacker {
    /// Makes only regular files and folders, and only within `folder`.
    pub fn unpack(&mut self, zip: &Path, folder: &Path) -> Result<()> {
        let name = zip.file_name().unwrap_or_default().display();
        let help = "unpack it first, and give the folder";
        let refuse = |error| Error::cannot(format_args!("read {name}"))(error);
        let file = File::open(zip).map_err(refuse)?;
        self.try_unpack(file, folder).map_err(|error| refuse(error).help(help))
    }

    fn try_unpack(&mut self, file: File, folder: &Path) -> io::Result<()> {
        let mut archive = ZipArchive::new(BufReader::new(file))?;
        // These sizes are only what it claims, and each entry is held to its claim below.
        let mut bytes = self.bytes;
        for index in 0..archive.len().min(MOST_ENTRIES) {
            bytes = bytes.saturating_add(archive.by_index_raw(index)?.size());
        }
        if self.entries + archive.len() > MOST_ENTRIES || bytes > MOST_BYTES {
            let megabytes = MOST_BYTES / MEGABYTE;
            return Err(io::Error::other(format!(
                "zip files may hold at most {MOST_ENTRIES} entries and {megabytes} MB"
            )));
        }
        (self.entries, self.bytes) = (self.entries + archive.len(), bytes);

        for index in 0..archive.len() {
            let entry = archive.by_index(index)?;
            let name = str::from_utf8(entry.name_raw())
                .map_err(|_| io::Error::other("the names in it are not UTF-8"))?;
            // Some tools on Windows write its separator.
            let name = name.replace('\\', "/");
            let outside = || io::Error::other(format!("{name} lies outside it, or too deep"));
            let path = folder.join(enclosed(&name).ok_or_else(outside)?);
            if name.ends_with('/') {
                fs::create_dir_all(path)?;
                continue;
            }
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            if !entry.is_symlink() {
                let size = entry.size();
                let mut file = File::create_new(path)
                    .map_err(|error| io::Error::other(format!("{name}: {error}")))?;
                if io::copy(&mut entry.take(size + 1), &mut file)? > size {
                    return Err(io::Error::other(format!("{name} is larger than it says")));
                }
            }
        }
        Ok(())
    }
}

fn enclosed(name: &str) -> Option<PathBuf> {
    let parts = Path::new(name).components().filter(|part| *part != Component::CurDir);
    let is_plain = parts.clone().all(|part| matches!(part, Component::Normal(_)));
    (is_plain && parts.clone().count() <= DEEPEST).then(|| parts.collect())
}
