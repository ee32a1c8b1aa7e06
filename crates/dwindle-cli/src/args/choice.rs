//! Flags that pick by name among what a problem offers, such as its methods or its shapes.

use std::collections::BTreeSet;

use clap::builder::PossibleValuesParser;
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::problems::CONTESTS;

use crate::failure::Failure;

pub struct Choice {
    noun: &'static str,
    /// Those that a problem has. The first is the default.
    pub names: fn(&Contest) -> Vec<&'static str>,
}

pub const METHOD: Choice =
    Choice { noun: "method", names: |it| it.problem.methods.iter().map(|it| it.name).collect() };

pub const SHAPE: Choice =
    Choice { noun: "shape", names: |it| it.shapes.iter().map(|it| it.name).collect() };

impl Choice {
    /// The index of the one that is named.
    pub fn pick(&self, contest: &Contest, name: Option<&str>) -> Result<usize, Failure> {
        let (Some(name), names) = (name, (self.names)(contest)) else { return Ok(0) };
        names.iter().position(|&each| each == name).ok_or_else(|| {
            let (problem, noun, names) = (contest.problem.name, self.noun, names.join(", "));
            Failure::usage(format_args!("{problem} has no {noun} `{name}`; it has {names}"))
        })
    }

    /// Takes every problem's names, for completions and spelling hints.
    pub fn parser(&self) -> PossibleValuesParser {
        let names = CONTESTS.iter().flat_map(|contest| (self.names)(contest));
        PossibleValuesParser::new(BTreeSet::from_iter(names))
    }
}
