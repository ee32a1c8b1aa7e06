//! What the gaps say: that a cell is empty, or that the text could be other values than we read.
//!
//! A count settles most doubts, since the other reading would have another number of values.
//! Without one, the reader refuses rather than guess.

use super::gaps::Separator::{self, *};
use super::gaps::{self, Hole};
use super::messages::*;
use super::spelling::{could_be_grouped, stands_for_a_value};
use super::tokens::{Kind, LONGEST_WORD, NARROW_SPACE, Tokens};
use super::window::Place;
use crate::Diagnostic;

#[derive(Default)]
pub struct Doubts {
    pub is_counted: bool,
    /// The bracket that closes the list, and where the list opens.
    pub list: Option<(char, Place)>,
    /// The first token within the quotes that are open.
    pub quoted: Option<Place>,
    /// A bit for each separator seen between two words.
    seen: u8,
    /// The latest words that only tight separators part, as one might write a long number.
    run: String,
    run_span: Option<(Separator, Place, Place)>,
    /// The first doubts that could explain too many values, and too few.
    pub surplus: Option<Diagnostic>,
    pub shortfall: Option<Diagnostic>,
    pub blank_row: Option<Diagnostic>,
}

impl Doubts {
    /// Weighs the gap before the latest token, which follows a token of the kind `previous`.
    pub fn admit(&mut self, tokens: &mut Tokens, previous: Kind) -> Result<(), Diagnostic> {
        let (earlier, in_list) = (self.quoted, self.list.is_some());
        let has_empty_quotes = self.follow_quotes(tokens)?;
        if tokens.kind != Kind::Word {
            return Ok(());
        }
        let (start, end) = (tokens.start, tokens.window.place);
        let follows_bracket = matches!(previous, Kind::Open(_));
        match gaps::hole(&tokens.gap, in_list, follows_bracket) {
            hole if has_empty_quotes || hole == Some(Hole::Certain) => {
                return Err(tokens.blame(EMPTY_CELL));
            }
            Some(_) => self.raise(tokens, MAY_BE_EMPTY, start, end)?,
            None => {}
        }
        if previous == Kind::Word && start.line > tokens.gap_start.line + 1 {
            self.blank_row.get_or_insert_with(|| tokens.blame(BLANK_ROW));
        }

        let separator = if follows_bracket { Row } else { gaps::separator(&tokens.gap, in_list) };
        self.seen |= u8::from(self.run_span.is_some()) << separator as u8;
        if let (TightComma | TightSpace, Some(span)) = (separator, &mut self.run_span) {
            span.2 = end;
            if self.run.len() <= LONGEST_WORD {
                self.run.extend([&*tokens.gap, &tokens.word]);
            }
        } else {
            self.end_run(tokens, separator)?;
            self.run_span = Some((separator, start, end));
            self.run.clone_from(&tokens.word);
        }

        // Quotes may hold a whole list.
        let shared =
            earlier.filter(|_| self.quoted == earlier && self.list.map(|list| list.1) != earlier);
        let has_others = self.has_seen(&[TightSpace, Space, Tab, Semicolon]);
        let has_cells = self.has_seen(&[TightComma, Comma, Semicolon, Tab]);
        match (shared, separator) {
            (Some(first), _) => self.raise(tokens, SHARED_QUOTES, first, end),
            (_, Unseen) => self.raise(tokens, UNSEEN_GAP, start, end),
            _ if self.is_counted => Ok(()),
            _ if has_others && self.has_seen(&[TightComma]) => Err(tokens.blame(MIXED_SEPARATORS)),
            _ if has_cells && self.has_seen(&[Row]) && !in_list => Err(tokens.blame(TABLE)),
            _ => Ok(()),
        }
    }

    /// Raises a doubt if the words before a separator could be one number.
    pub fn end_run(&mut self, tokens: &mut Tokens, after: Separator) -> Result<(), Diagnostic> {
        let run = &self.run;
        let is_grouped = run.len() <= LONGEST_WORD && could_be_grouped(run);
        let Some((before, start, end)) = self.run_span.filter(|_| is_grouped) else {
            return Ok(());
        };
        let doubt = if run.contains(',') { GROUPING_COMMA } else { GROUPING_SPACE };
        if run.split([',', NARROW_SPACE]).any(|group| group.starts_with('0')) {
            // Not even a count makes two values of `1,000` believable.
            Err(Diagnostic::from(doubt).at(tokens.window.spot(start, end)))
        } else if doubt == GROUPING_COMMA && self.list.is_some() && (before, after) == (Row, Row) {
            // `[100,200,300]` is how programs print three values, and no way to write one.
            Ok(())
        } else {
            self.raise(tokens, doubt, start, end)
        }
    }

    pub fn has_seen(&self, any_of: &[Separator]) -> bool {
        any_of.iter().any(|&separator| self.seen >> separator as u8 & 1 == 1)
    }

    pub fn has_seen_only(&self, all_of: &[Separator]) -> bool {
        all_of.iter().fold(self.seen, |seen, &separator| seen & !(1 << separator as u8)) == 0
    }

    /// Says whether a pair of quotes just before the latest token holds nothing.
    fn follow_quotes(&mut self, tokens: &mut Tokens) -> Result<bool, Diagnostic> {
        let first_row = tokens.gap.split_once('\n').map_or(&*tokens.gap, |rows| rows.0);
        let is_open = self.quoted.is_some() != (gaps::count(first_row, b"\"") % 2 == 1);
        if tokens.starts_row() || tokens.kind == Kind::End {
            // The first gap starts in a title, which may hold any quotes.
            if is_open && (self.run_span.is_some() || self.list.is_some()) {
                let place = tokens.gap_start;
                return Err(Diagnostic::from(UNCLOSED_QUOTE).at(tokens.window.spot(place, place)));
            }
            self.quoted = None;
        }
        let quotes = gaps::count(gaps::last_row(&tokens.gap), b"\"");
        let opened = quotes - usize::from(quotes > 0 && self.quoted.take().is_some());
        self.quoted = self.quoted.or((opened % 2 == 1).then_some(tokens.start));
        Ok(opened > 1)
    }

    fn raise(
        &mut self,
        tokens: &mut Tokens,
        doubt: Message,
        start: Place,
        end: Place,
    ) -> Result<(), Diagnostic> {
        let first = if doubt == MAY_BE_EMPTY { &mut self.shortfall } else { &mut self.surplus };
        let first =
            first.get_or_insert_with(|| Diagnostic::from(doubt).at(tokens.window.spot(start, end)));
        if self.is_counted { Ok(()) } else { Err(first.clone()) }
    }
}

/// What a refused text is, by its start, if it is no list at all. Its first flaw would mislead.
pub fn other_form(head: &str) -> Option<Message> {
    let packed = head.split_whitespace().collect::<String>().replace('\'', "\"");
    if packed.contains(['[', '{', '\0']) {
        return (packed.contains("{\"") && packed.contains("\":")).then_some(OBJECT);
    }
    let rows = head.split(['\n', '\r']).map(|row| {
        let cells = row.split([',', ';', '\t']).map(|cell| cell.trim_matches([' ', '"']));
        cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>()
    });
    let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
    let first = rows.iter().position(|row| stands_for_a_value(row[0]));
    let (above, [row, next, ..]) = rows.split_at(first.unwrap_or(0)) else { return None };
    let has_header = above.last().is_some_and(|header| header.len() > 1);
    let is_one_number = !has_header && could_be_grouped(&row.join(","));
    (row.len() > 1 && row.len() == next.len() && !is_one_number).then_some(TABLE)
}
