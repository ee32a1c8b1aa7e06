//! Edits that may make an input smaller: first fewer things, then lower values.
//!
//! Every search works up from the smallest candidate. When the failure is a time-out, the
//! candidates that pass are then the cheap ones.

mod counts;
mod digits;
mod edit;
mod values;

use std::ops::ControlFlow::{self, Continue};

use self::edit::Cut;
use crate::read;
use crate::syntax::{self, Item, Syntax};
use crate::tree::{self, Leaf, Node};
use crate::variable::{Role, Slot};

/// A count is cut in its first so many tests. Later ones wait until the earlier tests are gone.
const FEW_OCCURRENCES: usize = 20;

/// Values are lowered one by one only if there are at most so many.
const FEW_VALUES: usize = 300;

/// Says whether the input is now the one to shrink further, or breaks when it is time to stop.
pub type Offer<'a> = dyn FnMut(Vec<u8>) -> ControlFlow<(), bool> + 'a;

struct Shrinker<'a, 'b> {
    syntax: &'a Syntax,
    /// The last input that was taken.
    nodes: Vec<Node<'a>>,
    offer: &'a mut Offer<'b>,
}

/// Whether an edit was taken, or a break when it is time to stop.
type Taken = ControlFlow<(), bool>;

/// Which variables' values an edit is for.
type Group<'a> = &'a dyn Fn(Slot) -> bool;

/// One round of every edit.
pub fn input(syntax: &Syntax, input: &[u8], offer: &mut Offer) -> ControlFlow<()> {
    let Ok(nodes) = read::tree(syntax, input) else { return Continue(()) };
    let mut shrinker = Shrinker { syntax, nodes, offer };
    let role = |slot: Slot| syntax.variables[slot].role;
    let slots = || 0..syntax.variables.len();
    for slot in slots().filter(|&slot| role(slot).is_count()) {
        for occurrence in 0..shrinker.values(&|own| own == slot).len().min(FEW_OCCURRENCES) {
            shrinker.cut_count(slot, occurrence)?;
        }
    }
    shrinker.cut_every_count()?;

    for field in syntax::walk(&syntax.items).filter_map(Item::field) {
        shrinker.drop_decimals(field)?;
    }
    shrinker.lower_huge_integers()?;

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

impl<'a> Shrinker<'a, '_> {
    fn values(&mut self, group: Group) -> Vec<i64> {
        let mut all = Vec::new();
        tree::visit(&mut self.nodes, &mut |leaf| {
            if let Some((_, values)) = slice(leaf).filter(|&(slot, _)| group(slot)) {
                all.extend_from_slice(values);
            }
        });
        all
    }

    /// Makes the edit, repairs what it breaks, and offers the result if it is valid.
    fn try_edit(&mut self, cut: Option<Cut>, mut change: impl FnMut(Leaf<'a, '_>)) -> Taken {
        let mut nodes = self.nodes.clone();
        tree::visit(&mut nodes, &mut change);
        if edit::refit(self.syntax, &mut nodes, cut).is_none() {
            return Continue(false);
        }
        let text = tree::write(&mut nodes);
        let Ok(nodes) = read::tree(self.syntax, &text) else { return Continue(false) };
        let is_taken = (self.offer)(text)?;
        if is_taken {
            self.nodes = nodes;
        }
        Continue(is_taken)
    }
}

/// The values of a number, an array or an edge. An edge's variable is the position in its graph.
fn slice<'b>(leaf: Leaf<'_, 'b>) -> Option<(Slot, &'b mut [i64])> {
    match leaf {
        Leaf::Node(node) => node.values().map(|(field, values)| (field.slot, values)),
        Leaf::Edge(repeat, edge) => Some((repeat.position, edge)),
    }
}

/// Searches for a low setting that works, below `works_at`. It tries strides that double from 0
/// until one works, and then bisects.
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
