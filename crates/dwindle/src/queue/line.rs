//! The online method: each person's departure, as they join.

use std::fmt;

use fearless_simd::{Level, Simd, dispatch};

use super::loss_tree::LossTree;
use super::{Departure, Error, check_person};
use crate::{Permutation, backend};

/// A line that people join before the first round, each learning at once when they will leave.
///
/// ```
/// use dwindle::queue::Line;
///
/// let mut line = Line::new();
/// assert_eq!(line.join(10)?.round, 10);
///
/// let second = line.join(7)?;
/// assert_eq!((second.round, second.rank), (4, 2));
/// assert_eq!(line.into_order().as_slice(), [1, 0]);
/// # Ok::<(), dwindle::queue::Error>(())
/// ```
#[derive(Clone)]
pub struct Line {
    /// Those who leave in round 0, and those who leave in round 1. They add to nobody's loss.
    /// Keeping them out of the tree stops small patience values from filling it with zeros.
    early: [Vec<u32>; 2],
    tree: LossTree,
    len: u32,
    level: Level,
}

impl Line {
    /// An empty line.
    pub fn new() -> Self {
        Self { early: Default::default(), tree: LossTree::new(), len: 0, level: backend::level() }
    }

    /// The number of people who have joined.
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether nobody has joined.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a person at the back, and says how they will leave. Amortised O(log n).
    ///
    /// # Errors
    ///
    /// If `patience` is above [`MAX_PATIENCE`](super::MAX_PATIENCE), or
    /// [`MAX_LEN`](crate::MAX_LEN) people have joined. The line is then unchanged.
    pub fn join(&mut self, patience: u64) -> Result<Departure, Error> {
        check_person(self.len(), patience)?;
        Ok(dispatch!(self.level, simd => self.insert(simd, patience)))
    }

    /// The people, numbered from 0, in the order that they leave. O(n).
    pub fn into_order(self) -> Permutation {
        let mut order = self.tree.into_latest_first();
        order.extend(self.early.iter().flatten().rev());
        order.reverse();
        Permutation::new_unchecked(order)
    }

    #[inline(always)]
    fn insert<S: Simd>(&mut self, simd: S, patience: u64) -> Departure {
        let person = self.len;
        self.len += 1;
        if patience == 0 {
            self.early[0].push(person);
            Departure { round: 0, rank: self.tree.first_rank() + self.early[1].len() as u32 }
        } else if patience <= self.tree.first_rank().into() {
            self.early[1].push(person);
            Departure { round: 1, rank: self.tree.first_rank() }
        } else {
            self.tree.insert(simd, person, patience)
        }
    }
}

impl Default for Line {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Line").field("len", &self.len).finish_non_exhaustive()
    }
}
