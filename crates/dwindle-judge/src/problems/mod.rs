//! Problems that are given by a description, a generator, or a folder of tests.

pub mod compare;
mod folder;
mod generator;
mod jury;
mod reference;

use std::ops::ControlFlow;

use dwindle_notation::{Description, Recipe};

pub use self::folder::Folder;
pub use self::generator::Generator;
pub use self::jury::Jury;
pub use self::reference::Reference;
use crate::search::{Offer, Origin, Problem, Stage, Test, Verdict};
use crate::{Error, Result};

/// Where the tests come from.
pub enum Inputs {
    Described { description: Description, seed: u64 },
    Generated(Generator),
    Stored(Folder),
}

/// A problem that the user brings.
pub struct Custom {
    pub inputs: Inputs,
    pub jury: Jury,
}

impl Problem for Custom {
    fn test(&self, stage: Stage, index: usize) -> Result<Option<Test>> {
        match &self.inputs {
            Inputs::Described { description, seed } => {
                let recipe = match stage {
                    Stage::Small => Some(description.small(index, *seed)),
                    Stage::Medium => description.medium(*seed).get(index).copied(),
                    Stage::Largest => description.largest(*seed).get(index).copied(),
                };
                let Some(Recipe { size, seed }) = recipe else { return Ok(None) };
                let input = description.make(Some(size), seed);
                let input =
                    input.map_err(|it| Error::Description(it, description.text().into()))?;
                Ok(Some(Test::new(input, Origin::Recipe { size, seed })))
            }
            Inputs::Generated(generator) => {
                (stage == Stage::Small).then(|| generator.test(index)).transpose()
            }
            Inputs::Stored(folder) if stage == Stage::Largest => folder.by_size(index),
            Inputs::Stored(_) => Ok(None),
        }
    }

    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        self.jury.reference.as_ref().map_or(Ok(None), |reference| reference.answer(input))
    }

    fn check(&self, input: &[u8], output: &[u8], answer: Option<&[u8]>) -> Result<Verdict> {
        self.jury.check(input, output, answer)
    }

    fn shrink(&self, input: &[u8], offer: &mut Offer) -> ControlFlow<()> {
        match &self.inputs {
            Inputs::Described { description, .. } => description.shrink(input, offer),
            // Nothing says which other inputs are valid.
            Inputs::Generated(_) | Inputs::Stored(_) => ControlFlow::Continue(()),
        }
    }
}
