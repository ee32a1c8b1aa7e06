//! An input as a tree of values, and as text.

use super::syntax::{Array, Item, Slot};

/// The value of one item. A list of these goes with each list of items.
#[derive(Clone)]
pub enum Node {
    Number(i64),
    Array(Vec<i64>),
    Rows(Vec<Row>),
    /// For a literal or a line end.
    Fixed,
}

#[derive(Clone)]
pub struct Row {
    /// Which alternative it is.
    pub choice: usize,
    /// Only in a graph.
    pub ends: [i64; 2],
    pub nodes: Vec<Node>,
}

#[derive(Default)]
pub struct Text(Vec<u8>);

impl Text {
    pub fn word(&mut self, word: &str) {
        if self.0.last().is_some_and(|&last| last != b'\n') {
            self.0.push(b' ');
        }
        self.0.extend_from_slice(word.as_bytes());
    }

    pub fn number(&mut self, number: i64) {
        self.word(itoa::Buffer::new().format(number));
    }

    pub fn array(&mut self, array: &Array, values: &[i64]) {
        match &array.alphabet {
            Some(_) if values.is_empty() => {}
            Some(alphabet) => {
                self.word(&values.iter().map(|&index| alphabet[index as usize]).collect::<String>())
            }
            None => values.iter().for_each(|&value| self.number(value)),
        }
    }

    pub fn end_line(&mut self) {
        self.0.push(b'\n');
    }

    pub fn nodes(&mut self, items: &[Item], nodes: &[Node]) {
        for pair in items.iter().zip(nodes) {
            match pair {
                (Item::Number(number), &Node::Number(value)) if !number.is_hidden => {
                    self.number(value)
                }
                (Item::Array(array), Node::Array(values)) => self.array(array, values),
                (Item::Literal(literal), _) => self.word(literal),
                (Item::LineEnd, _) => self.end_line(),
                (Item::Repeat(repeat), Node::Rows(rows)) => {
                    for row in rows {
                        repeat.graph.iter().flat_map(|_| row.ends).for_each(|end| self.number(end));
                        self.nodes(&repeat.alternatives[row.choice], &row.nodes);
                    }
                }
                _ => {}
            }
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }
}

/// Visits each number, array and edge in reading order, with its variable. An edge's variable is
/// the position in its graph.
pub fn visit(items: &[Item], nodes: &mut [Node], visitor: &mut impl FnMut(Slot, &mut [i64])) {
    for pair in items.iter().zip(nodes) {
        match pair {
            (Item::Number(number), Node::Number(value)) => {
                visitor(number.slot, std::slice::from_mut(value))
            }
            (Item::Array(array), Node::Array(values)) => visitor(array.slot, values),
            (Item::Repeat(repeat), Node::Rows(rows)) => {
                for row in rows {
                    if repeat.graph.is_some() {
                        visitor(repeat.position, &mut row.ends);
                    }
                    visit(&repeat.alternatives[row.choice], &mut row.nodes, visitor);
                }
            }
            _ => {}
        }
    }
}
