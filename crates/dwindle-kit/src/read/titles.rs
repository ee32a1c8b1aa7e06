//! Skipping the titles, headers and comments above the data.

use std::io::Read;

use super::fault::{self, Fault};
use super::symbol::{Symbol, fold};
use super::window::{Window, abridged};
use crate::Diagnostic;

/// How much of a line is looked at. One that is still undecided by then counts as data.
const OPENING: usize = 256;

/// What programs print in place of a number. Skipping one as a title would lose a value.
const MISSING_VALUES: [&str; 15] = [
    "nan", "inf", "infinity", "na", "n/a", "<na>", "null", "none", "#n/a", "#value!", "#div/0!",
    "#ref!", "#num!", "#name?", "#null!",
];

enum Line {
    Title,
    /// A spreadsheet's blank row.
    EmptyCells,
    /// `""`: in a single column, a blank row among the titles but a missing value below them.
    EmptyQuotes,
    Data,
}

/// The lines that were skipped. The last is the one to show, since a mistyped value would be there.
pub struct Titles {
    count: u64,
    last_line: u64,
    last: String,
}

impl Titles {
    pub fn note(&self) -> Diagnostic {
        let (line, last) = (self.last_line, abridged(self.last.chars()));
        Diagnostic::new(match self.count {
            1 => format!("skipped line {line} as a title: {last}"),
            count => format!("skipped {count} lines as titles, down to line {line}: {last}"),
        })
    }

    /// For values that nothing vouches for: a last title like `about 7` may be the first of them.
    pub fn may_hold_a_value(&self) -> Option<Diagnostic> {
        self.numbers().next().map(|_| fault::number_in_title(self.last_line, "a value"))
    }

    /// Below `n = 3`, the values `2 5 6` pass for a count and two values.
    pub fn may_hold_the_count(&self, numbers_read: usize) -> Option<Diagnostic> {
        self.numbers()
            .any(|digits| digits.parse() == Ok(numbers_read))
            .then(|| fault::number_in_title(self.last_line, "the count"))
    }

    /// The numbers that start a word of the last title or follow punctuation, unless it is a comment.
    fn numbers(&self) -> impl Iterator<Item = String> {
        let is_comment = self.last.starts_with('#') || self.last.starts_with("//");
        let words =
            self.last.split(|character: char| !character.is_alphanumeric() && character != '_');
        let numbers = words.filter(move |word| !is_comment && word.starts_with(char::is_numeric));
        numbers.map(|word| word.chars().map(fold).collect())
    }
}

/// Moves to the first line of data.
pub fn skip(window: &mut Window<impl Read>) -> Result<Option<Titles>, Diagnostic> {
    let (mut titles, mut empty_cell) = (None::<Titles>, None);
    loop {
        while next_symbol(window).is_some_and(|next| next.is_blank() || next == Symbol::LineEnd) {
            window.advance();
        }
        let (opening, is_whole) = window.upcoming(OPENING);
        let place = window.place();
        match kind(&opening, is_whole) {
            Line::Data => return empty_cell.map_or(Ok(titles), Err),
            Line::EmptyCells => {}
            Line::EmptyQuotes => {
                empty_cell.get_or_insert_with(|| Fault::EmptyCell.at(window.spot(place, place)));
            }
            Line::Title => {
                let count = titles.map_or(1, |titles| titles.count + 1);
                titles = Some(Titles { count, last_line: place.line, last: opening });
                empty_cell = None;
            }
        }
        skip_line(window)?;
    }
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
        None if is_whole && opening.trim_end() == "\"\"" => Line::EmptyQuotes,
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
