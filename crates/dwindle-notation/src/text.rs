//! Writing an input in the exact layout.

use std::ops::Range;

use crate::constraints::graph::Graph;
use crate::graphs::Edge;
use crate::kind::Kind;

/// Each word is followed by a space until its line ends, so any run of words can be moved.
#[derive(Default)]
pub struct Text {
    bytes: Vec<u8>,
    /// Whether reals keep their trailing zeros.
    is_padded: bool,
}

impl Text {
    pub fn new(is_padded: bool) -> Self {
        Self { bytes: Vec::new(), is_padded }
    }

    pub fn word(&mut self, word: &str) {
        self.bytes.extend_from_slice(word.as_bytes());
        self.bytes.push(b' ');
    }

    /// Characters make one word, and other values a word each.
    pub fn values(&mut self, kind: &Kind, values: &[i64]) {
        if !kind.is_character() {
            return values.iter().for_each(|&value| self.value(kind, value));
        }
        values.iter().for_each(|&value| kind.write(value, self.is_padded, &mut self.bytes));
        self.bytes.extend(values.first().map(|_| b' '));
    }

    pub fn value(&mut self, kind: &Kind, value: i64) {
        kind.write(value, self.is_padded, &mut self.bytes);
        self.bytes.push(b' ');
    }

    pub fn edge(&mut self, graph: &Graph, edge: Edge) {
        self.values(&Kind::Integer, &edge.map(|end| end - 1 + graph.first));
    }

    pub fn end_line(&mut self) {
        self.bytes.pop_if(|last| *last == b' ');
        self.bytes.push(b'\n');
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn truncate(&mut self, len: usize) {
        self.bytes.truncate(len);
    }

    /// Replaces the text from `start` on with these pieces of it.
    pub fn reorder(&mut self, start: usize, pieces: impl Iterator<Item = Range<usize>>) {
        let old = self.bytes.split_off(start);
        pieces.for_each(|piece| self.bytes.extend(&old[piece.start - start..piece.end - start]));
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
