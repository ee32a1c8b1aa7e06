//! `sum` and `sum(term):limit`.

use super::Parser;
use crate::constraints::sum::{self, Sum};
use crate::error::{Result, Span, refuse};
use crate::expression::{Expression, Term};
use crate::kind::Kind;
use crate::syntax::{Field, Item, Number};

impl Parser<'_> {
    /// `sum` alone: each number and each free length of the group stays within its upper bound.
    pub(super) fn sum_of_each(&mut self, group: &mut [Item], start: usize) -> Result<()> {
        let (span, before) = (start..self.scanner.at, self.sums);
        if let [.., Item::Repeat(words)] = group
            && let [Item::Number(length), _] = &mut words.alternatives[0][..]
            && !length.field.bounds.high.term.mentions(words.position)
        {
            self.repeats.push(std::mem::take(&mut words.sums));
            let added = self.own_sum(length, &span);
            words.sums = self.repeats.pop().unwrap_or_default();
            return added;
        }
        for item in group {
            match item {
                Item::Number(number) if !matches!(number.field.kind, Kind::Word(_)) => {
                    self.own_sum(number, &span)?
                }
                _ => {}
            }
        }
        if self.sums == before {
            let help = format!("{}. For the sum of an array's values, use --map", sum::USAGE);
            return refuse(span, "there is no number or free length here to sum", help);
        }
        Ok(())
    }

    fn own_sum(&mut self, number: &mut Number, keyword: &Span) -> Result<()> {
        let Field { slot, bounds, kind, .. } = &number.field;
        let (name, limit) = (self.variables[*slot].name.clone(), bounds.high.clone());
        let (index, depth) = self.open_sum(&limit, keyword)?;
        let (term, span, decimals) = (Term::Variable(*slot), bounds.span.clone(), kind.decimals());
        number.sums.push(Sum { index, name, term, decimals, limit, depth, span });
        Ok(())
    }

    /// What follows `sum(`. It belongs to the last number of the group that it mentions.
    pub(super) fn sum_of_term(&mut self, group: &mut [Item], start: usize) -> Result<()> {
        let Expression { term, span: written } = self.count()?;
        self.scanner.expect(")", sum::USAGE)?;
        self.scanner.expect(":", sum::USAGE)?;
        let limit = self.count()?;
        let span = start..self.scanner.at;
        let owner = group.iter_mut().rev().find_map(|item| match item {
            Item::Number(number) if term.mentions(number.field.slot) => Some(number),
            _ => None,
        });
        let Some(number) = owner else {
            let help = "put it right after the last number that it mentions";
            return refuse(span, "this sum is not about the values before it", help);
        };
        let (index, depth) = self.open_sum(&limit, &span)?;
        let name = self.text[written].into();
        number.sums.push(Sum { index, name, term, decimals: 0, limit, depth, span });
        Ok(())
    }

    /// A new sum's index and depth. It runs over the repeats in which its limit stays the same.
    fn open_sum(&mut self, limit: &Expression, span: &Span) -> Result<(usize, usize)> {
        let names = self.names.iter().filter(|name| limit.term.mentions(name.slot));
        let depth = names.map(|name| name.depth).max().unwrap_or(0);
        let Some(sums) = self.repeats.get_mut(depth) else {
            let why = "`sum` needs a repeat, throughout which the upper bound stays the same";
            return refuse(span.clone(), why, "write it as in t:1e4; t{n:2e5 sum; a[n]:1e9}");
        };
        sums.push(self.sums);
        self.sums += 1;
        Ok((self.sums - 1, depth))
    }
}
