//! Flags that pick by name among what a problem offers, such as its methods or its shapes.

use clap::builder::PossibleValuesParser;
use dwindle_kit::problem::contest::Shape;
use dwindle_kit::problem::{Method, Problem};
use dwindle_kit::problems;

use crate::failure::Failure;

pub trait Choice: Sized + 'static {
    const NOUN: &str;

    /// Each problem that has any, with what it has. The first is the default.
    fn offers() -> impl Iterator<Item = (&'static Problem, &'static [Self])>;

    fn name(&self) -> &'static str;

    fn pick(
        problem: &Problem,
        offered: &'static [Self],
        name: Option<&str>,
    ) -> Result<&'static Self, Failure> {
        let Some(name) = name else { return Ok(&offered[0]) };
        offered.iter().find(|each| each.name() == name).ok_or_else(|| {
            let (problem, noun, names) = (problem.name, Self::NOUN, Self::names(offered));
            Failure::usage(format_args!("{problem} has no {noun} `{name}`; it has {names}"))
        })
    }

    fn names(offered: &[Self]) -> String {
        offered.iter().map(Self::name).collect::<Vec<_>>().join(", ")
    }

    /// Takes every problem's names, for completions and spelling hints.
    fn parser() -> PossibleValuesParser {
        let offered = Self::offers().flat_map(|(_, offered)| offered);
        let mut names: Vec<_> = offered.map(Self::name).collect();
        names.sort_unstable();
        names.dedup();
        PossibleValuesParser::new(names)
    }
}

impl Choice for Method {
    const NOUN: &str = "method";

    fn offers() -> impl Iterator<Item = (&'static Problem, &'static [Self])> {
        problems::ALL.iter().map(|&problem| (problem, problem.methods))
    }

    fn name(&self) -> &'static str {
        self.name
    }
}

impl Choice for Shape {
    const NOUN: &str = "shape";

    fn offers() -> impl Iterator<Item = (&'static Problem, &'static [Self])> {
        problems::CONTESTS.iter().map(|contest| (contest.problem, contest.shapes))
    }

    fn name(&self) -> &'static str {
        self.name
    }
}
