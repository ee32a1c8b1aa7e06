//! restore: a permutation from each element's sum of earlier, smaller elements.

mod contest;
mod explain;
mod shapes;
mod statement;
mod words;

use dwindle::Permutation;
use dwindle::restore::Method::RangeMin;
use dwindle::restore::{self, Error};

pub use self::contest::CONTEST;
use self::words::Words;
use crate::Diagnostic;
use crate::problem::{Method, Problem, Unsolvable};
use crate::read::Values;
use crate::wording::Phrase;
use crate::write::Table;

pub static PROBLEM: Problem = Problem {
    name: "restore",
    about: "Recover a permutation from each element's sum of earlier, smaller elements",
    values: Values::new(Phrase("sums", "和"), u64::MAX),
    methods: &[
        Method {
            name: "fast",
            solve: |sums, threads| Ok(restore::solve_parallel(sums, threads)?),
            tabulate: |sums, threads| Ok(table(sums, restore::solve_parallel(sums, threads)?)),
            explainer: explain::FAST,
        },
        Method {
            name: "range-min",
            solve: |sums, _| Ok(restore::solve_with(sums, RangeMin)?),
            tabulate: |sums, _| Ok(table(sums, restore::solve_with(sums, RangeMin)?)),
            explainer: explain::RANGE_MIN,
        },
    ],
};

fn table(sums: &[u64], answer: Permutation) -> Table<'_> {
    let elements = answer.into_vec();
    Table::new(&["position", "sum", "value"], sums.len(), move |position| {
        [position as u64 + 1, sums[position], u64::from(elements[position]) + 1]
    })
}

impl From<Error> for Unsolvable {
    fn from(error: Error) -> Self {
        let (Error::NoValueFits { position, .. } | Error::NoPositionFits { position, .. }) = error
        else {
            return Self { diagnostic: Diagnostic::new(error), index: None };
        };
        let diagnostic = Diagnostic::translated(|language| {
            let say = Words(language);
            match error {
                Error::NoPositionFits { value, .. } => {
                    say.no_position_fits(say.impossible(), value)
                }
                _ => say.no_value_fits(say.impossible(), position + 1),
            }
        });
        let help = |language| Words(language).see_the_steps(Words(language).stuck_here());
        Self { diagnostic: diagnostic.translated_help(help), index: Some(position) }
    }
}
