//! Whether an input can be too large, and what to write about it.

use crate::error::{Error, Result, Span};
use crate::expression::{Expression, Term};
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

    fn too_large(&self, span: Span, factors: &[Slot]) -> Error {
        let error = make::too_large(span);
        match advice(self.syntax, factors) {
            Some(help) => error.help(help),
            None => error,
        }
    }
}

/// How to bound the product of these counts, unless the description already does.
fn advice(syntax: &Syntax, factors: &[Slot]) -> Option<String> {
    let items = || syntax::walk(&syntax.items);
    let name = |&slot: &Slot| &syntax.variables[slot].name[..];
    let product = |counts: &[Slot]| {
        // A term cannot use a hidden length.
        let has_names = counts.iter().map(name).all(|name| !name.starts_with('|'));
        let product = counts.iter().map(name).collect::<Vec<_>>().join("*");
        (has_names && counts.len() > 1).then_some(product)
    };
    let covers = |term: &Term, counts: &[Slot]| counts.iter().all(|&slot| term.mentions(slot));

    let outer: Vec<_> = syntax.items.iter().filter_map(Item::field).map(|it| it.slot).collect();
    let repeated: Vec<_> = factors.iter().copied().filter(|slot| !outer.contains(slot)).collect();
    let Some(last) = repeated.last() else {
        let mut terms = items().filter_map(Item::field).flat_map(|it| it.conditions.terms());
        let product = product(factors).filter(|_| !terms.any(|term| covers(term, factors)))?;
        let clause = format!("`where {product}<=1e6`");
        return Some(format!(
            "if the statement bounds {product}, write {clause} after their bounds"
        ));
    };
    let (summed, counts, clause) = match product(&repeated) {
        Some(it) => (it.clone(), &repeated[..], format!("sum({it}):1e6 after their bounds")),
        None => (name(last).into(), std::slice::from_ref(last), "`sum` after its bounds".into()),
    };
    let has_sum = items().flat_map(Item::sums).any(|sum| covers(&sum.term, counts));
    (!has_sum).then(|| format!("if the statement bounds the sum of {summed}, write {clause}"))
}

/// How much one value counts towards the size.
fn width(kind: &Kind) -> usize {
    if let Kind::Word(words) = kind { words.iter().map(String::len).max().unwrap_or(1) } else { 1 }
}
