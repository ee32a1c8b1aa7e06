//! The argument that names a problem.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dwindle_kit::problem::Problem;
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::problems;

pub fn any() -> impl TypedValueParser<Value = &'static Problem> {
    among(problems::ALL, |problem| problem)
}

pub fn contest() -> impl TypedValueParser<Value = &'static Contest> {
    among(problems::CONTESTS, |contest| contest.problem)
}

fn among<T: Sync>(
    all: &'static [&'static T],
    problem_of: fn(&T) -> &Problem,
) -> impl TypedValueParser<Value = &'static T> {
    let problems = all.iter().map(move |each| problem_of(each));
    let names = problems.map(|problem| PossibleValue::new(problem.name).help(problem.about));
    PossibleValuesParser::new(names).map(move |name| {
        *all.iter().find(|each| problem_of(each).name == name).expect("clap took only these names")
    })
}
