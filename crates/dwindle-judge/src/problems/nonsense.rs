//! Wrong outputs to try a checker on. Each has the answer's layout, so that a checker gets past
//! reading it.

use crate::text;

/// Makes an output from an answer, if it can.
pub type Nonsense = fn(&[u8]) -> Option<Vec<u8>>;

/// A checker that accepts one of these on every test is not to be trusted.
pub const WRONG: [Nonsense; 3] = [
    |answer| Some(with_each_word(answer, |_| "nonsense".into())),
    |answer| Some(with_each_word(answer, |_| "-1987654321".into())),
    without_last_word,
];

/// These may be right. They are for a checker that crashes on the others, to show that it can reject.
pub const PLAUSIBLE: [Nonsense; 3] = [
    |answer| Some(with_each_word(answer, |_| "1".into())),
    |answer| Some(with_each_word(answer, |_| "0".into())),
    |answer| {
        Some(with_each_word(answer, |word| (text::integer(word).unwrap_or(0) ^ 1).to_string()))
    },
];

fn with_each_word(answer: &[u8], change: impl Fn(&[u8]) -> String) -> Vec<u8> {
    let answer = if answer.trim_ascii().is_empty() { b"1" } else { answer.trim_ascii() };
    let line = |line| text::words(line).map(&change).collect::<Vec<_>>().join(" ") + "\n";
    answer.split(|&byte| byte == b'\n').map(line).collect::<String>().into()
}

fn without_last_word(answer: &[u8]) -> Option<Vec<u8>> {
    let answer = answer.trim_ascii();
    let end = answer.iter().rposition(u8::is_ascii_whitespace)?;
    Some([&answer[..end], b"\n"].concat())
}
