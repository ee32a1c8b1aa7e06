//! Algorithms on trees and graphs, whose vertices are numbered from 1.

use crate::style::{Style, Tree};

pub type Edge = [i64; 2];

/// The parent of a vertex in a tree of `size` vertices. It is an earlier vertex.
pub fn parent(vertex: i64, size: i64, style: &mut Style) -> i64 {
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
    pub fn join(&mut self, [from, to]: Edge) -> bool {
        let (from, to) = (self.root(from), self.root(to));
        self.0[from as usize] = to;
        from != to
    }
}

/// By Kahn's algorithm: the edges that a topological sort cannot remove lead from a cycle.
pub fn has_cycle(vertices: i64, edges: impl Iterator<Item = Edge>) -> bool {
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
