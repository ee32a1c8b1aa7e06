//! Lists and tables as plain text.

use std::array;
use std::fmt::Display;
use std::io::{self, Write};

use dwindle::Permutation;

use super::Palette;
use crate::wording::digits;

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

/// Prints right-aligned columns. It makes the rows twice, to measure them without keeping them.
pub fn table<const COLUMNS: usize, Rows: Iterator<Item = [u64; COLUMNS]>>(
    out: &mut dyn Write,
    palette: Palette,
    header: [&str; COLUMNS],
    rows: impl Fn() -> Rows,
) -> io::Result<()> {
    let widths = rows().fold(header.map(str::len), |widths, row| {
        array::from_fn(|column| widths[column].max(digits(row[column])))
    });
    for (name, width) in header.into_iter().zip(widths) {
        write!(out, "  {:>width$}", palette.heading(name))?;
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
