//! Reading as a judge does, with none of [`list`](super::list)'s tolerance.
//!
//! The rules are testlib's: an integer is ASCII digits after at most a minus, with no leading zero.

use std::io::Read;
use std::ops::RangeInclusive;

use super::messages::{self, Cause, Message, Text};
use super::window::{Place, Window};
use crate::Diagnostic;
use crate::wording::Phrase;

/// No 64-bit integer is spelled in so many bytes, and every spelling this short fits an `i128`.
const LONGEST_WORD: usize = 32;
const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

/// What a test's input may hold.
pub struct Rules {
    /// What the values are, in the plural.
    pub name: Phrase,
    pub counts: RangeInclusive<u64>,
    pub values: RangeInclusive<u64>,
}

/// A test's input: the count, LF, the values with single spaces between, LF, and nothing more.
pub fn input(source: &mut dyn Read, rules: &Rules) -> Result<Vec<u64>, Diagnostic> {
    let mut scanner = Scanner::new(source);
    let outcome = scanner.input(rules);
    Ok(scanner.window.confirm(outcome)??)
}

/// An answer: exactly `count` integers, among any spaces, tabs and line ends.
///
/// The inner error is in the answer. The outer one is a failure to read.
pub fn answer(
    source: &mut dyn Read,
    count: usize,
) -> Result<Result<Vec<i64>, Diagnostic>, Diagnostic> {
    let mut scanner = Scanner::new(source);
    let outcome = scanner.answer(count);
    Ok(scanner.window.confirm(outcome)?.map_err(Diagnostic::from))
}

struct Scanner<'a> {
    window: Window<'a>,
    /// Where the latest word starts.
    start: Place,
}

impl<'a> Scanner<'a> {
    fn new(source: &'a mut dyn Read) -> Self {
        let window = Window::new(source, std::convert::identity);
        Self { start: window.place, window }
    }

    fn input(&mut self, Rules { name, counts, values }: &Rules) -> messages::Result<Vec<u64>> {
        let count = self.integer_in(counts, Phrase("n", "个数"))?;
        self.expect(Some(b'\n'), |found| Cause::NoLineEndAfterCount { found })?;
        let mut numbers = Vec::new();
        for found in 0..count {
            if matches!(self.window.ahead(1), [] | [b'\n', ..]) {
                return Err(self.at_next(|_| Cause::ShortLine { found, count, name: *name }));
            }
            if found > 0 {
                self.expect(Some(b' '), |found| Cause::NoSpace { found })?;
            }
            numbers.push(self.integer_in(values, *name)?);
        }
        self.expect(Some(b'\n'), |found| Cause::NoLineEndAfterValues { count, found })?;
        self.expect(None, |found| Cause::NoFileEnd { found })?;
        Ok(numbers)
    }

    fn answer(&mut self, count: usize) -> messages::Result<Vec<i64>> {
        let due = messages::numbers(count);
        if self.window.ahead(UTF8_MARK.len()).starts_with(UTF8_MARK) {
            self.window.pass(UTF8_MARK.len(), 1);
        }
        let mut numbers = Vec::with_capacity(count);
        while self.skip_to_word() {
            let number = self.integer()?;
            if numbers.len() == count {
                return Err(self.at_word(Cause::LongAnswer { due }));
            }
            numbers.push(i64::try_from(number).map_err(|_| self.at_word(Cause::Overflow))?);
        }
        match numbers.len() {
            found if found < count => Err(Cause::ShortAnswer { due, found }.into()),
            _ => Ok(numbers),
        }
    }

    /// Says whether there is one.
    fn skip_to_word(&mut self) -> bool {
        loop {
            match self.window.ahead(1).iter().take_while(|byte| is_blank(byte)).count() {
                0 => return !self.window.ahead(1).is_empty(),
                len => self.window.pass_lines(len),
            }
        }
    }

    /// Passes one byte, or finds the end if none is `due`.
    fn expect(&mut self, due: Option<u8>, cause: impl Fn(Text) -> Cause) -> messages::Result<()> {
        if self.window.ahead(1).first() != due.as_ref() {
            return Err(self.at_next(cause));
        }
        self.window.pass_lines(due.as_slice().len());
        Ok(())
    }

    fn integer_in(&mut self, range: &RangeInclusive<u64>, name: Phrase) -> messages::Result<u64> {
        let (least, most) = (*range.start(), *range.end());
        match self.integer()? {
            found if found < least.into() => Err(self.at_word(Cause::Below { name, least, found })),
            found if found > most.into() => Err(self.at_word(Cause::Above { name, most, found })),
            found => Ok(found as u64),
        }
    }

    fn integer(&mut self) -> messages::Result<i128> {
        self.start = self.window.place;
        let ahead = self.window.ahead(LONGEST_WORD);
        let len = ahead.iter().take(LONGEST_WORD).take_while(|byte| !is_blank(byte)).count();
        if len == 0 || !ahead[0].is_ascii_graphic() {
            return Err(self.at_next(|found| Cause::NoInteger { found }));
        }
        let (word, is_negative) = (&ahead[..len], ahead[0] == b'-');
        let digits = &word[usize::from(is_negative)..];
        let number = if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            Err(Cause::NotAnInteger)
        } else if digits[0] == b'0' && word != b"0" {
            Err(Cause::LeadingZero)
        } else if len == LONGEST_WORD {
            Err(Cause::TooManyDigits)
        } else {
            let size = digits.iter().fold(0, |size, digit| size * 10 + i128::from(digit - b'0'));
            Ok(if is_negative { -size } else { size })
        };
        self.window.pass(len, len);
        self.window.end_value();
        number.map_err(|cause| self.at_word(cause))
    }

    fn at_word(&mut self, cause: Cause) -> Message {
        cause.at(self.window.spot(self.start, self.window.place))
    }

    fn at_next(&mut self, cause: impl Fn(Text) -> Cause) -> Message {
        self.start = self.window.place;
        let ahead = self.window.ahead(size_of::<char>());
        let cause = cause(messages::found(&ahead[..ahead.len().min(size_of::<char>())]));
        self.at_word(cause)
    }
}

/// As testlib's `isBlanks`, which unlike C's `isspace` takes no vertical tab or form feed.
fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}
