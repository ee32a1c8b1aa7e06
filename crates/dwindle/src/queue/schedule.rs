//! A solved queue, and what can be read off it.

use super::{Departure, Waiting};
use crate::Permutation;

/// Everyone's departure from a line, made by [`schedule`](super::schedule()).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule<'a> {
    patience: &'a [u64],
    departures: Vec<Departure>,
    order: Permutation,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(patience: &'a [u64], departures: Vec<Departure>, order: Permutation) -> Self {
        Self { patience, departures, order }
    }

    /// Each person's departure, from the front of the line to the back.
    pub fn departures(&self) -> &[Departure] {
        &self.departures
    }

    /// The people, numbered from 0, in the order that they leave.
    pub fn order(&self) -> &Permutation {
        &self.order
    }

    /// [`order`](Self::order), without a copy.
    pub fn into_order(self) -> Permutation {
        self.order
    }

    /// Who is still in line at the end of `round`, front first. O(n) in all.
    ///
    /// ```
    /// let schedule = dwindle::queue::schedule(&[2, 2, 6, 4, 5])?;
    /// assert!(schedule.line_after(1).map(|waiting| waiting.patience).eq([1, 4, 1, 1]));
    /// # Ok::<(), dwindle::queue::Error>(())
    /// ```
    pub fn line_after(&self, round: u64) -> impl Iterator<Item = Waiting> {
        // If this saturates, it exceeds every patience, so nobody further back is still waiting.
        let mut loss = round;
        self.departures.iter().enumerate().filter_map(move |(person, departure)| {
            let waiting = (departure.round > round)
                .then(|| Waiting { person, patience: self.patience[person] - loss });
            loss = loss.saturating_add(round.min(departure.round.saturating_sub(1)));
            waiting
        })
    }

    /// A person's total loss against time, as the `(round, loss)` ends of its straight pieces: from
    /// `(0, 0)` to the round in which it reaches their patience. O(n).
    ///
    /// ```
    /// let schedule = dwindle::queue::schedule(&[2, 2, 6, 4, 5])?;
    /// assert_eq!(schedule.loss_curve(2), [(0, 0), (1, 2), (5, 6)]);
    /// # Ok::<(), dwindle::queue::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `person >= n`.
    #[track_caller]
    pub fn loss_curve(&self, person: usize) -> Vec<(u64, u64)> {
        let mut curve = vec![(0, 0)];
        let (mut round, mut loss, mut rank) = (0, 0, person as u64 + 1);
        let last_round = self.departures[person].round;
        let order = self.order.as_slice().iter().map(|&other| other as usize);
        for other in order.filter(|&other| other <= person) {
            let corner = match other == person {
                true => last_round,
                false => self.departures[other].round.saturating_sub(1),
            };
            if corner > round {
                (round, loss) = (corner, loss + (corner - round) * rank);
                curve.push((round, loss));
            }
            if other == person {
                break;
            }
            rank -= 1;
        }
        curve
    }
}
