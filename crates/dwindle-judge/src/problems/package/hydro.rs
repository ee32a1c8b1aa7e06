//! Hydro's `config.yaml`, with the tests beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use yaml_serde::Value;

use super::yaml::Keys;
use super::{bytes, program, seconds, unsupported};
use crate::build::{Kind, Language, is_header};
use crate::diagnose::FileNames;
use crate::problems::compare::{Comparison, Spacing};
use crate::problems::stored::{Points, StoredGroup, StoredTest};
use crate::problems::{Root, Settings, Stray, Style, pairing};
use crate::search::{Rate, SetLimits};
use crate::{Error, MEGABYTE, Result};

const CONFIGS: [&str; 5] = ["config.yaml", "config.yml", "Config.yaml", "Config.yml", "config.ini"];

const HARMLESS: &str = "detail score";

patterns! {
    TIME = r"(?i)^(?:(\d+)|(\d+(?:\.\d*)?)([mu]?)s?)$";
    MEMORY = r"(?i)^(\d+(?:\.\d*)?)(?:([kmg])b?)?$";
    // A test that is called `2-1` is in subtask 2.
    SUBTASK = r"(\d+)[-_]\d+$";
}

struct Package<'a> {
    root: &'a Root,
    /// The one that holds the tests.
    folder: PathBuf,
    /// Those that a flag or `dwindle.toml` has set, which hold for every test.
    overrides: SetLimits,
}

#[derive(Default)]
struct Subtask {
    id: String,
    score: Option<f64>,
    is_sum: bool,
    requires: Vec<String>,
    limits: SetLimits,
    /// Each with any score of its own.
    cases: Vec<(StoredTest, Option<f64>)>,
}

/// The file that holds the settings, beside the tests. It need not exist.
pub fn config(root: &Root) -> PathBuf {
    let folders = [root.join("testdata"), root.join("")];
    let mut files = folders.iter().flat_map(|folder| CONFIGS.map(|it| folder.join(it)));
    files.find(|it| it.exists()).unwrap_or_else(|| folders[0].join(CONFIGS[0]))
}

pub fn read(root: &Root, settings: &mut Settings) -> Result<Vec<StoredGroup>> {
    let file = config(root);
    let folder = file.with_file_name("");
    if file.ends_with("config.ini") {
        return Err(unsupported(&root.show(&file), "settings in this older form"));
    }
    let (mut keys, package) =
        (Keys::read(root, &file)?, Package { root, folder, overrides: settings.limits });

    let usual = SetLimits { time: seconds(1.0), memory: Some(256 * MEGABYTE), output: None };
    settings.rates = package.rates(&mut keys)?;
    settings.limits = settings.limits.or(limits(&mut keys)?).or(usual);
    let stem = keys.parse("filename", "a file's name", |it| {
        (it.is_empty() || FileNames::is_plain(it)).then(|| it.to_owned())
    })?;
    let files = stem.filter(|stem| !stem.is_empty()).map(|stem| FileNames::of(&stem));
    settings.files = settings.files.take().or(files);
    package.read_jury(&mut keys, settings)?;
    let subtasks = package.subtasks(&mut keys, &mut settings.strays)?;
    keys.finish(HARMLESS)?;

    let scores = shared_out(100.0, subtasks.iter().map(|it| it.score));
    let group = |(subtask, score): (Subtask, f64)| {
        let own_scores = subtask.cases.iter().map(|&(_, score)| score);
        let points = match subtask.is_sum && !subtask.cases.is_empty() {
            true => Points::Each(shared_out(score, own_scores)),
            false => Points::Together(own_scores.flatten().fold(score, f64::min)),
        };
        let with_limits = |(test, _): (StoredTest, _)| StoredTest {
            limits: package.overrides.or(test.limits).or(subtask.limits),
            ..test
        };
        let tests = subtask.cases.into_iter().map(with_limits).collect();
        let name = |id| format!("subtask {id}");
        StoredGroup {
            name: name(&subtask.id),
            tests,
            points,
            requires: subtask.requires.iter().map(name).collect(),
        }
    };
    Ok(subtasks.into_iter().zip(scores).map(group).collect())
}

impl Package<'_> {
    fn read_jury(&self, keys: &mut Keys, settings: &mut Settings) -> Result<()> {
        // Hydro's server has testlib's checkers, of which this one compares words.
        let compares_words = keys.has_text("checker", "wcmp");
        let [checker, interactor, validator] =
            ["checker", "interactor", "validator"].map(|key| self.program(keys, key));
        let extras = keys.words("judge_extra_files")?.unwrap_or_default();
        if let Some(extra) = extras.iter().find(|it| !is_header(&self.folder.join(it))) {
            return Err(keys.unsupported(format_args!("{extra} in `judge_extra_files`")));
        }
        settings.validator = settings.validator.take().or(validator.ok());
        let (kind, checker_type) =
            (keys.take::<String>("type")?, keys.take::<String>("checker_type")?);
        let mut compare = |spacing| {
            let comparison = Comparison { spacing: Some(spacing), ..Comparison::default() };
            settings.comparison = settings.comparison.or(comparison);
        };
        match (kind.as_deref().unwrap_or("default"), checker_type.as_deref().unwrap_or("default")) {
            ("interactive", _) if settings.interactor.is_some() => {}
            ("interactive", _) => settings.interactor = Some(interactor?),
            ("default", _) if kind.is_none() && interactor.is_ok() => {
                let why = format!("{} names an interactor, but no `type`", keys.file);
                return Err(
                    Error::system(why).help("Hydro would not use it; write `type: interactive`")
                );
            }
            ("default", _) if settings.checker.is_some() => {}
            ("default", _) if checker_type.is_none() && checker.is_ok() => {
                let why = format!("{} names a checker, but no `checker_type`", keys.file);
                return Err(Error::system(why)
                    .help("Hydro would not use it; write `checker_type: testlib`"));
            }
            ("default", "default") => compare(Spacing::Lines),
            ("default", "strict") => compare(Spacing::ExactLines),
            ("default", "testlib") if compares_words => compare(Spacing::Words),
            ("default", name) => {
                let style =
                    Style::ALL.into_iter().find(|it| it.name() == name && *it != Style::Cms);
                let style = style
                    .ok_or_else(|| keys.unsupported(format_args!("`checker_type: {name}`")))?;
                settings.checker = Some(checker?);
                settings.style.get_or_insert(style);
            }
            (kind, _) => return Err(keys.unsupported(format_args!("`type: {kind}`"))),
        }
        Ok(())
    }

    /// It is named alone, or with its language.
    fn program(&self, keys: &mut Keys, key: &str) -> Result<PathBuf> {
        let value = keys.take::<Value>(key)?.unwrap_or_default();
        match value.as_str().or(value["file"].as_str()) {
            Some(name) if name.contains('.') => program(self.root, &self.folder.join(name)),
            Some(name) => {
                let why = format!(
                    "{}: the {key} `{name}` is on Hydro's server, and not in the package",
                    keys.file
                );
                Err(Error::system(why)
                    .help(format!("get it from testlib, and give it with --{key}")))
            }
            None => Err(keys.invalid(key, "it names no file")),
        }
    }

    /// Hydro has a name for each compiler and standard. We take the nearest that has a rate.
    fn rates(&self, keys: &mut Keys) -> Result<Vec<Rate>> {
        let (mut times, mut memories) =
            (keys.table("time_limit_rate")?, keys.table("memory_limit_rate")?);
        let mut rates = Vec::new();
        for language in Language::all() {
            let names: &[&str] = match language.kind {
                Kind::Cpp => &["cc.cc20o2", "cc.cc17o2", "cc.cc14o2", "cc"],
                Kind::C => &["c"],
                Kind::Rust => &["rs"],
                Kind::Pascal => &["pas"],
                Kind::Java => &["java"],
                Kind::Python if times.has("py.pypy3") && language.is_pypy() => &["py.pypy3"],
                Kind::Python => &["py.py3", "py"],
            };
            let rate = |keys: &mut Keys, is_overridden: bool| {
                let rate =
                    names.iter().find_map(|name| keys.number(name).transpose()).transpose()?;
                Ok::<_, Error>(rate.filter(|&rate| rate > 0.0 && !is_overridden).unwrap_or(1.0))
            };
            let time = rate(&mut times, self.overrides.time.is_some())?;
            let memory = rate(&mut memories, self.overrides.memory.is_some())?;
            rates.push(Rate { language: language.kind, time, memory });
        }
        Ok(rates)
    }

    fn subtasks(&self, keys: &mut Keys, strays: &mut Vec<Stray>) -> Result<Vec<Subtask>> {
        let (cases, tables) = (self.cases(keys)?, keys.tables("subtasks")?);
        if !cases.is_empty() {
            return Ok(vec![Subtask { id: "1".into(), is_sum: true, cases, ..Subtask::default() }]);
        }
        let subtask = |(number, mut keys): (usize, Keys)| {
            let is_sum = match keys.take::<String>("type")?.as_deref() {
                None | Some("min") => false,
                Some("sum") => true,
                Some(other) => {
                    return Err(keys.unsupported(format_args!("a subtask of type `{other}`")));
                }
            };
            let subtask = Subtask {
                id: keys.number("id")?.unwrap_or(number as f64).to_string(),
                score: keys.number("score")?.filter(|&score| score > 0.0),
                is_sum,
                requires: keys.words("if")?.unwrap_or_default(),
                limits: limits(&mut keys)?,
                cases: self.cases(&mut keys)?,
            };
            keys.finish("").map(|()| subtask)
        };
        let mut subtasks: Vec<_> = (1..).zip(tables).map(subtask).collect::<Result<_>>()?;
        if subtasks.iter().all(|subtask| subtask.cases.is_empty()) {
            strays.extend(self.add_found_cases(&mut subtasks)?);
        }
        subtasks.sort_by(|one, other| natord::compare(&one.id, &other.id));
        Ok(subtasks)
    }

    /// If none are listed, the names of the files say which subtask each is in. Gives the strays.
    fn add_found_cases(&self, subtasks: &mut Vec<Subtask>) -> Result<Vec<Stray>> {
        let mut found = BTreeMap::<_, Subtask>::new();
        let (tests, strays) = self.root.tests_in(&self.folder)?;
        for test in tests.into_iter().filter(|it| !it.is_counterexample) {
            let id = SUBTASK.captures(&test.name).and_then(|it| it[1].parse::<u64>().ok());
            let (id, is_sum) = (id.unwrap_or(1).to_string(), id.is_none());
            let new = Subtask { id: id.clone(), is_sum, ..Subtask::default() };
            found.entry(id).or_insert(new).cases.push((test, None));
        }
        for (id, subtask) in found {
            match subtasks.iter_mut().find(|it| it.id == id) {
                Some(listed) => listed.cases = subtask.cases,
                None => subtasks.push(subtask),
            }
        }
        Ok(strays)
    }

    fn cases(&self, keys: &mut Keys) -> Result<Vec<(StoredTest, Option<f64>)>> {
        let case = |mut keys: Keys| {
            let mut name = |key| keys.parse(key, "a file's name", |it| Some(it.to_owned()));
            let (input, output) = (name("input")?, name("output")?);
            let input = input.ok_or_else(|| keys.invalid("cases", "one has no `input`"))?;
            let output = output.filter(|it| it != "/dev/null").map(|it| self.folder.join(it));
            let name = pairing::test_name(Path::new(&input));
            let test = self.root.test(name, self.folder.join(input), output)?;
            let (limits, score) =
                (limits(&mut keys)?, keys.number("score")?.filter(|&it| it > 0.0));
            keys.finish("id").map(|()| (StoredTest { limits, ..test }, score))
        };
        keys.tables("cases")?.into_iter().map(case).collect()
    }
}

/// A bare whole number is in milliseconds or in megabytes.
fn limits(keys: &mut Keys) -> Result<SetLimits> {
    let unit = |found: Option<regex_lite::Match>| found.map(|it| it.as_str().to_lowercase());
    let time = keys.parse("time", "a time such as 1s or 500ms", |text| {
        let found = TIME.captures(text)?;
        let number: f64 = found.get(1).or(found.get(2))?.as_str().parse().ok()?;
        seconds(match unit(found.get(3)).as_deref() {
            Some("") => number,
            Some("u") => number / 1e6,
            // Hydro reads a bare number as milliseconds, and its author may mean seconds.
            None if number <= 20.0 => return None,
            _ => number / 1e3,
        })
    })?;
    let memory = keys.parse("memory", "a size such as 256m", |text| {
        let found = MEMORY.captures(text)?;
        let power = "kmg".find(unit(found.get(2)).as_deref().unwrap_or("m"))? as i32 + 1;
        bytes(found[1].parse::<f64>().ok()? * 1024_f64.powi(power))
    })?;
    Ok(SetLimits { time, memory, output: None })
}

/// Those with no score share what is left of the total, in whole points. The last ones get any extra.
fn shared_out(total: f64, scores: impl Iterator<Item = Option<f64>> + Clone) -> Vec<f64> {
    let mut left = (total - scores.clone().flatten().sum::<f64>()).max(0.0);
    let mut takers = scores.clone().filter(Option::is_none).count() as f64;
    let mut take = || {
        let share = (left / takers).floor();
        (left, takers) = (left - share, takers - 1.0);
        share
    };
    scores.map(|score| score.unwrap_or_else(&mut take)).collect()
}
