//! Colour for a terminal. The text means the same without it.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

/// The styles of an explanation, by purpose.
#[derive(Clone, Copy)]
pub struct Palette {
    pub is_coloured: bool,
}

impl Palette {
    pub fn heading(self, text: impl Display) -> String {
        self.paint(Style::new().bold(), text)
    }

    /// What a step is about.
    pub fn focus(self, text: impl Display) -> String {
        self.paint(AnsiColor::Cyan.on_default().bold(), text)
    }

    /// A departure, or a step that fails.
    pub fn alarm(self, text: impl Display) -> String {
        self.paint(AnsiColor::Red.on_default().bold(), text)
    }

    fn paint(self, style: Style, text: impl Display) -> String {
        if self.is_coloured { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}
