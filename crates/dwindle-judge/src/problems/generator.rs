//! A program that prints an input for the seed that is its argument.

use super::jury;
use crate::build::Program;
use crate::run::Workspace;
use crate::search::{Origin, Test};
use crate::{JuryError, Result};

pub struct Generator {
    pub program: Program,
    pub first_seed: u64,
}

impl Generator {
    pub(super) fn test(&self, index: usize) -> Result<Test> {
        let seed = self.first_seed.wrapping_add(index as u64);
        let run = self.program.run(&Workspace::new(b"")?, jury::generous_cutoffs(), |job| {
            job.command.push(seed.to_string().into())
        })?;
        let given = format!("seed {seed}").into_bytes();
        if !run.succeeded() {
            return Err(jury::failure("generator", &self.program, run, &given).into());
        } else if run.stdout.trim_ascii().is_empty() {
            let message = format!("the generator {} printed nothing", self.program.name());
            return Err(JuryError::new(message, &given, run.stderr).into());
        }
        Ok(Test::new(run.stdout, Origin::Seed(seed)))
    }
}
