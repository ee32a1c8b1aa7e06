//! Before an answer is relied on, it is doubted.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::precision::falls_below;
use super::{Judge, Overflow, Stage, Test, Trial};
use crate::diagnose::{Verdict, hints};
use crate::{Error, JuryError, Result, run, text};

/// An audit looks through so many tests of each stage, for so much processor time. A short search
/// must not make it lenient.
const AUDITED: usize = 200;
const AUDIT_TIME: Duration = Duration::from_secs(5);
const AUDITED_STAGES: [Stage; 4] = [Stage::Small, Stage::Medium, Stage::Largest, Stage::Stored];

/// A hash overflows even on numbers below this. A product with a price or a rate does not.
const SMALL_NUMBER: u128 = 1000;

/// Two programs can agree by luck, though not so many times in a row.
const AGREEMENTS_FOR_A_HASH: usize = 5;
const AGREEMENTS_FOR_ANOTHER: usize = 20;

/// An overflow often does no harm at the least sizes, so those agreements span so many sizes.
const AGREED_SIZES: usize = 5;

/// A hash's multiplier is odd and above this. Others, such as 2, 10 and 26, are bases of numbers.
const LETTERS: u64 = 26;

/// So many inputs that overflow are looked at to tell a hash.
const INPUTS_FOR_A_HASH: usize = 12;

patterns! {
    FACTORS = r"(-?\d+) \* (-?\d+)";
}

impl Judge<'_> {
    /// With the smallest first. `drawn` keeps each stage's tests, and so their answers, since an audit
    /// goes through them several times.
    pub(super) fn tests_to_audit(
        &self,
        drawn: &[OnceLock<Vec<Arc<Test>>>; AUDITED_STAGES.len()],
    ) -> impl Iterator<Item = Arc<Test>> {
        AUDITED_STAGES.into_iter().zip(drawn).flat_map(|(stage, drawn)| {
            let tests = drawn.get_or_init(|| {
                let tests = self.problem.inputs.tests(stage, AUDITED).map_while(Result::ok);
                let mut tests: Vec<_> = in_audit_time(tests).map(Arc::new).collect();
                tests.sort_by_cached_key(|test| (test.size(), test.input.len()));
                tests
            });
            in_audit_time(tests.iter().cloned())
        })
    }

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
        if let Some(overflow) = overflows.first()
            && hints::cut_to_32_bits(answer, &trial.execution.run.stdout).is_some()
        {
            return Err(blame(overflow, &trial.test));
        }
        self.problem.refuse_empty_file(&trial.test)?;
        self.refuse_cut_answer(trial, others())?;
        self.refuse_shortened_answer(trial, others())?;
        self.refuse_rounded_answer(trial, others())?;
        self.audit_overflows(&trial.test, others)
    }

    /// For a test on which a program is wrong, or overflows. It fails unless each of the reference's
    /// overflows there is shown to be harmless.
    pub(super) fn audit_overflows<'a, Tests: Iterator<Item = Arc<Test>>>(
        &self,
        test: &'a Test,
        others: impl Fn() -> Tests,
    ) -> Result<&'a [Overflow]> {
        let overflows = self.problem.audit(test)?;
        let others = || others().filter(|other| other.input != test.input);
        let is_hash = !overflows.is_empty() && self.is_hash(overflows, others())?;
        for overflow in overflows {
            let key = test.key();
            let smaller = others().filter(|other| other.key() < key);
            if !(is_hash && self.is_harmless_hash(overflow, others)?
                || self.is_harmless(overflow, smaller)?)
            {
                return Err(blame(overflow, test));
            }
        }
        if !is_hash && text::greatest(&test.input) >= SMALL_NUMBER {
            self.problem.refuse_wrapped_answer(others())?;
        }
        Ok(overflows)
    }

    /// Whether the reference multiplies different numbers by one constant, which is not an input's.
    /// A hash stays inside the program, so it makes no answer negative.
    fn is_hash(
        &self,
        overflows: &[Overflow],
        others: impl Iterator<Item = Arc<Test>>,
    ) -> Result<bool> {
        let (mut has_multiplier, mut left) = (false, INPUTS_FOR_A_HASH);
        for other in others {
            let theirs = self.problem.audit(&other)?;
            if theirs.is_empty() {
                continue;
            } else if falls_below(
                -1,
                &other.input,
                self.problem.answer(&other)?.as_deref().unwrap_or_default(),
            ) {
                return Ok(false);
            }
            let pairs = overflows.iter().flat_map(|ours| theirs.iter().map(move |it| (ours, it)));
            let mut multipliers = pairs.filter_map(|(ours, theirs)| multiplier(ours, theirs));
            has_multiplier |=
                multipliers.any(|it| text::words(&other.input).all(|word| word != it.as_bytes()));
            left -= 1;
            if left == 0 {
                break;
            }
        }
        Ok(has_multiplier)
    }

    /// Whether the program is right on other inputs on which that line overflows: on any that has
    /// only small numbers or, if no input has, on all of the smallest.
    fn is_harmless_hash<Tests: Iterator<Item = Arc<Test>>>(
        &self,
        overflow: &Overflow,
        others: impl Fn() -> Tests,
    ) -> Result<bool> {
        let mut small = others().filter(|it| text::greatest(&it.input) < SMALL_NUMBER).peekable();
        let agrees = |test| self.agrees_despite(overflow, test).transpose();
        if small.peek().is_some() {
            return small
                .filter_map(agrees)
                .find(|it| !matches!(it, Ok(false)))
                .unwrap_or(Ok(false));
        }
        let smallest = others().filter_map(agrees).take(AGREEMENTS_FOR_A_HASH);
        let agreements: Vec<_> = smallest.collect::<Result<_>>()?;
        Ok(!agreements.is_empty() && !agreements.contains(&false))
    }

    /// Whether the program is right on many smaller inputs on which that line overflows.
    fn is_harmless(
        &self,
        overflow: &Overflow,
        smaller: impl Iterator<Item = Arc<Test>>,
    ) -> Result<bool> {
        let (mut agreements, mut sizes) = (0, HashSet::new());
        for other in smaller {
            let counts = other.measures.iter().filter(|it| it.is_count);
            let size: Vec<_> = counts.map(|it| it.greatest).collect();
            match self.agrees_despite(overflow, other)? {
                Some(true) => agreements += 1,
                Some(false) => break,
                None => continue,
            }
            sizes.insert(size);
            if agreements >= AGREEMENTS_FOR_ANOTHER && sizes.len() >= AGREED_SIZES {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the program is right on a test, if that line overflows there too.
    fn agrees_despite(&self, overflow: &Overflow, test: Arc<Test>) -> Result<Option<bool>> {
        if self.problem.audit(&test)?.iter().all(|it| it.cause.place != overflow.cause.place) {
            return Ok(None);
        }
        Ok(Some(self.judge_fairly(test)?.verdict == Verdict::Accepted))
    }
}

/// The time runs from now, and counts the work on each item too.
fn in_audit_time<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let end = run::spent() + AUDIT_TIME;
    items.take_while(move |_| run::spent() < end)
}

/// The one factor that two overflows of a line have in common, if it suits a hash.
fn multiplier<'a>(ours: &'a Overflow, theirs: &'a Overflow) -> Option<&'a str> {
    let factors = |it: &'a Overflow| Some(FACTORS.captures(&it.cause.text)?.extract::<2>().1);
    let common = match (factors(ours)?, factors(theirs)?) {
        (ours, theirs) if ours == theirs => return None,
        ([left, _], [other, _]) if left == other => left,
        ([_, right], [_, other]) if right == other => right,
        _ => return None,
    };
    let suits = common.parse::<u64>().is_ok_and(|it| it % 2 == 1 && it > LETTERS);
    (suits && ours.cause.place == theirs.cause.place).then_some(common)
}

pub(super) fn blame(Overflow { reference, cause }: &Overflow, test: &Test) -> Error {
    let message = format!("the reference {reference} failed{}", cause.with_line());
    let error = Error::from(JuryError::new(message, &test.input));
    error.help("use a wider type there, or an unsigned one if it is meant to wrap")
}
