//! The shapes of generated lines. Each is a stream, in constant memory.

use crate::problem::Random;
use crate::problem::contest::{Bounds, Draw, Shape};

pub const ALL: &[Shape] = &[
    Shape { name: "random", about: "Uniform patience", draw: uniform },
    Shape { name: "small", about: "Within 2n of the least patience: short stays", draw: small },
    Shape { name: "huge", about: "Within 2n of the greatest patience", draw: huge },
    Shape { name: "mixed", about: "Every order of magnitude equally likely", draw: mixed },
    Shape { name: "equal", about: "The same patience for all", draw: equal },
    Shape { name: "rising", about: "Patience rises towards the back", draw: rising },
    Shape { name: "falling", about: "Patience falls towards the back", draw: falling },
    Shape { name: "one-round", about: "Everyone leaves in the same round", draw: one_round },
    Shape {
        name: "near-ties",
        about: "Everyone within 3 of leaving in one late round",
        draw: near_ties,
    },
    Shape {
        name: "rounding",
        about: "One leaves a round early, which a double cannot see at small n",
        draw: rounding,
    },
];

/// How far a near-tie may be from a tie, in patience.
const NEAR: u64 = 3;

fn uniform(len: usize, Bounds { least, most }: Bounds, mut random: Random) -> Draw {
    Box::new((0..len).map(move |_| random.between(least, most)))
}

fn small(len: usize, bounds: Bounds, random: Random) -> Draw {
    uniform(len, bounds.narrowed(2 * len as u64), random)
}

fn huge(len: usize, bounds: Bounds, random: Random) -> Draw {
    let least = bounds.clamp(bounds.most.saturating_sub(2 * len as u64));
    uniform(len, Bounds { least, ..bounds }, random)
}

fn mixed(len: usize, bounds: Bounds, mut random: Random) -> Draw {
    let width = |value: u64| u64::from(u64::BITS - value.leading_zeros());
    Box::new((0..len).map(move |_| {
        let power = 1 << random.between(width(bounds.least), width(bounds.most));
        random.between(bounds.clamp(power / 2), bounds.clamp(power - 1))
    }))
}

fn equal(len: usize, Bounds { least, most }: Bounds, mut random: Random) -> Draw {
    Box::new(std::iter::repeat_n(random.between(least, most), len))
}

fn rising(len: usize, bounds: Bounds, random: Random) -> Draw {
    Box::new((0..len).map(within_slice(len, bounds, random)))
}

fn falling(len: usize, bounds: Bounds, random: Random) -> Draw {
    Box::new((0..len).rev().map(within_slice(len, bounds, random)))
}

/// Draws from one of so many equal slices of the range, which gives order without a sort.
fn within_slice(slices: usize, bounds: Bounds, mut random: Random) -> impl FnMut(usize) -> u64 {
    let span = bounds.most - bounds.least + 1;
    move |slice| {
        let stretched = slice as u128 * u128::from(span) + u128::from(random.below(span));
        bounds.least + (stretched / slices as u128) as u64
    }
}

/// Everyone keeps their rank through the quiet rounds, and then reaches the front with 1 left.
fn one_round(len: usize, bounds: Bounds, mut random: Random) -> Draw {
    let longest = bounds.most.saturating_sub(1) / len as u64;
    let quiet_rounds = random.between(bounds.least.saturating_sub(1).min(longest), longest);
    Box::new((0..len).map(move |ahead| bounds.clamp((ahead as u64 + 1) * quiet_rounds + 1)))
}

/// Nobody leaves before the chosen round, and each is within [`NEAR`] of leaving in it.
fn near_ties(len: usize, bounds: Bounds, mut random: Random) -> Draw {
    let latest = (bounds.most.saturating_sub(NEAR) / len as u64).max(1);
    let round = random.between(latest.div_ceil(2), latest);
    // The next person's rank in that round, and all that they will have lost by its end.
    let (mut rank, mut loss) = (1, round);
    Box::new((0..len).map(move |_| {
        let patience = random.between(loss - NEAR.min(rank - 1), loss + NEAR);
        let survives = u64::from(patience > loss);
        rank += survives;
        loss += round - 1 + survives;
        bounds.clamp(patience)
    }))
}

/// One person leaves a round before all the others. That round is just short of a multiple of 1024,
/// so in floating point every patience ÷ rank rounds up alike, and a skip overshoots it. Other
/// near-ties seldom cause this, since a skip is safe if any one quotient rounds down.
fn rounding(len: usize, bounds: Bounds, mut random: Random) -> Draw {
    let latest = (bounds.most.saturating_sub(1) / len as u64).max(1);
    let round = (random.between(latest.div_ceil(2), latest) | 1023).min(latest);
    // Not the first person, whose leaving early would not change the order.
    let early = len - 1 - random.index((len - 1).max(1));
    let patience = move |ahead| (ahead as u64 + 1) * round + u64::from(ahead < early);
    Box::new((0..len).map(move |ahead| bounds.clamp(patience(ahead))))
}

#[cfg(test)]
mod tests {
    use dwindle::queue::schedule;

    use super::*;
    use crate::problems::queue::contest::CONTEST;

    fn lines(draw: fn(usize, Bounds, Random) -> Draw) -> impl Iterator<Item = Vec<u64>> {
        (1..100).map(move |len| draw(len, CONTEST.limits.values, Random::new(len as u64)).collect())
    }

    #[test]
    fn ordered_shapes_are_in_order() {
        assert!(lines(rising).all(|line| line.is_sorted_by(|a, b| a < b)));
        assert!(lines(falling).all(|line| line.is_sorted_by(|a, b| a > b)));
        assert!(lines(equal).all(|line| line.is_sorted_by(|a, b| a == b)));
    }

    #[test]
    fn mixed_patience_has_every_length() {
        let mut lengths: Vec<_> = lines(mixed).flatten().map(u64::ilog10).collect();
        lengths.sort_unstable();
        lengths.dedup();
        assert!(lengths.into_iter().eq(0..18));
    }

    #[test]
    fn one_round_takes_everyone() {
        for line in lines(one_round) {
            let schedule = schedule(&line).unwrap();
            assert!(schedule.departures().is_sorted_by(|a, b| a.round == b.round), "{line:?}");
        }
    }

    #[test]
    fn rounding_hides_from_a_double_that_the_front_is_not_first_to_go() {
        for line in lines(rounding).skip(1).take(7) {
            assert_ne!(schedule(&line).unwrap().order().as_slice()[0], 0, "{line:?}");
            let rounds = (1..).zip(&line).map(|(rank, &left)| left as f64 / f64::from(rank));
            assert!(rounds.is_sorted_by(|a, b| a == b), "{line:?}");
        }
    }

    #[test]
    fn near_ties_leave_little_to_those_who_outlast_the_first_to_go() {
        for line in lines(near_ties) {
            let schedule = schedule(&line).unwrap();
            let first = schedule.departures().iter().map(|departure| departure.round).min();
            assert!(first > Some(1 << 52), "{line:?}");
            let mut survivors = schedule.line_after(first.unwrap());
            assert!(survivors.all(|waiting| waiting.patience <= NEAR), "{line:?}");
        }
    }
}
