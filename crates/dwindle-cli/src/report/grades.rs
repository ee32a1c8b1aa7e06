//! What `grade` prints.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dwindle_kit::printable;
use dwindle_kit::write::Printer;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::io::console;
use crate::judge::grading::Grade;

/// A cell that starts with one of these is a formula to a spreadsheet.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

const HEADINGS: [&str; 6] = ["file", "score", "verdict", "test", "time", "memory"];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Columns, lined up
    Plain,
    /// For a spreadsheet
    Csv,
    /// An array of objects
    Json,
}

#[derive(Default, Serialize)]
struct Row {
    file: String,
    score: Option<u32>,
    verdict: &'static str,
    /// The first that failed.
    test: Option<String>,
    /// The slowest run, in seconds.
    time: Option<f64>,
    /// The peak, in megabytes.
    memory: Option<u64>,
}

/// Says why each program that has no runs has none.
pub fn explain_the_unrun(files: &[PathBuf], grades: &[Grade]) {
    for (file, grade) in files.iter().zip(grades) {
        let name = file.display().to_string();
        match grade {
            Grade::Scored(_) => {}
            Grade::Unjudged(why) => console::error(&why.clone().about(&name)),
            Grade::Unbuilt(why) => console::note(&why.clone().about(&name)),
        }
    }
}

pub fn print(
    printer: &mut Printer,
    format: Format,
    files: &[PathBuf],
    grades: &[Grade],
) -> io::Result<()> {
    let rows: Vec<_> = files.iter().zip(grades).map(|(file, grade)| Row::of(file, grade)).collect();
    match format {
        Format::Plain => print_aligned(printer, &rows),
        Format::Csv => {
            let mut writer = csv::Writer::from_writer(Vec::new());
            for row in rows {
                writer.serialize(Row { file: as_text(&row.file), ..row })?;
            }
            writer.flush()?;
            printer.write_all(writer.get_ref())
        }
        Format::Json => {
            serde_json::to_writer_pretty(&mut *printer, &rows)?;
            writeln!(printer)
        }
    }
}

fn print_aligned(printer: &mut Printer, rows: &[Row]) -> io::Result<()> {
    let lines: Vec<_> =
        [HEADINGS.map(String::from)].into_iter().chain(rows.iter().map(Row::cells)).collect();
    let widths: [usize; 6] = std::array::from_fn(|column| {
        lines.iter().map(|line| line[column].width()).max().unwrap_or(0)
    });
    lines.iter().try_for_each(|line| {
        let padded = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column] - cell.width());
            let is_text = matches!(HEADINGS[column], "file" | "verdict");
            if is_text { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        };
        writeln!(printer, "{}", line.iter().enumerate().map(padded).collect::<Vec<_>>().join("  "))
    })
}

fn as_text(cell: &str) -> String {
    let cell = printable(cell);
    let guard = if cell.trim_start().starts_with(FORMULA_STARTS) { "'" } else { "" };
    format!("{guard}{cell}")
}

impl Row {
    fn of(file: &Path, grade: &Grade) -> Self {
        let row = Self { file: file.display().to_string(), ..Self::default() };
        let score = match grade {
            Grade::Scored(score) => score,
            Grade::Unbuilt(_) => return Self { score: Some(0), verdict: "does not build", ..row },
            Grade::Unjudged(_) => return Self { verdict: "not judged", ..row },
        };
        let (test, fault) = score.first_fault.as_ref().map(|(test, fault)| (test, fault)).unzip();
        Self {
            score: Some(score.points),
            verdict: fault.map_or("accepted", super::name_of),
            test: test.cloned(),
            time: score.tally.slowest.map(|slowest| slowest.time().as_millis() as f64 / 1000.0),
            memory: score.tally.hungriest.and_then(|run| run.usage.memory).map(super::megabytes),
            ..row
        }
    }

    fn cells(&self) -> [String; 6] {
        [
            Some(printable(&self.file).into_owned()),
            self.score.map(|score| score.to_string()),
            Some(self.verdict.to_owned()),
            self.test.clone(),
            self.time.map(|time| format!("{time:.3} s")),
            self.memory.map(|memory| format!("{memory} MB")),
        ]
        .map(|cell| cell.unwrap_or("-".to_owned()))
    }
}
