//! queue, explained turn by turn.

mod page;
mod round;
mod story;
mod text;

use self::round::LineAfter;
use self::story::Story;
use crate::problem::explanation::{Explainer, Explanation, Page};
use crate::problems::queue::words::Words;

/// Serves both methods: the turns are the rule itself, and the page's loss curves are the fast
/// method's view of them.
pub const TURN_BY_TURN: Explainer = Explainer {
    topic: |language| Words(language).topic(),
    steps: |patience, telling| Ok(Box::new(Story::new(patience, telling)?)),
    after_round: Some(|patience, round, telling| {
        Ok(Box::new(LineAfter::new(patience, round, telling)?))
    }),
};

impl Explanation for Story<'_> {
    fn page(&self) -> Page {
        page::of(self)
    }
}
