//! The text around the data: titles above it, code around a list, and whatever follows.

use super::messages::{AFTER_LIST, Message};
use super::spelling::{holds_a_number, stands_for_a_value};
use super::tokens::{Kind, Tokens};
use super::window::{Place, abridged};
use crate::Diagnostic;

/// What was skipped above the data.
#[derive(Default)]
pub struct Titles {
    pub note: Option<Diagnostic>,
    /// The last title is the one that matters, since a mistyped value would be there.
    last: Place,
    last_words: String,
}

impl Titles {
    /// Reads up to the first token of the data.
    pub fn skip(tokens: &mut Tokens) -> Result<Self, Diagnostic> {
        let (mut titles, mut count, mut may_be_code) = (Self::default(), 0, true);
        tokens.next()?;
        while let (row_gap, row) = (tokens.gap_start, tokens.start)
            && starts_text(tokens)?
        {
            let mut has_bracket = tokens.start != row;
            (count, titles.last) = (count + 1, row);
            titles.last_words.clone_from(&tokens.word);
            while tokens.next()? != Kind::End && !tokens.starts_row() {
                has_bracket |= tokens.is_bracket();
                titles.last_words.extend([" ", &tokens.word]);
            }
            if has_bracket && std::mem::take(&mut may_be_code) {
                let (next_row, list) = (tokens.gap_start, find_list(tokens, row_gap));
                tokens.reread(list.unwrap_or(next_row))?;
                if list.is_some() {
                    let note =
                        Diagnostic::new("skipped the code around the list, without running it");
                    return Ok(Self { note: Some(note), ..Self::default() });
                }
            }
        }
        let (line, shown) = (titles.last.line, line_from(tokens, titles.last));
        let note = match count {
            1 => format!("skipped line {line} as a title: {shown}"),
            _ => format!("skipped {count} lines as titles, down to line {line}: {shown}"),
        };
        Ok(Self { note: (count > 0).then(|| Diagnostic::new(note)), ..titles })
    }

    /// A warning if the last title holds what may be the first of bare values, as `about 7` does, or
    /// the count: below `n = 3` or `Input3`, the values `2 5 6` pass for a count and two values.
    pub fn doubt(&self, count: Option<usize>) -> Option<Diagnostic> {
        let (line, words) = (self.last.line, &self.last_words);
        let mut numbers = words.split(|character: char| !character.is_ascii_digit());
        let (role, is_doubtful) = match count {
            None => ("a value", holds_a_number(words)),
            Some(count) => ("the count", numbers.any(|digits| digits.parse() == Ok(count + 1))),
        };
        let what = format!(
            "line {line} holds a number that would fit as {role}, but is skipped as a title"
        );
        let warning = Message(what, format!("if that number is {role}, remove the text before it"));
        (is_doubtful && !words.starts_with('#') && !words.starts_with("//")).then(|| warning.into())
    }
}

/// Whether the latest token ends the data: by a Markdown fence or, if the data `is_whole`, any text.
pub fn ends_data(tokens: &mut Tokens, is_whole: bool) -> Result<bool, Diagnostic> {
    let is_fence = tokens.word.starts_with("```") || tokens.word.starts_with("~~~");
    Ok(is_fence && tokens.starts_row() || is_whole && starts_text(tokens)?)
}

/// Skips the code after a list, up to a token that `is_last`. It gives the place of the first word.
pub fn skip_code(
    tokens: &mut Tokens,
    is_last: impl Fn(&mut Tokens) -> Result<bool, Diagnostic>,
) -> Result<Option<Place>, Diagnostic> {
    let mut first = None;
    while tokens.next()? != Kind::End {
        if is_last(tokens)? {
            return Ok(first.or(Some(tokens.start)));
        }
        if is_data(&tokens.word) || matches!(tokens.kind, Kind::Open(_)) && tokens.starts_row() {
            return Err(tokens.blame(AFTER_LIST));
        }
        first = first.or((tokens.kind == Kind::Word).then_some(tokens.start));
    }
    Ok(first)
}

/// The start of the line that holds a place since the latest value.
pub fn line_from(tokens: &mut Tokens, place: Place) -> String {
    let spot = tokens.window.spot(place, place);
    abridged((spot.before + &spot.after).trim_start().chars())
}

/// Whether the latest token starts a line whose first word is no value. If so, it moves to that word.
fn starts_text(tokens: &mut Tokens) -> Result<bool, Diagnostic> {
    let (first, mut is_text) = (tokens.gap_start, tokens.starts_row());
    while is_text && tokens.is_bracket() {
        tokens.next()?;
        is_text = !tokens.starts_row();
    }
    is_text &= tokens.kind == Kind::Word && !stands_for_a_value(&tokens.word);
    if !is_text && tokens.gap_start != first {
        tokens.reread(first)?;
    }
    Ok(is_text)
}

/// The gap before the list, if all from `start` on is code with one list and no other data.
fn find_list(tokens: &mut Tokens, start: Place) -> Option<Place> {
    let (mut list, mut name) = (None, String::new());
    tokens.window.place = start;
    loop {
        let is_index = tokens.kind == Kind::Word && name.ends_with(char::is_alphanumeric);
        // The arguments of any other call, as in `range(1, 6)`, are no list.
        let makes_a_list =
            ["=", "=c", "-c", "list", "of", "array"].iter().any(|end| name.ends_with(end));
        match tokens.next().ok()? {
            // The size in `a[5]`.
            Kind::Open(']') if is_index && tokens.gap.is_empty() => {
                if tokens.next().ok()? == Kind::Word && tokens.next().ok()? != Kind::Close(']') {
                    return None;
                }
            }
            Kind::Open(')') if list.is_some() || !makes_a_list => {}
            Kind::Open(closer) => list = Some((closer, tokens.gap_start)),
            Kind::Close(closer) => list = list.filter(|list| list.0 != closer),
            Kind::Word if is_data(&tokens.word) => break,
            // The key of an object.
            Kind::Word if tokens.word.starts_with(':') && list.is_some() => return None,
            Kind::Word => name = format!("={}", tokens.word.to_lowercase()),
            _ => return None,
        }
    }
    let ((_, list), mut depth) = (list?, 1);
    tokens.reread(list).ok()?;
    while depth > 0 {
        match tokens.next().ok()? {
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth -= 1,
            // In Rust, `[0; 5]` is five zeros.
            Kind::Word if !tokens.gap.contains(';') => {}
            _ => return None,
        }
    }
    skip_code(tokens, |_| Ok(false)).ok().map(|_| list)
}

fn is_data(word: &str) -> bool {
    stands_for_a_value(word) || holds_a_number(word)
}
