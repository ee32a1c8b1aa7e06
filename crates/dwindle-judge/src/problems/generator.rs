//! A program that prints an input for the seed that it is given.

use std::sync::Arc;

use super::filter::{Filter, refuse_shrunken};
use super::jury;
use super::mixed::{GroupPlan, Maker};
use crate::build::Program;
use crate::search::{Draw, Group, Inputs, Origin, Stage, Test};
use crate::{Error, Result};

/// Among the user's arguments, this stands for the seed. Without it, the seed comes first.
const SEED: &str = "{seed}";

/// How many seeds may give the same input before the generator is taken to ignore them.
const TRIAL_SEEDS: u64 = 20;

const GRADED_TESTS: usize = 20;
const MOST_GRADED_DRAWS: usize = 200;

const ADVICE: &str = "a source in PROBLEM's place is a generator, which prints an input for the \
    seed in its first argument, as with srand(atoi(argv[1])) or random.seed(sys.argv[1]). To compare \
    two solutions, describe the input: dwindle stress \"n:2e5; a[n]:1e9\" mine.cpp --reference brute.cpp";

#[derive(Clone)]
pub struct Generator {
    pub program: Arc<Program>,
    /// Seeds take these lists in turn. There is at least one.
    pub arguments: Vec<Vec<String>>,
    pub filter: Arc<Filter>,
    pub first_seed: u64,
}

impl Generator {
    /// Fails unless the seed alone decides the input.
    pub fn tried(self) -> Result<Self> {
        self.with(&self.arguments[0]).trial().map(|()| self).map_err(|error| error.help(ADVICE))
    }

    fn with(&self, arguments: &[String]) -> Self {
        Self { arguments: vec![arguments.into()], ..self.clone() }
    }

    /// The tests of a group, and how many inputs were dropped.
    fn take(&self, what: &str) -> Result<(Vec<Test>, usize)> {
        let mut draws = (0..MOST_GRADED_DRAWS).map(|index| self.draw(Stage::Small, index));
        let (mut tests, dropped) = Draw::take(&mut draws, GRADED_TESTS, what)?;
        // The largest may have been dropped by chance, so a later one can take the last one's place.
        while let Err(error) = refuse_shrunken(what, &tests, &dropped) {
            if let Some(test) = draws.next().ok_or(error)??.into_test() {
                tests[GRADED_TESTS - 1] = test;
            }
        }
        Ok((tests, dropped.inputs))
    }

    fn trial(&self) -> Result<()> {
        let (seed, first) = (self.first_seed, self.print(self.first_seed)?);
        let mut others = (1..TRIAL_SEEDS).map(|offset| self.print(seed.wrapping_add(offset)));
        let other = others.find(|other| !matches!(other, Ok(it) if *it == first)).transpose()?;
        // This comes last, since one that goes by the clock changes only once a second.
        if self.print(seed)? != first {
            return Err(
                self.error(format!("ignores its seed: seed {seed} gave two different inputs"))
            );
        }
        let same =
            || self.error(format!("ignores its seed: {TRIAL_SEEDS} seeds gave the same input"));
        other.map(drop).ok_or_else(same)
    }

    fn print(&self, seed: u64) -> Result<Vec<u8>> {
        let given = &self.arguments[(seed % self.arguments.len() as u64) as usize];
        let has_place = given.iter().any(|argument| argument.contains(SEED));
        let arguments =
            (!has_place).then_some(SEED).into_iter().chain(given.iter().map(String::as_str));
        let arguments = arguments.map(|argument| argument.replace(SEED, &seed.to_string()));
        let execution = jury::execute(&self.program, b"", arguments)?;
        let printed =
            jury::printed("generator", &self.program, execution, b"").map_err(|mut error| {
                if let Error::Jury(error) = &mut error {
                    error.message += &format!(", for seed {seed}");
                }
                error
            })?;
        if printed.trim_ascii().is_empty() {
            return Err(self.error(format!("printed nothing for seed {seed}")));
        }
        Ok(printed)
    }

    fn error(&self, what: String) -> Error {
        jury::error("generator", &self.program, &what, b"").into()
    }
}

impl Maker for Generator {
    fn make(&self, size: Option<u64>, seed: u64) -> Result<Draw> {
        if size.is_some() {
            return Err(Error::usage(
                "a generator takes no -n",
                "pass it a size with --generator-args",
            ));
        }
        self.filter.apply(Test::new(self.print(seed)?, Origin::Seed(seed)).measured_in_bytes())
    }

    fn tests_of(&self, plan: &GroupPlan) -> Result<(Vec<Test>, usize)> {
        let arguments = plan.generator_arguments.as_ref().unwrap_or(&self.arguments[0]);
        self.with(arguments).take(&format!("the group `{}`", plan.name))
    }
}

impl Inputs for Generator {
    fn len(&self, stage: Stage) -> usize {
        if stage == Stage::Small { usize::MAX } else { 0 }
    }

    fn draw(&self, _: Stage, index: usize) -> Result<Draw> {
        self.make(None, self.first_seed.wrapping_add(index as u64))
    }

    fn groups(&self) -> Result<Vec<Group>> {
        let (tests, dropped) = self.take("the generator")?;
        let names = (1..).map(|number| format!("{number:02}"));
        let mut groups = Group::one_each(names.zip(tests.into_iter().map(Arc::new)).collect());
        groups[0].dropped = dropped;
        Ok(groups)
    }

    fn admit(&self, input: Vec<u8>) -> Result<Test> {
        self.filter.admit(&input).map(|()| Test::new(input, Origin::Other).measured_in_bytes())
    }
}
