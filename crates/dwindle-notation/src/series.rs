//! What a constraint applies to: the elements of an array, a column, or whole rows.

use fastrand::Rng;

use crate::expression::{Conditions, Effort, Ends, Interval, Known};
use crate::variable::Slot;

/// A finished series, as a list of entries. An entry is one value, or all the values of a row.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    values: &'a [i64],
    /// Where each entry ends, unless each is one value.
    ends: Option<&'a [usize]>,
}

/// The values of some rows, one row after another.
#[derive(Default)]
pub struct Rows {
    values: Vec<i64>,
    ends: Vec<usize>,
}

/// A series of single values that is being made or repaired.
pub struct Draft<'a> {
    pub values: Vec<i64>,
    /// The bounds of each value, or one pair for them all. No range is empty.
    pub ends: Vec<Ends>,
    pub conditions: &'a Conditions,
    pub slots: Slots<'a>,
    pub known: &'a mut Known,
    pub effort: &'a mut Effort,
    pub random: &'a mut Rng,
}

/// The variables by which conditions refer to a series.
#[derive(Clone, Copy)]
pub struct Slots<'a> {
    pub value: Slot,
    pub position: Slot,
    pub lags: &'a [Lag],
    /// For a column, the earlier columns of its repeat.
    pub beside: &'a [(Slot, Vec<i64>)],
}

/// The variable that stands for `a[i-distance]` in the conditions on `a`.
#[derive(Clone, Copy)]
pub struct Lag {
    pub distance: usize,
    pub slot: Slot,
}

/// Only so many values of a series could be made.
pub struct Stuck(pub usize);

impl<'a> Series<'a> {
    pub fn of(values: &'a [i64]) -> Self {
        Self { values, ends: None }
    }

    pub fn len(self) -> usize {
        self.ends.map_or(self.values.len(), <[_]>::len)
    }

    pub fn entry(self, index: usize) -> &'a [i64] {
        let Some(ends) = self.ends else { return &self.values[index..=index] };
        &self.values[index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]]
    }

    pub fn values(self) -> &'a [i64] {
        self.values
    }
}

impl Rows {
    pub fn push(&mut self, row: &[i64]) {
        self.values.extend(row);
        self.ends.push(self.values.len());
    }

    pub fn series(&self) -> Series<'_> {
        Series { values: &self.values, ends: Some(&self.ends) }
    }
}

impl Slots<'_> {
    /// The variables whose values change from one index to the next, apart from the lags.
    pub fn changing(self) -> impl Iterator<Item = Slot> {
        self.beside.iter().map(|&(slot, _)| slot).chain([self.position])
    }

    /// Sets those variables, for the value at `index`.
    #[inline]
    pub fn move_to(self, index: usize, known: &mut Known) {
        known.set(self.position, index as i64 + 1);
        for (slot, column) in self.beside {
            column.get(index).into_iter().for_each(|&value| known.set(*slot, value));
        }
    }

    /// Sets the lags too, from the values before `index`.
    #[inline]
    pub fn enter(self, index: usize, values: &[i64], known: &mut Known) {
        self.move_to(index, known);
        for lag in self.lags {
            known.set(lag.slot, index.checked_sub(lag.distance).map_or(0, |index| values[index]));
        }
    }
}

impl Draft<'_> {
    pub fn ends(&self, index: usize) -> Ends {
        self.ends[index.min(self.ends.len() - 1)]
    }

    /// The bounds of every value, if they are all the same.
    pub fn shared_ends(&self) -> Option<Ends> {
        if let [ends] = self.ends[..] { Some(ends) } else { None }
    }

    /// Whether the value at `index` is within its bounds and meets the conditions.
    pub fn fits(&mut self, index: usize) -> bool {
        self.slots.enter(index, &self.values, self.known);
        self.known.set(self.slots.value, self.values[index]);
        Interval::from(self.ends(index)).contains(self.values[index].into())
            && self.conditions.broken(self.known).is_none()
    }

    /// The value nearest to `wanted`, within `ends`, that meets the conditions at `index`.
    pub fn nearest(&mut self, index: usize, wanted: i64, (low, high): Ends) -> Option<i64> {
        if self.conditions.is_empty() {
            return (low <= high).then(|| wanted.clamp(low, high));
        }
        let Self { conditions, slots, known, .. } = self;
        slots.enter(index, &self.values, known);
        let mut narrow = |part| conditions.narrow(slots.value, part, known).ok();
        // Where a search is too long, the value before is the next best guess.
        let before =
            index.checked_sub(1).map(|before| self.values[before].clamp(low.min(high), high));
        let found = self.effort.nearest(wanted, (low, high), &mut narrow);
        found.or_else(|| before.filter(|&it| it >= low && narrow(Interval::point(it)).is_some()))
    }

    /// Moves each value in turn to the nearest that fits.
    pub fn fit_each(&mut self) -> Result<(), Stuck> {
        if let Some((low, high)) = self.shared_ends().filter(|_| self.conditions.is_empty()) {
            self.values.iter_mut().for_each(|value| *value = (*value).clamp(low, high));
            return Ok(());
        }
        for index in 0..self.values.len() {
            let nearest = self.nearest(index, self.values[index], self.ends(index));
            self.values[index] = nearest.ok_or(Stuck(index))?;
        }
        Ok(())
    }
}
