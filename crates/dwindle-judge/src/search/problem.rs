//! A problem is three independent choices: its inputs, its oracle and its protocol.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::audit::blame;
use super::precision::may_have_wrapped;
use super::silence::Silence;
use super::{Answer, Inputs, Overflow, SetLimits, Test};
use crate::build::{Kind, Language};
use crate::diagnose::{Case, Protocol, Verdict};
use crate::run::Limits;
use crate::text::is_blank;
use crate::{Error, JuryError, Result};

/// Fewer inputs may well have the same answer.
const INPUTS_FOR_TWO_ANSWERS: usize = 10;

pub struct Problem {
    pub inputs: Box<dyn Inputs>,
    pub rules: Rules,
    pub oracle: Box<dyn Oracle>,
    /// What the user should know of how it was set up.
    pub notes: Vec<String>,
    pub(super) silence: Silence,
    /// The oracle's first answer, and whether any answer was another, or was stored.
    first_answer: OnceLock<Vec<u8>>,
    has_second_answer: AtomicBool,
    /// An input whose answer from the oracle looks as if it has wrapped.
    pub(super) first_wrapped: OnceLock<Vec<u8>>,
}

/// The protocol, and the limits that take the place of the inputs' own.
#[derive(Clone, Default)]
pub struct Rules {
    pub protocol: Protocol,
    pub limits: SetLimits,
    pub rates: Vec<Rate>,
}

/// What the limits are multiplied by, for one language.
#[derive(Clone, Copy)]
pub struct Rate {
    pub language: Kind,
    pub time: f64,
    pub memory: f64,
}

/// What is right.
pub trait Oracle: Sync + Send {
    fn answer(&self, input: &[u8]) -> Result<Answer>;

    /// It is [`Verdict::Unchecked`] unless something shows that the output is right or wrong.
    fn check(&self, input: &[u8], output: &[u8], answer: &Answer) -> Result<Verdict>;

    /// Whether an output can be checked only against an answer.
    fn needs_answers(&self) -> bool {
        true
    }

    /// If not, an answer is only something that a checker or an interactor may read.
    fn are_answers_outputs(&self) -> bool {
        true
    }

    /// Whether the answers come from our own solver.
    fn is_built_in(&self) -> bool {
        false
    }

    /// Fails if this answer is shown to be unsound. An overflow may be harmless, so it is only listed.
    fn audit(&self, _test: &Test, _answer: &[u8]) -> Result<Vec<Overflow>> {
        Ok(Vec::new())
    }

    /// Fails if the checks and the audits so far show that it would pass wrong outputs.
    fn refuse_lenience(&self) -> Result<()> {
        Ok(())
    }

    /// Why the audits so far have shown less than they should.
    fn caveat(&self) -> Option<String> {
        None
    }
}

impl Problem {
    pub fn new(inputs: Box<dyn Inputs>, oracle: Box<dyn Oracle>, rules: Rules) -> Self {
        Self {
            inputs,
            rules,
            oracle,
            notes: Vec::new(),
            silence: Silence::default(),
            first_answer: OnceLock::new(),
            has_second_answer: false.into(),
            first_wrapped: OnceLock::new(),
        }
    }

    /// The oracle is asked only once for each test.
    pub fn answer<'a>(&self, test: &'a Test) -> Result<&'a Answer> {
        let answer = match test.stored_answer.as_ref().or(test.oracle_answer.get()) {
            Some(answer) => answer,
            None => {
                let answer = self.oracle.answer(&test.input)?;
                if answer.as_ref().is_ok_and(|answer| may_have_wrapped(&test.input, answer)) {
                    self.first_wrapped.get_or_init(|| test.input.clone());
                }
                if !self.oracle.is_built_in() && answer.as_ref().is_ok_and(|it| !is_blank(it)) {
                    self.silence.note_answered(test);
                }
                test.oracle_answer.get_or_init(|| answer)
            }
        };
        if let Some(answer) = answer.as_ref().ok().filter(|_| self.oracle.are_answers_outputs()) {
            self.silence.note(answer);
            if test.stored_answer.is_some()
                || self.first_answer.get_or_init(|| answer.clone()) != answer
            {
                self.has_second_answer.store(true, Ordering::Relaxed);
            }
        }
        Ok(answer)
    }

    pub(super) fn check(&self, test: &Test, output: &[u8]) -> Result<Verdict> {
        // It may be a wrong program's own output, from an earlier run.
        if test.stored_answer.is_some() {
            self.audit(test)?;
        }
        let verdict = self.oracle.check(&test.input, output, self.answer(test)?)?;
        if verdict.share() != Some(0.0) && is_blank(output) && self.has_no_empty_answer()? {
            return Ok(Verdict::EmptyOutput);
        }
        Ok(verdict)
    }

    /// The verdict on an output that no program of ours has made. The answer is audited first.
    pub fn check_alone(&self, test: &Test, output: &[u8]) -> Result<Verdict> {
        self.refuse_overflow(test).and_then(|()| self.check(test, output))
    }

    /// The strictest audit, which takes no overflow for harmless.
    pub(super) fn refuse_overflow(&self, test: &Test) -> Result<()> {
        self.audit(test)?.first().map_or(Ok(()), |overflow| Err(blame(overflow, test)))
    }

    /// The answer is worked out before a run only if an interactor may need it.
    pub fn case<'a>(&self, test: &'a Test) -> Result<Case<'a>> {
        let answer = self.rules.protocol.is_interactive().then(|| self.answer(test)).transpose()?;
        // If it has left nothing for the reference, it has no answer to read.
        let is_real = |answer: &&[u8]| test.stored_answer.is_some() || !is_blank(answer);
        Ok(Case {
            input: &test.input,
            answer: answer.and_then(|it| it.as_deref().ok()).filter(is_real),
        })
    }

    /// A command has no language.
    pub fn limits(&self, test: &Test, language: Option<&Language>) -> Limits {
        let usual = self.inputs.limits(&test.input, language.is_some_and(Language::is_native));
        let set = test.limits.or(self.rules.limits);
        let mut rates = self.rules.rates.iter();
        let rate = rates.find(|rate| language.is_some_and(|it| it.kind == rate.language));
        let (time_rate, memory_rate) = rate.map_or((1.0, 1.0), |it| (it.time, it.memory));
        let memory = set.memory.map(|bytes| (bytes as f64 * memory_rate) as u64);
        Limits {
            time: set.time.map_or(usual.time, |time| time.mul_f64(time_rate)),
            output: set.output.unwrap_or(usual.output),
            ..memory.map_or(usual, |bytes| usual.with_memory(bytes))
        }
    }

    /// Fails if the test's answer is shown to be unsound. The oracle is asked only once.
    pub(super) fn audit<'a>(&self, test: &'a Test) -> Result<&'a [Overflow]> {
        if let Some(overflows) = test.overflows.get() {
            return Ok(overflows);
        }
        let Ok(answer) = self.answer(test)? else { return Ok(&[]) };
        self.refuse_silence(test)?;
        let overflows = self.oracle.audit(test, answer)?;
        Ok(test.overflows.get_or_init(|| overflows))
    }

    /// A program that crashes while its output is being stored leaves a file of no bytes.
    pub(super) fn refuse_empty_file(&self, test: &Test) -> Result<()> {
        let is_empty =
            test.stored_answer.as_ref().is_some_and(|it| it.as_ref().is_ok_and(Vec::is_empty));
        if !is_empty
            || !self.oracle.are_answers_outputs()
            || self.oracle.answer(&test.input).is_ok_and(|answer| answer.is_ok())
        {
            return Ok(());
        }
        let why = format!("the stored answer to {} is an empty file", test.name());
        let help = "store the answer; if nothing should be printed there, store a blank line";
        Err(Error::from(JuryError::new(why, &test.input)).help(help))
    }

    /// Fails if a wrong program could have passed all of the inputs so far, which are so many.
    pub(super) fn refuse_lenience(&self, inputs: usize) -> Result<()> {
        self.refuse_only_empty_answers()?;
        self.refuse_equal_answers(inputs)?;
        self.oracle.refuse_lenience()
    }

    /// A reference that does not get its input gives one answer to all of them.
    fn refuse_equal_answers(&self, inputs: usize) -> Result<()> {
        let has_one_answer = !self.has_second_answer.load(Ordering::Relaxed);
        let Some(answer) = self.first_answer.get().filter(|_| has_one_answer) else {
            return Ok(());
        };
        self.refuse_sole_answer(
            answer,
            inputs,
            "",
            "see that the reference reads standard input, and no file",
        )
    }

    /// These tests alone earn the group's points.
    pub(super) fn refuse_free_points(&self, group: &str, tests: &[&Test]) -> Result<()> {
        let mut answers = tests.iter().map(|test| test.oracle_answer.get()?.as_ref().ok());
        let Some(first) = answers.next().flatten().filter(|_| self.oracle.are_answers_outputs())
        else {
            return Ok(());
        };
        if answers.any(|it| it != Some(first)) {
            return Ok(());
        }
        let help = "if that is meant, store one of its tests with that answer";
        self.refuse_sole_answer(first, tests.len(), &format!(" in the group `{group}`"), help)
    }

    fn refuse_sole_answer(
        &self,
        answer: &[u8],
        inputs: usize,
        place: &str,
        help: &str,
    ) -> Result<()> {
        if inputs < INPUTS_FOR_TWO_ANSWERS || self.oracle.is_built_in() {
            return Ok(());
        }
        let why = format!(
            "all {inputs} answers{place} are `{:.40}`, so a program that only prints that would pass",
            String::from_utf8_lossy(answer).trim().escape_debug().to_string()
        );
        let otherwise =
            "if other answers are rare, narrow the description, or make such inputs with --map";
        Err(Error::usage(why, format_args!("{help}; {otherwise}")))
    }
}
