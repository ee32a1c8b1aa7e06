//! A program that prints an input for the seed that it is given.

use super::{Filter, jury};
use crate::build::Program;
use crate::search::{Draw, Group, Inputs, Origin, Stage, Test};
use crate::{Error, JuryError, Result};

/// Among the user's arguments, this stands for the seed. Without it, the seed comes first.
const SEED: &str = "{seed}";

/// How many seeds may give the same input before the generator is taken to ignore them.
const TRIAL_SEEDS: u64 = 20;

const GRADED_TESTS: usize = 20;
const MOST_GRADED_DRAWS: usize = 200;

const ADVICE: &str = "a source in PROBLEM's place is a generator, which prints an input for the \
    seed in its first argument, as with srand(atoi(argv[1])) or random.seed(sys.argv[1]). To compare \
    two solutions, describe the input: dwindle stress 'n:2e5; a[n]:1e9' mine.cpp --reference brute.cpp";

pub struct Generator {
    pub program: Program,
    pub arguments: Vec<String>,
    pub filter: Filter,
    pub first_seed: u64,
}

impl Generator {
    /// Fails unless the seed alone decides the input.
    pub fn tried(self) -> Result<Self> {
        self.trial().map(|()| self).map_err(|error| error.help(ADVICE))
    }

    pub fn make(&self, seed: u64) -> Result<Draw> {
        self.filter.apply(Test::new(self.print(seed)?, Origin::Seed(seed)).measured_in_bytes())
    }

    fn trial(&self) -> Result<()> {
        let first = self.print(self.first_seed)?;
        if self.print(self.first_seed)? != first {
            return Err(
                self.error("ignores its seed: it prints different inputs for one", self.first_seed)
            );
        }
        for offset in 1..TRIAL_SEEDS {
            if self.print(self.first_seed.wrapping_add(offset))? != first {
                // One that goes by the clock may have reached its next second.
                if self.print(self.first_seed)? == first {
                    return Ok(());
                }
                break;
            }
        }
        Err(self.error("ignores its seed: other seeds give the same input", self.first_seed))
    }

    fn print(&self, seed: u64) -> Result<Vec<u8>> {
        let has_place = self.arguments.iter().any(|argument| argument.contains(SEED));
        let arguments = (!has_place)
            .then_some(SEED)
            .into_iter()
            .chain(self.arguments.iter().map(String::as_str));
        let arguments = arguments.map(|argument| argument.replace(SEED, &seed.to_string()));
        let run = jury::execute(&self.program, b"", arguments)?.run;
        if !run.succeeded() {
            return Err(jury::failure("generator", &self.program, run, &given(seed)).into());
        } else if run.stdout.trim_ascii().is_empty() {
            return Err(self.error("printed nothing", seed));
        }
        Ok(run.stdout)
    }

    fn error(&self, what: &str, seed: u64) -> Error {
        let message = format!("the generator {} {what}", self.program.name());
        JuryError::new(message, &given(seed), Vec::new()).into()
    }
}

impl Inputs for Generator {
    fn draw(&self, stage: Stage, index: usize) -> Result<Draw> {
        match stage {
            Stage::Small => self.make(self.first_seed.wrapping_add(index as u64)),
            Stage::Medium | Stage::Largest => Ok(Draw::End),
        }
    }

    fn groups(&self) -> Result<Vec<Group>> {
        let draws = (0..MOST_GRADED_DRAWS).map(|index| self.draw(Stage::Small, index));
        let tests = Draw::take(draws, GRADED_TESTS, "the generator")?;
        Ok(Group::one_each((1..).map(|number| format!("{number:02}")).zip(tests).collect()))
    }

    fn admit(&self, input: Vec<u8>) -> Result<Test> {
        self.filter.admit(&input).map(|()| Test::new(input, Origin::Other).measured_in_bytes())
    }
}

/// What an error shows in the place of an input.
fn given(seed: u64) -> Vec<u8> {
    format!("seed {seed}").into()
}
