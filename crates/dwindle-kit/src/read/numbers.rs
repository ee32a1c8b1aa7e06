//! The words of a text as numbers, with the remarks that they call for.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::fault::{self, Fault};
use super::gap::Gap;
use super::spelling::{Caveat, Whole};
use super::window::{Window, abridged};
use super::words::Words;
use super::{CountLimit, LONGEST_WORD, Remark, titles};
use crate::{Diagnostic, Spot};

type Utf8<'s> = DecodeReaderBytes<&'s mut dyn Read, Vec<u8>>;

pub struct Numbers<'a, 's> {
    words: Words<'a, Utf8<'s>>,
    /// Whether the latest word has yet to be taken.
    is_pending: bool,
    count: Option<usize>,
    remarks: &'a mut Vec<Remark>,
    warned_of: Vec<Caveat>,
}

pub struct Count {
    pub value: usize,
    pub spot: Spot,
}

impl<'s> Numbers<'_, 's> {
    /// Hands the numbers below any titles to `take`.
    pub fn read<T>(
        source: &'s mut dyn Read,
        expects_count: bool,
        remarks: &mut Vec<Remark>,
        take: impl FnOnce(&mut Numbers<'_, 's>) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let utf8 =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let mut window = Window::new(utf8);
        let outcome = titles::skip(&mut window).and_then(|titles| {
            remarks.extend(titles.as_ref().map(|titles| Remark::Note(titles.note())));

            let mut words = Words::new(&mut window, expects_count);
            let is_pending = words.advance(LONGEST_WORD)?;
            if !is_pending && !words.has_list() {
                return Err(if titles.is_some() { Fault::OnlyTitles } else { Fault::Empty }.into());
            }
            let mut numbers =
                Numbers { words, is_pending, count: None, remarks, warned_of: Vec::new() };
            let taken = take(&mut numbers)?;
            if numbers.words.is_bare() {
                let title = titles.and_then(|titles| titles.may_hold_a_value());
                let grid = numbers.words.has_seen_a_grid().then(fault::grid);
                numbers.remarks.extend(title.into_iter().chain(grid).map(Remark::Warning));
            } else if let (Some(titles), Some(count)) = (titles, numbers.bare_count()) {
                numbers.remarks.extend(titles.may_hold_the_count(count + 1).map(Remark::Warning));
            }
            Ok(taken)
        });
        window.confirm(outcome)
    }

    /// Takes the first number, if it is a count.
    pub fn count(&mut self, limit: CountLimit) -> Result<Option<Count>, Diagnostic> {
        if !self.words.is_counted() {
            return Ok(None);
        }
        let count = self.bounded(limit.most as u64, |word| Fault::CountTooLarge(word, limit))?;
        self.count = count.map(|count| count as usize);
        Ok(self.count.map(|value| Count { value, spot: self.spot() }))
    }

    pub fn value(&mut self, most: u64, name: &'static str) -> Result<Option<u64>, Diagnostic> {
        self.bounded(most, |word| Fault::TooLarge { word, name, most })
    }

    /// Straight after a value, takes as many more as the fast path can.
    pub fn plain_values(&mut self, most: u64, room: usize, values: &mut Vec<u64>) {
        self.words.plain_values(most, room, values);
    }

    /// The next number, if there is one: its plain digits, if it has at most `most`.
    pub fn digits(&mut self, most: usize) -> Result<Option<Option<String>>, Diagnostic> {
        self.next(most + LONGEST_WORD, |whole| whole.to_digits(most))
    }

    /// Where the latest number stands.
    pub fn spot(&mut self) -> Spot {
        self.words.spot()
    }

    /// The error for the latest number being one more than was announced, or than any list holds.
    pub fn too_many(&mut self, count: Option<Count>, limit: CountLimit) -> Diagnostic {
        if let Err(cause) = self.words.end_groups(Gap::Row) {
            return cause;
        }
        self.remarks.extend(self.words.surplus_doubt.take().map(Remark::Note));
        count.map_or(Fault::ListTooLong(limit), |count| Fault::TooMany(count.value)).at(self.spot())
    }

    pub fn too_few(&mut self, count: Count, found: usize) -> Diagnostic {
        self.remarks.extend(self.words.shortfall_doubt.take().map(Remark::Note));
        Fault::TooFew { announced: count.value, found }.at(count.spot)
    }

    pub fn warn_of_a_cycle(&mut self) {
        self.remarks.extend(self.words.look_like_a_cycle().then(fault::cycle).map(Remark::Warning));
    }

    /// The count, unless brackets show that it is none of the values.
    fn bare_count(&self) -> Option<usize> {
        self.count.filter(|_| !self.words.has_list())
    }

    fn bounded(
        &mut self,
        most: u64,
        too_large: impl FnOnce(String) -> Fault,
    ) -> Result<Option<u64>, Diagnostic> {
        match self.next(LONGEST_WORD, |whole| whole.to_u64().filter(|&value| value <= most))? {
            Some(None) => Err(too_large(self.shown_word()).at(self.spot())),
            value => Ok(value.flatten()),
        }
    }

    fn next<T>(
        &mut self,
        longest: usize,
        convert: impl FnOnce(&Whole) -> Option<T>,
    ) -> Result<Option<Option<T>>, Diagnostic> {
        if !std::mem::take(&mut self.is_pending) && !self.words.advance(longest)? {
            return Ok(None);
        }
        let word = self.words.word();
        if word.len() > longest && word.chars().count() > longest {
            return Err(Fault::WordTooLong(longest).at(self.spot()));
        }
        let (number, caveat) = match Whole::parse(word) {
            Ok(whole) => (convert(&whole), whole.caveat),
            Err(how) => return Err(Fault::Misspelt(self.shown_word(), how).at(self.spot())),
        };
        if let Some(caveat) = caveat.filter(|new| number.is_some() && !self.warned_of.contains(new))
        {
            self.warned_of.push(caveat);
            let warning = fault::caveat(&self.shown_word(), caveat).at(self.spot());
            self.remarks.push(Remark::Warning(warning));
        }
        Ok(Some(number))
    }

    fn shown_word(&self) -> String {
        abridged(self.words.word().chars())
    }
}
