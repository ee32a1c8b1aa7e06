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
        let text = statement::markdown(contest, language);
        files.push(file(format!("problem_{}.md", language.code()), text));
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
    let (time, memory) = (native.time.as_millis(), native.megabytes);
    let time_rates = rates(other.time.div_duration_f64(native.time));
    let memory_rates = rates(other.megabytes as f64 / memory as f64);
    let mut text = format!(
        "type: default\ntime: {time}ms\nmemory: {memory}m\ntime_limit_rate: {{{time_rates}}}\n\
         memory_limit_rate: {{{memory_rates}}}\nsubtasks:\n"
    );
    for (id, group) in (1..).zip(contest.groups) {
        text += &format!("  - id: {id}\n    score: {}\n    type: min\n    cases:\n", group.points);
        let names = tests.iter().filter(|test| test.group.name == group.name).map(Test::name);
        text.extend(
            names.map(|name| format!("      - {{input: {name}.in, output: {name}.out}}\n")),
        );
    }
    text
}
