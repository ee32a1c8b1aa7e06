//! The row of sums modulo 2^64 under `PrefixSums` and `SignedSums`.

use std::ops::RangeBounds;

use fearless_simd::{Level, dispatch};

use super::batch::{check_buffer, check_indices, looking_ahead};
use super::bounds::{check_index, resolve};
use super::clone::impl_clone;
use super::{OverflowError, SumTree};
use crate::backend;

/// A growable row of numbers whose sums wrap. Its owner refuses the updates that would make them.
pub(super) struct WrappingSums {
    tree: SumTree<u64>,
    len: usize,
    total: u64,
    level: Level,
}

impl_clone!(WrappingSums { tree, len, total, level });

impl WrappingSums {
    pub fn new(numbers: impl Iterator<Item = u64>) -> Self {
        let (mut len, mut total) = (0, 0_u64);
        let tree = SumTree::new(numbers.inspect(|&number| {
            len += 1;
            total = total.wrapping_add(number);
        }));
        Self { tree, len, total, level: backend::level() }
    }

    #[inline]
    pub fn tree(&self) -> &SumTree<u64> {
        &self.tree
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn total(&self) -> u64 {
        self.total
    }

    #[inline]
    #[track_caller]
    pub fn get(&self, index: usize) -> u64 {
        check_index(index, self.len);
        self.tree.get(index, self.total)
    }

    #[inline(always)]
    #[track_caller]
    pub fn prefix_sum(&self, end: usize) -> u64 {
        if end < self.len {
            return self.tree.sum_before(end);
        }
        resolve(..end, self.len);
        self.total
    }

    #[inline(always)]
    #[track_caller]
    pub fn sum(&self, range: impl RangeBounds<usize>) -> u64 {
        let range = resolve(range, self.len);
        if range.end < self.len {
            return self.tree.sum_between(range.start, range.end);
        }
        self.total.wrapping_sub(self.prefix_sum(range.start))
    }

    #[inline]
    pub fn add(&mut self, index: usize, delta: u64) {
        self.total = self.total.wrapping_add(delta);
        dispatch!(self.level, simd => self.tree.add(simd, index, delta));
    }

    pub fn push(&mut self, number: u64) {
        if self.len == self.tree.slots() {
            self.tree.grow(self.total);
        }
        self.add(self.len, number);
        self.len += 1;
    }

    pub fn pop(&mut self) -> Option<u64> {
        let last = self.len.checked_sub(1)?;
        let number = self.get(last);
        self.add(last, number.wrapping_neg());
        self.len = last;
        Some(number)
    }

    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            (self.total, self.len) = (self.prefix_sum(len), len);
            self.tree.truncate(len);
        }
    }

    #[track_caller]
    pub fn prefix_sum_many<T>(&self, ends: &[usize], sums: &mut [T], convert: impl Fn(u64) -> T) {
        check_buffer(ends, sums);
        for (now, ahead) in looking_ahead(ends) {
            if let Some(end) = ahead {
                self.tree.prefetch_sum(end);
            }
            if let Some((at, end)) = now {
                sums[at] = convert(self.prefix_sum(end));
            }
        }
    }

    /// Adds each `(index, delta)`.
    pub fn add_many(&mut self, updates: &[(usize, u64)]) {
        self.total =
            updates.iter().fold(self.total, |total, &(_, delta)| total.wrapping_add(delta));
        dispatch!(self.level, simd => self.tree.add_many(simd, updates));
    }

    /// Makes each `(index, operand)` update in turn, or none. `delta_for` gives what to add to a
    /// number, or refuses, given that number, the operand and the total.
    #[track_caller]
    pub fn update_many<T: Copy>(
        &mut self,
        updates: &[(usize, T)],
        mut delta_for: impl FnMut(u64, T, u64) -> Result<u64, OverflowError>,
    ) -> Result<(), OverflowError> {
        check_indices(updates, self.len);
        let mut undo = Vec::with_capacity(updates.len());
        let outcome = dispatch!(self.level, simd => {
            for (now, ahead) in looking_ahead(updates) {
                if let Some((index, _)) = ahead {
                    self.tree.prefetch(index);
                }
                if let Some((_, (index, operand))) = now {
                    let delta = delta_for(self.tree.get(index, self.total), operand, self.total)?;
                    self.total = self.total.wrapping_add(delta);
                    self.tree.add(simd, index, delta);
                    undo.push((index, delta.wrapping_neg()));
                }
            }
            Ok(())
        });
        outcome.inspect_err(|_| self.add_many(&undo))
    }
}
