//! A statement, put together from a problem's own words, its limits and its groups.

use crate::cases::Solved;
use crate::problem::contest::{Contest, Limits, Statement};
use crate::wording::Language;

crate::words! {
    input() => "Input", "输入格式";
    output() => "Output", "输出格式";
    samples() => "Samples", "样例";
    scoring() => "Scoring", "子任务";
    limits(limits) => "In every test, {limits}.", "对于所有测试点，{limits}。";
    groups() => "A group earns its points only if all of its tests are passed.",
        "只有通过一个子任务的全部测试点，才能得到该子任务的分数。";
    group(number, points, limits) => "Group {number}, for {points} points: {limits}.",
        "子任务 {number}（{points} 分）：{limits}。";
}

/// Kattis adds the samples itself.
pub fn latex(contest: &Contest) -> String {
    let title = (contest.jury.statement)(Language::English).title;
    let body = body(contest, Language::English, |heading| format!("\\section*{{{heading}}}"));
    format!("\\problemname{{{title}}}\n\n{body}")
}

/// Hydro sets fences named `inputN` and `outputN` side by side.
pub fn markdown(contest: &Contest, language: Language) -> String {
    let body = body(contest, language, |heading| format!("## {heading}"));
    let samples = samples(contest, |number, input, answer| {
        format!("\n```input{number}\n{input}```\n\n```output{number}\n{answer}```\n")
    });
    format!("{body}\n## {}\n{samples}", Words(language).samples())
}

pub fn plain(contest: &Contest) -> String {
    let (title, words) =
        ((contest.jury.statement)(Language::English).title, Words(Language::English));
    let body = body(contest, Language::English, |heading| heading.to_uppercase());
    let body = body.replace("\\le", "<=").replace("\\dots", "...").replace(['$', '{', '}'], "");
    let samples = samples(contest, |number, input, answer| {
        format!("\n{} {number}:\n{input}\n{} {number}:\n{answer}", words.input(), words.output())
    });
    format!("{title}\n\n{body}\n{}\n{samples}", words.samples().to_uppercase())
}

fn body(contest: &Contest, language: Language, heading: fn(String) -> String) -> String {
    let (Statement { task, input, output, .. }, words) =
        ((contest.jury.statement)(language), Words(language));
    let mut paragraphs = vec![
        task.to_owned(),
        heading(words.input()),
        input.to_owned(),
        words.limits(constraints(contest, contest.limits)),
        heading(words.output()),
        output.to_owned(),
        heading(words.scoring()),
        words.groups(),
    ];
    paragraphs.extend((1..).zip(contest.groups).map(|(number, group)| {
        words.group(number, group.points, constraints(contest, group.limits(contest.limits)))
    }));
    paragraphs.join("\n\n") + "\n"
}

fn constraints(contest: &Contest, Limits { len, values }: Limits) -> String {
    let number = |number: u64| match number.ilog10() {
        power @ 4.. if number == 10_u64.pow(power) => format!("10^{{{power}}}"),
        _ => number.to_string(),
    };
    let length = format!("$1 \\le n \\le {}$", number(len as u64));
    match contest.has_free_values {
        true => format!("{length}, ${} \\le x_i \\le {}$", values.least, number(values.most)),
        false => length,
    }
}

fn samples(contest: &Contest, show: impl Fn(usize, &str, &str) -> String) -> String {
    let show = |(number, sample): (usize, &&[u64])| {
        let [input, answer] = Solved::generated(contest, sample.to_vec()).texts();
        show(number, &input, &answer)
    };
    (1..).zip(contest.samples).map(show).collect()
}
