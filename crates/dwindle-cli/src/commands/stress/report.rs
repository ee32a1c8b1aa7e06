//! What `stress` prints.

use std::io::{self, Write};

use dwindle_kit::problem::contest::Contest;
use dwindle_kit::wording::counted;
use dwindle_kit::write::Printer;
use dwindle_kit::{Diagnostic, printable};

use crate::args::origin;
use crate::failure::Failure;
use crate::io::{Output, console};
use crate::judge::search::Tally;
use crate::judge::trial::Finding;

/// How much is shown of each end of a long text, and of each end of a long line.
const END_LINES: usize = 8;
const END_CHARACTERS: usize = 90;

pub fn success(contest: &Contest, tally: &Tally) -> Result<(), Failure> {
    if tally.missed_largest {
        let warning = Diagnostic::new("time ran out before the largest inputs had all been tried");
        console::warning(&warning.help("allow more with --search-time"));
    }
    Output::standard().write(|printer| {
        writeln!(printer, "ok: passed {}", counted(tally.passed, "input", "inputs"))?;
        if let Some((time, case)) = tally.slowest {
            let (seconds, origin) = (time.as_secs_f64(), origin::of(case, contest));
            writeln!(printer, "slowest: {seconds:.3} s, on {origin}")?;
        }
        Ok(())
    })
}

pub fn failure(finding: &Finding, closing_lines: &[(&str, String)]) -> Result<(), Failure> {
    let Finding { solved, fault, run } = finding;
    let input = printed(|printer| printer.counted(solved.instance.iter().copied()));
    let expected = printed(|printer| printer.line(solved.answer.one_based()));
    Output::standard().write(|printer| {
        writeln!(printer, "{fault}\n")?;
        for (label, text) in [("input", &input), ("expected", &expected), ("actual", &run.stdout)] {
            writeln!(printer, "{label}:\n{}", excerpt(text))?;
        }
        if !run.stderr.is_empty() {
            writeln!(printer, "standard error:\n{}", excerpt(&run.stderr))?;
        }
        closing_lines.iter().try_for_each(|(label, text)| writeln!(printer, "{label}: {text}"))
    })
}

pub fn unrunnable(diagnostic: &Diagnostic, log: &[u8]) {
    console::error(diagnostic);
    if !log.is_empty() {
        // With standard error gone, the status is all that can still be said.
        let _ = io::stderr().write_all(excerpt(log).as_bytes());
    }
}

fn printed(print: impl FnOnce(&mut Printer) -> io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    Printer::fill(&mut bytes, print).expect("writing to memory cannot fail");
    bytes
}

/// The text indented, safe on a terminal, and without its middle if it is long.
fn excerpt(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let lines: Vec<_> = text.lines().collect();
    let show = |lines: &[&str]| -> String {
        lines.iter().map(|line| format!("  {}\n", printable(&cut_short(line)))).collect()
    };
    match lines.len().saturating_sub(2 * END_LINES) {
        _ if lines.is_empty() => "  (nothing)\n".to_owned(),
        0 | 1 => show(&lines),
        hidden => {
            let (head, tail) = (show(&lines[..END_LINES]), show(&lines[END_LINES + hidden..]));
            format!("{head}  ...\n{tail}")
        }
    }
}

/// Cuts between words where it can, since half of a number looks like a whole one.
fn cut_short(line: &str) -> String {
    let starts = || line.char_indices().map(|(start, _)| start);
    match (starts().nth(END_CHARACTERS), starts().nth_back(END_CHARACTERS)) {
        (Some(head_end), Some(tail_start)) if head_end < tail_start => {
            let (head, tail) = (&line[..head_end], &line[tail_start..]);
            let head = head.rsplit_once(' ').map_or(head, |(whole, _)| whole);
            let tail = tail.split_once(' ').map_or(tail, |(_, whole)| whole);
            format!("{head} ... {tail}")
        }
        _ => line.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_text_is_whole_and_harmless() {
        assert_eq!(excerpt(b"1 2\r\n\x1b[2J\xff"), "  1 2\n  \\u{1b}[2J\u{fffd}\n");
        assert_eq!(excerpt(b""), "  (nothing)\n");
    }

    #[test]
    fn long_text_keeps_its_ends_and_splits_no_number() {
        let numbers: Vec<_> = (1_000_000..1_000_100).map(|number| number.to_string()).collect();
        for separator in [" ", "\n"] {
            let shown = excerpt(numbers.join(separator).as_bytes());
            let words: Vec<_> = shown.split_whitespace().collect();
            let cut = words.iter().position(|&word| word == "...").unwrap();
            let (head, tail) = (&words[..cut], &words[cut + 1..]);
            assert!((8..12).contains(&head.len()) && (8..12).contains(&tail.len()), "{shown}");
            assert_eq!(head, &numbers[..head.len()]);
            assert_eq!(tail, &numbers[100 - tail.len()..]);
        }
    }
}
