//! What passes for a number, and its exact value.

use super::messages::*;
use super::tokens::NARROW_SPACE;

/// What programs print in place of a number.
const MISSING_VALUES: [&str; 15] = [
    "nan", "inf", "infinity", "na", "n/a", "<na>", "null", "none", "#n/a", "#value!", "#div/0!",
    "#ref!", "#num!", "#name?", "#null!",
];

/// A whole number: some digits, which a point may have split in two, and then some zeros.
#[derive(Default)]
pub struct Whole<'a> {
    digits: [&'a str; 2],
    zeros: usize,
    /// Why it may not be the number that was meant.
    pub(super) caveat: Option<Message>,
}

impl<'a> Whole<'a> {
    /// Reads an optional sign, digits with an optional point, and an optional exponent.
    pub fn parse(word: &'a str) -> Result<Self, Message> {
        let (is_negative, unsigned) = split_sign(word);
        let (integer, rest) = split_digits(unsigned);
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let exponent = parse_exponent(rest).filter(|_| integer.len() + fraction.len() > 0);
        let exponent = exponent.ok_or_else(|| not_a_number(word))?;

        let caveat = if exponent > fraction.len() as isize {
            Some(FILLED_IN)
        } else {
            let may_group = integer.len() <= 3 && fraction == "000" && rest.is_empty();
            may_group.then_some(POINT_MAY_GROUP)
        };

        let fraction = fraction.trim_end_matches('0');
        let kept = if fraction.is_empty() { integer.trim_end_matches('0') } else { integer };
        let shift = (integer.len() - kept.len()) as isize - fraction.len() as isize;
        let digits = match kept.trim_start_matches('0') {
            "" => ["", fraction.trim_start_matches('0')],
            kept => [kept, fraction],
        };
        if digits == ["", ""] {
            return Ok(Self::default());
        }
        if is_negative {
            return Err(NEGATIVE);
        }
        let zeros = exponent.saturating_add(shift).try_into().or(Err(NOT_WHOLE))?;
        let whole = Self { digits, zeros, caveat };
        let is_large = || whole.to_u64().is_none_or(|value| value >= 1 << f64::MANTISSA_DIGITS);
        let is_large_float = integer.len() < unsigned.len() && is_large();
        Ok(Self { caveat: caveat.or(is_large_float.then_some(LARGE_FLOAT)), ..whole })
    }

    /// `5.000` is five thousand in much of the world.
    pub fn point_may_group(&self) -> bool {
        self.caveat == Some(POINT_MAY_GROUP)
    }

    pub fn to_u64(&self) -> Option<u64> {
        let mut digits = self.digits.iter().flat_map(|part| part.bytes());
        let leading = digits.try_fold(0_u64, |number, digit| {
            number.checked_mul(10)?.checked_add((digit - b'0').into())
        })?;
        leading.checked_mul(10_u64.checked_pow(self.zeros.try_into().ok()?)?)
    }

    /// Plain digits, unless the first few show that the number's logarithm is above `most_log10`.
    pub fn to_digits(&self, most_log10: f64) -> Option<String> {
        let digits = self.digits.concat();
        let (leading, rest) = digits.split_at(digits.len().min(f64::DIGITS as usize));
        let Ok(leading) = leading.parse::<f64>() else { return Some("0".to_owned()) };
        let log10 = leading.log10() + rest.len() as f64 + self.zeros as f64;
        (log10 <= most_log10).then(|| digits + &"0".repeat(self.zeros))
    }
}

fn not_a_number(word: &str) -> Message {
    let help = match word {
        "..." | "…" => "the list was shortened when it was printed; print all of it",
        _ if is_missing(word) => "it marks a missing value or a failed formula; fill in the value",
        _ if word.starts_with("np.") => "in NumPy, .tolist() gives plain numbers",
        _ if word.contains('\u{fffd}') => "it is not UTF-8 either; save the file as UTF-8",
        _ if word.contains(char::is_numeric) => "write plain digits, without grouping or units",
        _ => "remove or replace it; text is skipped only above or below all the values",
    };
    Message("is not a number, but stands among the values", help)
}

/// Whether a word is meant as a value, even as one that will be refused. To skip it would lose that value.
pub(super) fn stands_for_a_value(word: &str) -> bool {
    let rest = word.trim_start_matches(['+', '-', '.', '$', '€', '£', '¥']);
    let is_rule = word[..word.len() - rest.len()].chars().count() > 3;
    // Text in another encoding may start with what is a numeral in UTF-8: GBK's 录 is ¼.
    let is_numeral = rest.starts_with(char::is_numeric)
        && !rest.contains(|c: char| c.is_alphabetic() || c == '\u{fffd}');
    !is_rule && (rest.starts_with(|c: char| c.is_ascii_digit()) || is_numeral || is_missing(rest))
}

fn is_missing(word: &str) -> bool {
    MISSING_VALUES.iter().any(|missing| word.eq_ignore_ascii_case(missing))
}

/// Whether a number stands in the text other than as part of a name.
pub(super) fn holds_a_number(text: &str) -> bool {
    let is_utf8 = !text.contains('\u{fffd}');
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let is_numeral = |c: char| c.is_ascii_digit() || c.is_numeric() && is_utf8;
    words.any(|word| word.starts_with(is_numeral))
}

/// Whether commas or spaces may group one number: in threes, or in twos as in India's `12,34,567`.
pub(super) fn could_be_grouped(text: &str) -> bool {
    let Some((rest, last)) = text.rsplit_once([',', NARROW_SPACE]) else { return false };
    let ends_well = |(digits, rest): (&str, &str)| {
        digits.len() == 3 && (rest.is_empty() || rest.starts_with('.'))
    };
    let in_groups_of = |len: usize| {
        let mut groups =
            rest.strip_prefix('+').unwrap_or(rest).split([',', NARROW_SPACE]).map(split_digits);
        let leads = |(digits, rest): (&str, &str)| {
            (1..=len).contains(&digits.len()) && !digits.starts_with('0') && rest.is_empty()
        };
        groups.next().is_some_and(leads)
            && groups.all(|(digits, rest)| digits.len() == len && rest.is_empty())
    };
    ends_well(split_digits(last)) && (in_groups_of(3) || in_groups_of(2))
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// An exponent too large to hold is as good as the largest that can be held.
fn parse_exponent(text: &str) -> Option<isize> {
    if text.is_empty() {
        return Some(0);
    }
    let (is_negative, unsigned) = split_sign(text.strip_prefix(['e', 'E'])?);
    let (digits, rest) = split_digits(unsigned);
    let size = digits.parse().unwrap_or(isize::MAX);
    (!digits.is_empty() && rest.is_empty()).then_some(if is_negative { -size } else { size })
}
