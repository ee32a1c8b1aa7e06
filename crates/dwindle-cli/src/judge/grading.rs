//! Scoring many programs on the groups of a suite, a core to each.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use dwindle_kit::Diagnostic;
use dwindle_kit::cases::{Solved, Test};
use dwindle_kit::problem::contest::{Contest, Group};

use super::program::Source;
use super::quota::Overrides;
use super::search::Tally;
use super::trial::{Fault, Judge};
use super::{Halt, flaw};
use crate::failure::Failure;
use crate::io::Progress;

pub struct Exam {
    contest: &'static Contest,
    /// Each with its name and its group.
    tests: Vec<(String, &'static Group, Arc<Solved>)>,
    overrides: Overrides,
    flags: Vec<String>,
}

pub enum Grade {
    Scored(Box<Score>),
    Unbuilt(Diagnostic),
    /// Through no fault of the program's.
    Unjudged(Diagnostic),
}

#[derive(Default)]
pub struct Score {
    pub points: u32,
    /// With the name of its test.
    pub first_fault: Option<(String, Fault)>,
    pub tally: Tally,
}

impl Exam {
    pub fn new(
        contest: &'static Contest,
        tests: Vec<Test>,
        overrides: Overrides,
        flags: Vec<String>,
    ) -> Self {
        let tests = tests.into_iter().map(|test| (test.name(), test.group, Arc::new(test.solved)));
        Self { contest, tests: tests.collect(), overrides, flags }
    }

    /// The grades, in the order of the files.
    pub fn grade_all(&self, files: &[PathBuf]) -> Result<Vec<Grade>, Failure> {
        let (next, progress) = (AtomicUsize::new(0), Progress::of_items("grading", files.len()));
        let work = || {
            let mut graded = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(file) = files.get(index) else { return graded };
                graded.push((index, self.grade(file)));
                progress.count_one();
            }
        };
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let mut graded: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> = (0..cores.min(files.len())).map(|_| scope.spawn(work)).collect();
            let joined = workers.into_iter().map(|worker| worker.join());
            joined
                .flat_map(|graded| graded.unwrap_or_else(|why| panic::resume_unwind(why)))
                .collect()
        });
        graded.sort_by_key(|&(index, _)| index);
        graded.into_iter().map(|(_, grade)| grade).collect()
    }

    fn grade(&self, file: &Path) -> Result<Grade, Failure> {
        match self.score(file) {
            Ok(score) => Ok(Grade::Scored(Box::new(score))),
            Err(Halt::Unbuilt { diagnostic, log }) => {
                Ok(Grade::Unbuilt(Diagnostic::new(flaw::gist(&log, &diagnostic.to_string()))))
            }
            Err(Halt::Unrunnable(why) | Halt::Failed(Failure::Run(why))) => {
                Ok(Grade::Unjudged(why))
            }
            Err(Halt::Failed(failure)) => Err(failure),
            Err(Halt::Interrupted) => Err(Failure::run("interrupted")),
        }
    }

    fn score(&self, file: &Path) -> Result<Score, Halt> {
        let Self { contest, overrides, .. } = *self;
        let source =
            Source::new(file.into()).map_err(|why| Halt::Unrunnable(Diagnostic::new(why)))?;
        let folder = super::scratch()?;
        let source = source.copied_to(&folder)?;
        let program = &source.build(&self.flags, overrides.stack(contest, &source))?;
        let judge = Judge { contest, program, overrides, is_diagnosing: false, is_isolating: true };

        let mut score = Score::default();
        'groups: for tests in self.tests.chunk_by(|a, b| a.1.name == b.1.name) {
            for (name, _, solved) in tests {
                let verdict = judge.judge_fairly(Arc::clone(solved))?;
                if let Some(finding) = score.tally.count(verdict, None) {
                    score.first_fault.get_or_insert((name.clone(), finding.fault));
                    continue 'groups;
                }
            }
            score.points += tests[0].1.points;
        }
        Ok(score)
    }
}
