//! Lists and tables as plain text.

use std::array;
use std::fmt::Display;
use std::io::{self, Write};

use dwindle::Permutation;
use unicode_width::UnicodeWidthStr;

use super::{CommonWords, Palette};
use crate::wording::{Language, digits};

/// Stands for whatever a limit left out.
pub const ELLIPSIS: &str = "...";

pub fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Like `[1, 4, 1, 1]`.
pub fn list(items: impl IntoIterator<Item: Display>) -> String {
    format!("[{}]", joined(items, ", "))
}

/// An answer as `solve` prints it, cut short after `limit` elements.
pub fn answer(answer: &Permutation, limit: usize) -> String {
    let shown = joined(answer.one_based().take(limit), " ");
    if answer.len() > limit { format!("{shown} {ELLIPSIS}") } else { shown }
}

/// The last line of a text.
pub fn answer_line(
    out: &mut dyn Write,
    palette: Palette,
    language: Language,
    heading: String,
    answer: String,
) -> io::Result<()> {
    let say = CommonWords(language);
    if answer.is_empty() {
        return writeln!(out, "\n{}", say.no_values());
    }
    writeln!(out, "\n{}", say.labelled(palette.heading(heading), answer))
}

/// In a terminal's columns, of which a Chinese character takes two.
pub fn width(text: &str) -> usize {
    text.width()
}

/// The spaces that bring a text to a width.
pub fn padding(text: &str, to: usize) -> String {
    " ".repeat(to.saturating_sub(width(text)))
}

/// Prints right-aligned columns. There may be too many rows to buffer, as `tabwriter` would, so
/// it makes them twice: once to measure and once to print.
pub fn table<const COLUMNS: usize, Rows: Iterator<Item = [u64; COLUMNS]>>(
    out: &mut dyn Write,
    palette: Palette,
    header: [String; COLUMNS],
    rows: impl Fn() -> Rows,
) -> io::Result<()> {
    let widths = rows().fold(header.each_ref().map(|name| width(name)), |widths, row| {
        array::from_fn(|column| widths[column].max(digits(row[column])))
    });
    for (name, width) in header.iter().zip(widths) {
        write!(out, "  {}{}", padding(name, width), palette.heading(name))?;
    }
    writeln!(out)?;
    for row in rows() {
        for (number, width) in row.into_iter().zip(widths) {
            write!(out, "  {number:>width$}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
