//! What is known at some place in an input. Making, reading and shrinking each keep a scope.

mod ahead;
mod drafts;

use fastrand::Rng;
use num_bigint::BigInt;

pub use self::ahead::EMPTY;
pub use self::drafts::Halt;
use crate::expression::{Effort, Ends, Known};
use crate::graphs::Edge;
use crate::huge;
use crate::series::{Draft, Slots};
use crate::syntax::{Array, Field, Number, Repeat, Syntax};
use crate::variable::Variable;

pub struct Scope<'a> {
    pub variables: &'a [Variable],
    pub known: Known,
    pub effort: Effort,
    /// Of each sum, so far.
    pub totals: Vec<i128>,
    /// In each repeat that is open, with the current row.
    pub rows_left: Vec<i128>,
    /// For each variable, the value that its column has for this row, if it was made in advance.
    pub planned: Vec<Option<i64>>,
    /// The values of the current row, if a constraint compares whole rows. Keys compare as the
    /// rows do, value by value.
    pub key: Option<Vec<i64>>,
}

impl<'a> Scope<'a> {
    pub fn new(syntax: &'a Syntax) -> Self {
        let slots = syntax.variables.len();
        Self {
            variables: &syntax.variables,
            known: Known::new(slots),
            effort: Effort::default(),
            totals: vec![0; syntax.sums],
            rows_left: Vec::new(),
            planned: vec![None; slots],
            key: None,
        }
    }

    #[inline]
    pub fn record_number(&mut self, number: &Number, value: i64) {
        self.known.set(number.field.slot, value);
        for sum in &number.sums {
            sum.add(&mut self.totals[sum.index], &self.known);
        }
        self.extend_key(number.hidden.is_none().then_some(value));
    }

    pub fn record_array(&mut self, array: &Array, values: &[i64]) {
        if self.variables[array.field.slot].is_used {
            self.known.set_array(array.field.slot, values);
        }
        if array.field.kind.is_character() {
            self.extend_key(values.iter().copied().chain([END]));
        } else {
            self.extend_key(values.iter().flat_map(|&value| [MORE, value]).chain([END]));
        }
    }

    pub fn record_huge(&mut self, value: &BigInt) {
        self.extend_key(huge::key(value));
    }

    pub fn start_repeat(&mut self, repeat: &Repeat) {
        repeat.sums.iter().for_each(|&index| self.totals[index] = 0);
    }

    /// `index` counts from 0.
    #[inline]
    pub fn start_row(&mut self, repeat: &Repeat, index: usize, edge: Option<Edge>) {
        self.known.set(repeat.position, index as i64 + 1);
        if repeat.constraints.is_empty() {
            self.extend_key([MORE].into_iter().chain(edge.into_iter().flatten()));
        } else {
            self.key = Some(Vec::new());
        }
    }

    /// Gives the row's key, if the repeat compares its rows. `choice` is the row's alternative.
    #[inline]
    pub fn end_row(&mut self, repeat: &Repeat, choice: usize) -> Option<Vec<i64>> {
        let mut key = self.key.take_if(|_| !repeat.constraints.is_empty())?;
        key.push(choice as i64);
        Some(key)
    }

    pub fn end_repeat(&mut self) {
        self.extend_key([END]);
    }

    fn extend_key(&mut self, values: impl IntoIterator<Item = i64>) {
        if let Some(key) = &mut self.key {
            key.extend(values);
        }
    }

    pub fn draft<'b>(
        &'b mut self,
        field: &'b Field,
        slots: Slots<'b>,
        ends: Vec<Ends>,
        random: &'b mut Rng,
    ) -> Draft<'b> {
        let Self { known, effort, .. } = self;
        Draft {
            values: Vec::new(),
            ends,
            conditions: &field.conditions,
            slots,
            known,
            effort,
            random,
        }
    }
}

/// In a key, these stand before each entry of a list and after the last. So a list comes before
/// any longer one that starts with it. `END` is also less than any character.
const MORE: i64 = 0;
const END: i64 = -1;
