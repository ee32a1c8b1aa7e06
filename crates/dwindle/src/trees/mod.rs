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
mod range_min;
mod rank_set;
mod row;
mod sum_tree;
mod sums;
#[cfg(test)]
mod tests;
pub(crate) mod word;

pub use float_weights::{FloatWeights, WeightError};
pub(crate) use memory::{prefetch, prefetch_at};
pub use overflow::OverflowError;
pub use range_min::RangeMin;
pub use rank_set::{Members, RankSet};
pub use row::{Items, Row};
pub(crate) use sum_tree::SumTree;
pub use sums::{PrefixSums, SignedSums};
