//! How long a brute force is waited for, and whether one that was cut off is slow or hangs.

use std::time::Duration;

use crate::text;

/// A solution in about linear time needs no more than this for each item, in any language.
const TIME_PER_ITEM: Duration = Duration::from_micros(10);

/// A run is slow if it takes more than that, and more than this share of the reference's time.
const QUICK_SHARE: f64 = 0.1;

/// Slow runs may add up to so many times the reference's time. From then on, each sets a limit.
const SLOW_RUNS_IN_ALL: u32 = 4;

/// Past a limit, it gets only the time of a quick run. After so many misses in a row it gets none.
const MOST_MISSES: usize = 3;

/// It hangs if it is cut off, and then misses none of so many inputs that are twice as large.
const PROOF_OF_A_HANG: usize = 30;

/// No brute force is slow on an input within this size.
const TINY: Size = Size { items: 8, bits: 2 };

/// An input of more items than this is long.
const LONG: usize = 1000;

pub struct Pace {
    time: Duration,
    /// Its quickest run, which is how long it takes to start.
    start: Option<Duration>,
    /// What its slow runs have taken.
    spent: Duration,
    limits: Vec<Limit>,
}

/// A size from which on the reference may be too slow.
struct Limit {
    size: Size,
    misses_in_a_row: usize,
    /// The input that it was cut off on, and how many larger ones it has answered since. There is
    /// none once slowness can explain that.
    suspect: Option<(Vec<u8>, usize)>,
}

#[derive(Clone, Copy)]
struct Size {
    /// Numbers, and characters of other words.
    items: usize,
    /// Of the greatest number.
    bits: u32,
}

/// The reference does not end on this input.
#[derive(Debug, PartialEq, Eq)]
pub struct Hang(pub Vec<u8>);

impl Pace {
    /// `time` is what one run may take, unless its input is long.
    pub fn new(time: Duration) -> Self {
        Self { time, start: None, spent: Duration::ZERO, limits: Vec::new() }
    }

    /// How long the reference may take on this input, if it is worth asking.
    pub fn allowance(&self, input: &[u8]) -> Option<Duration> {
        let size = Size::of(input);
        let reached = self.limits.iter().filter(|it| size.reaches(it.size) && !TINY.reaches(size));
        match reached.map(|limit| limit.misses_in_a_row).max() {
            None => Some(self.time.max(self.quick_time(size))),
            Some(MOST_MISSES..) => None,
            Some(_) => Some(self.quick_time(size)),
        }
    }

    pub fn answered(&mut self, input: &[u8], time: Duration) -> Result<(), Hang> {
        let size = Size::of(input);
        let is_slow = self.start.is_some() && time > self.quick_time(size);
        self.start = Some(self.start.map_or(time, |start| start.min(time)));
        if is_slow {
            self.spent += time;
            if self.spent > SLOW_RUNS_IN_ALL * self.time {
                self.limits.push(Limit::new(size, None));
            }
            return Ok(());
        }
        for limit in self.limits.iter_mut().filter(|limit| size.reaches(limit.size)) {
            if limit.misses_in_a_row < MOST_MISSES {
                limit.misses_in_a_row = 0;
            }
            if let Some((suspect, larger)) = &mut limit.suspect {
                *larger += usize::from(size.doubles(limit.size));
                if *larger >= PROOF_OF_A_HANG && self.spent.is_zero() {
                    return Err(Hang(suspect.clone()));
                }
            }
        }
        Ok(())
    }

    pub fn cut_off(&mut self, input: &[u8]) -> Result<(), Hang> {
        let size = Size::of(input);
        if TINY.reaches(size) {
            return Err(Hang(input.into()));
        }
        let mut is_new = true;
        for limit in self.limits.iter_mut().filter(|limit| size.reaches(limit.size)) {
            is_new = false;
            limit.misses_in_a_row += 1;
            limit.suspect.take_if(|_| size.doubles(limit.size));
        }
        if is_new {
            self.limits.push(Limit::new(size, Some(input)));
        }
        Ok(())
    }

    fn quick_time(&self, size: Size) -> Duration {
        let linear = TIME_PER_ITEM.mul_f64(size.items as f64);
        2 * self.start.unwrap_or_default() + linear.max(self.time.mul_f64(QUICK_SHARE))
    }
}

impl Limit {
    /// A long input is slow for its length, whatever its values, and is not worth another try.
    fn new(size: Size, suspect: Option<&[u8]>) -> Self {
        match size.items > LONG {
            true => {
                Self { size: Size { bits: 0, ..size }, misses_in_a_row: MOST_MISSES, suspect: None }
            }
            false => Self { size, misses_in_a_row: 0, suspect: suspect.map(|it| (it.into(), 0)) },
        }
    }
}

impl Size {
    fn of(input: &[u8]) -> Self {
        let numbers = text::words(input).filter_map(text::integer);
        let greatest = numbers.map(i128::unsigned_abs).max().unwrap_or(0);
        Self { items: text::items(input), bits: u128::BITS - greatest.leading_zeros() }
    }

    fn reaches(self, other: Self) -> bool {
        self.items >= other.items && self.bits >= other.bits
    }

    fn doubles(self, other: Self) -> bool {
        self.items >= 2 * other.items || other.items == 1 && self.bits >= 2 * other.bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIME: Duration = Duration::from_secs(2);

    fn list(len: usize, value: u64) -> Vec<u8> {
        format!("{len}\n{}\n", format!("{value} ").repeat(len)).into()
    }

    /// Goes through lists of rising length, for a reference that needs so many seconds. Gives the
    /// longest that it answered, and the time that it took in all.
    fn search(seconds: impl Fn(usize, u64) -> f64) -> Result<(usize, Duration), Hang> {
        let (mut pace, mut longest, mut total) = (Pace::new(TIME), 0, Duration::ZERO);
        for (len, value) in (1..200).flat_map(|len| [1000, 1, 20].map(|value| (len, value))) {
            let input = list(len, value);
            let Some(allowance) = pace.allowance(&input) else { continue };
            let time = Duration::from_secs_f64(0.001 + seconds(len, value).min(1e6));
            total += time.min(allowance);
            if time > allowance {
                pace.cut_off(&input)?;
            } else {
                pace.answered(&input, time)?;
                longest = len;
            }
        }
        Ok((longest, total))
    }

    #[test]
    fn a_slow_reference_is_soon_left_alone() {
        let exponential = search(|len, _| 2_f64.powi(len as i32) / 1e7).unwrap();
        let sudden = search(|len, _| if len > 40 { f64::INFINITY } else { 0.0 }).unwrap();
        assert_eq!([exponential.0, sudden.0], [24, 40]);
        assert!(exponential.1.max(sudden.1) < 7 * TIME, "{exponential:?} {sudden:?}");
    }

    #[test]
    fn one_that_is_slow_only_on_some_inputs_is_not_blamed() {
        let by_value = |_, value| if value > 500 { f64::INFINITY } else { 0.0 };
        assert_eq!(search(by_value).unwrap().0, 199);
        let exits_early =
            |len, _| if len < 16 { (1..=len).product::<usize>() as f64 / 1e8 } else { 0.0 };
        assert!(search(exits_early).is_ok());
    }

    #[test]
    fn one_that_hangs_on_a_tiny_input_or_only_at_one_length_has_failed() {
        let hang = |stuck: fn(usize, u64) -> bool| {
            search(|len, value| if stuck(len, value) { f64::INFINITY } else { 0.0 }).unwrap_err().0
        };
        assert_eq!(hang(|len, _| len >= 2), list(2, 1));
        assert_eq!(hang(|len, value| len == 4 && value == 20), list(4, 20));
        assert!(hang(|len, _| len == 17).starts_with(b"17\n"));
    }

    #[test]
    fn a_long_word_is_a_long_input() {
        let mut pace = Pace::new(TIME);
        for _ in 0..=MOST_MISSES {
            pace.cut_off(&b"ab".repeat(50)).unwrap();
        }
        assert!(
            pace.allowance(&b"ab".repeat(50)).is_none()
                && pace.allowance(&b"ab".repeat(49)).is_some()
        );
    }
}
