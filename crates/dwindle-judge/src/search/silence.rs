//! An empty answer may be right, or it may come from a reference that has given up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use super::{Problem, Stage, Test};
use crate::sync::locked;
use crate::text::{self, is_blank};
use crate::{Error, JuryError, Result};

/// So many of the first tests show whether an answer can be empty.
const FIRST_TESTS: usize = 50;

/// No reference gives up on an input that is within both of these.
const TINY: Size = Size { items: 8, greatest: 20 };

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    items: usize,
    greatest: u128,
}

/// What the answers so far show.
#[derive(Default)]
pub(super) struct Silence {
    has_empty_answer: AtomicBool,
    has_other_answer: AtomicBool,
    /// Of the inputs that the reference has printed something for.
    largest_answered: Mutex<Size>,
    /// Of the first tests with an empty answer. It is zero if such an answer is surely meant.
    least_empty: OnceLock<Option<Size>>,
}

impl Size {
    pub fn of(Test { input, .. }: &Test) -> Self {
        Self { items: text::items(input), greatest: text::greatest(input) }
    }
}

impl Silence {
    pub fn note(&self, answer: &[u8]) {
        let seen = if is_blank(answer) { &self.has_empty_answer } else { &self.has_other_answer };
        seen.store(true, Ordering::Relaxed);
    }

    pub fn note_answered(&self, test: &Test) {
        let size = Size::of(test);
        let mut largest = locked(&self.largest_answered);
        *largest = size.max(*largest);
    }
}

impl Problem {
    pub(super) fn has_no_empty_answer(&self) -> Result<bool> {
        self.has_only(&self.silence.has_other_answer, &self.silence.has_empty_answer)
    }

    /// An empty output matches an empty answer, which shows nothing if there is no other.
    pub(super) fn refuse_only_empty_answers(&self) -> Result<()> {
        if self.has_only(&self.silence.has_empty_answer, &self.silence.has_other_answer)? {
            let why = "every answer is empty, so an empty program would pass";
            return Err(Error::usage(
                why,
                "see that the reference prints them, or that they are stored",
            ));
        }
        Ok(())
    }

    /// Fails if the reference prints nothing for this test, unless it prints something for an input
    /// as large as this one, or as one of the first tests whose answer is empty.
    pub(super) fn refuse_silence(&self, test: &Test) -> Result<()> {
        if test.stored_answer.is_some()
            || !self.oracle.are_answers_outputs()
            || !self.answer(test)?.as_deref().is_ok_and(is_blank)
        {
            return Ok(());
        }
        let size = Size::of(test);
        let least = self.least_empty()?.map_or(size, |it| it.min(size));
        if *locked(&self.silence.largest_answered) >= least {
            return Ok(());
        }
        let stages = [Stage::Stored, Stage::Medium, Stage::Largest];
        let later = stages.into_iter().flat_map(|it| self.inputs.tests(it, usize::MAX));
        for other in self.inputs.first(FIRST_TESTS).chain(later) {
            let other = other?;
            if Size::of(&other) >= least
                && self.answer(&other)?.as_ref().is_ok_and(|it| !is_blank(it))
            {
                return Ok(());
            }
        }
        let why = "the reference prints nothing for this input or any larger one";
        Err(Error::from(JuryError::new(why.into(), &test.input)).help(
            "it must not give up on large inputs, since we stop it if it is too slow; if an empty \
             answer is right, store such a test with a blank line as its answer",
        ))
    }

    /// Whether there are answers of one kind and none of the other. The first tests always count,
    /// so that a replay agrees with a search.
    fn has_only(&self, kind: &AtomicBool, other: &AtomicBool) -> Result<bool> {
        if !other.load(Ordering::Relaxed) {
            self.least_empty()?;
        }
        Ok(kind.load(Ordering::Relaxed) && !other.load(Ordering::Relaxed))
    }

    fn least_empty(&self) -> Result<Option<Size>> {
        if let Some(&least) = self.silence.least_empty.get() {
            return Ok(least);
        }
        let mut sizes = Vec::new();
        for test in self.inputs.first(FIRST_TESTS) {
            let test = test?;
            if self.answer(&test)?.as_deref().is_ok_and(is_blank) {
                let size = Size::of(&test);
                let is_meant = test.stored_answer.is_some()
                    || size.items <= TINY.items && size.greatest <= TINY.greatest;
                sizes.push(if is_meant { Size::default() } else { size });
            }
        }
        Ok(*self.silence.least_empty.get_or_init(|| sizes.into_iter().min()))
    }
}
