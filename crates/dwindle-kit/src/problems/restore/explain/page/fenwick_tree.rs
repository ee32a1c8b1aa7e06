//! The Fenwick tree that a contestant would write, over the unused values, reporting all it does.

pub fn lowbit(node: usize) -> usize {
    node & node.wrapping_neg()
}

/// One comparison of a descent, at the node `from + stride`.
#[derive(Clone, Copy)]
pub struct Probe {
    pub from: usize,
    pub stride: usize,
    /// What is left of the target before the comparison.
    pub rest: u64,
    /// What the node holds, if there is such a node.
    pub sum: Option<u64>,
    pub is_taken: bool,
}

pub struct FenwickTree {
    /// Node i, from 1, holds the sum of the unused values among the `lowbit(i)` that end at i.
    pub sums: Vec<u64>,
}

impl FenwickTree {
    /// With all of `1..=last` unused. There is at least one.
    pub fn new(last: usize) -> Self {
        let sum = |node: usize| (node - lowbit(node) + 1..=node).sum::<usize>() as u64;
        Self { sums: (0..=last).map(sum).collect() }
    }

    pub fn last(&self) -> usize {
        self.sums.len() - 1
    }

    /// The greatest value up to which the unused ones sum to at most `target`, and the remainder.
    pub fn descend(&self, target: u64, mut watch: impl FnMut(Probe)) -> (usize, u64) {
        let (mut end, mut rest) = (0, target);
        for stride in (0..=self.last().ilog2()).rev().map(|power| 1 << power) {
            let sum = self.sums.get(end + stride).copied();
            let taken = sum.filter(|&sum| sum <= rest);
            watch(Probe { from: end, stride, rest, sum, is_taken: taken.is_some() });
            if let Some(sum) = taken {
                end += stride;
                rest -= sum;
            }
        }
        (end, rest)
    }

    /// Takes an unused value out of each node that covers it, reporting each once it has changed.
    pub fn remove(&mut self, value: usize, mut watch: impl FnMut(&Self, usize)) {
        let mut node = value;
        while node <= self.last() {
            self.sums[node] -= value as u64;
            watch(self, node);
            node += lowbit(node);
        }
    }
}
