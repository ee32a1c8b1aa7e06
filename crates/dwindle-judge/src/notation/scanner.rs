//! The characters of a description, as names, numbers and signs.

use std::fmt::Display;
use std::ops::Range;

use super::{Error, Result};

patterns! {
    NUMBER = r"^(\d[\d_]*)(?:\.(\d+))?(?:[eE]\+?(\d+))?";
}

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a str,
    /// Where the last thing that was taken ends.
    pub at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// Where the next thing starts.
    pub fn start(&self) -> usize {
        let is_blank = |character: char| {
            character != '\n' && (character.is_whitespace() || character == '\u{feff}')
        };
        self.text.len() - self.text[self.at..].trim_start_matches(is_blank).len()
    }

    /// A Chinese keyboard's signs and a statement's count as their ASCII forms.
    pub fn peek(&self) -> Option<char> {
        Some(match self.text[self.start()..].chars().next()? {
            wide @ '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(wide) - 0xfee0) as u8),
            '【' => '[',
            '】' => ']',
            '“' | '”' => '"',
            '·' | '⋅' | '×' => '*',
            '−' => '-',
            other => other,
        })
    }

    /// The very next character, even a blank, as it is.
    pub fn take_any(&mut self) -> Option<char> {
        let character = self.text[self.at..].chars().next()?;
        self.at += character.len_utf8();
        Some(character)
    }

    pub fn take(&mut self, signs: &str) -> bool {
        let mut ahead = *self;
        let is_there = signs.chars().all(|sign| {
            let is_there = ahead.peek() == Some(sign);
            ahead.at = ahead.start();
            ahead.take_any();
            is_there
        });
        if is_there {
            *self = ahead;
        }
        is_there
    }

    pub fn sees(mut self, signs: &str) -> bool {
        self.take(signs)
    }

    /// Whether a minus starts a new number, as in `x:5 -1`, and does not subtract.
    pub fn sees_sign(mut self) -> bool {
        self.start() > self.at
            && self.take("-")
            && self.start() == self.at
            && self.peek().is_some_and(|next| next.is_ascii_digit())
    }

    pub fn take_name(&mut self) -> Option<(&'a str, Range<usize>)> {
        let start = self.start();
        let rest = &self.text[start..];
        let len = rest
            .find(|character: char| !character.is_alphanumeric() && character != '_')
            .unwrap_or(rest.len());
        rest.starts_with(char::is_alphabetic).then(|| {
            self.at = start + len;
            (&rest[..len], start..self.at)
        })
    }

    /// Takes a word such as `sorted`, unless it is the name of something new.
    pub fn take_keyword(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let is_there = ahead.take_name().is_some_and(|(name, _)| name == keyword)
            && !matches!(ahead.peek(), Some(':' | '[' | ','));
        if is_there {
            *self = ahead;
        }
        is_there
    }

    pub fn take_number(&mut self) -> Result<Option<i128>> {
        let start = self.start();
        let Some(found) = NUMBER.captures(&self.text[start..]) else { return Ok(None) };
        self.at = start + found[0].len();
        let fraction = found.get(2).map_or("", |digits| digits.as_str().trim_end_matches('0'));
        let exponent = found.get(3).map_or(Some(0), |digits| digits.as_str().parse::<u32>().ok());
        let Some(zeros) = exponent.unwrap_or(u32::MAX).checked_sub(fraction.len() as u32) else {
            return Err(Error::new(start..self.at, "this is not a whole number")
                .help("a range is written 1..5"));
        };
        let digits = (found[1].replace('_', "") + fraction).parse::<i128>().ok();
        let value = digits.and_then(|digits| digits.checked_mul(10_i128.checked_pow(zeros)?));
        let too_large = || {
            Error::new(start..self.at, "this does not fit in a signed 64-bit integer")
                .help("the greatest is 2^63-1")
        };
        value.map(Some).ok_or_else(too_large)
    }

    pub fn expect(&mut self, signs: &str, help: &str) -> Result<()> {
        if self.take(signs) {
            Ok(())
        } else {
            Err(self.unexpected(format_args!("`{signs}`")).help(help))
        }
    }

    pub fn unexpected(mut self, expected: impl Display) -> Error {
        let start = self.start();
        self.at = start;
        let found = match self.take_any() {
            None => "the end".into(),
            Some('\n') => "the end of the line".into(),
            Some(character) => format!("`{character}`"),
        };
        Error::new(start..self.at, format_args!("expected {expected}, found {found}"))
    }
}
