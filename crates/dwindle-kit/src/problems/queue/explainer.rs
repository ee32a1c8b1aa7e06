//! queue, explained turn by turn.

use super::page;
use super::round::LineAfter;
use super::story::Story;
use crate::problem::explanation::{Explainer, Explanation, Page};

/// Serves both methods: the turns are the rule itself, and the page's loss curves are the fast
/// method's view of them.
pub const TURN_BY_TURN: Explainer = Explainer {
    steps: |patience, limit| Ok(Box::new(Story::new(patience, limit)?)),
    after_round: Some(|patience, round, limit| {
        Ok(Box::new(LineAfter::new(patience, round, limit)?))
    }),
};

impl Explanation for Story<'_> {
    fn page(&self) -> Page {
        page::of(self)
    }

    fn omission(&self) -> Option<String> {
        let (shown, len) = (self.patience.len(), self.answer.len());
        (shown < len).then(|| {
            format!(
                "this follows the first {shown} of {len} people, whom those behind cannot affect; \
                 `--limit N` follows more, and `dwindle solve queue` prints the whole order"
            )
        })
    }
}
