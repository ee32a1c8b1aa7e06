//! Messages on standard error.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use crate::text::Diagnostic;

pub fn error(diagnostic: &Diagnostic) {
    say("error", AnsiColor::Red, diagnostic);
}

pub fn warning(diagnostic: &Diagnostic) {
    say("warning", AnsiColor::Yellow, diagnostic);
}

pub fn note(diagnostic: &Diagnostic) {
    say("note", AnsiColor::Cyan, diagnostic);
}

fn say(label: &str, colour: AnsiColor, diagnostic: &Diagnostic) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let text = format!("{style}{label}:{style:#} {diagnostic}\n");
    // A closed standard error must not fail the run, or panic as `eprintln!` would.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
