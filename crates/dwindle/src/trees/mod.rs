//! Wide trees with a vector per node, and the kernels that they share with the solvers.
//!
//! Functions that take a `Simd` token are `#[inline(always)]`, as is everything they call on the
//! hot path: only code inlined into `dispatch!` is compiled for the chosen instruction set.

mod bounds;
mod memory;
pub(crate) mod node;
mod overflow;
mod prefix_sums;
mod range_min;
mod rank_set;
mod row;
mod sum_tree;
#[cfg(test)]
mod tests;
pub(crate) mod word;

pub(crate) use memory::{lanes, prefetch};
pub use overflow::OverflowError;
pub use prefix_sums::{PrefixSums, Weights};
pub use range_min::{RangeMin, Values};
pub use rank_set::{Members, RankSet};
pub(crate) use sum_tree::SumTree;

pub(crate) use crate::pages::{make_room, reserved, zeroed};
