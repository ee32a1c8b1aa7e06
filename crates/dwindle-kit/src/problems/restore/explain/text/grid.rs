//! Labelled rows of numbers, whose columns line up and wrap together.

use std::io::{self, Write};

use crate::problem::explanation::{Palette, prose};

/// Fixed, so that the text is the same on a terminal and in a file.
const LINE_WIDTH: usize = 100;

pub struct Column<const ROWS: usize> {
    pub cells: [String; ROWS],
    /// Whether the step is about this column, which puts its cells in brackets.
    pub is_marked: bool,
}

impl<const ROWS: usize> Column<ROWS> {
    /// With room for the brackets.
    fn width(&self) -> usize {
        self.cells.iter().map(String::len).max().unwrap_or(0) + 2
    }
}

pub fn print<const ROWS: usize>(
    out: &mut dyn Write,
    palette: Palette,
    labels: [String; ROWS],
    columns: impl Iterator<Item = Column<ROWS>>,
) -> io::Result<()> {
    let label_width = labels.iter().map(|label| prose::width(label)).max().unwrap_or(0);
    let mut columns = columns.peekable();
    while columns.peek().is_some() {
        let mut lines = labels
            .each_ref()
            .map(|label| format!("  {label}{} ", prose::padding(label, label_width)));
        let mut room = LINE_WIDTH - (label_width + 3);
        while let Some(column) = columns.next_if(|column| column.width() <= room) {
            let width = column.width();
            room -= width;
            for (line, cell) in lines.iter_mut().zip(column.cells) {
                *line += &match column.is_marked {
                    true => prose::padding(&cell, width - 2) + &palette.focus(format!("[{cell}]")),
                    false => format!("{:>width$}", cell + " "),
                };
            }
        }
        for line in lines {
            writeln!(out, "{}", line.trim_end())?;
        }
        if columns.peek().is_some() {
            writeln!(out)?;
        }
    }
    Ok(())
}
