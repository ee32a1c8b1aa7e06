//! What the gaps between values show: an empty cell, or text that could be other values.
//!
//! A count settles most doubts, since the other reading would have another number of values.
//! Without one, a doubt is an error.

use self::Separator::*;
use super::messages::{Cause, Message, Result};
use super::spelling::could_be_grouped;
use super::tokens::{Kind, LONGEST_WORD, NARROW_SPACE, Tokens};
use super::window::Place;
use crate::Spot;

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];
const BETWEEN_CELLS: &[Separator] = &[TightComma, Comma, Semicolon, Tab];

/// Weakest first. A gap counts as the strongest separator in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    /// Only quotes and invisible characters.
    Invisible,
    /// One narrow space or one comma, as in `1,000`.
    TightSpace,
    TightComma,
    Space,
    Tab,
    Comma,
    Semicolon,
    Row,
}

#[derive(Default)]
pub struct Layout {
    pub has_count: bool,
    /// Whether values follow the count on its line, so that it could be a cell of a table.
    pub count_shares_row: bool,
    /// The bracket that closes the list, and where the list opens.
    pub list: Option<(&'static str, Place)>,
    /// The first doubt that the count has to settle.
    pub doubt: Option<Message>,
    /// The first token within the quotes that are open.
    quoted: Option<Place>,
    /// A bit for each separator seen between two values.
    seen: u8,
    /// The latest words with only tight separators between them, which might be one long number.
    pub run: String,
    /// The separator before the run, and where the run starts and ends.
    run_span: Option<(Separator, Place, Place)>,
}

impl Layout {
    /// Checks the gap before the latest token. `follows_value` is false after a count or a bracket.
    pub fn check_gap(&mut self, tokens: &mut Tokens, follows_value: bool) -> Result<()> {
        let (earlier_quote, in_list) = (self.quoted, self.list.is_some());
        let has_empty_quotes = self.follow_quotes(tokens)?;
        if tokens.kind == Kind::Word || tokens.kind == Kind::Close {
            self.check_cells(tokens, has_empty_quotes, in_list && !follows_value)?;
        }
        if tokens.kind != Kind::Word {
            return Ok(());
        }
        let separator = if in_list && !follows_value { Row } else { self.separator(&tokens.gap) };
        self.seen |= u8::from(follows_value) << separator as u8;
        self.extend_run(tokens, separator)?;

        // Quotes may hold a whole list.
        let list_start = self.list.map(|list| list.1);
        let shared = earlier_quote.filter(|&at| self.quoted == Some(at) && list_start != Some(at));
        let is_table = self.has_seen(&[Row]) && !self.has_seen_only(&[Row]) && !in_list;
        let is_mixed = self.has_seen(&[TightComma]) && self.has_seen(&[TightSpace, Space, Tab])
            || self.has_seen(&[Semicolon]) && !self.has_seen_only(&[Semicolon, Row]);
        match shared {
            Some(start) => self.raise(tokens, Cause::Grouping, start),
            None if separator == Invisible => {
                self.raise(tokens, Cause::InvisibleSeparator, tokens.start)
            }
            None if is_mixed && !self.has_count => Err(tokens.error(Cause::MixedSeparators)),
            None if is_table
                && (!self.has_count || self.count_shares_row && self.has_seen(BETWEEN_CELLS)) =>
            {
                Err(tokens.error(Cause::Table))
            }
            None => Ok(()),
        }
    }

    /// Checks the gap after the last value, where only a count shows that no value is missing.
    pub fn check_end(&mut self, tokens: &mut Tokens) -> Result<()> {
        self.end_run(tokens, Row)?;
        if self.has_count || self.list.is_some() {
            return Ok(());
        }
        let rest_of_row = tokens.gap.split('\n').next().unwrap_or_default();
        if self.has_seen(BETWEEN_CELLS) && rest_of_row.contains(DELIMITERS) {
            return Err(Cause::EmptyCell.at(tokens.window.spot(tokens.gap_start, tokens.gap_start)));
        }
        check_column(tokens, 0)
    }

    /// Raises a doubt if the run, which `after` ends, could be one number.
    fn end_run(&mut self, tokens: &mut Tokens, after: Separator) -> Result<()> {
        let is_long = |span: &(_, Place, Place)| span.1 != span.2 && could_be_grouped(&self.run);
        let Some((before, start, end)) = self.run_span.filter(is_long) else { return Ok(()) };
        let doubt = Cause::Grouping.at(tokens.window.spot(start, end));
        if self.run.split([',', NARROW_SPACE]).any(|group| group.starts_with('0')) {
            // Even with a count, `1,000` is unlikely to be two values.
            Err(doubt)
        } else if self.run.contains(',') && self.list.is_some() && (before, after) == (Row, Row) {
            // Programs print three values as `[100,200,300]`, and never one.
            Ok(())
        } else {
            self.defer(doubt)
        }
    }

    /// Whether more of the spaces or line ends seen so far can raise no doubt.
    pub fn is_plain(&self) -> bool {
        self.quoted.is_none() && self.has_seen_only(&[Space, Row])
    }

    pub fn has_seen(&self, any_of: &[Separator]) -> bool {
        any_of.iter().any(|&separator| self.seen >> separator as u8 & 1 == 1)
    }

    fn has_seen_only(&self, all_of: &[Separator]) -> bool {
        all_of.iter().fold(self.seen, |seen, &separator| seen & !(1 << separator as u8)) == 0
    }

    fn separator(&self, gap: &str) -> Separator {
        let of_mark = |mark: char| match mark {
            '"' => Invisible,
            NARROW_SPACE if gap.len() == mark.len_utf8() => TightSpace,
            ',' if gap.len() == 1 => TightComma,
            '\t' if self.list.is_none() => Tab,
            ',' => Comma,
            ';' => Semicolon,
            '\n' => Row,
            _ => Space,
        };
        gap.chars().map(of_mark).max().unwrap_or(Invisible)
    }

    fn extend_run(&mut self, tokens: &mut Tokens, separator: Separator) -> Result<()> {
        if let (TightComma | TightSpace, Some(span)) = (separator, &mut self.run_span) {
            span.2 = tokens.window.place;
            if self.run.len() <= LONGEST_WORD {
                self.run.extend([&*tokens.gap, &tokens.word]);
            }
            return Ok(());
        }
        // An ordinary space is suspect only before a leading zero, or `100 200` would be refused.
        let is_padded = !self.has_count && tokens.word.len() == 3 && tokens.word.starts_with('0');
        if is_padded
            && tokens.gap == " "
            && could_be_grouped(&format!("{},{}", self.run, tokens.word))
        {
            self.raise(tokens, Cause::Grouping, tokens.start)?;
        }
        self.end_run(tokens, separator)?;
        self.run_span = Some((separator, tokens.start, tokens.start));
        self.run.clone_from(&tokens.word);
        Ok(())
    }

    /// Looks for an empty cell. A bracket starts a cell as a comma does, so `[,2]` has one.
    fn check_cells(&mut self, tokens: &mut Tokens, is_empty: bool, is_first: bool) -> Result<()> {
        let (row, in_list) = (last_row(&tokens.gap), self.list.is_some());
        let starts_row = row.len() < tokens.gap.len();
        let delimiters =
            count(if in_list { &tokens.gap } else { row }, b",;") + usize::from(is_first);
        if starts_row {
            check_column(tokens, 1)?;
        }
        if is_empty || delimiters > 1 && (in_list || !starts_row) {
            return Err(tokens.error(Cause::EmptyCell));
        }
        // A sheet's first column may be unused, and tabs may be alignment.
        match !in_list && if starts_row { delimiters > 0 } else { count(row, b"\t") > 1 } {
            true => self.raise(tokens, Cause::EmptyCell, tokens.start),
            false => Ok(()),
        }
    }

    /// Says whether a pair of quotes just before the latest token holds nothing.
    fn follow_quotes(&mut self, tokens: &mut Tokens) -> Result<bool> {
        if self.quoted.is_none() && count(&tokens.gap, b"\"") == 0 {
            return Ok(false);
        }
        if tokens.starts_row() || tokens.kind == Kind::End {
            let first_row = tokens.gap.split('\n').next().unwrap_or_default();
            let is_open = self.quoted.take().is_some() != (count(first_row, b"\"") % 2 == 1);
            // The first gap starts in a title, which may hold any quotes.
            if is_open && (self.run_span.is_some() || self.list.is_some()) {
                let place = tokens.gap_start;
                return Err(Cause::UnclosedQuote.at(tokens.window.spot(place, place)));
            }
        }
        let quotes = count(last_row(&tokens.gap), b"\"");
        let opened = quotes - usize::from(quotes > 0 && self.quoted.take().is_some());
        self.quoted = self.quoted.or((opened % 2 == 1).then_some(tokens.start));
        Ok(opened > 1)
    }

    /// Raises a doubt about the text from `start` to the end of the latest token.
    fn raise(&mut self, tokens: &mut Tokens, cause: Cause, start: Place) -> Result<()> {
        match self.doubt {
            Some(_) => Ok(()),
            None => self.defer(cause.at(tokens.window.spot(start, tokens.window.place))),
        }
    }

    fn defer(&mut self, doubt: Message) -> Result<()> {
        if !self.has_count {
            return Err(doubt);
        }
        self.doubt.get_or_insert(doubt);
        Ok(())
    }
}

/// Refuses a row of only `""`, which is how CSV writes an empty cell of a single column. It leaves
/// out the gap's first row, which ends a line, and its last `ignored` rows.
fn check_column(tokens: &Tokens, ignored: usize) -> Result<()> {
    let Some((_, rows)) = tokens.gap.split_once('\n') else { return Ok(()) };
    let mut rows = rows.rsplit('\n').enumerate().skip(ignored);
    let empty = rows.find(|(_, row)| row.contains('"') && !row.contains(DELIMITERS));
    empty.map_or(Ok(()), |(above, _)| {
        let line = tokens.start.line - above as u64;
        Err(Cause::EmptyCell.at(Spot { line, column: 1, ..Spot::default() }))
    })
}

/// The part of a gap that is on the line of the token after it.
fn last_row(gap: &str) -> &str {
    &gap[gap.bytes().rposition(|mark| mark == b'\n').map_or(0, |end| end + 1)..]
}

fn count(gap: &str, marks: &[u8]) -> usize {
    gap.bytes().filter(|mark| marks.contains(mark)).count()
}
