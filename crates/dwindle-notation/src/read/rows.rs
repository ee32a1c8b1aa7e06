//! Reading the rows of a repeat or a graph.

use foldhash::HashSet;

use super::Reader;
use crate::constraints::Fault;
use crate::constraints::graph::Graph;
use crate::error::{Error, Result};
use crate::graphs::Edge;
use crate::kind::Kind;
use crate::series::{Rows, Series};
use crate::syntax::{Column, Repeat};
use crate::tree::{Node, Row};

/// The values of a column so far, and where those of each row start.
#[derive(Clone, Default)]
pub struct Gathered {
    pub values: Vec<i64>,
    pub starts: Vec<usize>,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn rows(&mut self, repeat: &'a Repeat) -> Result<Vec<Row<'a>>> {
        let (count, start) = (self.count(&repeat.count)?, self.cursor.at);
        let vertices =
            repeat.graph.as_ref().map_or(Ok(0), |graph| self.count(&graph.vertices))? as i64;
        let (mut rows, mut edges) = (Vec::new(), HashSet::default());
        let (mut keys, mut spans) = (Rows::default(), Vec::new());
        self.scope.start_repeat(repeat);
        for index in 0..count {
            let row_start = self.cursor.at;
            let edge = repeat
                .graph
                .as_ref()
                .map(|graph| self.edge(graph, vertices, &mut edges))
                .transpose()?;
            self.scope.start_row(repeat, index, edge);
            let (choice, nodes) = self.alternative(repeat)?;
            if let Some(key) = self.scope.end_row(repeat, choice) {
                keys.push(&key);
                let text = &self.cursor.text[row_start..self.cursor.at];
                let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
                spans.push(self.cursor.word_from(row_start).start..row_start + first_line.len());
            }
            rows.extend(self.keeps_rows.then_some((edge.unwrap_or_default(), nodes)));
        }
        self.scope.end_repeat();

        if let Some(fault) = repeat.graph.as_ref().and_then(|graph| graph.fault(vertices, &edges)) {
            return Err(Error::new(start..start, fault));
        }
        repeat.columns().try_for_each(|column| self.check_column(&column, start))?;
        let Some(Fault { index, rule, breach }) = repeat.constraints.fault(keys.series()) else {
            return Ok(rows);
        };
        let name = repeat.array.map_or("the rows", |slot| self.name(slot));
        Err(match index {
            Some(index) => Error::new(
                spans[index].clone(),
                format!("{name} must {rule}, but this one {breach}"),
            ),
            None => Error::new(start..start, format!("{name} must {rule}, but {breach}")),
        })
    }

    fn edge(&mut self, graph: &Graph, vertices: i64, seen: &mut HashSet<Edge>) -> Result<Edge> {
        let (start, mut edge) = (self.cursor.at, Edge::default());
        for end in &mut edge {
            let text = self.cursor.word("a vertex")?;
            let ends = (graph.first, vertices - 1 + graph.first);
            let vertex = Kind::Integer
                .read(text)
                .map_err(|why| self.misspelt(why, &Kind::Integer, "", "a vertex"))?;
            *end = self.within(vertex, ends, &Kind::Integer, "a vertex")? + 1 - graph.first;
        }
        graph
            .edge_fault(edge, seen)
            .map_or(Ok(edge), |fault| Err(Error::new(start..self.cursor.at, fault)))
    }

    /// `start` is that of the first row.
    fn check_column(&mut self, Column { field, .. }: &Column, start: usize) -> Result<()> {
        let Gathered { values, starts } = std::mem::take(&mut self.columns[field.slot]);
        let Some(Fault { index, rule, breach }) = field.column.fault(Series::of(&values)) else {
            return Ok(());
        };
        let rule = format!("over all its rows, {} must {rule}", self.name(field.slot));
        let Some(index) = index else {
            return Err(Error::new(start..start, format!("{rule}, but {breach}")));
        };
        let width = values.len() / starts.len();
        let span = self.cursor.element_span(
            starts[index / width],
            field.kind.is_character(),
            index % width,
        );
        Err(Error::new(span, format!("{rule}, but this one {breach}")))
    }

    /// The first that matches. If none does, the one that was read furthest gives the error.
    fn alternative(&mut self, repeat: &'a Repeat) -> Result<(usize, Vec<Node<'a>>)> {
        let (start, mut errors) = (self.cursor.at, Vec::new());
        for (choice, items) in repeat.alternatives.iter().enumerate() {
            self.cursor.at = start;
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
}
