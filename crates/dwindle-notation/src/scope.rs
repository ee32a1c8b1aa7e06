//! The values that are known at some place in an input, and whether the rest can follow them.
//!
//! Numbers that are still to come stand as intervals. So a "no" is certain and a "yes" is not, and
//! whoever makes an input must be ready for a dead end.

use std::ops::Range;

use super::expression::{Expression, Interval};
use super::syntax::{Array, Bounds, Item, Number, Repeat, Slot};
use super::{Description, Result};

/// A search for a value that fits gives up after so many looks ahead.
const MOST_LOOKS: usize = 1000;

pub struct Scope {
    pub values: Vec<Interval>,
    /// Of each number that has `sum`, so far.
    pub totals: Vec<i128>,
    /// In each repeat that is open, with the current row.
    pub rows_left: Vec<i128>,
}

/// The least and the greatest value that something may take.
pub type Ends = (i64, i64);

/// Something that cannot exist: where it is in the description, and why not.
pub type Obstacle = (Range<usize>, &'static str);

impl Scope {
    pub fn new(description: &Description) -> Self {
        let slots = description.variables.len();
        let values = vec![Interval::default(); slots];
        Self { values, totals: vec![0; slots], rows_left: Vec::new() }
    }

    pub fn value(&self, expression: &Expression) -> Result<i64> {
        expression.value(&self.values)
    }

    pub fn set(&mut self, slot: Slot, value: impl Into<i128>) {
        self.values[slot] = Interval::point(value);
    }

    /// Sets a number, and counts it in its sum.
    pub fn record(&mut self, number: &Number, value: i64) {
        self.set(number.slot, value);
        self.totals[number.slot] += i128::from(value);
    }

    pub fn start_sums(&mut self, repeat: &Repeat) {
        repeat.sums.iter().for_each(|&slot| self.totals[slot] = 0);
    }

    pub fn ends(&self, bounds: &Bounds) -> Result<Ends> {
        Ok((self.value(&bounds.low)?, self.value(&bounds.high)?))
    }

    /// The bounds of the element at `index`, from 0.
    pub fn ends_at(&mut self, array: &Array, index: usize) -> Result<Ends> {
        self.set(array.position, index as i64 + 1);
        self.ends(&array.bounds)
    }

    /// With `sum`, a number takes at most an equal share of what is left, so that later rows fit.
    pub fn share(&self, number: &Number, high: i128) -> i128 {
        let Some(depth) = number.sum_depth else { return high };
        let rows =
            self.rows_left[depth..].iter().fold(1, |rows: i128, &left| rows.saturating_mul(left));
        high.saturating_sub(self.totals[number.slot]).div_euclid(rows)
    }

    /// The value within `ends` with which `rest` may follow: `wanted`, or else the nearest below
    /// it, or else the nearest above.
    pub fn nearest_fit(
        &mut self,
        slot: Slot,
        wanted: i64,
        ends: Ends,
        rest: &[Item],
    ) -> Option<i64> {
        let [low, wanted, high] = [ends.0, wanted, ends.1].map(i128::from);
        let mut unseen = vec![(wanted + 1, high), (low, wanted - 1), (wanted, wanted)];
        for _ in 0..MOST_LOOKS {
            let (low, high) = unseen.pop()?;
            self.values[slot] = Interval { low, high };
            if low > high || self.obstacle(rest).is_some() {
                continue;
            } else if low == high {
                return Some(low as i64);
            }
            let middle = (low + high).div_euclid(2);
            let halves = [(low, middle), (middle + 1, high)];
            unseen.extend(if low > wanted { [halves[1], halves[0]] } else { halves });
        }
        None
    }

    /// The first of the items that surely cannot exist.
    pub fn obstacle(&mut self, items: &[Item]) -> Option<Obstacle> {
        items.iter().find_map(|item| match item {
            Item::Number(number) => {
                let Interval { low, high } = self.hull(&number.bounds);
                let share = self.share(number, high);
                self.values[number.slot] = Interval { low, high: share };
                let why = if low > high { EMPTY } else { PAST_THE_SUM };
                (low > share).then(|| (number.bounds.span.clone(), why))
            }
            Item::Array(array) => self.array_obstacle(array),
            Item::Repeat(repeat) => self.repeat_obstacle(repeat),
            Item::Literal(_) | Item::LineEnd => None,
        })
    }

    pub fn hull(&self, bounds: &Bounds) -> Interval {
        let [low, high] = [&bounds.low, &bounds.high].map(|end| end.interval(&self.values));
        Interval { low: low.low, high: high.high }
    }

    fn array_obstacle(&mut self, array: &Array) -> Option<Obstacle> {
        let len = array.len.interval(&self.values);
        if len.low <= 0 {
            return (len.high < 0).then(|| (array.len.span.clone(), NEGATIVE));
        }
        let [first, last, all] = [(1, 1), (len.low, len.low), (1, len.low)].map(|(low, high)| {
            self.values[array.position] = Interval { low, high };
            self.hull(&array.bounds)
        });
        let why = if first.low > first.high || last.low > last.high {
            EMPTY
        } else if array.is_distinct && all.high.saturating_sub(all.low) < len.low - 1 {
            "there are too few values here for all to be distinct"
        } else if array.is_sorted && first.low > last.high {
            "no values within these bounds are sorted"
        } else {
            return None;
        };
        Some((array.bounds.span.clone(), why))
    }

    fn repeat_obstacle(&mut self, repeat: &Repeat) -> Option<Obstacle> {
        let Interval { low: mut least, high: most } = repeat.count.interval(&self.values);
        let blame = |why| Some((repeat.count.span.clone(), why));
        if most < 0 {
            return blame(NEGATIVE);
        } else if let Some(graph) = &repeat.graph {
            let vertices = graph.vertices.interval(&self.values);
            if graph.is_connected {
                least = least.max(vertices.low.saturating_sub(1));
            }
            if vertices.high < 0 {
                return Some((graph.vertices.span.clone(), NEGATIVE));
            } else if least > most {
                return blame("these are too few edges to connect the vertices");
            } else if least > graph.most_edges(vertices.high) {
                return blame("these are too many edges for the vertices, with no loop or repeat");
            }
        }
        if least <= 0 {
            return None;
        }
        self.start_sums(repeat);
        self.rows_left.push(least);
        let obstacle = [1, least].into_iter().find_map(|position| {
            self.set(repeat.position, position);
            let mut obstacles = repeat.alternatives.iter().map(|items| self.obstacle(items));
            obstacles.try_fold(None, |first, obstacle| Some(first.or(Some(obstacle?))))?
        });
        self.rows_left.pop();
        obstacle
    }
}

pub const EMPTY: &str = "this range is empty";
const PAST_THE_SUM: &str = "so many of these cannot stay within their sum";
const NEGATIVE: &str = "this is negative";
