//! The characters of a description, as names, numbers and signs.

use std::fmt::Display;

use crate::error::{Error, Result, Span};
use crate::expression::{Operator, Term};

patterns! {
    NUMBER = r"^(\d[\d_]*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?";
}

#[derive(Clone, Copy, Default)]
pub struct Scanner<'a> {
    text: &'a str,
    /// Where the last thing that was taken ends.
    pub at: usize,
    /// Whether `#` is a character like any other, as it is in a class or a quoted word.
    is_verbatim: bool,
}

/// A number as it is written: `term` divided by 10 to the power of `decimals`.
pub struct Numeral {
    pub term: Term,
    pub decimals: u32,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, is_verbatim: false }
    }

    /// Where the next thing starts, after any blanks and comment.
    pub fn start(&self) -> usize {
        let is_blank = |character: char| {
            character != '\n' && (character.is_whitespace() || character == '\u{feff}')
        };
        let mut rest = self.text[self.at..].trim_start_matches(is_blank);
        if rest.starts_with('#') && !self.is_verbatim {
            rest = rest.trim_start_matches(|character| character != '\n');
        }
        self.text.len() - rest.len()
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.start()..]
    }

    /// What was taken since `start`.
    pub fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.at]
    }

    /// Scans with no comments.
    pub fn verbatim<T>(&mut self, scan: impl FnOnce(&mut Self) -> T) -> T {
        self.is_verbatim = true;
        let scanned = scan(self);
        self.is_verbatim = false;
        scanned
    }

    /// The next character. Full-width and typeset signs are given in their ASCII forms.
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

    pub fn take_name(&mut self) -> Option<(&'a str, Span)> {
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
        let is_there =
            ahead.take_name().is_some_and(|(name, _)| name == keyword) && !ahead.sees_declaration();
        if is_there {
            *self = ahead;
        }
        is_there
    }

    /// Takes a name and the `(` after it.
    pub fn take_call(&mut self, name: &str) -> bool {
        let mut ahead = *self;
        let is_there = ahead.take_keyword(name) && ahead.take("(");
        if is_there {
            *self = ahead;
        }
        is_there
    }

    /// Whether what follows a name declares it. `[n]:9` does, and the `[SG]` of `once[SG]` does not.
    fn sees_declaration(mut self) -> bool {
        if self.take("[") {
            self.verbatim(|ahead| {
                while ahead.peek().is_some() && !ahead.take("]") {
                    ahead.take("\\");
                    ahead.take_any();
                }
            });
        }
        matches!(self.peek(), Some(':' | '[' | ','))
    }

    pub fn take_number(&mut self) -> Option<Numeral> {
        let found = NUMBER.captures(self.rest())?;
        self.at = self.start() + found[0].len();
        let fraction = found.get(2).map_or("", |digits| digits.as_str().trim_end_matches('0'));
        let exponent = found.get(3).map_or(0.0, |digits| digits.as_str().parse().unwrap_or(0.0));
        let zeros: f64 = exponent - fraction.len() as f64;

        // A number past 128 bits stays a sum of terms, which only a huge integer can work out.
        let digits = found[1].replace('_', "") + fraction;
        let term = digits.as_bytes().chunks(18).fold(Term::Constant(0), |term, chunk| {
            let value = chunk.iter().fold(0, |value, digit| 10 * value + i128::from(digit - b'0'));
            Term::binary(Operator::Add, term.scaled(chunk.len() as u32), Term::Constant(value))
        });
        Some(Numeral { term: term.scaled(zeros as u32), decimals: -zeros as u32 })
    }

    /// A word between double quotes, if one starts here.
    pub fn take_quoted(&mut self) -> Result<Option<String>> {
        let start = self.start();
        if !self.take("\"") {
            return Ok(None);
        }
        self.verbatim(|scanner| {
            let mut word = String::new();
            while scanner.is_tight() && !matches!(scanner.peek(), None | Some('"' | '\n')) {
                word.extend(scanner.take_any());
            }
            if !(scanner.is_tight() && scanner.take("\"")) || word.is_empty() {
                let help = "quote each word: \"add\" \"edge\"";
                return scanner.refuse(start, "expected one word between quotes", help);
            }
            Ok(Some(word))
        })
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
