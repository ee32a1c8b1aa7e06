//! How the intervals of many rows lie towards each other.

use fastrand::Rng;

use crate::expression::Ends;

#[derive(Clone, Copy)]
pub enum Layout {
    Disjoint,
    /// Each starts where the one before ends.
    Touching,
    /// Each lies strictly inside the one before.
    Nested,
    /// Each lies anywhere, and meets about a root of their number: the square root, taken so often.
    /// This fills the gap between short ranges, which seldom meet, and uniform ones, which mostly do.
    Scattered {
        square_roots: u32,
    },
}

impl Layout {
    /// In each, the end is at least `gap` past the start. If the bounds have room for fewer than
    /// `count`, the layout starts again.
    pub fn intervals(self, count: usize, bounds: Ends, gap: i64, random: &mut Rng) -> Vec<Ends> {
        let (low, width) = (i128::from(bounds.0), i128::from(bounds.1) - i128::from(bounds.0));
        let gap = i128::from(gap).clamp(0, width);
        let room = match self {
            Self::Disjoint => (width + 1) / (gap + 1),
            Self::Touching => width / gap.max(1),
            Self::Nested => (width - gap) / 2 + 1,
            Self::Scattered { .. } => count as i128,
        };
        let room = room.min(count as i128).max(1);
        let interval = |index: usize| {
            let index = index as i128 % room;
            let (start, end) = match self {
                Self::Disjoint => {
                    let [first, next] = [index, index + 1].map(|cut| (width + 1) * cut / room);
                    let start = random.i128(first..next - gap);
                    (start, random.i128(start + gap..next))
                }
                Self::Touching => (width * index / room, width * (index + 1) / room),
                Self::Nested => {
                    let inset = ((width - gap) / 2 + 1) * index / room;
                    (inset, width - inset)
                }
                Self::Scattered { square_roots } => {
                    let met = (0..square_roots).fold(room, |met, _| met.isqrt());
                    let len = gap + random.i128(0..=(width - gap) * met / room);
                    let start = random.i128(0..=width - len);
                    (start, start + len)
                }
            };
            ((low + start) as i64, (low + end) as i64)
        };
        (0..count).map(interval).collect()
    }
}
