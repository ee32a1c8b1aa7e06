//! restore: a permutation from each element's sum of earlier, smaller elements.

mod contest;
mod explain;
mod shapes;
mod statement;
mod words;

use dwindle::Permutation;
use dwindle::restore::{self, Error};

pub use self::contest::CONTEST;
use self::words::Words;
use crate::Diagnostic;
use crate::problem::{Method, Problem, Unsolvable};
use crate::read::Values;
use crate::wording::Language;
use crate::write::Table;

pub static PROBLEM: Problem = Problem {
    name: "restore",
    about: "Recover a permutation from each element's sum of earlier, smaller elements",
    values: Values::new("sums", u64::MAX),
    methods: &[
        Method {
            name: "fast",
            solve: |sums| solve(sums, restore::Method::Fast),
            tabulate: |sums| tabulate(sums, restore::Method::Fast),
            explainer: explain::FAST,
        },
        Method {
            name: "range-min",
            solve: |sums| solve(sums, restore::Method::RangeMin),
            tabulate: |sums| tabulate(sums, restore::Method::RangeMin),
            explainer: explain::RANGE_MIN,
        },
    ],
};

fn solve(sums: &[u64], method: restore::Method) -> Result<Permutation, Unsolvable> {
    Ok(restore::solve_with(sums, method)?)
}

fn tabulate(sums: &[u64], method: restore::Method) -> Result<Table<'_>, Unsolvable> {
    let elements = solve(sums, method)?.into_vec();
    Ok(Table::new(&["position", "sum", "value"], sums.len(), move |position| {
        [position as u64 + 1, sums[position], u64::from(elements[position]) + 1]
    }))
}

impl From<Error> for Unsolvable {
    fn from(error: Error) -> Self {
        let stuck_here = Words(Language::English).stuck_here();
        let help = format!("{stuck_here}; `dwindle explain restore` shows the steps");
        let diagnostic = Diagnostic::new(&error);
        match error {
            Error::NoValueFits { position, .. } | Error::NoPositionFits { position, .. } => {
                Self { diagnostic: diagnostic.help(help), index: Some(position) }
            }
            _ => Self { diagnostic, index: None },
        }
    }
}
