//! What follows `:`: bounds, a set or a class.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::expressions::{Parsed, Value};
use super::{Parser, advice};
use crate::class;
use crate::error::{Result, Span, refuse};
use crate::expression::{
    Bounds, Condition, Conditions, Expression, Interval, Known, Operator, Term, Undefined,
};
use crate::huge::{self, Huge};
use crate::kind::{Kind, MOST_DECIMALS};
use crate::syntax::Field;
use crate::variable::{Role, Slot};

patterns! {
    POINTED = r"^-?\d+\.\d+$";
}

pub enum Domain {
    Field(Field),
    Huge(Huge),
}

impl Parser<'_> {
    pub(super) fn domain(&mut self, slot: Slot) -> Result<Domain> {
        let start = self.scanner.start();
        let (kind, mut bounds) = match self.scanner.peek() {
            Some('[') => {
                let alphabet = class::parse(&mut self.scanner)?;
                let span = start..self.scanner.at;
                self.notes.extend(advice::class(self.text, span.clone(), |name| {
                    self.find(name).is_some()
                })?);
                (
                    Kind::Character(alphabet[..].into()),
                    Bounds::constant(0, alphabet.len() as i64 - 1, span),
                )
            }
            Some('{') => self.set()?,
            _ => self.range()?,
        };
        if kind.is_integer() {
            self.cap(slot, &mut bounds);
        }
        let mut conditions = Conditions::default();
        match &kind {
            Kind::Set(members) => {
                let among = Condition::Among(Term::Variable(slot), members.clone());
                conditions.0.push((among, bounds.span.clone()));
            }
            Kind::Integer if bounds.terms().into_iter().any(is_huge) => {
                // Other bounds past 64 bits are an overflow, which the description's check reports.
                if let Some(huge) = Huge::new(slot, &bounds) {
                    return Ok(Domain::Huge(huge));
                }
            }
            _ => {}
        }
        for slot in bounds.high.term.variables() {
            let role = &mut self.variables[slot].role;
            *role = if *role == Role::Value { Role::Ceiling } else { *role };
        }
        Ok(Domain::Field(Field { slot, kind, bounds, conditions, column: Default::default() }))
    }

    /// Narrows an integer's bounds to any cap that it has. A lower bound that cannot fall past the cap
    /// is left as written, so that `l:n r:l..n` is still known for an interval.
    pub(super) fn cap(&mut self, slot: Slot, bounds: &mut Bounds) {
        // Whatever has no bounds of its own is a position or a vertex.
        self.hulls.values.resize(self.variables.len(), Interval::new(0, i64::MAX));
        self.hulls.arrays.resize(self.variables.len(), None);
        let name = &self.variables[slot].name;
        if let Some(&(_, cap)) = self.caps.iter().find(|(capped, _)| capped == name) {
            let narrow = |term: &mut Term, operator, end: i64| {
                let end = Term::Constant(end.into());
                *term = Term::binary(operator, term.clone(), end);
                if let Some(value) = huge::constant(term).and_then(|it| it.try_into().ok()) {
                    *term = Term::Constant(value);
                }
            };
            narrow(&mut bounds.high.term, Operator::Min, cap);
            if bounds.hull(&self.hulls).low < (-cap).into() {
                narrow(&mut bounds.low.term, Operator::Max, -cap);
            }
        }
        self.hulls.values[slot] = bounds.hull(&self.hulls);
    }

    /// `LOW..HIGH` or `HIGH`, and perhaps `decimals(d)`.
    fn range(&mut self) -> Result<(Kind, Bounds)> {
        if let Some(error) = advice::inequality(self.text, self.scanner.start()) {
            return Err(error);
        }
        let first = self.arithmetic()?;
        let start = first.span.start;
        let (low, high) =
            if self.scanner.take("..") { (Some(first), self.arithmetic()?) } else { (None, first) };
        if self.scanner.sees(",") {
            let help = "write 200000 or 2e5, and put a space between two things on a line";
            return self.scanner.expected("the end of the bound", help);
        }
        let span = start..self.scanner.at;
        if self.scanner.take_call("decimals") {
            return self.real(low, high, span);
        }
        let is_pointed = |bound: &Parsed| POINTED.is_match(&self.text[bound.span.clone()]);
        let has_point = low.iter().chain([&high]).any(is_pointed);
        let high = high.whole()?;
        let one = || Ok(Expression { term: Term::Constant(1), span: high.span.clone() });
        let low = low.map_or_else(one, Parsed::whole)?;
        if has_point {
            let written = &self.text[span.clone()];
            let from = if written.contains("..") { "" } else { "0.." };
            let help = format!(
                "for a real, write {from}{written} decimals(6); for an integer, leave out the point"
            );
            return refuse(
                span,
                "these bounds have a decimal point, but would give integers",
                help,
            );
        }
        Ok((Kind::Integer, Bounds { low, high, span }))
    }

    /// What follows `decimals(`.
    fn real(&mut self, low: Option<Parsed>, high: Parsed, span: Span) -> Result<(Kind, Bounds)> {
        let count = self.arithmetic()?.whole()?;
        let decimals = match count.term {
            Term::Constant(decimals) if (1..=MOST_DECIMALS.into()).contains(&decimals) => {
                decimals as u32
            }
            _ => {
                return refuse(
                    count.span,
                    format_args!("a real has from 1 to {MOST_DECIMALS} decimals"),
                    "write decimals(6)",
                );
            }
        };
        self.scanner.expect(")", "write decimals(6)")?;
        let Some(low) = low else {
            return refuse(
                span.clone(),
                "a real needs both of its bounds",
                format_args!("write 0..{}", &self.text[span]),
            );
        };
        let end = |bound: Parsed| {
            let span = bound.span.clone();
            let quantity = bound.number()?;
            if quantity.decimals > decimals {
                return refuse(
                    span,
                    format_args!("this has more than {decimals} decimals"),
                    "round it, or allow more",
                );
            }
            let term = quantity.in_units(decimals, &span)?;
            if is_huge(&term) {
                return refuse(
                    span,
                    "with its decimals, this does not fit in 64 bits",
                    "a real can have 18 digits in all; allow fewer decimals",
                );
            }
            Ok(Expression { term, span })
        };
        Ok((Kind::Real(decimals), Bounds { low: end(low)?, high: end(high)?, span }))
    }

    /// Integers or quoted words, between braces.
    fn set(&mut self) -> Result<(Kind, Bounds)> {
        const HELP: &str =
            "a set lists whole numbers or quoted words: {-1,1} or {\"left\",\"right\"}";
        let start = self.scanner.start();
        let (mut numbers, mut words) = (BTreeSet::new(), BTreeSet::new());
        let mut separator = "{";
        while self.scanner.take(std::mem::replace(&mut separator, ",")) {
            let member = self.arithmetic().map_err(|error| error.help(HELP))?;
            let span = member.span.clone();
            if self.scanner.take("..") {
                let high = self.arithmetic().map_err(|error| error.help(HELP))?.span;
                let range = span.start..high.end;
                return Err(advice::range_in_set(&self.text[span], &self.text[high], range));
            }
            let is_listed = match member.value {
                Value::Quoted(word) => {
                    words.insert(word);
                    numbers.is_empty()
                }
                _ => {
                    let member = member.whole().map_err(|error| error.help(HELP))?;
                    advice::dashed_member(self.text, &member)?;
                    match member.term {
                        Term::Constant(number) if i64::try_from(number).is_ok() => {
                            numbers.insert(number as i64);
                            words.is_empty()
                        }
                        _ => false,
                    }
                }
            };
            if !is_listed {
                return refuse(span, "a set has only 64-bit constants, or only words", HELP);
            }
        }
        self.scanner.expect("}", HELP)?;
        let span = start..self.scanner.at;
        let members: Arc<[i64]> = numbers.into_iter().collect();
        Ok(match (members.first(), members.last()) {
            (Some(&low), Some(&high)) => (Kind::Set(members), Bounds::constant(low, high, span)),
            _ => {
                let bounds = Bounds::constant(0, words.len() as i64 - 1, span);
                (Kind::Word(words.into_iter().collect()), bounds)
            }
        })
    }
}

/// Whether it is a constant that 64-bit arithmetic cannot give.
fn is_huge(term: &Term) -> bool {
    let has_names = term.parts().any(|part| matches!(part, Term::Variable(_) | Term::Element(..)));
    !has_names
        && match term.value(&Known::new(0)) {
            Ok(value) => i64::try_from(value).is_err(),
            Err(why) => why == Undefined::Overflow,
        }
}
