//! A generated instance, by the few things that determine it.

use super::{Bounds, Numbers, Random, Shape};
use crate::problems::Problem;

/// All that `dwindle gen` is told.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub shape: &'static Shape,
    pub len: usize,
    pub values: Bounds,
    pub seed: u64,
}

impl Recipe {
    pub fn draw(self) -> Numbers {
        (self.shape.draw)(self.len, self.values, Random::new(self.seed))
    }

    /// The command that prints this instance.
    pub fn command(self, problem: &Problem) -> String {
        let Self { shape, len, values, seed } = self;
        let usual = problem.contest.limits.values;
        let mut command =
            format!("dwindle gen {} -n {len} --shape {} --seed {seed}", problem.name, shape.name);
        if values.least != usual.least {
            command += &format!(" --min {}", values.least);
        }
        if values.most != usual.most {
            command += &format!(" --max {}", values.most);
        }
        command
    }
}
