//! The Fenwick tree's part in each step of the fast method.

use super::fenwick_tree::{FenwickTree, Probe, lowbit};
use super::scene::{Mark, Node, NodeState, StepViews, Tree, View, range};
use crate::problems::restore::explain::step::{Outcome, Step};
use crate::problems::restore::words::Words;

impl Tree for FenwickTree {
    fn nodes(&self) -> Vec<Node> {
        let node = |last: usize| {
            let (first, parent) = (last - lowbit(last) + 1, last + lowbit(last));
            let range = if first < last { range(first, last) } else { String::new() };
            Node {
                label: format!("t_{last} {range}"),
                first,
                last,
                row: self.last().ilog2() - last.trailing_zeros(),
                parent: (parent <= self.last()).then(|| parent - 1),
            }
        };
        (1..=self.last()).map(node).collect()
    }

    fn picture(&self) -> Vec<NodeState> {
        self.marked(&[])
    }

    fn introduction(&self, say: Words) -> String {
        say.fenwick_start()
    }

    fn follow(&mut self, step: &Step, views: &mut StepViews, say: Words) {
        let mut marks = Vec::new();
        let (end, rest) =
            self.descend(step.sum.0, |Probe { from, stride, rest, sum, is_taken }| {
                let node = from + stride;
                let caption = match sum {
                    Some(sum) if is_taken => say.take(node, sum, rest, rest - sum),
                    Some(sum) => say.pass(node, sum, rest),
                    None => say.overshoot(node, self.last()),
                };
                let picture = self.marked(&[&marks[..], &[(node, Mark::Current)]].concat());
                let working = vec![say.stride(from, stride, node)];
                views.search.push(View { caption, working, picture });
                marks.push((node, if is_taken { Mark::Path } else { Mark::Passed }));
            });

        let found = (rest == 0 && end < self.last()).then_some(end + 1);
        let expected = match &step.outcome {
            Outcome::Fit { fit } => Some(fit.value as usize),
            _ => None,
        };
        assert_eq!(found, expected, "the tree and the library disagree");
        views.outcome.picture = self.marked(&marks);
        views.outcome.working.push(match found {
            Some(value) => say.exact_descent(end, value),
            None if end == self.last() => say.full_descent(),
            None => say.inexact_descent(end, rest),
        });
        views.update.extend(found.into_iter().flat_map(|value| self.removal(value, say)));
    }
}

impl FenwickTree {
    fn removal(&mut self, value: usize, say: Words) -> Vec<View> {
        let (mut views, mut marks) = (Vec::new(), Vec::new());
        self.remove(value, |tree, node| {
            let (sum, next) = (tree.sums[node], node + lowbit(node));
            let mut working = vec![say.climb(node, lowbit(node), next)];
            working.extend((next > tree.last()).then(|| say.climbed()));
            marks.push((node, Mark::Changed));
            let caption = say.remove(value, node, sum + value as u64, sum);
            views.push(View { caption, working, picture: tree.marked(&marks) });
        });
        views
    }

    fn marked(&self, marks: &[(usize, Mark)]) -> Vec<NodeState> {
        let state = |node: usize| NodeState {
            value: self.sums[node].to_string(),
            tag: None,
            mark: marks.iter().find(|&&(marked, _)| marked == node).map(|&(_, mark)| mark),
        };
        (1..=self.last()).map(state).collect()
    }
}
