//! Either method, one step at a time.

use std::fmt;
use std::iter::FusedIterator;

use fearless_simd::dispatch;

use super::remainders::Remainders;
use super::unused::{Unused, height_for};
use super::{Error, Method, check_len};
use crate::backend;

/// A value takes its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The position, from 0.
    pub position: usize,
    /// The value, in `1..=n`.
    pub value: u32,
}

/// The steps of a method, in O(log n) each. It ends after n steps, or after the first error. With
/// sums far above any that are possible, the error of [`Method::RangeMin`] can take O(n log n).
///
/// ```
/// use dwindle::restore::{Method, Trace};
///
/// let mut trace = Trace::new(&[0, 1, 1], Method::RangeMin)?;
/// let step = trace.next().unwrap()?;
/// assert_eq!((step.position, step.value), (0, 1));
/// assert_eq!(trace.remainder(2), Some(0));
/// assert!(!trace.is_unused(1));
/// # Ok::<(), dwindle::restore::Error>(())
/// ```
#[derive(Clone)]
pub struct Trace<'a> {
    sums: &'a [u64],
    state: State<'a>,
    placed: usize,
    is_stuck: bool,
}

#[derive(Clone)]
enum State<'a> {
    Fast(Unused),
    RangeMin(Remainders<'a>),
}

impl<'a> Trace<'a> {
    /// The state before the first step. O(n).
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_LEN`](crate::MAX_LEN) sums.
    pub fn new(sums: &'a [u64], method: Method) -> Result<Self, Error> {
        check_len(sums)?;
        let state = match method {
            Method::Fast => State::Fast(Unused::new(height_for(sums.len()), sums.len())),
            Method::RangeMin => State::RangeMin(Remainders::new(sums)),
        };
        Ok(Self { sums, state, placed: 0, is_stuck: false })
    }

    /// Whether `value` is one of `1..=n` and has no position yet. O(1).
    pub fn is_unused(&self, value: u32) -> bool {
        match &self.state {
            State::Fast(unused) => unused.contains(value),
            State::RangeMin(_) => (self.placed + 1..=self.sums.len()).contains(&(value as usize)),
        }
    }

    /// The sum at `position`, less the values placed to its left; or `None` once the position is
    /// filled. Only impossible sums fall below zero. O(log n).
    ///
    /// # Panics
    ///
    /// If `position >= n`.
    #[track_caller]
    pub fn remainder(&self, position: usize) -> Option<i128> {
        let sum = self.sums[position];
        match &self.state {
            State::Fast(_) => (position + self.placed < self.sums.len()).then_some(sum.into()),
            State::RangeMin(remainders) => remainders.get(position),
        }
    }

    fn step(&mut self) -> Result<Step, Error> {
        match &mut self.state {
            State::Fast(unused) => dispatch!(backend::level(), simd => {
                let position = self.sums.len() - 1 - self.placed;
                let value = unused.take_by_sum(simd, self.sums[position]);
                Ok(Step { position, value: value.ok_or(Error::NoValueFits { position })? })
            }),
            State::RangeMin(remainders) => {
                let value = self.placed as u32 + 1;
                let position = dispatch!(backend::level(), simd => remainders.place(simd, value))?;
                Ok(Step { position, value })
            }
        }
    }
}

impl Iterator for Trace<'_> {
    type Item = Result<Step, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_stuck || self.placed == self.sums.len() {
            return None;
        }
        let step = self.step();
        match step {
            Ok(_) => self.placed += 1,
            Err(_) => self.is_stuck = true,
        }
        Some(step)
    }
}

impl FusedIterator for Trace<'_> {}

impl fmt::Debug for Trace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace")
            .field("sums", &self.sums)
            .field("placed", &self.placed)
            .finish_non_exhaustive()
    }
}
