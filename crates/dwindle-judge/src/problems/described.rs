//! Inputs that a description makes.

use std::collections::HashSet;
use std::iter;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use dwindle_notation::{Cap, Description, Measure, Recipe};

use super::filter::{Filter, refuse_shrunken};
use super::mixed::{GroupPlan, Maker, numbered};
use crate::search::{Coverage, Draw, Group, Inputs, Offer, Origin, Stage, Test};
use crate::{Error, Result, text};

/// Each group's name, its points and how many tests it has.
const GROUPS: [(Stage, &str, f64, usize); 3] = [
    (Stage::Small, "small", 30.0, 80),
    (Stage::Medium, "medium", 30.0, 16),
    (Stage::Largest, "largest", 40.0, 10),
];

/// How many tests of each stage a group of the user's has.
const PLANNED: [(Stage, usize); 3] = [(Stage::Small, 40), (Stage::Medium, 4), (Stage::Largest, 10)];

/// A group draws up to so many times as many inputs as it needs, if some are dropped.
const DRAWS_PER_TEST: usize = 10;

/// A value up to this is small, where it stands for a size.
const SMALL_VALUE: u64 = 20;

/// A quadratic solution in any language passes counts of up to the first of these, in an input of
/// up to the second number of words and characters.
const QUADRATIC_COUNT: u64 = 1000;
const QUADRATIC_ITEMS: usize = 4000;

pub struct Described {
    pub description: Arc<Description>,
    pub filter: Arc<Filter>,
    pub seed: u64,
}

impl Maker for Described {
    fn make(&self, size: Option<u64>, seed: u64) -> Result<Draw> {
        let origin = size.map_or(Origin::Other, |size| Origin::Recipe(Recipe { size, seed }));
        self.filter.apply(self.test(self.input(size, seed)?, origin)?)
    }

    fn tests_of(&self, GroupPlan { name, caps, .. }: &GroupPlan) -> Result<(Vec<Test>, usize)> {
        let (mut tests, mut dropped) = (Vec::new(), 0);
        for (stage, count) in PLANNED {
            let drawn = self.take(stage, count, name, caps.as_deref().unwrap_or_default())?;
            tests.extend(drawn.0);
            dropped += drawn.1;
        }
        Ok((tests, dropped))
    }

    fn bounds(&self, caps: &[Cap]) -> Option<Arc<Description>> {
        self.description.capped(caps).ok().filter(|_| !self.filter.has_map()).map(Arc::new)
    }
}

impl Described {
    /// So many tests for a group, and how many inputs were dropped.
    fn take(
        &self,
        stage: Stage,
        count: usize,
        group: &str,
        caps: &[Cap],
    ) -> Result<(Vec<Test>, usize)> {
        let description = self.description.capped(caps).map_err(|error| self.refuse(error))?.into();
        let capped = Self { description, filter: Arc::clone(&self.filter), ..*self };
        let recipes = capped.recipes(stage, DRAWS_PER_TEST * count)?;
        let draws = recipes.map(|recipe| recipe.and_then(|it| capped.make(Some(it.size), it.seed)));
        let what = format!("the group `{group}`");
        let (mut tests, dropped) = Draw::take(draws, count, &what)?;
        // A recipe gives another input without the caps.
        tests.iter_mut().filter(|_| !caps.is_empty()).for_each(|test| test.origin = Origin::Other);
        if stage != Stage::Small {
            refuse_shrunken(&what, &tests, &dropped)?;
        }
        Ok((tests, dropped.inputs))
    }

    /// A number that bounds others may be a size, as that of the vertices is. So it grows with the counts,
    /// if its own bounds allow that.
    fn caps_for(&self, stage: Stage) -> Result<Vec<Cap>> {
        let choices: &[_] = match stage {
            _ if !self.has_counts()? => &[],
            Stage::Small => &[SMALL_VALUE, QUADRATIC_COUNT],
            Stage::Medium => &[QUADRATIC_COUNT],
            _ => &[],
        };
        let mut caps = Vec::new();
        for name in self.description.ceilings() {
            let with = |&most| [&caps[..], &[(name.into(), most as i64)]].concat();
            caps = choices
                .iter()
                .map(with)
                .find(|it| self.description.capped(it).is_ok())
                .unwrap_or(caps);
        }
        Ok(caps)
    }

    fn has_counts(&self) -> Result<bool> {
        Ok(Coverage::of(&self.measures(self.description.small(0, self.seed))?).has_counts())
    }

    fn described_part<'a>(&self, test: &'a Test) -> Option<&'a [u8]> {
        if self.filter.has_map() { test.preimage.as_deref() } else { Some(&test.input) }
    }

    fn refuse(&self, error: dwindle_notation::Error) -> Error {
        Error::Description(error, self.description.text().into())
    }

    fn input(&self, size: Option<u64>, seed: u64) -> Result<Vec<u8>> {
        self.description.make(size, seed).map_err(|error| self.refuse(error))
    }

    fn test(&self, input: Vec<u8>, origin: Origin) -> Result<Test> {
        match self.description.measure(&input) {
            Ok(measures) => Ok(Test::new(input, origin).with_measures(measures)),
            Err(error) => Err(Error::Input(error, input)),
        }
    }

    /// The recipes that a group may use, from so many draws.
    fn recipes(
        &self,
        stage: Stage,
        draws: usize,
    ) -> Result<Box<dyn Iterator<Item = Result<Recipe>> + '_>> {
        let small = |count| (0..count).map(|index| self.description.small(index, self.seed));
        let seeds = (0..).map(|offset| self.seed.wrapping_add(offset));
        let largest = seeds.flat_map(|seed| self.description.largest(seed)).take(draws);
        Ok(match (stage, self.has_counts()?) {
            (Stage::Small, true) => Box::new(small(draws).map(Ok)),
            (Stage::Medium, true) => Box::new(largest.map(|it| self.within_quadratic_reach(it))),

            // With no counts, the values are what makes an input hard.
            (Stage::Small, false) => Box::new(self.with_values(0..=SMALL_VALUE, small(draws))),
            (Stage::Medium, false) => Box::new(
                self.with_values(SMALL_VALUE + 1..=QUADRATIC_COUNT, small(DRAWS_PER_TEST * draws)),
            ),
            _ => Box::new(largest.map(Ok)),
        })
    }

    /// Those whose greatest value is in the range.
    fn with_values(
        &self,
        range: RangeInclusive<u64>,
        recipes: impl Iterator<Item = Recipe>,
    ) -> impl Iterator<Item = Result<Recipe>> {
        let if_within = move |recipe| {
            let greatest = self.measures(recipe)?.iter().map(|it| it.greatest).max();
            Ok(greatest.is_none_or(|it| range.contains(&it)).then_some(recipe))
        };
        recipes.map(if_within).filter_map(Result::transpose)
    }

    fn measures(&self, Recipe { size, seed }: Recipe) -> Result<Vec<Measure>> {
        Ok(self.test(self.input(Some(size), seed)?, Origin::Other)?.measures)
    }

    fn within_quadratic_reach(&self, Recipe { size, seed }: Recipe) -> Result<Recipe> {
        let first = (size / 4).clamp(1, QUADRATIC_COUNT);
        for size in iter::successors(Some(first), |&size| (size > 1).then_some(size / 2)) {
            if text::items(&self.input(Some(size), seed)?) <= QUADRATIC_ITEMS {
                return Ok(Recipe { size, seed });
            }
        }
        Ok(Recipe { size: 1, seed })
    }
}

impl Inputs for Described {
    fn len(&self, stage: Stage) -> usize {
        match stage {
            Stage::Stored => 0,
            Stage::Small => self.description.count_if_few().unwrap_or(usize::MAX),
            Stage::Lopsided => self.description.lopsided(self.seed).len(),
            Stage::Medium => self.description.medium(self.seed).len(),
            Stage::Largest => self.description.largest(self.seed).len(),
            Stage::Attack => self.description.attacks(self.seed).len(),
        }
    }

    fn draw(&self, stage: Stage, index: usize) -> Result<Draw> {
        let (Recipe { size, seed }, attack) = match stage {
            Stage::Stored | Stage::Small => (self.description.small(index, self.seed), None),
            Stage::Lopsided => (self.description.lopsided(self.seed)[index], None),
            Stage::Medium => (self.description.medium(self.seed)[index], None),
            Stage::Largest => (self.description.largest(self.seed)[index], None),
            Stage::Attack => {
                let (recipe, attack) = self.description.attacks(self.seed)[index];
                (recipe, Some(attack))
            }
        };
        let mut draw = self.make(Some(size), seed)?;
        if let Draw::Test(test) = &mut draw {
            test.attack = attack;
        }
        Ok(draw)
    }

    /// A group is left out if the earlier ones have all of its inputs.
    fn groups(&self) -> Result<Vec<Group>> {
        let (mut groups, mut seen) = (Vec::new(), HashSet::new());
        for (stage, name, points, count) in GROUPS {
            let (mut tests, dropped) = self.take(stage, count, name, &self.caps_for(stage)?)?;
            tests.retain(|test| seen.insert(test.fingerprint()));
            if !tests.is_empty() {
                let (group, includes) = (
                    Group::new(name.into(), points, numbered(name, tests)),
                    (0..groups.len()).collect(),
                );
                groups.push(Group { includes, dropped, ..group });
            }
        }
        Group::rescale(&mut groups);
        Ok(groups)
    }

    /// Nothing says what a map made a given input from.
    fn admit(&self, input: Vec<u8>) -> Result<Test> {
        let test = match self.filter.has_map() {
            true => Test::new(input, Origin::Other).measured_in_bytes(),
            false => self.test(self.description.tidy(&input), Origin::Other)?,
        };
        self.filter.admit(&test.input).map(|()| test)
    }

    fn measure(&self, test: &Test) -> Option<Vec<Measure>> {
        self.description.measure(&self.description.tidy(self.described_part(test)?)).ok()
    }

    fn shrink(&self, test: &Test, offer: &mut Offer) -> ControlFlow<()> {
        let Some(described) = self.described_part(test) else { return ControlFlow::Continue(()) };
        self.description.shrink(described, &mut |input| {
            // The failure that is being shrunk stands, even if the map fails on a smaller input.
            offer(&|| self.filter.apply(Test::new(input.clone(), Origin::Other)).ok()?.into_test())
        })
    }
}
