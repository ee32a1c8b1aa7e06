//! One self-contained HTML page: the shared frame and player, a problem's panels, and its steps.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::printable;

const FRAME: &str = include_str!("../../../web/frame/frame.html");
const STYLE: &str = include_str!("../../../web/frame/frame.css");
const SCRIPTS: [&str; 2] =
    [include_str!("../../../web/frame/dom.js"), include_str!("../../../web/frame/player.js")];

/// A problem's part of its page.
pub struct PageFiles {
    pub title: &'static str,
    pub panels: &'static str,
    pub style: &'static str,
    /// Modules, each after those that it imports. They are joined into one, so their top-level
    /// names must differ and each `import` must fit on a line.
    pub scripts: &'static [&'static str],
}

pub struct Page {
    files: &'static PageFiles,
    json: String,
}

impl Page {
    /// A page whose scripts get `story` from `readStory()`.
    pub fn new(files: &'static PageFiles, story: &impl Serialize) -> Self {
        let json = serde_json::to_string(story).expect("a story is plain data");
        // Without a `<`, no string can end the element that holds it.
        Self { files, json: json.replace('<', r"\u003c") }
    }

    /// Writes the page about the input named `source`.
    pub fn write(&self, out: &mut dyn Write, source: &str) -> io::Result<()> {
        // One pass over the frame, so that nothing put in a slot is ever taken for a slot.
        let mut rest = FRAME;
        while let Some((before, tail)) = rest.split_once("{{") {
            let (slot, after) = tail.split_once("}}").expect("the frame closes its slots");
            out.write_all(before.as_bytes())?;
            self.fill(out, slot.trim(), source)?;
            rest = after;
        }
        out.write_all(rest.as_bytes())
    }

    fn fill(&self, out: &mut dyn Write, slot: &str, source: &str) -> io::Result<()> {
        let PageFiles { title, panels, style, scripts } = self.files;
        match slot {
            "title" => write!(out, "{title}"),
            "source" => write!(out, "{}", as_html_text(&printable(source))),
            "style" => write!(out, "<style>\n{STYLE}\n{style}</style>"),
            "panels" => write!(out, "{panels}"),
            "story" => {
                write!(out, r#"<script id="story" type="application/json">{}</script>"#, self.json)
            }
            "script" => {
                writeln!(out, r#"<script type="module">"#)?;
                let lines = SCRIPTS.iter().chain(*scripts).flat_map(|script| script.lines());
                for line in lines.filter(|line| !line.starts_with("import ")) {
                    writeln!(out, "{line}")?;
                }
                write!(out, "</script>")
            }
            _ => unreachable!("the frame has no slot `{slot}`"),
        }
    }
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
