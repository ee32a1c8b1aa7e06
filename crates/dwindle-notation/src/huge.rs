//! Integers that do not fit in 64 bits. Their bounds are constants, and nothing depends on them.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;

use crate::error::Span;
use crate::expression::{Bounds, Operator, Term};
use crate::variable::Slot;

/// The greatest power of 10 that a bound can be. Printing takes time quadratic in this.
const GREATEST_EXPONENT: u64 = 100_000;
const MOST_BITS: u64 = GREATEST_EXPONENT * 10 / 3;

pub struct Huge {
    pub slot: Slot,
    pub low: BigInt,
    pub high: BigInt,
    pub span: Span,
}

impl Huge {
    /// There is none unless the bounds are constants, in order and not too large.
    pub fn new(slot: Slot, bounds: &Bounds) -> Option<Self> {
        let (low, high) = (constant(&bounds.low.term)?, constant(&bounds.high.term)?);
        (low <= high).then(|| Self { slot, low, high, span: bounds.span.clone() })
    }

    /// No value within the bounds has more digits than this.
    pub fn most_digits(&self) -> usize {
        (self.low.bits().max(self.high.bits()) as f64 * 2_f64.log10()) as usize + 1
    }

    pub fn clamp(&self, value: BigInt) -> BigInt {
        value.clamp(self.low.clone(), self.high.clone())
    }
}

/// Numbers that compare as the values do.
pub fn key(value: &BigInt) -> impl Iterator<Item = i64> {
    let sign = if value.sign() == Sign::Minus { -1 } else { 1 };
    let digits = value.iter_u32_digits();
    [digits.len() as i64].into_iter().chain(digits.rev().map(i64::from)).map(move |it| sign * it)
}

/// The value of a term, unless it has names in it, is undefined or is too large.
pub fn constant(term: &Term) -> Option<BigInt> {
    let (operator, operands) = match term {
        Term::Constant(value) => return Some((*value).into()),
        Term::Variable(_) | Term::Element(..) => return None,
        Term::Binary(operator, operands) => (operator, operands),
    };
    let (left, right) = (constant(&operands[0])?, constant(&operands[1])?);
    let value = match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide | Operator::Remainder if right == BigInt::ZERO => return None,
        Operator::Divide => left.div_floor(&right),
        Operator::Remainder => left.mod_floor(&right),
        Operator::Power => {
            let least_bits = |&exponent: &u32| left.bits().saturating_sub(1) * u64::from(exponent);
            left.pow(u32::try_from(right).ok().filter(|it| least_bits(it) <= MOST_BITS)?)
        }
        Operator::Min => left.min(right),
        Operator::Max => left.max(right),
        Operator::Distance => (left - right).into_parts().1.into(),
    };
    (value.bits() <= MOST_BITS).then_some(value)
}
