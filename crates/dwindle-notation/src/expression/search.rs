//! The search for a value that fits, by narrowing and halving intervals.

use super::interval::{Ends, Interval};

/// The most intervals that one search looks at.
const MOST_LOOKS: u64 = 5000;

/// Searches for one input share a stock of looks, and each adds this many to it. So a hard
/// condition costs a bounded time for each value.
const LOOKS_FOR_EACH_SEARCH: u64 = 32;
const FIRST_STOCK: u64 = 20 * MOST_LOOKS;

/// Counts the work that goes into one input.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    searches: u64,
    pub looks: u64,
}

impl Effort {
    /// A value within `ends` that fits: `wanted`, or else the nearest below it, or else the nearest
    /// above. If the search is too long, it settles for one of the ends.
    ///
    /// `narrow` gives the part of an interval where such values may be. It must be exact on points.
    #[inline]
    pub fn nearest(
        &mut self,
        wanted: i64,
        (low, high): Ends,
        mut narrow: impl FnMut(Interval) -> Option<Interval>,
    ) -> Option<i64> {
        if low > high {
            return None;
        }
        let wanted = wanted.clamp(low, high);
        self.searches += 1;
        if narrow(Interval::point(wanted)).is_some() {
            return Some(wanted);
        }
        self.look_around(wanted.into(), (low, high), &mut narrow)
    }

    fn look_around(
        &mut self,
        wanted: i128,
        (low, high): Ends,
        narrow: &mut dyn FnMut(Interval) -> Option<Interval>,
    ) -> Option<i64> {
        let stock = FIRST_STOCK + self.searches * LOOKS_FOR_EACH_SEARCH - self.looks;
        let mut unseen = vec![Interval::new(wanted + 1, high), Interval::new(low, wanted - 1)];
        for _ in 0..stock.min(MOST_LOOKS) {
            let part = unseen.pop()?;
            self.looks += 1;
            let Some(Interval { low, high }) = part.nonempty().and_then(&mut *narrow) else {
                continue;
            };
            let nearest = if low > wanted { low } else { high };
            if part.is_point() || narrow(Interval::point(nearest)).is_some() {
                return Some(nearest as i64);
            }
            let middle = (low + high) >> 1;
            unseen.extend(match low > wanted {
                true => [Interval::new(middle + 1, high), Interval::new(low + 1, middle)],
                false => {
                    [Interval::new(low, middle.min(high - 1)), Interval::new(middle + 1, high - 1)]
                }
            });
        }
        [low, high].into_iter().find(|&end| narrow(Interval::point(end)).is_some())
    }
}
