//! A permutation's story as a page. `story.d.ts` describes the same data to the scripts.

mod fenwick_scenes;
mod fenwick_tree;
mod scene;
mod segment_scenes;
mod segment_tree;
#[cfg(test)]
mod tests;

use dwindle::restore::Method;
use serde::Serialize;

use self::fenwick_tree::FenwickTree;
use self::scene::{Node, Scene, Stage, StepViews, Tree, View};
use self::segment_tree::SegmentTree;
use super::step::{Check, Outcome, Step};
use super::story::Story;
use crate::problem::explanation::{CommonWords, Page, PageFiles, Palette, prose};
use crate::problems::restore::words::Words;

/// The most leaves of a tree that a page has room to draw.
pub const TREE_LIMIT: usize = 16;

static FILES: PageFiles = PageFiles {
    words: |language| Words(language).templates(),
    panels: include_str!("../../../../../web/restore/panels.html"),
    styles: &[
        include_str!("../../../../../web/restore/panels.css"),
        include_str!("../../../../../web/restore/tree.css"),
    ],
    scripts: &[
        include_str!("../../../../../web/restore/rows.js"),
        include_str!("../../../../../web/restore/board.js"),
        include_str!("../../../../../web/restore/tree.js"),
        include_str!("../../../../../web/restore/main.js"),
    ],
};

#[derive(Serialize)]
pub struct Data {
    method: &'static str,
    length: usize,
    steps: Vec<Step>,
    checks: Vec<Check>,
    /// Empty if no tree is drawn.
    pub nodes: Vec<Node>,
    pub scenes: Vec<Scene>,
}

pub fn of(story: &Story) -> Page {
    Page::new(&FILES, story.say.0, &Data::of(story))
}

impl Data {
    pub fn of(story: &Story) -> Self {
        let (steps, checks): (Vec<_>, Vec<_>) = (story.steps().collect(), story.checks().collect());
        let mut builder = SceneBuilder { story, tree: tree_of(story), scenes: Vec::new() };
        builder.start();
        for (index, step) in steps.iter().enumerate() {
            builder.step(index, step);
        }
        builder.finish(&checks);
        Self {
            method: if story.method == Method::RangeMin { "range-min" } else { "fast" },
            length: story.sums.len(),
            steps,
            checks,
            nodes: builder.tree.map(|tree| tree.nodes()).unwrap_or_default(),
            scenes: builder.scenes,
        }
    }
}

fn tree_of(story: &Story) -> Option<Box<dyn Tree>> {
    let has_room = story.is_whole() && (1..=TREE_LIMIT).contains(&story.sums.len());
    has_room.then(|| match story.method {
        Method::RangeMin => Box::new(SegmentTree::new(story.sums)) as Box<dyn Tree>,
        _ => Box::new(FenwickTree::new(story.sums.len())),
    })
}

/// The scenes so far, and the state of the tree after them.
struct SceneBuilder<'a> {
    story: &'a Story<'a>,
    tree: Option<Box<dyn Tree>>,
    scenes: Vec<Scene>,
}

impl SceneBuilder<'_> {
    fn start(&mut self) {
        let (story, say) = (self.story, self.story.say);
        let mut working = story.definitions();
        working.push(match &self.tree {
            Some(tree) => tree.introduction(say),
            None => say.no_tree(TREE_LIMIT),
        });
        self.add(Stage::Start, CommonWords(say.0).start(), story.rule(), working);
    }

    fn step(&mut self, index: usize, step: &Step) {
        let mut views = self.views_of(step);
        if let Some(tree) = &mut self.tree {
            tree.follow(step, &mut views, self.story.say);
        }
        let ending = match step.outcome {
            Outcome::Fit { .. } | Outcome::Zero { .. } => Stage::Placed(index),
            Outcome::NoFit { .. } | Outcome::NoZero { .. } => Stage::Stuck(index),
        };
        for (stage, views) in [
            (Stage::Search(index), views.search),
            (ending, vec![views.outcome]),
            (Stage::Update(index), views.update),
        ] {
            let scene = |view| Scene { stage, heading: self.story.question(step), view };
            self.scenes.extend(views.into_iter().map(scene));
        }
    }

    /// The views of a step, before the tree adds its own.
    fn views_of(&self, step: &Step) -> StepViews {
        let (story, say) = (self.story, self.story.say);
        let (mut working, mut update) = (story.neighbours(step), Vec::new());
        match step.outcome {
            Outcome::Fit { ref fit } if fit.smaller.terms.len() > 1 => {
                working.push(fit.smaller.written_out());
            }
            Outcome::Zero { value } => {
                working.push(say.why_rightmost(value));
                if step.position < story.sums.len() {
                    let caption = say.subtract(value, step.position);
                    update.push(self.view(caption, vec![say.why_subtract(value)]));
                }
            }
            Outcome::Fit { .. } => {}
            Outcome::NoFit { .. } | Outcome::NoZero { .. } => {
                working.insert(0, CommonWords(say.0).note(say.stuck_here()));
            }
        }
        let caption = story.conclusion(step, Palette { is_coloured: false }, |sum| sum.total);
        StepViews { search: Vec::new(), outcome: self.view(caption, working), update }
    }

    fn finish(&mut self, checks: &[Check]) {
        let (story, say) = (self.story, self.story.say);
        for (index, Check { position, value, smaller }) in checks.iter().enumerate() {
            let caption = say.checked(position, value, smaller.total);
            let working = format!("s_{position} = {}", smaller.written_out());
            self.add(Stage::Check(index), say.check(), caption, vec![working]);
        }
        if let Ok(answer) = &story.answer {
            let answer = prose::answer(answer, story.limit);
            self.add(Stage::Answer, say.permutation(), answer, vec![story.check_summary()]);
        }
    }

    fn add(&mut self, stage: Stage, heading: String, caption: String, working: Vec<String>) {
        self.scenes.push(Scene { stage, heading, view: self.view(caption, working) });
    }

    fn view(&self, caption: String, working: Vec<String>) -> View {
        let picture = self.tree.as_ref().map(|tree| tree.picture()).unwrap_or_default();
        View { caption, working, picture }
    }
}
