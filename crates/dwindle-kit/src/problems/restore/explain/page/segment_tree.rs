//! The segment tree that a contestant would write, with lazy tags, and reporting all that it does.

use std::ops::RangeInclusive;

/// Far above any sum, however much is then subtracted from it.
pub const INFINITY: i128 = 1 << 100;

/// A node, and the positions under it, which count from 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span {
    /// The root is 1, and the children of k are 2k and 2k + 1.
    pub node: usize,
    pub first: usize,
    pub last: usize,
}

impl Span {
    /// Left and right, unless this is a leaf.
    pub fn children(self) -> Option<[Self; 2]> {
        let Self { node, first, last } = self;
        let middle = first.midpoint(last);
        (first < last).then_some([
            Self { node: 2 * node, first, last: middle },
            Self { node: 2 * node + 1, first: middle + 1, last },
        ])
    }
}

/// What the tree has just done.
#[derive(Clone, Copy)]
pub enum Event {
    /// A tag went from a node to its children.
    Pushed { from: Span, tag: i128 },
    /// A search chose a child.
    Descended { to: Span, right: Span },
    /// An update stopped at a node that lies wholly in its range.
    Covered(Span),
    /// A node was set to its children's minimum.
    Pulled(Span),
}

type Watcher<'a> = &'a mut dyn FnMut(&SegmentTree, Event);

pub struct SegmentTree {
    pub root: Span,
    /// By node. It counts the node's own tag, but none above it.
    pub min: Vec<i128>,
    /// By node: what is yet to be added to both children.
    pub tag: Vec<i128>,
}

impl SegmentTree {
    /// Of at least one value.
    pub fn new(values: &[u64]) -> Self {
        let root = Span { node: 1, first: 1, last: values.len() };
        let mut tree = Self { root, min: vec![0; 4 * root.last], tag: vec![0; 4 * root.last] };
        tree.build(root, values);
        tree
    }

    fn build(&mut self, at: Span, values: &[u64]) {
        let Some(children) = at.children() else {
            self.min[at.node] = values[at.first - 1].into();
            return;
        };
        for child in children {
            self.build(child, values);
        }
        self.pull(at);
    }

    /// The rightmost position that holds the least value.
    pub fn rightmost_min(&mut self, watch: Watcher) -> usize {
        let mut at = self.root;
        while let Some([left, right]) = at.children() {
            self.push(at, watch);
            at = if self.min[right.node] == self.min[at.node] { right } else { left };
            watch(self, Event::Descended { to: at, right });
        }
        at.first
    }

    pub fn add(&mut self, range: RangeInclusive<usize>, change: i128, watch: Watcher) {
        self.add_under(self.root, &range, change, watch);
    }

    fn add_under(&mut self, at: Span, range: &RangeInclusive<usize>, change: i128, watch: Watcher) {
        if at.last < *range.start() || at.first > *range.end() {
            return;
        }
        if range.contains(&at.first) && range.contains(&at.last) {
            self.apply(at, change);
            return watch(self, Event::Covered(at));
        }
        self.push(at, watch);
        for child in at.children().into_iter().flatten() {
            self.add_under(child, range, change, watch);
        }
        self.pull(at);
        watch(self, Event::Pulled(at));
    }

    fn apply(&mut self, at: Span, change: i128) {
        self.min[at.node] += change;
        if at.first < at.last {
            self.tag[at.node] += change;
        }
    }

    fn push(&mut self, at: Span, watch: Watcher) {
        let tag = std::mem::take(&mut self.tag[at.node]);
        if tag != 0 {
            for child in at.children().into_iter().flatten() {
                self.apply(child, tag);
            }
            watch(self, Event::Pushed { from: at, tag });
        }
    }

    fn pull(&mut self, at: Span) {
        self.min[at.node] = self.min[2 * at.node].min(self.min[2 * at.node + 1]);
    }
}
