//! The folder of one problem, as Hydro exports and imports it.

use super::{Files, file, statement, test_files};
use crate::cases::Test;
use crate::problem::contest::Contest;
use crate::wording::Language;

/// Hydro's names for its stock languages, other than C, C++, Rust and Pascal.
const OTHER_LANGUAGES: &str = "bash cs go hs java js kt.jvm php py.py2 py.py3 py.pypy3 r rb";

pub fn hydro(contest: &Contest, tests: &[Test]) -> Files {
    let mut files = Files::new();
    let titles = Language::ALL.map(|language| (contest.jury.statement)(language).title);
    files.push(file("problem.yaml", format!("title: {}\ntag: []\n", titles.join(" / "))));
    for language in Language::ALL {
        files.push(file(
            format!("problem_{}.md", language.code()),
            statement::markdown(contest, language),
        ));
    }
    files.push(file("testdata/config.yaml", config(contest, tests)));
    files.extend(tests.iter().flat_map(|test| test_files("testdata", test, "out")));
    files
}

fn config(contest: &Contest, tests: &[Test]) -> String {
    let (native, other) = (contest.native_resources, contest.other_resources);
    let rates = |rate: f64| {
        let each = OTHER_LANGUAGES.split(' ').map(|language| format!("{language}: {rate}"));
        each.collect::<Vec<_>>().join(", ")
    };
    let mut lines = vec![
        "type: default".to_owned(),
        format!("time: {}ms", native.time.as_millis()),
        format!("memory: {}m", native.megabytes),
        format!("time_limit_rate: {{{}}}", rates(other.time.div_duration_f64(native.time))),
        format!(
            "memory_limit_rate: {{{}}}",
            rates(other.megabytes as f64 / native.megabytes as f64)
        ),
        "subtasks:".to_owned(),
    ];
    for (id, group) in (1..).zip(contest.groups) {
        lines.push(format!("  - id: {id}\n    score: {}\n    type: min\n    cases:", group.points));
        let names = tests.iter().filter(|test| test.group.name == group.name).map(Test::name);
        lines.extend(names.map(|name| format!("      - {{input: {name}.in, output: {name}.out}}")));
    }
    lines.join("\n") + "\n"
}
