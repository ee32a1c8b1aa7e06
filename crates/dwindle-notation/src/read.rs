//! Reading an input strictly: single spaces, LF after every line, and integers as testlib takes them.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;

use super::expression::Expression;
use super::graphs::{self, Components};
use super::input::{Node, Row};
use super::scope::{Ends, Scope};
use super::syntax::{Array, Direction, Graph, Item, Number, Repeat, Role};
use super::{Description, Error, LARGEST_INPUT, Measure, Result};

struct Reader<'a> {
    description: &'a Description,
    text: &'a [u8],
    at: usize,
    /// Of the last word.
    span: Range<usize>,
    scope: Scope,
    /// A row takes many times the memory of its text, and only shrinking needs it.
    keeps_rows: bool,
    /// The greatest magnitude of each variable so far.
    greatest: Vec<u64>,
}

pub fn input(description: &Description, text: &[u8]) -> Result<Vec<Node>> {
    Ok(read(description, text, true)?.0)
}

pub fn validate(description: &Description, text: &[u8]) -> Result<()> {
    read(description, text, false).map(drop)
}

pub fn measure(description: &Description, text: &[u8]) -> Result<Vec<Measure>> {
    let variables = description.variables.iter().zip(read(description, text, false)?.1);
    let measures = variables.filter(|(it, _)| it.role != Role::Position).map(|(it, greatest)| {
        let length = it.name.strip_prefix("the length of ").map(|name| format!("|{name}|"));
        Measure { name: length.unwrap_or(it.name.clone()), is_count: it.role.is_count(), greatest }
    });
    Ok(measures.collect())
}

fn read(description: &Description, text: &[u8], keeps_rows: bool) -> Result<(Vec<Node>, Vec<u64>)> {
    let (scope, greatest) = (Scope::new(description), vec![0; description.variables.len()]);
    let mut reader = Reader { description, text, at: 0, span: 0..0, scope, keeps_rows, greatest };
    let nodes = reader.items(&description.items)?;
    if reader.at < text.len() {
        return Err(reader.unexpected("the end of the file"));
    }
    Ok((nodes, reader.greatest))
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Single spaces, and as many line ends at the end as the description wants.
pub fn tidy(description: &Description, text: &[u8]) -> Vec<u8> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    let lines: Vec<_> = lines.map(|line| words(line).collect::<Vec<_>>().join(&b' ')).collect();
    let text = lines.join(&b'\n');
    let padded = |ends: usize| [&text[..], &b"\n".repeat(ends)].concat();
    (0..=4)
        .map(padded)
        .find(|text| validate(description, text).is_ok())
        .unwrap_or_else(|| padded(1))
}

impl<'a> Reader<'a> {
    fn items(&mut self, items: &[Item]) -> Result<Vec<Node>> {
        let mut nodes = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            nodes.push(match item {
                Item::Number(number) => Node::Number(self.number(number, &items[index + 1])?),
                Item::Array(array) => Node::Array(self.array(array)?),
                Item::Repeat(repeat) => Node::Rows(self.rows(repeat)?),
                Item::Literal(text) => match self.word(format_args!("`{text}`"))? {
                    word if word == text.as_bytes() => Node::Fixed,
                    _ => return self.refuse(format!("expected `{text}`")),
                },
                Item::LineEnd if self.take(b'\n') => Node::Fixed,
                Item::LineEnd => return Err(self.unexpected("the end of the line")),
            });
        }
        Ok(nodes)
    }

    fn number(&mut self, number: &Number, next: &Item) -> Result<i64> {
        let name = &self.description.variables[number.slot].name;
        let ends = self.scope.ends(&number.bounds).map_err(|error| self.bad_bound(error))?;
        let value = match next {
            Item::Array(array) if number.is_hidden => {
                let line = self.text[self.at..].split(|&byte| byte == b'\n').next().unwrap_or(&[]);
                self.span = self.at..self.at + line.len();
                let len = match (&array.alphabet, words(line).next()) {
                    (Some(_), Some(word)) => String::from_utf8_lossy(word).chars().count(),
                    _ => words(line).count(),
                };
                self.within(len as i128, ends, name)?
            }
            _ => self.integer(ends, name)?,
        };
        self.scope.record(number, value);
        self.greatest[number.slot] = self.greatest[number.slot].max(value.unsigned_abs());
        let (total, most) = (self.scope.totals[number.slot], ends.1);
        if number.sum_depth.is_some() && total > most.into() {
            let rule = format!("the sum of {name} must be at most {most}");
            return self.refuse(format!("{rule}, and here reaches {total}"));
        }
        Ok(value)
    }

    fn array(&mut self, array: &Array) -> Result<Vec<i64>> {
        let (name, len) = (&self.description.variables[array.slot].name, self.count(&array.len)?);
        let mut word = String::new();
        if array.alphabet.is_some() && len > 0 {
            word = String::from_utf8_lossy(self.word(name)?).into();
            let found = word.chars().count();
            if found as i64 != len {
                return self.refuse(format!("{name} must have {len} characters, found {found}"));
            }
            self.span.end = self.span.start;
        }
        let (mut characters, mut values, mut seen) = (word.chars(), Vec::new(), HashSet::new());
        for index in 0..len as usize {
            let element = format_args!("{name}[{}]", index + 1);
            let value = if let (Some(alphabet), Some(next)) = (&array.alphabet, characters.next()) {
                self.span = self.span.end..self.at.min(self.span.end + next.len_utf8());
                let class = &self.description.text[array.bounds.span.clone()];
                let found = alphabet.binary_search(&next);
                found.or_else(|_| self.refuse(format!("{element} is not in {class}")))? as i64
            } else {
                let ends = self.scope.ends_at(array, index).map_err(|it| self.bad_bound(it))?;
                let value = self.integer(ends, element)?;
                self.greatest[array.slot] = self.greatest[array.slot].max(value.unsigned_abs());
                value
            };
            if array.is_sorted && values.last() > Some(&value) {
                let why = "is less than the one before";
                return self.refuse(format!("{name} must be sorted, but {element} {why}"));
            } else if array.is_distinct && !seen.insert(value) {
                let why = "repeats an earlier one";
                return self.refuse(format!("{name} must be distinct, but {element} {why}"));
            }
            values.push(value);
        }
        Ok(values)
    }

    fn rows(&mut self, repeat: &Repeat) -> Result<Vec<Row>> {
        let (count, start) = (self.count(&repeat.count)?, self.at);
        let vertices = repeat.graph.as_ref().map_or(Ok(0), |graph| self.count(&graph.vertices))?;
        let (mut rows, mut edges) = (Vec::new(), HashSet::new());
        self.scope.start_sums(repeat);
        for position in 1..=count {
            self.scope.set(repeat.position, position);
            let (row_start, mut ends) = (self.at, [0; 2]);
            if let Some(graph) = &repeat.graph {
                for end in &mut ends {
                    *end = self.integer((1, vertices), "a vertex")?;
                }
                if ends[0] == ends[1] {
                    return Err(Error::new(row_start..self.at, "this edge is a loop"));
                } else if !edges.insert(graph.identity(ends)) {
                    return Err(Error::new(row_start..self.at, "this edge repeats an earlier one"));
                }
            }
            let (choice, nodes) = self.alternative(repeat)?;
            rows.extend(self.keeps_rows.then_some(Row { choice, ends, nodes }));
        }
        match repeat.graph.as_ref().and_then(|graph| fault(graph, vertices, &edges)) {
            Some(fault) => Err(Error::new(start..start, format!("the edges from here on {fault}"))),
            None => Ok(rows),
        }
    }

    /// If none matches, the one that came furthest is probably the one that was meant.
    fn alternative(&mut self, repeat: &Repeat) -> Result<(usize, Vec<Node>)> {
        let (start, mut errors) = (self.at, Vec::new());
        for (choice, items) in repeat.alternatives.iter().enumerate() {
            self.at = start;
            match self.items(items) {
                Ok(nodes) => return Ok((choice, nodes)),
                Err(error) => errors.push(error),
            }
        }
        let furthest = errors.iter().map(|error| error.0.span.start).max();
        errors.retain(|error| Some(error.0.span.start) == furthest);
        let mut error = errors.remove(0);
        for other in errors {
            if !error.0.message.contains(&other.0.message) {
                error.0.message += &format!(", or else {}", other.0.message);
            }
        }
        Err(error)
    }

    fn count(&self, expression: &Expression) -> Result<i64> {
        let count = self.scope.value(expression).map_err(|error| self.bad_bound(error))?;
        let text = &self.description.text[expression.span.clone()];
        match count {
            0..=LARGEST_INPUT => Ok(count),
            _ => Err(self.here(format!("{text} makes a length or count of {count} here"))),
        }
    }

    fn integer(&mut self, ends: Ends, name: impl Display) -> Result<i64> {
        let word = self.word(&name)?;
        let digits = word.strip_prefix(b"-").unwrap_or(word);
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return self.refuse(format!("{name} must be an integer"));
        } else if digits[0] == b'0' && word != b"0" {
            return self.refuse("an integer has no leading zero, and zero has no sign");
        }
        let value = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
        let Some(value) = value else { return self.refuse("this has too many digits") };
        self.within(value, ends, name)
    }

    fn within(&self, value: i128, (low, high): Ends, name: impl Display) -> Result<i64> {
        if value < low.into() {
            return self.refuse(format!("{name} must be at least {low}, found {value}"));
        } else if value > high.into() {
            return self.refuse(format!("{name} must be at most {high}, found {value}"));
        }
        Ok(value as i64)
    }

    /// The next on this line.
    fn word(&mut self, what: impl Display) -> Result<&'a [u8]> {
        let is_first = self.at == 0 || self.text[self.at - 1] == b'\n';
        let rest = if is_first || self.take(b' ') { &self.text[self.at..] } else { &[] };
        let word = rest.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        if word.is_empty() || word.starts_with("\u{feff}".as_bytes()) {
            return Err(self.unexpected(what));
        }
        self.span = self.at..self.at + word.len();
        self.at = self.span.end;
        Ok(word)
    }

    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.text.get(self.at) == Some(&byte);
        self.at += usize::from(is_next);
        is_next
    }

    /// Blames the last word.
    fn refuse<T>(&self, message: impl Display) -> Result<T> {
        Err(Error::new(self.span.clone(), message))
    }

    fn here(&self, message: String) -> Error {
        Error::new(self.at..self.at, message)
    }

    fn unexpected(&self, expected: impl Display) -> Error {
        let found = match self.text[self.at..] {
            [] => "the end of the file",
            [b'\n', ..] => "the end of the line",
            [b'\r', ..] => "a carriage return (lines end in LF alone)",
            [b' ', ..] => "a space",
            [b'\t', ..] => "a tab",
            [0xef, 0xbb, 0xbf, ..] => "a byte-order mark",
            _ => "more text",
        };
        self.here(format!("expected {expected}, found {found}"))
    }

    /// The error's own span is in the description.
    fn bad_bound(&self, error: Error) -> Error {
        let text = &self.description.text[error.0.span.clone()];
        self.here(format!("`{text}` has no value here: {}", error.0.message))
    }
}

fn fault(graph: &Graph, vertices: i64, edges: &HashSet<[i64; 2]>) -> Option<&'static str> {
    let edges = || edges.iter().copied();
    if graph.is_connected {
        let mut components = Components::new(vertices);
        if (edges().filter(|&edge| components.join(edge)).count() as i64) < vertices - 1 {
            return Some("do not connect all of the vertices");
        }
    }
    let has_cycle = graph.direction == Direction::Acyclic && graphs::has_cycle(vertices, edges());
    has_cycle.then_some("have a cycle")
}
