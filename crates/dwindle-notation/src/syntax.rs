//! A parsed description.

use std::ops::Range;

use super::expression::Expression;

/// An index into a description's variables.
pub type Slot = usize;

/// A named number, array or word, or the position `i` in an array or a repeat.
pub struct Variable {
    pub name: String,
    pub role: Role,
    /// Whether a later bound or length depends on it.
    pub is_used: bool,
}

/// What a number is for, which decides the values that are worth trying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// It is the upper bound of others, as `n` is in `n:1e9; q{k:n}`.
    Ceiling,
    /// Its upper bound is another number.
    Index,
    /// As in `l:n r:l..n`.
    RangeStart,
    RangeEnd,
    Position,
    Length,
    /// A length that shares a bound with another, as `n` does in `n:1e6 m:1e6/n`.
    Side,
    /// The count of a repeat that has lengths of its own.
    Tests,
    Vertices,
    Edges,
}

pub enum Item {
    Number(Number),
    Array(Array),
    Literal(String),
    LineEnd,
    Repeat(Repeat),
}

pub struct Bounds {
    pub low: Expression,
    pub high: Expression,
    pub span: Range<usize>,
}

pub struct Number {
    pub slot: Slot,
    pub bounds: Bounds,
    /// For `sum`: the depth of the outermost repeat that the sum runs over.
    pub sum_depth: Option<usize>,
    /// The length in `a[1..10]` is a number that the input does not show.
    pub is_hidden: bool,
}

/// A word is an array of indices into its alphabet.
pub struct Array {
    pub slot: Slot,
    pub position: Slot,
    pub len: Expression,
    pub bounds: Bounds,
    /// In rising order.
    pub alphabet: Option<Vec<char>>,
    pub is_sorted: bool,
    pub is_distinct: bool,
}

pub struct Repeat {
    pub count: Expression,
    pub position: Slot,
    /// Each ends with a line end.
    pub alternatives: Vec<Vec<Item>>,
    /// The numbers whose sums start again with this repeat.
    pub sums: Vec<Slot>,
    /// If there is one, each row starts with the two ends of an edge.
    pub graph: Option<Graph>,
}

/// A tree is a connected graph with one edge fewer than it has vertices.
pub struct Graph {
    pub vertices: Expression,
    pub is_connected: bool,
    pub direction: Direction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Undirected,
    Directed,
    Acyclic,
}

impl Role {
    /// Whether the input's size follows from it.
    pub fn is_count(self) -> bool {
        matches!(self, Self::Length | Self::Side | Self::Tests | Self::Vertices | Self::Edges)
    }
}

impl Bounds {
    pub fn mention(&self, slot: Slot) -> bool {
        self.low.mentions(slot) || self.high.mentions(slot)
    }
}

impl Graph {
    pub fn most_edges(&self, vertices: i128) -> i128 {
        let pairs = vertices.saturating_mul(vertices.saturating_sub(1));
        if self.direction == Direction::Directed { pairs } else { pairs / 2 }
    }

    /// The same for two edges exactly if one repeats the other.
    pub fn identity(&self, [from, to]: [i64; 2]) -> [i64; 2] {
        if self.direction == Direction::Undirected && to < from { [to, from] } else { [from, to] }
    }
}
