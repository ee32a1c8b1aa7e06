//! Which values an input has.

use fastrand::Rng;

use self::Values::*;
use crate::expression::Ends;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    Uniform,
    /// Within so much of 0, of the upper bound, or of the lower.
    Tiny(i64),
    Top(i64),
    Bottom(i64),
    UpToSize,
    /// So many different ones, of any size.
    Few(u64),
    /// At and beside the bounds and 0.
    Extremes,
    /// Each number of digits is as likely as any other.
    Logarithmic,
    /// At and beside powers of 2 and 10.
    Round,
    /// Nearly all at one bound.
    Sparse,
}

/// What the values of one input have in common.
pub struct Source {
    /// The reach of `UpToSize`.
    pub size: i64,
    /// The seed of the values of `Few` and `Sparse`.
    pub pool: u64,
}

impl Source {
    pub fn draw(&self, values: Values, random: &mut Rng, low: i64, high: i64) -> i64 {
        let zero = 0.clamp(low, high);
        let mut near = |centre, reach| near(random, centre, reach, (low, high));
        let digits = |base: u64| low.unsigned_abs().max(high.unsigned_abs()).max(1).ilog(base);
        match values {
            Uniform => random.i64(low..=high),
            Tiny(reach) => near(zero, reach),
            Top(reach) => near(high, reach),
            Bottom(reach) => near(low, reach),
            UpToSize => near(zero, self.size),
            Few(count) => Rng::with_seed(self.pool ^ random.u64(..count)).i64(low..=high),
            Extremes => {
                let end = pick(random, [low, zero, high, high]);
                end.saturating_add(pick(random, [-1, 0, 0, 1])).clamp(low, high)
            }
            Logarithmic => {
                let reach = i64::MAX >> (62 - random.u32(..=digits(2).min(62)));
                self.draw(Tiny(reach), random, low, high)
            }
            Round => {
                let base = pick(random, [2, 2, 10]);
                let power = (base as i64).saturating_pow(random.u32(..=digits(base)));
                let sign = if low < 0 && (high <= 0 || random.bool()) { -1 } else { 1 };
                (sign * power).saturating_add(random.i64(-1..=1)).clamp(low, high)
            }
            Sparse if random.u8(..6) == 0 => random.i64(low..=high),
            Sparse => [zero, high][self.pool as usize % 2],
        }
    }
}

/// Any value within `reach` of `centre`, which is within the ends.
pub fn near(random: &mut Rng, centre: i64, reach: i64, (low, high): Ends) -> i64 {
    random.i64(centre.saturating_sub(reach).max(low)..=centre.saturating_add(reach).min(high))
}

pub fn pick<T: Copy, const N: usize>(random: &mut Rng, list: [T; N]) -> T {
    list[random.usize(..N)]
}
