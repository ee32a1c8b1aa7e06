//! A message for the user, with the place that it is about.

use std::borrow::Cow;
use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use crate::wording::{Language, Phrase};

crate::words! {
    in_source(source) => "{source}: ", "{source}：";
    in_source_at(source) => "{source}, ", "{source}，";
    place(line, column) => "line {line}, column {column}: ", "第 {line} 行第 {column} 列：";
    help(help) => "help: {help}", "建议：{help}";
}

/// What is wrong, where, and what to do about it. Every part is shown [`printable`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    message: Phrase<String>,
    help: Option<Phrase<String>>,
    language: Language,
    source: Option<String>,
    spot: Option<Spot>,
}

/// A place in a text, with a little of its line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    /// From 1.
    pub line: u64,
    /// From 1, in characters.
    pub column: u64,
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl Diagnostic {
    /// A message that is the same in every language.
    pub fn new(message: impl Display) -> Self {
        Self::translated(|_| message.to_string())
    }

    pub fn translated(message: impl Fn(Language) -> String) -> Self {
        Self(Box::new(Parts { message: Phrase::of(message), ..Parts::default() }))
    }

    pub fn help(self, help: impl Display) -> Self {
        self.translated_help(|_| help.to_string())
    }

    pub fn translated_help(mut self, help: impl Fn(Language) -> String) -> Self {
        self.0.help = Some(Phrase::of(help));
        self
    }

    /// Chooses the language that it displays in, which is otherwise English.
    pub fn in_language(mut self, language: Language) -> Self {
        self.0.language = language;
        self
    }

    /// Names the file or stream.
    pub fn about(mut self, source: &str) -> Self {
        self.0.source = Some(source.to_owned());
        self
    }

    pub fn at(mut self, spot: impl Into<Option<Spot>>) -> Self {
        self.0.spot = spot.into();
        self
    }

    pub fn spot(&self) -> Option<&Spot> {
        self.0.spot.as_ref()
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts { message, help, language, source, spot } = &*self.0;
        let say = Words(*language);
        if let Some(source) = source.as_deref().map(printable) {
            let lead =
                if spot.is_some() { say.in_source_at(source) } else { say.in_source(source) };
            f.write_str(&lead)?;
        }
        if let Some(Spot { line, column, .. }) = spot {
            f.write_str(&say.place(line, column))?;
        }
        f.write_str(&printable(message.get(*language)))?;
        if let Some(spot) = spot {
            spot.underline(f)?;
        }
        match help {
            Some(help) => write!(f, "\n{}", say.help(printable(help.get(*language)))),
            None => Ok(()),
        }
    }
}

impl Spot {
    fn underline(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, marked, after] =
            [&self.before, &self.marked, &self.after].map(|s| printable(s));
        if before.is_empty() && marked.is_empty() && after.is_empty() {
            return Ok(());
        }
        let (indent, carets) = (before.width(), "^".repeat(marked.width().max(1)));
        write!(f, "\n  | {before}{marked}{after}\n  | {:indent$}{carets}", "")
    }
}

/// The text with every control or invisible character spelled out, so that it is safe on a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_safe =
        |c: char| matches!(c, '"' | '\'' | '\\' | '\u{3000}') || c.escape_debug().len() == 1;
    if text.chars().all(is_safe) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            _ if is_safe(c) => shown.push(c),
            '\t' | '\n' | '\r' | '\0' => shown.extend(c.escape_debug()),
            _ => shown += &format!("<U+{:04X}>", u32::from(c)),
        }
    }
    Cow::Owned(shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn carets_stand_under_the_mark_after_wide_and_escaped_characters() {
        let [before, marked, after] = ["２\u{3000}\t", "x\u{1b}", " 6"].map(String::from);
        let spot = Spot { line: 2, column: 3, before, marked, after };
        let diagnostic = Diagnostic::new("bad").help("mend it").at(spot).about("a\nb\u{202e}");
        let expected = [
            r"a\nb<U+202E>, line 2, column 3: bad",
            "  | ２\u{3000}\\tx<U+001B> 6",
            r"  |       ^^^^^^^^^",
            r"help: mend it",
        ];
        assert_eq!(diagnostic.to_string(), expected.join("\n"));
    }
}
