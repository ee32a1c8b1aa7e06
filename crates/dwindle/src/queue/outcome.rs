//! The departures that the fast method records.

use super::Departure;
use crate::pages::{reserved, zeroed};
use crate::{Permutation, codes};

/// Those who have left, in order.
pub(super) struct Outcome {
    order: Vec<u32>,
    /// Their rounds, in the same order, if the caller wants them.
    rounds: Option<Vec<u64>>,
}

impl Outcome {
    pub fn order_only(people: usize) -> Self {
        Self { order: reserved(people), rounds: None }
    }

    pub fn with_rounds(people: usize) -> Self {
        Self { order: reserved(people), rounds: Some(reserved(people)) }
    }

    pub fn keeps_rounds(&self) -> bool {
        self.rounds.is_some()
    }

    #[inline(always)]
    pub fn push(&mut self, person: u32, round: u64) {
        self.extend([person], [round]);
    }

    #[inline(always)]
    pub fn extend(
        &mut self,
        people: impl IntoIterator<Item = u32>,
        their_rounds: impl IntoIterator<Item = u64>,
    ) {
        self.order.extend(people);
        if let Some(rounds) = &mut self.rounds {
            rounds.extend(their_rounds);
        }
    }

    /// The order, once everyone has left.
    pub fn into_order(self) -> Permutation {
        Permutation::new_unchecked(self.order)
    }

    /// The order, and each person's departure.
    pub fn into_departures(mut self) -> (Permutation, Vec<Departure>) {
        let (rounds, order) = (self.rounds.take().expect("rounds were kept"), self.into_order());
        let mut departures = zeroed(order.len());
        // The rank counts those ahead who leave later, which is the Lehmer code of the order.
        for ((&person, round), ahead) in
            order.as_slice().iter().zip(rounds).zip(codes::lehmer(&order))
        {
            departures[person as usize] = Departure { round, rank: ahead + 1 };
        }
        (order, departures)
    }
}
