//! Reading as a judge does, with none of [`list`](super::list)'s tolerance.
//!
//! The rules are testlib's: an integer is ASCII digits after at most a minus, with no leading zero.

use std::io::Read;
use std::ops::RangeInclusive;

use super::window::{Place, Window};
use crate::Diagnostic;
use crate::wording::counted;

/// No 64-bit integer is spelled in so many bytes, and every spelling this short fits an `i128`.
const LONGEST_WORD: usize = 32;
const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

/// What a test's input may hold.
pub struct Rules {
    /// What the values are, in the plural.
    pub name: &'static str,
    pub counts: RangeInclusive<u64>,
    pub values: RangeInclusive<u64>,
}

/// A test's input: the count, LF, the values with single spaces between, LF, and nothing more.
pub fn input(source: &mut dyn Read, rules: &Rules) -> Result<Vec<u64>, Diagnostic> {
    let mut scanner = Scanner::new(source);
    let outcome = scanner.input(rules);
    scanner.window.confirm(outcome)?
}

/// An answer: exactly `count` integers, among any spaces, tabs and line ends.
///
/// The inner error is the writer's fault. The outer one is a failure to read.
pub fn answer(
    source: &mut dyn Read,
    count: usize,
) -> Result<Result<Vec<i64>, Diagnostic>, Diagnostic> {
    let mut scanner = Scanner::new(source);
    let outcome = scanner.answer(count);
    scanner.window.confirm(outcome)
}

struct Scanner<'a> {
    window: Window<'a>,
    /// Where the latest word starts.
    start: Place,
}

impl<'a> Scanner<'a> {
    fn new(source: &'a mut dyn Read) -> Self {
        let window = Window::new(source);
        Self { start: window.place, window }
    }

    fn input(&mut self, Rules { name, counts, values }: &Rules) -> Result<Vec<u64>, Diagnostic> {
        let count = self.integer_in(counts, "n")?;
        self.expect(b"\n", "after n")?;
        let mut numbers = Vec::new();
        for read in 0..count {
            if matches!(self.window.ahead(1), [] | [b'\n', ..]) {
                return Err(self.at_next(format!("the line ends after {read} of {count} {name}")));
            }
            if read > 0 {
                self.expect(b" ", "between values")?;
            }
            numbers.push(self.integer_in(values, name)?);
        }
        self.expect(b"\n", &format!("after value {count} of {count}"))?;
        self.expect(b"", "after line 2")?;
        Ok(numbers)
    }

    fn answer(&mut self, count: usize) -> Result<Vec<i64>, Diagnostic> {
        let due = counted(count, "number", "numbers");
        if self.window.ahead(UTF8_MARK.len()).starts_with(UTF8_MARK) {
            self.window.pass(UTF8_MARK.len(), 1);
        }
        let mut numbers = Vec::with_capacity(count);
        while self.skip_to_word() {
            let number = self.integer()?;
            if numbers.len() == count {
                return Err(self.at_word(format!("expected {due}, found more")));
            }
            let too_large = |_| self.at_word("this does not fit in a signed 64-bit integer");
            numbers.push(i64::try_from(number).map_err(too_large)?);
        }
        match numbers.len() {
            found if found < count => {
                Err(Diagnostic::new(format_args!("expected {due}, found {found}")))
            }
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
    fn expect(&mut self, due: &[u8], place: &str) -> Result<(), Diagnostic> {
        if self.window.ahead(1).first() != due.first() {
            let (due, found) = (describe(due), describe(self.window.ahead(size_of::<char>())));
            return Err(self.at_next(format!("expected {due} {place}, found {found}")));
        }
        self.window.pass_lines(due.len());
        Ok(())
    }

    fn integer_in(&mut self, range: &RangeInclusive<u64>, name: &str) -> Result<u64, Diagnostic> {
        let number = self.integer()?;
        u64::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
            self.at_word(match number < i128::from(*range.start()) {
                true => format!("{name} must be at least {}, found {number}", range.start()),
                false => format!("{name} must be at most {}, found {number}", range.end()),
            })
        })
    }

    fn integer(&mut self) -> Result<i128, Diagnostic> {
        self.start = self.window.place;
        let ahead = self.window.ahead(LONGEST_WORD);
        let len = ahead.iter().take(LONGEST_WORD).take_while(|byte| !is_blank(byte)).count();
        if len == 0 || !ahead[0].is_ascii_graphic() {
            let found = describe(ahead);
            return Err(self.at_next(format!("expected an integer, found {found}")));
        }
        let (word, is_negative) = (&ahead[..len], ahead[0] == b'-');
        let digits = &word[usize::from(is_negative)..];
        let number = if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            Err("expected an integer")
        } else if digits[0] == b'0' && word != b"0" {
            Err("an integer has no leading zero, and zero has no sign")
        } else if len == LONGEST_WORD {
            Err("this has too many digits")
        } else {
            let size = digits.iter().fold(0, |size, digit| size * 10 + i128::from(digit - b'0'));
            Ok(if is_negative { -size } else { size })
        };
        self.window.pass(len, len);
        self.window.end_value();
        number.map_err(|flaw| self.at_word(flaw))
    }

    fn at_word(&mut self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::new(message).at(self.window.spot(self.start, self.window.place))
    }

    fn at_next(&mut self, message: String) -> Diagnostic {
        self.start = self.window.place;
        self.at_word(message)
    }
}

/// As testlib's `isBlanks`, which unlike C's `isspace` takes no vertical tab or form feed.
fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

/// What the bytes start with.
fn describe(bytes: &[u8]) -> String {
    match bytes {
        [] => "the end of the file",
        [b'\n', ..] => "the end of the line",
        [b'\r', ..] => "a carriage return (lines end in LF alone)",
        [b' ', ..] => "a space",
        [b'\t', ..] => "a tab",
        [0xef, 0xbb, 0xbf, ..] => "a byte-order mark",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            "UTF-16's byte-order mark, which `>` writes in Windows PowerShell"
        }
        _ => {
            return format!(
                "`{}`",
                String::from_utf8_lossy(bytes).chars().take(1).collect::<String>()
            );
        }
    }
    .to_owned()
}
