//! A setter's tests, in groups that tell solutions apart.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use dwindle::Permutation;

use super::{Case, Plan, Solved};
use crate::problem::contest::Group;

/// Where limits are so narrow that few tests differ, a group stops short after so many passes over
/// the shapes.
const PASSES: usize = 12;

pub struct Test {
    /// From 1, through all the groups.
    pub number: usize,
    pub group: &'static Group,
    pub case: Case,
    pub solved: Solved,
}

impl Test {
    pub fn name(&self) -> String {
        format!("{:02}", self.number)
    }
}

/// The tests are made one at a time, since each may be huge.
pub fn suite(mut plan: Plan) -> impl Iterator<Item = Test> {
    let Plan { contest, limits, .. } = plan;
    let mut candidates = Vec::new();
    for (index, group) in contest.groups.iter().enumerate() {
        let limits = group.limits(limits);
        let mut plan = plan.within(limits);
        let edges = match index {
            0 => [plan.samples(), plan.edges(1)].concat(),
            _ if index + 1 == contest.groups.len() => plan.edges(limits.len),
            _ => Vec::new(),
        };
        candidates.extend(edges.into_iter().map(|case| (index, case, true)));
        // A group is no easier than those that it contains, so some of its tests are short.
        let lengths = [limits.len, (limits.len / 128).max(4), limits.len - limits.len / 4];
        for len in lengths.into_iter().cycle().take(PASSES) {
            let is_taken = |case: &_| matches!(case, Case::Generated(it) if group.takes(it.shape));
            let cases = plan.every_shape(len, u64::MAX).into_iter().filter(is_taken);
            candidates.extend(cases.map(|case| (index, case, false)));
        }
    }

    let (hasher, mut tried) = (RandomState::new(), HashSet::new());
    let mut counts = vec![0; contest.groups.len()];
    candidates.into_iter().filter_map(move |(index, case, is_edge)| {
        let group = &contest.groups[index];
        let instance = (counts[index] < group.tests).then(|| case.instance(contest))?;
        let solved = tried
            .insert(hasher.hash_one(&instance))
            .then(|| Solved::generated(contest, instance))?;
        (is_edge || !is_monotonic(&solved.answer)).then(|| {
            counts[index] += 1;
            Test { number: counts.iter().sum(), group, case, solved }
        })
    })
}

/// Almost any wrong rule gets 1..n and its reverse right.
fn is_monotonic(answer: &Permutation) -> bool {
    let elements = answer.as_slice();
    elements.len() >= 3 && (elements.is_sorted() || elements.iter().rev().is_sorted())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::contest::Limits;
    use crate::problems;

    #[test]
    fn groups_are_full_and_worth_a_hundred_and_few_answers_are_plain() {
        for &contest in problems::CONTESTS {
            assert_eq!(contest.groups.iter().map(|group| group.points).sum::<u32>(), 100);
            let limits = Limits { len: 1000, ..contest.limits };
            for seed in 1..4 {
                let tests: Vec<_> = suite(Plan::new(contest, limits, seed)).collect();
                for group in contest.groups {
                    let members = tests.iter().filter(|test| test.group.name == group.name);
                    let admitted =
                        members.filter(|t| group.limits(limits).admit(&t.solved.instance));
                    assert_eq!(admitted.count(), group.tests, "{}", group.name);
                }
                assert!(tests.iter().filter(|test| is_monotonic(&test.solved.answer)).count() <= 3);
            }
        }
    }
}
