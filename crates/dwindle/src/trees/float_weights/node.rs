//! Eight float weights, and their sums.
//!
//! Every sum here is pairwise: neighbours first, then neighbouring pairs, then halves. Rounding
//! never reverses an order and adding zero is exact, so running sums in that form never fall, and
//! do not rise across a weight of zero.

use std::ops::Add;

use fearless_simd::{f64x4, prelude::*, u64x4};

use crate::trees::node::Node;

/// One cache line a node.
pub(super) const LANES: usize = 8;

pub(super) type Line = Node<f64, LANES>;

/// The sum of the weights before each lane: of one node, or of several side by side.
#[inline(always)]
fn starts<T: Copy + Add<Output = T>>(zero: T, [a, b, c, d, e, f, g, _]: [T; LANES]) -> [T; LANES] {
    let half = (a + b) + (c + d);
    [zero, a, a + b, a + b + c, half, half + e, half + (e + f), half + (e + f + g)]
}

impl Line {
    #[inline(always)]
    pub fn total(&self) -> f64 {
        self.half(0) + self.half(4)
    }

    /// The sums that are added in turn to the weight in `lane` to give the total: its neighbour,
    /// the other pair in its half, and the other half.
    #[inline(always)]
    pub fn siblings(&self, lane: usize) -> [f64; 3] {
        [self.0[lane ^ 1], self.pair(lane ^ 2), self.half(lane ^ 4)]
    }

    /// What the total would be with `weight` in `lane`, and zero in the later lanes.
    #[inline(always)]
    pub fn total_through(&self, lane: usize, weight: f64) -> f64 {
        // Multiply by zero or one, because choosing between floats compiles to a branch.
        let is_second = |part: usize| f64::from(lane & part != 0);
        weight
            + is_second(1) * self.0[lane & !1]
            + is_second(2) * self.pair(lane & 4)
            + is_second(4) * self.half(0)
    }

    /// The lane that covers `target`, and how far into it `target` lies. The total must be above
    /// zero, and then so is that lane's weight.
    #[inline(always)]
    pub fn find(&self, target: f64) -> (usize, f64) {
        let starts = starts(0.0, self.0);
        let lane = starts[1..].iter().filter(|start| start.to_bits() <= target.to_bits()).count();
        self.avoid_zero(lane, target - starts[lane % LANES])
    }

    /// Rounding during a descent can push a target to the node's total or past it, into trailing
    /// lanes of weight zero. Such a search takes the last positive weight, here and in every level
    /// below.
    #[inline(always)]
    fn avoid_zero(&self, lane: usize, rest: f64) -> (usize, f64) {
        if self.0[lane % LANES].to_bits() == 0 {
            (self.last_above_zero(), f64::INFINITY)
        } else {
            (lane, rest)
        }
    }

    #[cold]
    fn last_above_zero(&self) -> usize {
        self.0.iter().rposition(|&weight| weight > 0.0).expect("the total is above zero")
    }

    /// The sum of the pair that holds `lane`.
    #[inline(always)]
    fn pair(&self, lane: usize) -> f64 {
        self.0[lane & 6] + self.0[(lane & 6) + 1]
    }

    /// The sum of the half that holds `lane`.
    #[inline(always)]
    fn half(&self, lane: usize) -> f64 {
        self.pair(lane & 4) + self.pair((lane & 4) + 2)
    }
}

/// [`Line::find`] in four nodes at once, with one vector lane for each.
#[inline(always)]
pub(super) fn find_four<S: Simd>(
    simd: S,
    nodes: [&Line; 4],
    targets: [f64; 4],
) -> [(usize, f64); 4] {
    let (zero, targets) = (f64x4::splat(simd, 0.0), f64x4::load_array(simd, targets));
    let mut weights = [zero; LANES];
    for (lane, weights) in weights.iter_mut().enumerate() {
        *weights = f64x4::from_fn(simd, |at| nodes[at].0[lane]);
    }
    let (mut lanes, mut passed) = (u64x4::splat(simd, 0), zero);
    for &start in &starts(zero, weights)[1..] {
        let is_passed = start.simd_le(targets);
        (lanes, passed) = (is_passed.select(lanes + 1, lanes), is_passed.select(start, passed));
    }
    let rests = targets - passed;
    let mut found = [(0, 0.0); 4];
    for (at, found) in found.iter_mut().enumerate() {
        *found = nodes[at].avoid_zero(lanes[at] as usize, rests[at]);
    }
    found
}
