//! Tables of numbers, as CSV and as JSON.
//!
//! No cell needs quoting, so printing them directly is faster than `csv` or `serde_json`.

use std::io::{self, Write};

use super::Printer;

/// Named columns, and rows that are made as they are printed.
pub struct Table<'a> {
    /// Plain words, which need no quoting or escaping in either format.
    columns: &'static [&'static str],
    len: usize,
    fill_row: Box<FillRow<'a>>,
}

type FillRow<'a> = dyn Fn(usize, &mut [u64]) + 'a;

impl<'a> Table<'a> {
    pub fn new<const WIDTH: usize>(
        columns: &'static [&'static str; WIDTH],
        len: usize,
        row: impl Fn(usize) -> [u64; WIDTH] + 'a,
    ) -> Self {
        let fill_row = Box::new(move |index, cells: &mut [u64]| cells.copy_from_slice(&row(index)));
        Self { columns, len, fill_row }
    }

    pub fn print_csv(&self, printer: &mut Printer) -> io::Result<()> {
        writeln!(printer, "{}", self.columns.join(","))?;
        let prefixes = self.prefixes(|is_first, _| if is_first { "" } else { "," }.to_owned());
        self.print_rows(printer, &prefixes, "\n", "\n")
    }

    /// An array with one object a line.
    pub fn print_json(&self, printer: &mut Printer) -> io::Result<()> {
        printer.write_all(b"[")?;
        let prefixes = self.prefixes(|is_first, name| match is_first {
            true => format!("\n{{\"{name}\":"),
            false => format!(",\"{name}\":"),
        });
        self.print_rows(printer, &prefixes, "},", "}\n")?;
        printer.write_all(b"]\n")
    }

    /// What stands before each cell of a row.
    fn prefixes(&self, prefix: impl Fn(bool, &str) -> String) -> Vec<String> {
        self.columns.iter().enumerate().map(|(index, name)| prefix(index == 0, name)).collect()
    }

    fn print_rows(
        &self,
        printer: &mut Printer,
        prefixes: &[String],
        row_end: &str,
        last_row_end: &str,
    ) -> io::Result<()> {
        let mut cells = vec![0; self.columns.len()];
        for index in 0..self.len {
            (self.fill_row)(index, &mut cells);
            for (prefix, &cell) in prefixes.iter().zip(&cells) {
                printer.write_all(prefix.as_bytes())?;
                printer.number(cell)?;
            }
            let end = if index + 1 < self.len { row_end } else { last_row_end };
            printer.write_all(end.as_bytes())?;
        }
        Ok(())
    }
}
