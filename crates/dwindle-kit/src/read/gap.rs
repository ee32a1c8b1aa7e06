//! What stands between two words.

use super::window::Place;

/// The strongest thing that stands between two words, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Only quotes and invisible characters.
    Unseen,
    /// One narrow space, as in `1 000`.
    TightSpace,
    /// One comma, as in `1,000`.
    TightComma,
    Space,
    Tab,
    Comma,
    Semicolon,
    Row,
}

/// What has passed since the last word.
#[derive(Clone, Copy)]
pub struct Between {
    strongest: Gap,
    visible_characters: usize,
    /// Whether a comma or semicolon, or a tab, has ended a cell that no value has followed.
    has_delimiter: bool,
    has_tab: bool,
    /// Where a cell was certainly empty, and where one may have been.
    pub hole: Option<Place>,
    pub possible_hole: Option<Place>,
}

impl Between {
    pub fn after(strongest: Gap) -> Self {
        Self {
            strongest,
            visible_characters: 0,
            has_delimiter: false,
            has_tab: false,
            hole: None,
            possible_hole: None,
        }
    }

    /// A bracket starts a cell as a comma does, so `[,2]` lacks a value.
    pub fn after_bracket() -> Self {
        Self { has_delimiter: true, ..Self::after(Gap::Row) }
    }

    /// Forgets the empty cells that pad a row. But `""` alone is how a column spells a hole.
    pub fn end_row(&mut self) {
        if self.strongest != Gap::Row || self.has_delimiter || self.has_tab {
            *self = Self::after(Gap::Row);
        }
    }

    pub fn add(&mut self, gap: Gap) {
        self.strongest = self.strongest.max(gap);
        self.visible_characters = self.visible_characters.saturating_add(1);
    }

    /// Tabs that start a row are indentation.
    pub fn add_tab(&mut self, place: Place) {
        if std::mem::replace(&mut self.has_tab, true) && self.strongest != Gap::Row {
            self.possible_hole.get_or_insert(place);
        }
        self.add(Gap::Tab);
    }

    /// Rows mean nothing inside brackets. Outside, a sheet's first column may simply be unused.
    pub fn add_delimiter(&mut self, gap: Gap, place: Place, in_list: bool) {
        if self.strongest == Gap::Row && !in_list {
            self.possible_hole.get_or_insert(place);
        } else if self.has_delimiter {
            self.hole.get_or_insert(place);
        }
        self.has_delimiter = true;
        self.add(gap);
    }

    pub fn gap(&self) -> Gap {
        match (self.strongest, self.visible_characters) {
            (Gap::Comma, 1) => Gap::TightComma,
            (Gap::TightSpace, 2..) => Gap::Space,
            (gap, _) => gap,
        }
    }
}
