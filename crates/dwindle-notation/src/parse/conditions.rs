//! What follows `where`, and the values that it applies to.

use super::Parser;
use super::expressions::{Parsed, Value, combine};
use crate::error::{Error, Result, Span, refuse};
use crate::expression::{Condition, Interval, Operator, Term};
use crate::kind::Kind;
use crate::series::Lag;
use crate::syntax::{Array, Item};
use crate::variable::{Role, Slot};

/// The most numbers, names and signs in one `where`. Each is visited many times for each value.
const LONGEST: usize = 300;

/// Each sign, with the differences that it allows. `!=` allows no one interval of them.
const COMPARISONS: [(&str, Option<Interval>); 9] = [
    ("==", Some(Interval { low: 0, high: 0 })),
    ("!=", None),
    ("≠", None),
    ("<=", Some(Interval { low: i128::MIN, high: 0 })),
    ("≤", Some(Interval { low: i128::MIN, high: 0 })),
    (">=", Some(Interval { low: 0, high: i128::MAX })),
    ("≥", Some(Interval { low: 0, high: i128::MAX })),
    ("<", Some(Interval { low: i128::MIN, high: -1 })),
    (">", Some(Interval { low: 1, high: i128::MAX })),
];

const HABITS: [(&str, &str); 4] = [("=", "=="), ("&&", "and"), (",", "and"), ("||", "or")];

impl Parser<'_> {
    /// Gives each part of the condition to the last item of the group that it mentions.
    /// `position` is the `i` of the group's arrays.
    pub(super) fn where_clause(
        &mut self,
        group: &mut [Item],
        position: Option<Slot>,
    ) -> Result<()> {
        self.is_in_condition = true;
        let parsed = self.with_position(position, Self::disjunction)?;
        self.is_in_condition = false;
        let span = parsed.span.clone();
        let parts = conditions(parsed)?;
        if parts.iter().flat_map(|(part, _)| part.terms()).flat_map(Term::parts).count() > LONGEST {
            return refuse(span, "this condition is too long", "use --validator");
        }
        for (condition, span) in parts {
            let is_named =
                |item: &Item| item.field().is_some_and(|field| condition.mentions(field.slot));
            let last_number =
                matches!(group.last(), Some(Item::Number(_))).then(|| group.len() - 1);
            let owner =
                group.iter().rposition(is_named).or(last_number).map(|index| &mut group[index]);
            let uses_position = position.is_some_and(|position| condition.mentions(position));
            let mut condition = self.guarded(condition);
            let field = match owner {
                Some(Item::Array(array)) => {
                    for term in condition.terms_mut() {
                        self.own_elements(term, array, &span)?;
                    }
                    &mut array.field
                }
                Some(Item::Number(number)) if !uses_position => &mut number.field,
                _ => {
                    let help = "put `where` right after the last number or array that it is about";
                    return refuse(span, "this condition is not about the values before it", help);
                }
            };
            field.conditions.0.push((condition, span));
        }
        Ok(())
    }

    /// A condition that names `a[i-k]` is waived while i is at most k. But an `or` that uses `i`
    /// itself may be there to say what those first elements are, so it always applies.
    fn guarded(&self, condition: Condition) -> Condition {
        let reaches = self.reaches(&condition);
        let is_used = |&(slot, _): &_| condition.terms().iter().any(|term| uses_itself(term, slot));
        if matches!(condition, Condition::Any(_)) && reaches.iter().any(is_used) {
            return self.false_if_missing(condition);
        }
        reaches.into_iter().fold(condition, |condition, (slot, distance)| {
            let early =
                Condition::Within(Term::Variable(slot), Interval::at_most(distance as i128));
            Condition::Any(vec![early, condition])
        })
    }

    /// Makes each comparison that names `a[i-k]` false while i is at most k.
    fn false_if_missing(&self, condition: Condition) -> Condition {
        let each = |parts: Vec<_>| parts.into_iter().map(|it| self.false_if_missing(it)).collect();
        let late = |(slot, distance)| {
            Condition::Within(Term::Variable(slot), Interval::at_least(distance as i128 + 1))
        };
        match condition {
            Condition::All(parts) => Condition::All(each(parts)),
            Condition::Any(parts) => Condition::Any(each(parts)),
            _ => Condition::All(
                self.reaches(&condition).into_iter().map(late).chain([condition]).collect(),
            ),
        }
    }

    /// Each `i` for which a condition names `a[i-k]`, with the greatest such k.
    fn reaches(&self, condition: &Condition) -> Vec<(Slot, usize)> {
        let parts = condition.terms().into_iter().flat_map(Term::parts);
        let mut lags: Vec<_> = parts
            .filter_map(
                |part| if let Term::Element(_, position) = part { lag(position) } else { None },
            )
            .filter(|&(slot, distance)| distance > 0 && self.variables[slot].role == Role::Position)
            .collect();
        lags.sort_unstable_by_key(|&(slot, distance)| (slot, std::cmp::Reverse(distance)));
        lags.dedup_by_key(|&mut (slot, _)| slot);
        lags
    }

    /// Replaces the array's own elements with the variables that stand for them while it is made.
    fn own_elements(&mut self, term: &mut Term, array: &mut Array, span: &Span) -> Result<()> {
        match term {
            Term::Element(slot, position) if *slot == array.field.slot => {
                let Some((_, distance)) = lag(position).filter(|&(slot, _)| slot == array.position)
                else {
                    let name = &self.variables[*slot].name;
                    let why = format!(
                        "a condition on `{name}` can use only {name}[i] and those before it, \
                         such as {name}[i-1]"
                    );
                    let help = format!(
                        "write {name}[i]>{name}[i-1] for {name}[i+1]>{name}[i], \
                         and i>1 or {name}[i]==0 for {name}[1]==0"
                    );
                    return refuse(span.clone(), why, help);
                };
                if distance > 0 && array.lags.iter().all(|lag| lag.distance != distance) {
                    array.lags.push(Lag { distance, slot: self.new_variable("", Role::Position) });
                }
                let lag = array.lags.iter().find(|lag| lag.distance == distance);
                *term = Term::Variable(lag.map_or(*slot, |lag| lag.slot));
                Ok(())
            }
            Term::Element(_, position) => self.own_elements(position, array, span),
            Term::Binary(_, operands) => {
                operands.iter_mut().try_for_each(|term| self.own_elements(term, array, span))
            }
            Term::Constant(_) | Term::Variable(_) => Ok(()),
        }
    }

    pub(super) fn disjunction(&mut self) -> Result<Parsed> {
        let mut left = self.conjunction()?;
        while self.scanner.take_keyword("or") {
            let right = self.conjunction()?;
            let span = left.span.start..right.span.end;
            let any = Condition::Any(vec![all(conditions(left)?), all(conditions(right)?)]);
            left = Parsed { value: Value::Conditions(vec![(any, span.clone())]), span };
        }
        Ok(left)
    }

    fn conjunction(&mut self) -> Result<Parsed> {
        let mut left = self.comparison()?;
        while self.scanner.take_keyword("and") {
            let right = self.comparison()?;
            let span = left.span.start..right.span.end;
            left = Parsed {
                value: Value::Conditions([conditions(left)?, conditions(right)?].concat()),
                span,
            };
        }
        Ok(left)
    }

    /// As in Python, `a<b<c` is `a<b and b<c`.
    fn comparison(&mut self) -> Result<Parsed> {
        let mut left = self.arithmetic()?;
        let (start, mut parts, mut has_unequal) = (left.span.start, Vec::new(), false);
        while let Some((_, allowed)) =
            COMPARISONS.into_iter().find(|(sign, _)| self.scanner.take(sign))
        {
            let right = self.arithmetic()?;
            if has_unequal && allowed.is_none() {
                let help = "compare each pair: a!=b and b!=c and a!=c";
                return self.scanner.refuse(
                    start,
                    "this does not say that all of them differ",
                    help,
                );
            }
            has_unequal |= allowed.is_none();
            let span = left.span.start..right.span.end;
            let difference = difference(std::mem::replace(&mut left, right.clone()), right)?;
            parts.push(match allowed {
                Some(allowed) => (Condition::Within(difference, allowed), span),
                None => (Condition::NonZero(difference), span),
            });
        }
        if let Some((habit, right)) = HABITS.into_iter().find(|(habit, _)| self.scanner.sees(habit))
        {
            let start = self.scanner.start();
            self.scanner.take(habit);
            return self.scanner.refuse(
                start,
                format_args!("a condition has no `{habit}`"),
                format_args!("write `{right}`"),
            );
        }
        Ok(if parts.is_empty() {
            left
        } else {
            Parsed { value: Value::Conditions(parts), span: start..left.span.end }
        })
    }
}

/// The variable and the distance, in `i` or `i-k`.
pub fn lag(position: &Term) -> Option<(Slot, usize)> {
    match position {
        Term::Variable(slot) => Some((*slot, 0)),
        Term::Binary(Operator::Subtract, operands) => match **operands {
            [Term::Variable(slot), Term::Constant(distance)] => {
                Some((slot, u16::try_from(distance).ok()?.into()))
            }
            _ => None,
        },
        _ => None,
    }
}

/// Whether the variable stands outside the brackets of every element.
fn uses_itself(term: &Term, slot: Slot) -> bool {
    match term {
        Term::Binary(_, operands) => operands.iter().any(|term| uses_itself(term, slot)),
        _ => *term == Term::Variable(slot),
    }
}

fn conditions(parsed: Parsed) -> Result<Vec<(Condition, Span)>> {
    match parsed.value {
        Value::Conditions(parts) => Ok(parts),
        _ => refuse(
            parsed.span,
            "expected a comparison",
            "compare with == != < <= > or >=, as in n%2==0",
        ),
    }
}

fn all(parts: Vec<(Condition, Span)>) -> Condition {
    Condition::All(parts.into_iter().map(|(condition, _)| condition).collect())
}

/// A term with the sign of `left - right`.
fn difference(left: Parsed, right: Parsed) -> Result<Term> {
    let kind = [&left, &right].into_iter().find_map(|side| match &side.value {
        Value::Text(_, kind) => Some(kind.clone()),
        _ => None,
    });
    match kind {
        Some(kind) => {
            Ok(Term::binary(Operator::Subtract, index(left, &kind)?, index(right, &kind)?))
        }
        None => Ok(combine(Operator::Subtract, left, right)?.number()?.term),
    }
}

/// One side of a comparison of characters or words.
fn index(side: Parsed, kind: &Kind) -> Result<Term> {
    match side.value {
        Value::Text(term, own) if own == *kind => Ok(term),
        Value::Quoted(word) => kind.read(word.as_bytes()).map(Term::Constant).map_err(|_| {
            Error::new(side.span, "this is not in the class or the set of the other side")
        }),
        _ => {
            let help = "compare it with a quoted one, as in s[i]!=\"a\", or with one of the same class or set";
            refuse(side.span, "this cannot be compared with that character or word", help)
        }
    }
}
