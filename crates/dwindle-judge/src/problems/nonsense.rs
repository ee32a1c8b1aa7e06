//! Wrong outputs to try a checker on. Each has the answer's layout, so that a checker gets past
//! reading it.

use crate::text;

/// Takes the answer's place where there is none.
pub const STAND_IN: &[u8] = b"1\n";

/// Makes an output from an answer, if it can.
pub type Nonsense = fn(Option<&[u8]>) -> Option<Vec<u8>>;

/// A checker that accepts one of these on every test is not to be trusted.
pub const WRONG: [Nonsense; 6] = [
    |answer| Some(with_each_word(answer, |_| "nonsense".into())),
    |answer| Some(with_each_word(answer, |_| "-1987654321".into())),
    |answer| with_each_number(answer?, "-1987654321"),
    cut_short,
    |answer| before_last(answer?, |&byte| byte == b'\n'),
    // A checker that has the output and the answer the wrong way round looks only at how they start.
    |answer| Some([cut_short(Some(answer?))?.trim_ascii_end(), b" -1987654321\n"].concat()),
];

/// These may be right. They get past a checker's guards on the format, and show how it rejects.
pub const PLAUSIBLE: [Nonsense; 4] = [
    |answer| Some(with_each_word(answer, |_| "1".into())),
    |answer| Some(with_each_word(answer, |_| "0".into())),
    |answer| with_each_number(answer?, "1"),
    |answer| {
        Some(with_each_word(answer, |word| (text::integer(word).unwrap_or(0) ^ 1).to_string()))
    },
];

fn with_each_word(answer: Option<&[u8]>, change: impl Fn(&[u8]) -> String) -> Vec<u8> {
    let answer = answer.filter(|it| !text::is_blank(it)).unwrap_or(STAND_IN).trim_ascii();
    let line = |line| text::words(line).map(&change).collect::<Vec<_>>().join(" ") + "\n";
    answer.split(|&byte| byte == b'\n').map(line).collect::<String>().into()
}

/// For an answer that has words too, such as `YES`. A checker may look no further if those differ.
fn with_each_number(answer: &[u8], number: &str) -> Option<Vec<u8>> {
    let is_number = |word: &[u8]| text::real(word).is_some();
    let change = |word: &[u8]| match is_number(word) {
        true => number.into(),
        false => String::from_utf8_lossy(word).into(),
    };
    let is_mixed = text::words(answer).any(is_number) && !text::words(answer).all(is_number);
    is_mixed.then(|| with_each_word(Some(answer), change))
}

/// With no answer, an empty output is all that is known to be too short.
fn cut_short(answer: Option<&[u8]>) -> Option<Vec<u8>> {
    answer.map_or(Some(Vec::new()), |answer| before_last(answer, u8::is_ascii_whitespace))
}

fn before_last(answer: &[u8], is_separator: fn(&u8) -> bool) -> Option<Vec<u8>> {
    let answer = answer.trim_ascii();
    Some([&answer[..answer.iter().rposition(is_separator)?], b"\n"].concat())
}
