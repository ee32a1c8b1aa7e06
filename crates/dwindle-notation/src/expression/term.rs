//! Arithmetic terms, and the values of the names in them.

use super::interval::Interval;
use super::operator::{Operator, Undefined};
use crate::variable::Slot;

/// Narrowing stops at this depth in a term, since its cost grows with the square of the depth.
const DEEPEST_NARROWING: usize = 12;

#[derive(Clone, PartialEq, Eq)]
pub enum Term {
    Constant(i128),
    Variable(Slot),
    /// Of an array, at a position from 1.
    Element(Slot, Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
}

/// What is known of each variable at some place in an input.
#[derive(Default)]
pub struct Known {
    /// A point once the value is known. For an array, it holds every element.
    pub values: Vec<Interval>,
    /// The elements of each array that is complete and is used later.
    pub arrays: Vec<Option<Vec<i64>>>,
}

impl Known {
    pub fn new(slots: usize) -> Self {
        Self { values: vec![Interval::default(); slots], arrays: vec![None; slots] }
    }

    pub fn set(&mut self, slot: Slot, value: impl Into<i128>) {
        self.values[slot] = Interval::point(value);
    }

    pub fn set_array(&mut self, slot: Slot, elements: &[i64]) {
        let hull = elements.iter().map(|&element| Interval::point(element)).reduce(Interval::hull);
        self.values[slot] = hull.unwrap_or_default();
        self.arrays[slot] = Some(elements.to_vec());
    }
}

impl Term {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        if let (&Self::Constant(left), &Self::Constant(right)) = (&left, &right)
            && let Ok(value) = operator.apply(left, right)
        {
            return Self::Constant(value);
        } else if operator == Operator::Multiply && left == right {
            // The interval of a square has no negative part, unlike that of a product.
            return Self::binary(Operator::Power, left, Self::Constant(2));
        }
        Self::Binary(operator, Box::new([left, right]))
    }

    /// It times 10 to this power.
    pub fn scaled(self, exponent: u32) -> Self {
        if exponent == 0 {
            return self;
        }
        let power =
            Self::binary(Operator::Power, Self::Constant(10), Self::Constant(exponent.into()));
        Self::binary(Operator::Multiply, self, power)
    }

    /// Itself and every term inside it, from left to right.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut unvisited = vec![self];
        std::iter::from_fn(move || {
            let term = unvisited.pop()?;
            match term {
                Self::Constant(_) | Self::Variable(_) => {}
                Self::Element(_, position) => unvisited.push(position),
                Self::Binary(_, operands) => unvisited.extend(operands.iter().rev()),
            }
            Some(term)
        })
    }

    /// The single numbers in it.
    pub fn variables(&self) -> impl Iterator<Item = Slot> {
        self.parts()
            .filter_map(|term| if let Self::Variable(slot) = term { Some(*slot) } else { None })
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Variable(own) => *own == slot,
            Self::Element(array, position) => *array == slot || position.mentions(slot),
            Self::Binary(_, operands) => operands.iter().any(|term| term.mentions(slot)),
        }
    }

    #[inline]
    pub fn value(&self, known: &Known) -> Result<i128, Undefined> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(slot) => {
                let values = known.values[*slot];
                if values.is_point() { Ok(values.low) } else { Err(Undefined::Unknown) }
            }
            compound => compound.compound_value(known),
        }
    }

    /// Kept apart from `value`, so that the usual bound, a constant or a name, costs no call.
    fn compound_value(&self, known: &Known) -> Result<i128, Undefined> {
        match self {
            Self::Constant(_) | Self::Variable(_) => self.value(known),
            Self::Element(array, position) => {
                let elements = known.arrays[*array].as_ref().ok_or(Undefined::Unknown)?;
                let index = usize::try_from(position.value(known)?.saturating_sub(1));
                let element = index.ok().and_then(|index| elements.get(index));
                element.map(|&element| element.into()).ok_or(Undefined::NoSuchElement)
            }
            Self::Binary(operator, operands) => {
                operator.apply(operands[0].value(known)?, operands[1].value(known)?)
            }
        }
    }

    /// Holds every value that it can take, and perhaps more.
    pub fn interval(&self, known: &Known) -> Interval {
        match self {
            Self::Constant(value) => Interval::point(*value),
            Self::Variable(slot) => known.values[*slot],
            Self::Element(array, _) => {
                self.value(known).map_or(known.values[*array], Interval::point)
            }
            Self::Binary(operator, operands) => {
                operator.over(operands[0].interval(known), operands[1].interval(known))
            }
        }
    }

    /// Holds each value of `slot` with which the term can be in `target`, if there may be any.
    pub fn narrow(&self, target: Interval, slot: Slot, known: &Known) -> Option<Interval> {
        self.narrow_to_depth(target, slot, known, DEEPEST_NARROWING)
    }

    fn narrow_to_depth(
        &self,
        target: Interval,
        slot: Slot,
        known: &Known,
        depth: usize,
    ) -> Option<Interval> {
        let mut values = known.values[slot];
        match self {
            Self::Variable(own) if *own == slot => values.intersect(target),
            Self::Binary(operator, operands) if depth > 0 => {
                let intervals = operands.each_ref().map(|operand| operand.interval(known));
                let all = operator.over(intervals[0], intervals[1]);
                let result = all.intersect(target)?;
                // An unbounded interval stands for an overflow, so its ends are not real ones.
                if result == all || all == Interval::ANYTHING {
                    return Some(values);
                }
                for (side, operand) in operands.iter().enumerate() {
                    if !intervals[side].is_point() {
                        let target = operator.operand(side, intervals, result);
                        let narrowed = operand.narrow_to_depth(target, slot, known, depth - 1)?;
                        values = values.intersect(narrowed)?;
                    }
                }
                Some(values)
            }
            _ => self.interval(known).intersect(target).map(|_| values),
        }
    }
}
