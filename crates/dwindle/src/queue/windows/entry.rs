//! A person on a list, and how the others weigh on them.
//!
//! If those ahead leave in the rounds d, a person's own round is the greatest T with
//!
//! ```text
//! T + Σ min(T, d) ≤ patience + the number of people ahead
//! ```
//!
//! which is the loss formula moved on by one round. The right side is their *credit*. Someone ahead
//! who is known to leave by T takes d from the credit, and anyone else costs T.

/// Someone on a list, with all who had left when it was drawn up taken out of the line.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// Below 2^63 + 2^30.
    pub credit: u64,
    /// One, plus the number of people ahead who had not left, on this list or not.
    pub rank: u32,
    /// Their place on the list that this one was drawn from.
    pub source: u32,
}

impl Entry {
    /// The entry with `gone` out of the line too.
    #[inline(always)]
    pub fn without(self, gone: Gone) -> Self {
        Self { credit: self.credit - gone.rounds, rank: self.rank - gone.people, ..self }
    }

    /// Their round if nobody ahead leaves first. Anyone who does can only make it later.
    #[inline(always)]
    pub fn earliest_round(self) -> u64 {
        self.credit / u64::from(self.rank)
    }
}

/// What a list is made of. The first list is the caller's patience, which spares a copy.
pub(super) trait Listed: Copy {
    fn entry(self, place: u32) -> Entry;
}

impl Listed for u64 {
    /// No patience weighs on those behind just as a patience of 1 does.
    #[inline(always)]
    fn entry(self, place: u32) -> Entry {
        Entry { credit: self.max(1) + u64::from(place), rank: place + 1, source: place }
    }
}

impl Listed for Entry {
    #[inline(always)]
    fn entry(self, place: u32) -> Entry {
        Entry { source: place, ..self }
    }
}

/// Some people on a list who have left.
#[derive(Clone, Copy, Default)]
pub(super) struct Gone {
    pub people: u32,
    /// The sum of their rounds. It fits in the credit of anyone behind who is still waiting, so it
    /// wraps only where there is no such person.
    pub rounds: u64,
}

impl Gone {
    #[inline(always)]
    pub fn and(self, others: Self) -> Self {
        Self {
            people: self.people + others.people,
            rounds: self.rounds.wrapping_add(others.rounds),
        }
    }
}
