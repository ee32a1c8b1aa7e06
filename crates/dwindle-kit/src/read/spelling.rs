//! The exact value of a decimal spelling, without floating point.

/// A whole number: some digits, which a point may have split in two, and then some zeros.
#[derive(Debug, Default)]
pub struct Whole<'a> {
    digits: [&'a str; 2],
    zeros: usize,
    pub caveat: Option<Caveat>,
}

/// Why a number that is exact as written may not be the one that was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// The exponent supplied digits, as when a spreadsheet rounds to `1.23457E+17`.
    FilledIn,
    /// `5.000` is five thousand in much of the world.
    PointMayGroup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misspelling {
    NotANumber,
    Negative,
    NotWhole,
}

impl<'a> Whole<'a> {
    /// Reads an optional sign, digits with an optional point, and an optional exponent.
    pub fn parse(word: &'a str) -> Result<Self, Misspelling> {
        let (is_negative, rest) = split_sign(word);
        let (integer, rest) = split_digits(rest);
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let exponent = parse_exponent(rest).filter(|_| integer.len() + fraction.len() > 0);
        let exponent = exponent.ok_or(Misspelling::NotANumber)?;

        let caveat = if exponent > fraction.len() as isize {
            Some(Caveat::FilledIn)
        } else {
            let may_group = integer.len() <= 3 && fraction == "000" && rest.is_empty();
            may_group.then_some(Caveat::PointMayGroup)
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
            return Err(Misspelling::Negative);
        }
        let zeros = exponent.saturating_add(shift).try_into().or(Err(Misspelling::NotWhole))?;
        Ok(Self { digits, zeros, caveat })
    }

    pub fn to_u64(&self) -> Option<u64> {
        let mut digits = self.digits.iter().flat_map(|part| part.bytes());
        let leading = digits.try_fold(0_u64, |number, digit| {
            number.checked_mul(10)?.checked_add((digit - b'0').into())
        })?;
        leading.checked_mul(10_u64.checked_pow(self.zeros.try_into().ok()?)?)
    }

    /// Plain digits, unless there would be more than `most`.
    pub fn to_digits(&self, most: usize) -> Option<String> {
        let [first, second] = self.digits;
        match self.zeros.saturating_add(first.len() + second.len()) {
            0 => Some("0".to_owned()),
            len => (len <= most).then(|| [first, second, &"0".repeat(self.zeros)].concat()),
        }
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

pub fn split_digits(text: &str) -> (&str, &str) {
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
