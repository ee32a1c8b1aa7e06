//! Right answers from a reference, and outputs judged by a comparison or by a checker.

use std::sync::Arc;

use super::checker::Checker;
use super::compare::Comparison;
use super::interactor::Interactor;
use super::jury::shows_a_crash;
use super::reference::Reference;
use crate::diagnose::{Unanswered, Verdict};
use crate::search::{Answer, Oracle, Overflow, Test};
use crate::{Error, JuryError, Result, text};

/// How the prompt of Windows's `pause` ends: in English, and in Chinese as UTF-8 and as GBK.
const PAUSES: [&[u8]; 3] = [b"continue . . .", "继续. . .".as_bytes(), b"\xbc\xcc\xd0\xf8. . ."];

pub struct Jury {
    pub reference: Option<Reference>,
    pub checker: Option<Checker>,
    /// It is used if there is no checker.
    pub comparison: Comparison,
    /// With one, an output is what it has left, after it accepted the program.
    pub interactor: Option<Arc<Interactor>>,
}

impl Oracle for Jury {
    fn answer(&self, input: &[u8]) -> Result<Answer> {
        let answer =
            self.reference.as_ref().map_or(Ok(Err(Unanswered::Absent)), |it| it.answer(input))?;
        answer.iter().try_for_each(|answer| self.refuse_failure(input, answer)).map(|()| answer)
    }

    fn check(&self, input: &[u8], output: &[u8], answer: &Answer) -> Result<Verdict> {
        let compare = || match answer {
            Ok(answer) => self.comparison.verdict(answer, output),
            &Err(why) => Verdict::Unchecked(why),
        };
        Ok(match &self.checker {
            Some(checker) => checker.check(input, text::without_mark(output), answer)?,
            None if self.interactor.is_some() => {
                self.after_interactor(input, output, answer, compare())
            }
            None => compare(),
        })
    }

    fn needs_answers(&self) -> bool {
        match &self.interactor {
            Some(interactor) => interactor.needs_answers(),
            None => self.checker.as_ref().is_none_or(Checker::needs_answers),
        }
    }

    fn are_answers_outputs(&self) -> bool {
        self.interactor.is_none() && !self.checker.as_ref().is_some_and(Checker::is_from_package)
    }

    fn caveat(&self) -> Option<String> {
        self.reference.as_ref()?.caveat()
    }

    fn audit(&self, test: &Test, answer: &[u8]) -> Result<Vec<Overflow>> {
        self.refuse_failure(&test.input, answer)?;
        let overflows = match (&self.reference, &test.stored_answer) {
            (Some(reference), None) => reference.audit(&test.input, |other| {
                let verdict = || self.check(&test.input, other, &Ok(answer.into()));
                Ok(other == answer || verdict()? == Verdict::Accepted)
            })?,
            (Some(_), Some(_)) if self.interactor.is_none() => {
                self.audit_stored(test, answer).map(|()| Vec::new())?
            }
            _ => Vec::new(),
        };
        if let Some(checker) = self.checker.as_ref().filter(|_| self.interactor.is_none()) {
            checker.must_accept(&test.input, answer)?;
            checker.try_on(&test.input, answer)?;
        }
        Ok(overflows)
    }

    fn refuse_lenience(&self) -> Result<()> {
        self.checker.as_ref().map_or(Ok(()), Checker::refuse_lenience)
    }
}

impl Jury {
    /// `output` is what the interactor has left, and `compared` is how that compares with the answer.
    fn after_interactor(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &Answer,
        compared: Verdict,
    ) -> Verdict {
        if compared == Verdict::Accepted {
            return compared;
        }
        // A stored answer may be for the interactor to read, so only a reference shows what is due.
        let is_filled = |answer: &Answer| answer.as_ref().is_ok_and(|it| !text::is_blank(it));
        let is_due = || is_filled(answer) && self.answer(input).is_ok_and(|it| is_filled(&it));
        let has_left_nothing = output.is_empty() && !is_due();
        match (self.comparison.is_asked_for(), has_left_nothing) {
            (false, true) => Verdict::Accepted,
            // It may be only a count of questions, so a difference shows nothing by itself.
            (false, false) => Verdict::Unchecked(Unanswered::NoChecker),
            (true, true) => Verdict::Unchecked(Unanswered::NoOutput),
            (true, false) => compared,
        }
    }

    /// Fails if the answer shows that whatever made it has failed.
    fn refuse_failure(&self, input: &[u8], answer: &[u8]) -> Result<()> {
        // Without a tolerance, `nan` may be just a word.
        let is_nan = |word: &[u8]| match word {
            b"-nan" => true,
            b"nan" | b"NaN" => self.comparison.tolerance.is_some(),
            _ => false,
        };
        let why = if text::looks_like_utf16(answer) || answer.contains(&0) && !input.contains(&0) {
            "an answer has a NUL byte; it may be in UTF-16, or hold the end of a C string"
        } else if PAUSES.iter().any(|it| answer.trim_ascii_end().ends_with(it)) {
            "an answer ends with the prompt of `pause`"
        } else if !answer.iter().any(u8::is_ascii_alphabetic) {
            return Ok(());
        } else if text::words(answer).any(is_nan) {
            "an answer has NaN in the place of a number"
        } else if shows_a_crash(answer) && !shows_a_crash(input) {
            "an answer holds the message of a program that has crashed"
        } else {
            return Ok(());
        };
        Err(JuryError::new(why.into(), input).into())
    }

    /// A stored answer may be stale, or left there by some other program.
    fn audit_stored(&self, test: &Test, stored: &[u8]) -> Result<()> {
        let answer = match self.answer(&test.input) {
            // An answer may be stored just because the reference cannot give it.
            Err(Error::Jury(_)) | Ok(Err(_)) => return Ok(()),
            answer => answer?,
        };
        if self.check(&test.input, stored, &answer)? == Verdict::Accepted {
            return Ok(());
        }
        let why = format!("the reference does not agree with the stored answer to {}", test.name());
        let error = Error::from(JuryError::new(why, &test.input));
        Err(error.help("correct the reference, or delete that answer"))
    }
}
