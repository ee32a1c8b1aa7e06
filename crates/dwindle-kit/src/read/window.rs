//! A moving view of a stream: its characters, their places, and excerpts around them.

use std::io::{self, ErrorKind, Read};

use crate::{Diagnostic, Spot};

const CAPACITY: usize = 64 << 10;
/// How far back an excerpt can start: past the longest word, in the widest characters.
const REACH: usize = 4 << 10;
/// The characters that an excerpt shows of its mark, and on each side of it.
const SHOWN: usize = 24;
const SHOWN_BYTES: usize = (SHOWN + 1) * size_of::<char>();
const HISTORY: usize = REACH + SHOWN_BYTES;

/// A position in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    offset: u64,
    /// From 1.
    pub line: u64,
    /// From 1, in characters.
    pub column: u64,
}

/// The characters of a stream of UTF-8. What is not UTF-8 reads as U+FFFD.
///
/// A failed read looks like the end, so that callers need not check each step. They must pass
/// their result through [`confirm`](Self::confirm).
pub struct Window<R> {
    source: R,
    buffer: Box<[u8]>,
    /// The unread bytes are `buffer[next..end]`.
    next: usize,
    end: usize,
    place: Place,
    ending: Option<io::Result<()>>,
}

impl<R: Read> Window<R> {
    pub fn new(source: R) -> Self {
        let place = Place { offset: 0, line: 1, column: 1 };
        Self { source, buffer: vec![0; CAPACITY].into(), next: 0, end: 0, place, ending: None }
    }

    /// The place of the next character.
    pub fn place(&self) -> Place {
        self.place
    }

    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        self.decode().map(|(character, _)| character)
    }

    /// Passes the next character.
    #[inline]
    pub fn advance(&mut self) {
        let Some((character, len)) = self.decode() else { return };
        if is_line_end(character) {
            self.start_line(self.next);
        } else {
            self.place.column += 1;
        }
        self.next += len;
        self.place.offset += len as u64;
    }

    /// The bytes at hand, and the index of the first unread one.
    pub fn bytes(&self) -> (&[u8], usize) {
        (&self.buffer[..self.end], self.next)
    }

    /// Passes the ASCII up to an index of [`bytes`](Self::bytes).
    pub fn advance_to(&mut self, stop: usize) {
        let mut counted = self.next;
        while let Some(gap) = memchr::memchr2(b'\n', b'\r', &self.buffer[counted..stop]) {
            self.start_line(counted + gap);
            counted += gap + 1;
        }
        self.place.column += (stop - counted) as u64;
        self.place.offset += (stop - self.next) as u64;
        self.next = stop;
    }

    /// The start of the rest of this line, at most `len` bytes of it, and whether that is all of it.
    pub fn upcoming(&mut self, len: usize) -> (String, bool) {
        while self.unread().len() < len && !holds_line_end(self.unread()) && self.fill() {}
        let bytes = &self.unread()[..len.min(self.unread().len())];
        let text = characters(bytes).take_while(|&character| !is_line_end(character)).collect();
        (text, bytes.len() < len || characters(bytes).any(is_line_end))
    }

    /// An excerpt that marks `start..end`, or just the place if it is too far back.
    pub fn spot(&mut self, start: Place, end: Place) -> Spot {
        let Place { line, column, .. } = start;
        if self.place.offset - start.offset > REACH as u64 {
            return Spot { line, column, ..Spot::default() };
        }
        self.upcoming(SHOWN_BYTES);
        let index = |place: Place| self.next - (self.place.offset - place.offset) as usize;
        let (start, end) = (index(start), index(end));

        let earlier: Vec<_> =
            characters(&self.buffer[start.saturating_sub(SHOWN_BYTES)..start]).collect();
        let shown = (column - 1).min(SHOWN as u64);
        let cut = (column - 1 > shown).then_some('…');
        let before = earlier[earlier.len().saturating_sub(shown as usize)..].iter().copied();
        Spot {
            line,
            column,
            before: cut.into_iter().chain(before).collect(),
            marked: abridged(characters(&self.buffer[start..end])),
            after: abridged(characters(&self.buffer[end..self.end.min(end + SHOWN_BYTES)])),
        }
    }

    /// An excerpt that marks all from `start` to here.
    pub fn spot_since(&mut self, start: Place) -> Spot {
        self.spot(start, self.place)
    }

    /// The outcome, unless it rests on a failed read.
    pub fn confirm<T>(self, outcome: Result<T, Diagnostic>) -> Result<T, Diagnostic> {
        match self.ending {
            Some(Err(error)) => Err(Diagnostic::new(format_args!("cannot read: {error}"))),
            _ => outcome,
        }
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.next..self.end]
    }

    /// Counts the line end at `index`, unless it is the second half of CR LF.
    fn start_line(&mut self, index: usize) {
        self.place.line += u64::from(!self.buffer[..=index].ends_with(b"\r\n"));
        self.place.column = 1;
    }

    #[inline]
    fn decode(&mut self) -> Option<(char, usize)> {
        match self.unread().first() {
            Some(&byte) if byte.is_ascii() => Some((byte.into(), 1)),
            _ => self.fill_and_decode(),
        }
    }

    fn fill_and_decode(&mut self) -> Option<(char, usize)> {
        let is_whole = |bytes: &[u8]| bytes.len() >= 4 || bytes.iter().any(u8::is_ascii);
        while !is_whole(self.unread()) && self.fill() {}
        first_character(self.unread())
    }

    /// Reads some more, and says whether there was any.
    fn fill(&mut self) -> bool {
        if self.end > CAPACITY / 2 {
            let dropped = self.next.saturating_sub(HISTORY);
            self.buffer.copy_within(dropped..self.end, 0);
            (self.next, self.end) = (self.next - dropped, self.end - dropped);
        }
        while self.ending.is_none() {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.ending = Some(Ok(())),
                Ok(len) => {
                    self.end += len;
                    return true;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.ending = Some(Err(error)),
            }
        }
        false
    }
}

pub fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn holds_line_end(bytes: &[u8]) -> bool {
    memchr::memchr2(b'\n', b'\r', bytes).is_some()
}

fn first_character(bytes: &[u8]) -> Option<(char, usize)> {
    let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
    Some(match (chunk.valid().chars().next(), chunk.invalid()) {
        (Some(character), _) => (character, character.len_utf8()),
        // The no-break space of Latin-1 and the Windows code pages.
        (None, [0xa0]) => ('\u{a0}', 1),
        (None, invalid) => (char::REPLACEMENT_CHARACTER, invalid.len()),
    })
}

fn characters(mut bytes: &[u8]) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || {
        let (character, len) = first_character(bytes)?;
        bytes = &bytes[len..];
        Some(character)
    })
}

/// The first few characters of a line, with an ellipsis if there are more.
pub fn abridged(characters: impl Iterator<Item = char>) -> String {
    let mut line = characters.take_while(|&character| !is_line_end(character)).fuse();
    let mut shown: String = line.by_ref().take(SHOWN).collect();
    shown.extend(line.next().map(|_| '…'));
    shown
}
