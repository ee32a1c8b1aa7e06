//! The file that `grade` writes for each student.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use dwindle_judge::search::{Group, GroupScore, Score};
use dwindle_judge::{CompileError, text};
use dwindle_kit::printable;

use super::grades::{self, Row};
use super::stress::line;
use super::{excerpt, verdict};
use crate::class::Student;
use crate::failure::Failure;
use crate::io::{self, Output};

/// How each file starts. No other file is ever replaced.
const FIRST_LABEL: &str = "feedback for";

/// In characters, which leaves room on any file system.
const LONGEST_NAME: usize = 60;

pub struct FeedbackFolder {
    /// One for each student.
    files: Vec<PathBuf>,
}

impl FeedbackFolder {
    /// Refuses now what would stop the writing later.
    pub fn open(folder: &Path, students: &[Student]) -> Result<Self, Failure> {
        io::refuse_standard_as_folder(folder)?;
        fs::create_dir_all(folder).map_err(|error| Failure::writing(folder.display(), &error))?;

        let mut taken = HashSet::new();
        let names = students.iter().map(|student| file_name(&student.name, &mut taken));
        let files: Vec<_> = names.map(|name| folder.join(name)).collect();
        if let Some(file) = files.iter().find(|file| file.exists() && !is_feedback(file)) {
            let why = format!("{} already exists, and is no feedback of ours", file.display());
            return Err(Failure::run(why).help("choose another folder"));
        }
        Ok(Self { files })
    }

    /// Each student's row heads their report.
    pub fn write(&self, rows: &[Row], reports: &[String]) -> Result<(), Failure> {
        for ((file, row), report) in self.files.iter().zip(rows).zip(reports) {
            let mut text = line(FIRST_LABEL, &row.file);
            text.extend(row.source.iter().map(|source| line("source", source)));
            text.extend(row.score.iter().map(|score| line("score", format!("{score} of 100"))));
            let message = row.message.as_ref().filter(|_| !row.has_run());
            text.extend(message.map(|message| line(row.verdict, message)));
            Output::open(Some(file))?.write_all(text + report)?;
        }
        Ok(())
    }
}

pub fn groups(groups: &[Group], score: &Score) -> String {
    let describe = |(group, GroupScore { share, failure }): (&Group, &GroupScore)| {
        let [earned, most] = [share * group.points, group.points].map(grades::points);
        let why = match failure {
            Some((test, trial)) => format!(", {} on test {test}", verdict::name(&trial.verdict)),
            None if *share < 1.0 => ", because of a group that it depends on".into(),
            None => String::new(),
        };
        format!("  {}", line(&printable(&group.name), format!("{earned} of {most}{why}")))
    };
    groups.iter().zip(&score.groups).map(describe).collect()
}

pub fn compiler_log(error: &CompileError) -> String {
    match error.log.as_bytes() {
        [] => String::new(),
        log => format!("\ncompiler:\n{}", excerpt::ends(log)),
    }
}

/// A plain name that no earlier student has, even where case is ignored.
fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let plain = |character: char| {
        if character.is_control() || r#"/\:*?"<>|"#.contains(character) { '_' } else { character }
    };
    let stem: String =
        student.trim_start_matches(['.', '/']).chars().map(plain).take(LONGEST_NAME).collect();
    let mut names = (1..).map(|number| {
        if number == 1 { format!("{stem}.txt") } else { format!("{stem} ({number}).txt") }
    });
    names.find(|name| taken.insert(name.to_lowercase())).expect("the numbers do not run out")
}

pub fn is_feedback(file: &Path) -> bool {
    let label = format!("{FIRST_LABEL}: ");
    file.is_file() && text::read_start(file, 32).is_ok_and(|it| it.starts_with(label.as_bytes()))
}
