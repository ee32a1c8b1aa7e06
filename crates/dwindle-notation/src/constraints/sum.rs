//! `sum`: a term's total over the rows of a repeat stays within a limit.
//!
//! It needs no repair, since shrinking lowers the total.

use crate::error::Span;
use crate::expression::{Expression, Interval, Known, Term};
use crate::kind;
use crate::variable::Slot;

pub const KEYWORD: &str = "sum";
pub const USAGE: &str = "`sum` follows a number, or a word or an array of any length, in a repeat: \
                         t{n:2e5 sum}, t{s[1..2e5]:[a-z] sum} or t{n,m:2e5 sum(n*m):2e5}";
pub const OBSTACLE: &str = "so many of these cannot stay within their sum";

#[derive(Clone)]
pub struct Sum {
    /// Its index among the description's totals.
    pub index: usize,
    /// As a user reads it, such as `n*m`.
    pub name: String,
    /// Never negative.
    pub term: Term,
    /// Of the term and the limit, if they are reals.
    pub decimals: u32,
    pub limit: Expression,
    /// The depth of the outermost repeat that it runs over.
    pub depth: usize,
    pub span: Span,
}

impl Sum {
    /// The values of `slot` with which this row takes at most an equal share of what is left, so
    /// that later rows fit. `rows_left` has a count for each open repeat.
    pub fn narrow(
        &self,
        slot: Slot,
        total: i128,
        rows_left: &[i128],
        known: &Known,
    ) -> Option<Interval> {
        let rows =
            rows_left[self.depth..].iter().fold(1, |rows: i128, &it| rows.saturating_mul(it));
        let share = self.limit.term.interval(known).high.saturating_sub(total).div_euclid(rows);
        self.term.narrow(Interval::at_most(share), slot, known)
    }

    /// Adds this row to the total.
    pub fn add(&self, total: &mut i128, known: &Known) {
        *total = total.saturating_add(self.term.interval(known).high);
    }

    pub fn fault(&self, total: i128, known: &Known) -> Option<String> {
        let (name, limit) = (&self.name, self.limit.term.interval(known).high);
        (total > limit).then(|| {
            let [total, limit] = [total, limit].map(|it| kind::decimal(it, self.decimals, false));
            format!("the sum of {name} must be at most {limit}, and here reaches {total}")
        })
    }
}
