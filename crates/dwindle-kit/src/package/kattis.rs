//! The Kattis problem package format, in the version called `legacy`, which DOMjudge reads too.

use super::{Files, file, statement, test_files};
use crate::cases::{Case, Test};
use crate::problem::contest::{Bounds, Contest, Limits, Resources};
use crate::wording::Language;

const STRICT_INPUT: &str = include_str!("../../jury/strict_input.hpp");

/// Every group is run, and any that is passed earns its points. The samples earn none.
const GRADING: [(&str, &str); 3] = [
    ("data", "range: 0 100\ngrader_flags: ignore_sample"),
    ("data/sample", "range: 0 0\naccept_score: 0\ngrader_flags: first_error"),
    ("data/secret", "range: 0 100\ngrader_flags: first_error accept_if_any_accepted"),
];

pub fn kattis(contest: &Contest, tests: &[Test]) -> Files {
    let mut files = Files::new();
    let (jury, Resources { time, megabytes }) = (&contest.jury, contest.native_resources);
    let (title, uuid) = ((jury.statement)(Language::English).title, jury.uuid);
    let settings = format!(
        "name: {title}\nuuid: {uuid}\ntype: scoring\nlimits:\n  memory: {megabytes}\n\
         grading:\n  show_test_data_groups: true\n"
    );
    files.push(file("problem.yaml", settings));
    files.push(file("problem_statement/problem.en.tex", statement::latex(contest)));
    // The format has no place for a time limit, and DOMjudge typesets no statement.
    files.push(file("domjudge-problem.ini", format!("timelimit = {}\n", time.as_secs_f64())));
    files.push(file("problem.txt", statement::plain(contest)));

    let limits = format!("contest_limits = {{{}U}}", listed(contest.limits, "U, "));
    let header = STRICT_INPUT.replace("contest_limits = {}", &limits);
    let validator = jury.validator.replace("#include \"../strict_input.hpp\"\n", &header);
    files.push(file("input_validators/validate.cpp", validator));

    // C++ is the one language that every installation has.
    let accepted = contest.solutions.iter().map(|solution| ("accepted", solution.file));
    let submissions = accepted.chain(jury.submissions.iter().copied());
    for (verdict, source) in submissions.filter(|(_, source)| source.name.ends_with(".cpp")) {
        files.push(file(format!("submissions/{verdict}/{}", source.name), source.text));
    }

    for (folder, grading) in GRADING {
        let grading = format!("on_reject: continue\n{grading}\n");
        files.push(file(format!("{folder}/testdata.yaml"), grading));
    }
    for (number, group) in (1..).zip(contest.groups) {
        let (folder, points) = (format!("data/secret/{number}-{}", group.name), group.points);
        let limits = listed(group.limits(contest.limits), " ");
        let grading = format!(
            "on_reject: break\nrange: 0 {points}\naccept_score: {points}\ngrader_flags: min\n\
             input_validator_flags: {limits}\n"
        );
        files.push(file(format!("{folder}/testdata.yaml"), grading));
        for test in tests.iter().filter(|test| test.group.name == group.name) {
            let folder = if let Case::Sample(_) = test.case { "data/sample" } else { &folder };
            files.extend(test_files(folder, test, "ans"));
        }
    }
    files
}

fn listed(Limits { len, values: Bounds { least, most } }: Limits, separator: &str) -> String {
    format!("{len}{separator}{least}{separator}{most}")
}
