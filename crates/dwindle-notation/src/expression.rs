//! Bounds and lengths, worked out exactly or over ranges of values.

use std::ops::Range;

use super::syntax::Slot;
use super::{Error, Result};

pub struct Expression {
    pub term: Term,
    pub span: Range<usize>,
}

#[derive(Clone)]
pub enum Term {
    Constant(i128),
    Variable(Slot),
    Binary(Operator, Box<[Term; 2]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Power,
    Min,
    Max,
}

/// The values that something may take, with both ends included.
#[derive(Clone, Copy, Default)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

pub const OVERFLOW: &str = "this does not fit in a signed 64-bit integer";

impl Interval {
    pub fn point(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self { low: value, high: value }
    }
}

impl Expression {
    /// Each variable that it mentions must have a single value. Steps on the way may pass 64 bits.
    pub fn value(&self, variables: &[Interval]) -> Result<i64> {
        let value =
            self.term.value(variables).and_then(|value| value.try_into().map_err(|_| OVERFLOW));
        value.map_err(|message| {
            let help = match message {
                OVERFLOW => "keep it within 2^63-1, as with min(..., 1e18)",
                _ => "narrow the bounds of the names in it",
            };
            Error::new(self.span.clone(), message).help(help)
        })
    }

    /// Holds every value that it can take, and perhaps more.
    pub fn interval(&self, variables: &[Interval]) -> Interval {
        self.term.interval(variables)
    }

    pub fn variables(&self) -> Vec<Slot> {
        let (mut slots, mut unvisited) = (Vec::new(), vec![&self.term]);
        while let Some(term) = unvisited.pop() {
            match term {
                Term::Constant(_) => {}
                Term::Variable(slot) => slots.push(*slot),
                Term::Binary(_, operands) => unvisited.extend(&**operands),
            }
        }
        slots
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.term.mentions(slot)
    }
}

impl Term {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        if let (&Self::Constant(left), &Self::Constant(right)) = (&left, &right)
            && let Ok(value) = operator.apply(left, right)
        {
            return Self::Constant(value);
        }
        Self::Binary(operator, Box::new([left, right]))
    }

    fn mentions(&self, slot: Slot) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Variable(own) => *own == slot,
            Self::Binary(_, operands) => operands.iter().any(|term| term.mentions(slot)),
        }
    }

    fn value(&self, variables: &[Interval]) -> Result<i128, &'static str> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(slot) => Ok(variables[*slot].low),
            Self::Binary(operator, operands) => {
                operator.apply(operands[0].value(variables)?, operands[1].value(variables)?)
            }
        }
    }

    fn interval(&self, variables: &[Interval]) -> Interval {
        match self {
            Self::Constant(value) => Interval::point(*value),
            Self::Variable(slot) => variables[*slot],
            Self::Binary(operator, operands) => {
                operator.over(operands[0].interval(variables), operands[1].interval(variables))
            }
        }
    }
}

impl Operator {
    fn apply(self, left: i128, right: i128) -> Result<i128, &'static str> {
        let value = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide if right == 0 => return Err("this divides by zero"),
            Self::Divide => left.checked_div(right).map(|quotient| {
                quotient - i128::from(left % right != 0 && (left < 0) != (right < 0))
            }),
            Self::Power if right < 0 => return Err("this has a negative exponent"),
            // Past this, only the exponent's parity matters to a result that fits.
            Self::Power => left.checked_pow(right.min(128 + right % 2) as u32),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        };
        value.ok_or(OVERFLOW)
    }

    /// Where the result rises or falls with each operand, its extremes are at the corners.
    fn over(self, left: Interval, right: Interval) -> Interval {
        const ANYTHING: Interval = Interval { low: i128::MIN, high: i128::MAX };
        let is_point = left.low == left.high && right.low == right.high;
        let turns = match self {
            Self::Divide => right.low <= 0 && 0 <= right.high,
            Self::Power => left.low < 0 && !is_point,
            _ => false,
        };
        let corners = |left| [(left, right.low), (left, right.high)];
        let mut hull = Interval { low: i128::MAX, high: i128::MIN };
        for (left, right) in [left.low, left.high].into_iter().flat_map(corners) {
            let (Ok(value), false) = (self.apply(left, right), turns) else { return ANYTHING };
            hull = Interval { low: hull.low.min(value), high: hull.high.max(value) };
        }
        hull
    }
}
