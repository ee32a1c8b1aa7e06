//! Polygon's `problem.xml`.

use std::path::PathBuf;

use roxmltree::{Document, Node};

use super::{bytes, program, seconds, unsupported};
use crate::diagnose::FileNames;
use crate::problems::stored::{Points, StoredGroup, StoredTest};
use crate::problems::{Root, Settings};
use crate::search::SetLimits;
use crate::{Error, Result, text};

const KNOWN_ASSETS: [&str; 5] = ["checker", "interactor", "validator", "validators", "solutions"];

const MAKE_TESTS: &str = "a standard package leaves out the generated tests and all answers; \
    download the full package for Linux, or run its doall.sh";

patterns! {
    PLACE_OF_NUMBER = r"%0?(\d?)d";
}

struct Package<'a> {
    root: &'a Root,
    /// What messages call `problem.xml`.
    file: String,
}

pub fn read(root: &Root, settings: &mut Settings) -> Result<Vec<StoredGroup>> {
    let path = root.admit(root.join("problem.xml"))?;
    let (package, text) = (Package { root, file: root.show(&path) }, text::read(&path)?);
    let text = String::from_utf8_lossy(&text);
    let document =
        Document::parse(&text).map_err(Error::cannot(format!("read {}", package.file)))?;
    let problem = document.root_element();
    let judging = package.needed(problem, "judging")?;
    let name = |testset: &Node| testset.attribute("name").unwrap_or_default().to_owned();
    let testset = children(judging, "testset").find(|it| name(it) == "tests");
    let testset = testset.ok_or_else(|| package.invalid("it has no testset called `tests`"))?;

    let has_tests = |testset: &Node| testset.descendants().any(|it| it.has_tag_name("test"));
    let mut others = children(judging, "testset").filter(has_tests).map(|it| name(&it));
    if let Some(other) = others.find(|name| name != "tests" && name != "pretests") {
        return Err(unsupported(&package.file, format_args!("a second testset, `{other}`")));
    } else if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(unsupported(&package.file, "`run-count`"));
    }
    let mut resources = children(problem, "files").flat_map(|files| files.descendants());
    if resources.any(|it| it.has_tag_name("asset") && it.attribute("name") == Some("solution")) {
        return Err(unsupported(&package.file, "resources that are built with each solution"));
    }

    let time = package.number(testset, "time-limit", |it| seconds(it / 1000.0))?;
    let memory = package.number(testset, "memory-limit", bytes)?;
    settings.limits =
        settings.limits.or(SetLimits { time: Some(time), memory: Some(memory), output: None });
    if settings.files.is_none() {
        settings.files = package.files(judging)?;
    }
    package.read_assets(package.needed(problem, "assets")?, settings)?;
    package.groups(testset)
}

impl Package<'_> {
    fn files(&self, judging: Node) -> Result<Option<FileNames>> {
        let name = |key| judging.attribute(key).filter(|it| !["", "stdin", "stdout"].contains(it));
        match [name("input-file"), name("output-file")] {
            [None, None] => Ok(None),
            [Some(input), Some(output)]
                if [input, output].iter().all(|it| FileNames::is_plain(it)) =>
            {
                Ok(Some(FileNames::new(input, output)))
            }
            _ => Err(unsupported(&self.file, "this `input-file` with this `output-file`")),
        }
    }

    fn read_assets(&self, assets: Node, settings: &mut Settings) -> Result<()> {
        let mut names = assets.children().filter(Node::is_element).map(|it| it.tag_name().name());
        if let Some(name) = names.find(|name| !KNOWN_ASSETS.contains(name)) {
            return Err(unsupported(&self.file, format_args!("`{name}`")));
        }
        for (name, slot) in
            [("checker", &mut settings.checker), ("interactor", &mut settings.interactor)]
        {
            if let (None, Some(asset)) = (&slot, children(assets, name).next()) {
                if let Some(kind) = asset.attribute("type").filter(|&kind| kind != "testlib") {
                    return Err(unsupported(&self.file, format_args!("a {name} of type `{kind}`")));
                }
                *slot = Some(self.source(asset)?);
            }
        }
        let validators: Vec<_> =
            assets.descendants().filter(|it| it.has_tag_name("validator")).collect();
        if let (None, &[only]) = (&settings.validator, &validators[..]) {
            settings.validator = self.source(only).ok();
        }
        Ok(())
    }

    fn source(&self, asset: Node) -> Result<PathBuf> {
        let path = self.needed(asset, "source")?.attribute("path").unwrap_or_default();
        program(self.root, &self.root.join(path))
    }

    fn test(&self, testset: Node, number: usize) -> Result<StoredTest> {
        let path = |key| {
            let pattern = self.needed(testset, key)?.text().unwrap_or_default();
            let path = PLACE_OF_NUMBER.replace(pattern, |found: &regex_lite::Captures| {
                format!("{number:0width$}", width = found[1].parse().unwrap_or(0))
            });
            Ok::<_, Error>(self.root.join(&*path))
        };
        let (input, answer) = (path("input-path-pattern")?, path("answer-path-pattern")?);
        self.root
            .test(number.to_string(), input, Some(answer))
            .map_err(|error| error.help(MAKE_TESTS))
    }

    fn groups(&self, testset: Node) -> Result<Vec<StoredGroup>> {
        let count = self.number(testset, "test-count", |it| Some(it as usize))?;
        let mut entries = children(testset, "tests").flat_map(|tests| children(tests, "test"));
        if entries.clone().count() > count {
            return Err(self.invalid("it lists more tests than `test-count` says"));
        }
        let mut groups: Vec<StoredGroup> = Vec::new();
        let mut all = Vec::new();
        for number in 1..=count {
            let (test, entry) = (self.test(testset, number)?, entries.next());
            let name = entry.and_then(|it| it.attribute("group")).unwrap_or_default();
            let index = groups.iter().position(|group| group.name == name).unwrap_or_else(|| {
                groups.push(StoredGroup::new(name, Vec::new(), Points::Each(Vec::new())));
                groups.len() - 1
            });
            if let Points::Each(points) = &mut groups[index].points {
                points.push(entry.map(|it| self.points(it)).transpose()?.flatten().unwrap_or(0.0));
            }
            groups[index].tests.push(test.clone());
            all.push(test);
        }

        for entry in children(testset, "groups").flat_map(|groups| children(groups, "group")) {
            let (name, points) = (entry.attribute("name").unwrap_or_default(), self.points(entry)?);
            let has_points = points.is_some_and(|it| it > 0.0);
            let Some(group) = groups.iter_mut().find(|it| it.name == name) else {
                let unfilled =
                    |points| StoredGroup::new(name, Vec::new(), Points::Together(points));
                groups.extend(points.filter(|_| has_points).map(unfilled));
                continue;
            };
            let dependencies = entry.descendants().filter(|it| it.has_tag_name("dependency"));
            group.requires =
                dependencies.filter_map(|it| it.attribute("group")).map(String::from).collect();
            match entry.attribute("points-policy") {
                None | Some("each-test") if has_points && group.points.total() == 0.0 => {
                    return Err(
                        self.invalid(&format!("the tests of group `{name}` lack their points"))
                    );
                }
                None | Some("each-test") => {}
                Some("complete-group") => {
                    group.points = Points::Together(points.unwrap_or(group.points.total()))
                }
                Some(other) => {
                    return Err(unsupported(
                        &self.file,
                        format_args!("the points policy `{other}`"),
                    ));
                }
            }
        }
        let has_points = groups.iter().any(|group| group.points.total() > 0.0);
        Ok(if has_points { groups } else { StoredGroup::pass_or_fail(all) })
    }

    fn points(&self, entry: Node) -> Result<Option<f64>> {
        let read = |text: &str| text::real(text.as_bytes()).filter(|&points| points >= 0.0);
        let points = |text| {
            read(text).ok_or_else(|| self.invalid(&format!("`{text}` is no number of points")))
        };
        entry.attribute("points").map(points).transpose()
    }

    fn number<T>(
        &self,
        parent: Node,
        name: &str,
        read: impl FnOnce(f64) -> Option<T>,
    ) -> Result<T> {
        let text = self.needed(parent, name)?.text().unwrap_or_default().trim();
        text::real(text.as_bytes())
            .and_then(read)
            .ok_or_else(|| self.invalid(&format!("`{name}` cannot be `{text}`")))
    }

    fn needed<'a>(&self, parent: Node<'a, 'a>, name: &str) -> Result<Node<'a, 'a>> {
        children(parent, name).next().ok_or_else(|| self.invalid(&format!("it lacks `{name}`")))
    }

    fn invalid(&self, why: &str) -> Error {
        Error::system(format_args!("{} is not as Polygon writes it: {why}", self.file))
    }
}

fn children<'a>(parent: Node<'a, 'a>, name: &str) -> impl Iterator<Item = Node<'a, 'a>> + Clone {
    parent.children().filter(move |child| child.has_tag_name(name))
}
