//! An input as a tree of values, which reading gives to shrinking.

use num_bigint::BigInt;

use crate::graphs::Edge;
use crate::huge::Huge;
use crate::syntax::{Array, Field, Number, Repeat};
use crate::text::Text;

/// An item with its value.
#[derive(Clone)]
pub enum Node<'a> {
    Number(&'a Number, i64),
    Array(&'a Array, Vec<i64>),
    Huge(&'a Huge, BigInt),
    Literal(&'a str),
    LineEnd,
    Rows(&'a Repeat, Vec<Row<'a>>),
}

/// The edge means something only in a graph.
pub type Row<'a> = (Edge, Vec<Node<'a>>);

impl<'a> Node<'a> {
    /// Of a number or an array.
    pub fn values(&mut self) -> Option<(&'a Field, &mut [i64])> {
        match self {
            Self::Number(number, value) => Some((&number.field, std::slice::from_mut(value))),
            Self::Array(array, values) => Some((&array.field, values)),
            _ => None,
        }
    }
}

/// What `visit` meets.
pub enum Leaf<'a, 'b> {
    Node(&'b mut Node<'a>),
    Edge(&'a Repeat, &'b mut Edge),
}

/// Visits each edge, and each node but those of repeats, in reading order.
pub fn visit<'a>(nodes: &mut [Node<'a>], visitor: &mut impl FnMut(Leaf<'a, '_>)) {
    for node in nodes {
        let Node::Rows(repeat, rows) = node else {
            visitor(Leaf::Node(node));
            continue;
        };
        for (edge, nodes) in rows {
            if repeat.graph.is_some() {
                visitor(Leaf::Edge(repeat, edge));
            }
            visit(nodes, visitor);
        }
    }
}

pub fn write(nodes: &mut [Node]) -> Vec<u8> {
    let mut text = Text::default();
    visit(nodes, &mut |leaf| match leaf {
        Leaf::Edge(repeat, edge) => repeat.graph.iter().for_each(|graph| text.edge(graph, *edge)),
        Leaf::Node(Node::Number(number, _)) if number.hidden.is_some() => {}
        Leaf::Node(Node::Huge(_, value)) => text.word(&value.to_string()),
        Leaf::Node(Node::Literal(literal)) => text.word(literal),
        Leaf::Node(Node::LineEnd) => text.end_line(),
        Leaf::Node(node) => {
            node.values().into_iter().for_each(|(field, values)| text.values(&field.kind, values))
        }
    });
    text.into_bytes()
}
