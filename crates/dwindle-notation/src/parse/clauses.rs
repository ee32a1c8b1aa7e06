//! What may follow a group of values or a repeat: `where`, `sum` and constraints.

use std::fmt::Display;

use super::{Parser, Shape, advice};
use crate::constraints::{Constraints, FORMS, Form, Subject, sum};
use crate::error::{Result, Span, refuse};
use crate::expression::Bounds;
use crate::kind::Kind;
use crate::syntax::{self, Array, Field, Item, Number, Repeat};
use crate::variable::Slot;

impl Parser<'_> {
    /// `position` is the `i` of the group's arrays.
    pub(super) fn clauses(&mut self, group: &mut [Item], position: Option<Slot>) -> Result<()> {
        loop {
            let start = self.scanner.start();
            if let Some(Item::Number(Number { field, sums, .. })) = group.last()
                && field.kind == Kind::Integer
                && sums.is_empty()
                && !self.repeats.is_empty()
            {
                let name = &self.variables[field.slot].name;
                self.notes.extend(advice::sum_limit(self.text, start, name)?);
            }
            if self.scanner.take_keyword("where") {
                self.where_clause(group, position)?;
            } else if self.scanner.take_call(sum::KEYWORD) {
                self.sum_of_term(group, start)?;
            } else if self.scanner.take_keyword(sum::KEYWORD) {
                self.sum_of_each(group, start)?;
            } else if let Some(form) = self.take_form() {
                self.constrain_group(form, group, start..self.scanner.at)?;
            } else {
                return Ok(());
            }
            group.iter().try_for_each(|item| compatible(item, start..self.scanner.at))?;
        }
    }

    /// What follows the `}` of a repeat.
    pub(super) fn repeat_clauses(&mut self, repeat: &mut Repeat) -> Result<()> {
        while let start = self.scanner.start()
            && !self.is_repeat_ahead()
            && let Some(form) = self.take_form()
        {
            let span = start..self.scanner.at;
            if form.subjects.contains(&Subject::Cells) {
                self.constrain_cells(form, repeat, span)?;
            } else {
                self.constrain_rows(form, repeat, span)?;
            }
            compatible_rows(repeat, start..self.scanner.at)?;
        }
        Ok(())
    }

    fn take_form(&mut self) -> Option<&'static Form> {
        FORMS.iter().find(|form| self.scanner.take_keyword(form.keyword))
    }

    /// It applies to each array of the group. If there is none, each number is a column.
    fn constrain_group(
        &mut self,
        form: &'static Form,
        group: &mut [Item],
        span: Span,
    ) -> Result<()> {
        let has_array = group.iter().any(|item| matches!(item, Item::Array(_) | Item::Repeat(_)));
        let (after_keyword, len) = (self.scanner, group.len());
        for item in group {
            let mut subject = |subject| {
                self.scanner = after_keyword;
                form.subjects.contains(&subject)
            };
            match item {
                Item::Array(array) if subject(Subject::Elements) => {
                    self.constrain_elements(form, array, &span)?
                }
                Item::Repeat(words) if subject(Subject::Rows) => {
                    self.constrain_rows(form, words, span.clone())?
                }
                Item::Repeat(words) if subject(Subject::Elements) => {
                    match words.alternatives[0].last_mut() {
                        Some(Item::Array(word)) => self.constrain_elements(form, word, &span)?,
                        _ => return misplaced(form, span),
                    }
                }
                Item::Number(Number { hidden: Some(_), .. }) => {}
                Item::Number(_) | Item::Huge(_) if has_array => {
                    self.notes.push(advice::part_of_group(form.keyword, "arrays", span.clone()))
                }
                Item::Number(Number { field, .. })
                    if subject(Subject::Column) && !self.repeats.is_empty() =>
                {
                    let mut column = std::mem::take(&mut field.column);
                    self.constrain(form, field, &mut column, &span)?;
                    field.column = column;
                }
                _ => return misplaced(form, span),
            }
        }
        if !has_array && len > 1 {
            self.notes.push(advice::several_columns(form.keyword, span));
        }
        Ok(())
    }

    fn constrain_elements(
        &mut self,
        form: &'static Form,
        array: &mut Array,
        span: &Span,
    ) -> Result<()> {
        self.constrain(form, &mut array.field, &mut array.constraints, span)
    }

    fn constrain(
        &mut self,
        form: &'static Form,
        field: &mut Field,
        constraints: &mut Constraints,
        span: &Span,
    ) -> Result<()> {
        self.add(form, &mut field.kind, constraints, span)?;
        // The constraint may have added to the alphabet.
        if let Kind::Character(alphabet) = &field.kind {
            field.bounds =
                Bounds::constant(0, alphabet.len() as i64 - 1, field.bounds.span.clone());
            let names = self.names.iter_mut().filter(|name| name.slot == field.slot);
            for name in names.filter(|name| matches!(name.shape, Shape::Array(_))) {
                name.shape = Shape::Array(field.kind.clone());
            }
        }
        Ok(())
    }

    fn constrain_rows(
        &mut self,
        form: &'static Form,
        repeat: &mut Repeat,
        span: Span,
    ) -> Result<()> {
        if !form.subjects.contains(&Subject::Rows) {
            return misplaced(form, span);
        }
        self.add(form, &mut Kind::Integer, &mut repeat.constraints, &span)
    }

    /// Reads what follows the keyword, and adds the constraint.
    fn add(
        &mut self,
        form: &'static Form,
        kind: &mut Kind,
        constraints: &mut Constraints,
        span: &Span,
    ) -> Result<()> {
        let added = constraints.add(form, (form.parse)(&mut self.scanner, kind)?);
        added.or_else(|other| match other == form.keyword {
            true => refuse(span.clone(), format_args!("`{other}` is given twice"), form.usage),
            false => clash(form.keyword, format_args!("`{other}`"), span.clone()),
        })
    }

    /// The cells are made all at once, so they must be a rectangle that nothing else constrains.
    fn constrain_cells(
        &mut self,
        form: &'static Form,
        repeat: &mut Repeat,
        span: Span,
    ) -> Result<()> {
        let position = repeat.position;
        let is_used = |word: &Array| self.variables[word.field.slot].is_used;
        let word = match &mut repeat.alternatives[..] {
            [row] => match &mut row[..] {
                [Item::Array(word), Item::LineEnd]
                    if !word.len.term.mentions(position) && !is_used(word) =>
                {
                    Some(word)
                }
                _ => None,
            },
            _ => None,
        };
        let Some(word) =
            word.filter(|word| word.constraints.is_empty() && word.field.conditions.is_empty())
        else {
            let why = format!(
                "`{}` here needs rows that are one plain word each, all of the same length",
                form.keyword
            );
            return refuse(span, why, form.usage);
        };
        let mut column = std::mem::take(&mut word.field.column);
        self.constrain(form, &mut word.field, &mut column, &span)?;
        word.field.column = column;
        Ok(())
    }
}

fn misplaced(form: &Form, span: Span) -> Result<()> {
    refuse(span, format_args!("`{}` does not apply here", form.keyword), form.usage)
}

fn clash(keyword: &str, other: impl Display, span: Span) -> Result<()> {
    refuse(
        span,
        format_args!("`{keyword}` cannot go with {other}"),
        "leave one of them to --map or --validator",
    )
}

/// Refuses clauses that cannot be met together. `span` is that of the latest.
fn compatible(item: &Item, span: Span) -> Result<()> {
    let (field, constraints) = match item {
        Item::Array(array) => (&array.field, &array.constraints),
        Item::Number(number) => (&number.field, &number.field.column),
        Item::Repeat(words) => return compatible_rows(words, span),
        _ => return Ok(()),
    };
    constraints.forms().try_for_each(|form| {
        if !form.takes_conditions && !field.conditions.is_empty() {
            return clash(form.keyword, "`where`", span.clone());
        }
        if item.sums().is_empty() { Ok(()) } else { clash(form.keyword, "`sum`", span.clone()) }
    })
}

fn compatible_rows(repeat: &Repeat, span: Span) -> Result<()> {
    let Some(form) = repeat.constraints.forms().last() else { return Ok(()) };
    let items = || repeat.alternatives.iter().flat_map(|row| syntax::walk(row));
    let is_intricate = |item: &Item| match item {
        Item::Repeat(inner) => inner.alternatives.len() > 1 || !inner.constraints.is_empty(),
        _ => false,
    };
    let reorders = repeat.constraints.reorder_rows();
    let other = if items().any(is_intricate) {
        "an inner repeat that has alternatives or compares its own rows"
    } else if repeat.columns().any(|column| reorders || column.width.is_some()) {
        "a constraint on a column or on the cells"
    } else if reorders && repeat.alternatives.len() > 1 {
        "alternatives"
    } else if reorders && items().any(|item| item.mentions(repeat.position)) {
        "rows that use `i`"
    } else {
        return Ok(());
    };
    clash(form.keyword, other, span)
}
