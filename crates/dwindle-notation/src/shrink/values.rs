//! Edits that bring values nearer to 0.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Continue};

use super::{FEW_VALUES, Group, Shrinker, Taken, minimise, slice};
use crate::variable::Slot;

/// Values are lowered two by two only if there are at most so many.
const VERY_FEW_VALUES: usize = 12;

impl Shrinker<'_, '_> {
    /// Lowers all the values at once, in ways that keep their order, ratios or differences.
    pub(super) fn lower_together(&mut self, group: Group) -> ControlFlow<()> {
        let sizes = |shrinker: &mut Self| {
            shrinker.values(group).into_iter().map(i64::unsigned_abs).collect::<BTreeSet<_>>()
        };
        let ranked: Vec<_> = sizes(self).into_iter().filter(|&size| size > 0).collect();
        if ranked.is_empty() {
            return Continue(());
        }
        self.try_sizes(group, |_, size| {
            ranked.binary_search(&size).map_or(0, |rank| rank as u64 + 1)
        })?;

        minimise(sizes(self).last().map_or(0, |&size| size), |ceiling| {
            self.try_sizes(group, |_, size| size.min(ceiling))
        })?;
        while let before = sizes(self)
            && self.try_sizes(group, |_, size| size.div_ceil(2))?
            && sizes(self).last() < before.last()
        {}
        let before = self.values(group);
        let least = before.iter().map(|value| value.unsigned_abs()).min().unwrap_or(0);
        minimise(least, |floor| {
            self.try_sizes(group, |index, size| {
                before.get(index).map_or(size, |value| value.unsigned_abs() - (least - floor))
            })
        })
    }

    pub(super) fn lower_equal_values(&mut self, group: Group) -> ControlFlow<()> {
        let before = self.values(group);
        let is_repeated =
            |&&value: &&i64| before.iter().filter(|&&other| other == value).count() > 1;
        let repeated: BTreeSet<_> =
            before.iter().filter(|_| before.len() <= FEW_VALUES).filter(is_repeated).collect();
        for &value in repeated {
            minimise(value.unsigned_abs(), |lower| {
                let is_equal = |index| before.get(index) == Some(&value);
                self.try_sizes(group, |index, size| if is_equal(index) { lower } else { size })
            })?;
        }
        Continue(())
    }

    pub(super) fn sort(&mut self, group: Group) -> Taken {
        self.try_slices(|slot, values| {
            if group(slot) {
                values.sort_unstable();
            }
        })
    }

    pub(super) fn lower_each(&mut self, group: Group) -> ControlFlow<()> {
        let len = self.values(group).len();
        for at in (0..len).filter(|_| len <= FEW_VALUES) {
            let Some(&value) = self.values(group).get(at) else { break };
            if value < 0 {
                let positive = value.saturating_abs();
                self.try_values(group, |index, value| if index == at { positive } else { value })?;
            }
            minimise(value.unsigned_abs(), |lower| {
                self.try_sizes(group, |index, size| if index == at { lower } else { size })
            })?;
        }
        Continue(())
    }

    /// For a failure that needs a difference or a sum of two values to stay the same.
    pub(super) fn lower_pairs(&mut self, group: Group) -> ControlFlow<()> {
        let len = self.values(group).len();
        let seconds = (0..len).filter(|_| len <= VERY_FEW_VALUES);
        let pairs = seconds.flat_map(|second| (0..second).map(move |first| (first, second)));
        for ((first, second), keeps_the_sum) in pairs.flat_map(|it| [(it, false), (it, true)]) {
            let sizes: Vec<_> = self.values(group).into_iter().map(i64::unsigned_abs).collect();
            let Some((&one, &other)) = sizes.get(first).zip(sizes.get(second)) else { break };
            let most = if keeps_the_sum { one } else { one.min(other) };
            let mut try_step = |step: u64| {
                let moved = if keeps_the_sum { other.saturating_add(step) } else { other - step };
                self.try_sizes(group, |index, size| match index {
                    _ if index == first => one - step,
                    _ if index == second => moved,
                    _ => size,
                })
            };
            // A whole search is worth its runs only if the least step works.
            if most > 1 && try_step(1)? {
                minimise(most - 1, |left| try_step(most - left))?;
            }
        }
        Continue(())
    }

    /// Changes each value's distance from 0, and keeps its sign.
    pub(super) fn try_sizes(&mut self, group: Group, change: impl Fn(usize, u64) -> u64) -> Taken {
        self.try_values(group, |index, value| {
            let size = change(index, value.unsigned_abs());
            let size = i128::from(size) * if value < 0 { -1 } else { 1 };
            size.clamp(i64::MIN.into(), i64::MAX.into()) as i64
        })
    }

    /// `change` is given each value's index in the group too.
    fn try_values(&mut self, group: Group, change: impl Fn(usize, i64) -> i64) -> Taken {
        let mut indices = 0..;
        self.try_slices(|slot, values| {
            for (value, index) in values.iter_mut().filter(|_| group(slot)).zip(&mut indices) {
                *value = change(index, *value);
            }
        })
    }

    fn try_slices(&mut self, mut change: impl FnMut(Slot, &mut [i64])) -> Taken {
        self.try_edit(None, |leaf| {
            slice(leaf).into_iter().for_each(|(slot, values)| change(slot, values))
        })
    }
}
