//! The layout of an input: single spaces, and LF after every line.

use std::fmt::Display;

use crate::error::{Error, Result, Span};
use crate::syntax::Hidden;

pub struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// Of the last word.
    pub span: Span,
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The bytes of each character. Those that are not UTF-8 make characters that no class has.
pub fn characters(word: &[u8]) -> impl Iterator<Item = &[u8]> {
    word.chunk_by(|_, next| next & 0xc0 == 0x80)
}

impl<'a> Cursor<'a> {
    /// The next word on this line.
    pub fn word(&mut self, what: impl Display) -> Result<&'a [u8]> {
        let is_first = self.at == 0 || self.text[self.at - 1] == b'\n';
        let rest = if is_first || self.take(b' ') { &self.text[self.at..] } else { &[] };
        let word = rest.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        if word.is_empty() || word.starts_with("\u{feff}".as_bytes()) {
            return Err(self.unexpected(what));
        }
        self.span = self.at..self.at + word.len();
        self.at = self.span.end;
        Ok(word)
    }

    pub fn take(&mut self, byte: u8) -> bool {
        let is_next = self.text.get(self.at) == Some(&byte);
        self.at += usize::from(is_next);
        is_next
    }

    /// Blames the last word.
    pub fn refuse<T>(&self, message: impl Display) -> Result<T> {
        Err(Error::new(self.span.clone(), message))
    }

    pub fn here(&self, message: String) -> Error {
        Error::new(self.at..self.at, message)
    }

    pub fn unexpected(&self, expected: impl Display) -> Error {
        let found = match self.text[self.at..] {
            [] => "the end of the file",
            [b'\n', ..] => "the end of the line",
            [b'\r', ..] => "a carriage return (lines end in LF alone)",
            [b' ', ..] => "a space",
            [b'\t', ..] => "a tab",
            [0xef, 0xbb, 0xbf, ..] => "a byte-order mark",
            _ => "more text",
        };
        self.here(format!("expected {expected}, found {found}"))
    }

    /// A hidden length, from the text ahead. That text becomes the last word.
    pub fn hidden_length(&mut self, hidden: &Hidden) -> usize {
        let most = if hidden.counts_characters { 1 } else { usize::MAX };
        let until = hidden.until.as_ref().map(String::as_bytes);
        let (mut count, mut next) = (0, self.word_from(self.at));
        self.span = next.start..next.start;
        while count < most && !next.is_empty() && Some(&self.text[next.clone()]) != until {
            (count, self.span.end) = (count + 1, next.end);
            next = self.word_from(next.end);
        }
        if hidden.counts_characters {
            characters(&self.text[self.span.clone()]).count()
        } else {
            count
        }
    }

    /// Where the element at `index` is, in an array that was read from `start` on.
    pub fn element_span(&self, start: usize, is_character: bool, index: usize) -> Span {
        let first = self.word_from(start);
        if !is_character {
            return (0..index).fold(first, |word, _| self.word_from(word.end));
        }
        let lens = characters(&self.text[first.clone()]).map(<[u8]>::len).take(index + 1);
        lens.fold(first.start..first.start, |before, len| before.end..before.end + len)
    }

    /// The next word on the line, after any blanks. It is empty at the end of the line.
    pub fn word_from(&self, at: usize) -> Span {
        let is_blank = |byte: &&u8| byte.is_ascii_whitespace() && **byte != b'\n';
        let start = at + self.text[at..].iter().take_while(is_blank).count();
        start
            ..start
                + self.text[start..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count()
    }
}
