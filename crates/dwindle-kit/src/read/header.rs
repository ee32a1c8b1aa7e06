//! What stands above the data: titles, and perhaps code that opens a list.

use super::code::Code;
use super::layout::DELIMITERS;
use super::messages::{Cause, Message, Result};
use super::spelling::stands_for_a_value;
use super::tokens::{Kind, Tokens};
use super::window::{Place, abridged};
use crate::Spot;

#[derive(Default)]
pub struct Header {
    /// Its tokens and gaps. The text's first gap starts with a line end, so line 0 is empty.
    text: String,
    titles: usize,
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
                (self.titles, self.last) = (self.titles + 1, (tokens.start, self.text.len()));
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
        match (self.code, self.titles) {
            (Some(_), _) => Some(Cause::SkippedCode),
            (None, 0) => None,
            (None, 1) => Some(Cause::SkippedTitle { line, text }),
            (None, count) => Some(Cause::SkippedTitles { count, line, text }),
        }
    }

    /// Refuses a title with a number that `may_be_count`, given the title and the number.
    pub fn check_count(&self, may_be_count: impl Fn(&str, u64) -> bool) -> Result<()> {
        for (line, title) in (0..).zip(self.text.split('\n')) {
            let numbers = title.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
            if let Some(number) = { numbers }.find(|&number| may_be_count(title, number)) {
                return Err(Cause::CountInTitle { number }.at(whole_line(line, title)));
            }
        }
        Ok(())
    }

    /// Refuses a last title such as `about 7`, which may be the first value. `x7` is a name.
    pub fn check_value(&self) -> Result<()> {
        let title = self.last_title().trim_start_matches(['\n', ' ', '"']);
        let mut words = title.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let is_comment = title.starts_with('#') || title.starts_with("//");
        match !is_comment && words.any(|word| word.starts_with(|c: char| c.is_ascii_digit())) {
            true => Err(self.at_last_title(Cause::ValueInTitle)),
            false => Ok(()),
        }
    }

    /// Refuses a last title such as `x = 2 *`, whose expression goes on into the list below it.
    pub fn check_list(&self) -> Result<()> {
        let title = self.last_title();
        match title.contains(['=', '<']) && title.ends_with(['+', '*', '\\']) {
            true => Err(self.at_last_title(Cause::Code)),
            false => Ok(()),
        }
    }

    /// The better error if the last title is unknown code: it leaves a bracket open, or no data
    /// follows it and it has a number in brackets.
    pub fn unknown_code(&self, error: &Message) -> Option<Message> {
        const OPENERS: [char; 3] = ['(', '[', '{'];
        let (_, inside) = self.last_title().split_once(OPENERS).filter(|_| self.code.is_none())?;
        let is_code = inside.matches(OPENERS).count() >= inside.matches([')', ']', '}']).count()
            || *error.cause == Cause::OnlyTitles && inside.contains(|c: char| c.is_ascii_digit());
        is_code.then(|| self.at_last_title(Cause::Code))
    }

    pub fn has_columns(&self) -> bool {
        let row = self.last_title().rsplit('\n').next().unwrap_or_default();
        self.code.is_none() && row.trim_start_matches(DELIMITERS).contains(DELIMITERS)
    }

    pub fn is_object(&self) -> bool {
        self.text.contains("{\"") && self.text.contains("\":")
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
    Spot { line, column: 1, marked: abridged(text.chars()), ..Spot::default() }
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
