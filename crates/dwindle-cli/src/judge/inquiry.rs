//! A whole stress test: search, shrink and diagnose.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dwindle_kit::cases::{Case, Plan, Solved};

use super::diagnosis::Examiner;
use super::reduction::Reduction;
use super::search::{self, Budget, Tally};
use super::trial::{Fault, Finding, Judge, Verdict};
use super::{Halt, flaw};
use crate::io::Progress;
use crate::io::interrupt::{self, Hold};

pub struct Inquiry<'a> {
    pub judge: Judge<'a>,
    /// The user's, for the compiler.
    pub flags: &'a [String],
    pub plan: Plan,
    pub budget: Budget,
    pub shrink_time: Duration,
}

pub struct Conclusion {
    pub tally: Tally,
    pub culprit: Option<Culprit>,
}

/// The smallest failing input that was found.
pub struct Culprit {
    pub finding: Finding,
    /// The case that failed first, unless the user gave the input.
    pub origin: Option<Case>,
    pub is_shrunk: bool,
    /// Ctrl-C from the shrinking on waits for the report, since there is something to tell.
    _hold: Hold,
}

impl Inquiry<'_> {
    /// Tries the given input alone, or else searches.
    pub fn run(mut self, given: Option<Arc<Solved>>) -> Result<Conclusion, Halt> {
        let (judge, mut tally) = (self.judge, Tally::default());
        let first = match given.clone() {
            Some(solved) => {
                let verdict = stage("running", || judge.judge_fairly(solved))?;
                tally.count(verdict, None).map(|finding| (None, finding))
            }
            None => stage("searching", || {
                search::search(&judge, &mut self.plan, self.budget, &mut tally)
            })?
            .map(|(case, finding)| (Some(case), finding)),
        };
        let culprit = match first {
            Some((origin, finding)) => {
                let mut culprit = self.shrink(finding, origin, &|solved| judge.judge(solved));
                tally.measure(&culprit.finding.trial, origin.filter(|_| !culprit.is_shrunk));
                // The finding is worth telling, whatever becomes of this.
                let _ = stage("diagnosing", || self.find_the_cause(&mut culprit.finding));
                Some(culprit)
            }
            None => self.look_beneath(given, &mut tally)?,
        };
        Ok(Conclusion { tally, culprit })
    }

    fn shrink(
        &mut self,
        first: Finding,
        origin: Option<Case>,
        judge: &dyn Fn(Arc<Solved>) -> Result<Verdict, Halt>,
    ) -> Culprit {
        let (_hold, unshrunk) = (interrupt::hold(), Arc::clone(&first.trial.solved));
        let fresh = match origin {
            Some(Case::Generated(recipe)) => self.plan.tiny(recipe),
            _ => Vec::new(),
        };
        let (contest, least) = (self.judge.contest, self.plan.limits().values.least);
        let reduction = Reduction { contest, judge, least, time: self.shrink_time };
        let finding = stage("found a fault; shrinking", || reduction.run(first, fresh));
        Culprit {
            is_shrunk: !Arc::ptr_eq(&finding.trial.solved, &unshrunk),
            finding,
            origin,
            _hold,
        }
    }

    fn find_the_cause(&self, Finding { trial, fault }: &mut Finding) -> Result<(), Halt> {
        let Some(examiner) = Examiner::new(self.judge, self.flags)? else { return Ok(()) };
        // A flaw that makes a loop endless shows early, and mere slowness would never show.
        let is_slow = matches!(fault, Fault::TimeOut(_));
        let usual = if is_slow { Duration::ZERO } else { trial.run.usage.processor };
        let checked = examiner.examine(Arc::clone(&trial.solved), usual)?;
        trial.flaws = flaw::first_few([&checked.trial().flaws[..], &trial.flaws].concat());
        Ok(())
    }

    /// Right answers can hide flaws. The samples show some, and the largest inputs the others.
    fn look_beneath(
        &mut self,
        given: Option<Arc<Solved>>,
        tally: &mut Tally,
    ) -> Result<Option<Culprit>, Halt> {
        let examiner = stage("building with checks", || Examiner::new(self.judge, self.flags))?;
        let Some(examiner) = examiner else { return Ok(None) };
        let usual = tally.slowest.map(|slowest| slowest.usage.processor).unwrap_or_default();
        let examine = |solved| examiner.examine(solved, usual);

        let contest = self.judge.contest;
        let samples = self.plan.samples();
        let inputs: Box<dyn Iterator<Item = _>> = match given {
            Some(solved) => Box::new([(None, solved)].into_iter()),
            None => {
                Box::new([&samples[..], &self.plan.largest()].concat().into_iter().map(|case| {
                    (Some(case), Arc::new(Solved::generated(contest, case.instance(contest))))
                }))
            }
        };
        let start = Instant::now();
        for (index, (case, solved)) in inputs.enumerate() {
            match stage("diagnosing", || examine(solved))? {
                Verdict::Accepted(trial) => tally.note_flaws(trial),
                Verdict::Rejected(finding) => {
                    return Ok(Some(self.shrink(finding, case, &examine)));
                }
            }
            if index >= samples.len() && start.elapsed() > self.budget.time / 4 {
                break;
            }
        }
        Ok(None)
    }
}

/// Someone else's program can be slow on any input, so every stage counts as large.
pub fn stage<T>(label: &'static str, work: impl FnOnce() -> T) -> T {
    Progress::during(label, usize::MAX, work)
}
