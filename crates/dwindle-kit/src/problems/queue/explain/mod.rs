//! queue, explained turn by turn.

mod page;
mod round;
mod story;
mod text;

use self::round::LineAfter;
use self::story::Story;
use crate::problem::explanation::{Explainer, Explanation, Page};
use crate::problems::queue::words::Words;

/// Both methods use this. The turns show the rule, and the page's loss curves show how the fast
/// method works.
pub const TURN_BY_TURN: Explainer = Explainer {
    topic: |language| Words(language).topic(),
    steps: |patience, options| Ok(Box::new(Story::new(patience, options)?)),
    after_round: Some(|patience, round, options| {
        Ok(Box::new(LineAfter::new(patience, round, options)?))
    }),
};

impl Explanation for Story<'_> {
    fn page(&self) -> Page {
        page::of(self)
    }
}
