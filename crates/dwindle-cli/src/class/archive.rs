//! Unpacking zip files that anyone may have made.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use dwindle_judge::{Error, MEGABYTE, Result};
use zip::ZipArchive;

/// For each zip file, so that one student's costs no other.
const MOST_ENTRIES: usize = 20_000;
const MOST_BYTES: u64 = 1024 * MEGABYTE;

/// Of folders within folders.
const DEEPEST: usize = 50;

/// Makes only regular files and folders, and only within `folder`.
pub fn unpack(zip: &Path, folder: &Path) -> Result<()> {
    let name = zip.file_name().unwrap_or_default().display();
    let refuse = |error| Error::cannot(format_args!("read {name}"))(error);
    try_unpack(File::open(zip).map_err(refuse)?, folder).map_err(|error| {
        // It may have filled the disk.
        let _ = fs::remove_dir_all(folder);
        let is_repeat = error.kind() == io::ErrorKind::AlreadyExists;
        let help = if is_repeat {
            "make it again, with one file of each name"
        } else {
            "unpack it first, and give the folder"
        };
        refuse(error).help(help)
    })
}

fn try_unpack(file: File, folder: &Path) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(file))?;
    // These sizes are only what it claims, and each entry is held to its claim below.
    let mut bytes = 0_u64;
    for index in 0..archive.len().min(MOST_ENTRIES) {
        bytes = bytes.saturating_add(archive.by_index_raw(index)?.size());
    }
    if archive.len() > MOST_ENTRIES || bytes > MOST_BYTES {
        let megabytes = MOST_BYTES / MEGABYTE;
        let why = format!("a zip file may hold at most {MOST_ENTRIES} entries and {megabytes} MB");
        return Err(io::Error::other(why));
    } else if archive.has_duplicate_names() {
        return Err(repeated("the same name"));
    }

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
            let mut file = File::create_new(path).map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => repeated(&format!("the name {name}")),
                _ => io::Error::other(format!("{name}: {error}")),
            })?;
            if io::copy(&mut entry.take(size + 1), &mut file)? > size {
                return Err(io::Error::other(format!("{name} is larger than it says")));
            }
        }
    }
    Ok(())
}

fn repeated(name: &str) -> io::Error {
    io::Error::new(io::ErrorKind::AlreadyExists, format!("two of its entries have {name}"))
}

fn enclosed(name: &str) -> Option<PathBuf> {
    let parts = Path::new(name).components().filter(|part| *part != Component::CurDir);
    let is_plain = parts.clone().all(|part| matches!(part, Component::Normal(_)));
    (is_plain && parts.clone().count() <= DEEPEST).then(|| parts.collect())
}
