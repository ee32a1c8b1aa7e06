//! Making a valid input.

use std::ops::Range;

use super::expression::Expression;
use super::input::Text;
use super::scope::Scope;
use super::style::{Row, Style};
use super::syntax::{Item, Number, Repeat};
use super::{Description, Error, LARGEST_INPUT, Result, arrays, check, graphs};

/// After a dead end, so many other seeds are tried, at falling sizes.
const RETRIES: u64 = 12;

pub enum Failure {
    /// What stands here cannot follow the numbers that were chosen.
    DeadEnd(Range<usize>),
    Error(Error),
}

struct Maker<'a> {
    description: &'a Description,
    style: Style,
    scope: Scope,
    text: Text,
    /// How many more elements, rows and vertices it may have. A row's elements count again.
    room: i64,
}

pub fn input(description: &Description, size: u64, seed: u64) -> Result<Vec<u8>> {
    let size = size.min(description.greatest_count as u64) as i64;
    for retry in 0..=RETRIES {
        let style = Style::new(&description.variables, size >> (retry / 2), seed ^ (retry << 48));
        match attempt(description, style) {
            Ok(input) => return Ok(input),
            Err(Failure::Error(error)) => return Err(error),
            Err(Failure::DeadEnd(_)) => {}
        }
    }
    smallest(description)
}

/// The same input each time, so that a description that has one always gives one.
pub fn smallest(description: &Description) -> Result<Vec<u8>> {
    let mut outcome = attempt(description, Style::least(&description.variables));
    for seed in 0..10 * RETRIES {
        if let Err(Failure::DeadEnd(_)) = outcome {
            outcome =
                attempt(description, Style::new(&description.variables, seed as i64 / 4, seed));
        }
    }
    outcome.map_err(|failure| match failure {
        Failure::Error(error) => error,
        Failure::DeadEnd(span) => {
            Error::new(span, "no input was found that fits here and in what follows")
                .help("see whether the bounds contradict each other")
        }
    })
}

fn attempt(description: &Description, style: Style) -> Result<Vec<u8>, Failure> {
    let (scope, text, room) = (Scope::new(description), Text::default(), 2 * LARGEST_INPUT);
    let mut maker = Maker { description, style, scope, text, room };
    maker.items(&description.items, None)?;
    Ok(maker.text.into_bytes())
}

impl Maker<'_> {
    fn items(&mut self, items: &[Item], row: Option<Row>) -> Result<(), Failure> {
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Number(number) => self.number(number, &items[index + 1..], row)?,
                Item::Array(array) => {
                    let len = self.reserve(&array.len)? as usize;
                    let values = arrays::values(array, len, &mut self.scope, &mut self.style)?;
                    self.text.array(array, &values);
                }
                Item::Literal(literal) => self.text.word(literal),
                Item::LineEnd => self.text.end_line(),
                Item::Repeat(repeat) => self.repeat(repeat, row)?,
            }
        }
        Ok(())
    }

    fn number(&mut self, number: &Number, rest: &[Item], row: Option<Row>) -> Result<(), Failure> {
        let dead_end = || Failure::DeadEnd(number.bounds.span.clone());
        let variable = &self.description.variables[number.slot];
        let (low, high) = self.scope.ends(&number.bounds)?;
        let high = i64::try_from(self.scope.share(number, high.into())).ok();
        let ends = (low, high.filter(|&high| low <= high).ok_or_else(dead_end)?);
        let mut value = self.style.number(number.slot, variable.role, ends, row);
        self.scope.set(number.slot, value);
        if variable.is_used && self.scope.obstacle(rest).is_some() {
            value = self.scope.nearest_fit(number.slot, value, ends, rest).ok_or_else(dead_end)?;
        }
        self.scope.record(number, value);
        if !number.is_hidden {
            self.text.number(value);
        }
        Ok(())
    }

    fn repeat(&mut self, repeat: &Repeat, outer: Option<Row>) -> Result<(), Failure> {
        let dead_end = || Failure::DeadEnd(repeat.count.span.clone());
        let count = self.reserve(&repeat.count)?;
        let mut edges = Vec::new();
        if let Some(graph) = &repeat.graph {
            let vertices = self.reserve(&graph.vertices)?;
            edges = graphs::edges(graph, vertices, count, &mut self.style).ok_or_else(dead_end)?;
        }

        self.scope.start_sums(repeat);
        for index in 0..count {
            let is_in_early_test = outer.map_or(index + 1 < count, |outer| outer.is_in_early_test);
            let row = Row { index, count, is_in_early_test };
            self.scope.set(repeat.position, index + 1);
            self.scope.rows_left.push((count - index).into());
            let items = match &repeat.alternatives[..] {
                [only] => only,
                all => {
                    let (earlier, later) = all.split_at(self.style.choice(all.len(), row));
                    let fits = |items: &&Vec<_>| self.scope.obstacle(items).is_none();
                    later.iter().chain(earlier).find(fits).ok_or_else(dead_end)?
                }
            };
            edges.get(index as usize).into_iter().flatten().for_each(|&end| self.text.number(end));
            self.items(items, Some(row))?;
            self.scope.rows_left.pop();
        }
        Ok(())
    }

    /// The description's check tries only the extremes, so the limit is kept here too.
    fn reserve(&mut self, count: &Expression) -> Result<i64, Failure> {
        let (len, span) = (self.scope.value(count)?, &count.span);
        if len < 0 {
            return Err(Failure::DeadEnd(span.clone()));
        } else if len > self.room {
            return Err(check::too_large(span.clone()).into());
        }
        self.room -= len;
        Ok(len)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}
