//! A moving view of a stream of bytes, and the one place that knows lines and columns.

use std::io::{self, ErrorKind, Read};

use super::messages::{Cause, Result};
use crate::Spot;

/// Not a multiple of the page size. With one, each read would copy to an address just past its
/// source's offset in a page, which is slow on AMD's processors.
const CHUNK: usize = 60_000;
/// How many bytes are kept before the latest value.
const KEPT: usize = 4 << 10;
/// The characters that an excerpt shows of its mark, and on each side of it.
const SHOWN: usize = 24;
const SHOWN_BYTES: usize = (SHOWN + 2) * size_of::<char>();
/// The limit on the bytes from the end of one value to the end of the next.
const MOST_SKIPPED: u64 = 64 << 20;

/// A position in a text. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub offset: u64,
    pub line: u64,
    pub column: u64,
}

/// A failed read, or too much text with no value, looks like the end, so that callers need not check
/// each step. They must pass their result through [`confirm`](Self::confirm).
pub struct Window<'a> {
    source: &'a mut dyn Read,
    /// The text from offset `dropped` on is `buffer[..end]`.
    buffer: Vec<u8>,
    end: usize,
    dropped: u64,
    /// The place of the next byte. It may be set back as far as the latest value.
    pub place: Place,
    value_end: u64,
    ending: Option<io::Result<()>>,
    /// How an excerpt shows each character.
    show: fn(char) -> char,
}

impl<'a> Window<'a> {
    pub fn new(source: &'a mut dyn Read, show: fn(char) -> char) -> Self {
        let place = Place { offset: 0, line: 1, column: 1 };
        let buffer = vec![0; 2 * CHUNK];
        Self { source, buffer, end: 0, dropped: 0, place, value_end: 0, ending: None, show }
    }

    /// Some buffered bytes, and the index of the next one.
    pub fn bytes(&self) -> (&[u8], usize) {
        let next = self.index(self.place.offset);
        (&self.buffer[..self.end.min(next + CHUNK)], next)
    }

    /// The coming bytes: at least `len`, unless a line or the text ends sooner. So someone who is
    /// typing gets an answer to each line.
    #[inline]
    pub fn ahead(&mut self, len: usize) -> &[u8] {
        let is_short = |bytes: &[u8]| bytes.len() < len && !bytes.contains(&b'\n');
        while is_short(&self.buffer[self.index(self.place.offset)..self.end]) && self.fill() {}
        &self.buffer[self.index(self.place.offset)..self.end]
    }

    /// Passes `len` bytes of one line.
    pub fn pass(&mut self, len: usize, characters: usize) {
        self.place.offset += len as u64;
        self.place.column += characters as u64;
    }

    /// Passes ASCII, with any line ends in it.
    pub fn pass_lines(&mut self, len: usize) {
        let next = self.index(self.place.offset);
        self.pass(len, len);
        for at in memchr::memchr2_iter(b'\n', b'\r', &self.buffer[next..next + len]) {
            self.place.line += u64::from(!self.buffer[..=next + at].ends_with(b"\r\n"));
            self.place.column = (len - at) as u64;
        }
    }

    /// Notes that a value ends here, unless it came too late and so may have been cut.
    pub fn end_value(&mut self) {
        self.value_end = if self.is_past_limit() { self.value_end } else { self.place.offset };
    }

    /// An excerpt that marks `start..end`, or just the place if it is too far back.
    pub fn spot(&mut self, start: Place, end: Place) -> Spot {
        let mut spot = Spot { line: start.line, column: start.column, ..Spot::default() };
        if start.offset + (KEPT - SHOWN_BYTES) as u64 >= self.value_end {
            self.ahead(SHOWN_BYTES);
            let (start, end) = (self.index(start.offset), self.index(end.offset));
            let text = |from: usize, len: usize| {
                let bytes = &self.buffer[from..self.end.min(from + len)];
                String::from_utf8_lossy(bytes).chars().map(self.show).collect::<String>()
            };
            let earlier = text(start.saturating_sub(SHOWN_BYTES), SHOWN_BYTES.min(start));
            spot.before = abridged(earlier.chars().rev()).chars().rev().collect();
            spot.marked = abridged(text(start, SHOWN_BYTES.min(end - start)).chars());
            spot.after = abridged(text(end, SHOWN_BYTES).chars());
        }
        spot
    }

    /// The start of the line that holds `place`.
    pub fn line_from(&mut self, place: Place) -> String {
        let spot = self.spot(place, place);
        abridged((spot.before + &spot.after).trim_start().chars())
    }

    /// The outcome, unless the text did not really end. The outer error is a failure to read.
    pub fn confirm<T>(self, outcome: Result<T>) -> Result<Result<T>> {
        match self.ending {
            Some(Err(error)) => Err(Cause::Unreadable { error: error.to_string() }.into()),
            _ => Ok(if self.is_past_limit() { Err(Cause::Endless.into()) } else { outcome }),
        }
    }

    pub fn is_past_limit(&self) -> bool {
        self.place.offset - self.value_end > MOST_SKIPPED
    }

    fn index(&self, offset: u64) -> usize {
        (offset - self.dropped) as usize
    }

    /// Reads some more. Returns false once the text has ended or passed the limit.
    fn fill(&mut self) -> bool {
        if self.ending.is_some() || self.is_past_limit() {
            return false;
        }
        let spent = self.index(self.value_end).saturating_sub(KEPT);
        if spent > 0 {
            self.buffer.copy_within(spent..self.end, 0);
            (self.dropped, self.end) = (self.dropped + spent as u64, self.end - spent);
        }
        self.buffer.resize(self.buffer.len().max(self.end + CHUNK), 0);
        let fresh = &mut self.buffer[self.end..][..CHUNK];
        match self.source.read(fresh) {
            Ok(len @ 1..) => self.end += len,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            ending => self.ending = Some(ending.map(drop)),
        }
        true
    }
}

/// The first few characters of a line, with an ellipsis if there are more.
pub fn abridged(characters: impl Iterator<Item = char>) -> String {
    let mut line =
        characters.take_while(|&next| !"\n\r\u{85}\u{2028}\u{2029}".contains(next)).fuse();
    let shown: String = line.by_ref().take(SHOWN).collect();
    shown + line.next().map_or("", |_| "…")
}

/// A plain space for a no-break or typographic one, which a message would spell out as if it were at fault.
pub fn plain_space(character: char) -> char {
    match character {
        '\u{a0}' | '\u{1680}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' => ' ',
        _ => character,
    }
}
