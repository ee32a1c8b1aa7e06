//! Bringing an edited input back in line with its description: lengths follow their counts, values
//! return to their bounds and conditions, and each constraint repairs its series.
//!
//! This does not always succeed, so the result must still be validated.

use std::ops::Range;

use fastrand::Rng;

use crate::constraints::Constraints;
use crate::constraints::graph::{self, Graph, Removal};
use crate::expression::{Bounds, Interval, Term};
use crate::scope::Scope;
use crate::series::{Rows, Slots};
use crate::syntax::{Array, Column, Field, Number, Repeat, Syntax};
use crate::tree::{Node, Row};
use crate::variable::Slot;

/// Lowers a count by removing some of the things that it counts.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The variable, and which of its occurrences. Without one, every count is cut.
    pub count: Option<(Slot, usize)>,
    /// How many things stay before those that go.
    pub start: i64,
    pub len: i64,
    /// Whether indices follow the things that they point at, and a vertex that goes leaves its
    /// edges to a neighbour.
    pub renumbers: bool,
}

/// A count that the cut has lowered.
#[derive(Clone, Copy)]
struct Lowered {
    slot: Slot,
    old: i64,
    /// Its bounds and conditions may make this differ from the cut's own length.
    len: i64,
}

struct Editor<'a> {
    scope: Scope<'a>,
    cut: Option<Cut>,
    occurrences: usize,
    /// The last one, while its name is in scope.
    lowered: Option<Lowered>,
    random: Rng,
}

pub fn refit(syntax: &Syntax, nodes: &mut [Node], cut: Option<Cut>) -> Option<()> {
    let (scope, random) = (Scope::new(syntax), Rng::with_seed(0));
    Editor { scope, cut, occurrences: 0, lowered: None, random }.nodes(nodes)
}

impl Editor<'_> {
    fn nodes(&mut self, nodes: &mut [Node]) -> Option<()> {
        let outside = self.lowered;
        for node in &mut *nodes {
            match node {
                Node::Number(number, value) => self.number(number, *value)?,
                Node::Array(array, values) => self.array(array, values)?,
                Node::Rows(repeat, rows) => self.rows(repeat, rows)?,
                Node::Huge(huge, value) => {
                    *value = huge.clamp(std::mem::take(value));
                    self.scope.record_huge(value);
                }
                Node::Literal(_) | Node::LineEnd => {}
            }
        }
        // Numbers are written back last, because a graph may have changed its count of edges.
        for node in nodes {
            if let Node::Number(number, value) = node {
                *value = self.scope.known.values[number.field.slot].low as i64;
            }
        }
        self.lowered = outside;
        Some(())
    }

    fn number(&mut self, number: &Number, old: i64) -> Option<()> {
        let Field { slot, bounds, conditions, .. } = &number.field;
        let is_count = self.scope.variables[*slot].role.is_count();
        let cut = self.cut.filter(|cut| is_count && cut.count.is_none_or(|(own, _)| own == *slot));
        let turn = self.occurrences;
        self.occurrences += usize::from(cut.is_some());
        let cut = cut.filter(|cut| cut.count.is_none_or(|(_, occurrence)| occurrence == turn));
        let wanted = match cut {
            Some(cut) => old.saturating_sub(cut.len),
            None if is_count => old,
            None => self.renumbered(old, bounds, None),
        };
        let ends = bounds.ends(&self.scope.known).ok()?;
        let meet = |scope: &mut Scope, part| conditions.narrow(*slot, part, &mut scope.known).ok();
        let value = self.scope.search(wanted, ends, meet)?;
        if cut.is_some() {
            self.lowered = Some(Lowered { slot: *slot, old, len: old.saturating_sub(value) });
        }
        self.scope.record_number(number, value);
        Some(())
    }

    fn array(&mut self, array: &Array, values: &mut Vec<i64>) -> Option<()> {
        let len = array.len.value(&self.scope.known).ok()?;
        values.drain(self.excess(values.len(), len)?);
        // A constraint's own repair keeps more of the pattern than renumbering does.
        if array.constraints.is_empty() && self.lowered.is_some() {
            for value in values.iter_mut() {
                *value = self.renumbered(*value, &array.field.bounds, Some(array.position));
            }
        }
        *values =
            self.repaired(&array.field, array.slots(), &array.constraints, std::mem::take(values))?;
        self.scope.record_array(array, values);
        Some(())
    }

    fn repaired(
        &mut self,
        field: &Field,
        slots: Slots,
        constraints: &Constraints,
        values: Vec<i64>,
    ) -> Option<Vec<i64>> {
        let ends = self.scope.series_ends(field, slots, values.len(), Interval::ANYTHING).ok()?;
        let mut draft = self.scope.draft(field, slots, ends, &mut self.random);
        draft.values = values;
        constraints.repair(&mut draft).ok().map(|()| draft.values)
    }

    fn rows(&mut self, repeat: &Repeat, rows: &mut Vec<Row>) -> Option<()> {
        let count = repeat.count.value(&self.scope.known).ok()?;
        if let Some(graph) = &repeat.graph {
            self.remove_vertices(graph, rows)?;
            graph.remove_edges(rows, self.excess(rows.len(), count).unwrap_or_default());
            if let Term::Variable(slot) = repeat.count.term {
                self.scope.known.set(slot, rows.len() as i64);
            }
        } else {
            rows.drain(self.excess(rows.len(), count)?);
        }
        self.each_row(repeat, rows)?;
        if repeat.columns().next().is_some() {
            let mut beside = Vec::new();
            for column in repeat.columns() {
                let values = self.column(repeat.slots(&column, &beside), &column, rows)?;
                beside.push((column.field.slot, values));
            }
            // What depends on a column must follow it, but must not be cut a second time.
            let cut = self.cut.take();
            self.each_row(repeat, rows)?;
            self.cut = cut;
        }
        Some(())
    }

    fn each_row(&mut self, repeat: &Repeat, rows: &mut Vec<Row>) -> Option<()> {
        let mut keys = Rows::default();
        for (index, (edge, nodes)) in rows.iter_mut().enumerate() {
            self.scope.start_row(repeat, index, Some(*edge));
            self.nodes(nodes)?;
            // Keys serve only to sort here, and sorted rows have no alternative but the first.
            self.scope.end_row(repeat, 0).inspect(|key| keys.push(key));
        }
        self.scope.end_repeat();
        if let Some(order) = repeat.constraints.row_order(keys.series()) {
            *rows = order.into_iter().map(|index| std::mem::take(&mut rows[index])).collect();
        }
        Some(())
    }

    /// Gives its new values.
    fn column(&mut self, slots: Slots, column: &Column, rows: &mut [Row]) -> Option<Vec<i64>> {
        let Column { field, row, index, .. } = *column;
        self.scope.widen_row(slots.position, rows.len(), row);
        let nodes = rows.iter_mut().filter_map(|(_, nodes)| nodes.get_mut(index)?.values());
        let cells: Vec<_> =
            nodes.filter(|(own, _)| own.slot == field.slot).flat_map(|(_, cells)| cells).collect();
        let values =
            self.repaired(field, slots, &field.column, cells.iter().map(|cell| **cell).collect())?;
        cells.into_iter().zip(&values).for_each(|(cell, value)| *cell = *value);
        Some(values)
    }

    /// Which of `old` things go, so that `new` are left.
    fn excess(&self, old: usize, new: i64) -> Option<Range<usize>> {
        let excess = old.checked_sub(new.try_into().ok()?)?;
        let start = match self.cut.zip(self.lowered) {
            // Counted from the end, so that `p[n-1]` and `a[n]` lose the entries of one vertex.
            Some((cut, lowered)) => {
                let each = excess as i64 / lowered.len.max(1);
                let after = lowered.old.saturating_sub(cut.start).saturating_mul(each);
                (old as i64).saturating_sub(after).clamp(0, new)
            }
            None => new,
        };
        Some(start as usize..start as usize + excess)
    }

    /// A value is taken for an index if its bounds depend on the count that was cut, or on `i`.
    fn renumbered(&self, value: i64, bounds: &Bounds, position: Option<Slot>) -> i64 {
        let Some((cut, lowered)) = self.cut.zip(self.lowered).filter(|(cut, _)| cut.renumbers)
        else {
            return value;
        };
        if ![lowered.slot].into_iter().chain(position).any(|slot| bounds.mention(slot)) {
            return value;
        }
        // Indices count from 0 if their bounds are 0..n-1.
        let count = self.scope.known.values[lowered.slot].low;
        let start =
            cut.start - i64::from(bounds.hull(&self.scope.known) == Interval::new(0, count - 1));
        if value > start { value.saturating_sub(lowered.len).max(start) } else { value }
    }

    fn remove_vertices(&self, graph: &Graph, rows: &mut Vec<Row>) -> Option<()> {
        let vertices = graph.vertices.value(&self.scope.known).ok().filter(|&it| it >= 0)?;
        let removal = match self.cut.zip(self.lowered) {
            Some((cut, Lowered { slot, len, .. })) if graph.vertices.term.mentions(slot) => {
                Removal { start: cut.start, len, merges: cut.renumbers }
            }
            _ => Removal {
                start: vertices,
                len: graph::greatest_vertex(rows) - vertices,
                merges: false,
            },
        };
        if removal.len > 0 {
            graph.remove_vertices(rows, removal);
        }
        Some(())
    }
}
