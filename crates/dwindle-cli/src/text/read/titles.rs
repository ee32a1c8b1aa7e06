//! Skipping the titles, headers and comments above the data.

use std::io::Read;

use super::fault::Fault;
use super::symbol::{Symbol, fold};
use super::window::{Window, abridged};
use crate::text::Diagnostic;

/// How much of a line is looked at. One that is still undecided by then counts as data.
const OPENING: usize = 256;

/// What programs print in place of a number. Skipping one as a title would lose a value.
const MISSING_VALUES: [&str; 13] = [
    "nan", "inf", "infinity", "na", "n/a", "<na>", "null", "none", "#n/a", "#value!", "#div/0!",
    "#ref!", "#num!",
];

enum Line {
    Title,
    /// A spreadsheet's blank row.
    EmptyCells,
    Data,
}

/// Moves to the first line of data. If it skipped any titles, it gives a note that says so.
pub fn skip(window: &mut Window<impl Read>) -> Result<Option<Diagnostic>, Diagnostic> {
    let (mut first_title, mut titles) = (None, 0_u64);
    loop {
        while next_symbol(window).is_some_and(|next| next.is_blank() || next == Symbol::LineEnd) {
            window.advance();
        }
        let (opening, is_whole) = window.upcoming(OPENING);
        match kind(&opening, is_whole) {
            Line::Data => break,
            Line::EmptyCells => {}
            Line::Title => {
                first_title.get_or_insert_with(|| (window.place().line, abridged(opening.chars())));
                titles += 1;
            }
        }
        skip_line(window)?;
    }
    Ok(first_title.map(|(line, title)| {
        Diagnostic::new(match titles {
            1 => format!("skipped line {line} as a title: {title}"),
            _ => format!("skipped {titles} lines as titles, from line {line}: {title}"),
        })
    }))
}

fn next_symbol(window: &mut Window<impl Read>) -> Option<Symbol> {
    window.peek().map(|character| Symbol::of(fold(character)))
}

fn kind(opening: &str, is_whole: bool) -> Line {
    let opening: String = opening.chars().map(fold).collect();
    let is_letter = |character| Symbol::of(character) == Symbol::Letter;
    let is_cell_part = |character| match Symbol::of(character) {
        Symbol::Comma | Symbol::Semicolon | Symbol::Quote => true,
        other => other.is_blank(),
    };
    // A word that starts late in a line that goes on may have been cut.
    let start = opening.find(is_letter).filter(|&start| is_whole || start < OPENING / 8);
    match start.and_then(|start| opening[start..].split(|next| !is_letter(next)).next()) {
        Some(word) if !stands_for_a_value(word) => Line::Title,
        None if is_whole && opening.contains([',', ';']) && opening.chars().all(is_cell_part) => {
            Line::EmptyCells
        }
        _ => Line::Data,
    }
}

/// Whether a word is meant as a value, even as one that will be refused.
fn stands_for_a_value(word: &str) -> bool {
    let word = word.trim_start_matches(['+', '-', '.', '$', '€', '£', '¥']);
    word.starts_with(char::is_numeric)
        || MISSING_VALUES.iter().any(|missing| word.eq_ignore_ascii_case(missing))
}

fn skip_line(window: &mut Window<impl Read>) -> Result<(), Diagnostic> {
    while let Some(symbol) = next_symbol(window).filter(|&symbol| symbol != Symbol::LineEnd) {
        let place = window.place();
        window.advance();
        if symbol == Symbol::Binary {
            return Err(Fault::Binary.at(window.spot_since(place)));
        }
    }
    Ok(())
}
