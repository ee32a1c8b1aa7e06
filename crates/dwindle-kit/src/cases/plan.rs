//! Which cases to try, and in what order.

use crate::problem::Random;
use crate::problem::contest::{Bounds, Contest, Draw, Limits, Shape};

/// How far above the least value small cases may go, a pair of spreads to each pass. Small numbers
/// tie often, and a mistake made on them can be followed by hand. Large ones overflow and round.
const SPREADS: [[u64; 2]; 2] = [[12, u64::MAX], [100, u64::MAX]];

/// The ranges from which each pass of small cases takes its lengths. A program that is slow to start
/// gets through only a few dozen cases, so a single value, which shows the least, comes last.
const SMALL_LENGTHS: [(usize, usize); 8] =
    [(2, 2), (3, 3), (4, 4), (5, 6), (7, 10), (11, 40), (41, 200), (1, 1)];

/// Passes over the shapes at any length, for mistakes that neither end of the range shows.
const MEDIUM_PASSES: usize = 3;

/// Seeds stay short enough to type.
const SEEDS: u64 = 1_000_000;

#[derive(Clone, Copy)]
pub enum Case {
    /// One of the statement's, by index.
    Sample(usize),
    Generated(Recipe),
}

/// A generated instance, by the few things that determine it.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub shape: &'static Shape,
    pub len: usize,
    pub values: Bounds,
    pub seed: u64,
}

impl Recipe {
    pub fn draw(self) -> Draw {
        (self.shape.draw)(self.len, self.values, Random::new(self.seed))
    }
}

impl Case {
    pub fn instance(self, contest: &Contest) -> Vec<u64> {
        match self {
            Self::Sample(index) => contest.samples[index].to_vec(),
            Self::Generated(recipe) => recipe.draw().collect(),
        }
    }
}

/// A source of cases within some limits. Cases may repeat.
pub struct Plan {
    pub(super) contest: &'static Contest,
    pub(super) limits: Limits,
    random: Random,
}

impl Plan {
    pub fn new(contest: &'static Contest, limits: Limits, seed: u64) -> Self {
        Self { contest, limits, random: Random::new(seed) }
    }

    /// A plan with other limits, whose seed comes from this one.
    pub(super) fn within(&mut self, limits: Limits) -> Self {
        Self::new(self.contest, limits, self.random.below(u64::MAX))
    }

    /// The samples, the shortest edges, and then small cases of every shape without end.
    pub fn small(&mut self) -> impl Iterator<Item = Case> {
        let first = [self.samples(), self.edges(1)].concat();
        let passes = SPREADS.into_iter().cycle();
        let steps = passes.flat_map(|pair| SMALL_LENGTHS.map(|lengths| pair.map(|s| (lengths, s))));
        first.into_iter().chain(steps.flatten().flat_map(|((shortest, longest), spread)| {
            let len = shortest + self.random.index(longest - shortest + 1);
            self.every_shape(len, spread)
        }))
    }

    /// Every shape at the greatest length, and the edges.
    pub fn largest(&mut self) -> Vec<Case> {
        let mut cases = self.every_shape(self.limits.len, u64::MAX);
        for len in [self.limits.len, 2, 1] {
            cases.extend(self.edges(len));
        }
        cases
    }

    /// Every shape at some lengths, shortest first.
    pub fn medium(&mut self) -> Vec<Case> {
        let mut lengths = [(); MEDIUM_PASSES].map(|()| 1 + self.random.index(self.limits.len));
        lengths.sort_unstable();
        lengths.into_iter().flat_map(|len| self.every_shape(len, u64::MAX)).collect()
    }

    pub fn samples(&self) -> Vec<Case> {
        let samples = self.contest.samples.iter().enumerate();
        let admitted = samples.filter(|(_, sample)| self.limits.admit(sample));
        admitted.map(|(index, _)| Case::Sample(index)).collect()
    }

    /// Every value at its least and at its greatest; or every shape, if values are not free.
    pub(super) fn edges(&mut self, len: usize) -> Vec<Case> {
        let (contest, Bounds { least, most }) = (self.contest, self.limits.values);
        if !contest.has_free_values {
            return self.every_shape(len, u64::MAX);
        }
        [least, most].map(|value| self.case(&contest.shapes[0], len, Bounds::only(value))).into()
    }

    pub(super) fn every_shape(&mut self, len: usize, spread: u64) -> Vec<Case> {
        let (contest, values) = (self.contest, self.limits.values);
        let values = if contest.has_free_values { values.narrowed(spread) } else { values };
        contest.shapes.iter().map(|shape| self.case(shape, len, values)).collect()
    }

    fn case(&mut self, shape: &'static Shape, len: usize, values: Bounds) -> Case {
        let (len, seed) = (len.min(self.limits.len), self.random.below(SEEDS));
        Case::Generated(Recipe { shape, len, values, seed })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems;

    #[test]
    fn the_first_few_cases_have_every_shape_over_the_whole_range() {
        for &contest in problems::CONTESTS {
            let limits = contest.limits;
            let first: Vec<_> = Plan::new(contest, limits, 1).small().take(25).collect();
            for &Shape { name, .. } in contest.shapes {
                let is_wide = |case: &Case| {
                    matches!(case, Case::Generated(Recipe { shape, len: 2.., values, .. })
                        if shape.name == name && *values == limits.values)
                };
                assert!(first.iter().any(is_wide), "{name} of {}", contest.problem.name);
            }
        }
    }

    #[test]
    fn every_case_is_valid_and_within_any_limits() {
        for &contest in problems::CONTESTS {
            let mut ranges = vec![contest.limits.values];
            if contest.has_free_values {
                let top = contest.problem.values.most;
                let ends = [(0, 0), (0, 1), (1, 1), (7, 9), (0, top), (top - 1, top), (top, top)];
                ranges.extend(ends.map(|(least, most)| Bounds { least, most }));
            }
            for (values, len) in ranges.into_iter().flat_map(|v| [1, 2, 300].map(|len| (v, len))) {
                let limits = Limits { len, values };
                let mut plan = Plan::new(contest, limits, 1);
                let cases =
                    crate::cases::suite(plan.within(limits)).map(|test| test.case).collect();
                let cases = [cases, plan.largest(), plan.medium()].concat();
                for case in cases.into_iter().chain(plan.small().take(400)) {
                    let instance = case.instance(contest);
                    let is_valid =
                        limits.admit(&instance) && contest.problem.solve(&instance).is_ok();
                    assert!(is_valid, "{instance:?}");
                }
            }
        }
    }
}
