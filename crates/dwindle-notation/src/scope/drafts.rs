//! The bounds of each value of a series, before it is made or repaired.

use super::Scope;
use crate::expression::{Ends, Interval, NoValue, Undefined};
use crate::series::{Slots, Stuck};
use crate::syntax::{self, Field, Item};
use crate::variable::Slot;

/// Why a series has no bounds.
pub enum Halt {
    Stuck(Stuck),
    NoValue(NoValue),
}

impl Scope<'_> {
    /// One pair for each of `len` values, or one for them all. They are within `limit`, and are
    /// narrowed by the field's conditions.
    pub fn series_ends(
        &mut self,
        field: &Field,
        slots: Slots,
        len: usize,
        limit: Interval,
    ) -> Result<Vec<Ends>, Halt> {
        self.known.arrays[field.slot] = None;
        self.known.values[slots.position] = Interval::new(1, len.max(1) as i64);
        let hull = field.bounds.hull(&self.known).intersect(limit).unwrap_or_default();
        slots.lags.iter().for_each(|lag| self.known.values[lag.slot] = hull);
        let has_own_bounds = slots.changing().any(|slot| field.bounds.mention(slot));
        let varies = has_own_bounds || slots.changing().any(|slot| field.conditions.mention(slot));
        if len == 0 {
            return Ok(vec![(0, 0)]);
        }

        let mut all = Vec::new();
        for index in 0..if varies { len } else { 1 } {
            slots.move_to(index, &mut self.known);
            let ends = match field.bounds.ends(&self.known) {
                Err(NoValue { why: Undefined::NoSuchElement, .. }) => None,
                ends => Interval::from(ends.map_err(Halt::NoValue)?).intersect(limit),
            };
            let ends = ends.and_then(|ends| self.meet(field, ends).ok());
            all.push(ends.ok_or(Halt::Stuck(Stuck(index)))?.ends());
        }
        self.leave_room_for_later_elements(field, slots, &mut all, hull).map_err(Halt::Stuck)?;

        // Shared bounds allow more kinds of order. The conditions are met later in any case.
        let shared = all.iter().fold(all[0], |(low, high), own| (low.min(own.0), high.max(own.1)));
        let others = all.iter().filter(|&&ends| ends != shared).count();
        let may_differ = !has_own_bounds && slots.lags.is_empty();
        Ok(if others == 0 || may_differ && others <= len / 2 { vec![shared] } else { all })
    }

    /// Narrows each element by the conditions of those after it, from the last to the first.
    fn leave_room_for_later_elements(
        &mut self,
        field: &Field,
        slots: Slots,
        ends: &mut [Ends],
        hull: Interval,
    ) -> Result<(), Stuck> {
        for index in (1..ends.len()).rev().filter(|_| !slots.lags.is_empty()) {
            self.known.set(slots.position, index as i64 + 1);
            self.known.values[field.slot] = ends[index].into();
            for lag in slots.lags {
                let earlier = index.checked_sub(lag.distance);
                self.known.values[lag.slot] = earlier.map_or(hull, |earlier| ends[earlier].into());
            }
            for lag in slots.lags.iter().filter(|lag| lag.distance <= index) {
                let narrowed =
                    field.conditions.narrow(lag.slot, self.known.values[lag.slot], &mut self.known);
                ends[index - lag.distance] =
                    narrowed.map_err(|_| Stuck(ends.len() - index))?.ends();
            }
        }
        Ok(())
    }

    /// The values of a series with which `rest` may follow, as `b[n]:a[i]+1..9` follows only an
    /// `a` below 9. It is a guess: it supposes that all the values are equal.
    pub fn range_leaving_room(
        &mut self,
        field: &Field,
        slots: Slots,
        len: usize,
        rest: &[Item],
    ) -> Option<Interval> {
        if !self.variables[field.slot].is_used {
            return None;
        }
        self.known.arrays[field.slot] = None;
        let positions = Interval::new(1, len.max(1) as i64);
        self.known.values[slots.position] = positions;
        let ends = field.bounds.hull(&self.known).ends();
        let sides: [fn(Interval) -> Interval; 2] =
            [|it| Interval::point(it.low), |it| Interval::point(it.high)];
        let mut leaves_room = |scope: &mut Self, part| {
            scope.known.values[field.slot] = part;
            let mut fits = |side: &fn(Interval) -> Interval| {
                scope.known.values[slots.position] = side(positions);
                syntax::walk(rest).all(|item| scope.widen(item, *side).is_ok())
            };
            sides.iter().all(&mut fits).then_some(part)
        };
        let low = self.search(ends.0, ends, &mut leaves_room)?;
        let high = self.search(ends.1, ends, &mut leaves_room)?;
        ((low, high) != ends).then_some(Interval::new(low, high))
    }

    /// Sets every variable of a row to all that it may be, in any of `count` rows.
    pub fn widen_row(&mut self, position: Slot, count: usize, row: &[Item]) {
        self.known.values[position] = Interval::new(1, count.max(1) as i64);
        syntax::walk(row).for_each(|item| _ = self.widen(item, |all| all));
    }
}
