//! A problem is three independent choices: its inputs, its oracle and its protocol.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use dwindle_notation::Measure;

use super::{Answer, Coverage, Overflow, Test};
use crate::diagnose::Verdict;
use crate::run::{Limits, Protocol};
use crate::text::is_blank;
use crate::{Error, JuryError, Result};

/// So many of the first tests show whether an answer can be empty.
const FIRST_TESTS: usize = 50;

pub struct Problem {
    pub inputs: Box<dyn Inputs>,
    pub rules: Rules,
    pub(super) oracle: Box<dyn Oracle>,
    /// Whether any answer so far was empty, and whether any was not.
    has_empty_answer: AtomicBool,
    has_other_answer: AtomicBool,
    first_answers: OnceLock<FirstAnswers>,
}

#[derive(Clone, Copy, Default)]
struct FirstAnswers {
    has_empty: bool,
    /// Of their inputs, in bytes.
    longest: usize,
}

/// The protocol, and the limits that the user has set in place of the problem's own.
#[derive(Clone, Default)]
pub struct Rules {
    pub protocol: Protocol,
    pub time: Option<Duration>,
    /// In bytes.
    pub memory: Option<u64>,
}

/// The tests, their groups, and smaller valid inputs.
pub trait Inputs: Sync + Send {
    /// The same arguments give the same test.
    fn draw(&self, stage: Stage, index: usize) -> Result<Draw>;

    /// The tests that a class is marked on. Their points add up to 100.
    fn groups(&self) -> Result<Vec<Group>>;

    /// The test for an input that the user gives. It fails if that is known to be invalid.
    fn admit(&self, input: Vec<u8>) -> Result<Test>;

    /// Offers valid inputs that may be smaller than this one.
    fn shrink(&self, _test: &Test, _offer: &mut Offer) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// `is_native` says whether the program is machine code.
    fn limits(&self, _input: &[u8], _is_native: bool) -> Limits {
        Limits::default()
    }

    /// The files that hold its tests.
    fn files(&self) -> Vec<&Path> {
        Vec::new()
    }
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

    /// Fails if this answer is shown to be unsound. An overflow may be harmless, so it is only listed.
    fn audit(&self, _test: &Test, _answer: &[u8]) -> Result<Vec<Overflow>> {
        Ok(Vec::new())
    }
}

pub enum Draw {
    Test(Test),
    /// A map or a validator refused an input of these measures, for this reason.
    Dropped(Vec<Measure>, String),
    /// The stage has no more.
    End,
}

/// Takes a candidate, or nothing for one that was dropped. Says whether it is now the one to shrink
/// further, or breaks when it is time to stop.
pub type Offer<'a> = dyn FnMut(Option<Test>) -> ControlFlow<(), bool> + 'a;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The tiniest come first. It need not end.
    Small,
    /// In rising order of size.
    Medium,
    /// These are all tried, however long that takes.
    Largest,
}

/// Tests that earn their points together: the least share that any of them gets.
pub struct Group {
    pub name: String,
    pub points: f64,
    /// Whether the tests of the group before count as its own too.
    pub includes_previous: bool,
    /// With their names.
    pub tests: Vec<(String, Arc<Test>)>,
    /// How many inputs a map or a validator dropped while these were drawn.
    pub dropped: usize,
}

impl Problem {
    pub fn new(inputs: Box<dyn Inputs>, oracle: Box<dyn Oracle>, rules: Rules) -> Self {
        let (has_empty_answer, has_other_answer, first_answers) = Default::default();
        Self { inputs, rules, oracle, has_empty_answer, has_other_answer, first_answers }
    }

    /// The oracle is asked only once for each test.
    pub fn answer<'a>(&self, test: &'a Test) -> Result<&'a Answer> {
        let answer = match test.stored_answer.as_ref().or(test.oracle_answer.get()) {
            Some(answer) => answer,
            None => {
                let answer = self.oracle.answer(&test.input)?;
                test.oracle_answer.get_or_init(|| answer)
            }
        };
        if let Ok(answer) = answer {
            let seen =
                if is_blank(answer) { &self.has_empty_answer } else { &self.has_other_answer };
            seen.store(true, Ordering::Relaxed);
        }
        Ok(answer)
    }

    pub(super) fn check(&self, test: &Test, output: &[u8]) -> Result<Verdict> {
        let verdict = self.oracle.check(&test.input, output, self.answer(test)?)?;
        if verdict.share() != Some(0.0)
            && is_blank(output)
            && self.has_only(&self.has_other_answer, &self.has_empty_answer)?
        {
            let why = "the output is empty, and no answer was ever empty";
            return Ok(Verdict::WrongAnswer(why.into()));
        }
        Ok(verdict)
    }

    pub(super) fn limits(&self, test: &Test, is_native: bool) -> Limits {
        let limits = self.inputs.limits(&test.input, is_native);
        let limits = self.rules.memory.map_or(limits, |bytes| limits.with_memory(bytes));
        Limits { time: self.rules.time.unwrap_or(limits.time), ..limits }
    }

    /// Fails if the test's answer is shown to be unsound. The oracle is asked only once.
    pub(super) fn audit<'a>(&self, test: &'a Test) -> Result<&'a [Overflow]> {
        if let Some(overflows) = test.overflows.get() {
            return Ok(overflows);
        }
        let Ok(answer) = self.answer(test)? else { return Ok(&[]) };
        if is_blank(answer) && test.stored_answer.is_none() {
            let FirstAnswers { has_empty, longest } = self.first_answers()?;
            if !has_empty && test.input.len() > longest {
                let why = "the reference prints nothing for this input, though it answers every small one";
                let error = Error::from(JuryError::new(why.into(), &test.input, Vec::new()));
                return Err(
                    error.help("it must not give up on large inputs; we stop it if it is too slow")
                );
            }
        }
        let overflows = self.oracle.audit(test, answer)?;
        Ok(test.overflows.get_or_init(|| overflows))
    }

    /// An empty output matches an empty answer, which shows nothing if there is no other.
    pub(super) fn refuse_only_empty_answers(&self) -> Result<()> {
        if self.has_only(&self.has_empty_answer, &self.has_other_answer)? {
            let why = "every answer is empty, so an empty program would pass";
            return Err(Error::usage(
                why,
                "see that the reference prints them, or that they are stored",
            ));
        }
        Ok(())
    }

    /// Whether there are answers of one kind and none of the other. The first tests always count,
    /// so that a replay agrees with a search.
    fn has_only(&self, kind: &AtomicBool, other: &AtomicBool) -> Result<bool> {
        if !other.load(Ordering::Relaxed) {
            self.first_answers()?;
        }
        Ok(kind.load(Ordering::Relaxed) && !other.load(Ordering::Relaxed))
    }

    fn first_answers(&self) -> Result<FirstAnswers> {
        if let Some(&first) = self.first_answers.get() {
            return Ok(first);
        }
        let mut first = FirstAnswers::default();
        for test in self.inputs.first(FIRST_TESTS) {
            let test = test?;
            first.has_empty |= self.answer(&test)?.as_deref().is_ok_and(is_blank);
            first.longest = first.longest.max(test.input.len());
        }
        Ok(*self.first_answers.get_or_init(|| first))
    }
}

impl dyn Inputs {
    /// The tests among the first `draws` of a stage.
    pub fn tests(&self, stage: Stage, draws: usize) -> impl Iterator<Item = Result<Test>> {
        let draws = (0..draws).map(move |index| self.draw(stage, index));
        let draws = draws.take_while(|draw| !matches!(draw, Ok(Draw::End)));
        draws.filter_map(|draw| draw.map(Draw::into_test).transpose())
    }

    /// So many of the smallest tests, if there are enough.
    pub fn first(&self, count: usize) -> impl Iterator<Item = Result<Test>> {
        let stages = [Stage::Small, Stage::Medium, Stage::Largest].into_iter();
        stages.flat_map(move |stage| self.tests(stage, 4 * count)).take(count)
    }
}

impl Draw {
    /// What to do if too much is dropped.
    pub const REPAIR: &str = "give a map that repairs such inputs, or lower the bounds";

    /// The first `count` tests among the draws, and what was dropped on the way. It fails if all of
    /// the draws, from `what`, are dropped.
    pub fn take(
        draws: impl Iterator<Item = Result<Self>>,
        count: usize,
        what: &str,
    ) -> Result<(Vec<Test>, Coverage)> {
        let (mut tests, mut dropped, mut first_drop) = (Vec::new(), Coverage::default(), None);
        for draw in draws {
            match draw? {
                Self::Test(test) => tests.push(test),
                Self::Dropped(measures, why) => {
                    dropped.add(Coverage::of(&measures));
                    first_drop.get_or_insert(why);
                }
                Self::End => break,
            }
            if tests.len() == count {
                break;
            }
        }
        let Some(why) = first_drop.filter(|_| tests.is_empty()) else {
            return Ok((tests, dropped));
        };
        let why = format!("every input of {what} was dropped, the first because {why}");
        Err(Error::system(why).help(Self::REPAIR))
    }

    pub fn into_test(self) -> Option<Test> {
        match self {
            Self::Test(test) => Some(test),
            Self::Dropped(..) | Self::End => None,
        }
    }
}

impl Group {
    /// A group for each test, worth 100 together.
    pub fn one_each(tests: Vec<(String, Test)>) -> Vec<Self> {
        let points = 100.0 / tests.len() as f64;
        let group = |(name, test): (String, _)| {
            let tests = vec![(name.clone(), Arc::new(test))];
            Self { name, points, includes_previous: false, tests, dropped: 0 }
        };
        tests.into_iter().map(group).collect()
    }
}
