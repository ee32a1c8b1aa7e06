//! `sum` and `sum(term):limit`.

use super::{Parser, advice};
use crate::constraints::sum::{self, Sum};
use crate::error::{Result, Span, refuse};
use crate::expression::{Expression, Term};
use crate::kind::Kind;
use crate::syntax::{Field, Item, Number, Repeat};

const NEEDS_A_REPEAT: &str =
    "`sum` needs a repeat, throughout which the upper bound stays the same";

impl Parser<'_> {
    /// `sum` alone: each number and each free length of the group stays within its upper bound.
    pub(super) fn sum_of_each(&mut self, group: &mut [Item], start: usize) -> Result<()> {
        let (span, before) = (start..self.scanner.at, self.sums);
        let mut rest = &mut *group;
        while let [item, later @ ..] = rest {
            match item {
                // If the words of an array have a free length too, the sum is of that one.
                Item::Number(_) if later.first().is_some_and(has_free_words) => {}
                Item::Number(number) if !matches!(number.field.kind, Kind::Word(_)) => {
                    self.own_sum(number, &span)?
                }
                Item::Repeat(words) => self.sum_of_word_lengths(words, &span)?,
                _ => {}
            }
            rest = later;
        }
        let names = group
            .iter()
            .filter(|item| !matches!(item, Item::Number(Number { hidden: Some(_), .. })));
        if self.sums == before {
            let help = format!("{}. For the sum of an array's values, use --map", sum::USAGE);
            return refuse(span, "there is no number or free length here to sum", help);
        } else if self.sums - before < names.count() {
            self.notes.push(advice::part_of_group(sum::KEYWORD, "numbers and free lengths", span));
        }
        Ok(())
    }

    /// The sum runs over the words of the array, and over the repeats around it.
    fn sum_of_word_lengths(&mut self, words: &mut Repeat, keyword: &Span) -> Result<()> {
        let [Item::Number(length), _] = &mut words.alternatives[0][..] else { return Ok(()) };
        if length.field.bounds.high.term.mentions(words.position) {
            return refuse(keyword.clone(), NEEDS_A_REPEAT, "leave `i` out of the bound");
        }
        self.repeats.push(std::mem::take(&mut words.sums));
        let added = self.own_sum(length, keyword);
        words.sums = self.repeats.pop().unwrap_or_default();
        added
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
            return refuse(
                span.clone(),
                NEEDS_A_REPEAT,
                "write it as in t:1e4; t{n:2e5 sum; a[n]:1e9}",
            );
        };
        sums.push(self.sums);
        self.sums += 1;
        Ok((self.sums - 1, depth))
    }
}

fn has_free_words(item: &Item) -> bool {
    matches!(item, Item::Repeat(words) if matches!(words.alternatives[0][0], Item::Number(_)))
}
