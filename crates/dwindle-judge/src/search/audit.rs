//! Before a program is blamed for its output, the answer is doubted.

use std::sync::Arc;

use super::{Judge, Overflow, Test, Trial};
use crate::diagnose::{Verdict, hints};
use crate::{Error, JuryError, Result, text};

/// Numbers below this overflow nothing by their size, so a hash is at work if anything overflows.
const SMALL_NUMBER: u128 = 1000;

/// With larger numbers, two programs can agree by luck, though not so many times in a row.
const AGREEMENTS_IN_A_ROW: usize = 5;

impl Judge<'_> {
    /// Fails if the jury may be the one at fault in this trial. It gives the reference's overflows
    /// that are harmless. `others` gives more tests, with the smallest first.
    pub(super) fn audit<'a, Tests: Iterator<Item = Arc<Test>>>(
        &self,
        trial: &'a Trial,
        others: impl Fn() -> Tests,
    ) -> Result<&'a [Overflow]> {
        let Some(answer) = trial.answer(self.problem).filter(|_| trial.verdict.is_wrong_output())
        else {
            return Ok(&[]);
        };
        let overflows = self.problem.audit(&trial.test)?;
        let is_cut = hints::is_cut_to_32_bits(answer, &trial.execution.run.stdout);
        for overflow in overflows {
            let others = others().filter(|other| other.input != trial.test.input);
            if is_cut || !self.is_harmless(overflow, others)? {
                let Overflow { reference, cause } = overflow;
                let message = format!("the reference {reference} failed{}", cause.with_line());
                let error = Error::from(JuryError::new(message, &trial.test.input, Vec::new()));
                return Err(
                    error.help("use a wider type there, or an unsigned one if it is meant to wrap")
                );
            }
        }
        Ok(overflows)
    }

    /// Whether the program is right on other inputs on which that line overflows: on any that has
    /// only small numbers, or on all of the smallest.
    fn is_harmless(
        &self,
        overflow: &Overflow,
        others: impl Iterator<Item = Arc<Test>>,
    ) -> Result<bool> {
        let mut in_a_row = Some(0);
        for other in others {
            let has_small_numbers = text::greatest(&other.input) < SMALL_NUMBER;
            let recurs = |it: &Overflow| it.cause.place == overflow.cause.place;
            if !has_small_numbers && in_a_row.is_none()
                || !self.problem.audit(&other)?.iter().any(recurs)
            {
                continue;
            }
            let agrees = self.judge_fairly(other)?.verdict == Verdict::Accepted;
            in_a_row = in_a_row.filter(|_| agrees).map(|count| count + 1);
            if agrees && has_small_numbers || in_a_row == Some(AGREEMENTS_IN_A_ROW) {
                return Ok(true);
            }
        }
        Ok(in_a_row > Some(0))
    }
}
