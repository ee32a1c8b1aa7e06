//! Exact solvers for two problems of order, and the vector trees under them.
//!
//! | To | Use |
//! |---|---|
//! | find the order in which people give up on a line | [`queue`] |
//! | recover a permutation from its sums of earlier, smaller elements | [`restore`] |
//! | convert between Lehmer codes, inversion tables and ranks | [`codes`] |
//! | sum, search and update weights | [`PrefixSums`] |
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
pub use trees::{OverflowError, PrefixSums, RangeMin, RankSet};

/// Iterators over the trees.
pub mod iter {
    pub use crate::trees::{Members, Values, Weights};
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;

/// The most people in a queue, and the most elements in a permutation.
pub const MAX_LEN: usize = 1_000_000_000;
