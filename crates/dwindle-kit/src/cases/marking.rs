//! Marking an output against the one right answer.

use std::fmt::{self, Display};
use std::io::Read;

use dwindle::Permutation;

use crate::Diagnostic;
use crate::problem::contest::{Contest, Mistake};
use crate::read::strict;
use crate::wording::Language;

/// An instance with its answer.
pub struct Solved {
    pub instance: Vec<u64>,
    pub answer: Permutation,
}

/// Why an output is not accepted.
pub enum Objection {
    /// It is not the right count of integers.
    Format(Diagnostic),
    Wrong(String),
}

impl Solved {
    /// For an instance that is valid by construction.
    pub fn generated(contest: &Contest, instance: Vec<u64>) -> Self {
        let answer = contest.problem.solve(&instance).expect("generated instances are valid");
        Self { instance, answer }
    }

    /// What is wrong with `output`, if anything. An error means that it could not be read at all.
    pub fn mark(
        &self,
        contest: &Contest,
        output: &mut dyn Read,
    ) -> Result<Option<Objection>, Diagnostic> {
        Ok(match strict::answer(output, self.answer.len())? {
            Ok(numbers) => self.first_difference(contest, &numbers).map(Objection::Wrong),
            Err(diagnostic) => Some(Objection::Format(diagnostic)),
        })
    }

    fn first_difference(&self, contest: &Contest, numbers: &[i64]) -> Option<String> {
        let pairs = numbers.iter().zip(self.answer.one_based());
        let (index, (number, due)) =
            pairs.enumerate().find(|&(_, (&number, due))| number != i64::from(due))?;
        let why = match permutation(numbers) {
            Ok(found) => (contest.why_wrong)(&Mistake {
                instance: &self.instance,
                expected: &self.answer,
                found: &found,
                index,
                language: Language::English,
            }),
            Err(flaw) => format!("this is not a permutation: {flaw}"),
        };
        Some(format!("position {} has {number}, expected {due}: {why}", index + 1))
    }
}

fn permutation(numbers: &[i64]) -> Result<Permutation, String> {
    let len = numbers.len();
    if let Some(index) = numbers.iter().position(|number| !(1..=len as i64).contains(number)) {
        return Err(format!(
            "{}, at position {}, is outside 1 to {len}",
            numbers[index],
            index + 1
        ));
    }
    let elements = numbers.iter().map(|&number| number as u32).collect();
    Permutation::from_one_based(elements).map_err(|error| error.to_string())
}

/// Begins with testlib's words for the verdict, which scripts look for.
impl Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(diagnostic) => write!(f, "wrong output format: {diagnostic}"),
            Self::Wrong(why) => write!(f, "wrong answer: {why}"),
        }
    }
}
