//! What stands above the data: titles, and perhaps code that opens a list.

use super::code::Code;
use super::layout::DELIMITERS;
use super::messages::{Cause, Message, Result};
use super::spelling::stands_for_a_value;
use super::tokens::{Kind, Tokens};
use super::window::{Place, abridged, plain_space};
use crate::Spot;

const OPENERS: [char; 3] = ['(', '[', '{'];

#[derive(Default)]
pub struct Header {
    /// Its tokens and gaps. The text's first gap starts with a line end, so line 0 is empty.
    text: String,
    /// Where the last title starts, in the input and in `text`.
    last: (Place, usize),
    pub code: Option<Code>,
}

impl Header {
    /// Reads up to the first token of the data.
    pub fn skip(&mut self, tokens: &mut Tokens) -> Result<()> {
        while tokens.next()? != Kind::End {
            let is_title = starts_text(tokens)?;
            if is_title {
                self.last = (tokens.start, self.text.len());
            }
            if tokens.word == "{" && tokens.look_ahead(|next| Ok(next.gap.contains('"')))? {
                return Err(tokens.error(Cause::Object));
            }
            if tokens.kind == Kind::Open
                && let Some(code) = Code::parse(self.last_title(), &tokens.word)
                && tokens.look_ahead(|next| Ok(stands_for_a_value(&next.word)))?
            {
                self.code = Some(code);
                break;
            }
            if tokens.starts_row() && !is_title {
                break;
            }
            self.text.extend([&*tokens.gap, &tokens.word]);
        }
        Ok(())
    }

    pub fn note(&self, tokens: &mut Tokens) -> Option<Cause> {
        let (line, text) = (self.last.0.line, tokens.window.line_from(self.last.0));
        match self.code {
            Some(_) => Some(Cause::SkippedCode),
            None => (!self.text.is_empty()).then_some(Cause::SkippedTitle { line, text }),
        }
    }

    /// Refuses titles that may hold values. `is_bare` says that no count or bracket comes next.
    pub fn check_values(&self, is_bare: bool) -> Result<()> {
        // Code such as `x = 2 *` or `sorted([3,` goes on into the line below it.
        let title = self.last_title();
        let start = title.trim_end_matches(|c| matches!(c, '0'..='9' | ',' | ' '));
        if self.code.is_none() && start.ends_with(OPENERS)
            || title.contains(['=', '<']) && title.ends_with(['+', '*', '\\'])
        {
            return Err(self.at_last_title(Cause::Code));
        }
        self.refuse(|line, title| {
            let is_doubtful =
                holds_a_list(title) || is_bare && line == self.last.0.line && may_be_a_value(title);
            let is_comment = title.starts_with('#') || title.starts_with("//");
            (is_doubtful && !is_comment).then_some(Cause::ValueInTitle)
        })
    }

    /// Refuses a title that says `n = ` and a number other than `count`, or that has a number which
    /// `may_be_count`, given the title and the number.
    pub fn check_count(&self, count: u64, may_be_count: impl Fn(&str, u64) -> bool) -> Result<()> {
        self.refuse(|_, title| {
            let declared = title.replace(' ', "").to_lowercase();
            let declared = declared.trim_end_matches(';').strip_prefix("n=").map(str::parse);
            let number = (title.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse))
                .find(|&n| declared == Some(Ok(n)) && n != count || may_be_count(title, n));
            number.map(|number| Cause::CountInTitle { number })
        })
    }

    /// Refuses the first title in which `doubt` finds one, given its line and its text.
    fn refuse(&self, doubt: impl Fn(u64, &str) -> Option<Cause>) -> Result<()> {
        let refusal = (0..).zip(self.text.split('\n')).find_map(|(line, title)| {
            Some(doubt(line, title.trim_matches([' ', '"']))?.at(whole_line(line, title)))
        });
        refusal.map_or(Ok(()), Err)
    }

    /// The error for a text that has only titles.
    pub fn without_values(&self) -> Message {
        let inside = self.last_title().split_once(OPENERS).unwrap_or_default().1;
        match inside.contains(|c: char| c.is_ascii_digit()) {
            true => self.at_last_title(Cause::Code),
            false if self.has_columns() => Cause::Table.into(),
            false => Cause::OnlyTitles.into(),
        }
    }

    pub fn has_digits(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit())
    }

    pub fn has_columns(&self) -> bool {
        let row = self.last_title().rsplit('\n').next().unwrap_or_default();
        self.code.is_none() && row.trim_start_matches(DELIMITERS).contains(DELIMITERS)
    }

    fn last_title(&self) -> &str {
        &self.text[self.last.1..]
    }

    fn at_last_title(&self, cause: Cause) -> Message {
        let title = self.last_title().rsplit('\n').next().unwrap_or_default();
        cause.at(whole_line(self.last.0.line, title))
    }
}

fn whole_line(line: u64, text: &str) -> Spot {
    Spot { line, column: 1, marked: abridged(text.chars().map(plain_space)), ..Spot::default() }
}

/// As in `Input: 3 1 2` or `f([3, 1])`. Two numbers with no bracket may be a date.
fn holds_a_list(title: &str) -> bool {
    let mut run = 0;
    title.split_inclusive([' ', ',', ';', '\t', '[', ']', '(', ')', '{', '}']).any(|piece| {
        run = match piece.trim_end_matches([' ', ',', ';', '\t', ']', ')', '}']) {
            "" => run,
            word if word.ends_with(OPENERS) => 1,
            word if word.bytes().all(|byte| byte.is_ascii_digit()) => run + 1,
            _ => 0,
        };
        run == 3
    })
}

/// As `about 7` may be, or a lone `-` or `?` for one that is missing. `x7` is a name.
fn may_be_a_value(title: &str) -> bool {
    let mut words = title.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    matches!(title, "-" | "—" | "?" | "/")
        || words.any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether a title such as `Sample Input 2` numbers a sample.
pub fn names_a_sample(title: &str) -> bool {
    let title = title.to_lowercase();
    ["sample", "example", "input", "test", "例"].iter().any(|name| title.contains(name))
}

/// Whether the latest token starts a line whose first word, past any opening brackets, is no value.
pub fn starts_text(tokens: &mut Tokens) -> Result<bool> {
    let is_text = |token: &Tokens| token.kind == Kind::Word && !stands_for_a_value(&token.word);
    match tokens.kind {
        _ if !tokens.starts_row() => Ok(false),
        Kind::Open => tokens.look_ahead(|next| {
            while next.kind == Kind::Open && !next.starts_row() {
                next.next()?;
            }
            Ok(is_text(next) && !next.starts_row())
        }),
        _ => Ok(is_text(tokens)),
    }
}
