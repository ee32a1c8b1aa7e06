//! Unpacking zip files that anyone may have made.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};

pub use encoding_rs::Encoding;
use zip::ZipArchive;

use crate::files::has_extension;
use crate::{Error, MEGABYTE, Result};

/// For each zip file, so that one student's costs no other.
const MOST_ENTRIES: usize = 20_000;
const MOST_BYTES: u64 = 1024 * MEGABYTE;

/// Of folders within folders.
const DEEPEST: usize = 50;

/// In bytes, of each part of a name that we make up.
const LONGEST_STAND_IN: usize = 60;

/// An entry with this flag has its name in UTF-8.
const UTF_8_FLAG: u16 = 1 << 11;

pub(crate) const UNPACK: &str = "unpack it first, and give the folder";

#[derive(Clone, Copy)]
pub struct Unpacking {
    /// That of the names which are not marked as UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// Whether a file must keep its name. If another cannot, it gets one that we make up.
    pub matters: fn(&Path) -> bool,
}

/// Why it failed, and what to do.
struct Refusal(String, &'static str);

/// Kattis's packages may end in `.kpp`.
pub fn is_zip(path: &Path) -> bool {
    has_extension(path, &["zip", "kpp"])
}

/// We open only zip files.
pub fn is_archive(path: &Path) -> bool {
    is_zip(path) || has_extension(path, &["7z", "bz2", "gz", "rar", "tar", "tgz", "xz", "zst"])
}

impl Unpacking {
    /// Makes only regular files and folders, and only within `folder`. Gives the links, which are
    /// left out.
    pub fn unpack(&self, zip: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
        let action = format!("read {}", zip.file_name().unwrap_or_default().display());
        let file = File::open(zip).map_err(Error::cannot(&action))?;
        self.try_unpack(&file, folder).map_err(|Refusal(why, help)| {
            // It may have filled the disk.
            let _ = fs::remove_dir_all(folder);
            Error::cannot(action)(why).help(help)
        })
    }

    fn try_unpack(&self, file: &File, folder: &Path) -> std::result::Result<Vec<PathBuf>, Refusal> {
        let mut archive = ZipArchive::new(BufReader::new(file))?;
        // These sizes are only what it claims, and each entry is held to its claim below.
        let mut bytes = 0_u64;
        for index in 0..archive.len().min(MOST_ENTRIES) {
            bytes = bytes.saturating_add(archive.by_index_raw(index)?.size());
        }
        if archive.len() > MOST_ENTRIES || bytes > MOST_BYTES {
            let megabytes = MOST_BYTES / MEGABYTE;
            Err(format!("a zip file may hold at most {MOST_ENTRIES} entries and {megabytes} MB"))?;
        } else if archive.has_duplicate_names() {
            let names = repeated_names(file, archive.central_directory_start())?;
            let name = names.into_iter().find(|name| (self.matters)(name.as_ref()));
            name.map_or(Ok(()), |name| Err(repeated(&name)))?;
        }

        let mut links = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index(index)?;
            let is_flagged = entry.flags().as_u16() & UTF_8_FLAG != 0;
            let encoding = self.encoding.filter(|_| !is_flagged);
            let raw = entry.name_raw();
            let stand_in = stand_in(raw);
            let name = decode(raw, encoding.unwrap_or(encoding_rs::UTF_8));
            if entry.is_symlink() {
                links.push(stand_in);
            } else if entry.is_dir() {
                let _ = fs::create_dir_all(folder.join(name.unwrap_or(stand_in)));
            } else {
                let mut file = match name.and_then(|name| create(folder, &name)) {
                    Err(_) if !(self.matters)(&stand_in) => {
                        let name = stand_in.file_name().unwrap_or_default().display();
                        create(folder, &stand_in.with_file_name(format!("{index}-{name}")))?
                    }
                    created => created?,
                };
                let size = entry.size();
                if io::copy(&mut entry.take(size + 1), &mut file)? > size {
                    Err(format!("{} is larger than it says", stand_in.display()))?;
                }
            }
        }
        Ok(links)
    }
}

impl<E: ToString> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string(), UNPACK)
    }
}

fn decode(name: &[u8], encoding: &'static Encoding) -> std::result::Result<PathBuf, Refusal> {
    let Some(name) = encoding.decode_without_bom_handling_and_without_replacement(name) else {
        let help = "name their encoding with --zip-encoding; Chinese Windows writes gbk";
        return Err(Refusal(format!("the names in it are not {}", encoding.name()), help));
    };
    // Some tools on Windows write its separator.
    let name = name.replace('\\', "/");
    let parts = Path::new(&name).components().filter(|part| *part != Component::CurDir);
    let is_plain = parts.clone().all(|part| matches!(part, Component::Normal(_)));
    match is_plain && parts.clone().count() <= DEEPEST {
        true => Ok(parts.collect()),
        false => Err(format!("{name} lies outside it, or too deep"))?,
    }
}

/// A plain path that starts and ends as the name does.
fn stand_in(name: &[u8]) -> PathBuf {
    let plain = |part: &[u8]| {
        let escape = |&byte: &u8| match byte.is_ascii_alphanumeric() || b"._- ".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        let text = match str::from_utf8(part) {
            Ok(text) if !text.contains([':', '\0']) => text.into(),
            _ => part.iter().map(escape).collect::<String>(),
        };
        let mut starts = text.char_indices().map(|(at, _)| at);
        text[starts.find(|at| text.len() - at <= LONGEST_STAND_IN).unwrap_or(0)..].to_owned()
    };
    let parts = name.split(|byte| b"/\\".contains(byte)).map(plain);
    let mut parts: Vec<_> = parts.filter(|part| !["", ".", ".."].contains(&&**part)).collect();
    parts.drain(parts.len().min(DEEPEST).saturating_sub(1)..parts.len().saturating_sub(1));
    if parts.is_empty() { "unnamed".into() } else { parts.iter().collect() }
}

fn create(folder: &Path, name: &Path) -> std::result::Result<File, Refusal> {
    let (path, name) = (folder.join(name), name.display().to_string());
    let file =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create_new(path));
    file.map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => repeated(&name),
        _ => format!("{name}: {error}").into(),
    })
}

fn repeated(name: &str) -> Refusal {
    let help = "make it again, with one file of each name";
    Refusal(format!("two of its entries have the name {name}"), help)
}

/// The library keeps only the last entry of each name, so we read the directory at `start` ourselves.
fn repeated_names(file: &File, start: u64) -> io::Result<Vec<String>> {
    let (mut reader, mut seen, mut repeated) = (BufReader::new(file), HashSet::new(), Vec::new());
    reader.seek(SeekFrom::Start(start))?;
    let mut header = [0; 46];
    while reader.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let [name, extra, comment] =
            [28, 30, 32].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        let mut name = vec![0; name.into()];
        reader.read_exact(&mut name)?;
        reader.seek_relative(i64::from(extra) + i64::from(comment))?;
        repeated.extend(seen.replace(name).map(|name| String::from_utf8_lossy(&name).into_owned()));
    }
    Ok(repeated)
}
