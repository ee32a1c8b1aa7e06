//! `tree(n)` and `graph(n,m)`: each row starts with the two ends of an edge.
//!
//! Vertices are numbered from 1 here, whatever the input calls the first.

use std::ops::Range;

use foldhash::HashSet;

use crate::error::Result;
use crate::expression::{Expression, Interval, Term};
use crate::graphs::{self, Components, Edge};
use crate::scanner::Scanner;
use crate::style::Style;

pub const KEYWORDS: [&str; 6] = ["connected", "directed", "dag", "multi", "loops", "from"];

/// A tree is a connected graph with one edge fewer than it has vertices.
pub struct Graph {
    pub vertices: Expression,
    /// What the input calls the first vertex.
    pub first: i64,
    is_connected: bool,
    is_directed: bool,
    is_acyclic: bool,
    has_repeats: bool,
    has_loops: bool,
}

/// The vertices that shrinking removes: `len` of them, after the first `start`.
pub struct Removal {
    pub start: i64,
    pub len: i64,
    /// Whether a vertex that goes leaves its edges to a neighbour.
    pub merges: bool,
}

impl Graph {
    /// Reads the keywords that follow `tree(n)` or `graph(n,m)`.
    pub fn parse(scanner: &mut Scanner, vertices: Expression, is_tree: bool) -> Result<Self> {
        let (start, mut first, mut given) = (scanner.start(), 1, Vec::new());
        while let Some(keyword) = KEYWORDS.into_iter().find(|keyword| scanner.take_keyword(keyword))
        {
            given.push(keyword);
            if keyword == "from" {
                let help = "write from(0) for vertices from 0 to n-1";
                scanner.expect("(", help)?;
                first = match { *scanner }.take_number().map(|it| (it.term, it.decimals)) {
                    Some((Term::Constant(first @ (0 | 1)), 0)) => first as i64,
                    _ => return scanner.expected("0 or 1", help),
                };
                scanner.take_number();
                scanner.expect(")", help)?;
            }
        }
        let has = |keyword| given.contains(&keyword);
        if is_tree && (has("multi") || has("loops")) {
            return scanner.refuse(
                start,
                "a tree has no loop or repeated edge",
                "write graph(n,m)",
            );
        } else if has("dag") && has("loops") {
            return scanner.refuse(start, "a dag has no loop", "write `directed loops`");
        }
        Ok(Self {
            vertices,
            first,
            is_connected: is_tree || has("connected"),
            is_directed: has("directed") || has("dag"),
            is_acyclic: has("dag"),
            has_repeats: has("multi"),
            has_loops: has("loops"),
        })
    }

    /// The least count of edges that may be enough, or why none within `edges` can be.
    pub fn least_edges(&self, vertices: Interval, edges: Interval) -> Result<i128, &'static str> {
        let needed = if self.is_connected { vertices.low.saturating_sub(1) } else { 0 };
        let (least, different) = (edges.low.max(needed), self.different_edges(vertices.high));
        if least > edges.high {
            Err("these are too few edges to connect the vertices")
        } else if least > different && !(self.has_repeats && different > 0) {
            Err("these are too many edges for the vertices")
        } else {
            Ok(least)
        }
    }

    fn different_edges(&self, vertices: i128) -> i128 {
        let pairs = vertices.saturating_mul(vertices.saturating_sub(1));
        let pairs = if self.is_directed && !self.is_acyclic { pairs } else { pairs / 2 };
        pairs.saturating_add(if self.has_loops { vertices } else { 0 })
    }

    /// The same for two edges exactly if one repeats the other.
    fn identity(&self, [from, to]: Edge) -> Edge {
        if !self.is_directed && to < from { [to, from] } else { [from, to] }
    }

    /// There are none if no such graph has so many.
    pub fn make(&self, vertices: i64, count: i64, style: &mut Style) -> Option<Vec<Edge>> {
        self.least_edges(Interval::point(vertices), Interval::point(count)).ok()?;
        // Even where none is needed, a tree makes long paths, which random edges do not.
        let has_tree = self.is_connected || style.random.bool();
        let spanned = if has_tree { vertices.min(count + 1) } else { 0 };
        let mut edges: Vec<_> =
            (2..=spanned).map(|vertex| [graphs::parent(vertex, spanned, style), vertex]).collect();

        // Random edges are seldom loops or repeats, so some graphs get many on purpose.
        let spare = count as usize - edges.len();
        let mut share = |is_allowed| match is_allowed {
            true => [0, spare.min(1), spare / 4, spare / 2][style.random.usize(..4)],
            false => 0,
        };
        let (loops, repeats) = (share(self.has_loops), share(self.has_repeats));
        let start = style.random.i64(0..vertices.max(1));
        let looped = (0..vertices).take(loops).map(|turn| (start + turn) % vertices + 1);
        edges.extend(looped.map(|vertex| [vertex, vertex]));
        let different = ((count as usize - repeats).max(1).min(count as usize) as i128)
            .min(self.different_edges(vertices.into()));
        self.add_different(&mut edges, vertices, different as usize, style);
        let repeated = [1, edges.len(), edges.len()][style.random.usize(..3)];
        while edges.len() < count as usize {
            edges.push(edges[style.random.usize(..repeated)]);
        }

        if style.is_shuffled {
            self.shuffle(&mut edges, vertices, style);
        }
        Some(edges)
    }

    /// Adds random edges that repeat none, until there are `count`.
    fn add_different(&self, edges: &mut Vec<Edge>, vertices: i64, count: usize, style: &mut Style) {
        let missing = count.saturating_sub(edges.len());
        if missing == 0 {
            return;
        }
        // Edges that all lead to a higher vertex make no cycle, and repeat none in reverse.
        let may_fall = self.is_directed && !self.is_acyclic;
        let is_allowed =
            |[from, to]: Edge| if from == to { self.has_loops } else { from < to || may_fall };
        let mut taken: HashSet<_> = edges.iter().copied().collect();
        if 2 * count as i128 > self.different_edges(vertices.into()) {
            let pairs = (1..=vertices).flat_map(|from| (1..=vertices).map(move |to| [from, to]));
            let mut free: Vec<_> =
                pairs.filter(|&edge| is_allowed(edge) && !taken.contains(&edge)).collect();
            style.random.shuffle(&mut free);
            edges.extend(&free[..missing]);
        } else {
            let pairs = std::iter::repeat_with(|| [(); 2].map(|()| style.random.i64(1..=vertices)));
            edges
                .extend(pairs.filter(|&edge| is_allowed(edge) && taken.insert(edge)).take(missing));
        }
    }

    fn shuffle(&self, edges: &mut [Edge], vertices: i64, style: &mut Style) {
        let mut labels: Vec<_> = (1..=vertices).collect();
        style.random.shuffle(&mut labels);
        style.random.shuffle(edges);
        for edge in edges {
            *edge = edge.map(|end| labels[end as usize - 1]);
            if !self.is_directed && style.random.bool() {
                edge.reverse();
            }
        }
    }

    /// What is wrong with an edge that follows those `seen`.
    pub fn edge_fault(&self, edge: Edge, seen: &mut HashSet<Edge>) -> Option<&'static str> {
        if edge[0] == edge[1] && !self.has_loops {
            return Some("this edge is a loop");
        }
        let is_repeat = !seen.insert(self.identity(edge));
        (is_repeat && !self.has_repeats).then_some("this edge repeats an earlier one")
    }

    /// What is wrong with all the edges together.
    pub fn fault(&self, vertices: i64, edges: &HashSet<Edge>) -> Option<&'static str> {
        let edges = || edges.iter().copied();
        if self.is_connected {
            let mut components = Components::new(vertices);
            if (edges().filter(|&edge| components.join(edge)).count() as i64) < vertices - 1 {
                return Some("the edges from here on do not connect all of the vertices");
            }
        }
        let has_cycle = self.is_acyclic && graphs::has_cycle(vertices, edges());
        has_cycle.then_some("the edges from here on have a cycle")
    }

    /// Renumbers the vertices that stay, and drops the rows whose edges are no longer valid.
    pub fn remove_vertices<Row>(&self, rows: &mut Vec<(Edge, Row)>, removal: Removal) {
        let Removal { start, len, merges } = removal;
        let goes = |vertex: i64| start < vertex && vertex - start <= len;
        let mut merged = Components::new(greatest_vertex(rows));
        for (edge, _) in rows.iter().filter(|_| merges || self.is_connected) {
            let [from, to] = edge.map(|end| merged.root(end));
            if goes(from) || goes(to) {
                merged.join(if goes(from) { [from, to] } else { [to, from] });
            }
        }
        let mut seen = HashSet::default();
        rows.retain_mut(|(edge, _)| {
            let ends = edge.map(|end| merged.root(end));
            let is_contracted = edge[0] != edge[1] && ends[0] == ends[1];
            *edge = ends.map(|end| if end > start { end - len } else { end });
            !ends.into_iter().any(goes)
                && !is_contracted
                && self.edge_fault(ends, &mut seen).is_none()
        });
    }

    /// Keeps those that a connected graph cannot do without.
    pub fn remove_edges<Row>(&self, rows: &mut Vec<(Edge, Row)>, excess: Range<usize>) {
        let mut components = self.is_connected.then(|| Components::new(greatest_vertex(rows)));
        let mut removed: Vec<_> = rows.drain(excess).collect();
        if let Some(components) = &mut components {
            rows.iter().for_each(|&(edge, _)| _ = components.join(edge));
            removed.retain(|&(edge, _)| components.join(edge));
            rows.append(&mut removed);
        }
    }
}

pub fn greatest_vertex<Row>(rows: &[(Edge, Row)]) -> i64 {
    rows.iter().flat_map(|&(edge, _)| edge).max().unwrap_or(0)
}
