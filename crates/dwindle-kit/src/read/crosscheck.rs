//! What must hold of the reader on any bytes at all. The property tests and the fuzzer share this.
//!
//! The reference here shares no code with the reader. It holds the whole text, splits it at every
//! separator, and does its arithmetic on strings.

use std::io::{self, Read};

use crate::Diagnostic;
use crate::read::{self, Expected, Values};
use crate::wording::Phrase;

const OPENERS: [char; 4] = ['[', '(', '{', '【'];
const CLOSERS: [char; 4] = [']', ')', '}', '】'];

pub type Outcome = (Result<Vec<u64>, Diagnostic>, Vec<Diagnostic>);

/// Hands over a few bytes at a time, which splits words and characters and disables the fast path.
pub struct Trickle<'a>(pub &'a [u8], pub usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

pub fn expecting(has_count: bool) -> Expected {
    Expected {
        values: Values::new(Phrase("values", "数"), i64::MAX as u64),
        has_count,
        without_count: None,
    }
}

pub fn read_by(piece: usize, bytes: &[u8], has_count: bool) -> Outcome {
    let mut notes = Vec::new();
    (read::list(&mut Trickle(bytes, piece), expecting(has_count), 0, &mut notes), notes)
}

/// Reads the bytes, and panics if the outcome is wrong.
pub fn crosscheck(bytes: &[u8], has_count: bool, piece: usize) -> Outcome {
    let outcome = read_by(usize::MAX, bytes, has_count);
    assert_eq!(outcome, read_by(piece, bytes, has_count), "pieces of {piece} read differently");

    let text = decode(bytes);
    let lines: Vec<_> = text.split(is_line_end).collect();
    let is_data = |line: &&str| {
        let line = line.split(CLOSERS).next().unwrap_or_default();
        words(line).next().map_or(line.contains(OPENERS), |word| number(word).is_some())
    };
    let (titles, data) = lines.split_at(lines.iter().position(is_data).unwrap_or(lines.len()));
    let data = data.join("\n");
    let (list, rest) = data.split_once(CLOSERS).unwrap_or((&data, ""));
    let numbers: Vec<_> = words(list).map_while(number).collect();
    let counted = numbers.split_first().filter(|(count, rest)| **count == rest.len() as u64);
    let counted = counted.map(|(_, values)| values);
    let notes = &outcome.1;
    match &outcome.0 {
        Ok(values) if notes.iter().any(|note| note.to_string().starts_with("skipped the code")) => {
            let literal = |word: &str| number(word.trim_end_matches(['L', 'l', 'U', 'u']));
            let mut lists = text.split(OPENERS).skip(1).filter_map(|part| part.split_once(CLOSERS));
            let is_read = |list| words(list).map(literal).eq(values.iter().copied().map(Some));
            assert!(lists.any(|(list, _)| is_read(list)), "no brackets hold just these values");
        }
        Ok(values) => {
            let lead = data.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
            let is_bare = !has_count || lead.contains(OPENERS);
            assert_eq!(Some(&values[..]), if is_bare { Some(&numbers[..]) } else { counted });

            let starts_with_digit =
                |line: &&str| line.trim().starts_with(|c: char| c.is_ascii_digit());
            assert!(!titles.iter().any(starts_with_digit), "a line of data was skipped");
            let ending = words(list).nth(numbers.len());
            assert!(
                ending.is_none_or(|word| !is_bare || word.starts_with(['`', '~'])),
                "a list was cut"
            );
            let skips =
                [titles.iter().flat_map(|line| words(line)).next(), ending.or(words(rest).next())];
            assert_eq!(notes.len(), skips.iter().flatten().count(), "each skip has its note");
        }
        Err(error) => {
            let is_clean = bytes.iter().all(|byte| b"0123456789 \r\n".contains(byte));
            let is_whole = if has_count { counted.is_some() } else { !numbers.is_empty() };
            let is_flat = lines.iter().filter(|line| words(line).next().is_some()).count() == 1
                && !words(&text).any(|word| word.len() == 3 && word.starts_with('0'))
                || lines.iter().all(|line| words(line).count() < 2);
            let fits = numbers.len() == words(&text).count() && (has_count || is_flat);
            assert!(!(is_clean && is_whole && fits), "clean input refused: {error}");

            let message = error.to_string();
            assert!(message.len() < 2000 && message.contains("\nhelp: "), "{message}");
            assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
        }
    }
    outcome
}

fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let narrow = |c: char| match c as u32 {
        wide @ 0xff01..=0xff5e => char::from_u32(wide - 0xfee0).unwrap(),
        0x2212 | 0x2013 => '-',
        _ => c,
    };
    text.chars().map(narrow).collect()
}

fn is_line_end(c: char) -> bool {
    "\n\r\u{85}\u{2028}\u{2029}".contains(c)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| {
        c.is_whitespace()
            || ",;、､\"'“”‘’[](){}【】\x1a\u{180e}\u{feff}".contains(c)
            || matches!(c as u32, 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x2069)
    };
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Moves the point one place at a time.
fn number(word: &str) -> Option<u64> {
    let unsigned = |text: &str| text.strip_prefix(['+', '-']).unwrap_or(text).to_owned();
    let is_digits = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit());
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let mantissa = unsigned(mantissa);
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((&mantissa, ""));
    let mut digits = [integer, fraction].concat();
    if word.chars().count() > 1000 || !is_digits(&digits) || !is_digits(&unsigned(exponent)) {
        return None;
    }
    if digits.chars().all(|c| c == '0') {
        return Some(0);
    }
    let places = i64::from(exponent.parse::<i16>().ok()?) - fraction.len() as i64;
    (0..places).for_each(|_| digits.push('0'));
    let is_whole = (places..0).all(|_| digits.pop() == Some('0'));
    let value = digits.parse::<i64>().ok()?;
    (is_whole && !word.starts_with('-')).then_some(value as u64)
}
