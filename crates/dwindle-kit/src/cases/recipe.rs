//! A generated instance, by the few things that determine it.

use crate::problem::Random;
use crate::problem::contest::{Bounds, Draw, Shape};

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
