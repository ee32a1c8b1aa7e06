//! The solution whose answers are trusted. It is often a brute force, too slow for large inputs.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::jury;
use crate::build::{Builder, Program};
use crate::diagnose::{Cause, Kind, sanitizer};
use crate::run::{Cutoffs, Ending, Job, Run, Stop, Workspace};
use crate::search::Trial;
use crate::{JuryError, Result, text};

/// An input of more words than this is taken to be slow for its length, whatever its values.
const LONG: usize = 1000;

/// On a long input it gets this share of its patience, and all of it again for each so many words.
/// That is ample for a solution in about linear time, and soon cuts off a quadratic one.
const BASE_SHARE: f64 = 0.4;
const WORDS_PER_PATIENCE: f64 = 4e5;

/// Short inputs are many, so the slow runs on them may add up to only so many times its patience.
const SLOW_SHARE: f64 = 0.1;
const SLOW_RUNS_IN_ALL: u32 = 3;

/// Arrays are seldom too short for fewer words than this, nor do numbers of fewer digits overflow.
const WORDS_WORTH_AN_AUDIT: usize = 50;
const DIGITS_WORTH_AN_AUDIT: usize = 10;

pub struct Reference {
    program: Program,
    patience: Duration,
    /// It may use the standard streams all the same.
    file_io: Option<String>,
    pace: Mutex<Pace>,
}

#[derive(Default)]
struct Pace {
    /// Its quickest run, which is how long it takes to start.
    start: Option<Duration>,
    /// What its slow runs on short inputs have taken.
    spent: Duration,
    /// It is not asked about inputs that are as large as one of these in both ways.
    too_slow: Vec<Size>,
}

#[derive(Clone, Copy)]
struct Size {
    words: usize,
    /// The length of the longest.
    digits: usize,
}

impl Reference {
    /// `patience` is about how long an efficient solution may take on the largest input.
    pub fn new(program: Program, patience: Duration, file_io: Option<String>) -> Self {
        Self { program, patience, file_io, pace: Mutex::default() }
    }

    pub(super) fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let size = Size::of(input);
        let is_within = |slow: &Size| size.words >= slow.words && size.digits >= slow.digits;
        if self.pace().too_slow.iter().any(is_within) {
            return Ok(None);
        }
        let is_long = size.words > LONG;
        let share = if is_long { BASE_SHARE + size.words as f64 / WORDS_PER_PATIENCE } else { 1.0 };
        let processor =
            2 * self.pace().start.unwrap_or(self.patience) + self.patience.mul_f64(share);
        // Only Linux tells sleep from work while a program runs.
        let cutoffs = Cutoffs { processor, asleep: 2 * processor, ..jury::generous_cutoffs() };
        let run = self.run(&self.program, input, cutoffs, |_| {})?;

        let is_too_slow = matches!(run.ending, Ending::Stopped(Stop::Time(_) | Stop::Memory))
            || jury::cause(&self.program, &run).is_some_and(|it| it.kind == Kind::OutOfMemory);
        let (mut pace, time) = (self.pace(), run.usage.processor);
        let slow = Size { digits: if is_long { 0 } else { size.digits }, ..size };
        let is_first_and_tiny = pace.start.is_none() && size.words <= 10 && size.digits <= 2;
        if is_too_slow && !is_first_and_tiny {
            pace.too_slow.push(slow);
            return Ok(None);
        } else if is_too_slow || !run.succeeded() {
            return Err(jury::failure("reference", &self.program, run, input).into());
        }
        let start = pace.start.map_or(time, |start| start.min(time));
        pace.start = Some(start);
        if !is_long && time > 2 * start + self.patience.mul_f64(SLOW_SHARE) {
            pace.spent += time;
            if pace.spent > SLOW_RUNS_IN_ALL * self.patience {
                pace.too_slow.push(slow);
            }
        }
        Ok(Some(text::without_mark(&run.stdout).to_vec()))
    }

    /// Before a program is blamed for a different answer: fails if the reference itself goes out
    /// of bounds or overflows on that input, as a brute force with short arrays or `int` does.
    pub fn audit(&self, builder: &Builder, trial: &Trial) -> Result<()> {
        let input = &trial.test.input;
        let is_doubtful = Size::of(input).words >= WORDS_WORTH_AN_AUDIT
            || Size::of(&trial.run.stdout).digits >= DIGITS_WORTH_AN_AUDIT;
        let source = self.program.source().filter(|_| trial.is_compared && is_doubtful);
        let Some(Ok(checked)) = source.and_then(|source| builder.build_checked(source)) else {
            return Ok(());
        };
        let cutoffs = Cutoffs { processor: self.patience, ..jury::generous_cutoffs() };
        let run =
            self.run(&checked, input, cutoffs, |job| sanitizer::report_everything(job, None))?;
        let mut causes = sanitizer::causes(&String::from_utf8_lossy(&run.stderr), source);
        causes.retain(|cause| cause.kind.is_bad_access() || cause.kind == Kind::Overflow);
        let Some(Cause { text, place, .. }) = causes.first() else { return Ok(()) };
        let line = place.as_ref().map(|it| format!(" on line {}", it.line)).unwrap_or_default();
        let message = format!("the reference {} failed{line}: {text}", self.program.name());
        Err(JuryError::new(message, input, Vec::new()).into())
    }

    fn run(
        &self,
        program: &Program,
        input: &[u8],
        cutoffs: Cutoffs,
        adjust: impl FnOnce(&mut Job),
    ) -> Result<Run> {
        let (workspace, file_io) = (Workspace::new(input)?, self.file_io.as_ref());
        if let Some(name) = file_io {
            workspace.write(format!("{name}.in"), input)?;
        }
        let mut run = program.run(&workspace, cutoffs, adjust)?;
        let output =
            file_io.and_then(|name| workspace.read(&format!("{name}.out"), cutoffs.output));
        if let Some(output) = output {
            run.stdout = output;
        } else if run.stdout.is_empty()
            && let Some(file) = workspace.files().iter().find(|file| !file.ends_with(".in"))
        {
            let message =
                format!("the reference {} wrote {file}, and printed nothing", program.name());
            return Err(JuryError::new(message, input, run.stderr).into());
        }
        Ok(run)
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Size {
    fn of(input: &[u8]) -> Self {
        let (words, digits) = text::words(input)
            .fold((0, 0), |(words, digits), word| (words + 1, word.len().max(digits)));
        Self { words, digits }
    }
}
