//! The folder `data` of a Kattis package: its tests, and how they earn points.

use std::path::{Path, PathBuf};

use super::unsupported;
use super::yaml::Keys;
use crate::archive::is_archive;
use crate::files::entries;
use crate::problems::stored::{Points, StoredGroup, StoredTest};
use crate::problems::{Root, pairing};
use crate::{Error, Result};

const TEST_FOLDERS: [&str; 2] = ["sample", "secret"];

patterns! {
    // These hold inputs and outputs for testing the validators.
    OTHER_FOLDER = r"^(in)?valid_(input|output|answer)s?$";
}

const HARMLESS: &str = "input_validator_flags input_validator_args input_visualizer_args \
    output_visualizer_args full_feedback hint description";

const VERDICT_MODES: [&str; 4] = ["worst_error", "no_errors", "first_error", "always_accept"];
const SCORE_MODES: [&str; 4] = ["sum", "avg", "min", "max"];

pub enum Scoring {
    PassFail,
    Legacy,
    Current,
}

/// A folder, or a single test.
#[derive(Default)]
pub struct Data {
    /// Its path within `data`.
    name: String,
    config: Config,
    test: Option<StoredTest>,
    children: Vec<Data>,
    /// The groups in it that should have tests and have none, as before a package's generators have run.
    unfilled: Vec<String>,
}

/// What its `testdata.yaml` or `test_group.yaml` says, or one above it.
#[derive(Clone, Default)]
struct Config {
    file: String,
    validator_arguments: Vec<String>,
    goes_on_after_failure: bool,
    grader_flags: Vec<String>,
    accept_score: Option<f64>,
    // The rest are not inherited.
    is_own: bool,
    max_score: Option<f64>,
    /// The legacy version's upper bound on the score.
    range_end: Option<f64>,
    aggregation: Option<String>,
    requires: Vec<String>,
}

/// What a part of the data earns under the legacy grader.
#[derive(Default)]
struct Graded {
    groups: Vec<StoredGroup>,
    /// The names of those that must be passed for its verdict to be "accepted".
    decisive: Vec<String>,
}

/// Whether this file in `data` holds the settings of a folder or of a test.
pub fn reads(path: &Path) -> bool {
    path == group_file(&path.with_file_name("")) || path.with_extension("in").exists()
}

/// It need not exist.
fn group_file(folder: &Path) -> PathBuf {
    let [new, old] = ["test_group.yaml", "testdata.yaml"].map(|name| folder.join(name));
    if old.exists() && !new.exists() { old } else { new }
}

impl Data {
    pub fn read(root: &Root) -> Result<Self> {
        Self::folder(root, &root.join("data"), String::new(), &Config::default())
    }

    fn folder(root: &Root, path: &Path, name: String, above: &Config) -> Result<Self> {
        let config = above.below(root, &group_file(path))?;
        let mut children = Vec::new();
        for path in entries(&root.admit(path.into())?)? {
            let own_name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.is_empty() && OTHER_FOLDER.is_match(&own_name) {
                continue;
            }
            let name = format!("{name}/{own_name}").trim_start_matches('/').to_owned();
            let answer = Some(path.with_extension("ans")).filter(|it| it.exists());
            let is_placed = TEST_FOLDERS.iter().any(|folder| Path::new(&name).starts_with(folder));
            if let Some(name) = name.strip_suffix(".in").filter(|_| is_placed) {
                let config = config.below(root, &path.with_extension("yaml"))?;
                let test = Some(root.test(name.into(), path, answer)?);
                children.push(Self { name: name.into(), config, test, ..Self::default() });
            } else if is_placed && name.ends_with(".ans") {
                root.admit(path.with_extension("in"))?;
            } else if name.ends_with(".files") {
                return Err(unsupported(&root.show(&path), "files that a submission is to read"));
            } else if name.ends_with(".yml") {
                let why = format!("{} would not be read", root.show(&path));
                return Err(Error::system(why).help("end its name in .yaml"));
            } else if path.is_dir() {
                children.push(Self::folder(root, &path, name, &config)?);
            } else if pairing::is_input(name.as_ref())
                || pairing::has_role(own_name.as_ref().as_ref())
                    && !path.with_extension("in").exists()
                || is_placed && is_archive(&path)
            {
                let why = format!("{} would be left out", root.show(&path));
                return Err(
                    Error::system(why).help("a test is NAME.in in data/sample or data/secret")
                );
            }
        }
        let mut unfilled: Vec<_> = children.iter().flat_map(|it| it.unfilled.clone()).collect();
        children.retain(|child| child.test.is_some() || !child.children.is_empty());
        if name.is_empty() && children.iter().all(|child| child.name != "secret") {
            unfilled.push("secret".into());
        } else if name.starts_with("secret/") && children.is_empty() && config.is_own {
            unfilled.push(name.clone());
        }
        children.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(Self { name, config, test: None, children, unfilled })
    }

    fn leaves(&self) -> Vec<&Self> {
        let own = self.test.as_ref().map(|_| self);
        own.into_iter().chain(self.children.iter().flat_map(Self::leaves)).collect()
    }

    fn tests(&self) -> Vec<StoredTest> {
        self.leaves().into_iter().filter_map(|leaf| leaf.test.clone()).collect()
    }

    /// They must be the same for every test.
    pub fn validator_arguments(&self) -> Result<Vec<String>> {
        let leaves = self.leaves();
        let Some(first) = leaves.first().map(|it| &it.config.validator_arguments) else {
            return Ok(Vec::new());
        };
        match leaves.iter().find(|it| it.config.validator_arguments != *first) {
            Some(other) => {
                Err(other.unsupported("output validator flags that differ between tests"))
            }
            None => Ok(first.clone()),
        }
    }

    pub fn groups(&self, scoring: Scoring) -> Result<Vec<StoredGroup>> {
        match scoring {
            // Its other tests can still be run, but no mark can be given.
            _ if !self.unfilled.is_empty() => {
                let unfilled =
                    StoredGroup::new(&self.unfilled[0], Vec::new(), Points::Together(1.0));
                Ok([StoredGroup::pass_or_fail(self.tests()), vec![unfilled]].concat())
            }
            Scoring::PassFail => Ok(StoredGroup::pass_or_fail(self.tests())),
            Scoring::Current => {
                let groups: Vec<_> =
                    self.children.iter().map(Self::scored).collect::<Result<_>>()?;
                let mut groups = groups.concat();
                // A group may require the samples, though there are none.
                if groups.iter().all(|group| group.name != "sample") {
                    groups.push(StoredGroup::new("sample", Vec::new(), Points::Together(0.0)));
                }
                Ok(groups)
            }
            // A submission that is not accepted as a whole has no score.
            Scoring::Legacy => {
                let Graded { mut groups, decisive } = self.graded()?;
                let gate = groups.iter().filter(|group| decisive.contains(&group.name));
                let tests: Vec<_> = gate.flat_map(|group| group.tests.clone()).collect();
                if !tests.is_empty() {
                    groups.iter_mut().for_each(|group| group.requires.push("required".into()));
                    groups.insert(0, StoredGroup::new("required", tests, Points::Together(0.0)));
                }
                let secret = self.children.iter().find(|it| it.name == "secret");
                let most = self.config.range_end.or(secret.and_then(|it| it.config.range_end));
                groups.extend(most.and_then(|most| missing_group(most, &groups)));
                Ok(groups)
            }
        }
    }

    /// For `sample`, `secret` or a group in it, in the current version.
    fn scored(&self) -> Result<Vec<StoredGroup>> {
        let Config { max_score, aggregation, requires, .. } = &self.config;
        let (most, usual) = match &*self.name {
            "sample" => (Some(0.0), "pass-fail"),
            "secret" => (max_score.or(Some(100.0)), "sum"),
            _ => (*max_score, "pass-fail"),
        };
        let most = most.ok_or_else(|| self.unsupported("a group with no `max_score`"))?;
        let has_groups = self.children.iter().any(|it| it.test.is_none() && it.config.is_own);
        let tests = self.tests();
        let points = match (aggregation.as_deref().unwrap_or(usual), has_groups) {
            ("pass-fail", _) | ("min", false) => Points::Together(most),
            ("sum", false) => Points::Each(vec![most / tests.len() as f64; tests.len()]),
            ("sum", true) => {
                let groups: Vec<_> =
                    self.children.iter().map(Self::scored).collect::<Result<_>>()?;
                let mut groups = groups.concat();
                groups.iter_mut().for_each(|group| group.requires.extend(requires.clone()));
                groups.extend(missing_group(most, &groups));
                return Ok(groups);
            }
            (other, _) => {
                return Err(self.unsupported(&format!("`score_aggregation: {other}` here")));
            }
        };
        Ok(vec![StoredGroup {
            requires: requires.clone(),
            ..StoredGroup::new(&self.name, tests, points)
        }])
    }

    fn graded(&self) -> Result<Graded> {
        let Config { grader_flags: flags, accept_score, goes_on_after_failure, .. } = &self.config;
        let whole = |points| Graded {
            groups: vec![StoredGroup::new(&self.name, self.tests(), Points::Together(points))],
            decisive: vec![self.name.clone()],
        };
        if self.config.max_score.is_some() {
            return Err(
                self.unsupported("`max_score` in the legacy version, or below data/testdata.yaml")
            );
        } else if self.test.is_some() {
            return Ok(whole(accept_score.unwrap_or(1.0)));
        }
        let has = |flag| flags.iter().any(|it| it == flag);
        let last_of = |modes: [&str; 4]| {
            flags.iter().rfind(|it| modes.contains(&it.as_str())).map(String::as_str)
        };
        let is_lenient =
            has("accept_if_any_accepted") || last_of(VERDICT_MODES) == Some("always_accept");

        let mut graded = Graded::default();
        for child in &self.children {
            let Graded { mut groups, decisive } = child.graded()?;
            let earlier = graded.decisive.iter().filter(|_| !goes_on_after_failure);
            groups.iter_mut().for_each(|group| group.requires.extend(earlier.clone().cloned()));
            if has("ignore_sample") && child.name == "sample" {
                groups.iter_mut().for_each(|group| group.points = Points::Together(0.0));
            } else {
                graded.decisive.extend(decisive);
            }
            graded.groups.extend(groups);
        }
        let points = |group: &StoredGroup| group.points.total();
        match last_of(SCORE_MODES).unwrap_or("sum") {
            "sum" => {}
            "avg" if *goes_on_after_failure => {
                let share =
                    |group: &_| Points::Together(points(group) / self.children.len() as f64);
                graded.groups.iter_mut().for_each(|group| group.points = share(group));
            }
            "min" if graded.groups.len() == self.children.len() => {
                graded = whole(graded.groups.iter().map(points).fold(f64::INFINITY, f64::min));
            }
            other => return Err(self.unsupported(&format!("the grader's flag `{other}` here"))),
        }
        graded.decisive.retain(|_| !is_lenient);
        Ok(graded)
    }

    fn unsupported(&self, setting: &str) -> Error {
        let file = Some(&self.config.file).filter(|file| !file.is_empty());
        unsupported(file.unwrap_or(&format!("data/{}", self.name)), setting)
    }
}

/// One with no tests, for any points that the package declares and its groups cannot earn. They
/// would otherwise be scaled up to full marks. A setter may have rounded each group's points.
fn missing_group(most: f64, groups: &[StoredGroup]) -> Option<StoredGroup> {
    let rest = most - groups.iter().map(|group| group.points.total()).sum::<f64>();
    let name = format!("with the other {rest:.0} of the {most} points");
    (rest > most / 200.0).then(|| StoredGroup::new(&name, Vec::new(), Points::Together(rest)))
}

impl Config {
    /// That of something inside, whose own file this would be.
    fn below(&self, root: &Root, file: &Path) -> Result<Self> {
        let mut keys = Keys::read(root, file)?;
        let arguments =
            keys.words("output_validator_args")?.or(keys.words("output_validator_flags")?);
        let grader_flags = keys.words("grader_flags")?.unwrap_or_else(|| self.grader_flags.clone());
        let is_known = |flag: &str| {
            VERDICT_MODES
                .iter()
                .chain(&SCORE_MODES)
                .chain(&["ignore_sample", "accept_if_any_accepted"])
                .any(|it| *it == flag)
        };
        if let Some(flag) = grader_flags.iter().find(|flag| !is_known(flag)) {
            return Err(keys.unsupported(format_args!("the grader's flag `{flag}`")));
        } else if keys.take::<String>("grading")?.is_some_and(|grading| grading != "default") {
            return Err(keys.unsupported("`grading: custom`"));
        } else if keys.take::<f64>("reject_score")?.is_some_and(|score| score != 0.0) {
            return Err(keys.unsupported("`reject_score`"));
        }
        let goes_on = keys.take::<String>("on_reject")?.map(|it| it == "continue");
        let range_end = keys.words("range")?.and_then(|it| it.last()?.parse::<f64>().ok());
        let config = Self {
            file: if file.exists() { &keys.file } else { &self.file }.clone(),
            validator_arguments: arguments.unwrap_or_else(|| self.validator_arguments.clone()),
            goes_on_after_failure: goes_on.unwrap_or(self.goes_on_after_failure),
            grader_flags,
            accept_score: keys.number("accept_score")?.or(self.accept_score),
            is_own: file.exists(),
            max_score: keys.number("max_score")?,
            range_end: range_end.filter(|it| it.is_finite()),
            aggregation: keys.take("score_aggregation")?,
            requires: keys.words("require_pass")?.unwrap_or_default(),
        };
        keys.finish(HARMLESS).map(|()| config)
    }
}
