//! What a checker that is called as testlib's are has said.
//!
//! testlib writes its verdict's name to standard error, and exits with a status for it. The status
//! of `_pc(n)` is n itself, so only the name tells it from the others.

use std::fmt::Arguments;

use super::style::Reading;
use crate::diagnose::Verdict;

const OK: i32 = 0;
const WRONG_ANSWER: i32 = 1;
const WRONG_FORMAT: i32 = 2;
const EXTRA_OUTPUT: i32 = 4;
const POINTS: i32 = 7;
const EARLY_END: i32 = 8;

/// With `TESTSYS` defined, testlib adds this to the status of `_pc(n)`.
const TESTSYS_BASE: i32 = 50;

const FULL_SCORES: [f64; 2] = [1.0, 100.0];

patterns! {
    NAMED = r"(?m)^(ok|wrong answer|wrong output format|unexpected eof|FAIL|points|partially correct)(?: +|$)(.*)";
    FAILURE = r"(?m)^FAIL +(.*?)(?: \(\S*answer\))?\s*$";
    PERCENT = r"^\((\d+)\) *(.*)";
    // How checkers of other conventions say that an output is not right.
    REJECTION = concat!(
        r"(?i)^(?:bad\b|not\b|error\b[ :]*(?:$|[a-z]))",
        r"|(?:^|[:：\[\]] *)(?:(?:wa|pe|wrong|incorrect|invalid|rejected|fail(?:ed)?)\b|(?:答案)?错误)",
    );
    DENIAL = r"(?i)^(?:no|false|0)$";
    SCORE = r"(?i)^(?:(?:score|points|得分)[ :=：]*)?(-?[\d.]+)$";
    SHARE = r"^([\d.]+)(?: +(.*)|$)";
}

pub fn verdict(status: i32, stdout: &str, stderr: &str) -> Reading {
    let said = if stderr.trim().is_empty() { stdout } else { stderr }.trim();
    let named = NAMED.captures_iter(said).last().map(|found| found.extract::<2>().1);
    let first_line = said.lines().next().unwrap_or("no reason is given");
    let [name, message] = named.unwrap_or(["", first_line]);
    let message = format!("{:.300}", message.trim_end());

    if let Some(found) = PERCENT.captures(&message).filter(|_| name == "partially correct")
        && let Ok(percent) = found[1].parse::<i32>()
        && [0, TESTSYS_BASE].contains(&(status - percent).rem_euclid(256))
    {
        let beyond = || format!("it gives _pc({percent}), which is no percentage");
        return partial(f64::from(percent) / 100.0, &found[2]).ok_or_else(|| Some(beyond()));
    }
    match (status, name) {
        (OK, "ok") => Ok(Verdict::Accepted),
        (OK, "") => match partial_score(stdout) {
            Some(score) => accepts_but(format_args!("prints the score {score}")),
            None => match rejection(first_line, [stdout, stderr]) {
                Some(line) => accepts_but(format_args!("says `{line:.300}`")),
                None => Ok(Verdict::Accepted),
            },
        },
        (OK, _) => accepts_but(format_args!("says `{name}`")),
        (_, "FAIL") => Err(None),
        (WRONG_ANSWER, _) => Ok(Verdict::WrongAnswer(message)),
        (WRONG_FORMAT | EXTRA_OUTPUT | EARLY_END, _) => Ok(Verdict::WrongFormat(message)),
        (POINTS, _) => {
            let found = SHARE.captures(&message);
            let why = found.as_ref().and_then(|found| found.get(2)).map_or("", |it| it.as_str());
            let verdict = found.as_ref().and_then(|found| partial(found[1].parse().ok()?, why));
            verdict.ok_or_else(|| {
                Some(format!("its points must be a share from 0 to 1, and it says `{message}`"))
            })
        }
        _ => Err(None),
    }
}

pub fn gives_points(stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    NAMED
        .captures_iter(&stderr)
        .last()
        .is_some_and(|it| ["points", "partially correct"].contains(&&it[1]))
}

/// Why it called `quitf(_fail)`, if it did. The path that testlib adds is left out.
pub fn failure(stderr: &str) -> Option<String> {
    FAILURE.captures(stderr).map(|found| format!("{:.300}", &found[1]))
}

/// A bare `no` or `0` does not count, since it may be only a value.
pub fn says_wrong(line: &str) -> bool {
    REJECTION.is_match(line)
}

/// Whether a program that exits with 0 seems to mean otherwise.
pub fn is_rejection(said: &str) -> bool {
    REJECTION.is_match(said.trim()) || DENIAL.is_match(said.trim())
}

/// A verdict may follow lines of debugging.
fn rejection<'a>(first_line: &'a str, streams: [&'a str; 2]) -> Option<&'a str> {
    let mut last_lines = streams.into_iter().filter_map(|it| it.trim().lines().last());
    let first = Some(first_line).filter(|line| is_rejection(line));
    first.or_else(|| last_lines.find(|line| says_wrong(line))).map(str::trim)
}

fn partial_score(stdout: &str) -> Option<&str> {
    let score = SCORE.captures(stdout.trim())?.get(1)?.as_str();
    score.parse().is_ok_and(|score| !FULL_SCORES.contains(&score)).then_some(score)
}

fn accepts_but(what: Arguments) -> Reading {
    Err(Some(format!("it {what}, but exits with 0, which accepts")))
}

pub fn partial(share: f64, why: &str) -> Option<Verdict> {
    match share {
        0.0 if why.is_empty() => Some(Verdict::WrongAnswer("it earns no points".into())),
        0.0 => Some(Verdict::WrongAnswer(why.into())),
        1.0 => Some(Verdict::Accepted),
        0.0..1.0 => Some(Verdict::Partial(share, why.into())),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_testlib_s_verdicts_is_read_by_its_name_and_its_status() {
        let wrong = |why: &str| Verdict::WrongAnswer(why.into());
        for (status, stderr, expected) in [
            (0, "ok 3 numbers\n", Verdict::Accepted),
            (0, "", Verdict::Accepted),
            (0, "error: 1e-9", Verdict::Accepted),
            (1, "looking at row 1\nwrong answer 2 is not 3\n", wrong("2 is not 3")),
            (1, "no", wrong("no")),
            (2, "wrong output format no integer", Verdict::WrongFormat("no integer".into())),
            (0, "partially correct (0) none", wrong("none")),
            (1, "partially correct (1) ", Verdict::Partial(0.01, String::new())),
            (3, "partially correct (3) x", Verdict::Partial(0.03, "x".into())),
            (50, "partially correct (50) half", Verdict::Partial(0.5, "half".into())),
            (100, "partially correct (50) half", Verdict::Partial(0.5, "half".into())),
            (100, "partially correct (100) all", Verdict::Accepted),
            (7, "points 1.0 all", Verdict::Accepted),
            (7, "points 0.25", Verdict::Partial(0.25, String::new())),
            (7, "points 0", wrong("it earns no points")),
        ] {
            assert_eq!(verdict(status, "", stderr), Ok(expected), "{stderr}");
        }
    }

    #[test]
    fn what_is_unclear_is_no_verdict() {
        for (status, stdout, stderr, cause) in [
            (7, "", "points 40", "share from 0 to 1"),
            (7, "", "points points_info=x", "share from 0 to 1"),
            (200, "", "partially correct (200)", "no percentage"),
            (0, "0.0\n", "Output isn't correct", "prints the score 0.0"),
            (0, "50\n", "", "prints the score 50"),
            (0, "Score: 50\n", "", "prints the score 50"),
            (0, "Not the maximum", "", "says `Not the maximum`"),
            (0, "WA\n", "", "says `WA`"),
            (0, "Test 1: Wrong Answer\n", "", "says `Test 1: Wrong Answer`"),
            (0, "Error: the sum differs\n", "", "says `Error: the sum differs`"),
            (0, "WA: sum\n", "n = 3\n", "says `WA: sum`"),
            (0, "n = 3\nWA: sum\n", "", "says `WA: sum`"),
            (0, "", "wrong answer 2 is not 3", "exits with 0"),
            (3, "", "FAIL the jury is wrong", ""),
            (42, "", "", ""),
        ] {
            let why = verdict(status, stdout, stderr).unwrap_err().unwrap_or_default();
            assert!(why.contains(cause) && why.is_empty() == cause.is_empty(), "{stderr}: {why}");
        }
    }
}
