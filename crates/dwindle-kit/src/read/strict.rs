//! Reading as a judge does, with none of [`list`](super::list)'s tolerance.
//!
//! The rules are testlib's: an integer is ASCII digits after at most a minus, with no leading zero.

use std::io::Read;
use std::ops::RangeInclusive;

use super::window::{Place, Window};
use crate::wording::{counted, digits};
use crate::{Diagnostic, Spot};

/// No 64-bit integer is spelled in so many bytes, and every spelling this short fits an `i128`.
const LONGEST_WORD: usize = 32;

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
    scanner.window.confirm(outcome)
}

/// Where a value stands in an input that was read by [`input`], and so has only one spelling.
pub fn spot_in_input(values: &[u64], index: usize) -> Spot {
    const NEIGHBOURS: usize = 3;
    let (start, end) = (index.saturating_sub(NEIGHBOURS), values.len().min(index + 1 + NEIGHBOURS));
    let mut spot = Spot {
        line: 2,
        column: 1 + values[..index].iter().map(|&value| digits(value) as u64 + 1).sum::<u64>(),
        before: if start > 0 { "… " } else { "" }.to_owned(),
        marked: values[index].to_string(),
        after: values[index + 1..end].iter().map(|value| format!(" {value}")).collect(),
    };
    spot.before.extend(values[start..index].iter().map(|value| format!("{value} ")));
    spot.after.extend((end < values.len()).then_some(" …"));
    spot
}

/// An answer: exactly `count` integers, in any whitespace.
///
/// The inner error is the writer's fault. The outer one is a failure to read.
pub fn answer(
    source: &mut dyn Read,
    count: usize,
) -> Result<Result<Vec<i64>, Diagnostic>, Diagnostic> {
    let mut scanner = Scanner::new(source);
    let outcome = scanner.answer(count);
    scanner.window.confirm(Ok(outcome))
}

struct Scanner<'a> {
    window: Window<&'a mut dyn Read>,
    /// The last word read, and where it began.
    word: String,
    start: Place,
}

impl<'a> Scanner<'a> {
    fn new(source: &'a mut dyn Read) -> Self {
        let window = Window::new(source);
        Self { start: window.place(), word: String::new(), window }
    }

    fn input(&mut self, Rules { name, counts, values }: &Rules) -> Result<Vec<u64>, Diagnostic> {
        let count = self.integer_in(counts, "n")?;
        self.expect(Some('\n'), "after n")?;
        let mut numbers = Vec::new();
        for read in 0..count {
            if matches!(self.window.peek(), None | Some('\n')) {
                return Err(self.at_next(format!("the line ends after {read} of {count} {name}")));
            }
            if read > 0 {
                self.expect(Some(' '), "between values")?;
            }
            numbers.push(self.integer_in(values, name)?);
        }
        self.expect(Some('\n'), &format!("after value {count} of {count}"))?;
        self.expect(None, "after line 2")?;
        Ok(numbers)
    }

    fn answer(&mut self, count: usize) -> Result<Vec<i64>, Diagnostic> {
        let due = counted(count, "number", "numbers");
        if self.window.peek() == Some('\u{feff}') {
            self.window.advance();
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
        while self.window.peek().is_some_and(is_space) {
            self.window.advance();
        }
        self.window.peek().is_some()
    }

    fn expect(&mut self, due: Option<char>, place: &str) -> Result<(), Diagnostic> {
        let found = self.window.peek();
        if found != due {
            let (due, found) = (describe(due), describe(found));
            return Err(self.at_next(format!("expected {due} {place}, found {found}")));
        }
        self.window.advance();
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
        let first = self.window.peek();
        if first.is_none_or(|first| is_space(first) || first == '\u{feff}') {
            return Err(self.at_next(format!("expected an integer, found {}", describe(first))));
        }
        self.read_word();
        let digits = self.word.strip_prefix('-').unwrap_or(&self.word);
        let flaw = match self.word.parse() {
            Ok(number) if digits.starts_with(|c: char| c.is_ascii_digit()) => {
                if digits.starts_with('0') && self.word != "0" {
                    "an integer has no leading zero, and zero has no sign"
                } else if self.word.len() >= LONGEST_WORD {
                    "this has too many digits"
                } else {
                    return Ok(number);
                }
            }
            // Neither byte of its mark is UTF-8, and every digit comes with a zero byte.
            _ if self.word.starts_with("\u{fffd}\u{fffd}") && self.word.contains('\0') => {
                "expected ASCII, found UTF-16, which is what `>` writes in Windows PowerShell"
            }
            _ => "expected an integer",
        };
        Err(self.at_word(flaw))
    }

    fn read_word(&mut self) {
        self.start = self.window.place();
        self.word.clear();
        while let Some(next) = self.window.peek()
            && !is_space(next)
            && self.word.len() < LONGEST_WORD
        {
            self.word.push(next);
            self.window.advance();
        }
    }

    fn at_word(&mut self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::new(message).at(self.window.spot_since(self.start))
    }

    fn at_next(&mut self, message: String) -> Diagnostic {
        let here = self.window.place();
        Diagnostic::new(message).at(self.window.spot(here, here))
    }
}

/// As C's `isspace`.
fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r')
}

fn describe(character: Option<char>) -> String {
    match character {
        None => "the end of the file",
        Some('\n') => "the end of the line",
        Some('\r') => "a carriage return (lines end in LF alone)",
        Some(' ') => "a space",
        Some('\t') => "a tab",
        Some('\u{feff}') => "a byte-order mark",
        Some(other) => return format!("`{other}`"),
    }
    .to_owned()
}
