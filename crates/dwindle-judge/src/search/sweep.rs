//! Trying a stage's tests on every core, with the result that one core would give.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use rayon::prelude::*;

use super::allowance::{Allowance, Class, Until};
use super::{Coverage, Cut, Draw, Fingerprint, Inputs, Stage, Summary, Test, Trial};
use crate::diagnose::Verdict;
use crate::sync::locked;
use crate::{Result, run};

/// Of the medium tests, one in so many is tried whatever the time.
const THINNEST: usize = 4;

/// A program that fails by chance needs many plain runs to fail again. They may take so much
/// processor time.
const CONFIRMING_TIME: Duration = Duration::from_secs(2);

/// Runs one test, or gives nothing for one that is of no interest.
pub type Attempt<'a> = dyn Fn(Arc<Test>) -> Result<Option<Trial>> + Sync + 'a;

/// Remembers the inputs that showed no failure, so that none is run twice.
pub struct Sweeper<'a> {
    inputs: &'a dyn Inputs,
    /// Whether small tests are screened, and run plainly only if that does not pass them.
    screens: bool,
    /// Screening ends once a fork has failed where plain runs do not.
    has_misled: AtomicBool,
    /// The first such failure that was a crash or a wrong output.
    unconfirmed: OnceLock<Arc<Trial>>,
    /// Whether a test was passed over for lack of time.
    has_left_out: bool,
    /// Whether any input was made and kept, even one that is stored too.
    has_made_input: AtomicBool,
    /// The hashes of the stored tests' inputs, which need not run again if they are made too.
    stored_inputs: Mutex<HashSet<blake3::Hash>>,
    tried: HashMap<Fingerprint, Stage>,
    pub summary: Summary,
}

enum Step {
    Skipped,
    /// For lack of time.
    LeftOut,
    Dropped(Box<Summary>),
    Tried(Fingerprint, Box<Summary>),
    Failed(Box<Trial>),
}

/// The first turn at which each input was drawn.
type FirstTurns = Mutex<HashMap<Fingerprint, usize>>;

impl<'a> Sweeper<'a> {
    pub fn new(inputs: &'a dyn Inputs) -> Self {
        let (has_misled, unconfirmed, has_made_input, stored_inputs, tried, summary) =
            Default::default();
        Self {
            inputs,
            screens: false,
            has_misled,
            unconfirmed,
            has_left_out: false,
            has_made_input,
            stored_inputs,
            tried,
            summary,
        }
    }

    pub fn screening(self) -> Self {
        Self { screens: true, ..self }
    }

    /// The first of a stage's tests that fails.
    pub fn sweep(
        &mut self,
        stage: Stage,
        until: Until,
        attempt: &Attempt,
    ) -> Result<Option<Trial>> {
        self.resume(stage, &mut (0..usize::MAX), until, attempt)
    }

    /// The same for some of its turns. `turns` is left with those after the last one tried.
    pub fn resume(
        &mut self,
        stage: Stage,
        turns: &mut Range<usize>,
        until: Until,
        attempt: &Attempt,
    ) -> Result<Option<Trial>> {
        let (end, mut has_left_out) = (turns.end.min(self.inputs.len(stage)), false);
        let steps = self.steps(stage, turns.start..end, until, attempt);
        self.summary.unconfirmed = self.unconfirmed.get().cloned();
        self.summary.cuts.retain(|cut| cut.stage != stage || cut.is_checked);
        for (turn, step) in steps {
            turns.start = turn + 1;
            match step? {
                Step::Tried(fingerprint, summary) if !self.tried.contains_key(&fingerprint) => {
                    self.tried.insert(fingerprint, stage);
                    self.summary.add(*summary)
                }
                Step::Dropped(summary) => self.summary.add(*summary),
                Step::Tried(..) | Step::Skipped => {}
                Step::LeftOut => has_left_out = true,
                Step::Failed(trial) => return Ok(Some(*trial)),
            }
        }
        self.has_left_out |= has_left_out;
        if turns.start < end || has_left_out {
            let after = self.tried.values().filter(|&&it| it == stage).count();
            self.summary.cuts.push(Cut { stage, is_checked: false, after });
        }
        Ok(None)
    }

    /// Whether every small test was drawn. `turns` are those that are left.
    pub fn has_drawn_all(&self, turns: &Range<usize>) -> bool {
        turns.start > 0 && turns.start == self.inputs.len(Stage::Small) && !self.has_left_out
    }

    /// Whether stored tests are all that was checked, though other inputs were due.
    pub fn has_checked_only_stored(&self) -> bool {
        let Summary { has_accepted_made_input, too_slow, .. } = &self.summary;
        let are_others_due = too_slow.inputs > 0 || !self.has_made_input.load(Ordering::Relaxed);
        self.inputs.len(Stage::Small) > 0 && !has_accepted_made_input && are_others_due
    }

    /// In order. Tests start in order too, so all that come before a failure are finished.
    fn steps(
        &mut self,
        stage: Stage,
        turns: Range<usize>,
        until: Until,
        attempt: &Attempt,
    ) -> Vec<(usize, Result<Step>)> {
        let len = self.inputs.len(stage);
        // The turns before `certain` are taken whatever the time.
        let (order, certain) = match stage {
            Stage::Medium => (thinning(len), len.div_ceil(THINNEST)),
            _ => (Vec::new(), turns.start + 1),
        };
        let (is_over, allowance) = (AtomicBool::new(false), Allowance::new(until));
        let is_due = |&turn: &usize| {
            !is_over.load(Ordering::Relaxed) && (turn < certain || allowance.has_time())
        };

        let first_turns = FirstTurns::default();
        let steps = turns.take_while(is_due).fuse().par_bridge().map(|turn| {
            let index = order.get(turn).copied().unwrap_or(turn);
            // It is decided only once whether there is time, so that a failure is always run again.
            let admission = OnceCell::new();
            let step = || {
                let draw = self.inputs.draw(stage, index)?;
                let (_, is_admitted) = admission.get_or_init(|| {
                    let class = match (&draw, stage) {
                        (Draw::Test(test), Stage::Small) => Class::of(&test.input),
                        _ => Class::Other,
                    };
                    (class, turn < certain || allowance.is_within_share(class))
                });
                match is_admitted {
                    true => self.step(draw, turn, &first_turns, attempt),
                    false => Ok(Step::LeftOut),
                }
            };
            let screens = self.screens && stage == Stage::Small;
            let (step, time) = run::metered(|| if screens { self.screened(step) } else { step() });
            allowance.charge(admission.get().map_or(Class::Other, |&(class, _)| class), time);
            is_over.fetch_or(ends_sweep(&step), Ordering::Relaxed);
            (turn, step)
        });
        let mut steps: Vec<_> = steps.collect();
        steps.sort_by_key(|&(turn, _)| turn);
        self.summary.spent += allowance.spent();
        steps
    }

    /// A fork can only pass a test. If it fails, plain runs decide.
    fn screened(&self, step: impl Fn() -> Result<Step>) -> Result<Step> {
        if self.has_misled.load(Ordering::Relaxed) {
            return step();
        }
        let forked = run::screen(&step);
        if !ends_sweep(&forked) {
            return forked;
        }
        let mut spent = Duration::ZERO;
        loop {
            let (plain, time) = run::metered(&step);
            spent += time;
            if ends_sweep(&plain) {
                return plain;
            } else if spent >= CONFIRMING_TIME || !matches!(plain, Ok(Step::Tried(..))) {
                self.has_misled.store(true, Ordering::Relaxed);
                // Limits are on plain runs, but a wrong output may have been the program's own.
                if let Ok(Step::Failed(trial)) = forked
                    && !matches!(trial.verdict, Verdict::Exceeded(_))
                {
                    self.unconfirmed.get_or_init(|| trial.into());
                }
                return plain;
            }
        }
    }

    fn step(
        &self,
        draw: Draw,
        turn: usize,
        first_turns: &FirstTurns,
        attempt: &Attempt,
    ) -> Result<Step> {
        let test = match draw {
            Draw::Test(test) => test,
            Draw::Dropped(measures, why) => {
                let (dropped, first_drop) = (Coverage::of(&measures), Some(why));
                return Ok(Step::Dropped(
                    Summary { dropped, first_drop, ..Summary::default() }.into(),
                ));
            }
        };
        let fingerprint = test.fingerprint();
        if test.is_stored() {
            locked(&self.stored_inputs).insert(fingerprint.input);
        } else {
            self.has_made_input.store(true, Ordering::Relaxed);
            if locked(&self.stored_inputs).contains(&fingerprint.input) {
                return Ok(Step::Skipped);
            }
        }
        let mut first_turns = locked(first_turns);
        let is_repeat = *first_turns.entry(fingerprint).or_insert(turn) < turn;
        drop(first_turns);
        if is_repeat || self.tried.contains_key(&fingerprint) {
            return Ok(Step::Skipped);
        }
        Ok(match attempt(Arc::new(test))? {
            Some(trial) if trial.verdict.is_failure() => Step::Failed(trial.into()),
            Some(trial) => Step::Tried(fingerprint, Summary::of(&trial).into()),
            None => Step::Skipped,
        })
    }
}

fn ends_sweep(step: &Result<Step>) -> bool {
    matches!(step, Ok(Step::Failed(_)) | Err(_))
}

/// Indices in several rising passes, so that a lack of time thins the sizes and drops no range of
/// them. The first pass ends with the last index.
fn thinning(len: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..len).collect();
    order.sort_by_key(|index| ((len - 1 - index) % THINNEST).reverse_bits());
    order
}
