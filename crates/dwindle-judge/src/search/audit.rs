//! Before a program is blamed for its output, the answer is doubted.

use std::sync::Arc;

use super::{Judge, Overflow, Test, Trial};
use crate::diagnose::Verdict;
use crate::{Error, JuryError, Result};

impl Judge<'_> {
    /// Fails if the jury may be the one at fault in this trial.
    ///
    /// An overflow in the reference is excused, and given back for a note, if it also happens on
    /// one of `others` on which the program is accepted. A hash overflows in that way.
    pub(super) fn audit(
        &self,
        trial: &Trial,
        mut others: impl Iterator<Item = Arc<Test>>,
    ) -> Result<Vec<Overflow>> {
        if !trial.verdict.is_wrong_output() {
            return Ok(Vec::new());
        }
        let overflows = self.overflows(&trial.test)?;
        let mut unexcused = overflows.to_vec();
        while let Some(first) = unexcused.first() {
            let Some(other) = others.next() else { return Err(blame(first, &trial.test)) };
            let theirs = self.overflows(&other)?;
            let recurs =
                |ours: &Overflow| theirs.iter().any(|it| it.cause.place == ours.cause.place);
            if unexcused.iter().any(recurs)
                && self.judge_fairly(Arc::clone(&other))?.verdict == Verdict::Accepted
            {
                unexcused.retain(|overflow| !recurs(overflow));
            }
        }
        Ok(overflows.to_vec())
    }

    fn overflows<'a>(&self, test: &'a Test) -> Result<&'a [Overflow]> {
        if let Some(overflows) = test.overflows.get() {
            return Ok(overflows);
        }
        let Ok(answer) = self.problem.answer(test)? else { return Ok(&[]) };
        let overflows = self.problem.oracle.audit(test, answer)?;
        Ok(test.overflows.get_or_init(|| overflows))
    }
}

fn blame(Overflow { reference, cause }: &Overflow, test: &Test) -> Error {
    let error = Error::from(JuryError::new(
        format!("the reference {reference} failed{}", cause.with_line()),
        &test.input,
        Vec::new(),
    ));
    error.help("use a wider type there, or an unsigned one if it is meant to wrap")
}
