//! Making the edges of a tree or a graph, on vertices from 1.

use std::collections::HashSet;

use super::style::{Style, Tree};
use super::syntax::{Direction, Graph};

/// There are none if no such graph has so many.
pub fn edges(graph: &Graph, vertices: i64, count: i64, style: &mut Style) -> Option<Vec<[i64; 2]>> {
    let most = graph.most_edges(vertices.into());
    if i128::from(count) > most || graph.is_connected && count < vertices - 1 {
        return None;
    }
    // Even where none is needed, a tree makes long paths, which random edges do not.
    let spanned =
        if graph.is_connected || style.random.bool() { vertices.min(count + 1) } else { 0 };
    let mut edges: Vec<_> =
        (2..=spanned).map(|vertex| [parent(vertex, spanned, style), vertex]).collect();

    let missing = count as usize - edges.len();
    if missing > 0 {
        // Edges that all lead to a higher vertex make no cycle, and repeat none in reverse.
        let is_allowed =
            |[from, to]: [i64; 2]| from < to || from > to && graph.direction == Direction::Directed;
        let mut taken: HashSet<_> = edges.iter().copied().collect();
        if 2 * i128::from(count) > most {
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

    if style.is_shuffled {
        let mut labels: Vec<_> = (1..=vertices).collect();
        style.random.shuffle(&mut labels);
        style.random.shuffle(&mut edges);
        for edge in &mut edges {
            *edge = edge.map(|end| labels[end as usize - 1]);
            if graph.direction == Direction::Undirected && style.random.bool() {
                edge.reverse();
            }
        }
    }
    Some(edges)
}

/// An earlier vertex, in a tree of `size`.
fn parent(vertex: i64, size: i64, style: &mut Style) -> i64 {
    let spine = (size + 1) / 2;
    match style.tree {
        Tree::Recursive => style.random.i64(1..vertex),
        Tree::Star => 1,
        Tree::Binary => vertex / 2,
        Tree::Deep => style.random.i64((vertex - 4).max(1)..vertex),
        Tree::Caterpillar if vertex > spine => vertex - spine,
        Tree::Broom if vertex > spine => spine,
        Tree::Path | Tree::Caterpillar | Tree::Broom => vertex - 1,
    }
}

/// Which vertices are joined so far.
pub struct Components(Vec<i64>);

impl Components {
    pub fn new(vertices: i64) -> Self {
        Self((0..=vertices).collect())
    }

    pub fn root(&mut self, mut vertex: i64) -> i64 {
        while self.0[vertex as usize] != vertex {
            let grandparent = self.0[self.0[vertex as usize] as usize];
            self.0[vertex as usize] = grandparent;
            vertex = grandparent;
        }
        vertex
    }

    /// Says whether they were apart. The root of `to` becomes the root of both.
    pub fn join(&mut self, [from, to]: [i64; 2]) -> bool {
        let (from, to) = (self.root(from), self.root(to));
        self.0[from as usize] = to;
        from != to
    }
}

/// Whether removing vertices that no edge leads to, again and again, leaves any edge.
pub fn has_cycle(vertices: i64, edges: impl Iterator<Item = [i64; 2]>) -> bool {
    let (mut targets, mut incoming) =
        (vec![Vec::new(); vertices as usize + 1], vec![0_u32; vertices as usize + 1]);
    for [from, to] in edges {
        targets[from as usize].push(to as usize);
        incoming[to as usize] += 1;
    }
    let mut sources: Vec<_> = (0..incoming.len()).filter(|&vertex| incoming[vertex] == 0).collect();
    while let Some(source) = sources.pop() {
        for &target in &targets[source] {
            incoming[target] -= 1;
            sources.extend((incoming[target] == 0).then_some(target));
        }
    }
    incoming.iter().any(|&count| count > 0)
}
