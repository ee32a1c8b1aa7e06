//! The sentences for each step. The text and the page both take theirs from here.

use std::fmt::Display;

use dwindle::restore::Method;

use crate::problem::explanation::Palette;
use crate::problem::explanation::prose::{ELLIPSIS, joined};
use crate::problems::restore::explain::step::{Addition, Candidate, Outcome, Step};
use crate::problems::restore::explain::story::Story;

impl Story<'_> {
    pub fn rule(&self) -> String {
        match self.method {
            Method::RangeMin => self.say.range_min_rule(),
            _ => self.say.fast_rule(),
        }
    }

    pub fn definitions(&self) -> Vec<String> {
        let remainder = (self.method == Method::RangeMin).then(|| self.say.remainder_definition());
        [self.say.definition()].into_iter().chain(remainder).collect()
    }

    pub fn question(&self, step: &Step) -> String {
        match step.outcome {
            Outcome::Fit { .. } | Outcome::NoFit { .. } => {
                self.say.which_value(step.number, step.position, step.sum)
            }
            Outcome::Zero { value } | Outcome::NoZero { value, .. } => {
                self.say.which_position(step.number, value)
            }
        }
    }

    /// The unused values on either side of a sum that none fits.
    pub fn neighbours(&self, step: &Step) -> Vec<String> {
        let Outcome::NoFit { under, over } = &step.outcome else { return Vec::new() };
        let below = |near: &Candidate| self.say.below(near.value, near.smaller.written_out());
        match over {
            Some(over) => vec![self.say.too_little(below(under)), self.say.too_much(below(over))],
            None => vec![self.say.greatest(under.value, below(under))],
        }
    }

    /// The answer to the question. `write` gives as much of an addition as there is room for.
    pub fn conclusion<Sum: Display>(
        &self,
        step: &Step,
        palette: Palette,
        write: impl Fn(&Addition) -> Sum,
    ) -> String {
        let (say, position) = (self.say, step.position);
        let placement = |value| palette.focus(format!("p_{position} = {value}"));
        let reason = match step.outcome {
            Outcome::Fit { fit: Candidate { value, ref smaller } } => {
                return say.fits(say.below(value, write(smaller)), placement(value));
            }
            Outcome::Zero { value } => return say.rightmost_zero(position, placement(value)),
            Outcome::NoFit { over: Some(_), .. } => say.falls_between(step.sum),
            Outcome::NoFit { ref under, over: None } => {
                say.too_large(step.sum, under.smaller.total)
            }
            Outcome::NoZero { least, .. } if least.0 < 0 => say.below_zero(least, position),
            Outcome::NoZero { least, .. } => say.above_zero(least, position),
        };
        palette.alarm(say.nothing_fits(reason, say.impossible()))
    }

    /// The sentence after the checks.
    pub fn check_summary(&self) -> String {
        if self.is_whole() { self.say.all_match() } else { self.say.all_match_unseen() }
    }
}

impl Addition {
    /// Like `1 + 2 = 3`, or only the total if there is nothing to add.
    pub fn written_out(&self) -> String {
        if self.terms.len() < 2 {
            return self.total.to_string();
        }
        let term = |term: &Option<u32>| term.map_or(ELLIPSIS.to_owned(), |term| term.to_string());
        format!("{} = {}", joined(self.terms.iter().map(term), " + "), self.total)
    }
}
