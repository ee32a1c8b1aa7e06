//! Failures that may come from how we choose, build and run a program, and so give no score.

use std::path::{Path, PathBuf};

use dwindle_judge::build::{Kind, Source};
use dwindle_judge::diagnose::Verdict;
use dwindle_judge::search::{Problem, Score, Trial};
use dwindle_judge::{CompileError, Error};
use dwindle_notation::patterns;
use walkdir::WalkDir;

use super::choice;

patterns! {
    UNLINKED = r"undefined reference|Undefined symbols";
    DENIED = r"(__file__|\btmpfile\b|\bmultiprocessing\b)|No module named '([\w.]+)'";
}

/// What a student has besides the source that is judged.
pub struct Surroundings {
    pub other_sources: Vec<Source>,
    /// The name of some work that we cannot judge.
    pub other_work: Option<String>,
    /// Where the source lay when it was handed in, and how deep their files may go there.
    pub home: (PathBuf, usize),
}

pub struct Doubts<'a> {
    pub source: &'a Source,
    pub surroundings: &'a Surroundings,
    /// Marks another source, if it can.
    pub points_of: &'a dyn Fn(&Source) -> Option<f64>,
}

impl Doubts<'_> {
    pub fn of_build(&self, error: &CompileError) -> Option<Error> {
        let mut others = self.surroundings.other_sources.iter();
        let kin = others.find(|it| it.language.kind == self.source.language.kind);
        let unlinked = kin.filter(|_| UNLINKED.is_match(&error.log)).map(|it| it.name.clone());
        let doubt = |part| {
            let why = format!("it may need {part}: {}", error.cause);
            Error::system(why).help(
                "put the program in one file, or give the folder that holds the students' folders",
            )
        };
        self.part().or(unlinked).map(doubt).or_else(|| self.of_choice(0.0))
    }

    pub fn of_score(&self, score: &Score, problem: &Problem) -> Option<Error> {
        let (test, trial) = score.first_failure()?;
        let (why, help) = if differs_in_encoding(trial, problem) {
            (
                format!("its output and the answer to test {test} are not in one encoding"),
                "save both the source and the answer as UTF-8",
            )
        } else if is_crash(trial) && trial.test.input.starts_with(b"\n") {
            (
                format!("it crashes on test {test}, which starts with a blank line"),
                "remove that line, unless it is meant",
            )
        } else {
            let of_zero = (score.points == 0.0).then(|| self.of_zero(trial)).flatten();
            return of_zero.or_else(|| self.of_choice(score.points));
        };
        Some(Error::system(why).help(help))
    }

    /// A program that earns nothing at all may not have run as it does for its author.
    fn of_zero(&self, trial: &Trial) -> Option<Error> {
        let text = String::from_utf8_lossy(&self.source.text);
        if self.source.language.kind == Kind::Java
            && text.matches("void main").count() > 1
            && !text.contains("public class")
        {
            let why = "several of its classes have a `main`";
            return Some(Error::system(why).help("make the right one public"));
        }
        let said = text + String::from_utf8_lossy(&trial.execution.run.stderr);
        let denied = DENIED.captures(&said).filter(|_| is_crash(trial));
        let need = denied.map(|it| it.extract::<1>().1[0].to_owned()).or_else(|| self.part())?;
        let why = format!("it earns nothing, and may lack {need}");
        Some(
            Error::system(why)
                .help("we run a confined copy of it in an empty folder, so try it by hand"),
        )
    }

    /// The source was chosen by its name, and has failed with these points.
    fn of_choice(&self, points: f64) -> Option<Error> {
        let earns_more = |source: &&Source| (self.points_of)(source).is_some_and(|it| it > points);
        let why = match &self.surroundings.other_work {
            Some(name) => {
                format!("it fails, and {name}, which we cannot judge, may be the program")
            }
            None => {
                let better = self.surroundings.other_sources.iter().find(earns_more)?;
                format!("{} earns more, so that may be the program", better.name)
            }
        };
        Some(Error::system(why).help("leave only the program, or give it as a PATH"))
    }

    /// The name of another of the student's files that the source names.
    fn part(&self) -> Option<String> {
        let (folder, depth) = &self.surroundings.home;
        let files = WalkDir::new(Path::new(".").join(folder)).min_depth(1).max_depth(*depth);
        let is_part = choice::is_part_of(self.source);
        let part = files.sort_by_file_name().into_iter().flatten().find(|it| is_part(it.path()))?;
        Some(part.file_name().display().to_string())
    }
}

fn is_crash(trial: &Trial) -> bool {
    matches!(trial.verdict, Verdict::Crash(_))
}

/// Our copy of a Java source has U+FFFD for whatever was not UTF-8.
fn differs_in_encoding(trial: &Trial, problem: &Problem) -> bool {
    let texts = [&trial.execution.run.stdout[..], trial.answer(problem).unwrap_or_default()];
    let is_utf8 =
        |text| str::from_utf8(text).is_ok_and(|it| !it.contains(char::REPLACEMENT_CHARACTER));
    trial.verdict.is_wrong_output()
        && !texts.iter().any(|it| it.is_ascii())
        && !texts.into_iter().all(is_utf8)
}
