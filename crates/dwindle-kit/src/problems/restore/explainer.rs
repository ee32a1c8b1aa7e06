//! restore, explained one placed value at a time.

use dwindle::restore::Method;

use super::STUCK_HERE;
use super::page;
use super::story::Story;
use crate::problem::Unsolvable;
use crate::problem::explanation::{Explainer, Explanation, Page};

pub const FAST: Explainer = Explainer {
    steps: |sums, limit| Ok(Box::new(Story::new(sums, Method::Fast, limit)?)),
    after_round: None,
};

pub const RANGE_MIN: Explainer = Explainer {
    steps: |sums, limit| Ok(Box::new(Story::new(sums, Method::RangeMin, limit)?)),
    after_round: None,
};

impl Explanation for Story<'_> {
    fn page(&self) -> Page {
        page::of(self)
    }

    fn omission(&self) -> Option<String> {
        let (limit, len) = (self.limit, self.sums.len());
        (limit < len).then(|| match self.answer {
            Ok(_) => format!(
                "this shows the first {limit} of {len} steps and checks, and {limit} of the numbers \
                 in each row; `--limit N` shows more, and `dwindle solve restore` prints the whole \
                 permutation"
            ),
            Err(_) => format!(
                "this shows at most {limit} of the steps before the one that fails, and {limit} of \
                 the {len} numbers in each row; `--limit N` shows more"
            ),
        })
    }

    fn dead_end(&self) -> Option<Unsolvable> {
        // The usual help recommends `explain`, which the user has just run.
        let Unsolvable { diagnostic, index } = self.answer.as_ref().err()?.clone().into();
        Some(Unsolvable { diagnostic: diagnostic.help(STUCK_HERE), index })
    }
}
