//! The rows that `grade` prints.

use std::io::{self, Write};
use std::path::Path;

use dwindle_judge::build::Source;
use dwindle_judge::diagnose::Verdict;
use dwindle_judge::search::{Exam, Overflow, Score, Summary, Trial};
use dwindle_judge::{CompileError, Error, text};
use dwindle_kit::write::Printer;
use dwindle_kit::{Diagnostic, printable};
use dwindle_notation::patterns;
use serde::Serialize;
use serde_json::Number;
use tabwriter::TabWriter;

use super::verdict;
use crate::class::{Student, Submission};
use crate::io::console;

/// A cell that starts with one of these is a formula to a spreadsheet.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

patterns! {
    // As Python, Java and C++ tell of one that nothing has caught.
    EXCEPTION = r"(?m)^(?:[\w.]*(?:Error|Exception)\b|terminate called).{0,200}";
    MARKS = r#"^(?:file[ ,]+score[ ,]+verdict|\[\n  \{\n    "file": .*\n    "score")"#;
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Columns, lined up
    Plain,
    /// For a spreadsheet
    Csv,
    /// An array of objects
    Json,
}

#[derive(Clone, Default, Serialize)]
pub struct Row {
    /// The student's file or folder.
    pub file: String,
    pub score: Option<Number>,
    pub verdict: &'static str,
    /// The first that failed.
    test: Option<String>,
    /// The slowest run, in seconds.
    time: Option<f64>,
    /// The peak, in megabytes.
    memory: Option<u64>,
    /// The file that was judged.
    pub source: Option<String>,
    pub message: Option<String>,
    /// Whether the teacher should see the message even in the plain format.
    #[serde(skip)]
    needs_attention: bool,
}

/// To two places, and with no point if it is whole.
pub fn points(points: f64) -> Number {
    let hundredths = (points * 100.0).round() as u64;
    let fraction =
        Number::from_f64(hundredths as f64 / 100.0).filter(|_| !hundredths.is_multiple_of(100));
    fraction.unwrap_or_else(|| (hundredths / 100).into())
}

impl Row {
    fn of(student: &Student, score: Option<Number>, verdict: &'static str) -> Self {
        let source = student.source().map(|source| source.name.clone());
        Self { file: student.name.clone(), score, verdict, source, ..Self::default() }
    }

    pub fn because(self, message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), needs_attention: true, ..self }
    }

    pub fn without_source(student: &Student) -> Self {
        match &student.submission {
            Submission::NoSource(None) => {
                Self::of(student, Some(0.into()), "no source").because("nothing was handed in")
            }
            Submission::NoSource(Some(files)) => Self::of(student, None, "no source")
                .because(format!("{}, and there is only {files}", Source::rule())),
            Submission::Several(files) => Self::of(student, None, "several sources").because(
                format!("it is unclear which is the program, so leave only that: {files}"),
            ),
            Submission::Unreadable(error) => Self::unjudged(student, error),
            Submission::Source(..) => unreachable!("this student has a source"),
        }
    }

    pub fn unbuilt(student: &Student, error: &CompileError) -> Self {
        Self::of(student, Some(0.into()), "does not build").because(&error.cause)
    }

    /// Through no fault of the program's.
    pub fn unjudged(student: &Student, error: &Error) -> Self {
        let message = super::diagnostic(error).to_string().replace("\nhelp:", ";");
        Self::of(student, None, "not judged").because(message)
    }

    pub fn scored(student: &Student, score: &Score, hint: Option<String>) -> Self {
        let (test, trial) = score.first_failure().map(|(test, trial)| (test, trial)).unzip();
        let details = trial.and_then(|it| verdict::details(it).lines().next().map(String::from));
        let exception = trial.and_then(exception).unwrap_or_default();
        let verdict = trial.map_or("accepted", |trial| verdict::name(&trial.verdict));
        let Summary { slowest, most_memory, .. } = &score.summary;
        // Rounding must not give full marks.
        let earned = if score.points < 100.0 - 1e-9 { score.points.min(99.99) } else { 100.0 };
        Self {
            test: test.map(String::from),
            time: slowest.as_ref().map(|run| run.usage.processor.as_millis() as f64 / 1000.0),
            memory: most_memory.as_ref().and_then(|run| run.usage.memory).map(verdict::megabytes),
            needs_attention: hint.is_some(),
            message: hint.or(details).map(|it| it + &exception),
            ..Self::of(student, Some(points(earned)), verdict)
        }
    }

    pub fn is_judged(&self) -> bool {
        self.score.is_some()
    }

    pub fn has_run(&self) -> bool {
        self.time.is_some()
    }

    fn cells(&self) -> [String; 6] {
        [
            Some(self.file.clone()),
            self.score.as_ref().map(Number::to_string),
            Some(self.verdict.to_owned()),
            self.test.clone(),
            self.time.map(|time| format!("{time:.3} s")),
            self.memory.map(|memory| format!("{memory} MB")),
        ]
        .map(|cell| printable(cell.as_deref().unwrap_or("-")).into_owned())
    }
}

/// That of a crash, as the end of a message.
fn exception(trial: &Trial) -> Option<String> {
    let said = String::from_utf8_lossy(&trial.execution.run.stderr);
    let last = EXCEPTION.find_iter(&said).last().map(|it| format!("; {}", it.as_str()));
    last.filter(|_| matches!(trial.verdict, Verdict::Crash(_)))
}

/// Says on standard error what the teacher should know of the tests.
pub fn explain_exam(Exam { problem, groups, overflow, .. }: &Exam) {
    problem.oracle.caveat().map(Diagnostic::new).into_iter().for_each(console::note);
    super::note_dropped(groups.iter().map(|group| group.dropped).sum());
    if let Some(Overflow { reference, cause }) = overflow {
        let note = Diagnostic::new(format_args!(
            "the reference {reference} overflows{}",
            cause.with_line()
        ));
        console::note(
            note.help("that is harmless in a hash; anywhere else, use a wider type and mark again"),
        );
    }
}

/// Says on standard error what the columns alone would leave a puzzle.
pub fn explain(rows: &[Row]) {
    for row in rows.iter().filter(|row| row.needs_attention) {
        let say = if row.is_judged() { console::note } else { console::error };
        say(Diagnostic::new(row.message.as_deref().unwrap_or_default()).about(&row.file));
    }
}

pub fn print(printer: &mut Printer, format: Format, rows: &[Row]) -> io::Result<()> {
    match format {
        Format::Plain => {
            let mut table = TabWriter::new(printer);
            writeln!(table, "file\tscore\tverdict\ttest\ttime\tmemory")?;
            rows.iter().try_for_each(|row| writeln!(table, "{}", row.cells().join("\t")))?;
            table.flush()
        }
        Format::Csv => {
            let mut writer = csv::Writer::from_writer(Vec::new());
            for row in rows.iter().cloned() {
                let [test, source, message] =
                    [&row.test, &row.source, &row.message].map(|cell| cell.as_deref().map(as_text));
                writer.serialize(Row { file: as_text(&row.file), test, source, message, ..row })?;
            }
            writer.flush()?;
            // Without this mark, Excel reads the file in the system's older encoding.
            if !writer.get_ref().is_ascii() {
                printer.write_all("\u{feff}".as_bytes())?;
            }
            printer.write_all(writer.get_ref())
        }
        Format::Json => {
            serde_json::to_writer_pretty(&mut *printer, rows)?;
            writeln!(printer)
        }
    }
}

/// Whether it starts as one of the formats does.
pub fn are_marks(file: &Path) -> bool {
    text::read_start(file, 1024).is_ok_and(|it| MARKS.is_match(&String::from_utf8_lossy(&it)))
}

fn as_text(cell: &str) -> String {
    let cell = printable(cell);
    let guard = if cell.trim_start().starts_with(FORMULA_STARTS) { "'" } else { "" };
    format!("{guard}{cell}")
}
