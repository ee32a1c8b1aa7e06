//! The time and memory that a program is held to.

use std::time::Duration;

use dwindle_kit::problem::contest::{Contest, Resources};

use super::process::{Cutoffs, Timer};
use super::program::Source;

pub const MEGABYTE: u64 = 1 << 20;

/// Every thread reserves a stack of the full size, which fails past the machine's memory.
const LARGEST_STACK: u64 = 4 << 30;

/// Output is a flood past so many bytes, and so many more for each number that is due.
const SPARE_OUTPUT: usize = 1 << 20;
const OUTPUT_PER_NUMBER: usize = 32;

/// Limits that the user has set in place of the judge's.
#[derive(Clone, Copy)]
pub struct Overrides {
    pub clock: Option<Duration>,
    pub processor: Option<Duration>,
    pub megabytes: Option<u64>,
}

/// The limits for one program on one input. Sizes are in bytes.
#[derive(Clone, Copy)]
pub struct Quota {
    pub clock: Option<Duration>,
    pub processor: Option<Duration>,
    pub memory: Option<u64>,
    pub stack: u64,
    pub output: usize,
}

impl Overrides {
    /// For an input of `len` values. A command, which has no source, may be in any language.
    pub fn quota(self, contest: &Contest, source: Option<&Source>, len: usize) -> Quota {
        let is_contest_size = len <= contest.limits.len;
        let is_native = source.is_some_and(|source| source.language.is_native);
        let Resources { time, megabytes } = match is_native && is_contest_size {
            true => contest.native_resources,
            false => contest.other_resources,
        };
        let memory = self.megabytes.unwrap_or(megabytes).saturating_mul(MEGABYTE);
        Quota {
            clock: self.clock,
            processor: self.processor.or(self.clock.is_none().then_some(time)),
            memory: (is_contest_size || self.megabytes.is_some()).then_some(memory),
            stack: memory.min(LARGEST_STACK),
            output: SPARE_OUTPUT + OUTPUT_PER_NUMBER * len,
        }
    }

    pub fn stack(self, contest: &Contest, source: &Source) -> u64 {
        self.quota(contest, Some(source), 1).stack
    }
}

impl Quota {
    pub fn time(&self, timer: Timer) -> Option<Duration> {
        match timer {
            Timer::Clock => self.clock,
            Timer::Processor => self.processor,
            // The guard against a program that sleeps or blocks, where no clock is one.
            Timer::Asleep => {
                let guard = |processor| 2 * processor + Duration::from_secs(1);
                self.processor.filter(|_| self.clock.is_none()).map(guard)
            }
        }
    }

    /// The one by which times are reported.
    pub fn timer(&self) -> Timer {
        if self.processor.is_some() { Timer::Processor } else { Timer::Clock }
    }

    /// A run may go on past its limits, so that a report can say by how much it missed them.
    pub fn cutoffs(&self) -> Cutoffs {
        let half_again = |time: Duration| time * 3 / 2;
        Cutoffs {
            clock: self.clock.map(half_again),
            processor: self.processor.map(half_again),
            asleep: self.time(Timer::Asleep),
            memory: self.memory.map(|bytes| bytes.saturating_mul(2)),
            stack: Some(self.stack),
            output: self.output,
        }
    }
}
