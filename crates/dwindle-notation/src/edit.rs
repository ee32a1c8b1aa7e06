//! Bringing an edited input back in line with its description: lengths follow their counts, values
//! return to their bounds, and a graph loses the vertices that are gone.
//!
//! This does not always succeed, so the result must still be validated.

use std::collections::HashSet;

use super::Description;
use super::expression::Term;
use super::graphs::Components;
use super::input::{Node, Row};
use super::scope::Scope;
use super::syntax::{Array, Bounds, Graph, Item, Number, Repeat, Slot};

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

struct Editor<'a> {
    description: &'a Description,
    scope: Scope,
    cut: Option<Cut>,
    occurrences: usize,
    /// The count that was cut and its old value, while we are within its reach.
    lowered: Option<(Slot, i64)>,
}

pub fn refit(description: &Description, nodes: &mut [Node], cut: Option<Cut>) -> Option<()> {
    Editor { description, scope: Scope::new(description), cut, occurrences: 0, lowered: None }
        .items(&description.items, nodes)
}

impl Editor<'_> {
    fn items(&mut self, items: &[Item], nodes: &mut [Node]) -> Option<()> {
        let outside = self.lowered;
        for pair in items.iter().zip(&mut *nodes) {
            match pair {
                (Item::Number(number), Node::Number(value)) => self.number(number, *value)?,
                (Item::Array(array), Node::Array(values)) => self.array(array, values)?,
                (Item::Repeat(repeat), Node::Rows(rows)) => self.rows(repeat, rows)?,
                _ => {}
            }
        }
        // Only now, because a graph may have changed its count of edges.
        for pair in items.iter().zip(nodes) {
            if let (Item::Number(number), Node::Number(value)) = pair {
                *value = self.scope.values[number.slot].low as i64;
            }
        }
        self.lowered = outside;
        Some(())
    }

    fn number(&mut self, number: &Number, mut value: i64) -> Option<()> {
        let is_count = self.description.variables[number.slot].role.is_count();
        match self.cut {
            Some(Cut { count, len, .. })
                if is_count && count.is_none_or(|(slot, _)| slot == number.slot) =>
            {
                if count.is_none_or(|(_, occurrence)| occurrence == self.occurrences) {
                    self.lowered = Some((number.slot, value));
                    value = value.saturating_sub(len);
                }
                self.occurrences += 1;
            }
            _ if !is_count => value = self.renumbered(value, &number.bounds, None),
            _ => {}
        }
        let (low, high) = self.scope.ends(&number.bounds).ok().filter(|(low, high)| low <= high)?;
        self.scope.set(number.slot, value.clamp(low, high));
        Some(())
    }

    fn array(&mut self, array: &Array, values: &mut Vec<i64>) -> Option<()> {
        let len = self.scope.value(&array.len).ok()?;
        let excess = self.excess(values.len(), len)?;
        values.drain(excess);
        let Some(last) = values.len().checked_sub(1) else { return Some(()) };
        if array.is_distinct {
            // Ranks keep the order, so a permutation stays one.
            let ((low, _), (_, high)) =
                (self.scope.ends_at(array, 0).ok()?, self.scope.ends_at(array, last).ok()?);
            let mut order: Vec<_> = (0..values.len()).collect();
            order.sort_by_key(|&index| values[index]);
            let mut floor = low;
            for (above, &index) in (0..=last as i64).rev().zip(&order) {
                values[index] = values[index].min(high.checked_sub(above)?).max(floor);
                floor = values[index].saturating_add(1);
            }
        }
        for (index, value) in values.iter_mut().enumerate() {
            let (low, high) =
                self.scope.ends_at(array, index).ok().filter(|(low, high)| low <= high)?;
            if !array.is_distinct {
                *value = self.renumbered(*value, &array.bounds, Some(array.position));
            }
            *value = (*value).clamp(low, high);
        }
        if array.is_sorted {
            values.sort_unstable();
        }
        Some(())
    }

    fn rows(&mut self, repeat: &Repeat, rows: &mut Vec<Row>) -> Option<()> {
        let count = self.scope.value(&repeat.count).ok()?;
        if let Some(graph) = &repeat.graph {
            let vertices =
                self.scope.value(&graph.vertices).ok().filter(|&vertices| vertices >= 0)?;
            self.remove_vertices(graph, vertices, rows);
            let excess = self.excess(rows.len(), count).unwrap_or_default();
            remove_edges(graph, vertices, rows, excess);
            if let Term::Variable(slot) = repeat.count.term {
                self.scope.set(slot, rows.len() as i64);
            }
        } else {
            rows.drain(self.excess(rows.len(), count)?);
        }
        for (position, row) in (1..).zip(rows) {
            self.scope.set(repeat.position, position);
            self.items(&repeat.alternatives[row.choice], &mut row.nodes)?;
        }
        Some(())
    }

    /// Which of `old` things go, so that `new` are left.
    fn excess(&self, old: usize, new: i64) -> Option<std::ops::Range<usize>> {
        let excess = old.checked_sub(new.try_into().ok()?)?;
        let start = match self.cut.zip(self.lowered) {
            // Counted from the end, so that `p[n-1]` and `a[n]` lose the entries of one vertex.
            Some((cut, (_, count))) => {
                let each = excess as i64 / cut.len.max(1);
                let after = count.saturating_sub(cut.start).saturating_mul(each);
                (old as i64).saturating_sub(after).clamp(0, new)
            }
            None => new,
        };
        Some(start as usize..start as usize + excess)
    }

    /// A value is taken for an index if its bounds depend on the count that was cut, or on `i`.
    fn renumbered(&self, value: i64, bounds: &Bounds, position: Option<Slot>) -> i64 {
        let Some((cut, (count, _))) = self.cut.zip(self.lowered) else { return value };
        let is_index = || [count].into_iter().chain(position).any(|slot| bounds.mention(slot));
        let moves = cut.renumbers && value > cut.start && is_index();
        if moves { (value - cut.len).max(cut.start) } else { value }
    }

    fn remove_vertices(&self, graph: &Graph, vertices: i64, rows: &mut Vec<Row>) {
        let old = rows.iter().flat_map(|row| row.ends).max().unwrap_or(0);
        let (start, len, merges) = match self.cut.zip(self.lowered) {
            Some((cut, (count, before))) if graph.vertices.mentions(count) => {
                (cut.start, before - self.scope.values[count].low as i64, cut.renumbers)
            }
            _ => (vertices, old - vertices, false),
        };
        if len <= 0 {
            return;
        }
        let goes = |vertex: i64| start < vertex && vertex - start <= len;
        let mut merged = Components::new(old);
        for row in rows.iter().filter(|_| merges || graph.is_connected) {
            let [from, to] = row.ends.map(|end| merged.root(end));
            if goes(from) || goes(to) {
                merged.join(if goes(from) { [from, to] } else { [to, from] });
            }
        }
        let mut edges = HashSet::new();
        rows.retain_mut(|row| {
            let ends = row.ends.map(|end| merged.root(end));
            row.ends = ends.map(|end| if end > start { end - len } else { end });
            !ends.into_iter().any(goes) && ends[0] != ends[1] && edges.insert(graph.identity(ends))
        });
    }
}

/// Keeps those that a connected graph cannot do without.
fn remove_edges(graph: &Graph, vertices: i64, rows: &mut Vec<Row>, excess: std::ops::Range<usize>) {
    let mut removed: Vec<_> = rows.drain(excess).collect();
    let greatest = rows.iter().chain(&removed).flat_map(|row| row.ends).max();
    if graph.is_connected && !removed.is_empty() && greatest <= Some(vertices) {
        let mut components = Components::new(vertices);
        rows.iter().for_each(|row| _ = components.join(row.ends));
        removed.retain(|row| components.join(row.ends));
        rows.append(&mut removed);
    }
}
