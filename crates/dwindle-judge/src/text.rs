//! Inputs and outputs as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Result};

/// What stands between blanks.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// How many numbers it has, and characters in other words.
pub fn items(text: &[u8]) -> usize {
    words(text).map(|word| if integer(word).is_some() { 1 } else { word.len() }).sum()
}

/// Of its integers.
pub fn magnitudes(text: &[u8]) -> impl Iterator<Item = u128> {
    words(text).filter_map(integer).map(i128::unsigned_abs)
}

/// The greatest magnitude among its integers.
pub fn greatest(text: &[u8]) -> u128 {
    magnitudes(text).max().unwrap_or(0)
}

pub fn is_blank(text: &[u8]) -> bool {
    without_mark(text).trim_ascii().is_empty()
}

pub fn integer(word: &[u8]) -> Option<i128> {
    str::from_utf8(word).ok()?.parse().ok()
}

pub fn real(word: &[u8]) -> Option<f64> {
    str::from_utf8(word).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Git leaves this in the place of a file that it has not fetched.
pub(crate) fn is_lfs_pointer(text: &[u8]) -> bool {
    text.starts_with(b"version https://git-lfs.github.com/spec/")
}

/// Whether every second byte is 0, as in ASCII that was saved as UTF-16 with no byte-order mark.
pub(crate) fn looks_like_utf16(text: &[u8]) -> bool {
    text.contains(&0) && text.iter().skip(1).step_by(2).all(|&byte| byte == 0)
}

pub fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// Text as a judge would store it: with no byte-order mark, not in UTF-16, with LF for CRLF, and
/// without the Ctrl-Z with which DOS ended a file.
pub fn decode(source: impl Read) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    decoder.read_to_end(&mut text)?;
    let end = text.trim_ascii_end().strip_suffix(b"\x1a");
    Ok(without_crlf(end.unwrap_or(&text)))
}

pub fn without_crlf(text: &[u8]) -> Vec<u8> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let pieces =
        lines.flat_map(|line| line.strip_suffix(b"\r\n").map_or([line, b""], |line| [line, b"\n"]));
    pieces.collect::<Vec<_>>().concat()
}

/// A decoded text with no LF has CR as its line end. One that still has CRLF was converted to it twice.
pub fn without_cr(mut text: Vec<u8>) -> Vec<u8> {
    if !text.contains(&b'\r') {
        return text;
    } else if text.contains(&b'\n') {
        return without_crlf(&text);
    }
    text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    text
}

/// Plain ASCII, if the text differs from that only by the spaces, minus signs and invisible marks that come
/// with a copy from a page, or by CR as its line end.
pub fn retyped(text: Vec<u8>) -> Vec<u8> {
    let text = without_cr(text);
    let Some(wide) = str::from_utf8(&text).ok().filter(|it| !it.is_ascii()) else { return text };
    let plain = wide.replace(['\u{a0}', '\u{3000}'], " ").replace(['\u{200b}', '\u{feff}'], "");
    let plain = plain.replace('\u{2212}', "-");
    if plain.is_ascii() { plain.into() } else { text }
}

/// The text of its first `bytes`.
pub fn read_start(path: &Path, bytes: u64) -> io::Result<Vec<u8>> {
    decode(File::open(path)?.take(bytes))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    File::open(path).and_then(decode).map_err(Error::cannot(format!("read {}", path.display())))
}
