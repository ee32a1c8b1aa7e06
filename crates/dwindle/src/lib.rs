//! Exact solvers for two problems of order, and the vector trees under them.
//!
//! | To | Use |
//! |---|---|
//! | find the order in which people give up on a line | [`queue`] |
//! | recover a permutation from its sums of earlier, smaller elements | [`restore`] |
//! | convert between Lehmer codes, inversion tables and ranks | [`codes`] |
//! | sum, search and update weights | [`PrefixSums`] |
//! | sum and update values of either sign | [`SignedSums`] |
//! | sample by float weights that change | [`FloatWeights`] |
//! | rank and select in a changing set | [`RankSet`] |
//! | add to ranges and find their minima | [`RangeMin`] |
//!
//! ```
//! let order = dwindle::queue::solve(&[2, 2, 6, 4, 5])?;
//! assert!(order.one_based().eq([2, 1, 4, 5, 3]));
//!
//! let hidden = dwindle::restore::solve(&[0, 1, 1, 1, 10])?;
//! assert!(hidden.one_based().eq([1, 4, 3, 2, 5]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Positions and people are numbered from 0, and error messages count from 1, as their readers do.
//! The instruction set is chosen at run time: see [`Backend`].
//!
//! # Batches
//!
//! Once a tree has left the cache, a call spends most of its time waiting for memory. The methods
//! that end in `_many` take a slice of queries and wait for many of them at once. A few dozen queries
//! get most of the gain. They answer as the single calls would, in order, into a buffer of the
//! caller's, and a batch of updates that is refused changes nothing.
//!
//! ```
//! let mut weights = dwindle::PrefixSums::from([5, 0, 2, 7]);
//! weights.add_many(&[(1, 3), (3, 1)])?;
//!
//! let mut found = [None; 3];
//! weights.search_many(&[0, 9, 18], &mut found);
//! assert_eq!(found, [Some((0, 0)), Some((2, 1)), None]);
//!
//! assert!(weights.add_many(&[(0, 1), (1, u64::MAX)]).is_err());
//! assert!(weights.iter().eq([5, 3, 2, 8]));
//! # Ok::<(), dwindle::OverflowError>(())
//! ```
//!
//! The cargo feature `rank` adds `codes::Rank`, and with it a big-integer dependency.

mod backend;
pub mod codes;
#[doc(hidden)]
pub mod pages;
mod permutation;
pub mod queue;
pub mod restore;
#[cfg(test)]
mod testing;
mod trees;

pub use backend::{Backend, BackendError};
pub use permutation::{Permutation, PermutationError};
pub use trees::{
    FloatWeights, OverflowError, PrefixSums, RangeMin, RankSet, SignedSums, WeightError,
};

/// Iterators over the trees.
pub mod iter {
    pub use crate::trees::{IntoMembers, Items, Members};
    use crate::{PrefixSums, RangeMin};

    /// The iterator of [`PrefixSums::iter`].
    pub type Weights<'a> = Items<&'a PrefixSums>;

    /// The iterator of [`RangeMin::iter`].
    pub type Values<'a> = Items<&'a RangeMin>;
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;

/// The most people in a queue, and the most elements in a permutation.
pub const MAX_LEN: usize = 1_000_000_000;
