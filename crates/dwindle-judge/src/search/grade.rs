//! Marking programs on tests that are the same for all, and that can all be checked.

use std::sync::Arc;

use rayon::prelude::*;

use super::problem::is_blank;
use super::{Group, Judge, Overflow, Problem, Runner, Summary, Test, Trial};
use crate::{Error, JuryError, Result};

pub struct Exam<'a> {
    pub problem: &'a Problem,
    pub groups: Vec<Group>,
}

pub struct Score {
    pub points: f64,
    /// One for each group.
    pub groups: Vec<GroupScore>,
    pub summary: Summary,
    /// The reference has these on a test that the program failed, and also on one that it passed.
    pub overflows: Vec<Overflow>,
}

pub struct GroupScore {
    /// Of its points. It is below 1 with no failure if an earlier group is to blame.
    pub share: f64,
    /// The first of its tests with the least share, and that test's name.
    pub failure: Option<(String, Trial)>,
}

impl<'a> Exam<'a> {
    /// Works out every answer, and fails unless every test can be checked.
    pub fn new(problem: &'a Problem) -> Result<Self> {
        let exam = Self { problem, groups: problem.inputs.groups()? };
        let tests: Vec<_> = exam.groups.iter().flat_map(|group| &group.tests).collect();
        // In order, so that the smallest test that the reference fails is the one that is named.
        for batch in tests.chunks(rayon::current_num_threads()) {
            let outcomes: Vec<_> =
                batch.par_iter().map(|(name, it)| exam.prepare(name, it)).collect();
            outcomes.into_iter().collect::<Result<()>>()?;
        }
        let is_empty =
            |test: &Arc<Test>| matches!(problem.answer(test), Ok(Ok(it)) if is_blank(it));
        if exam.tests().all(is_empty) {
            let why = "every answer is empty, so an empty program would get full marks";
            return Err(Error::usage(
                why,
                "see that the reference prints them, or that they are stored",
            ));
        }
        Ok(exam)
    }

    fn prepare(&self, name: &str, test: &Test) -> Result<()> {
        if self.problem.answer(test)?.is_err() && self.problem.oracle.needs_answers() {
            let message = format!("test {name} has no answer, so any output would get full marks");
            let help =
                "give your own solution with --reference, or a .ans file beside each stored test";
            return Err(Error::usage(message, help));
        }
        Ok(())
    }

    /// There is no score if an output could not be checked, or if the jury may be at fault.
    pub fn score(&self, runner: &dyn Runner) -> Result<Score> {
        let judge = Judge { problem: self.problem, runner };
        let chains = self.groups.par_chunk_by(|_, later| later.includes_previous);
        let chains: Vec<_> = chains.map(|chain| run_chain(judge, chain)).collect();
        let (mut groups, mut summary, mut overflows) = (Vec::new(), Summary::default(), Vec::new());
        for chain in chains {
            let (scores, usage) = chain?;
            groups.extend(scores);
            summary.add(usage);
        }
        for (_, trial) in groups.iter().filter_map(|group| group.failure.as_ref()) {
            overflows.extend(judge.audit(trial, self.tests().cloned())?);
        }
        let points =
            self.groups.iter().zip(&groups).map(|(it, score)| it.points * score.share).sum();
        Ok(Score { points, groups, summary, overflows })
    }

    fn tests(&self) -> impl Iterator<Item = &Arc<Test>> {
        self.groups.iter().flat_map(|group| &group.tests).map(|(_, test)| test)
    }
}

impl Score {
    /// With its test's name.
    pub fn first_failure(&self) -> Option<&(String, Trial)> {
        self.groups.iter().find_map(|group| group.failure.as_ref())
    }
}

/// Each of these groups includes the one before. They stop at the first test that earns nothing.
fn run_chain(judge: Judge, chain: &[Group]) -> Result<(Vec<GroupScore>, Summary)> {
    let (mut scores, mut summary, mut least) = (Vec::new(), Summary::default(), 1.0);
    for group in chain {
        let mut failure = None;
        for (name, test) in &group.tests {
            if least == 0.0 {
                break;
            }
            let trial = judge.judge_fairly(Arc::clone(test))?;
            summary.add(Summary::of(&trial));
            let share = trial.verdict.share().ok_or_else(|| unchecked(name, &trial))?;
            if share < least {
                (least, failure) = (share, Some((name.clone(), trial)));
            }
        }
        scores.push(GroupScore { share: least, failure });
    }
    Ok((scores, summary))
}

fn unchecked(name: &str, trial: &Trial) -> Error {
    let message = format!("the checker needs an answer to judge test {name}, which has none");
    let error = JuryError::new(message, &trial.test.input, Vec::new());
    let output = Some(trial.execution.run.stdout.clone());
    Error::from(JuryError { output, ..error }).help("give your own solution with --reference")
}
