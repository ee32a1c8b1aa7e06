//! The reply to a request.

use dwindle_kit::Diagnostic;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Reply {
    pub messages: Vec<Message>,
    /// A generated input.
    pub input: Option<String>,
    pub answer: Option<String>,
    /// The whole HTML of an explanation.
    pub page: Option<String>,
}

#[derive(Serialize)]
pub struct Message {
    tone: Tone,
    /// Its first line is a heading.
    text: String,
    pointer: Option<Pointer>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Tone {
    Success,
    Note,
    Warning,
    Error,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum TextBox {
    Input,
    /// The learner's own answer.
    Attempt,
}

/// Some text in a box. Lines and columns count from 1, and columns count characters.
#[derive(Serialize)]
struct Pointer {
    within: TextBox,
    line: u64,
    column: u64,
    marked: String,
}

impl Message {
    pub fn new(tone: Tone, text: String) -> Self {
        Self { tone, text, pointer: None }
    }

    /// A diagnostic under a heading, with a pointer to its place.
    pub fn about(within: TextBox, tone: Tone, heading: String, diagnostic: &Diagnostic) -> Self {
        let pointer = diagnostic.spot().map(|spot| Pointer {
            within,
            line: spot.line,
            column: spot.column,
            marked: spot.marked.clone(),
        });
        Self { tone, text: format!("{heading}\n{diagnostic}"), pointer }
    }
}
