//! Right answers from a reference, and outputs judged by a comparison or by a checker.

use super::checker::Checker;
use super::compare;
use super::reference::Reference;
use crate::diagnose::{Unanswered, Verdict};
use crate::search::{Answer, Oracle, Overflow, Test};
use crate::{JuryError, Result, text};

pub struct Jury {
    pub reference: Option<Reference>,
    pub checker: Option<Checker>,
    /// For the comparison, which is used if there is no checker.
    pub tolerance: Option<f64>,
}

impl Oracle for Jury {
    fn answer(&self, input: &[u8]) -> Result<Answer> {
        self.reference.as_ref().map_or(Ok(Err(Unanswered::Absent)), |it| it.answer(input))
    }

    fn check(&self, input: &[u8], output: &[u8], answer: &Answer) -> Result<Verdict> {
        match (&self.checker, answer) {
            (Some(checker), _) => checker.check(input, output, answer),
            (None, Ok(answer)) => Ok(compare::verdict(answer, output, self.tolerance)),
            (None, &Err(why)) => Ok(Verdict::Unchecked(why)),
        }
    }

    fn needs_answers(&self) -> bool {
        self.checker.as_ref().is_none_or(Checker::needs_answers)
    }

    fn audit(&self, test: &Test, answer: &[u8]) -> Result<Vec<Overflow>> {
        let overflows = match (&self.reference, &test.stored_answer) {
            (Some(reference), None) => reference.audit(&test.input)?,
            (Some(reference), Some(_)) if text::is_blank(answer) => {
                if reference.answer(&test.input)?.is_ok_and(|it| !text::is_blank(&it)) {
                    let why =
                        "the stored answer to this input is empty, and the reference's is not";
                    return Err(JuryError::new(why.into(), &test.input, Vec::new()).into());
                }
                Vec::new()
            }
            _ => Vec::new(),
        };
        self.checker.iter().try_for_each(|checker| checker.must_accept(&test.input, answer))?;
        Ok(overflows)
    }
}
