//! The package of a problem that is not built in. It judges as we do, or else we refuse to write it.

use std::fs;
use std::path::Path;
use std::time::Duration;

use dwindle_judge::build::{Source, is_header};
use dwindle_judge::problems::compare::{Comparison, Spacing, Tolerance};
use dwindle_judge::problems::{Settings, Style};
use dwindle_judge::search::Group;
use dwindle_judge::{MEGABYTE, text};
use dwindle_kit::Diagnostic;
use dwindle_kit::package::{Contents, Files, Subtask, TestTexts, file, hydro, kattis};

use super::Format;
use crate::failure::Failure;
use crate::io::console;
use crate::judging::Task;
use crate::suite::{Numbered, Suite};

const WHOLE_VERDICT: &str = "have the interactor give the whole verdict, from the input alone";

const HYDRO_TOTAL_TIME: Duration = Duration::from_secs(60);

/// All but the tests and the limits.
pub struct Jury {
    format: Format,
    /// Lines for the package's main file.
    settings: String,
    files: Files,
}

impl Jury {
    pub fn new(settings: &Settings, format: Format, title: &str) -> Result<Self, Failure> {
        let mut jury = Self { format, settings: String::new(), files: Files::new() };
        let has_own_limits =
            settings.stored.iter().any(|it| it.limits.or(settings.limits) != settings.limits);
        if has_own_limits
            || settings.rates.iter().any(|rate| (rate.time, rate.memory) != (1.0, 1.0))
        {
            return Err(jury.lacks(
                "limits that differ between tests or languages",
                "set one with --time-limit and --memory-limit",
            ));
        } else if settings.interactor.is_some()
            && (settings.checker.is_some() || settings.comparison.is_asked_for())
        {
            return Err(jury.lacks("a checker or a comparison after an interactor", WHOLE_VERDICT));
        } else if settings.runs_windows || !settings.flags().are_all_includes() {
            let help = "leave them out, since the judge builds programs in its own way";
            return Err(jury.lacks("--windows or --flags", help));
        }
        match format {
            Format::Kattis => jury.for_kattis(settings, title)?,
            Format::Hydro => jury.for_hydro(settings, title)?,
        }
        Ok(jury)
    }

    pub fn package(self, task: &Task, suite: &Suite) -> Result<Files, Failure> {
        // We would hold what the interactor leaves against these, and Hydro does not.
        let has_answers =
            suite.tests.iter().flat_map(|it| &it.answer).any(|it| !text::is_blank(it));
        if self.format == Format::Hydro && task.settings.interactor.is_some() && has_answers {
            return Err(self.lacks("the answers of an interactive problem", WHOLE_VERDICT));
        }
        let texts = |Numbered { name, test, answer, .. }: &Numbered| TestTexts {
            name: name.clone(),
            input: test.input.clone(),
            answer: answer.clone().unwrap_or(b"\n".into()),
            is_sample: false,
        };
        let subtask =
            |(Group { name, points, includes, requires, .. }, tests): &(Group, Vec<usize>)| {
                Subtask {
                    name: name.clone(),
                    points: *points,
                    tests: tests.clone(),
                    requires: [&includes[..], requires].concat(),
                }
            };
        let limits = task.problem.limits(&suite.tests[0].test, None);
        let contents = Contents {
            time: limits.time,
            megabytes: limits.memory.unwrap_or_default().div_ceil(MEGABYTE),
            tests: suite.tests.iter().map(texts).collect(),
            subtasks: suite.groups.iter().map(subtask).collect(),
        };
        if self.format == Format::Hydro && limits.time * suite.tests.len() as u32 > HYDRO_TOTAL_TIME
        {
            let warning = Diagnostic::new(
                "a default Hydro refuses tests whose time limits add up to over 60 s",
            );
            console::warning(warning.help("raise that on the server, or use fewer tests"));
        }
        let data = match self.format {
            Format::Kattis => kattis::data(&contents, &self.settings, |_| String::new()),
            Format::Hydro => hydro::data(&contents, &self.settings),
        };
        Ok([data, self.files].concat())
    }

    fn for_kattis(&mut self, settings: &Settings, title: &str) -> Result<(), Failure> {
        self.settings = format!("name: {}\n", quoted(title));
        let comparison @ Comparison { tolerance, spacing, .. } = settings.comparison();
        let flags = if settings.files.is_some() {
            return Err(self.lacks("--file-io", "use the standard streams"));
        } else if let Some(path) = settings.checker.as_ref().or(settings.interactor.as_ref()) {
            if settings.style != Some(Style::Kattis) {
                return Err(self
                    .lacks("a checker or an interactor in another style", "write it in Kattis's"));
            }
            self.add_program(path, "output_validators/validator")?;
            // The legacy version would give full points in their place.
            if self
                .files
                .iter()
                .any(|it| String::from_utf8_lossy(&it.1).contains("score_multiplier"))
            {
                return Err(
                    self.lacks("a share of a test's points", "have it only accept or reject")
                );
            }
            self.settings += if settings.checker.is_some() {
                "validation: custom\n"
            } else {
                "validation: custom interactive\n"
            };
            settings.checker_arguments.clone()
        } else if let Some(Spacing::Lines | Spacing::ExactLines) = spacing {
            return Err(self.lacks("--compare lines", "pass --compare words, or give a checker"));
        } else {
            let tolerance = tolerance.map(|Tolerance { absolute, relative, .. }| {
                format!(
                    "float_absolute_tolerance {absolute:e} float_relative_tolerance {relative:e}"
                )
            });
            let switches = [
                (!comparison.ignores_case(), "case_sensitive"),
                (spacing == Some(Spacing::Exact), "space_change_sensitive"),
            ];
            switches
                .into_iter()
                .filter(|&(is_on, _)| is_on)
                .map(|(_, flag)| flag.into())
                .chain(tolerance)
                .collect()
        };
        self.settings += &format!("validator_flags: {}\n", quoted(&flags.join(" ")));
        // Kattis works the time limit out from it.
        if let Some(source) = settings.reference.as_deref().and_then(|path| Source::read(path).ok())
        {
            self.files
                .push(file(format!("submissions/accepted/{}", name_of(&source.path)), source.text));
        }
        Ok(())
    }

    fn for_hydro(&mut self, settings: &Settings, title: &str) -> Result<(), Failure> {
        self.files.push(file("problem.yaml", format!("title: {}\ntag: []\n", quoted(title))));
        let (style, comparison) = (settings.style.unwrap_or_default(), settings.comparison());
        self.settings = match (&settings.interactor, &settings.checker, comparison.spacing) {
            (Some(path), ..) if style == Style::Testlib => {
                format!("type: interactive\ninteractor: {}", self.add_to_hydro(path)?)
            }
            (None, Some(path), _)
                if style != Style::Cms && settings.checker_arguments.is_empty() =>
            {
                format!(
                    "type: default\nchecker_type: {}\nchecker: {}",
                    style.name(),
                    self.add_to_hydro(path)?
                )
            }
            (Some(_), ..) | (_, Some(_), _) => {
                return Err(self
                    .lacks("a program that is called in this way", "write it in testlib's style"));
            }
            _ if comparison.tolerance.is_some() => {
                return Err(self.lacks("a tolerance", "give a checker"));
            }
            _ if comparison.ignores_case() => {
                let help = "give a checker, or pass --ignore-case=false";
                return Err(self.lacks("a comparison that ignores letter case", help));
            }
            (.., Some(Spacing::Exact)) => {
                let help = "give a checker, or pass --compare";
                return Err(self.lacks("a comparison of every space", help));
            }
            (.., Some(Spacing::Lines)) => "type: default\n".into(),
            (.., Some(Spacing::ExactLines)) => "type: default\nchecker_type: strict\n".into(),
            _ => "type: default\nchecker_type: testlib\nchecker: wcmp\n".into(),
        };
        if let Some(files) = &settings.files {
            let stem =
                files.stem().ok_or_else(|| self.lacks("files of two names", "pass --file-io"))?;
            self.settings += &format!("filename: {}\n", quoted(stem));
        }
        Ok(())
    }

    /// Gives the rest of its line in `config.yaml`, and the line for its headers.
    fn add_to_hydro(&mut self, path: &Path) -> Result<String, Failure> {
        let names: Vec<_> =
            self.add_program(path, "testdata")?.iter().map(|it| quoted(it)).collect();
        Ok(format!("{}\njudge_extra_files: [{}]\n", names[0], names[1..].join(", ")))
    }

    /// Adds the source, and the headers beside it that it names. Gives their names, with its own first.
    fn add_program(&mut self, path: &Path, folder: &str) -> Result<Vec<String>, Failure> {
        let source = Source::read(path)?;
        let code = String::from_utf8_lossy(&source.text).into_owned();
        let mut files = vec![(name_of(path), source.text)];
        let beside = fs::read_dir(Path::new(".").join(path).with_file_name(""))
            .into_iter()
            .flatten()
            .flatten();
        for header in
            beside.map(|it| it.path()).filter(|it| is_header(it) && code.contains(&name_of(it)))
        {
            files.push((name_of(&header), text::read(&header)?));
        }
        let names = files.iter().map(|(name, _)| name.clone()).collect();
        self.files
            .extend(files.into_iter().map(|(name, text)| file(format!("{folder}/{name}"), text)));
        Ok(names)
    }

    fn lacks(&self, what: &str, help: &str) -> Failure {
        let judge = if self.format == Format::Kattis { "Kattis" } else { "Hydro" };
        Failure::usage(format_args!("we cannot write {what} into a package for {judge}")).help(help)
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// JSON's strings are YAML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
