//! A few indented lines of a text that may be huge, and may hold anything.

use std::ops::Range;

use dwindle_judge::problems::compare::{Comparison, Difference};
use dwindle_judge::text;
use dwindle_kit::printable;

/// How much is shown on each side of a place, and of each end of a long text or line.
const LINES: usize = 8;
const BYTES: usize = 90;

/// The text without its middle, if it is long.
pub fn ends(text: &[u8]) -> String {
    if text.is_empty() {
        return "  (nothing)\n".to_owned();
    }
    let mut lines = text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n');
    let mut shown: Vec<_> = lines.by_ref().take(LINES).collect();
    let tail: Vec<_> = lines.by_ref().rev().take(LINES).collect();
    shown.extend(match (lines.next(), lines.next()) {
        (only, None) => only,
        _ => Some(b"...".as_slice()),
    });
    shown.extend(tail.into_iter().rev());
    let show = |line: &[u8]| match (head(line), self::tail(line)) {
        (head, tail) if head.len() + tail.len() >= line.len() => format!("  {}\n", safe(line)),
        (head, tail) => format!("  {} ... {}\n", safe(head), safe(tail)),
    };
    shown.into_iter().map(show).collect()
}

/// Two lists of words, each with a mark at the first word in which they differ.
pub fn difference(expected: &[u8], actual: &[u8], comparison: Comparison) -> [String; 2] {
    let actual = text::without_mark(actual);
    match comparison.difference(expected, actual) {
        Some(Difference { places: [due, given], .. }) if !actual.trim_ascii().is_empty() => {
            [around(expected, due), around(actual, given)]
        }
        _ => [ends(expected), ends(actual)],
    }
}

/// An empty place is a word that is missing.
fn around(text: &[u8], place: Range<usize>) -> String {
    let (before, after) = (&text[..place.start], text[place.start..].trim_ascii_end());
    let (near_before, near_after) = (tail(before), head(after));
    let lead = if near_before.len() < before.len() { "... " } else { "" };
    let trail = if near_after.len() < after.len() { " ..." } else { "" };
    let lines = |text: &[u8]| text.split(|&byte| byte == b'\n').map(safe).collect::<Vec<_>>();
    let (mut above, mut below) = (lines(near_before), lines(near_after));
    above[0].insert_str(0, lead);
    below.last_mut().expect("a split is never empty").push_str(trail);

    let start = above.pop().expect("a split is never empty");
    let indent = start.chars().count() + usize::from(place.is_empty());
    let carets = "^".repeat(place.len().clamp(1, near_after.len().max(1)));
    above.extend([start + &below[0], format!("{:indent$}{carets}", "")]);
    above.iter().chain(&below[1..]).map(|line| format!("  {line}\n")).collect()
}

/// Cuts between words where it can, since half of a number looks like a whole one.
fn head(text: &[u8]) -> &[u8] {
    let lines = text.iter().take(BYTES).enumerate().filter(|&(_, &byte)| byte == b'\n');
    match lines.map(|(end, _)| end).nth(LINES) {
        Some(end) => &text[..end],
        None if text.len() <= BYTES => text,
        None => &text[..text[..BYTES].iter().rposition(u8::is_ascii_whitespace).unwrap_or(BYTES)],
    }
}

fn tail(text: &[u8]) -> &[u8] {
    let backwards: Vec<_> = text.iter().rev().take(BYTES + 1).copied().collect();
    &text[text.len() - head(&backwards).len()..]
}

fn safe(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line));
    printable(&line.replace('\t', "  ")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn many(separator: &str) -> String {
        (1_000_000..1_000_100).map(|number| number.to_string()).collect::<Vec<_>>().join(separator)
    }

    #[test]
    fn short_text_is_whole_and_harmless() {
        assert_eq!(ends(b"1 2\r\n\x1b[2J\xff"), "  1 2\n  <U+001B>[2J\u{fffd}\n");
        assert_eq!(ends(b""), "  (nothing)\n");
    }

    #[test]
    fn long_text_keeps_its_ends_and_splits_no_number() {
        for text in [many(" "), many("\n")] {
            let shown = ends(text.as_bytes()).replace("  ", "");
            let (head, tail) = shown.split_once("...").unwrap();
            assert!(text.starts_with(head) && text.ends_with(tail.trim_end()), "{shown}");
            assert!((60..100).contains(&head.len()) && (60..100).contains(&tail.len()), "{shown}");
        }
    }

    #[test]
    fn the_first_difference_is_marked_in_both() {
        for (actual, shown) in [
            ("1 30 2", ["  1 2 30\n    ^\n", "  1 30 2\n    ^^\n"]),
            ("\u{feff}1\r\n2\r\nx\r\n4", ["  1 2 30\n      ^^\n", "  1\n  2\n  x\n  ^\n  4\n"]),
            ("1 2\n", ["  1 2 30\n      ^^\n", "  1 2\n      ^\n"]),
            ("1 2 30 4", ["  1 2 30\n         ^\n", "  1 2 30 4\n         ^\n"]),
            ("1  2 30", ["  1 2 30\n", "  1  2 30\n"]),
            ("", ["  1 2 30\n", "  (nothing)\n"]),
        ] {
            assert_eq!(
                difference(b"1 2 30\n", actual.as_bytes(), Comparison::default()),
                shown,
                "{actual:?}"
            );
        }
    }

    #[test]
    fn a_difference_in_the_middle_of_a_long_answer_is_shown() {
        for separator in [" ", "\n"] {
            let actual = many(separator).replace("1000050", "7");
            let shown = difference(many(" ").as_bytes(), actual.as_bytes(), Comparison::default());
            for (shown, word) in shown.iter().zip(["1000050", "7"]) {
                let lines: Vec<_> = shown.lines().collect();
                let mark = lines.iter().position(|line| line.contains('^')).unwrap();
                assert!(lines[mark - 1][lines[mark].find('^').unwrap()..].starts_with(word));
                assert!(shown.starts_with("  ... 1") && shown.contains(" ...\n"), "{shown}");
                assert!(shown.len() < 300, "{shown}");
            }
        }
    }
}
