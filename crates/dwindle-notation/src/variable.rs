//! The names in a description, and what each is for.

/// An index into a description's variables.
pub type Slot = usize;

/// A named number, array or word, a hidden length, or the position `i`.
pub struct Variable {
    /// As a user reads it. The hidden length of `s` is `|s|`.
    pub name: String,
    pub role: Role,
    /// Whether a later bound, length or condition depends on it.
    pub is_used: bool,
}

/// What a number is for, which decides the values that are worth trying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// It is the upper bound of others, as `n` is in `n:1e9; q{k:n}`.
    Ceiling,
    /// Its upper bound is another number.
    Index,
    /// As in `l:n r:l..n`.
    RangeStart,
    RangeEnd,
    /// It is not in the input: `i`, or the `a[i-1]` of a condition.
    Position,
    Length,
    /// The count of a repeat that has lengths of its own.
    Tests,
    Vertices,
    Edges,
}

impl Role {
    /// Whether the input's size follows from it.
    pub fn is_count(self) -> bool {
        matches!(self, Self::Length | Self::Tests | Self::Vertices | Self::Edges)
    }
}
