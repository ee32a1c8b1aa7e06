//! Numbers from text as people really have it: pasted, redirected, exported or printed.
//!
//! `tokens` cuts the bytes of a `window` into words and gaps. `text` skips what is around the data, and
//! `doubts` notices from the `gaps` when the same text could be other words. `reader` makes numbers of the words by
//! their `spelling`, and leaves clean ASCII to `plain`.

#[cfg(any(test, feature = "crosscheck"))]
pub mod crosscheck;
mod doubts;
mod gaps;
mod messages;
mod plain;
mod reader;
pub mod spelling;
pub mod strict;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod window;

use std::fmt::{self, Display};
use std::io::Read;

use dwindle::MAX_LEN;

use self::messages::Message;
use self::reader::Reader;
use crate::{Diagnostic, Spot, wording};

/// What the numbers in a list are.
#[derive(Clone, Copy, Debug)]
pub struct Values {
    /// A plural, for messages.
    pub name: &'static str,
    pub most: u64,
    pub count_limit: CountLimit,
    /// Whether `(1 3 2)` might mean a cycle, and so deserves a warning.
    pub may_be_a_cycle: bool,
    /// Whether every list starts with 0, so that a first 0 is no sign of a header.
    pub first_is_zero: bool,
    /// The help for these values if they are one short of their count for a known reason.
    pub explain_one_short: fn(&[u64]) -> Option<&'static str>,
}

/// The greatest count, and what imposes it.
#[derive(Clone, Copy, Debug)]
pub struct CountLimit {
    pub most: usize,
    /// A plural, for messages.
    pub of: &'static str,
}

impl Values {
    pub const fn new(name: &'static str, most: u64) -> Self {
        let count_limit = CountLimit { most: MAX_LEN, of: "all inputs" };
        Self {
            name,
            most,
            count_limit,
            may_be_a_cycle: false,
            first_is_zero: false,
            explain_one_short: |_| None,
        }
    }
}

/// The list that a text should hold.
#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub values: Values,
    /// Whether a count comes first. A list in brackets may leave it out regardless.
    pub has_count: bool,
    /// How the user can say that there is no count, such as "tick the box", if they can.
    pub without_count: Option<&'static str>,
}

impl Expected {
    /// The judge's form, with no way to do without the count.
    pub const fn counted(values: Values) -> Self {
        Self { values, has_count: true, without_count: None }
    }

    /// The help for a count that seems wrong.
    fn advise(&self, remedy: &str) -> String {
        match self.without_count {
            Some(how) => format!("{remedy}; if the first number is a value and not a count, {how}"),
            None => remedy.to_owned(),
        }
    }
}

impl Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = if self.has_count { "the count and then " } else { "" };
        write!(f, "{count}the {}", self.values.name)
    }
}

/// Something that the user should know about how a text was read.
#[derive(Debug, PartialEq, Eq)]
pub enum Remark {
    Note(Diagnostic),
    Warning(Diagnostic),
}

/// Reads a list of values. `size` is the length of the text if that is known, or else 0.
pub fn list(
    source: &mut dyn Read,
    expected: Expected,
    size: u64,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<u64>, Diagnostic> {
    Reader::run(source, expected, remarks, |reader, _| {
        let values = reader.values(usize::MAX, size)?;
        reader.conclude(&values).map(|()| values)
    })
}

/// Where the value at `index` stands, in a text that [`list`] or [`strict::input`] has accepted.
pub fn find(source: &mut dyn Read, expected: Expected, index: usize) -> Option<Spot> {
    let found = Reader::run(source, expected, &mut Vec::new(), |reader, _| {
        Ok((reader.values(index + 1, 0)?.len() > index).then(|| reader.tokens.spot()))
    });
    found.ok()?
}

/// A count, and then one number that may be far longer than a value.
#[derive(Debug)]
pub struct WrittenRank {
    pub count: usize,
    /// Plain decimal digits, or `None` if its size alone shows that it is above `count!`.
    pub digits: Option<String>,
    pub spot: Spot,
}

/// Reads a count, and the rank of a permutation of that length.
pub fn rank(
    source: &mut dyn Read,
    count_limit: CountLimit,
    remarks: &mut Vec<Remark>,
) -> Result<WrittenRank, Diagnostic> {
    const FORM: &str =
        "give the count and then the rank, with no brackets, and no separator in the rank";
    let values = Values { count_limit, ..Values::new("rank", 0) };
    Reader::run(source, Expected::counted(values), remarks, |reader, count| {
        let (count, spot) = count.ok_or(Message("a rank needs a count before it", FORM))?;
        reader.tokens.longest += count * wording::digits(count as u64);
        if !reader.advance(false)? {
            return Err(Diagnostic::from(Message("no rank follows this count", FORM)).at(spot));
        }
        let digits = reader.number(|whole| whole.to_digits(log10_above_factorial(count)))?;
        let spot = reader.tokens.spot();
        if digits.is_some() && reader.advance(true)? {
            return Err(reader
                .tokens
                .blame(Message("this follows the rank, which is a single number", FORM)));
        }
        Ok(WrittenRank { count, digits, spot })
    })
}

/// Stirling's series cut after 1/12n is above n!. The margin is well over all rounding up to n = 10^7.
fn log10_above_factorial(n: usize) -> f64 {
    let n = n.max(1) as f64;
    let ln = n * (n.ln() - 1.0) + (std::f64::consts::TAU * n).ln() / 2.0 + 1.0 / (12.0 * n);
    ln / std::f64::consts::LN_10 + 1e-6
}
