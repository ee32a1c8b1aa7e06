//! A program that judges outputs. It is tried before it is trusted.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use super::referee::{Fault, Judgement, REJECTS_NONE, Referee};
use super::{Style, jury, nonsense, testlib};
use crate::diagnose::{Unanswered, Verdict};
use crate::search::{Answer, Test};
use crate::sync::locked;
use crate::{Error, JuryError, Result, text};

const READS_ANSWER: &str = "it reads the answer, so give a brute force with --reference";

pub struct Checker {
    referee: Referee,
    /// Whether it may have read an answer during its trial.
    needs_answers: bool,
    /// The kinds of nonsense that it has never refused, by their indices, each with the first time
    /// that it accepted one. Some need a longer answer than the first tests have, so their trial goes on.
    unrefused: Mutex<BTreeMap<usize, Option<JuryError>>>,
}

/// What a checker has done with wrong outputs.
#[derive(Default)]
struct Record {
    has_rejected: bool,
    first_crash: Option<Box<JuryError>>,
    may_have_read_answer: bool,
}

impl Checker {
    /// For one that is tried together with an interactor.
    pub fn untried(referee: Referee) -> Self {
        Self { referee, needs_answers: true, unrefused: Mutex::default() }
    }

    /// If it fails its trial, the advice names any other style in which it would pass.
    pub fn tried(referee: Referee, tests: &[(Test, Answer)]) -> Result<Self> {
        let in_style = |style| Self::untried(Referee { style, ..referee.clone() }).trial(tests);
        in_style(referee.style).map_err(|error| {
            let mut others = Style::ALL
                .into_iter()
                .filter(|&it| it != referee.style && referee.package.is_none());
            match others.find(|&style| in_style(style).is_ok()) {
                Some(style) => {
                    error.help(format!("it works with --checker-style {}", style.name()))
                }
                None => error,
            }
        })
    }

    /// It must accept the answer, and it must reject something. Nor may it accept a kind of nonsense
    /// on every test. On some inputs almost any output is right, so one of those proves nothing.
    fn trial(self, tests: &[(Test, Answer)]) -> Result<Self> {
        let mut record = Record::default();
        locked(&self.unrefused).extend((0..nonsense::WRONG.len()).map(|kind| (kind, None)));
        let mut has_answers = false;
        for (Test { input, .. }, answer) in tests {
            let answer = answer.as_deref().ok();
            answer.map_or(Ok(()), |answer| self.must_accept(input, answer))?;
            has_answers |= answer.is_some();
            self.try_nonsense(input, answer, &mut record)?;
            for output in nonsense::PLAUSIBLE.iter().filter_map(|kind| kind(self.model(answer))) {
                self.accepts(input, &output, answer, &mut record)?;
            }
            if record.has_rejected && locked(&self.unrefused).is_empty() {
                break;
            }
        }
        if record.may_have_read_answer && !self.is_from_package() {
            tests.iter().try_for_each(|(test, answer)| self.refuse_swap(&test.input, answer))?;
        }
        let error = match (self.accepted_nonsense(), record.first_crash) {
            (Some(error), _) => error,
            _ if record.has_rejected => {
                if !self.is_from_package() {
                    self.refuse_indifference(tests)?;
                }
                return Ok(Self { needs_answers: record.may_have_read_answer, ..self });
            }
            (None, Some(crash)) => {
                JuryError { message: format!("{}; it {REJECTS_NONE}", crash.message), ..*crash }
            }
            (None, None) => self.referee.error(REJECTS_NONE, b""),
        };
        let lacks_answers = record.may_have_read_answer && !has_answers;
        Err(Error::from(error).help(if lacks_answers {
            READS_ANSWER
        } else {
            self.referee.style.convention()
        }))
    }

    /// Tries each kind that it has never refused, and that can be made from this answer.
    fn try_nonsense(&self, input: &[u8], answer: Option<&[u8]>, record: &mut Record) -> Result<()> {
        let kinds = Vec::from_iter(locked(&self.unrefused).keys().copied());
        for kind in kinds {
            let Some(output) = nonsense::WRONG[kind](self.model(answer)) else { continue };
            if !self.accepts(input, &output, answer, record)? {
                locked(&self.unrefused).remove(&kind);
            } else if let Some(first @ None) = locked(&self.unrefused).get_mut(&kind) {
                let error = self.referee.error("accepts nonsense", input);
                *first = Some(JuryError { output: Some(output), ..error });
            }
        }
        Ok(())
    }

    /// What nonsense is made from. A package's blank answer shows no layout.
    fn model<'a>(&self, answer: Option<&'a [u8]>) -> Option<&'a [u8]> {
        answer.filter(|it| !self.is_from_package() || !text::is_blank(it))
    }

    fn accepted_nonsense(&self) -> Option<JuryError> {
        locked(&self.unrefused).values().flatten().next().cloned()
    }

    /// Goes on with its trial, on an answer that is to be relied on.
    pub fn try_on(&self, input: &[u8], answer: &[u8]) -> Result<()> {
        self.try_nonsense(input, Some(answer), &mut Record::default())
    }

    /// Fails if it has accepted a kind of nonsense whenever that was tried.
    pub fn refuse_lenience(&self) -> Result<()> {
        let refuse = |error| Err(Error::from(error).help(self.referee.style.convention()));
        self.accepted_nonsense().map_or(Ok(()), refuse)
    }

    /// It may reject only what it cannot read. If the answers differ, some output must be right
    /// for one input and not for another.
    fn refuse_indifference(&self, tests: &[(Test, Answer)]) -> Result<()> {
        let answered: Vec<_> = tests
            .iter()
            .filter_map(|(test, it)| Some((&*test.input, it.as_deref().ok()?)))
            .collect();
        let differs = |answer| text::words(answer).ne(text::words(answered[0].1));
        let Some(&(_, other)) = answered.iter().find(|it| differs(it.1)) else {
            return Ok(());
        };
        let answers = answered.iter().map(|&(_, answer)| answer.to_vec());
        for output in answers.chain(nonsense::PLAUSIBLE.iter().filter_map(|kind| kind(Some(other))))
        {
            let mut acceptances = BTreeSet::new();
            for &(input, answer) in &answered {
                let verdict = self.judge(input, &output, answer)?.verdict;
                acceptances.insert(matches!(verdict, Ok(Verdict::Accepted)));
                if acceptances.len() > 1 {
                    return Ok(());
                }
            }
        }
        let error = self.referee.error("accepts each test's answer for every other", answered[0].0);
        Err(Error::from(JuryError { output: Some(other.into()), ..error }).help(format!(
            "if that is right, start with a test that needs another answer; {}",
            self.referee.style.convention()
        )))
    }

    /// If it takes the two files in the other order, it accepts whatever is worse than the answer.
    /// The answer then fails against such an output, though a right one is as good as any other.
    fn refuse_swap(&self, input: &[u8], answer: &Answer) -> Result<()> {
        let Ok(answer) = answer else { return Ok(()) };
        let outputs: BTreeSet<_> =
            nonsense::PLAUSIBLE.iter().filter_map(|kind| kind(Some(answer))).collect();
        for output in outputs.into_iter().filter(|it| text::words(it).ne(text::words(answer))) {
            if matches!(self.judge(input, &output, answer)?.verdict, Ok(Verdict::Accepted))
                && self.judge(input, answer, &output)?.verdict.is_ok_and(|it| it.is_failure())
            {
                let what =
                    "finds this output better than the answer, so it may take one for the other";
                let error = JuryError { output: Some(output), ..self.referee.error(what, input) };
                return Err(Error::from(error).help(self.referee.style.convention()));
            }
        }
        Ok(())
    }

    /// Whether it gives an output of its trial all of the points. A crash is no rejection.
    fn accepts(
        &self,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
        record: &mut Record,
    ) -> Result<bool> {
        let judgement = self.judge(input, output, answer.unwrap_or(nonsense::STAND_IN))?;
        record.may_have_read_answer |= judgement.may_have_read_answer;
        if let Err(Fault { error, is_crash: true }) = judgement.verdict {
            record.first_crash.get_or_insert(error);
            return Ok(false);
        }
        let accepts = judgement.verdict? == Verdict::Accepted;
        record.has_rejected |= !accepts;
        Ok(accepts)
    }

    /// One in Kattis's style need not accept the answers, but nearly all do.
    pub fn doubt(&self, tests: &[(Test, Answer)]) -> Option<String> {
        let is_rejected = |(test, answer): &(Test, Answer)| {
            let answer = answer.as_deref().ok().filter(|it| !text::is_blank(it))?;
            Some(self.judge(&test.input, answer, answer).ok()?.verdict.ok()? != Verdict::Accepted)
        };
        let may_reject = self.is_from_package() && self.referee.style == Style::Kattis;
        (may_reject && tests.iter().all(|test| is_rejected(test) == Some(true))).then(|| {
            let what = "accepts none of the first answers, so see that a right program passes";
            self.referee.error(what, b"").message
        })
    }

    pub fn needs_answers(&self) -> bool {
        self.needs_answers
    }

    pub fn is_from_package(&self) -> bool {
        self.referee.package.is_some()
    }

    /// A package's answer may be left blank, and in Kattis's style it may be in any form.
    pub fn must_accept(&self, input: &[u8], answer: &[u8]) -> Result<()> {
        if self.is_from_package() && (self.referee.style == Style::Kattis || text::is_blank(answer))
        {
            return Ok(());
        }
        let why = match self.judge(input, answer, answer)?.verdict? {
            Verdict::WrongAnswer(why) | Verdict::WrongFormat(why) => why,
            Verdict::Partial(share, _) => format!("it gives a share of {share}"),
            _ => return Ok(()),
        };
        let error = self.referee.error(&format!("does not accept the answer: {why}"), input);
        let error = Error::from(JuryError { output: Some(answer.into()), ..error });
        Err(error.help(format!(
            "the checker or the answer is wrong; {}",
            self.referee.style.convention()
        )))
    }

    /// With no answer at hand it gets the output in that place, so that it can still find an output
    /// invalid. It would always find that as good as the answer, so if it looks, nothing is shown.
    pub fn check(&self, input: &[u8], output: &[u8], answer: &Answer) -> Result<Verdict> {
        if answer.as_ref().is_ok_and(|answer| has_nan_for_a_real(output, answer)) {
            return Ok(Verdict::WrongAnswer("it prints NaN in the place of a number".into()));
        }

        let judgement = self.judge(input, output, answer.as_deref().unwrap_or(output))?;
        match (judgement.verdict, answer) {
            (Ok(verdict), &Err(why))
                if judgement.may_have_read_answer && verdict.share() != Some(0.0) =>
            {
                Ok(Verdict::Unchecked(why))
            }
            (Err(Fault { mut error, is_crash: true }), &Err(why)) => {
                // This is how testlib refuses an invalid answer, and it has accepted the real ones.
                if why == Unanswered::TooSlow
                    && judgement.may_have_read_answer
                    && let Some(why) = testlib::failure(&String::from_utf8_lossy(&error.stderr))
                {
                    return Ok(Verdict::WrongAnswer(why));
                }

                error.message +=
                    "; with no answer at hand, it was given the output as the answer too";
                Err(Error::Jury(error))
            }
            (Ok(verdict @ Verdict::Partial(share, _)), Ok(answer)) => {
                self.refuse_fixed_points(input, output, answer, share).map(|()| verdict)
            }
            (Ok(Verdict::Accepted), Ok(answer)) => {
                self.try_on(input, answer).map(|()| Verdict::Accepted)
            }
            (verdict, _) => Ok(verdict?),
        }
    }

    /// A package's judge would tell it each test's own points, so its share must not depend on them.
    fn refuse_fixed_points(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
        share: f64,
    ) -> Result<()> {
        if !self.is_from_package() || self.referee.style != Style::Lemon {
            return Ok(());
        }
        let other =
            Self::untried(Referee { points: 10.0 * self.referee.points, ..self.referee.clone() });
        // It may round to whole points.
        let is_alike = |it: f64| (it - share).abs() <= 1.0 / self.referee.points;
        if other.judge(input, output, answer)?.verdict?.share().is_some_and(is_alike) {
            return Ok(());
        }
        let error =
            self.referee.error("gives partial points that do not follow the test's own", input);
        Err(Error::from(error).help("have it give a share of its fourth argument"))
    }

    fn judge(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Judgement> {
        let mut judgement = self.referee.program.with_workspace(|workspace| {
            match self.referee.style {
                Style::Kattis => workspace.set_input(output)?,
                _ => _ = workspace.write("output", output)?,
            }
            self.referee.judge(workspace, input, Some(answer), jury::cutoffs())
        })?;
        if let Err(fault) = &mut judgement.verdict {
            fault.error.output = Some(output.into());
        }
        Ok(judgement)
    }
}

/// Every comparison with NaN is false, so a checker that looks for too large an error finds none.
fn has_nan_for_a_real(output: &[u8], answer: &[u8]) -> bool {
    let real = |word| str::from_utf8(word).ok()?.parse::<f64>().ok();
    let is_nan_for_real = |(found, due)| {
        real(found).is_some_and(f64::is_nan) && real(due).is_some_and(f64::is_finite)
    };
    text::words(output).zip(text::words(answer)).any(is_nan_for_real)
}
