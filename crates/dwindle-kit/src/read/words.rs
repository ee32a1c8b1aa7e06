//! Cutting the data into words, with its cells, quotes and brackets checked on the way.

use std::io::Read;

use super::doubts::{Doubt, Doubts};
use super::fault::Fault;
use super::gap::{Between, Gap};
use super::plain;
use super::symbol::{Symbol, fold};
use super::window::{Place, Window};
use crate::{Diagnostic, Spot};

/// The words of the data, one at a time.
pub struct Words<'a, R> {
    window: &'a mut Window<R>,
    /// The latest word, folded to ASCII where it can be, and where it starts.
    word: String,
    start: Place,
    expects_count: bool,
    /// Whether the first word was a count.
    is_counted: bool,
    seen: Tried,
    between: Between,
    quote: Option<Quote>,
    list: List,
    doubts: Doubts,
    /// The first doubts that could explain too many values, and too few.
    pub surplus_doubt: Option<Diagnostic>,
    pub shortfall_doubt: Option<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tried {
    Nothing,
    Count,
    Values,
}

struct Quote {
    mark: char,
    start: Place,
    has_word: bool,
    holds_list: bool,
}

enum List {
    Absent,
    Open { closer: char, opener: Spot },
    Closed { closer: char },
}

impl<'a, R: Read> Words<'a, R> {
    pub fn new(window: &'a mut Window<R>, expects_count: bool) -> Self {
        Self {
            word: String::new(),
            start: window.place(),
            window,
            expects_count,
            is_counted: false,
            seen: Tried::Nothing,
            between: Between::after(Gap::Row),
            quote: None,
            list: List::Absent,
            doubts: Doubts::default(),
            surplus_doubt: None,
            shortfall_doubt: None,
        }
    }

    /// Moves to the next word, and says whether there is one. It reads no more than one character
    /// past `longest`.
    pub fn advance(&mut self, longest: usize) -> Result<bool, Diagnostic> {
        while let Some(character) = self.window.peek().map(fold) {
            let (symbol, place) = (Symbol::of(character), self.window.place());
            if symbol == Symbol::Letter {
                self.read_word(longest);
                return self.admit_word().map(|()| true);
            }
            if symbol == Symbol::LineEnd {
                self.end_row()?;
            }
            self.window.advance();
            self.pass(symbol, character, place)?;
        }
        self.end_row()?;
        self.end_groups(Gap::Row)?;
        match &self.list {
            List::Open { opener, .. } => Err(Fault::UnclosedBracket.at(opener.clone())),
            _ => Ok(false),
        }
    }

    pub fn word(&self) -> &str {
        &self.word
    }

    /// Where the latest word stands.
    pub fn spot(&mut self) -> Spot {
        self.window.spot_since(self.start)
    }

    pub fn is_counted(&self) -> bool {
        self.is_counted
    }

    pub fn has_list(&self) -> bool {
        !matches!(self.list, List::Absent)
    }

    /// Whether neither a count nor brackets vouch for which words are the values.
    pub fn is_bare(&self) -> bool {
        !self.is_counted && !self.has_list()
    }

    pub fn has_seen_a_grid(&self) -> bool {
        self.doubts.has_seen_a_grid()
    }

    /// Cycles are printed as `(1 3 2)` or `(1,3,2)`, and tuples as `(1, 3, 2)`.
    pub fn look_like_a_cycle(&self) -> bool {
        matches!(self.list, List::Closed { closer: ')' }) && !self.doubts.has_seen(&[Gap::Comma])
    }

    /// Straight after a value, takes as many more as the fast path can.
    pub fn plain_values(&mut self, most: u64, room: usize, values: &mut Vec<u64>) {
        if let (None, Some(blanks)) = (&self.quote, self.doubts.harmless_blanks()) {
            let (bytes, start) = self.window.bytes();
            let end = plain::scan(bytes, start, blanks, most, room, values);
            self.window.advance_to(end);
        }
    }

    /// Raises a doubt about the latest words if `gap` ends them and they could be one number.
    pub fn end_groups(&mut self, gap: Gap) -> Result<(), Diagnostic> {
        match self.doubts.end_groups(gap, self.has_list()) {
            Some((doubt, span)) => self.raise(doubt, span),
            None => Ok(()),
        }
    }

    fn read_word(&mut self, longest: usize) {
        let closing_quote = self.quote.as_ref().map(|quote| quote.mark);
        let is_part = |&character: &char| match Symbol::of(character) {
            Symbol::Letter => true,
            Symbol::Quote => Some(character) != closing_quote,
            _ => false,
        };
        self.start = self.window.place();
        self.word.clear();
        for _ in 0..=longest {
            let Some(character) = self.window.peek().map(fold).filter(is_part) else { break };
            self.word.push(character);
            self.window.advance();
        }
    }

    fn admit_word(&mut self) -> Result<(), Diagnostic> {
        let span = (self.start, self.window.place());
        // UTF-16 without its mark starts with what looks like a short word.
        if self.window.peek().is_some_and(|next| Symbol::of(next) == Symbol::Binary) {
            self.window.advance();
            return Err(Fault::Binary.at(self.window.spot_since(span.1)));
        }
        if matches!(self.list, List::Closed { .. }) {
            return Err(Fault::AfterList.at(self.spot()));
        }
        let is_count = self.seen == Tried::Nothing && self.expects_count && !self.has_list();
        self.is_counted |= is_count;
        self.seen = if is_count { Tried::Count } else { Tried::Values };

        let between = std::mem::replace(&mut self.between, Between::after(Gap::Unseen));
        if let Some(hole) = between.hole {
            return Err(Fault::EmptyCell.at(self.window.spot(hole, hole)));
        }
        if let Some(hole) = between.possible_hole {
            self.raise(Doubt::EmptyCell, (hole, hole))?;
        }
        self.end_groups(between.gap())?;
        if let Some(quote) = &mut self.quote
            && std::mem::replace(&mut quote.has_word, true)
            && !quote.holds_list
        {
            let start = quote.start;
            self.raise(Doubt::SharedQuotes, (start, span.1))?;
        }
        match self.doubts.admit(between.gap(), &self.word, span, self.has_list()) {
            Some(doubt) => self.raise(doubt, span),
            None => Ok(()),
        }
    }

    /// Refuses, unless a count can settle the doubt.
    fn raise(&mut self, doubt: Doubt, (start, end): (Place, Place)) -> Result<(), Diagnostic> {
        let mut describe = || Fault::Doubt(doubt).at(self.window.spot(start, end));
        let first = match doubt {
            _ if !self.is_counted => return Err(describe()),
            Doubt::Grouped { is_padded: true, .. } => return Err(describe()),
            // Every counted list with commas has these, so they explain nothing.
            Doubt::Table | Doubt::MixedSeparators => return Ok(()),
            Doubt::EmptyCell => &mut self.shortfall_doubt,
            _ => &mut self.surplus_doubt,
        };
        first.get_or_insert_with(describe);
        Ok(())
    }

    /// Takes in a character between words, which stood at `place`.
    fn pass(&mut self, symbol: Symbol, character: char, place: Place) -> Result<(), Diagnostic> {
        let in_list = self.has_list();
        match symbol {
            Symbol::Letter | Symbol::Invisible => {}
            Symbol::Space => self.between.add(Gap::Space),
            Symbol::NarrowSpace => self.between.add(Gap::TightSpace),
            Symbol::LineEnd => self.between.add(Gap::Row),
            Symbol::Tab if in_list => self.between.add(Gap::Space),
            Symbol::Tab => self.between.add_tab(place),
            Symbol::Comma => self.between.add_delimiter(Gap::Comma, place, in_list),
            Symbol::Semicolon => self.between.add_delimiter(Gap::Semicolon, place, in_list),
            Symbol::Quote => self.pass_quote(character, place)?,
            Symbol::Open(closer) => self.open_list(closer, place)?,
            Symbol::Close => match self.list {
                List::Open { closer, .. } if closer == character => {
                    self.list = List::Closed { closer }
                }
                _ => return Err(Fault::UnopenedBracket.at(self.window.spot_since(place))),
            },
            Symbol::EndMark => self.pass_end_mark(place)?,
            Symbol::Binary => return Err(Fault::Binary.at(self.window.spot_since(place))),
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Diagnostic> {
        if let Some(quote) = &self.quote {
            return Err(Fault::UnclosedQuote.at(self.window.spot_since(quote.start)));
        }
        if !self.has_list() {
            self.between.end_row();
        }
        Ok(())
    }

    fn pass_quote(&mut self, mark: char, place: Place) -> Result<(), Diagnostic> {
        self.between.add(Gap::Unseen);
        match self.quote.take() {
            None => {
                self.quote = Some(Quote { mark, start: place, has_word: false, holds_list: false });
            }
            Some(quote) if quote.mark != mark => {
                return Err(Fault::UnclosedQuote.at(self.window.spot_since(quote.start)));
            }
            Some(quote) if !quote.has_word && !quote.holds_list => {
                self.between.hole.get_or_insert(quote.start);
            }
            Some(_) => {}
        }
        Ok(())
    }

    fn open_list(&mut self, closer: char, place: Place) -> Result<(), Diagnostic> {
        let opener = self.window.spot_since(place);
        if self.has_list() || self.seen == Tried::Values {
            return Err(Fault::InnerBracket.at(opener));
        }
        if let Some(quote) = &mut self.quote {
            quote.holds_list = true;
        }
        self.list = List::Open { closer, opener };
        self.between = Between::after_bracket();
        Ok(())
    }

    /// Whatever follows the mark would be lost, so only padding may.
    fn pass_end_mark(&mut self, place: Place) -> Result<(), Diagnostic> {
        let mark = self.window.spot_since(place);
        while let Some(symbol) = self.window.peek().map(Symbol::of) {
            if !symbol.is_blank() && !matches!(symbol, Symbol::LineEnd | Symbol::EndMark) {
                return Err(Fault::EarlyEndMark.at(mark));
            }
            self.window.advance();
        }
        Ok(())
    }
}
