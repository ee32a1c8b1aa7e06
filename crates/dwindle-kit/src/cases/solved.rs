//! An instance with its one right answer, against which outputs are marked.

use std::io::{self, Read};

use dwindle::{Permutation, PermutationError};

use crate::Diagnostic;
use crate::problem::contest::{Contest, Mistake};
use crate::read::strict;
use crate::wording::Language;
use crate::write::Printer;

crate::words! {
    differs(position, found, due, why) =>
        "position {position} has {found}, expected {due}: {why}",
        "位置 {position} 上是 {found}，应为 {due}：{why}";
    no_permutation(why) => "this is not a permutation: {why}", "这不是一个排列：{why}";
    outside(number, position, len) =>
        "{number}, at position {position}, is outside 1 to {len}",
        "位置 {position} 上的 {number} 不在 1 到 {len} 之间";
    repeated(number, first, second) =>
        "{number} is repeated, at positions {first} and {second}",
        "{number} 在位置 {first} 和 {second} 重复出现";
}

/// An instance with its answer.
pub struct Solved {
    pub instance: Vec<u64>,
    pub answer: Permutation,
}

/// Why an output is not accepted.
pub enum Rejection {
    /// It is not the right count of integers.
    WrongFormat(Diagnostic),
    WrongAnswer(String),
}

impl Solved {
    /// For an instance that is valid by construction.
    pub fn generated(contest: &Contest, instance: Vec<u64>) -> Self {
        let answer = contest.problem.solve(&instance).expect("generated instances are valid");
        Self { instance, answer }
    }

    pub fn print_input(&self, printer: &mut Printer) -> io::Result<()> {
        printer.counted(self.instance.iter().copied())
    }

    pub fn print_answer(&self, printer: &mut Printer) -> io::Result<()> {
        printer.line(self.answer.one_based())
    }

    /// The input and the answer, as a judge's files hold them.
    pub fn texts(&self) -> [String; 2] {
        [Self::print_input, Self::print_answer].map(|print| Printer::text(|out| print(self, out)))
    }

    /// What is wrong with `output`, if anything. An error means that it could not be read at all.
    pub fn mark(
        &self,
        language: Language,
        contest: &Contest,
        output: &mut dyn Read,
    ) -> Result<Option<Rejection>, Diagnostic> {
        let say = Words(language);
        Ok(match strict::answer(output, self.answer.len())? {
            Ok(numbers) => {
                self.first_difference(contest, &numbers, say).map(Rejection::WrongAnswer)
            }
            Err(diagnostic) => Some(Rejection::WrongFormat(diagnostic)),
        })
    }

    fn first_difference(&self, contest: &Contest, numbers: &[i64], say: Words) -> Option<String> {
        let pairs = numbers.iter().zip(self.answer.one_based());
        let (index, (number, due)) =
            pairs.enumerate().find(|&(_, (&number, due))| number != i64::from(due))?;
        let why = match permutation(numbers, say) {
            Ok(found) => (contest.why_wrong)(&Mistake {
                instance: &self.instance,
                expected: &self.answer,
                found: &found,
                index,
                language: say.0,
            }),
            Err(why) => say.no_permutation(why),
        };
        Some(say.differs(index + 1, number, due, why))
    }
}

fn permutation(numbers: &[i64], say: Words) -> Result<Permutation, String> {
    let len = numbers.len();
    if let Some(index) = numbers.iter().position(|number| !(1..=len as i64).contains(number)) {
        return Err(say.outside(numbers[index], index + 1, len));
    }
    let elements = numbers.iter().map(|&number| number as u32).collect();
    Permutation::from_one_based(elements).map_err(|error| match error {
        PermutationError::Repeated { position, value, first, .. } => {
            say.repeated(value, first + 1, position + 1)
        }
        _ => error.to_string(),
    })
}
