//! Scoring a program on groups of tests.

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Judge, Problem, Stage, Summary, Test, Trial, Verdict};
use crate::Result;

/// Each stage's name and share of the points, and which of its tests it takes: how many, and how
/// far apart.
const BY_SIZE: [(Stage, &str, f64, usize, usize); 3] = [
    (Stage::Small, "small", 30.0, 80, 1),
    (Stage::Medium, "medium", 30.0, 16, 5),
    (Stage::Largest, "largest", 40.0, 10, 1),
];

/// Tests that earn their points together, or not at all.
pub struct Group {
    pub name: String,
    pub points: f64,
    /// With their names.
    pub tests: Vec<(String, Arc<Test>)>,
}

pub struct Score {
    pub points: f64,
    /// One for each group.
    pub results: Vec<GroupResult>,
    pub summary: Summary,
}

pub enum GroupResult {
    Passed,
    /// With the name of the first test that failed.
    Failed(String, Box<Trial>),
    /// It ran in time, but some answers could not be compared, and the program is wrong elsewhere.
    Unproven,
}

impl Score {
    /// With the names of their tests.
    pub fn failures(&self) -> impl Iterator<Item = (&str, &Trial)> {
        self.results.iter().filter_map(|result| match result {
            GroupResult::Failed(name, trial) => Some((name.as_str(), &**trial)),
            _ => None,
        })
    }
}

/// A group for each stage, worth 100 together.
pub fn by_size(problem: &dyn Problem) -> Result<Vec<Group>> {
    let (mut groups, mut seen) = (Vec::new(), HashSet::new());
    for (stage, name, points, count, step) in BY_SIZE {
        let mut tests = draw(problem, stage, (0..count).map(|index| index * step))?;
        tests.retain(|test| seen.insert(test.fingerprint()));
        let tests: Vec<_> =
            (1..).zip(tests).map(|(number, test)| (format!("{name} {number}"), test)).collect();
        groups.extend((!tests.is_empty()).then(|| Group { name: name.into(), points, tests }));
    }
    let total: f64 = groups.iter().map(|group| group.points).sum();
    groups.iter_mut().for_each(|group| group.points *= 100.0 / total);
    Ok(groups)
}

/// A group for each test, worth 100 together.
pub fn equally(tests: Vec<(String, Arc<Test>)>) -> Vec<Group> {
    let points = 100.0 / tests.len() as f64;
    let group = |test: (String, _)| Group { name: test.0.clone(), points, tests: vec![test] };
    tests.into_iter().map(group).collect()
}

/// Those of the tests that exist, with their answers worked out, so that everyone meets the same.
pub fn draw(
    problem: &dyn Problem,
    stage: Stage,
    indices: impl Iterator<Item = usize>,
) -> Result<Vec<Arc<Test>>> {
    let mut tests = Vec::new();
    for index in indices {
        let Some(test) = problem.test(stage, index)? else { break };
        test.answer(problem)?;
        tests.push(Arc::new(test));
    }
    Ok(tests)
}

/// A group stops at its first failure. With a checker, an output can be judged without an answer.
pub fn score(judge: &Judge, groups: &[Group], has_checker: bool) -> Result<Score> {
    let outcomes: Vec<_> =
        groups.par_iter().map(|group| run(judge, group)).collect::<Result<_>>()?;
    let mut score = Score { points: 0.0, results: Vec::new(), summary: Summary::default() };
    let is_wrong = outcomes.iter().any(|(result, _)| {
        matches!(result, GroupResult::Failed(_, trial) if !matches!(trial.verdict, Verdict::Exceeded(_)))
    });
    for (group, (mut result, summary)) in groups.iter().zip(outcomes) {
        if let GroupResult::Passed = result {
            // Otherwise, printing anything at all would earn these points.
            match summary.compared < summary.passed && is_wrong && !has_checker {
                true => result = GroupResult::Unproven,
                false => score.points += group.points,
            }
        }
        score.results.push(result);
        score.summary.add(summary);
    }
    Ok(score)
}

fn run(judge: &Judge, group: &Group) -> Result<(GroupResult, Summary)> {
    let mut summary = Summary::default();
    for (name, test) in &group.tests {
        let trial = judge.judge_fairly(Arc::clone(test))?;
        summary.add(Summary::of(&trial));
        if !trial.is_accepted() {
            return Ok((GroupResult::Failed(name.clone(), trial.into()), summary));
        }
    }
    Ok((GroupResult::Passed, summary))
}
