//! Messages on standard error, and colour.

use std::io::Write;
use std::sync::OnceLock;

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};
use dwindle_kit::Diagnostic;
use dwindle_kit::problem::explanation::Palette;
use dwindle_kit::wording::Language;

static LANGUAGE: OnceLock<Language> = OnceLock::new();

dwindle_kit::words! {
    error() => "error: ", "错误：";
    warning() => "warning: ", "警告：";
    note() => "note: ", "提示：";
}

/// Sets the language of all later messages. A run has only one.
pub fn speak(language: Language) {
    LANGUAGE.get_or_init(|| language);
}

pub fn language() -> Language {
    LANGUAGE.get().copied().unwrap_or_default()
}

pub fn error(diagnostic: &Diagnostic) {
    say(Words::error, AnsiColor::Red, diagnostic);
}

pub fn warning(diagnostic: &Diagnostic) {
    say(Words::warning, AnsiColor::Yellow, diagnostic);
}

pub fn note(diagnostic: &Diagnostic) {
    say(Words::note, AnsiColor::Cyan, diagnostic);
}

/// For standard output: coloured on a terminal, unless `NO_COLOR` or its kin say otherwise.
pub fn palette() -> Palette {
    // Opening the stream also switches a Windows console to escape codes, if it has them.
    Palette { is_coloured: anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi }
}

fn say(label: fn(Words) -> String, colour: AnsiColor, diagnostic: &Diagnostic) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let (label, diagnostic) =
        (label(Words(language())), diagnostic.clone().in_language(language()));
    let text = format!("{style}{label}{style:#}{diagnostic}\n");
    // A closed standard error must not fail the run, or panic as `eprintln!` would.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
