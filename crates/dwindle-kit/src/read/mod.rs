//! Numbers from text as people really have it: pasted, redirected, exported or printed.
//!
//! Each stage has one job, and all of them stream:
//!
//! | | |
//! |---|---|
//! | `window` | bytes → characters with a line and a column |
//! | `titles` | skips the lines above the data |
//! | `words` | characters → words, minding cells, quotes and brackets |
//! | `doubts` | notices when the same text could be other words |
//! | `spelling` | a word → an exact whole number |
//! | `plain` | the fast path, which does all of that at once for clean ASCII |

#[cfg(any(test, feature = "crosscheck"))]
pub mod crosscheck;
mod doubts;
mod fault;
mod gap;
mod numbers;
mod plain;
pub mod spelling;
pub mod strict;
mod symbol;
#[cfg(test)]
mod tests;
mod titles;
mod window;
mod words;

use std::io::Read;

use dwindle::{MAX_LEN, pages};

use self::fault::Fault;
use self::numbers::Numbers;
use super::{Diagnostic, Spot};

/// The most characters in one number. No spelling of a 64-bit value needs nearly so many.
const LONGEST_WORD: usize = 1000;

/// What the numbers in a list are.
#[derive(Clone, Copy, Debug)]
pub struct Values {
    /// A plural, for messages.
    pub name: &'static str,
    pub most: u64,
    pub count_limit: CountLimit,
    /// Whether `(1 3 2)` might mean a cycle, and so deserves a warning.
    pub may_be_a_cycle: bool,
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
        Self { name, most, count_limit, may_be_a_cycle: false }
    }
}

/// The list that a text should hold.
#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub values: Values,
    /// Whether a count comes first. A list in brackets may leave it out regardless.
    pub has_count: bool,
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
    Numbers::read(source, expected.has_count, remarks, |numbers| {
        let Values { name, most, count_limit, may_be_a_cycle } = expected.values;
        let count = numbers.count(count_limit)?;
        let limit = count.as_ref().map_or(count_limit.most, |count| count.value);

        // Room follows the text rather than the count, which may be false.
        let could_hold = usize::try_from(size.div_ceil(2)).unwrap_or(usize::MAX);
        let mut values = pages::reserved(count.as_ref().map_or(0, |_| limit.min(could_hold)));
        while let Some(value) = numbers.value(most, name)? {
            if values.len() == limit {
                return Err(numbers.too_many(count, count_limit));
            }
            if values.len() == values.capacity() {
                let more = values.len().max(64).min(limit - values.len());
                pages::reserve(&mut values, more);
            }
            values.push(value);
            let room = values.capacity().min(limit) - values.len();
            numbers.plain_values(most, room, &mut values);
        }
        if may_be_a_cycle && values.len() > 1 {
            numbers.warn_of_a_cycle();
        }
        match count {
            Some(count) if values.len() < count.value => Err(numbers.too_few(count, values.len())),
            _ => Ok(values),
        }
    })
}

/// Where the value at `index` stands, in a text that [`list`] has accepted.
pub fn find(source: &mut dyn Read, expected: Expected, index: usize) -> Option<Spot> {
    const BATCH: usize = 1 << 14;
    let Values { name, most, count_limit, .. } = expected.values;
    let found = Numbers::read(source, expected.has_count, &mut Vec::new(), |numbers| {
        numbers.count(count_limit)?;
        let (mut to_pass, mut passed) = (index, Vec::new());
        while numbers.value(most, name)?.is_some() {
            if to_pass == 0 {
                return Ok(Some(numbers.spot()));
            }
            passed.clear();
            numbers.plain_values(most, BATCH.min(to_pass - 1), &mut passed);
            to_pass -= 1 + passed.len();
        }
        Ok(None)
    });
    found.ok().flatten()
}

/// A count, and then one number that may be far longer than a value.
#[derive(Debug)]
pub struct LongNumber {
    pub count: usize,
    /// Plain decimal digits, or `None` if there would be more than the count allows.
    pub digits: Option<String>,
    pub spot: Spot,
}

/// Reads a count, and a number of at most `most_digits(count)` digits.
pub fn long_number(
    source: &mut dyn Read,
    name: &'static str,
    count_limit: CountLimit,
    most_digits: fn(usize) -> usize,
    remarks: &mut Vec<Remark>,
) -> Result<LongNumber, Diagnostic> {
    Numbers::read(source, true, remarks, |numbers| {
        let count = numbers.count(count_limit)?.ok_or(Fault::NoCountFor(name))?;
        let Some(digits) = numbers.digits(most_digits(count.value))? else {
            return Err(Fault::Missing(name).at(count.spot));
        };
        let spot = numbers.spot();
        if digits.is_some() && numbers.digits(0)?.is_some() {
            return Err(Fault::MoreThanOne(name).at(numbers.spot()));
        }
        Ok(LongNumber { count: count.value, digits, spot })
    })
}
