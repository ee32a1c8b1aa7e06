//! Ranges of integers.

/// The least and the greatest value that something in an input may take.
pub type Ends = (i64, i64);

/// The values that a term may take, with both ends included.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ANYTHING: Self = Self { low: i128::MIN, high: i128::MAX };

    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    pub fn point(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self::new(value, value)
    }

    pub fn at_least(low: i128) -> Self {
        Self { low, ..Self::ANYTHING }
    }

    pub fn at_most(high: i128) -> Self {
        Self { high, ..Self::ANYTHING }
    }

    /// From `-magnitude` to `magnitude`.
    pub fn around_zero(magnitude: i128) -> Self {
        Self::new(magnitude.saturating_neg(), magnitude)
    }

    pub fn is_point(self) -> bool {
        self.low == self.high
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    /// How many values it holds.
    pub fn count(self) -> i128 {
        self.high.saturating_sub(self.low).saturating_add(1).max(0)
    }

    pub fn nonempty(self) -> Option<Self> {
        (self.low <= self.high).then_some(self)
    }

    pub fn intersect(self, other: Self) -> Option<Self> {
        Self::new(self.low.max(other.low), self.high.min(other.high)).nonempty()
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn negated(self) -> Self {
        Self::new(self.high.saturating_neg(), self.low.saturating_neg())
    }

    /// The absolute values of its values.
    pub fn magnitudes(self) -> Self {
        let negated = self.negated();
        Self::new(self.low.max(negated.low).max(0), self.high.max(negated.high))
    }

    /// Holds each sum of a value from both. An unbounded end stays unbounded.
    pub fn plus(self, other: Self) -> Self {
        let is_open = |end: i128| end.unsigned_abs() >= i128::MAX.unsigned_abs();
        let add = |one, other, open| match is_open(one) || is_open(other) {
            true => open,
            false => i128::saturating_add(one, other),
        };
        Self::new(add(self.low, other.low, i128::MIN), add(self.high, other.high, i128::MAX))
    }

    /// Cut down to 64 bits.
    pub fn ends(self) -> Ends {
        let clamp = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        (clamp(self.low), clamp(self.high))
    }
}

impl From<Ends> for Interval {
    fn from((low, high): Ends) -> Self {
        Self::new(low, high)
    }
}
