//! The kinds of single value. Each is kept as an `i64`, in the same order as what it stands for,
//! so bounds, conditions, constraints and shrinking treat them all alike.

use std::sync::Arc;

/// The most decimals that a real can have.
pub const MOST_DECIMALS: u32 = 18;

#[derive(Clone, PartialEq, Eq)]
pub enum Kind {
    Integer,
    /// One of these integers, which are in rising order.
    Set(Arc<[i64]>),
    /// A real with at most so many decimals, kept as a multiple of the last one's unit.
    Real(u32),
    /// An index into this alphabet, which is in rising order.
    Character(Arc<[char]>),
    /// An index into these words, which are in rising order.
    Word(Arc<[String]>),
}

/// Why some text is no value of a kind.
pub enum Misspelling {
    /// It has the wrong form, or is not among those listed.
    Foreign,
    LeadingZero,
    TooManyDecimals,
    TooManyDigits,
}

impl Kind {
    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Integer | Self::Set(_))
    }

    pub fn is_character(&self) -> bool {
        matches!(self, Self::Character(_))
    }

    pub fn decimals(&self) -> u32 {
        if let Self::Real(decimals) = self { *decimals } else { 0 }
    }

    /// The value that the text stands for. It may be outside its bounds.
    #[inline(always)]
    pub fn read(&self, text: &[u8]) -> Result<i128, Misspelling> {
        let index = match self {
            Self::Integer => return number(text, None),
            Self::Real(decimals) => return number(text, Some(*decimals)),
            Self::Set(members) => {
                let value = number(text, None)?;
                let found = members.binary_search_by_key(&value, |&member| member.into());
                return found.map(|_| value).map_err(|_| Misspelling::Foreign);
            }
            Self::Character(alphabet) => {
                let character = match *text {
                    [ascii @ ..0x80] => Some(ascii.into()),
                    _ => str::from_utf8(text).ok().and_then(|text| text.parse().ok()),
                };
                character.and_then(|character| alphabet.binary_search(&character).ok())
            }
            Self::Word(words) => words.binary_search_by(|word| word.as_bytes().cmp(text)).ok(),
        };
        index.map(|index| index as i128).ok_or(Misspelling::Foreign)
    }

    /// A real keeps its trailing zeros only if it `is_padded`.
    #[inline(always)]
    pub fn write(&self, value: i64, is_padded: bool, text: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        match self {
            Self::Integer | Self::Set(_) => text.extend_from_slice(buffer.format(value).as_bytes()),
            Self::Real(decimals) => {
                text.extend(decimal(value.into(), *decimals, is_padded).bytes())
            }
            Self::Character(alphabet) => match alphabet[value as usize] {
                ascii if ascii.is_ascii() => text.push(ascii as u8),
                other => text.extend(other.encode_utf8(&mut [0; 4]).bytes()),
            },
            Self::Word(words) => text.extend_from_slice(words[value as usize].as_bytes()),
        }
    }
}

/// `value` divided by 10 to the power of `decimals`.
pub fn decimal(value: i128, decimals: u32, is_padded: bool) -> String {
    let sign = if value < 0 { "-" } else { "" };
    let mut text = format!("{sign}{:01$}", value.unsigned_abs(), decimals as usize + 1);
    text.insert(text.len() - decimals as usize, '.');
    let kept = if is_padded { &text } else { text.trim_end_matches('0') };
    text.truncate(kept.trim_end_matches('.').len());
    text
}

/// The digits of an integer, which must be spelled as testlib wants it.
pub fn digits(text: &[u8]) -> Result<&[u8], Misspelling> {
    match text.strip_prefix(b"-").unwrap_or(text) {
        digits if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) => {
            Err(Misspelling::Foreign)
        }
        [b'0', ..] if text != b"0" => Err(Misspelling::LeadingZero),
        digits => Ok(digits),
    }
}

/// An integer, or a real with at most so many decimals.
fn number(text: &[u8], decimals: Option<u32>) -> Result<i128, Misspelling> {
    let point = decimals.and_then(|_| text.iter().position(|&byte| byte == b'.'));
    let (mut whole, fraction) = point.map_or((text, &[][..]), |at| (&text[..at], &text[at + 1..]));
    if point.is_some() && (fraction.is_empty() || !fraction.iter().all(u8::is_ascii_digit)) {
        return Err(Misspelling::Foreign);
    } else if whole == b"-0" && point.is_some() {
        // This takes -0.00 too, which `printf` gives for a small negative number.
        whole = b"0";
    }
    let whole = digits(whole)?;
    let zeros = (decimals.unwrap_or(0) as usize).checked_sub(fraction.len());
    let zeros = zeros.ok_or(Misspelling::TooManyDecimals)?;
    if whole.len() + fraction.len() + zeros > i128::MAX.ilog10() as usize {
        return Err(Misspelling::TooManyDigits);
    }
    let append = |value, digit: &u8| 10 * value + i128::from(digit - b'0');
    let magnitude = whole.iter().chain(fraction).fold(0, append) * 10_i128.pow(zeros as u32);
    Ok(if text[0] == b'-' { -magnitude } else { magnitude })
}
