//! What the marks between two tokens amount to.

use self::Separator::*;
use super::tokens::{END_MARK, NARROW_SPACE};

/// Weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    /// Only quotes and invisible characters.
    Unseen,
    /// One narrow space or one comma, as in `1,000`.
    TightSpace,
    TightComma,
    Space,
    Tab,
    Comma,
    Semicolon,
    Row,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hole {
    Possible,
    Certain,
}

/// The strongest separator in a gap.
pub fn separator(gap: &str, in_list: bool) -> Separator {
    let of_mark = |mark| match mark {
        '"' | END_MARK => Unseen,
        NARROW_SPACE if gap.len() == 1 => TightSpace,
        ',' if gap.len() == 1 => TightComma,
        '\t' if !in_list => Tab,
        ',' => Comma,
        ';' => Semicolon,
        '\n' => Row,
        _ => Space,
    };
    gap.chars().map(of_mark).max().unwrap_or(Unseen)
}

/// Whether a gap holds an empty cell. A bracket starts a cell as a comma does, so `[,2]` has one.
pub fn hole(gap: &str, in_list: bool, follows_bracket: bool) -> Option<Hole> {
    let (mut rows, row) = (gap.rsplit('\n'), last_row(gap));
    // Empty cells may pad a row. But `""` alone is how a column spells a hole.
    rows.next_back();
    let mut unpadded = rows.skip(1).take_while(|row| !row.contains([',', ';', '\t']));
    let delimiters = count(if in_list { gap } else { row }, b",;") + usize::from(follows_bracket);
    match (in_list, row.len() < gap.len()) {
        (_, true) if unpadded.any(|row| row.contains('"')) => Some(Hole::Certain),
        // A sheet's first column may be unused, and tabs may be alignment.
        (false, true) => (delimiters > 0).then_some(Hole::Possible),
        _ if delimiters > 1 => Some(Hole::Certain),
        _ => (!in_list && count(row, b"\t") > 1).then_some(Hole::Possible),
    }
}

/// The part of a gap that is on the line of the token after it.
pub fn last_row(gap: &str) -> &str {
    &gap[gap.bytes().rposition(|mark| mark == b'\n').map_or(0, |end| end + 1)..]
}

pub fn count(gap: &str, marks: &[u8]) -> usize {
    gap.bytes().filter(|mark| marks.contains(mark)).count()
}
