//! The segment tree's part in each step of range-min.

use super::scene::{Mark, Node, NodeState, StepViews, Tree, View, range};
use super::segment_tree::{Event, INFINITY, SegmentTree, Span};
use crate::problem::explanation::prose::joined;
use crate::problems::restore::explain::step::{Outcome, Step};
use crate::problems::restore::words::Words;

impl Tree for SegmentTree {
    fn nodes(&self) -> Vec<Node> {
        let spans = self.spans();
        let leaf_row = self.root.last.next_power_of_two().ilog2();
        let node = |&Span { node, first, last }| Node {
            label: if first < last { range(first, last) } else { String::new() },
            first,
            last,
            row: if first < last { node.ilog2() } else { leaf_row },
            parent: spans.iter().position(|span| span.node == node / 2),
        };
        spans.iter().map(node).collect()
    }

    fn picture(&self) -> Vec<NodeState> {
        self.marked(&[])
    }

    fn introduction(&self, say: Words) -> String {
        say.segment_start()
    }

    fn follow(&mut self, step: &Step, views: &mut StepViews, say: Words) {
        let (position, marks) = self.search(&mut views.search, say);
        assert_eq!(position, step.position, "the tree and the library disagree");
        // The caption speaks of the leaf's zero, so the leaf is retired only after this picture.
        views.outcome.picture = self.marked(&marks);
        let Outcome::Zero { value } = step.outcome else { return };
        self.update(position, position, INFINITY);
        views.outcome.working.push(say.retire_leaf());

        for subtraction in &mut views.update {
            let (first, last) = (position + 1, self.root.last);
            let (picture, covered) = self.update(first, last, -i128::from(value));
            let covered = joined(covered.into_iter().map(name), " ");
            subtraction.picture = picture;
            subtraction
                .working
                .extend([say.covered(range(first, last), covered, value), say.pull_up()]);
        }
    }
}

impl SegmentTree {
    /// Finds the rightmost minimum, with a view for each move. Also returns the path to it.
    fn search(&mut self, views: &mut Vec<View>, say: Words) -> (usize, Vec<(Span, Mark)>) {
        let least = self.min[self.root.node];
        let mut marks = vec![(self.root, Mark::Current)];
        views.push(View {
            caption: if least == 0 { say.root_is_zero() } else { say.root_is_not_zero(least) },
            working: vec![say.right_first()],
            picture: self.marked(&marks),
        });
        let position = self.rightmost_min(&mut |tree, event| {
            let (caption, working, others) = match event {
                Event::Pushed { from, tag } => {
                    let children = from.children().into_iter().flatten();
                    let changed = children.map(|child| (child, Mark::Changed)).collect();
                    (say.push_down(name(from), tag), say.how_to_push(), changed)
                }
                Event::Descended { to, right } => {
                    marks.iter_mut().for_each(|(_, mark)| *mark = Mark::Path);
                    marks.push((to, Mark::Current));
                    let caption = match to == right {
                        true => say.go_right(name(to), least),
                        false => say.go_left(name(to), shown(tree.min[right.node]), least),
                    };
                    (caption, say.right_first(), vec![(right, Mark::Passed)])
                }
                Event::Covered(_) | Event::Pulled(_) => unreachable!("a search changes no range"),
            };
            let picture = tree.marked(&[marks.clone(), others].concat());
            views.push(View { caption, working: vec![working], picture });
        });
        (position, marks)
    }

    /// Adds to a range, and gives the picture afterwards and the nodes that covered the range.
    fn update(&mut self, first: usize, last: usize, change: i128) -> (Vec<NodeState>, Vec<Span>) {
        let (mut marks, mut covered) = (Vec::new(), Vec::new());
        self.add(first..=last, change, &mut |_, event| match event {
            Event::Covered(span) => covered.push(span),
            Event::Pulled(span) => marks.push((span, Mark::Path)),
            // Both updates split only nodes over the placed position.
            Event::Pushed { .. } | Event::Descended { .. } => {
                unreachable!("the search has pushed every tag on this path")
            }
        });
        marks.extend(covered.iter().map(|&span| (span, Mark::Changed)));
        (self.marked(&marks), covered)
    }

    /// A node takes the first of its marks.
    fn marked(&self, marks: &[(Span, Mark)]) -> Vec<NodeState> {
        let state = |span: Span| NodeState {
            value: shown(self.min[span.node]),
            tag: (self.tag[span.node] != 0).then(|| self.tag[span.node].to_string()),
            mark: marks.iter().find(|(marked, _)| *marked == span).map(|&(_, mark)| mark),
        };
        self.spans().into_iter().map(state).collect()
    }

    /// Every node, a level at a time.
    fn spans(&self) -> Vec<Span> {
        let (mut spans, mut next) = (vec![self.root], 0);
        while let Some(&span) = spans.get(next) {
            spans.extend(span.children().into_iter().flatten());
            next += 1;
        }
        spans
    }
}

fn name(span: Span) -> String {
    range(span.first, span.last)
}

fn shown(min: i128) -> String {
    if min > INFINITY / 2 { "∞".to_owned() } else { min.to_string() }
}
