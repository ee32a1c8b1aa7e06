//! Failures that may come from how we choose, build and run a program, and so give no score.

use dwindle_judge::build::{Kind, Language, Source, is_header};
use dwindle_judge::diagnose::Verdict;
use dwindle_judge::problems::has_role;
use dwindle_judge::search::{Problem, Score, Trial};
use dwindle_judge::{CompileError, Error};
use dwindle_notation::patterns;
use walkdir::WalkDir;

use super::Rivals;

patterns! {
    // We link one source alone, and convert only that one to UTF-8.
    IN_ANOTHER_SOURCE = r"undefined reference|Undefined symbols|unmappable character";
    DENIED = r"__file__|\btmpfile\b|\bmultiprocessing\b";
    NO_MODULE = r"No module named '([\w.]+)'";
}

pub fn of_build(source: &Source, error: &CompileError) -> Option<Error> {
    let files = WalkDir::new(source.own_folder.as_ref()?).into_iter().flatten();
    let kinds = files.filter_map(|file| Language::of(file.path())).map(|it| it.kind);
    let has_others = kinds.filter(|&kind| kind == source.language.kind).count() > 1;
    (has_others && IN_ANOTHER_SOURCE.is_match(&error.log)).then(|| {
        let why = format!("it may need its other sources: {}", error.cause);
        Error::system(why).help("put the program in one file")
    })
}

pub fn of_score(source: &Source, score: &Score, problem: &Problem) -> Option<Error> {
    let (test, trial) = score.first_failure()?;
    let (text, earns_nothing) = (String::from_utf8_lossy(&source.text), score.points == 0.0);
    let is_crash = matches!(trial.verdict, Verdict::Crash(_));
    let (why, help) = if trial.verdict.is_wrong_output() && differs_in_encoding(trial, problem) {
        (
            format!("its output and the answer to test {test} are not in one encoding"),
            "save both the source and the answer as UTF-8",
        )
    } else if is_crash && trial.test.input.starts_with(b"\n") {
        (
            format!("it crashes on test {test}, which starts with a blank line"),
            "remove that line, unless it is meant",
        )
    } else if !earns_nothing {
        return None;
    } else if let Some(need) = unmet_need(source, trial).filter(|_| is_crash) {
        (
            format!("it crashes, and may need {need}, which it does not get here"),
            "we run a confined copy of it, in an empty folder",
        )
    } else if source.language.kind == Kind::Java
        && text.matches("void main").count() > 1
        && !text.contains("public class")
    {
        ("several of its classes have a `main`".into(), "make the right one public")
    } else {
        return None;
    };
    Some(Error::system(why).help(help))
}

/// A source was chosen by its name, and has earned these points. `points_of` marks another.
pub fn of_choice(
    rivals: &Rivals,
    points: f64,
    points_of: impl Fn(&Source) -> Option<f64>,
) -> Option<Error> {
    let better = || rivals.sources.iter().find(|it| points_of(it).is_some_and(|it| it > points));
    let why = match &rivals.unjudged {
        Some(name) => format!("it fails, and {name}, which we cannot judge, may be the program"),
        None => format!("{} earns more, so that may be the program", better()?.name),
    };
    Some(Error::system(why).help("leave only the program, or give it as a PATH"))
}

/// Our copy of a Java source has U+FFFD for whatever was not UTF-8.
fn differs_in_encoding(trial: &Trial, problem: &Problem) -> bool {
    let (output, answer) =
        (&trial.execution.run.stdout[..], trial.answer(problem).unwrap_or_default());
    let is_utf8 =
        |text| str::from_utf8(text).is_ok_and(|it| !it.contains(char::REPLACEMENT_CHARACTER));
    !output.is_ascii() && !answer.is_ascii() && !(is_utf8(output) && is_utf8(answer))
}

/// What a program has on its author's machine, and lacks here.
fn unmet_need(source: &Source, trial: &Trial) -> Option<String> {
    let (text, stderr) = (
        String::from_utf8_lossy(&source.text),
        String::from_utf8_lossy(&trial.execution.run.stderr),
    );
    let own_files = source.own_folder.iter().flat_map(WalkDir::new).flatten();
    // Their own tests are no part of the program.
    let mut data = own_files
        .filter(|it| it.file_type().is_file() && !has_role(it.file_name().as_ref()))
        .map(|it| it.file_name().display().to_string());
    let named = DENIED.find(&text).map(|it| it.as_str().to_owned());
    let missing = || Some(NO_MODULE.captures(&stderr)?[1].to_owned());
    let is_opened = |name: &String| {
        ['"', '\''].iter().any(|quote| text.contains(&format!("{name}{quote}")))
            && !is_header(name.as_ref())
    };
    named.or_else(missing).or_else(|| data.find(is_opened)).map(|name| format!("`{name}`"))
}
