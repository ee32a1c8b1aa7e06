//! Failures that may come from how we choose, build and run a program, and so give no score.

use std::path::{Path, PathBuf};

use dwindle_judge::build::{Builder, Kind, Platform, Source, is_header};
use dwindle_judge::diagnose::{Verdict, hints};
use dwindle_judge::run::Stop;
use dwindle_judge::search::{Problem, Score, Trial};
use dwindle_judge::{CompileError, Error, MEGABYTE, text};
use dwindle_notation::patterns;
use walkdir::WalkDir;

use super::{choice, is_code};

patterns! {
    PREFIX = r"^.*\d_";
    UNLINKED = r"undefined reference|Undefined symbols|cannot find symbol";
    // A header, a Java package, a crate, a unit or a resource.
    NO_LIBRARY = r"fatal error: .*(?:No such file|file not found)|does not exist\s+import|E0432|E0463|unlinked crate|undeclared crate|Can't (?:find unit|open resource)";
    CPP_HEADER = r"\b(?:iostream|cstdio|bits/stdc)\b";
    PUNCTUATION = r"error: (?:expected ['‘]\W|stray |missing terminating)";
    WINDOWS_KEYWORD = r"\b__(?:asm|try|declspec|forceinline|cdecl|stdcall|fastcall|int(?:8|16|32))\b";
    FORBIDDEN = r"(?m)^PermissionError|Function not implemented|AccessDeniedException|FileNotFoundException.*Permission denied";
    DENIED = r"(__file__|\b(?:argv|sys\.path)\[0\]|\btmpfile\b|\bcreateTempFile\b|\bmultiprocessing\b)|No module named '([\w.]+)'|ClassNotFoundException: (\S+)";
}

/// What a student has besides the source that is judged.
pub struct Surroundings {
    pub other_sources: Vec<Source>,
    /// Why the source may not be the program, if it fails.
    pub doubt: Option<String>,
    /// Where the source lay when it was handed in, and how deep their files may go there.
    pub home: (PathBuf, usize),
}

pub struct Doubts<'a> {
    pub source: &'a Source,
    pub surroundings: &'a Surroundings,
    pub builder: &'a Builder,
    /// Marks another source, if it can.
    pub points_of: &'a dyn Fn(&Source) -> Option<f64>,
}

impl Doubts<'_> {
    pub fn of_build(&self, error: &CompileError) -> Option<Error> {
        let mut others = self.surroundings.other_sources.iter();
        let kin = others.find(|it| it.language.kind == self.source.language.kind);
        let unlinked = kin.filter(|_| UNLINKED.is_match(&error.log)).map(|it| it.name.clone());
        let (need, help) = if let Some(part) = self.parts().next().or(unlinked) {
            (part, "put the program in one file")
        } else if self.source.language.kind == Kind::C
            && (self.source.name.ends_with(".C") || CPP_HEADER.is_match(&error.cause))
        {
            ("to be built as C++".into(), "if so, end its name in .cpp")
        } else if NO_LIBRARY.is_match(&error.log) {
            ("a library".into(), "if that is allowed, give it with --flags")
        } else if !self.builder.flags.are_all_includes() && !error.log.contains(&self.source.name) {
            ("other flags".into(), "check that --flags suit this compiler")
        } else if self.is_for_windows() && !is_wrong_everywhere(self.source, error) {
            ("Windows's compiler or library".into(), "try it on Windows")
        } else if error.log.contains(r"'\ufffd'") {
            ("its own encoding".into(), "name that, as with --flags '-encoding GBK'")
        } else {
            return self.of_choice(0.0);
        };
        Some(Error::system(format_args!("it may need {need}: {}", error.cause)).help(help))
    }

    pub fn of_score(&self, score: &Score, problem: &Problem) -> Option<Error> {
        score.first_failure()?;
        let mut failures = score.groups.iter().filter_map(|group| group.failure.as_ref());
        let doubt =
            failures.find_map(|(test, trial)| self.of_trial(test, trial, score.points, problem));
        doubt.or_else(|| self.of_source()).or_else(|| self.of_choice(score.points))
    }

    /// What may explain a failure on any test.
    fn of_source(&self) -> Option<Error> {
        let (why, help) = if self.is_for_windows()
            && let Some(part) = self.unemulated()
        {
            (format!("`{part}` may act otherwise on Windows"), "try it there")
        } else if self.source.has_several_mains() {
            ("several of its classes have a `main`".into(), "make the right one public")
        } else {
            match hints::missing_module(self.builder, self.source).transpose()? {
                Ok(module) => {
                    (format!("lacks the module {module}"), "if that is allowed, install it")
                }
                Err(error) => return Some(error),
            }
        };
        Some(Error::system(format_args!("it fails, and {why}")).help(help))
    }

    /// A header is not rewritten, so its `%I64d` does not work.
    fn unemulated(&self) -> Option<String> {
        let header = || self.parts().find(|part| is_header(part.as_ref()));
        self.builder.platform.unemulated(&self.source.text).or_else(header)
    }

    fn of_trial(&self, test: &str, trial: &Trial, points: f64, problem: &Problem) -> Option<Error> {
        let (why, help) = if differs_in_encoding(self.source, trial, problem) {
            (
                format!("it fails test {test}, and the two may not be in one encoding"),
                "save both the source and the test as UTF-8",
            )
        } else if differs_in_typing(trial, problem) {
            (
                format!("it fails test {test} only by a special space or minus sign in the answer"),
                "retype the answer, unless that character is meant",
            )
        } else if trial.verdict == Verdict::EmptyOutput {
            (
                format!(
                    "the checker accepts its empty output on test {test}, but no answer is empty"
                ),
                "have the checker reject that, or store a blank line as the answer",
            )
        } else if is_crash(trial) && trial.test.input.starts_with(b"\n") {
            (
                format!("it crashes on test {test}, which starts with a blank line"),
                "remove that line, unless it is meant",
            )
        } else if is_crash(trial)
            && FORBIDDEN.is_match(&String::from_utf8_lossy(&trial.execution.run.stderr))
        {
            (
                format!("it crashes on test {test}, since it does what a confined program may not"),
                "read it, and then try it by hand",
            )
        } else if lacks_room_for_java(self.source, trial) {
            (
                format!("it is over the memory limit on test {test}, as Java alone may be"),
                "mark it apart, with a --memory-limit of 64 MB or more",
            )
        } else {
            (
                format!("it fails, and may lack {}", self.unmet_need(trial, points)?),
                "we run a confined copy of it in an empty folder, so try it by hand",
            )
        };
        Some(Error::system(why).help(help))
    }

    fn is_for_windows(&self) -> bool {
        let is_emulated = self.builder.platform == Platform::Windows && !cfg!(windows);
        is_emulated && matches!(self.source.language.kind, Kind::C | Kind::Cpp)
    }

    /// What it may have on its author's machine, and not here. Modules that earn points were found.
    fn unmet_need(&self, trial: &Trial, points: f64) -> Option<String> {
        let said = [&self.source.text[..], &trial.execution.run.stderr].concat();
        let said = String::from_utf8_lossy(&said);
        let denied = DENIED.captures(&said).filter(|_| is_crash(trial) || points == 0.0);
        // The build has found its headers.
        let may_lack = |part: &String| {
            !is_header(part.as_ref())
                && (points == 0.0 || is_crash(trial) && !is_code(part.as_ref()))
        };
        denied.map(|it| it.extract::<1>().1[0].into()).or_else(|| self.parts().find(may_lack))
    }

    /// The source was chosen by its name, and has failed with these points.
    fn of_choice(&self, points: f64) -> Option<Error> {
        let earns_more = |source: &&Source| (self.points_of)(source).is_some_and(|it| it > points);
        let better = || self.surroundings.other_sources.iter().find(earns_more);
        let why = (self.surroundings.doubt.clone()).or_else(|| {
            Some(format!("{} earns more, so that may be the program", better()?.name))
        })?;
        Some(Error::system(why).help("leave only the program, or give it as a PATH"))
    }

    /// The student's other files that the source names. A course system may have put something before
    /// each name, and such a source may also be a part of another.
    fn parts(&self) -> impl Iterator<Item = String> {
        let (folder, depth) = &self.surroundings.home;
        let files = WalkDir::new(Path::new(".").join(folder)).min_depth(1).max_depth(*depth);
        let (has_part, own) = (choice::is_part_of(self.source), bare(&self.source.path));
        let (is_alone, has_prefix) = (*depth == 1, own != self.source.path);
        let is_with = move |path: &Path| {
            let other = bare(path);
            let may_belong = is_alone && other.file_name() != own.file_name();
            let is_named_there =
                || Source::read(path).is_ok_and(|it| choice::is_part_of(&it)(&own));
            has_part(path) || may_belong && (has_part(&other) || has_prefix && is_named_there())
        };
        let parts =
            files.sort_by_file_name().into_iter().flatten().filter(move |it| is_with(it.path()));
        parts.map(|it| it.file_name().display().to_string())
    }
}

/// `util.h` for `ann_101_9002_util.h`.
fn bare(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(&*PREFIX.replace(&name, ""))
}

/// Windows's headers have names that ours lack, and lack some that ours have. So only an error in
/// punctuation is sure to be one there too.
fn is_wrong_everywhere(source: &Source, error: &CompileError) -> bool {
    PUNCTUATION.is_match(&error.cause)
        && !WINDOWS_KEYWORD.is_match(&String::from_utf8_lossy(&source.text))
}

/// The JVM takes about 40 MB before the program has done anything.
fn lacks_room_for_java(source: &Source, trial: &Trial) -> bool {
    source.language.kind == Kind::Java
        && trial.verdict == Verdict::Exceeded(Stop::Memory)
        && trial.limits.memory.is_some_and(|it| it < 64 * MEGABYTE)
}

fn is_crash(trial: &Trial) -> bool {
    matches!(trial.verdict, Verdict::Crash(_))
}

/// Our copy of a Java source has U+FFFD for whatever was not UTF-8.
fn differs_in_encoding(source: &Source, trial: &Trial, problem: &Problem) -> bool {
    let is_utf8 = |text: &&[u8]| {
        str::from_utf8(text).is_ok_and(|it| !it.contains(char::REPLACEMENT_CHARACTER))
    };
    let differ =
        |texts: [&[u8]; 2]| !texts.iter().any(|it| it.is_ascii()) && !texts.iter().all(is_utf8);
    let answer = trial.answer(problem).filter(|_| trial.verdict.is_wrong_output());
    differ([&source.text, &trial.test.input])
        || answer.is_some_and(|answer| differ([&trial.execution.run.stdout, answer]))
}

/// Such characters come with text that is copied from a page.
fn differs_in_typing(trial: &Trial, problem: &Problem) -> bool {
    let answer =
        trial.answer(problem).filter(|it| trial.verdict.is_wrong_output() && !it.is_ascii());
    let output = text::words(&trial.execution.run.stdout);
    answer.is_some_and(|answer| text::words(&text::retyped(answer.into())).eq(output))
}
