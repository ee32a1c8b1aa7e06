//! restore, explained one placed value at a time.

mod page;
mod step;
mod story;
mod text;

use dwindle::restore::Method;

use self::story::Story;
use crate::problem::Unsolvable;
use crate::problem::explanation::{Explainer, Explanation, Page};
use crate::problems::restore::words::Words;

pub const FAST: Explainer = Explainer {
    topic: |language| Words(language).fenwick_tree(),
    steps: |sums, options| Ok(Box::new(Story::new(sums, Method::Fast, options)?)),
    after_round: None,
};

pub const RANGE_MIN: Explainer = Explainer {
    topic: |language| Words(language).segment_tree(),
    steps: |sums, options| Ok(Box::new(Story::new(sums, Method::RangeMin, options)?)),
    after_round: None,
};

impl Explanation for Story<'_> {
    fn page(&self) -> Page {
        page::of(self)
    }

    fn unsolvable(&self) -> Option<Unsolvable> {
        // The usual help recommends the explanation, which the user now has.
        let Unsolvable { diagnostic, index } = self.answer.as_ref().err()?.clone().into();
        let help = |language| Words(language).stuck_here();
        Some(Unsolvable { diagnostic: diagnostic.translated_help(help), index })
    }
}
