//! Dead ends. The innermost row that meets one is made again, and then the row around it.

use super::Maker;
use crate::error::{Error, Span};
use crate::expression::{Expression, NoValue, Undefined};
use crate::style::Spread;
use crate::syntax::LARGEST_INPUT;
use crate::variable::Slot;

/// The first retry has uniform values, in case the style is at fault. Later ones also lower the
/// count that was too large, and stray from the style more and more.
const RETRIES: [Spread; 10] = [
    Spread { values: i64::MAX, counts: 0 },
    Spread { values: 0, counts: 0 },
    Spread { values: 1, counts: 0 },
    Spread { values: 8, counts: 0 },
    Spread { values: 1000, counts: 1 },
    Spread { values: i64::MAX, counts: 0 },
    Spread { values: 30, counts: 2 },
    Spread { values: i64::MAX, counts: 2 },
    Spread { values: i64::MAX, counts: 4 },
    Spread { values: i64::MAX, counts: 8 },
];

/// Retries stop when the work passes a fixed amount and a multiple of the input's size.
const FIXED_WORK: u64 = 200_000;
const WORK_FOR_EACH_VALUE: u64 = 32;
const WORK_OF_A_RETRY: u64 = 20;

pub type Outcome<T> = Result<T, Failure>;

pub enum Failure {
    /// What stands at `span` cannot follow the values that were chosen. With `cap`, it may if that
    /// count is no greater.
    DeadEnd {
        span: Span,
        cap: Option<(Slot, i64)>,
    },
    Error(Error),
}

/// In elements, rows and vertices. A row's elements count again.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    /// Of the input so far.
    size: i64,
    greatest_size: i64,
    /// With all that was made and undone.
    pub work: u64,
}

/// What it takes to undo a row.
pub struct Checkpoint {
    text: usize,
    size: i64,
    totals: Vec<i128>,
    open_repeats: usize,
    key: Option<usize>,
}

impl Failure {
    pub fn dead_end(span: &Span) -> Self {
        Self::DeadEnd { span: span.clone(), cap: None }
    }
}

impl From<NoValue> for Failure {
    fn from(no_value: NoValue) -> Self {
        match no_value.why {
            Undefined::NoSuchElement => Self::dead_end(&no_value.span),
            _ => Self::Error(no_value.into()),
        }
    }
}

pub fn too_large(span: Span) -> Error {
    let message =
        format!("with this, an input can have more than {LARGEST_INPUT} numbers and characters");
    Error::new(span, message).help("lower the bounds of the counts")
}

impl Maker<'_> {
    pub(super) fn retrying<T>(
        &mut self,
        mut make: impl FnMut(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let (checkpoint, spread, caps) = (self.checkpoint(), self.style.spread, self.caps.len());
        let mut outcome = make(self);
        for (turn, wider) in RETRIES.iter().enumerate() {
            let Err(Failure::DeadEnd { cap, .. }) = &outcome else { break };
            let allowed = FIXED_WORK + WORK_FOR_EACH_VALUE * self.budget.greatest_size as u64;
            if self.budget.work + self.scope.effort.looks > allowed {
                break;
            }
            self.budget.work += WORK_OF_A_RETRY;
            self.caps.extend(cap.filter(|_| turn > 0));
            self.style.spread = Spread {
                values: spread.values.max(wider.values),
                counts: spread.counts.max(wider.counts),
            };
            self.undo(&checkpoint);
            outcome = make(self);
        }
        self.style.spread = spread;
        self.caps.truncate(caps);
        outcome
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            text: self.text.len(),
            size: self.budget.size,
            totals: self.scope.totals.clone(),
            open_repeats: self.scope.rows_left.len(),
            key: self.scope.key.as_ref().map(Vec::len),
        }
    }

    pub(super) fn undo(&mut self, checkpoint: &Checkpoint) {
        self.text.truncate(checkpoint.text);
        self.budget.size = checkpoint.size;
        self.scope.totals.clone_from(&checkpoint.totals);
        self.scope.rows_left.truncate(checkpoint.open_repeats);
        self.scope.key = self.scope.key.take().zip(checkpoint.key).map(|(mut key, len)| {
            key.truncate(len);
            key
        });
    }

    /// The value of a length or a count. The description's check tries only the extremes, so the
    /// limit on the input's size is kept here too.
    pub(super) fn reserve(&mut self, count: &Expression) -> Outcome<usize> {
        let len = count.value(&self.scope.known)?;
        if len < 0 {
            return Err(Failure::dead_end(&count.span));
        } else if len > 2 * LARGEST_INPUT - self.budget.size {
            return Err(Failure::Error(too_large(count.span.clone())));
        }
        self.budget.size += len;
        self.budget.greatest_size = self.budget.greatest_size.max(self.budget.size);
        self.budget.work += len as u64;
        Ok(len as usize)
    }

    /// A dead end at which only `reached` of `len` things could be made. It caps the last number
    /// in their count, in proportion.
    pub(super) fn stuck(
        &self,
        span: &Span,
        count: &Expression,
        reached: usize,
        len: usize,
    ) -> Failure {
        let counts =
            count.term.variables().filter(|&slot| self.scope.variables[slot].role.is_count());
        let cap = counts.max().filter(|_| reached > 0).map(|slot| {
            (
                slot,
                (self.scope.known.values[slot].low * reached as i128 / len.max(1) as i128) as i64,
            )
        });
        Failure::DeadEnd { span: span.clone(), cap }
    }
}
