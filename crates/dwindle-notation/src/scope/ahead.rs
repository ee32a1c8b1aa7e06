//! Looking ahead: whether the rest of an input can follow what is known.
//!
//! Numbers that are still to come stand as intervals. So a "no" is certain and a "yes" is not, and
//! whoever makes an input must be ready for a dead end.

use super::Scope;
use crate::constraints::{Outline, sum};
use crate::error::Span;
use crate::expression::{Ends, Expression, Interval};
use crate::kind::Kind;
use crate::syntax::{Array, Field, Item, Number, Repeat};
use crate::variable::Slot;

pub const EMPTY: &str = "this range is empty";
const UNMET: &str = "no value meets this condition";
const NEGATIVE: &str = "this is negative";

/// Something that cannot exist: where it is in the description, and why not.
pub type Obstacle = (Span, &'static str);

impl Scope<'_> {
    /// The part of `values` that a number's conditions, sums and column may allow.
    #[inline]
    pub fn narrow(&mut self, number: &Number, values: Interval) -> Result<Interval, Obstacle> {
        let Field { slot, bounds, .. } = &number.field;
        let values = match self.planned[*slot] {
            None => values,
            Some(value) => values
                .intersect(Interval::point(value))
                .ok_or_else(|| (bounds.span.clone(), EMPTY))?,
        };
        self.meet(&number.field, values)?;
        for sum in &number.sums {
            let narrowed = sum.narrow(*slot, self.totals[sum.index], &self.rows_left, &self.known);
            self.known.values[*slot] = narrowed.ok_or_else(|| (sum.span.clone(), sum::OBSTACLE))?;
        }
        Ok(self.known.values[*slot])
    }

    /// The value within `ends` that is nearest to `wanted`, and with which `rest` may follow.
    pub fn nearest_fit(
        &mut self,
        number: &Number,
        wanted: i64,
        ends: Ends,
        rest: &[Item],
    ) -> Option<i64> {
        let rest = if self.variables[number.field.slot].is_used { rest } else { &[] };
        self.search(wanted, ends, |scope, part| scope.fitting(number, part, rest))
    }

    /// The part of `values` that a number may have, and with which `rest` may follow.
    pub fn fitting(
        &mut self,
        number: &Number,
        values: Interval,
        rest: &[Item],
    ) -> Option<Interval> {
        let values = self.narrow(number, values).ok()?;
        self.look_ahead(rest).ok()?;
        if values.is_point() { Some(values) } else { self.narrow_by_later(number.field.slot, rest) }
    }

    /// Narrows a number by the bounds and conditions of later ones, which were just looked at. It
    /// saves the search from halving its way to the same place.
    fn narrow_by_later(&mut self, slot: Slot, rest: &[Item]) -> Option<Interval> {
        for item in rest {
            let Item::Number(Number { field, .. }) = item else { continue };
            let (known, [low, high]) = (&mut self.known, field.bounds.terms());
            let later = known.values[field.slot];
            known.values[slot] = low.narrow(Interval::at_most(later.high), slot, known)?;
            let values = high.narrow(Interval::at_least(later.low), slot, known)?;
            field.conditions.narrow(slot, values, known).ok()?;
        }
        Some(self.known.values[slot])
    }

    pub fn search(
        &mut self,
        wanted: i64,
        ends: Ends,
        mut narrow: impl FnMut(&mut Self, Interval) -> Option<Interval>,
    ) -> Option<i64> {
        let mut effort = self.effort;
        let found = effort.nearest(wanted, ends, |part| narrow(self, part));
        self.effort = effort;
        found
    }

    /// Fails at the first of the items that surely cannot exist.
    pub fn look_ahead(&mut self, items: &[Item]) -> Result<(), Obstacle> {
        items.iter().try_for_each(|item| match item {
            Item::Number(number) => {
                self.narrow(number, number.field.bounds.hull(&self.known)).map(drop)
            }
            Item::Array(array) => self.look_at_array(array),
            Item::Repeat(repeat) => self.look_at_repeat(repeat),
            Item::Huge(_) | Item::Literal(_) | Item::LineEnd => Ok(()),
        })
    }

    /// Sets the item's own variables to all that they may be. `positions` picks among those of an
    /// array or a repeat.
    pub fn widen(
        &mut self,
        item: &Item,
        positions: fn(Interval) -> Interval,
    ) -> Result<(), Obstacle> {
        let up_to = |count: &Expression| {
            positions(Interval::new(1, count.term.interval(&self.known).high.max(1)))
        };
        match item {
            Item::Number(Number { field, .. }) => {
                _ = self.meet(field, field.bounds.hull(&self.known))?
            }
            Item::Array(array) => _ = self.elements(array, up_to(&array.len))?,
            Item::Repeat(repeat) => self.known.values[repeat.position] = up_to(&repeat.count),
            Item::Huge(_) | Item::Literal(_) | Item::LineEnd => {}
        }
        Ok(())
    }

    /// Sets a field to the part of `values` that may meet its conditions.
    #[inline]
    pub(super) fn meet(&mut self, field: &Field, values: Interval) -> Result<Interval, Obstacle> {
        let values = values.nonempty().ok_or_else(|| (field.bounds.span.clone(), EMPTY))?;
        field
            .conditions
            .narrow(field.slot, values, &mut self.known)
            .map_err(|span| (span.clone(), UNMET))
    }

    /// Holds the elements at these positions, of an array that is still to come.
    fn elements(&mut self, array: &Array, positions: Interval) -> Result<Interval, Obstacle> {
        self.known.arrays[array.field.slot] = None;
        self.known.values[array.position] = Interval::new(1, positions.high);
        for lag in &array.lags {
            self.known.values[lag.slot] =
                array.field.bounds.hull(&self.known).nonempty().unwrap_or_default();
        }
        self.known.values[array.position] = positions;
        self.meet(&array.field, array.field.bounds.hull(&self.known))
    }

    fn look_at_array(&mut self, array: &Array) -> Result<(), Obstacle> {
        let len = count(&array.len, self)?;
        let mut outline = Outline::new(len, 0);
        if len.low > 0 {
            outline.first = self.elements(array, Interval::point(1))?;
            outline.last = self.elements(array, Interval::point(len.low))?;
        }
        if len.low > 0 && !array.constraints.is_empty() {
            outline.choices =
                choices(&array.field, self.elements(array, Interval::new(1, len.low))?);
        }
        if let Some(why) = array.constraints.obstacle(&outline) {
            return Err((array.field.bounds.span.clone(), why));
        }
        // Later items may use any of its elements. If none can exist, the array is empty.
        if self.variables[array.field.slot].is_used {
            _ = self.elements(array, Interval::new(1, len.high.max(1)));
        }
        Ok(())
    }

    fn look_at_repeat(&mut self, repeat: &Repeat) -> Result<(), Obstacle> {
        let mut rows = count(&repeat.count, self)?;
        if let Some(graph) = &repeat.graph {
            let least = graph.least_edges(count(&graph.vertices, self)?, rows);
            rows.low = least.map_err(|why| (repeat.count.span.clone(), why))?;
        }
        self.start_repeat(repeat);
        self.rows_left.push(rows.low.max(1));
        let mut positions = [1, rows.low].into_iter().filter(|_| rows.low > 0);
        let outcome = positions
            .try_for_each(|position| self.look_at_row(repeat, Interval::point(position)))
            .and_then(|()| self.look_at_constraints(repeat, rows));
        self.rows_left.pop();
        outcome
    }

    /// Fails with the first alternative's obstacle, if each has one.
    fn look_at_row(&mut self, repeat: &Repeat, positions: Interval) -> Result<(), Obstacle> {
        self.known.values[repeat.position] = positions;
        let mut outcomes = repeat.alternatives.iter().map(|items| self.look_ahead(items));
        let first = outcomes.next().unwrap_or(Ok(()));
        first.or_else(|obstacle| outcomes.find(Result::is_ok).unwrap_or(Err(obstacle)))
    }

    fn look_at_constraints(&mut self, repeat: &Repeat, rows: Interval) -> Result<(), Obstacle> {
        let [items] = &repeat.alternatives[..] else { return Ok(()) };
        if repeat.constraints.is_empty() && repeat.columns().next().is_none() {
            return Ok(());
        }
        let has_row = self.look_at_row(repeat, Interval::new(1, rows.low.max(1))).is_ok();
        for column in repeat.columns() {
            let width = column.width.map_or(Ok(Interval::point(1)), |width| count(width, self));
            let width = width.unwrap_or_default();
            let len = Interval::new(
                rows.low.saturating_mul(width.low),
                rows.high.saturating_mul(width.high),
            );
            let choices = if has_row {
                choices(column.field, self.known.values[column.field.slot])
            } else {
                0
            };
            if let Some(why) = column.field.column.obstacle(&Outline::new(len, choices)) {
                return Err((column.field.bounds.span.clone(), why));
            }
        }
        let choices =
            items.iter().map(|item| self.item_choices(item)).fold(1, i128::saturating_mul);
        repeat
            .constraints
            .obstacle(&Outline::new(rows, choices))
            .map_or(Ok(()), |why| Err((repeat.count.span.clone(), why)))
    }

    /// No fewer than the different values that an item of a row can have.
    fn item_choices(&self, item: &Item) -> i128 {
        match item {
            // A sum's share bounds only the row that comes next.
            Item::Number(number) if !number.sums.is_empty() => i128::MAX,
            Item::Number(Number { field, .. }) => choices(field, self.known.values[field.slot]),
            Item::Array(Array { field, len, .. })
                if field.bounds.terms().iter().all(|it| it.variables().next().is_none()) =>
            {
                let len = len.term.interval(&self.known).high.clamp(0, 127);
                choices(field, field.bounds.hull(&self.known)).max(1).saturating_pow(len as u32)
            }
            Item::Literal(_) | Item::LineEnd => 1,
            _ => i128::MAX,
        }
    }
}

/// What a length or a count may be.
fn count(expression: &Expression, scope: &Scope) -> Result<Interval, Obstacle> {
    let count = expression.term.interval(&scope.known).intersect(Interval::at_least(0));
    count.ok_or_else(|| (expression.span.clone(), NEGATIVE))
}

/// No fewer than the values of the field that are in the interval.
fn choices(field: &Field, values: Interval) -> i128 {
    match &field.kind {
        Kind::Set(members) => values.count().min(members.len() as i128),
        _ => values.count(),
    }
}
