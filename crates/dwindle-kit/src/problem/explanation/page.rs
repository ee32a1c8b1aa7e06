//! One self-contained HTML page: the shared frame and player, a problem's panels, and its steps.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::CommonWords;
use crate::printable;
use crate::wording::{Language, Templates};

const FRAME: &str = include_str!("../../../web/frame/frame.html");
const STYLES: &[&str] =
    &[include_str!("../../../web/frame/theme.css"), include_str!("../../../web/frame/frame.css")];
const SCRIPTS: &[&str] = &[
    include_str!("../../../web/frame/dom.js"),
    include_str!("../../../web/frame/words.js"),
    include_str!("../../../web/frame/scroll.js"),
    include_str!("../../../web/frame/player.js"),
];

/// A problem's part of its page.
pub struct PageFiles {
    /// They include a `title`.
    pub words: fn(Language) -> Templates,
    pub panels: &'static str,
    pub styles: &'static [&'static str],
    /// Modules, each after those that it imports. They are joined into one, so their top-level
    /// names must differ and each `import` must fit on a line.
    pub scripts: &'static [&'static str],
}

pub struct Page {
    files: &'static PageFiles,
    language: Language,
    story: String,
}

impl Page {
    /// How many elements a page shows unless told otherwise: a screen or two.
    pub const USUAL_LIMIT: usize = 100;

    /// A page whose scripts get `story` from `openStory`. It has a `length`, which is that of the input.
    pub fn new(files: &'static PageFiles, language: Language, story: &impl Serialize) -> Self {
        Self { files, language, story: json_element("story", story) }
    }

    /// The page about the input named `source`, with a clause about what it leaves out.
    pub fn html(&self, source: &str, note: Option<&str>) -> String {
        let common = CommonWords(self.language);
        let mut words = common.templates();
        words.extend((self.files.words)(self.language));
        let note = note.map(|clause| common.note(clause));
        let frame = serde_json::json!({ "words": words, "note": note });
        let panels = fill_slots(self.files.panels, |phrase| words[phrase].into());
        fill_slots(FRAME, |slot| match slot {
            "language" => self.language.html_tag().into(),
            "source" => as_html_text(&printable(source)).into(),
            "style" => self.style_element().into(),
            "panels" => panels.as_str().into(),
            "frame" => json_element("frame", &frame).into(),
            "story" => self.story.as_str().into(),
            "script" => self.script_element().into(),
            phrase => words[phrase].into(),
        })
    }

    fn style_element(&self) -> String {
        format!("<style>\n{}</style>", [STYLES, self.files.styles].concat().join("\n"))
    }

    fn script_element(&self) -> String {
        let lines = SCRIPTS.iter().chain(self.files.scripts).flat_map(|script| script.lines());
        let lines: Vec<_> = lines.filter(|line| !line.starts_with("import ")).collect();
        format!("<script type=\"module\">\n{}\n</script>", lines.join("\n"))
    }
}

/// Fills each `{{ slot }}` in one pass, so that nothing put in a slot is ever taken for a slot.
fn fill_slots<'a>(template: &str, filling: impl Fn(&str) -> Cow<'a, str>) -> String {
    let (mut whole, mut rest) = (String::new(), template);
    while let Some((before, tail)) = rest.split_once("{{") {
        let (slot, after) = tail.split_once("}}").expect("a template closes its slots");
        whole.extend([before, &filling(slot.trim())]);
        rest = after;
    }
    whole + rest
}

fn json_element(id: &str, data: &impl Serialize) -> String {
    // Without a `<`, no string can end the element that holds it.
    let json = serde_json::to_string(data).expect("it is plain data").replace('<', r"\u003c");
    format!(r#"<script id="{id}" type="application/json">{json}</script>"#)
}

/// Safe between tags, which is the only place where the frame puts it.
fn as_html_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A number that reaches the page as a string, since JavaScript would round it above 2^53.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Exact<T = u64>(pub T);

impl<T: Display> Serialize for Exact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<T: Display> Display for Exact<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
