//! Marking programs on tests that are the same for all, and that can all be checked.

use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use super::precision::may_have_wrapped;
use super::{
    Budget, Group, Judge, Outcome, Overflow, Problem, Runner, Stress, Summary, Test, Trial,
};
use crate::diagnose::{Kind, Verdict};
use crate::{Error, JuryError, Result};

pub struct Exam<'a> {
    pub problem: &'a Problem,
    pub groups: Vec<Group>,
    /// The reference's first, on any test. It is a fault only if some program shows it to be.
    pub overflow: Option<Overflow>,
    /// Every test, with the smallest first.
    by_size: Vec<Arc<Test>>,
    /// The smallest on which the reference overflows, or seems to.
    first_overflow: Option<Arc<Test>>,
}

pub struct Score {
    pub points: f64,
    /// One for each group.
    pub groups: Vec<GroupScore>,
    pub summary: Summary,
}

pub struct GroupScore {
    /// Of its points. It is below 1 with no failure if a group that it depends on is to blame.
    pub share: f64,
    /// The first of its tests with the least share, and that test's name.
    pub failure: Option<(String, Trial)>,
}

impl<'a> Exam<'a> {
    /// Works out and audits every answer, and fails unless every test can be checked.
    pub fn new(problem: &'a Problem) -> Result<Self> {
        let groups = problem.inputs.groups()?;
        let tests: Vec<_> = groups.iter().flat_map(|group| &group.tests).collect();
        in_order(&tests, |(name, test)| refuse_unanswered(problem, name, test))?;
        problem.refuse_only_empty_answers()?;
        let overflows = in_order(&tests, |(_, test)| problem.audit(test))?;
        problem.refuse_lenience(tests.len())?;
        for group in groups.iter().filter(|group| group.points > 0.0) {
            let needed = group.includes.iter().map(|&at| &groups[at]).chain([group]);
            let tests = needed.flat_map(|it| &it.tests).map(|(_, test)| &**test);
            problem.refuse_free_points(&group.name, &Vec::from_iter(tests))?;
        }
        let overflow = overflows.into_iter().flatten().next().cloned();

        let mut by_size: Vec<_> = tests.into_iter().map(|(_, test)| Arc::clone(test)).collect();
        by_size.sort_by_cached_key(|test| (test.size(), test.input.len()));
        let overflows = |test: &&Arc<Test>| {
            test.overflows.get().is_some_and(|it| !it.is_empty())
                || matches!(problem.answer(test), Ok(Ok(answer)) if may_have_wrapped(&test.input, answer))
        };
        let first_overflow = by_size.iter().find(overflows).cloned();
        Ok(Self { problem, groups, overflow, by_size, first_overflow })
    }

    /// The outer error is for everyone: this program shows that the reference may be wrong. The
    /// inner one is for this program alone.
    pub fn score(&self, runner: &dyn Runner) -> Result<Result<Score>> {
        let judge = Judge { problem: self.problem, runner };
        let score = self.run(runner);
        for (_, trial) in
            score.iter().flat_map(|it| &it.groups).filter_map(|it| it.failure.as_ref())
        {
            judge.audit(trial, || self.by_size.iter().cloned())?;
        }
        if let (Ok(score), Some(test)) = (&score, &self.first_overflow) {
            self.refuse_shared_overflow(judge, test, score.summary.usual_time())?;
        }
        Ok(score)
    }

    /// For answers that are to be stored, where no program will show an overflow to be harmless.
    pub fn refuse_overflows(&self) -> Result<()> {
        for (_, test) in self.groups.iter().flat_map(|group| &group.tests) {
            self.problem.refuse_overflow(test)?;
        }
        self.problem.refuse_wrapped_answer(self.by_size.iter().cloned())
    }

    /// A trial that the program fails. If it passes every test, we search for one and add it.
    pub fn fail(&mut self, runner: &dyn Runner, budget: Budget) -> Result<Option<Trial>> {
        let mut failures = self.score(runner)??.groups.into_iter().filter_map(|it| it.failure);
        if let Some((_, trial)) = failures.next() {
            return Ok(Some(trial));
        }
        let judge = Judge { problem: self.problem, runner };
        let (_, Outcome::Failed(found)) = (Stress { judge, budget, on_phase: &|_| {} }).search()?
        else {
            return Ok(None);
        };
        let test = Arc::clone(&found.trial.test);
        let measures = self.problem.inputs.measure(&test).unwrap_or_default();
        let Some(group) = Group::first_for(&self.groups, &test.input, &measures) else {
            return Ok(None);
        };
        self.groups[group].tests.push((test.name(), test));
        Ok(Some(found.trial))
    }

    /// Two programs that overflow alike agree on a wrong answer.
    fn refuse_shared_overflow(
        &self,
        judge: Judge,
        test: &Arc<Test>,
        usual: Duration,
    ) -> Result<()> {
        if let Ok(trial) = judge.judge_checked(Arc::clone(test), usual, &[])?
            && !trial.verdict.is_failure()
            && trial.execution.has(Kind::Overflow)
        {
            judge.audit_overflows(test, || self.by_size.iter().cloned())?;
        }
        Ok(())
    }

    /// A score with no audit. Each round has the groups that depend only on those of earlier rounds.
    pub fn run(&self, runner: &dyn Runner) -> Result<Score> {
        let judge = Judge { problem: self.problem, runner };
        let mut scores: Vec<Option<GroupScore>> = self.groups.iter().map(|_| None).collect();
        let mut summary = Summary::default();
        while scores.iter().any(Option::is_none) {
            let ceiling = |index: usize| {
                let Group { includes, requires, .. } = &self.groups[index];
                let share = |&other: &usize| Some(scores[other].as_ref()?.share);
                let mut shares = (includes.iter().map(share))
                    .chain(requires.iter().map(|other| share(other).map(f64::floor)));
                Some((index, shares.try_fold(1.0, |least, share| Some(share?.min(least)))?))
            };
            let waiting = (0..scores.len()).filter(|&index| scores[index].is_none());
            let round: Vec<_> = waiting.filter_map(ceiling).collect();
            if round.is_empty() {
                return Err(Error::system("some groups depend on each other in a circle"));
            }
            let run = |&(index, most)| (index, run_group(judge, &self.groups[index], most));
            for (index, result) in round.par_iter().map(run).collect::<Vec<_>>() {
                let (score, usage) = result?;
                scores[index] = Some(score);
                summary.add(usage);
            }
        }
        let groups: Vec<_> = scores.into_iter().flatten().collect();
        let points =
            self.groups.iter().zip(&groups).map(|(it, score)| it.points * score.share).sum();
        Ok(Score { points, groups, summary })
    }
}

impl Score {
    /// With its test's name.
    pub fn first_failure(&self) -> Option<&(String, Trial)> {
        self.groups.iter().find_map(|group| group.failure.as_ref())
    }
}

/// On every core, but with the error of the first item that fails, and little work after that.
fn in_order<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let batches = items.chunks(rayon::current_num_threads());
    batches.flat_map(|batch| batch.par_iter().map(&work).collect::<Vec<_>>()).collect()
}

fn refuse_unanswered(problem: &Problem, name: &str, test: &Test) -> Result<()> {
    if problem.answer(test)?.is_err() && problem.oracle.needs_answers() {
        let why = format!("test {name} has no answer, so any output would get full marks");
        let help = match problem.rules.protocol.is_interactive() {
            true => "the interactor reads the answer, so store each test with a .ans file",
            false => {
                "give your own solution with --reference, or a .ans file beside each stored test"
            }
        };
        return Err(Error::usage(why, help));
    }
    Ok(())
}

/// It earns at most the share `most`, and stops at the first test that earns nothing.
fn run_group(judge: Judge, group: &Group, most: f64) -> Result<(GroupScore, Summary)> {
    let (mut score, mut summary) = (GroupScore { share: most, failure: None }, Summary::default());
    for (name, test) in &group.tests {
        if score.share == 0.0 {
            break;
        }
        let trial = judge.judge_fairly(Arc::clone(test))?;
        summary.add(Summary::of(&trial));
        let share = trial.verdict.share().ok_or_else(|| unchecked(name, &trial))?;
        if share < score.share {
            score = GroupScore { share, failure: Some((name.clone(), trial)) };
        }
    }
    Ok((score, summary))
}

fn unchecked(name: &str, trial: &Trial) -> Error {
    let help = match trial.verdict {
        Verdict::Unchecked(why) => why.help_with_interactor(),
        _ => None,
    };
    let cause = if help.is_none() { ", since that has no answer" } else { "" };
    let message = format!("the output on test {name} cannot be judged{cause}");
    let error = JuryError::new(message, &trial.test.input);
    let output = Some(trial.execution.run.stdout.clone());
    Error::from(JuryError { output, ..error })
        .help(help.unwrap_or("give your own solution with --reference"))
}
