//! What became of one run on one input.

use std::mem;
use std::process::ExitStatus;

use super::Kind;
use crate::run::Stop;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The output was checked, and is right.
    Accepted,
    /// The run kept to its limits, and nothing says whether its output is right.
    Unchecked(Unanswered),
    /// It earns a share of the points, which is above 0 and below 1.
    Partial(f64, String),
    WrongAnswer(String),
    WrongFormat(String),
    /// Nothing rejects it, but no answer was ever empty.
    EmptyOutput,
    Crash(ExitStatus),
    Exceeded(Stop),
    /// A sanitizer's report, where the output alone shows nothing wrong.
    Undefined(Kind),
}

/// Why no right output is at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unanswered {
    /// The reference is too slow for this input.
    TooSlow,
    /// There is no reference, and no stored answer.
    Absent,
    /// The interactor has left an output for a checker, and there is neither one nor an answer.
    NoChecker,
    /// What the interactor leaves is to be compared, but it may never leave anything.
    NoOutput,
}

impl Unanswered {
    /// What to do, if the cause lies in what an interactor leaves.
    pub fn help_with_interactor(self) -> Option<&'static str> {
        match self {
            Self::TooSlow | Self::Absent => None,
            Self::NoChecker => Some(
                "the interactor writes to its output file, so give the --checker that reads it; to \
                 hold it against an answer instead, pass --compare words",
            ),
            Self::NoOutput => Some(
                "the interactor has left nothing to compare; if it gives the whole verdict, leave out \
                 --compare, --tolerance and --ignore-case, and otherwise give a --reference",
            ),
        }
    }
}

impl Verdict {
    /// Whether it shows a fault in the program.
    pub fn is_failure(&self) -> bool {
        !matches!(self, Self::Accepted | Self::Unchecked(_))
    }

    pub fn is_time_out(&self) -> bool {
        matches!(self, Self::Exceeded(Stop::Time(_)))
    }

    /// Whether the fault is in the output.
    pub fn is_wrong_output(&self) -> bool {
        matches!(
            self,
            Self::Partial(..) | Self::WrongAnswer(_) | Self::WrongFormat(_) | Self::EmptyOutput
        )
    }

    /// Of a test's points. An output that was not checked has none, which is not the same as 0.
    pub fn share(&self) -> Option<f64> {
        match *self {
            Self::Accepted => Some(1.0),
            Self::Unchecked(_) => None,
            Self::Partial(share, _) => Some(share),
            _ => Some(0.0),
        }
    }

    /// The one with the smaller share. Beside an unchecked one, only a share of 0 is sure.
    pub fn worse(self, other: Self) -> Self {
        let rank = |it: &Self| (it.share() != Some(0.0), it.share());
        if rank(&other) < rank(&self) { other } else { self }
    }

    pub fn is_same_kind(&self, other: &Self) -> bool {
        match self.is_wrong_output() {
            true => mem::discriminant(self) == mem::discriminant(other),
            false => self == other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worse_of_two_verdicts_is_the_same_in_either_order() {
        let from_worst = [
            Verdict::WrongAnswer(String::new()),
            Verdict::Unchecked(Unanswered::Absent),
            Verdict::Partial(0.5, String::new()),
            Verdict::Partial(0.8, String::new()),
            Verdict::Accepted,
        ];
        for (at, worse) in from_worst.iter().enumerate() {
            for better in &from_worst[at..] {
                assert_eq!(worse.clone().worse(better.clone()), *worse);
                assert_eq!(better.clone().worse(worse.clone()), *worse);
            }
        }
    }
}
