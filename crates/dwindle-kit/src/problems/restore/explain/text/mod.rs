//! A permutation's story as text.

mod grid;
mod narration;

use std::fmt::Display;
use std::io::{self, Write};

use dwindle::Permutation;

use self::grid::Column;
use super::step::{Addition, Check, Outcome, Slot, Step, Value};
use super::story::Story;
use crate::problem::explanation::prose::{self, ELLIPSIS, list};
use crate::problem::explanation::{Palette, Text};
use crate::wording::digits;

impl Text for Story<'_> {
    fn print(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()> {
        let (say, len) = (self.say, self.sums.len());
        let sums = self.excerpt(1, self.sums[..self.limit].iter().map(u64::to_string));
        let sums = if len == 1 { say.one_sum(sums) } else { say.sums(len, sums) };
        writeln!(out, "{}\n{}\n\n{sums}", self.definitions().join("\n"), self.rule())?;
        let mut shown = 0;
        for step in self.steps() {
            self.print_gap(out, shown, step.number - 1)?;
            self.print_step(out, palette, &step)?;
            shown = step.number;
        }
        if let Ok(answer) = &self.answer {
            self.print_gap(out, shown, len)?;
            self.print_ending(out, palette, answer)?;
        }
        Ok(())
    }

    fn omission(&self) -> Option<String> {
        (!self.is_whole()).then(|| match self.answer {
            Ok(_) => self.say.shows_the_first(self.limit, self.sums.len()),
            Err(_) => self.say.shows_the_failure(self.limit, self.sums.len()),
        })
    }
}

impl Story<'_> {
    fn print_step(&self, out: &mut dyn Write, palette: Palette, step: &Step) -> io::Result<()> {
        writeln!(out, "\n{}", palette.heading(self.question(step)))?;
        self.print_rows(out, palette, step)?;
        for neighbour in self.neighbours(step) {
            writeln!(out, "  {neighbour}")?;
        }
        writeln!(out, "  {}", self.conclusion(step, palette, Addition::written_out))?;
        if let Outcome::Fit { .. } = step.outcome {
            let elements = step.slots.iter().map(|slot| or_blank(slot.value));
            writeln!(out, "  p = {}", self.excerpt(step.slots[0].position, elements))?;
        }
        Ok(())
    }

    fn print_rows(&self, out: &mut dyn Write, palette: Palette, step: &Step) -> io::Result<()> {
        let say = self.say;
        let chosen = match step.outcome {
            Outcome::Fit { ref fit } => Some(fit.value),
            Outcome::NoFit { .. } => None,
            Outcome::Zero { value } => {
                let labels =
                    [say.position_row(), say.remainder_row(), say.subtract_row(value), "p".into()];
                let columns = columns(step, |&Slot { position, before, after, value, .. }| {
                    [position.to_string(), or_blank(before), or_blank(after), or_blank(value)]
                });
                return grid::print(out, palette, labels, columns);
            }
            Outcome::NoZero { .. } => {
                let labels = [say.position_row(), say.remainder_row(), "p".into()];
                let columns = columns(step, |slot| {
                    [slot.position.to_string(), or_blank(slot.before), or_blank(slot.value)]
                });
                return grid::print(out, palette, labels, columns);
            }
        };
        let columns = step.values.iter().filter_map(|&Value { value, smaller }| {
            let cells = [value.to_string(), smaller?.to_string()];
            Some(Column { cells, is_marked: Some(value) == chosen })
        });
        grid::print(out, palette, [say.unused_row(), say.smaller_row()], columns)
    }

    fn print_ending(
        &self,
        out: &mut dyn Write,
        palette: Palette,
        answer: &Permutation,
    ) -> io::Result<()> {
        writeln!(out, "\n{}", palette.heading(self.say.check()))?;
        let (short, long) = (digits(self.limit as u64), digits(answer.len() as u64));
        for Check { position, value, smaller } in self.checks() {
            let sum = smaller.written_out();
            writeln!(
                out,
                "  p_{position:<short$} = {value:<long$}   s_{position:<short$} = {sum}"
            )?;
        }
        writeln!(out, "  {}", self.check_summary())?;
        let answer = prose::answer(answer, self.limit);
        prose::answer_line(out, palette, self.say.0, self.say.permutation(), answer)
    }

    /// Notes that the steps `shown + 1..=last` are left out.
    fn print_gap(&self, out: &mut dyn Write, shown: usize, last: usize) -> io::Result<()> {
        match last - shown {
            0 => Ok(()),
            1 => writeln!(out, "\n{}", self.say.step_left_out(last)),
            _ => writeln!(out, "\n{}", self.say.steps_left_out(shown + 1, last)),
        }
    }

    /// The items from position `first` on, as a list that shows where there are more.
    fn excerpt(&self, first: usize, items: impl ExactSizeIterator<Item = String>) -> String {
        let ellipsis = |is_cut: bool| is_cut.then(|| ELLIPSIS.to_owned());
        let (head, tail) = (ellipsis(first > 1), ellipsis(first + items.len() <= self.sums.len()));
        list(head.into_iter().chain(items).chain(tail))
    }
}

fn columns<const ROWS: usize>(
    step: &Step,
    cells: fn(&Slot) -> [String; ROWS],
) -> impl Iterator<Item = Column<ROWS>> {
    let column =
        move |slot| Column { cells: cells(slot), is_marked: slot.position == step.position };
    step.slots.iter().map(column)
}

fn or_blank(number: Option<impl Display>) -> String {
    number.map_or("_".to_owned(), |number| number.to_string())
}
