//! Whether an input can be too large, and what to write about it.

use crate::error::{Error, Result, Span};
use crate::expression::Expression;
use crate::kind::Kind;
use crate::make;
use crate::scope::Scope;
use crate::syntax::{self, Array, Item, LARGEST_INPUT, Repeat, Syntax};
use crate::variable::{Role, Slot};

/// Goes through an input with each number at one end of its range, and one row for each repeat.
struct Extreme<'a> {
    syntax: &'a Syntax,
    scope: Scope<'a>,
    is_high: fn(Role) -> bool,
}

#[derive(Default)]
struct Size {
    /// In numbers and characters.
    total: i128,
    /// The counts whose product makes the largest part of it, from the outermost.
    factors: Vec<Slot>,
}

/// Also finds a bound that overflows or divides by zero at an extreme.
pub fn check(syntax: &Syntax) -> Result<()> {
    // All at the top, one large test, and all at the bottom.
    let extremes: [fn(Role) -> bool; 3] = [|_| true, |role| role != Role::Tests, |_| false];
    extremes.into_iter().try_for_each(|is_high| {
        Extreme { syntax, scope: Scope::new(syntax), is_high }.items(&syntax.items).map(drop)
    })
}

impl Extreme<'_> {
    /// Up to any dead end.
    fn items(&mut self, items: &[Item]) -> Result<Size> {
        let (mut total, mut largest) = (0, Size::default());
        for (index, item) in items.iter().enumerate() {
            let plain = |total: usize| Size { total: total as i128, factors: Vec::new() };
            let (size, span) = match item {
                Item::Number(number) => {
                    let (field, rest) = (&number.field, &items[index + 1..]);
                    let ends = field.bounds.ends(&self.scope.known)?;
                    let is_high = (self.is_high)(self.syntax.variables[field.slot].role);
                    let wanted = if is_high { ends.1 } else { ends.0 };
                    let Some(value) = self.scope.nearest_fit(number, wanted, ends, rest) else {
                        break;
                    };
                    self.scope.known.set(field.slot, value);
                    (plain(width(&field.kind)), &field.bounds.span)
                }
                Item::Array(array) => {
                    let size = self.array(array)?;
                    _ = self.scope.widen(item, |all| all);
                    (size, &array.len.span)
                }
                Item::Repeat(repeat) => (self.repeat(repeat)?, &repeat.count.span),
                Item::Huge(huge) => (plain(huge.most_digits()), &huge.span),
                Item::Literal(text) => (plain(text.len()), &(0..0)),
                Item::LineEnd => continue,
            };
            total += size.total.max(0);
            if size.total > largest.total {
                largest = size;
            }
            if total > LARGEST_INPUT.into() {
                return Err(self.too_large(span.clone(), &largest.factors));
            }
        }
        Ok(Size { total, ..largest })
    }

    fn array(&mut self, array: &Array) -> Result<Size> {
        let len = array.len.value(&self.scope.known)?;
        for position in [1, len].into_iter().filter(|_| len > 0) {
            self.scope.known.set(array.position, position);
            array.field.bounds.ends(&self.scope.known)?;
        }
        let total = i128::from(len) * width(&array.field.kind) as i128;
        Ok(Size { total, factors: self.counts(&array.len) })
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<Size> {
        let count = i128::from(repeat.count.value(&self.scope.known)?);
        let (vertices, ends) = match &repeat.graph {
            Some(graph) => (graph.vertices.value(&self.scope.known)?, 2),
            None => (0, 0),
        };
        let mut row = Size::default();
        self.scope.rows_left.push(count);
        for items in repeat.alternatives.iter().filter(|_| count > 0) {
            self.scope.known.set(repeat.position, count);
            if self.scope.look_ahead(items).is_ok() {
                row = std::cmp::max_by_key(row, self.items(items)?, |size| size.total);
            }
        }
        self.scope.rows_left.pop();
        let total = (count * (row.total + ends).max(1)).max(vertices.into());
        Ok(Size { total, factors: [self.counts(&repeat.count), row.factors].concat() })
    }

    fn counts(&self, expression: &Expression) -> Vec<Slot> {
        expression
            .term
            .variables()
            .filter(|&slot| self.syntax.variables[slot].role.is_count())
            .collect()
    }

    /// Advises a bound on the product of these counts, unless the description has one.
    fn too_large(&self, span: Span, factors: &[Slot]) -> Error {
        let all = || syntax::walk(&self.syntax.items);
        let at_top =
            |slot| self.syntax.items.iter().filter_map(Item::field).any(|field| field.slot == slot);
        let repeated: Vec<_> = factors.iter().copied().filter(|&slot| !at_top(slot)).collect();
        let counts = if repeated.is_empty() { factors } else { &repeated };
        let names: Vec<_> =
            counts.iter().map(|&slot| &self.syntax.variables[slot].name[..]).collect();
        let (product, is_hidden) =
            (names.join("*"), names.iter().any(|name| name.starts_with('|')));

        let has_sum = all()
            .flat_map(Item::sums)
            .any(|sum| counts.iter().all(|&slot| sum.term.mentions(slot)));
        let mut terms = all().filter_map(Item::field).flat_map(|field| field.conditions.terms());
        let has_condition = terms.any(|term| counts.iter().all(|&slot| term.mentions(slot)));
        let error = make::too_large(span);
        match (repeated.is_empty(), names.last()) {
            (false, Some(last)) if !has_sum && (names.len() == 1 || is_hidden) => {
                let slot = counts[counts.len() - 1];
                match all().flat_map(Item::sums).any(|sum| sum.term.mentions(slot)) {
                    true => error,
                    false => error.help(format_args!("if the statement bounds the sum of {last}, write `sum` after its bounds")),
                }
            }
            (false, _) if !has_sum => error.help(format_args!(
                "if the statement bounds the sum of {product}, write sum({product}):1e6 after their bounds"
            )),
            (true, _) if names.len() > 1 && !has_condition && !is_hidden => error.help(format_args!(
                "if the statement bounds {product}, write `where {product}<=1e6` after their bounds"
            )),
            _ => error,
        }
    }
}

/// How much one value counts towards the size.
fn width(kind: &Kind) -> usize {
    if let Kind::Word(words) = kind { words.iter().map(String::len).max().unwrap_or(1) } else { 1 }
}
