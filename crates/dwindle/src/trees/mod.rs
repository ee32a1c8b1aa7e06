//! Wide trees with a vector per node, and the kernels that they share with the solvers.
//!
//! Functions that take a `Simd` token are `#[inline(always)]`, as is everything they call on the
//! hot path: only code inlined into `dispatch!` is compiled for the chosen instruction set.

mod batch;
mod bounds;
mod clone;
mod float_weights;
mod memory;
pub(crate) mod node;
mod overflow;
mod prefix_sums;
mod range_min;
mod rank_set;
mod row;
mod signed_sums;
mod sum_tree;
#[cfg(test)]
mod tests;
pub(crate) mod word;
mod wrapping_sums;

pub use float_weights::{FloatWeights, WeightError};
pub(crate) use memory::prefetch;
pub use overflow::OverflowError;
pub use prefix_sums::PrefixSums;
pub use range_min::RangeMin;
pub use rank_set::{IntoMembers, Members, RankSet};
pub use row::{Items, Values, Weights};
pub use signed_sums::SignedSums;
pub(crate) use sum_tree::SumTree;

pub(crate) use crate::pages::{reserved, zeroed};
