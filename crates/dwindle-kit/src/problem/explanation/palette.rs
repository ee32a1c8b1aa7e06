//! Colour for a terminal. It only ever repeats what the words say.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};

/// The styles of an explanation, by purpose.
#[derive(Clone, Copy)]
pub struct Palette {
    pub is_coloured: bool,
}

impl Palette {
    pub fn heading(self, text: impl Display) -> impl Display {
        self.paint(Style::new().bold(), text)
    }

    /// What a step is about.
    pub fn focus(self, text: impl Display) -> impl Display {
        self.paint(AnsiColor::Cyan.on_default().bold(), text)
    }

    /// A departure or a dead end.
    pub fn alarm(self, text: impl Display) -> impl Display {
        self.paint(AnsiColor::Red.on_default().bold(), text)
    }

    fn paint<T>(self, style: Style, text: T) -> Painted<T> {
        Painted { style: if self.is_coloured { style } else { Style::new() }, text }
    }
}

struct Painted<T> {
    style: Style,
    text: T,
}

impl<T: Display> Display for Painted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Only the text sees the formatter's width, so escape codes do not upset columns.
        write!(f, "{}", self.style)?;
        self.text.fmt(f)?;
        write!(f, "{:#}", self.style)
    }
}
