//! What a page shows at one time: some words, and perhaps a picture of a tree.

use serde::Serialize;

use crate::problems::restore::explain::step::Step;
use crate::problems::restore::words::Words;

#[derive(Serialize)]
pub struct Scene {
    #[serde(flatten)]
    pub stage: Stage,
    pub heading: String,
    #[serde(flatten)]
    pub view: View,
}

/// Which step or check the rows show, by its index, and how far it has come.
#[derive(Clone, Copy, Serialize)]
#[serde(tag = "stage", content = "index", rename_all = "camelCase")]
pub enum Stage {
    Start,
    Search(usize),
    Placed(usize),
    Update(usize),
    Stuck(usize),
    Check(usize),
    Answer,
}

#[derive(Serialize)]
pub struct View {
    pub caption: String,
    pub working: Vec<String>,
    /// The state of each of [`Tree::nodes`]. Empty if no tree is drawn.
    pub picture: Vec<NodeState>,
}

/// The views of one step.
pub struct StepViews {
    pub search: Vec<View>,
    /// A value is placed, or the method is stuck.
    pub outcome: View,
    pub update: Vec<View>,
}

/// A tree that follows a method's steps, and shows its own part in them.
pub trait Tree {
    fn nodes(&self) -> Vec<Node>;

    /// The current state, with nothing marked.
    fn picture(&self) -> Vec<NodeState>;

    /// What to know before the first step.
    fn introduction(&self, say: Words) -> String;

    /// Does the step's work, and adds what it did to the step's views.
    fn follow(&mut self, step: &Step, views: &mut StepViews, say: Words);
}

/// Where a node is drawn: over the columns `first..=last`, in a row that counts from the top.
#[derive(Serialize)]
pub struct Node {
    pub label: String,
    pub first: usize,
    pub last: usize,
    pub row: u32,
    /// An index among the nodes.
    pub parent: Option<usize>,
}

#[derive(Serialize)]
pub struct NodeState {
    pub value: String,
    pub tag: Option<String>,
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Mark {
    /// The current node of a search.
    Current,
    /// On the way that a search or an update took.
    Path,
    /// Looked at, and not taken.
    Passed,
    /// Just written to.
    Changed,
}

/// Like `[3, 4]`.
pub fn range(first: usize, last: usize) -> String {
    format!("[{first}, {last}]")
}
