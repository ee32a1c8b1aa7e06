//! Tests that are kept in files, and the groups that a package puts them in.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::Root;
use crate::search::{Group, Origin, SetLimits, Test};
use crate::{Error, Result, text};

#[derive(Clone, Default)]
pub struct StoredTest {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub limits: SetLimits,
    /// It was kept by an earlier search, and so earns no marks.
    pub is_counterexample: bool,
}

#[derive(Clone)]
pub struct StoredGroup {
    pub name: String,
    pub tests: Vec<StoredTest>,
    pub points: Points,
    /// The names of the groups that must be passed for it to earn any.
    pub requires: Vec<String>,
}

#[derive(Clone)]
pub enum Points {
    Together(f64),
    /// One number for each test.
    Each(Vec<f64>),
}

impl StoredTest {
    /// Of the input.
    pub(super) fn len(&self) -> u64 {
        self.input.metadata().map_or(0, |it| it.len())
    }

    pub(super) fn read(&self, root: &Root) -> Result<Test> {
        let origin = match root.is_unpacked() {
            true => Origin::Packed(root.show(&self.input)),
            false => Origin::File(self.input.clone()),
        };
        let input = text::read(&self.input)?;
        if input.len() > 1 && text::looks_like_utf16(&input) {
            let why = format!("{} is in UTF-16, with no byte-order mark", root.show(&self.input));
            return Err(Error::system(why).help("save it as UTF-8"));
        }
        // A package's files have served on a judge as they are.
        let mut test =
            Test::new(if root.is_package() { input } else { text::retyped(input) }, origin);
        test.limits = self.limits;
        Ok(match self.answer.as_deref().map(text::read).transpose()? {
            // A judge takes a file of no bytes for an empty answer, so it is not doubted.
            Some(answer) if answer.is_empty() && root.is_package() => {
                test.with_answer(b"\n".into())
            }
            Some(answer) if root.is_package() => test.with_answer(answer),
            Some(answer) => test.with_answer(text::without_cr(answer)),
            None => test,
        })
    }
}

impl Points {
    pub(super) fn total(&self) -> f64 {
        match self {
            Self::Together(points) => *points,
            Self::Each(points) => points.iter().sum(),
        }
    }
}

impl StoredGroup {
    pub(super) fn new(name: impl Into<String>, tests: Vec<StoredTest>, points: Points) -> Self {
        Self { name: name.into(), tests, points, requires: Vec::new() }
    }

    /// All of the points for passing every test.
    pub(super) fn pass_or_fail(tests: Vec<StoredTest>) -> Vec<Self> {
        vec![Self::new("all", tests, Points::Together(100.0))]
    }

    /// Each test once, unless groups give it other limits or another answer.
    pub(super) fn tests(groups: &[Self]) -> Vec<StoredTest> {
        let (tests, mut seen) = (groups.iter().flat_map(|group| &group.tests), HashSet::new());
        tests
            .filter(|test| seen.insert((&test.input, &test.answer, test.limits)))
            .cloned()
            .collect()
    }

    /// A test with points of its own becomes a group of its own.
    pub(super) fn read_all(stored: &[Self], root: &Root) -> Result<Vec<Group>> {
        let (mut groups, mut parts, mut requires) = (Vec::new(), HashMap::new(), Vec::new());
        for group in stored {
            let named = |test: &StoredTest| Ok((test.name.clone(), Arc::new(test.read(root)?)));
            let tests: Vec<_> = group.tests.iter().map(named).collect::<Result<_>>()?;
            let start = groups.len();
            match &group.points {
                Points::Together(points) if tests.is_empty() && *points > 0.0 => {
                    return Err(Error::system(format_args!(
                        "the group `{}` has no tests",
                        group.name
                    )));
                }
                // As `sample` may be, it is only a name for others to require.
                Points::Together(_) if tests.is_empty() && group.requires.is_empty() => {}
                &Points::Together(points) => {
                    groups.push(Group::new(group.name.clone(), points, tests))
                }
                Points::Each(points) => groups.extend(
                    tests
                        .into_iter()
                        .zip(points)
                        .map(|(it, &points)| Group::new(it.0.clone(), points, vec![it])),
                ),
            }
            parts.insert(&group.name, start..groups.len());
            requires.resize(groups.len(), &group.requires);
        }
        for (group, names) in groups.iter_mut().zip(requires) {
            for name in names {
                let unknown = || format!("`{}` depends on `{name}`, which is no group", group.name);
                group
                    .requires
                    .extend(parts.get(name).ok_or_else(|| Error::system(unknown()))?.clone());
            }
        }
        if groups.iter().all(|group| group.points == 0.0) {
            return Err(Error::system("the package gives no test any points"));
        }
        Group::rescale(&mut groups);
        Ok(groups)
    }
}
