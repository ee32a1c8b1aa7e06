//! How long a brute force is waited for, and whether one that ran out of time is slow or hangs.

use std::collections::HashSet;
use std::time::Duration;

use crate::text;

/// A run is quick if it takes no more than so long for each item, which is ample for about linear
/// time in any language, or no more than this share of the reference's time.
const TIME_PER_ITEM: Duration = Duration::from_micros(10);
const QUICK_SHARE: f64 = 0.1;

/// Runs that are not quick may add up to so many times the reference's time. From then on, each
/// sets a limit.
const SLOW_RUNS_IN_ALL: u32 = 4;

/// An input of more items is long.
const SHORT: usize = 1000;

/// What shows that the reference hangs on an input within each size. The larger the input, the more
/// likely it is to be a brute force that is slow there and ends early elsewhere.
const PROOFS: [(Size, Proof); 3] = [
    (Size { items: 8, greatest: 3 }, Proof { answers: 0, misses: 0 }),
    (Size { items: 8, greatest: 7 }, Proof { answers: 3, misses: 10 }),
    (Size { items: SHORT, greatest: u128::MAX }, Proof { answers: 30, misses: 0 }),
];

pub struct Pace {
    time: Duration,
    /// Its quickest run, which is how long it takes to start.
    start: Option<Duration>,
    /// What its slow runs have taken.
    spent: Duration,
    limits: Vec<Limit>,
    /// No limit holds for these, or a failure could not be confirmed.
    answered: HashSet<blake3::Hash>,
}

/// The reference's answers are not used for inputs of this size or more.
struct Limit {
    size: Size,
    suspect: Option<Suspect>,
}

/// An input on which the reference ran out of time, for as long as that may be a hang.
struct Suspect {
    input: Vec<u8>,
    /// What is still needed.
    proof: Proof,
}

/// Of larger inputs, it answers so many quickly, and misses no more than so many meanwhile.
#[derive(Clone, Copy)]
struct Proof {
    answers: usize,
    misses: usize,
}

#[derive(Clone, Copy)]
struct Size {
    /// Numbers, and characters of other words.
    items: usize,
    /// Of the numbers, rounded up to one below a power of two.
    greatest: u128,
}

/// What to do about an input, and how long the reference may take on it.
#[derive(Clone, Copy)]
pub enum Turn {
    Ask(Duration),
    /// Run it only to tell a hang from slowness. Past its reach, a brute force that ends at once is
    /// often wrong.
    Probe(Duration),
    Skip,
}

/// The reference does not end on this input.
#[derive(Debug, PartialEq, Eq)]
pub struct Hang(pub Vec<u8>);

impl Pace {
    /// `time` is what one run may take, unless a quick one may take more.
    pub fn new(time: Duration) -> Self {
        Self {
            time,
            start: None,
            spent: Duration::ZERO,
            limits: Vec::new(),
            answered: HashSet::new(),
        }
    }

    pub fn turn(&self, input: &[u8]) -> Turn {
        let size = Size::of(input);
        let mut suspects = self.limits.iter().filter_map(|limit| limit.suspect.as_ref());
        if !self.limits.iter().any(|limit| size.reaches(limit.size))
            || self.answered.contains(&blake3::hash(input))
        {
            Turn::Ask(self.time.max(self.quick_time(size)))
        } else if suspects.any(|it| it.proof.answers == 0 || is_larger(input, &it.input)) {
            Turn::Probe(self.quick_time(size))
        } else {
            Turn::Skip
        }
    }

    /// Whether this input is past a limit that a short one has set. Among long inputs
    /// a right brute force is often quick for some, as it is for short ranges.
    pub fn is_past_a_limit(&self, input: &[u8]) -> bool {
        let size = Size::of(input);
        let is_shorter = |limit: Size| limit.items < size.items && limit.items <= SHORT;
        self.limits.iter().any(|limit| size.reaches(limit.size) && is_shorter(limit.size))
    }

    pub fn is_quick(&self, input: &[u8], time: Duration) -> bool {
        self.start.is_none() || time <= self.quick_time(Size::of(input))
    }

    /// `time` is what the run took, if it ended in time.
    pub fn record(&mut self, input: &[u8], turn: Turn, time: Option<Duration>) -> Result<(), Hang> {
        let is_quick = time.is_some_and(|time| self.is_quick(input, time));
        for limit in &mut self.limits {
            let Some(suspect) = limit.suspect.as_mut().filter(|it| is_larger(input, &it.input))
            else {
                continue;
            };
            match (is_quick, suspect.proof.misses) {
                (true, _) => suspect.proof.answers = suspect.proof.answers.saturating_sub(1),
                (false, 0) => limit.suspect = None,
                (false, _) => suspect.proof.misses -= 1,
            }
        }
        match (turn, time) {
            (Turn::Ask(_), None) => self.add_limit(input, true),
            (Turn::Ask(_), Some(time)) if !is_quick => {
                self.spent += time;
                if self.spent > SLOW_RUNS_IN_ALL * self.time {
                    self.add_limit(input, false);
                }
            }
            _ => {}
        }
        if let (Turn::Ask(_), Some(_)) = (turn, time) {
            self.answered.insert(blake3::hash(input));
        }
        self.start = self.start.into_iter().chain(time).min();
        let mut suspects = self.limits.iter().filter_map(|limit| limit.suspect.as_ref());
        suspects.find(|it| it.proof.answers == 0).map_or(Ok(()), |it| Err(Hang(it.input.clone())))
    }

    fn add_limit(&mut self, input: &[u8], was_cut_off: bool) {
        let size = Size::of(input);
        let proof = PROOFS.into_iter().find(|(most, _)| most.reaches(size)).map(|(_, proof)| proof);
        // A long input is slow for its length, whatever its values.
        let size = if proof.is_some() { size } else { Size { greatest: 0, ..size } };
        // One that has been slow and ended is probably slow here too, unless the input is tiny.
        let may_hang = |proof: &Proof| was_cut_off && (self.spent.is_zero() || proof.answers == 0);
        let suspect = proof.filter(may_hang).map(|proof| Suspect { input: input.into(), proof });
        self.limits.push(Limit { size, suspect });
    }

    fn quick_time(&self, size: Size) -> Duration {
        let linear = TIME_PER_ITEM.mul_f64(size.items as f64);
        2 * self.start.unwrap_or_default() + linear.max(self.time.mul_f64(QUICK_SHARE))
    }
}

impl Size {
    fn of(input: &[u8]) -> Self {
        let greatest = u128::MAX.checked_shr(text::greatest(input).leading_zeros()).unwrap_or(0);
        Self { items: text::items(input), greatest }
    }

    fn reaches(self, other: Self) -> bool {
        self.items >= other.items && self.greatest >= other.greatest
    }
}

/// It has more items and as great a number, or else every number is at least as great.
fn is_larger(input: &[u8], other: &[u8]) -> bool {
    let [ours, theirs] = [input, other].map(Size::of);
    let has_greater_numbers = || {
        text::magnitudes(input).zip(text::magnitudes(other)).all(|(ours, theirs)| ours >= theirs)
    };
    ours.reaches(theirs)
        && (ours.items > theirs.items || ours.greatest > theirs.greatest && has_greater_numbers())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIME: Duration = Duration::from_secs(1);

    fn list(len: u64, value: u64) -> String {
        format!("{len}{}", format!(" {value}").repeat(len as usize))
    }

    fn pair(one: u64, other: u64) -> String {
        format!("{one} {other}")
    }

    /// Goes through inputs of rising size, for a reference that needs so many seconds. Gives the
    /// last size that it answered, and the time that it took in all.
    fn search(
        input: fn(u64, u64) -> String,
        seconds: impl Fn(u64, u64) -> f64,
    ) -> Result<(u64, Duration), String> {
        let (mut pace, mut last, mut total) = (Pace::new(TIME), 0, Duration::ZERO);
        for (size, value) in (1..200).flat_map(|size| [1000, 1, 6, 20].map(|value| (size, value))) {
            let input = input(size, value).into_bytes();
            let turn @ (Turn::Ask(allowed) | Turn::Probe(allowed)) = pace.turn(&input) else {
                continue;
            };
            let time = Duration::from_secs_f64(0.001 + seconds(size, value).min(1e6));
            total += time.min(allowed);
            let recorded = pace.record(&input, turn, Some(time).filter(|&time| time <= allowed));
            recorded.map_err(|Hang(input)| String::from_utf8(input).unwrap())?;
            if matches!(turn, Turn::Ask(_)) && time <= allowed {
                last = size;
            }
        }
        Ok((last, total))
    }

    fn stuck(is_stuck: fn(u64, u64) -> bool) -> impl Fn(u64, u64) -> f64 {
        move |size, value| if is_stuck(size, value) { f64::INFINITY } else { 0.0 }
    }

    #[test]
    fn a_slow_reference_is_soon_left_alone() {
        let exponential = search(list, |len, _| 2_f64.powi(len as i32) / 1e7).unwrap();
        let sudden = search(list, stuck(|len, _| len > 40)).unwrap();
        assert_eq!([exponential.0, sudden.0], [23, 40]);
        assert!(exponential.1.max(sudden.1) < 8 * TIME, "{exponential:?} {sudden:?}");
    }

    #[test]
    fn one_that_is_slow_only_on_some_inputs_is_not_blamed() {
        assert_eq!(search(list, stuck(|_, value| value > 500)).unwrap().0, 199);
        search(pair, stuck(|rows, columns| rows * columns > 30)).unwrap();
        let exits_early =
            |len, _| if len < 16 { (1..=len).product::<u64>() as f64 / 1e8 } else { 0.0 };
        search(list, exits_early).unwrap();
    }

    #[test]
    fn one_that_hangs_on_a_small_input_has_failed() {
        assert_eq!(search(list, stuck(|len, _| len >= 2)), Err(list(2, 1)));
        assert_eq!(search(list, stuck(|len, _| len >= 4 && len % 2 == 0)), Err(list(4, 1)));
        assert_eq!(search(list, stuck(|len, value| len == 4 && value == 20)), Err(list(4, 20)));
        assert!(search(list, stuck(|len, _| len == 17)).unwrap_err().starts_with("17 "));
        assert_eq!(search(pair, stuck(|one, other| (one, other) == (4, 6))), Err(pair(4, 6)));
    }

    #[test]
    fn an_input_that_was_answered_is_answered_again() {
        let mut pace = Pace::new(TIME);
        for (len, time) in [(1, Duration::ZERO), (7, 5 * TIME)] {
            pace.record(list(len, 1).as_bytes(), Turn::Ask(TIME), Some(time)).unwrap();
        }
        let turns = [7, 8].map(|len| pace.turn(list(len, 1).as_bytes()));
        assert!(matches!(turns, [Turn::Ask(_), Turn::Skip]));
    }

    #[test]
    fn only_a_short_input_s_limit_makes_a_quick_answer_suspect() {
        for (slow, is_suspect) in [(30, true), (5000, false)] {
            let mut pace = Pace::new(TIME);
            pace.record(list(slow, 9).as_bytes(), Turn::Ask(TIME), None).unwrap();
            assert_eq!(pace.is_past_a_limit(list(2 * slow, 9).as_bytes()), is_suspect);
            assert!(!pace.is_past_a_limit(list(slow, 9).as_bytes()));
        }
    }

    #[test]
    fn a_long_word_is_a_long_input() {
        let mut pace = Pace::new(TIME);
        pace.record(&b"ab".repeat(600), Turn::Ask(TIME), None).unwrap();
        assert!(matches!(
            [600, 599].map(|it| pace.turn(&b"ab".repeat(it))),
            [Turn::Skip, Turn::Ask(_)]
        ));
    }
}
