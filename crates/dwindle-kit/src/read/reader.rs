//! Reads the count and the values, one token at a time or by the fast path.

use std::io::Read;

use dwindle::pages;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::header::{self, Header};
use super::layout::Separator::{Comma, Row, Semicolon, Space};
use super::layout::{DELIMITERS, Layout};
use super::messages::{self, Cause, Message, Result, Text};
use super::plain::{self, Blanks};
use super::spelling::Whole;
use super::tokens::{Kind, Tokens};
use super::window::{Window, abridged, plain_space};
use super::{CountLimit, Expected, Values, code};
use crate::{Diagnostic, Spot};

/// How many words are read past one too many. It covers two rows of a wide table.
const LOOK_AHEAD: usize = 100;
/// How many are read to see whether a number in a title counts them.
const MOST_RECOUNTED: usize = 1 << 20;

pub struct Reader<'a> {
    pub tokens: Tokens<'a>,
    /// The first number, or the size that code declares.
    pub count: Option<(usize, Spot)>,
    expected: Expected,
    header: Header,
    layout: Layout,
    notes: Vec<Message>,
    has_value: bool,
    opener: Spot,
}

impl Reader<'_> {
    /// Hands `take` a reader that is past any header and any count.
    pub fn run<T>(
        source: &mut dyn Read,
        expected: Expected,
        notes: &mut Vec<Diagnostic>,
        take: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> std::result::Result<T, Diagnostic> {
        let mut text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let mut reader = Reader {
            tokens: Tokens::new(Window::new(&mut text, plain_space)),
            count: None,
            expected,
            header: Header::default(),
            layout: Layout::default(),
            notes: Vec::new(),
            has_value: false,
            opener: Spot::default(),
        };
        let outcome = reader.start().and_then(|()| take(&mut reader));
        notes.extend(reader.notes.into_iter().map(Diagnostic::from));
        Ok(reader.tokens.window.confirm(outcome)??)
    }

    fn start(&mut self) -> Result<()> {
        self.header.skip(&mut self.tokens)?;
        let note = self.header.note(&mut self.tokens);
        if self.tokens.kind == Kind::End {
            let empty = Cause::Empty { wanted: self.expected.wanted() };
            return Err(note.map_or(empty.into(), |_| self.header.without_values()));
        }
        self.notes.extend(note.map(Message::from));
        let starts_with_word = self.tokens.kind == Kind::Word;
        self.count = self.header.code.and_then(|code| Some((code.size?, self.tokens.spot())));
        self.layout.has_count = self.count.is_some() || self.expected.has_count && starts_with_word;
        self.tokens.unread();
        self.header.check_values(starts_with_word && !self.expected.has_count)?;
        if starts_with_word && self.expected.has_count { self.read_count() } else { Ok(()) }
    }

    fn read_count(&mut self) -> Result<()> {
        self.advance()?;
        let (CountLimit { most, of }, or) = (self.expected.values.count_limit, self.if_no_count());
        let count = self.number(|whole| whole.to_u64().filter(|&count| count <= most as u64))?;
        let (word, spot) = (abridged(self.tokens.word.chars()), self.tokens.spot());
        let too_large = Cause::LargeCount { word, most, of, or }.at(spot.clone());
        if count.is_none() && !self.header.has_digits() {
            return Err(too_large);
        }
        self.count = Some((count.map_or(most, |count| count as usize), spot));
        self.has_value = false;
        let shares_row = self.tokens.next()? == Kind::Word && !self.tokens.starts_row();
        self.layout.count_shares_row = shares_row;
        self.tokens.unread();
        let count = count.ok_or_else(|| self.real_cause(0).unwrap_or(too_large))?;
        // Below `n = 4`, the row `2 5 6` is not a count and two values.
        self.header.check_count(count, |title, n| shares_row && title.contains('=') && n != count)
    }

    /// Reads the values, but at most `wanted`. `size` is the length of the text, or 0.
    pub fn values(&mut self, wanted: usize, size: u64) -> Result<Vec<u64>> {
        let Values { name: of, most, count_limit, .. } = self.expected.values;
        let count = self.count.as_ref().map(|count| count.0);
        let limit = count.unwrap_or(usize::MAX).min(count_limit.most);
        // The count may be false, so the size of the text bounds what is reserved.
        let mut values = pages::reserved(size.div_ceil(2).min(count.unwrap_or(0) as u64) as usize);
        while values.len() < wanted && self.advance()? {
            let Some(value) = self.number(|whole| whole.to_u64().filter(|&it| it <= most))? else {
                let word = abridged(self.tokens.word.chars());
                return Err(self.tokens.error(Cause::LargeValue { word, most, of }));
            };
            if values.len() == limit {
                return Err(self.too_many(limit));
            }
            if values.len() == values.capacity() {
                let more = values.len().max(64).min(limit - values.len());
                pages::reserve(&mut values, more);
            }
            values.push(value);
            if self.layout.is_plain() && self.header.code.is_none() {
                // The last value wanted is left to the slow path, which knows its place.
                let room =
                    values.capacity().min(limit).min(wanted - 1).saturating_sub(values.len());
                self.read_plain(room, &mut values);
            }
        }
        Ok(values)
    }

    fn read_plain(&mut self, room: usize, values: &mut Vec<u64>) {
        let Self { layout, tokens: Tokens { window, .. }, .. } = self;
        let blanks = Blanks::new(layout.has_seen(&[Space]), layout.has_seen(&[Row]));
        let (bytes, start) = window.bytes();
        let may_group = !layout.has_count && layout.has_seen(&[Space]);
        let scan = if may_group { plain::scan::<true> } else { plain::scan::<false> };
        let end = scan(bytes, start, blanks, self.expected.values.most, room, values);
        if end > start {
            let digits = bytes[start..end].rsplit(u8::is_ascii_whitespace).next().unwrap_or(&[]);
            layout.run.replace_range(.., &String::from_utf8_lossy(digits));
            window.pass_lines(end - start);
            window.end_value();
        }
    }

    /// Makes the checks that need all the values.
    pub fn finish(&mut self, values: &[u64]) -> Result<()> {
        if let Some((count, spot)) = self.count.clone().filter(|count| values.len() < count.0) {
            self.check_titles(count, |n| n == values.len() as u64 + 1)?;
            return Err(self.too_few(count, values).at(spot));
        }
        let Self { layout, header, .. } = self;
        let is_call = header.code.is_some_and(|code| code.is_call);
        match (layout.list.map(|list| list.0), values.len()) {
            // Cycles are printed as `(1 3 2)` or `(1,3,2)`, and tuples as `(1, 3, 2)`.
            (Some(")"), 2..)
                if self.expected.values.may_be_a_cycle
                    && !is_call
                    && !layout.has_seen(&[Comma]) =>
            {
                Err(Cause::Cycle.at(self.opener.clone()))
            }
            // In Rust, `[0; 5]` is five zeros.
            (Some("]"), 2) if layout.has_seen(&[Semicolon]) => {
                Err(Cause::Code.at(self.opener.clone()))
            }
            (_, len) => self.check_titles(len, |n| n == len as u64 + 1),
        }
    }

    /// Refuses a title that holds the count, for which the first value has then been taken.
    /// `counts_all` tells whether a number counts the values and that first one.
    fn check_titles(&self, count: usize, counts_all: impl Fn(u64) -> bool) -> Result<()> {
        let layout = &self.layout;
        let is_above_row = !layout.count_shares_row && !layout.has_seen(&[Row]);
        self.header.check_count(count as u64, |title, number| {
            let is_sample = is_above_row && (number > 2 || header::names_a_sample(title));
            let is_sample = is_sample && count > 0 && !title.contains('=');
            counts_all(number) && layout.list.is_none() && layout.has_count && !is_sample
        })
    }

    /// Moves to the next word of the data, if there is one.
    pub fn advance(&mut self) -> Result<bool> {
        let Self { tokens, layout, header, .. } = self;
        let kind = tokens.next()?;
        // Only a count shows that a line of text is past the data, and not a mistyped value.
        let is_counted = header.code.is_none()
            && self
                .count
                .as_ref()
                .is_some_and(|count| self.has_value || count.0 == 0 || layout.list.is_some());
        let ends_data = |tokens: &mut Tokens| {
            let is_fence = tokens.word.starts_with("```") || tokens.word.starts_with("~~~");
            Ok(is_fence && tokens.starts_row() || is_counted && header::starts_text(tokens)?)
        };
        let is_text = layout.list.is_none() && ends_data(tokens)?;
        if !is_text {
            layout.check_gap(tokens, self.has_value)?;
        }
        let rest = match (if is_text { Kind::End } else { kind }, layout.list) {
            (Kind::Word, _) => {
                self.has_value = true;
                tokens.window.end_value();
                return Ok(true);
            }
            (Kind::Open, None) if !self.has_value => {
                (layout.list, self.opener) = (Some((tokens.closer(), tokens.start)), tokens.spot());
                return self.advance();
            }
            (Kind::Close, Some((closer, _))) if tokens.word == closer => {
                layout.check_end(tokens)?;
                header.code.unwrap_or_default().skip_end(tokens, ends_data)?
            }
            (Kind::End, None) => {
                layout.check_end(tokens).map(|()| is_text.then_some(tokens.start))?
            }
            (Kind::End, Some(_)) => return Err(Cause::UnclosedBracket.at(self.opener.clone())),
            _ => return Err(tokens.error(Cause::StrayBracket)),
        };
        if let Some(rest) = rest.filter(|_| header.code.is_none()) {
            let text = tokens.window.line_from(rest);
            self.notes.push(Cause::SkippedRest { line: rest.line, text }.into());
        }
        Ok(false)
    }

    /// The latest word as `convert` makes it, which gives `None` for a number that is too large.
    pub fn number<T>(&mut self, convert: impl FnOnce(&Whole) -> Option<T>) -> Result<Option<T>> {
        let (word, most) = (self.tokens.word.as_str(), self.tokens.longest);
        let read = || {
            if word.len() > most && word.chars().count() > most {
                return Err(Cause::LongWord { word: abridged(word.chars()), most });
            }
            let whole = Whole::parse(self.header.code.map_or(Ok(word), |_| code::literal(word))?)?;
            convert(&whole).map(|number| whole.check_unrounded().map(|()| number)).transpose()
        };
        let is_cell = || self.tokens.gap.contains(DELIMITERS) && self.header.has_columns();
        match read() {
            Err(Cause::NotANumber { .. }) if is_cell() => Err(self.tokens.error(Cause::Table)),
            outcome => outcome.map_err(|cause| self.tokens.error(cause)),
        }
    }

    /// The error for a value after `limit` others.
    fn too_many(&mut self, limit: usize) -> Message {
        let CountLimit { most, of } = self.expected.values.count_limit;
        let error = self.tokens.error(match self.count {
            Some((count, _)) if count == limit => Cause::TooMany { count, or: self.if_no_count() },
            _ => Cause::LongList { most, of },
        });
        let cause = self.real_cause(limit + 1);
        self.notes.extend(self.layout.doubt.take().filter(|it| *it.cause != Cause::EmptyCell));
        cause.unwrap_or(error)
    }

    /// Reads on after `seen` values, for what explains a wrong count: a table, digits in groups, or
    /// the true count in a title.
    fn real_cause(&mut self, seen: usize) -> Option<Message> {
        let count = self.count.as_ref().map_or(seen, |count| count.0);
        let last = seen + if self.header.has_digits() { MOST_RECOUNTED } else { LOOK_AHEAD };
        for found in seen..last {
            match self.advance() {
                Ok(true) => {}
                Ok(false) => return self.check_titles(count, |n| n == found as u64 + 1).err(),
                Err(error) if matches!(*error.cause, Cause::Table | Cause::Grouping) => {
                    return Some(error);
                }
                Err(_) => return None,
            }
        }
        self.check_titles(count, |n| n > last as u64).err()
    }

    fn too_few(&mut self, count: usize, values: &[u64]) -> Cause {
        self.notes.extend(self.layout.doubt.take().filter(|it| *it.cause == Cause::EmptyCell));
        let (found, line) = (values.len(), self.tokens.start.line);
        match self.expected.values.explain_one_short.and_then(|explain| explain(values)) {
            Some(help) if found + 1 == count => Cause::OneShort { count, found, help },
            _ if self.tokens.kind != Kind::End && self.layout.list.is_none() => {
                Cause::TooFewAboveText { count, found, line }
            }
            _ => Cause::TooFew { count, found, or: self.if_no_count() },
        }
    }

    fn if_no_count(&self) -> Text {
        messages::if_no_count(self.expected.without_count.filter(|_| self.layout.list.is_none()))
    }
}
