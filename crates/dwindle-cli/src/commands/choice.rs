//! Flags that pick by name among what a problem offers, such as its methods or its shapes.

use clap::builder::PossibleValuesParser;

use crate::failure::Failure;
use crate::problems::contest::Shape;
use crate::problems::{self, Method, Problem};

pub trait Choice: Sized + 'static {
    const NOUN: &str;

    /// The first is the default.
    fn offered_by(problem: &Problem) -> &'static [Self];

    fn name(&self) -> &'static str;

    fn pick(problem: &Problem, name: Option<&str>) -> Result<&'static Self, Failure> {
        let offered = Self::offered_by(problem);
        let Some(name) = name else { return Ok(&offered[0]) };
        offered.iter().find(|each| each.name() == name).ok_or_else(|| {
            let (problem, noun, names) = (problem.name, Self::NOUN, Self::names(problem));
            Failure::usage(format_args!("{problem} has no {noun} `{name}`; it has {names}"))
        })
    }

    fn names(problem: &Problem) -> String {
        Self::offered_by(problem).iter().map(Self::name).collect::<Vec<_>>().join(", ")
    }

    /// Takes every problem's names, for completions and spelling hints.
    fn parser() -> PossibleValuesParser {
        let offered = problems::ALL.iter().flat_map(|problem| Self::offered_by(problem));
        let mut names: Vec<_> = offered.map(Self::name).collect();
        names.sort_unstable();
        names.dedup();
        PossibleValuesParser::new(names)
    }
}

impl Choice for Method {
    const NOUN: &str = "method";

    fn offered_by(problem: &Problem) -> &'static [Self] {
        problem.methods
    }

    fn name(&self) -> &'static str {
        self.name
    }
}

impl Choice for Shape {
    const NOUN: &str = "shape";

    fn offered_by(problem: &Problem) -> &'static [Self] {
        problem.contest.shapes
    }

    fn name(&self) -> &'static str {
        self.name
    }
}
