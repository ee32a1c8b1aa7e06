//! Faults of a description that parses: empty ranges, overflow, and inputs that are too large.

use std::ops::Range;

use super::expression::Interval;
use super::scope::{EMPTY, Scope};
use super::syntax::{Bounds, Item, Role};
use super::{Description, Error, LARGEST_INPUT, Result, make};

/// Gives the greatest value that a length or a count can take.
pub fn description(description: &Description) -> Result<i64> {
    let mut scope = Scope::new(description);
    ranges(&description.items, &mut scope)?;
    let variables = description.variables.iter().zip(&scope.values);
    let counts = variables.filter_map(|(it, values)| it.role.is_count().then_some(values.high));
    let greatest = counts.max().unwrap_or(1).clamp(1, LARGEST_INPUT.into());

    if let Some((span, why)) = scope.obstacle(&description.items) {
        return Err(Error::new(span, format_args!("no input fits: {why}"))
            .help("widen these bounds, or narrow the earlier ones"));
    }
    // All at the top, one large test, and all at the bottom.
    let extremes: [fn(Role) -> bool; 3] = [|_| true, |role| role != Role::Tests, |_| false];
    for is_high in extremes {
        Extreme { description, scope: Scope::new(description), is_high }
            .size(&description.items)?;
    }
    make::smallest(description)?;
    Ok(greatest as i64)
}

pub fn too_large(span: Range<usize>) -> Error {
    let message =
        format!("with this, an input can have more than {LARGEST_INPUT} numbers and characters");
    Error::new(span, message).help(
        "if the statement bounds a total, write n:2e5 sum in a repeat, or m:1e6/n for a table",
    )
}

/// Finds a range that is always empty, even in a repeat that could have no rows.
fn ranges(items: &[Item], scope: &mut Scope) -> Result<()> {
    let hull = |scope: &Scope, bounds: &Bounds| {
        let hull = Some(scope.hull(bounds)).filter(|hull| hull.low <= hull.high);
        let help = "write LOW..HIGH; LOW is 1 if it is left out";
        hull.ok_or_else(|| Error::new(bounds.span.clone(), EMPTY).help(help))
    };
    let positions = |count: Interval| Interval { low: 1, high: count.high.max(1) };
    for item in items {
        match item {
            Item::Number(number) => {
                scope.values[number.slot] = hull(scope, &number.bounds)?;
                if number.sum_depth.is_some() && scope.values[number.slot].low < 0 {
                    let why = "a number with `sum` cannot be negative";
                    return Err(Error::new(number.bounds.span.clone(), why));
                }
            }
            Item::Array(array) => {
                scope.values[array.position] = positions(array.len.interval(&scope.values));
                hull(scope, &array.bounds)?;
            }
            Item::Repeat(repeat) => {
                scope.values[repeat.position] = positions(repeat.count.interval(&scope.values));
                repeat.alternatives.iter().try_for_each(|items| ranges(items, scope))?;
            }
            Item::Literal(_) | Item::LineEnd => {}
        }
    }
    Ok(())
}

/// Goes through an input with each number at one end of its range, and one row for each repeat.
struct Extreme<'a> {
    description: &'a Description,
    scope: Scope,
    is_high: fn(Role) -> bool,
}

impl Extreme<'_> {
    /// How many numbers and characters the items have, up to any dead end.
    fn size(&mut self, items: &[Item]) -> Result<i128> {
        let mut size = 0;
        for (index, item) in items.iter().enumerate() {
            let (more, span) = match item {
                Item::Number(number) => {
                    let (low, high) = self.scope.ends(&number.bounds)?;
                    let high = self.scope.share(number, high.into()) as i64;
                    if low > high {
                        break;
                    }
                    let (slot, rest) = (number.slot, &items[index + 1..]);
                    let is_high = (self.is_high)(self.description.variables[slot].role);
                    let wanted = if is_high { high } else { low };
                    let fit = self.scope.nearest_fit(slot, wanted, (low, high), rest);
                    let Some(value) = fit else { break };
                    self.scope.set(number.slot, value);
                    (1, &number.bounds.span)
                }
                Item::Array(array) => {
                    let len = self.scope.value(&array.len)?;
                    for index in [0, len.saturating_sub(1)].into_iter().filter(|_| len > 0) {
                        self.scope.ends_at(array, index as usize)?;
                    }
                    (len.into(), &array.len.span)
                }
                Item::Repeat(repeat) => {
                    let count = i128::from(self.scope.value(&repeat.count)?);
                    let (vertices, ends) = match &repeat.graph {
                        Some(graph) => (self.scope.value(&graph.vertices)?, 2),
                        None => (0, 0),
                    };
                    let mut row = 1;
                    self.scope.rows_left.push(count);
                    for items in repeat.alternatives.iter().filter(|_| count > 0) {
                        self.scope.set(repeat.position, count);
                        if self.scope.obstacle(items).is_none() {
                            row = row.max(self.size(items)? + ends);
                        }
                    }
                    self.scope.rows_left.pop();
                    ((count * row).max(vertices.into()), &repeat.count.span)
                }
                Item::Literal(text) => (text.len() as i128, &(0..0)),
                Item::LineEnd => continue,
            };
            size += more.max(0);
            if size > LARGEST_INPUT.into() {
                return Err(too_large(span.clone()));
            }
        }
        Ok(size)
    }
}
