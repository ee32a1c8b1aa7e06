//! Edits that may make an input smaller: first fewer things, then lower values.
//!
//! Every search works up from the smallest candidate. When the failure is a time-out, the
//! candidates that pass are then the cheap ones.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Continue};

use super::edit::{self, Cut};
use super::input::{self, Node, Text};
use super::syntax::{Role, Slot};
use super::{Description, read};
use crate::Offer;

/// A count that is still above this is needed for its size, so it is only cut in a few pieces.
const LONG: i64 = 500;
const FEW_PIECES: i64 = 16;

/// Counts in later tests than this are cut only once the earlier tests are gone.
const FEW_OCCURRENCES: usize = 20;

/// Values are lowered one by one, and two by two, only if there are at most so many.
const FEW_VALUES: usize = 300;
const VERY_FEW_VALUES: usize = 12;

struct Shrinker<'a, 'b> {
    description: &'a Description,
    /// The last input that was taken.
    nodes: Vec<Node>,
    offer: &'a mut Offer<'b>,
}

/// Whether an edit was taken, or a break when it is time to stop.
type Taken = ControlFlow<(), bool>;

/// Which variables' values an edit is for.
type Group<'a> = &'a dyn Fn(Slot) -> bool;

/// One round of every edit.
pub fn input(description: &Description, input: &[u8], offer: &mut Offer) -> ControlFlow<()> {
    let Ok(nodes) = read::input(description, input) else { return Continue(()) };
    let mut shrinker = Shrinker { description, nodes, offer };
    let role = |slot: Slot| description.variables[slot].role;
    let slots = || 0..description.variables.len();
    for slot in slots().filter(|&slot| role(slot).is_count()) {
        for occurrence in 0..shrinker.values(&|own| own == slot).len().min(FEW_OCCURRENCES) {
            shrinker.cut_count(slot, occurrence)?;
        }
    }
    shrinker.cut_every_count()?;

    // The ends of edges only name vertices, so they are not lowered together.
    let is_value = |slot| !role(slot).is_count() && role(slot) != Role::Position;
    shrinker.lower_together(&is_value)?;
    for slot in slots().filter(|&slot| is_value(slot)) {
        shrinker.lower_together(&|own| own == slot)?;
    }
    shrinker.lower_equal_values(&is_value)?;
    shrinker.sort(&|slot| !role(slot).is_count())?;
    shrinker.lower_each(&|slot| !role(slot).is_count())?;
    shrinker.lower_pairs(&is_value)
}

impl Shrinker<'_, '_> {
    fn cut_count(&mut self, slot: Slot, occurrence: usize) -> ControlFlow<()> {
        let value = |shrinker: &mut Self| {
            shrinker.values(&|own| own == slot).get(occurrence).map_or(0, |&value| value.max(0))
        };
        self.cut(&value, Some((slot, occurrence)))
    }

    /// Keeps a start, or an end, and then drops ever smaller pieces. `value` gives the count.
    fn cut(
        &mut self,
        value: &dyn Fn(&mut Self) -> i64,
        count: Option<(Slot, usize)>,
    ) -> ControlFlow<()> {
        let cut = |start, len, renumbers| Cut { count, start, len, renumbers };
        for keeps_the_start in [true, false] {
            minimise(value(self) as u64, |kept| {
                let (kept, count) = (kept as i64, value(self));
                let cut = cut(if keeps_the_start { kept } else { 0 }, count - kept, true);
                // The count may be unable to go so low, and that must not pass for success.
                Continue(kept >= count || self.try_cut(cut)? && value(self) <= kept)
            })?;
        }
        let mut len = value(self) / 2;
        while len > 0 && value(self) <= LONG.max(len.saturating_mul(FEW_PIECES)) {
            let mut start = 0;
            while let count = value(self)
                && start < count
            {
                let len = len.min(count - start);
                if !self.try_cut(cut(start, len, true))? {
                    self.try_cut(cut(start, len, false))?;
                }
                start += if value(self) < count { 0 } else { len };
            }
            len /= 2;
        }
        Continue(())
    }

    /// For a failure that needs two counts to stay equal.
    fn cut_every_count(&mut self) -> ControlFlow<()> {
        let variables = &self.description.variables;
        let counts = |shrinker: &mut Self| shrinker.values(&|slot| variables[slot].role.is_count());
        let longest = |shrinker: &mut Self| counts(shrinker).into_iter().max().unwrap_or(0);
        if counts(self).len() < 2 {
            return Continue(());
        }
        self.cut(&longest, None)
    }

    /// Each of these keeps something of how the values relate: their order, ratios or differences.
    fn lower_together(&mut self, group: Group) -> ControlFlow<()> {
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

    fn lower_equal_values(&mut self, group: Group) -> ControlFlow<()> {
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

    fn sort(&mut self, group: Group) -> Taken {
        self.try_edit(None, &mut |slot, values| {
            if group(slot) {
                values.sort_unstable();
            }
        })
    }

    fn lower_each(&mut self, group: Group) -> ControlFlow<()> {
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
    fn lower_pairs(&mut self, group: Group) -> ControlFlow<()> {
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

    fn values(&mut self, group: Group) -> Vec<i64> {
        let mut all = Vec::new();
        input::visit(&self.description.items, &mut self.nodes, &mut |slot, values| {
            all.extend(values.iter().filter(|_| group(slot)))
        });
        all
    }

    /// Changes each value's distance from 0, and keeps its sign.
    fn try_sizes(&mut self, group: Group, change: impl Fn(usize, u64) -> u64) -> Taken {
        self.try_values(group, |index, value| {
            let size = change(index, value.unsigned_abs());
            let size = i128::from(size) * if value < 0 { -1 } else { 1 };
            size.clamp(i64::MIN.into(), i64::MAX.into()) as i64
        })
    }

    /// `change` is given each value's index in the group too.
    fn try_values(&mut self, group: Group, change: impl Fn(usize, i64) -> i64) -> Taken {
        let mut indices = 0..;
        self.try_edit(None, &mut |slot, values| {
            for (value, index) in values.iter_mut().filter(|_| group(slot)).zip(&mut indices) {
                *value = change(index, *value);
            }
        })
    }

    fn try_cut(&mut self, cut: Cut) -> Taken {
        self.try_edit(Some(cut), &mut |_, _| {})
    }

    fn try_edit(
        &mut self,
        cut: Option<Cut>,
        mut change: &mut dyn FnMut(Slot, &mut [i64]),
    ) -> Taken {
        let (items, mut nodes, mut text) =
            (&self.description.items, self.nodes.clone(), Text::default());
        input::visit(items, &mut nodes, &mut change);
        if edit::refit(self.description, &mut nodes, cut).is_none() {
            return Continue(false);
        }
        text.nodes(items, &nodes);
        let text = text.into_bytes();
        let Ok(nodes) = read::input(self.description, &text) else { return Continue(false) };
        let is_taken = (self.offer)(text)?;
        if is_taken {
            self.nodes = nodes;
        }
        Continue(is_taken)
    }
}

/// Looks for a low setting, below one that is known to work: by strides that double until one
/// works, and then by bisection.
fn minimise(mut works_at: u64, mut works: impl FnMut(u64) -> Taken) -> ControlFlow<()> {
    let (mut low, mut stride) = (0, 0_u64);
    while low < works_at {
        let setting = low + stride.min((works_at - low) / 2);
        match works(setting)? {
            true => works_at = setting,
            false => low = setting + 1,
        }
        stride = stride.saturating_mul(2).max(1);
    }
    Continue(())
}
