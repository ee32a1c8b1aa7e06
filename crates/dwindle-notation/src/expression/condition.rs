//! What follows `where`.

use std::sync::Arc;

use super::interval::Interval;
use super::operator::Undefined;
use super::term::{Known, Term};
use crate::error::Span;
use crate::variable::Slot;

/// A comparison is kept as the difference of its two sides. One that has no value, as when it
/// divides by zero, is false.
#[derive(Clone)]
pub enum Condition {
    Within(Term, Interval),
    NonZero(Term),
    /// The values are in rising order.
    Among(Term, Arc<[i64]>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// All that one value must meet, each with its place in the description.
#[derive(Clone, Default)]
pub struct Conditions(pub Vec<(Condition, Span)>);

impl Condition {
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Within(term, _) | Self::NonZero(term) | Self::Among(term, _) => vec![term],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::terms).collect(),
        }
    }

    pub fn terms_mut(&mut self) -> Vec<&mut Term> {
        match self {
            Self::Within(term, _) | Self::NonZero(term) | Self::Among(term, _) => vec![term],
            Self::All(parts) | Self::Any(parts) => {
                parts.iter_mut().flat_map(Self::terms_mut).collect()
            }
        }
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.terms().iter().any(|term| term.mentions(slot))
    }

    /// False only if it surely fails. So it is exact once every name in it has its value.
    pub fn may_hold(&self, known: &Known) -> bool {
        let test = |term: &Term, passes: &dyn Fn(Interval) -> bool| match term.value(known) {
            Ok(value) => passes(Interval::point(value)),
            Err(Undefined::Unknown) => passes(term.interval(known)),
            Err(_) => false,
        };
        match self {
            Self::Within(term, target) => test(term, &|values| values.intersect(*target).is_some()),
            Self::NonZero(term) => test(term, &|values| values != Interval::point(0)),
            Self::Among(term, members) => test(term, &|values| among(members, values).is_some()),
            Self::All(parts) => parts.iter().all(|part| part.may_hold(known)),
            Self::Any(parts) => parts.iter().any(|part| part.may_hold(known)),
        }
    }

    /// Holds each value of `slot` with which it may hold, if there may be any.
    pub fn narrow(&self, slot: Slot, known: &Known) -> Option<Interval> {
        let values = known.values[slot];
        if values.is_point() {
            return self.may_hold(known).then_some(values);
        }
        match self {
            Self::Within(term, target) => term.narrow(*target, slot, known),
            Self::NonZero(term) => {
                let sides = [Interval::at_most(-1), Interval::at_least(1)].into_iter();
                sides.filter_map(|side| term.narrow(side, slot, known)).reduce(Interval::hull)
            }
            Self::Among(term, members) => {
                term.narrow(among(members, term.interval(known))?, slot, known)
            }
            Self::All(parts) => parts
                .iter()
                .try_fold(values, |values, part| values.intersect(part.narrow(slot, known)?)),
            Self::Any(parts) => {
                parts.iter().filter_map(|part| part.narrow(slot, known)).reduce(Interval::hull)
            }
        }
    }
}

impl Conditions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.0.iter().flat_map(|(condition, _)| condition.terms())
    }

    pub fn mention(&self, slot: Slot) -> bool {
        self.0.iter().any(|(condition, _)| condition.mentions(slot))
    }

    /// The first that surely fails.
    #[inline]
    pub fn broken(&self, known: &Known) -> Option<&Span> {
        self.0.iter().find(|(condition, _)| !condition.may_hold(known)).map(|(_, span)| span)
    }

    /// Sets `slot` to the part of `values` that may meet them all, or gives the one that rules
    /// out the rest.
    #[inline]
    pub fn narrow(
        &self,
        slot: Slot,
        values: Interval,
        known: &mut Known,
    ) -> Result<Interval, &Span> {
        known.values[slot] = values;
        for (condition, span) in &self.0 {
            known.values[slot] = condition.narrow(slot, known).ok_or(span)?;
        }
        Ok(known.values[slot])
    }
}

/// From the least member in `values` to the greatest.
fn among(members: &[i64], values: Interval) -> Option<Interval> {
    let start = members.partition_point(|&member| i128::from(member) < values.low);
    let end = members.partition_point(|&member| i128::from(member) <= values.high);
    (start < end).then(|| Interval::new(members[start], members[end - 1]))
}
