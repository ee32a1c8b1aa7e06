//! The spellings of a whole number, and its exact value.

use logos::Logos;

use super::messages::Cause;
use super::window::abridged;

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
    word: &'a str,
    /// Whether it has a point or an exponent, and is no shorthand such as `1e18` or `2.5e5`.
    is_float: bool,
    /// Whether the exponent adds zeros to the digits that are written.
    is_abbreviated: bool,
}

impl<'a> Whole<'a> {
    /// Reads an optional sign, digits with an optional point, and an optional exponent.
    pub fn parse(word: &'a str) -> Result<Self, Cause> {
        let shown = || abridged(word.chars());
        let (is_negative, unsigned) = split_sign(word);
        let (integer, rest) = split_digits(unsigned);
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let exponent = parse_exponent(rest).filter(|_| integer.len() + fraction.len() > 0);
        let exponent = exponent.ok_or_else(|| not_a_number(word))?;

        // Programs print an exponent with a sign or after many digits. People type neither.
        let is_shorthand = exponent > 0 && !rest.contains('+') && fraction.len() <= 3;
        let is_float = integer.len() < unsigned.len() && !is_shorthand;
        let is_abbreviated = exponent > fraction.len() as isize;
        // `5.000` is five thousand in much of the world.
        let may_be_grouped = integer.len() <= 3 && fraction == "000" && rest.is_empty();

        let fraction = fraction.trim_end_matches('0');
        let kept = if fraction.is_empty() { integer.trim_end_matches('0') } else { integer };
        let shift = (integer.len() - kept.len()) as isize - fraction.len() as isize;
        let digits = match kept.trim_start_matches('0') {
            "" => ["", fraction.trim_start_matches('0')],
            kept => [kept, fraction],
        };
        match usize::try_from(exponent.saturating_add(shift)) {
            _ if digits == ["", ""] => Ok(Self::default()),
            _ if is_negative => Err(Cause::Negative { word: shown() }),
            _ if may_be_grouped => Err(Cause::GroupingPoint { word: shown() }),
            Ok(zeros) => Ok(Self { digits, zeros, word, is_float, is_abbreviated }),
            Err(_) => Err(Cause::NotWhole { word: shown() }),
        }
    }

    /// Refuses a float that the program which printed it may have rounded.
    pub(super) fn check_unrounded(&self) -> Result<(), Cause> {
        let shown = || abridged(self.word.chars());
        let is_large = || self.to_u64().is_none_or(|value| value >= 1 << f64::MANTISSA_DIGITS);
        match self.is_float {
            true if self.is_abbreviated => Err(Cause::RoundedExponent { word: shown() }),
            true if is_large() => Err(Cause::RoundedFloat { word: shown() }),
            _ => Ok(()),
        }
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

fn not_a_number(text: &str) -> Cause {
    let word = abridged(text.chars());
    match text {
        "..." | "…" => Cause::Ellipsis,
        _ if is_missing(text) => Cause::MissingValue { word },
        _ if is_numpy_scalar(text) => Cause::NumPyScalar { word },
        _ if text.contains(char::REPLACEMENT_CHARACTER) => Cause::NotUtf8 { word },
        _ => Cause::NotANumber { word },
    }
}

/// Whether a word is meant as a value, even one that will be refused. It must not be skipped.
pub(super) fn stands_for_a_value(word: &str) -> bool {
    let rest = word.trim_start_matches(['+', '-', '.', '$', '€', '£', '¥']);
    // A row of dashes may lead up to a title.
    let is_rule = word[..word.len() - rest.len()].chars().count() > 3;
    let is_numeral = rest.starts_with(|c: char| c.is_ascii_digit())
        || !rest.is_empty() && rest.chars().all(|c| c.is_numeric() || c == '.');
    !is_rule && (is_numeral || is_missing(rest) || is_numpy_scalar(rest))
}

fn is_missing(word: &str) -> bool {
    MISSING_VALUES.iter().any(|missing| word.eq_ignore_ascii_case(missing))
}

fn is_numpy_scalar(word: &str) -> bool {
    ["np.int", "np.uint", "np.float"].iter().any(|name| word.starts_with(name))
}

/// Digits in groups of three, or of two and then three as in India's `12,34,567`.
#[derive(Logos)]
#[logos(subpattern mark = r"[,\u{a0}]")]
#[logos(subpattern head = r"[1-9][0-9]{0,2}((?&mark)[0-9]{3})*|[1-9][0-9]?((?&mark)[0-9]{2})+")]
enum Grouped {
    #[regex(r"\+?(?&head)(?&mark)[0-9]{3}(\.[0-9]*)?")]
    Number,
}

/// Whether the commas or narrow spaces in the text could group the digits of one number.
pub fn could_be_grouped(text: &str) -> bool {
    let mut lexer = Grouped::lexer(text);
    lexer.next().is_some_and(|number| number.is_ok()) && lexer.remainder().is_empty()
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// An exponent that overflows is read as the largest one, which has the same effect.
fn parse_exponent(text: &str) -> Option<isize> {
    if text.is_empty() {
        return Some(0);
    }
    let (is_negative, unsigned) = split_sign(text.strip_prefix(['e', 'E'])?);
    let (digits, rest) = split_digits(unsigned);
    let size = digits.parse().unwrap_or(isize::MAX);
    (!digits.is_empty() && rest.is_empty()).then_some(if is_negative { -size } else { size })
}
