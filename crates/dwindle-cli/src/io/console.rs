//! Messages on standard error, and colour.

use std::io::Write;

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};
use dwindle_kit::Diagnostic;
use dwindle_kit::problem::explanation::Palette;

pub fn error(diagnostic: &Diagnostic) {
    say("error", AnsiColor::Red, diagnostic);
}

pub fn warning(diagnostic: &Diagnostic) {
    say("warning", AnsiColor::Yellow, diagnostic);
}

pub fn note(diagnostic: &Diagnostic) {
    say("note", AnsiColor::Cyan, diagnostic);
}

/// For standard output: coloured on a terminal, unless `NO_COLOR` or its kin say otherwise.
pub fn palette() -> Palette {
    // Opening the stream also switches a Windows console to escape codes, if it has them.
    Palette { is_coloured: anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi }
}

fn say(label: &str, colour: AnsiColor, diagnostic: &Diagnostic) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let text = format!("{style}{label}:{style:#} {diagnostic}\n");
    // A closed standard error must not fail the run, or panic as `eprintln!` would.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
