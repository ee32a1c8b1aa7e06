//! The words of the data as numbers, with the remarks that they call for.

use std::io::Read;

use dwindle::pages;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::doubts::{self, Doubts};
use super::gaps::Separator::{Comma, Row, Space};
use super::messages::*;
use super::plain::{self, Blanks};
use super::spelling::Whole;
use super::text::{self, Titles};
use super::tokens::{END_MARK, Kind, Tokens};
use super::window::{Window, abridged};
use super::{CountLimit, Expected, Remark, Values};
use crate::{Diagnostic, Spot};

pub struct Reader<'a> {
    pub tokens: Tokens<'a>,
    expected: Expected,
    remarks: &'a mut Vec<Remark>,
    titles: Titles,
    doubts: Doubts,
    /// How many words have been read one by one.
    words: usize,
    starts_with_zero: bool,
    count: Option<(usize, Spot)>,
    opener: Option<Spot>,
    warned_of: Vec<Message>,
}

impl Reader<'_> {
    /// Hands `take` a reader that is past any titles and any count.
    pub fn run<T>(
        source: &mut dyn Read,
        expected: Expected,
        remarks: &mut Vec<Remark>,
        take: impl FnOnce(&mut Reader, Option<(usize, Spot)>) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let mut text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let tokens = Tokens::new(Window::new(&mut text));
        let (titles, doubts, words, starts_with_zero, count, opener, warned_of) =
            Default::default();
        let mut reader = Reader {
            tokens,
            expected,
            remarks,
            titles,
            doubts,
            words,
            starts_with_zero,
            count,
            opener,
            warned_of,
        };
        let outcome = reader.start().and_then(|count| take(&mut reader, count)).map_err(|flaw| {
            let head = reader.tokens.window.head(b",;\t{");
            let form = head.and_then(|head| doubts::other_form(&head));
            form.map_or(flaw.clone(), |form| Diagnostic::from(form).at(flaw.spot().cloned()))
        });
        reader.tokens.window.confirm(outcome)?
    }

    fn start(&mut self) -> Result<Option<(usize, Spot)>, Diagnostic> {
        self.titles = Titles::skip(&mut self.tokens)?;
        self.remarks.extend(self.titles.note.clone().map(Remark::Note));
        match (self.tokens.kind, &self.titles.note) {
            (Kind::End, Some(_)) => return Err(ONLY_TITLES.into()),
            (Kind::End, None) => {
                return Err(Message("the input is empty", format!("give {}", self.expected)).into());
            }
            (kind, _) => self.doubts.is_counted = self.expected.has_count && kind == Kind::Word,
        }
        self.starts_with_zero = self.titles.note.is_none() && self.tokens.word == "0";
        (self.tokens.kind, self.tokens.window.place) = (Kind::End, self.tokens.gap_start);
        if self.doubts.is_counted && self.advance(false)? {
            let CountLimit { most, of } = self.expected.values.count_limit;
            let count =
                self.bounded(most as u64, of, self.expected.advise("use a smaller count"))?;
            self.count = Some((count as usize, self.tokens.spot()));
        }
        Ok(self.count.clone())
    }

    /// Reads the values, but at most `wanted`. `size` is the length of the text, or 0.
    pub fn values(&mut self, wanted: usize, size: u64) -> Result<Vec<u64>, Diagnostic> {
        let Values { name, most, count_limit, .. } = self.expected.values;
        let count = self.count.as_ref().map(|count| count.0);
        let limit = count.unwrap_or(count_limit.most);
        // Room follows the text rather than the count, which may be false.
        let mut values = pages::reserved(size.div_ceil(2).min(count.unwrap_or(0) as u64) as usize);
        while values.len() < wanted && self.advance(count == Some(values.len()))? {
            let value =
                self.bounded(most, name, "check for a typo, or for values that have run together")?;
            if values.len() == limit {
                return Err(self.too_many());
            }
            if values.len() == values.capacity() {
                let more = values.len().max(64).min(limit - values.len());
                pages::reserve(&mut values, more);
            }
            values.push(value);
            // The last one wanted is read slowly, so that its place is known.
            let room = values.capacity().min(limit).min(wanted - 1).saturating_sub(values.len());
            let Self { doubts, tokens: Tokens { window, .. }, .. } = self;
            if doubts.quoted.is_none() && doubts.has_seen_only(&[Space, Row]) {
                // Only blanks that cannot change any doubt.
                let (spaces, line_ends) = (doubts.has_seen(&[Space]), doubts.has_seen(&[Row]));
                let blank_rows = spaces || doubts.is_counted || doubts.blank_row.is_some();
                let (blanks, (bytes, start)) =
                    (Blanks::new(spaces, line_ends, blank_rows), window.bytes());
                let end = plain::scan(bytes, start, blanks, most, room, &mut values);
                window.pass_lines(end - start);
                window.end_value();
            }
        }
        Ok(values)
    }

    /// Holds all the values against the count, and warns of what nothing vouches for.
    pub fn conclude(&mut self, values: &[u64]) -> Result<(), Diagnostic> {
        let (count, found) = (self.count.as_ref().map(|count| count.0), values.len());
        if let Some((announced, spot)) = self.count.take().filter(|count| found < count.0) {
            self.remarks.extend(self.doubts.shortfall.take().map(Remark::Note));
            let what = format!("too few values: {announced} announced, {found} found");
            let known =
                (self.expected.values.explain_one_short)(values).filter(|_| found + 1 == announced);
            let help = self
                .expected
                .advise(known.unwrap_or("add the missing values or correct the count"));
            return Err(Diagnostic::from(Message(what, help)).at(spot));
        }
        let Values { may_be_a_cycle, first_is_zero, .. } = self.expected.values;
        let closer = self.doubts.list.map(|list| list.0);
        let has_bare_rows = count.is_none() && closer.is_none() && self.doubts.has_seen(&[Row]);
        let is_column = has_bare_rows && self.doubts.has_seen_only(&[Row]);
        let is_headed = is_column && self.starts_with_zero && (!first_is_zero || values[1] == 0);
        // Cycles are printed as `(1 3 2)` or `(1,3,2)`, and tuples as `(1, 3, 2)`.
        let is_cycle = closer == Some(')') && found > 1 && !self.doubts.has_seen(&[Comma]);
        let warnings = [
            self.titles.doubt(count).filter(|_| closer.is_none()),
            (has_bare_rows && !is_column).then(|| GRID.into()),
            is_headed.then(|| ZERO_HEADER.into()),
            self.doubts.blank_row.take().filter(|_| is_column),
            (may_be_a_cycle && is_cycle).then(|| CYCLE.into()),
        ];
        self.remarks.extend(warnings.into_iter().flatten().map(Remark::Warning));
        Ok(())
    }

    /// Moves to the next word of the data, if there is one. A line of text ends data that `is_whole`.
    pub fn advance(&mut self, is_whole: bool) -> Result<bool, Diagnostic> {
        let Self { tokens, doubts, .. } = self;
        let (previous, kind) = (tokens.kind, tokens.next()?);
        if kind != Kind::End && self.words > 0 && tokens.gap.contains(END_MARK) {
            return Err(tokens.blame(EARLY_END_MARK));
        }
        let is_text = doubts.list.is_none() && text::ends_data(tokens, is_whole)?;
        if !is_text {
            doubts.admit(tokens, previous)?;
        }
        match (if is_text { Kind::End } else { kind }, doubts.list) {
            (Kind::Word, _) => {
                self.words += 1;
                tokens.window.end_value();
                return Ok(true);
            }
            (Kind::Open(closer), None) if self.words <= usize::from(doubts.is_counted) => {
                doubts.list = Some((closer, tokens.start));
                self.opener = Some(tokens.spot());
                return self.advance(is_whole);
            }
            (Kind::Open(_), _) => return Err(tokens.blame(INNER_BRACKET)),
            (Kind::Close(closer), list) if list.is_none_or(|list| list.0 != closer) => {
                return Err(tokens.blame(UNOPENED_BRACKET));
            }
            (Kind::End, Some(_)) => {
                return Err(Diagnostic::from(UNCLOSED_BRACKET).at(self.opener.take()));
            }
            _ => doubts.end_run(tokens, Row)?,
        }
        let rest = match doubts.list {
            Some(_) => {
                text::skip_code(tokens, |tokens| text::ends_data(tokens, doubts.is_counted))?
            }
            None => is_text.then_some(tokens.start),
        };
        self.remarks.extend(rest.map(|rest| {
            let (line, shown) = (rest.line, text::line_from(tokens, rest));
            Remark::Note(Diagnostic::new(format!(
                "skipped the text after the values, from line {line}: {shown}"
            )))
        }));
        Ok(false)
    }

    /// The latest word, as `convert` has it.
    pub fn number<T>(
        &mut self,
        convert: impl FnOnce(&Whole) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        let Tokens { word, longest, .. } = &self.tokens;
        if word.len() > *longest && word.chars().count() > *longest {
            let what = format!("is longer than the limit of {longest} characters");
            return Err(self.blame_word(Message(
                what,
                "separate the values with spaces, commas or line ends",
            )));
        }
        let parsed = Whole::parse(word).map(|whole| (convert(&whole), whole.caveat));
        let (number, caveat) = parsed.map_err(|flaw| self.blame_word(flaw))?;
        if let Some(caveat) = caveat.filter(|new| number.is_some() && !self.warned_of.contains(new))
        {
            self.warned_of.push(caveat);
            let warning = self.blame_word(caveat);
            self.remarks.push(Remark::Warning(warning));
        }
        Ok(number)
    }

    fn bounded(&mut self, most: u64, of: &str, help: impl ToString) -> Result<u64, Diagnostic> {
        let number = self.number(|whole| whole.to_u64().filter(|&number| number <= most))?;
        number.ok_or_else(|| {
            self.blame_word(Message(format!("is above the limit of {most} for {of}"), help))
        })
    }

    /// The error for the latest number being one more than was announced, or than any list holds.
    fn too_many(&mut self) -> Diagnostic {
        if let Err(cause) = self.doubts.end_run(&mut self.tokens, Row) {
            return cause;
        }
        self.remarks.extend(self.doubts.surplus.take().map(Remark::Note));
        let CountLimit { most, of } = self.expected.values.count_limit;
        let Some((announced, _)) = self.count else {
            let what = format!("there are more values than the limit of {most} for {of}");
            return self.tokens.blame(Message(what, "use a smaller input"));
        };
        let what = format!("too many values: {announced} announced, more found");
        self.tokens.blame(Message(
            what,
            self.expected.advise("remove the extra values or correct the count"),
        ))
    }

    fn blame_word(
        &mut self,
        Message(what, help): Message<impl ToString, impl ToString>,
    ) -> Diagnostic {
        let what = format!("`{}` {}", abridged(self.tokens.word.chars()), what.to_string());
        self.tokens.blame(Message(what, help))
    }
}
