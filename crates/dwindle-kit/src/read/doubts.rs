//! Noticing text that could be read as other values than the ones we read.
//!
//! A count settles most doubts, since the other reading would have another number of values.
//! Without one, the reader refuses rather than guess.

use super::gap::Gap;
use super::plain::Blanks;
use super::spelling::split_digits;
use super::window::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// `1,200` may be one value. With a group like `000`, not even a count makes two believable.
    Grouped { by_commas: bool, is_padded: bool },
    /// In `2,0;3,0` the commas may be decimal marks.
    MixedSeparators,
    /// `"2,5"` is one cell.
    SharedQuotes,
    /// Two words that look like one.
    Unseen,
    /// Which column holds the values?
    Table,
    /// Two tabs, or a comma that starts a row, may be alignment or may be a missing value.
    EmptyCell,
}

/// Watches the words go by.
#[derive(Default)]
pub struct Doubts {
    /// A bit for each kind of gap seen between two words.
    gaps: u8,
    has_begun: bool,
    groups: Option<Groups>,
}

/// Words in a row that could, so far, be the groups of one number.
struct Groups {
    span: (Place, Place),
    starts_row: bool,
    by_commas: bool,
    is_padded: bool,
    first_len: usize,
    /// Three digits, or two as in India's `12,34,567`.
    middle_len: Option<usize>,
    last_len: Option<usize>,
}

impl Doubts {
    /// Notes a word and the gap before it, after [`end_groups`](Self::end_groups) has seen the gap.
    pub fn admit(
        &mut self,
        gap: Gap,
        word: &str,
        span: (Place, Place),
        in_list: bool,
    ) -> Option<Doubt> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        self.groups = match gap {
            Gap::TightComma | Gap::TightSpace if !is_first => {
                self.groups.take().and_then(|groups| groups.followed_by(gap, word, span.1))
            }
            _ => Groups::starting_with(word, span, is_first || gap == Gap::Row),
        };
        if is_first {
            return None;
        }
        self.gaps |= bits(&[gap]);
        let has_cells = self.has_seen(&[Gap::TightComma, Gap::Comma, Gap::Semicolon, Gap::Tab]);
        let has_others = self.has_seen(&[Gap::TightSpace, Gap::Space, Gap::Tab, Gap::Semicolon]);
        match gap {
            Gap::Unseen => Some(Doubt::Unseen),
            _ if has_others && self.has_seen(&[Gap::TightComma]) => Some(Doubt::MixedSeparators),
            _ if has_cells && self.has_seen(&[Gap::Row]) && !in_list => Some(Doubt::Table),
            _ => None,
        }
    }

    /// If `gap` ends words that could be one number, that doubt and where they stand.
    pub fn end_groups(&mut self, gap: Gap, in_list: bool) -> Option<(Doubt, (Place, Place))> {
        let groups = self.groups.take_if(|_| !matches!(gap, Gap::TightComma | Gap::TightSpace))?;
        let Groups { by_commas, is_padded, .. } = groups;
        // `[100,200,300]` is how programs print three values, and no way to write one.
        let is_list_row = in_list && by_commas && groups.starts_row && gap == Gap::Row;
        let is_doubtful = groups.last_len == Some(3) && (is_padded || !is_list_row);
        is_doubtful.then_some((Doubt::Grouped { by_commas, is_padded }, groups.span))
    }

    /// Whether words have stood both side by side and one under another.
    pub fn has_seen_a_grid(&self) -> bool {
        self.has_seen(&[Gap::Row]) && self.gaps != bits(&[Gap::Row])
    }

    /// The blanks that can part more plain values without changing anything here.
    pub fn harmless_blanks(&self) -> Option<Blanks> {
        let is_plain = self.gaps & !bits(&[Gap::Space, Gap::Row]) == 0;
        is_plain.then(|| Blanks::new(self.has_seen(&[Gap::Space]), self.has_seen(&[Gap::Row])))
    }

    pub fn has_seen(&self, any_of: &[Gap]) -> bool {
        self.gaps & bits(any_of) != 0
    }
}

fn bits(gaps: &[Gap]) -> u8 {
    gaps.iter().fold(0, |bits, &gap| bits | 1 << gap as u8)
}

impl Groups {
    fn starting_with(word: &str, span: (Place, Place), starts_row: bool) -> Option<Self> {
        let (digits, rest) = split_digits(word.strip_prefix('+').unwrap_or(word));
        let can_lead = (1..=3).contains(&digits.len()) && !digits.starts_with('0');
        (can_lead && rest.is_empty()).then_some(Self {
            span,
            starts_row,
            by_commas: false,
            is_padded: false,
            first_len: digits.len(),
            middle_len: None,
            last_len: None,
        })
    }

    fn followed_by(mut self, gap: Gap, word: &str, end: Place) -> Option<Self> {
        let (digits, rest) = split_digits(word);
        if let Some(len) = self.last_len.replace(digits.len())
            && (*self.middle_len.get_or_insert(len) != len || self.first_len > len)
        {
            return None;
        }
        self.span.1 = end;
        self.by_commas |= gap == Gap::TightComma;
        self.is_padded |= digits.starts_with('0');
        let is_group = matches!(digits.len(), 2 | 3) && (rest.is_empty() || rest.starts_with('.'));
        is_group.then_some(self)
    }
}
