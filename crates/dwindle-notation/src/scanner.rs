//! The characters of a description, as names, numbers and signs.

use std::fmt::Display;
use std::ops::Range;

use super::expression::OVERFLOW;
use super::{Error, Result};

patterns! {
    NUMBER = r"^(\d[\d_]*)(?:\.(\d+))?(?:[eE]\+?(\d+))?";
}

#[derive(Clone, Copy, Default)]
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
        let has_minus = !self.is_tight() && self.take("-") && self.is_tight();
        has_minus && self.peek().is_some_and(|next| next.is_ascii_digit())
    }

    pub fn take_name(&mut self) -> Option<(&'a str, Range<usize>)> {
        let start = self.start();
        let rest = &self.text[start..];
        let len = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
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
            return self.refuse(start, "this is not a whole number", "a range is written 1..5");
        };
        let digits = (found[1].replace('_', "") + fraction).parse::<i128>().ok();
        let value = digits.and_then(|digits| digits.checked_mul(10_i128.checked_pow(zeros)?));
        value.map_or_else(|| self.refuse(start, OVERFLOW, "the greatest is 2^63-1"), |_| Ok(value))
    }

    pub fn expect(&mut self, signs: &str, help: &str) -> Result<()> {
        if self.take(signs) { Ok(()) } else { self.expected(format_args!("`{signs}`"), help) }
    }

    /// Blames all that was taken since `start`.
    pub fn refuse<T>(self, start: usize, message: impl Display, help: impl Display) -> Result<T> {
        Err(Error::new(start..self.at.max(start), message).help(help))
    }

    /// Blames the next character.
    pub fn expected<T>(mut self, what: impl Display, help: &str) -> Result<T> {
        let start = self.start();
        self.at = start;
        let found = match self.take_any() {
            None => "the end".into(),
            Some('\n') => "the end of the line".into(),
            Some(character) => format!("`{character}`"),
        };
        self.refuse(start, format_args!("expected {what}, found {found}"), help)
    }

    /// Whether no blank comes next.
    pub fn is_tight(self) -> bool {
        self.start() == self.at
    }
}
