//! Arithmetic on values and on intervals, forwards and backwards.

use super::interval::Interval;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of the divisor, so that it goes with `Divide`.
    Remainder,
    Power,
    Min,
    Max,
    /// The absolute value of the difference.
    Distance,
}

/// Why a term has no value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Undefined {
    /// A name in it has no single value yet.
    Unknown,
    Overflow,
    ZeroDivisor,
    NegativeExponent,
    NoSuchElement,
}

impl Undefined {
    pub fn message(self) -> &'static str {
        match self {
            Self::Unknown => "this has no value yet",
            Self::Overflow => "this does not fit in a signed 64-bit integer",
            Self::ZeroDivisor => "this divides by zero",
            Self::NegativeExponent => "this has a negative exponent",
            Self::NoSuchElement => "this names an element that the array does not have",
        }
    }
}

impl Operator {
    pub fn apply(self, left: i128, right: i128) -> Result<i128, Undefined> {
        let value = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide | Self::Remainder if right == 0 => return Err(Undefined::ZeroDivisor),
            Self::Divide => left.checked_div(right).map(|quotient| {
                quotient - i128::from(quotient * right != left && (left < 0) != (right < 0))
            }),
            Self::Remainder => left.checked_rem(right).map(|rest| {
                if rest != 0 && (rest < 0) != (right < 0) { rest + right } else { rest }
            }),
            Self::Power if right < 0 => return Err(Undefined::NegativeExponent),
            // Past 128, only the exponent's parity matters to a result that fits.
            Self::Power => left.checked_pow(right.min(128 + right % 2) as u32),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Distance => left.checked_sub(right).and_then(i128::checked_abs),
        };
        value.ok_or(Undefined::Overflow)
    }

    /// Holds every result for operands in these intervals. It is unbounded if one may overflow.
    pub fn over(self, left: Interval, right: Interval) -> Interval {
        self.bounded(left, right).unwrap_or(Interval::ANYTHING)
    }

    fn bounded(self, left: Interval, right: Interval) -> Option<Interval> {
        if left.is_point() && right.is_point() {
            return self.apply(left.low, right.low).ok().map(Interval::point);
        }
        match self {
            Self::Add => Some(Interval::new(
                left.low.checked_add(right.low)?,
                left.high.checked_add(right.high)?,
            )),
            Self::Subtract => Some(Interval::new(
                left.low.checked_sub(right.high)?,
                left.high.checked_sub(right.low)?,
            )),
            Self::Distance => Some(Self::Subtract.bounded(left, right)?.magnitudes()),
            Self::Divide if right.contains(0) => {
                Some(Interval::around_zero(left.magnitudes().high))
            }
            Self::Remainder => {
                let quotient = Self::Divide.bounded(left, right)?;
                let any = Interval::new(right.low.min(-1) + 1, right.high.max(1) - 1);
                if !quotient.is_point() {
                    return Some(any);
                }
                let rest =
                    Self::Subtract.bounded(left, Self::Multiply.bounded(quotient, right)?)?;
                rest.intersect(any)
            }
            Self::Power if left.low < 0 => {
                let magnitudes = self.corners(left.magnitudes(), right)?;
                let is_even = right.is_point() && right.low % 2 == 0;
                Some(if is_even { magnitudes } else { Interval::around_zero(magnitudes.high) })
            }
            _ => self.corners(left, right),
        }
    }

    /// For a result that only rises or only falls with each operand.
    fn corners(self, left: Interval, right: Interval) -> Option<Interval> {
        let at = |left, right| self.apply(left, right).ok().map(Interval::point);
        let side = |left| Some(at(left, right.low)?.hull(at(left, right.high)?));
        Some(side(left.low)?.hull(side(left.high)?))
    }

    /// Holds each value of one operand with which the result can be in `result`. `side` is 0 for
    /// the left operand and 1 for the right.
    pub fn operand(self, side: usize, operands: [Interval; 2], result: Interval) -> Interval {
        let (own, other) = (operands[side], operands[1 - side]);
        match (self, side) {
            (Self::Add, _) => result.plus(other.negated()),
            (Self::Subtract, 0) => result.plus(other),
            (Self::Subtract, _) => other.plus(result.negated()),
            (Self::Distance, _) => other.plus(Interval::around_zero(result.high)),
            (Self::Min, _) => Interval::at_least(result.low),
            (Self::Max, _) => Interval::at_most(result.high),
            (Self::Multiply, _) if !other.contains(0) => {
                let least = Self::Divide.over(result.negated(), other).negated().low;
                Interval::new(least, Self::Divide.over(result, other).high)
            }
            (Self::Power, 0) if other == Interval::point(2) => {
                Interval::around_zero(result.high.max(0).isqrt())
            }
            (Self::Remainder, 0) if other.is_point() && other.low > 0 => {
                with_remainder(own, other.low, result).unwrap_or(own)
            }
            _ => own,
        }
    }
}

/// Moves each end inwards, to the nearest value whose remainder is among `remainders`.
fn with_remainder(values: Interval, modulus: i128, remainders: Interval) -> Option<Interval> {
    let step = |value: i128, to: i128| match value.rem_euclid(modulus) {
        own if remainders.contains(own) => Some(0),
        own => to.checked_sub(own),
    };
    let up = step(values.low, remainders.low)?.rem_euclid(modulus);
    let down = step(values.high, remainders.high)?.checked_neg()?.rem_euclid(modulus);
    Some(Interval::new(values.low.checked_add(up)?, values.high.checked_sub(down)?))
}
