//! Edits that give reals and huge integers fewer digits.

use std::ops::ControlFlow::{self, Continue};

use num_bigint::{BigInt, BigUint, Sign};

use super::{FEW_VALUES, Shrinker, Taken, minimise};
use crate::syntax::Field;
use crate::tree::{self, Leaf, Node};

/// A huge integer is bisected only if it has at most so many bits, since each costs a run.
const FEW_BITS: u64 = 1024;

impl Shrinker<'_, '_> {
    /// A lower real is often a longer one, so each is lowered in whole steps first, then in tenths,
    /// and so on.
    pub(super) fn drop_decimals(&mut self, field: &Field) -> ControlFlow<()> {
        let group = |slot| slot == field.slot;
        for unit in (1..=field.kind.decimals()).rev().map(|dropped| 10_u64.pow(dropped)) {
            self.try_sizes(&group, |_, size| size / unit * unit)?;
            let len = self.values(&group).len();
            for at in (0..len).filter(|_| len <= FEW_VALUES) {
                let Some(value) = self.values(&group).get(at).copied() else { break };
                // The search includes the step above, in case only rounding up keeps the failure.
                minimise(value.unsigned_abs().div_ceil(unit) + 1, |steps| {
                    self.try_sizes(
                        &group,
                        |index, size| if index == at { steps * unit } else { size },
                    )
                })?;
            }
        }
        Continue(())
    }

    pub(super) fn lower_huge_integers(&mut self) -> ControlFlow<()> {
        let len = self.huge_integers().len();
        if len > 1 {
            self.try_huge(|_, _| BigInt::ZERO)?;
        }
        (0..len).filter(|_| len <= FEW_VALUES).try_for_each(|at| self.lower_huge(at))
    }

    /// Makes it positive, then drops its last bits, and then bisects.
    fn lower_huge(&mut self, at: usize) -> ControlFlow<()> {
        let parts = |shrinker: &mut Self| {
            shrinker.huge_integers().into_iter().nth(at).unwrap_or_default().into_parts()
        };
        let try_value = |shrinker: &mut Self, sign, size: &BigUint| {
            shrinker.try_huge(|index, old| {
                if index == at { BigInt::from_biguint(sign, size.clone()) } else { old }
            })
        };
        if let (Sign::Minus, size) = parts(self) {
            try_value(self, Sign::Plus, &size)?;
        }
        let (sign, size) = parts(self);
        minimise(size.bits(), |kept| try_value(self, sign, &(&size >> (size.bits() - kept))))?;

        let (mut low, mut high) = (BigUint::ZERO, parts(self).1);
        while low < high && high.bits() <= FEW_BITS {
            let middle = (&low + &high) >> 1;
            if try_value(self, sign, &middle)? { high = middle } else { low = middle + 1_u8 }
        }
        Continue(())
    }

    fn huge_integers(&mut self) -> Vec<BigInt> {
        let mut all = Vec::new();
        tree::visit(&mut self.nodes, &mut |leaf| {
            if let Leaf::Node(Node::Huge(_, value)) = leaf {
                all.push(value.clone());
            }
        });
        all
    }

    /// `change` is given each one's index too.
    fn try_huge(&mut self, change: impl Fn(usize, BigInt) -> BigInt) -> Taken {
        let mut index = 0;
        self.try_edit(None, |leaf| {
            if let Leaf::Node(Node::Huge(_, value)) = leaf {
                *value = change(index, std::mem::take(value));
                index += 1;
            }
        })
    }
}
