//! A permutation's story as a page. `story.d.ts` describes the same data to the scripts.

use dwindle::restore::Method;
use serde::Serialize;

use super::step::{Check, Step};
use super::story::Story;
use crate::problem::explanation::{Explanation, Page, PageFiles, prose};

static FILES: PageFiles = PageFiles {
    title: "Which permutation has these sums?",
    panels: include_str!("../../../web/restore/panels.html"),
    style: include_str!("../../../web/restore/panels.css"),
    scripts: &[
        include_str!("../../../web/restore/scenes.js"),
        include_str!("../../../web/restore/board.js"),
        include_str!("../../../web/restore/main.js"),
    ],
};

#[derive(Serialize)]
struct Data {
    method: &'static str,
    length: usize,
    steps: Vec<Step>,
    checks: Vec<Check>,
    answer: Option<String>,
    omission: Option<String>,
}

pub fn of(story: &Story) -> Page {
    let data = Data {
        method: if story.method == Method::RangeMin { "range-min" } else { "fast" },
        length: story.sums.len(),
        steps: story.steps().collect(),
        checks: story.checks().collect(),
        answer: story.answer.as_ref().ok().map(|answer| prose::answer(answer, story.limit)),
        omission: story.omission(),
    };
    Page::new(&FILES, &data)
}
