//! The range-min method's state: what is left of each sum.

use super::Error;
use crate::RangeMin;

/// Each sum, less the values placed so far to its left.
///
/// When the values below v are placed, v's own remainder is zero, and every open position to its
/// right still lacks at least v. So v stands at the rightmost zero.
#[derive(Clone)]
pub(super) struct Remainders(RangeMin);

/// Stands for a filled position. All values together add up to less than 2^59, so subtracting them
/// never brings it down to `MOST`.
const FILLED: i64 = i64::MAX;

/// Larger sums are cut to this, which changes no verdict: it too can never reach zero.
const MOST: i64 = 1 << 62;

impl Remainders {
    pub fn new(sums: &[u64]) -> Self {
        Self(sums.iter().map(|&sum| i64::try_from(sum).map_or(MOST, |sum| sum.min(MOST))).collect())
    }

    /// Places `value`, the least unplaced one, and returns its position.
    pub fn place(&mut self, value: u32) -> Result<usize, Error> {
        let (position, least) = self.0.rightmost_min(..).expect("a position is still open");
        if least != 0 {
            return Err(Error::NoPositionFits { value, position });
        }
        self.0.set(position, FILLED);
        self.0.add(position + 1.., -i64::from(value)).expect("no remainder is negative yet");
        Ok(position)
    }

    /// What is left of `sum`, the sum at `position`, unless that position is filled.
    pub fn get(&self, position: usize, sum: u64) -> Option<i128> {
        let remainder = self.0.get(position);
        let cut = sum.saturating_sub(MOST.unsigned_abs());
        (remainder <= MOST).then(|| i128::from(remainder) + i128::from(cut))
    }
}
