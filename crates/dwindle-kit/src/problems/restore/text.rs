//! A permutation's story as text.

use std::fmt::Display;
use std::io::{self, Write};

use dwindle::Permutation;
use dwindle::restore::Method;

use super::grid::{self, Column};
use super::step::{Addition, Candidate, Check, Finding, Slot, Step, Value};
use super::story::Story;
use crate::problem::explanation::prose::{self, ELLIPSIS, joined, list};
use crate::problem::explanation::{Explanation, Palette, Text};
use crate::wording::{counted, digits};

const PROBLEM: &str =
    "Each s_i is the sum of the elements of a permutation p that come before p_i and are smaller.";

const FAST: &str = "\
Work from the right: every other unused value stands before p_i, so p_i is the unused value whose
smaller unused values add up to s_i.";

const RANGE_MIN: &str = "\
Work up from 1: each value goes to the rightmost position whose remainder is zero, and is then
subtracted from every remainder to its right.";

impl Text for Story<'_> {
    fn print(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()> {
        let method = if self.method == Method::RangeMin { RANGE_MIN } else { FAST };
        let sums = self.excerpt(1, self.sums[..self.limit].iter().map(u64::to_string));
        writeln!(
            out,
            "{PROBLEM}\n{method}\n\n{}: {sums}",
            counted(self.sums.len(), "sum", "sums")
        )?;
        let mut shown = 0;
        for step in self.steps() {
            print_gap(out, shown, step.number - 1)?;
            self.print_step(out, palette, &step)?;
            shown = step.number;
        }
        if let Ok(answer) = &self.answer {
            print_gap(out, shown, self.sums.len())?;
            self.print_ending(out, palette, answer)?;
        }
        self.omission().map_or(Ok(()), |omission| writeln!(out, "\nNote: {omission}."))
    }
}

impl Story<'_> {
    fn print_step(&self, out: &mut dyn Write, palette: Palette, step: &Step) -> io::Result<()> {
        let Step { number, position, finding, slots, .. } = step;
        let goal = match finding {
            Finding::Fit { fit: Candidate { smaller: Addition { total: sum, .. }, .. } }
            | Finding::NoFit { sum, .. } => format!("which value has s_{position} = {sum}?"),
            Finding::Zero { value } | Finding::NoZero { value, .. } => {
                format!("where does {value} go?")
            }
        };
        writeln!(out, "\n{}", palette.heading(format!("Step {number}: {goal}")))?;
        let placed = |value| palette.focus(format!("p_{position} = {value}"));
        let stuck = palette.alarm("nothing fits:");
        match finding {
            Finding::Fit { fit } => {
                print_unused(out, palette, &step.values, Some(fit.value))?;
                writeln!(out, "  {}, so {}", smaller_than(fit), placed(fit.value))?;
                let elements = slots.iter().map(|slot| or_blank(slot.value));
                writeln!(out, "  p = {}", self.excerpt(slots[0].position, elements))
            }
            Finding::NoFit { sum, under, over } => {
                print_unused(out, palette, &step.values, None)?;
                writeln!(out, "  too little: {}", smaller_than(under))?;
                match over {
                    Some(over) => {
                        writeln!(out, "  too much: {}", smaller_than(over))?;
                        writeln!(out, "  {stuck} {sum} falls between two neighbouring values")
                    }
                    None => writeln!(out, "  {stuck} no unused value is above {}", under.value),
                }
            }
            &Finding::Zero { value } => {
                let labels = ["position", "remainder", &format!("subtract {value}"), "p"];
                let columns = columns(step, |slot| {
                    let Slot { position, before, after, value, .. } = *slot;
                    [position.to_string(), or_blank(before), or_blank(after), or_blank(value)]
                });
                grid::print(out, palette, labels, columns)?;
                writeln!(
                    out,
                    "  the rightmost zero is at position {position}, so {}",
                    placed(value)
                )
            }
            Finding::NoZero { least, .. } => {
                let columns = columns(step, |slot| {
                    [slot.position.to_string(), or_blank(slot.before), or_blank(slot.value)]
                });
                grid::print(out, palette, ["position", "remainder", "p"], columns)?;
                let reason = if least.0 < 0 { "can never return to zero" } else { "is not zero" };
                writeln!(
                    out,
                    "  {stuck} the least remainder, {least} at position {position}, {reason}"
                )
            }
        }
    }

    fn print_ending(
        &self,
        out: &mut dyn Write,
        palette: Palette,
        answer: &Permutation,
    ) -> io::Result<()> {
        writeln!(out, "\n{}", palette.heading("Check: add up the earlier, smaller elements"))?;
        let (short, long) = (digits(self.limit as u64), digits(answer.len() as u64));
        for Check { position, value, smaller } in self.checks() {
            let sum = written_out(&smaller);
            writeln!(
                out,
                "  p_{position:<short$} = {value:<long$}   s_{position:<short$} = {sum}"
            )?;
        }
        let shown = if self.limit < answer.len() { ", shown or not," } else { "" };
        writeln!(out, "  every sum{shown} matches the input")?;
        writeln!(out, "\n{} {}", palette.heading("Permutation:"), prose::answer(answer, self.limit))
    }

    /// The items from position `first` on, as a list that shows where there are more.
    fn excerpt(&self, first: usize, items: impl ExactSizeIterator<Item = String>) -> String {
        let ellipsis = |is_cut: bool| is_cut.then(|| ELLIPSIS.to_owned());
        let (head, tail) = (ellipsis(first > 1), ellipsis(first + items.len() <= self.sums.len()));
        list(head.into_iter().chain(items).chain(tail))
    }
}

/// Accounts for the steps after `shown`, up to and including `last`.
fn print_gap(out: &mut dyn Write, shown: usize, last: usize) -> io::Result<()> {
    match last - shown {
        0 => Ok(()),
        1 => writeln!(out, "\nStep {last} is left out."),
        _ => writeln!(out, "\nSteps {} to {last} are left out.", shown + 1),
    }
}

fn print_unused(
    out: &mut dyn Write,
    palette: Palette,
    values: &[Value],
    chosen: Option<u32>,
) -> io::Result<()> {
    let columns = values.iter().filter_map(|&Value { value, smaller }| {
        let cells = [value.to_string(), smaller?.to_string()];
        Some(Column { cells, is_marked: Some(value) == chosen })
    });
    grid::print(out, palette, ["unused value", "sum below it"], columns)
}

fn columns<const ROWS: usize>(
    step: &Step,
    cells: fn(&Slot) -> [String; ROWS],
) -> impl Iterator<Item = Column<ROWS>> {
    let column =
        move |slot| Column { cells: cells(slot), is_marked: slot.position == step.position };
    step.slots.iter().map(column)
}

fn smaller_than(Candidate { value, smaller }: &Candidate) -> String {
    match smaller.terms.is_empty() {
        true => format!("no unused value is below {value}"),
        false => format!("the unused values below {value} make {}", written_out(smaller)),
    }
}

/// Like `1 + 2 = 3`, or only the total if there is nothing to add.
fn written_out(Addition { terms, total }: &Addition) -> String {
    if terms.len() < 2 {
        return total.to_string();
    }
    let terms = terms.iter().map(|term| term.map_or(ELLIPSIS.to_owned(), |term| term.to_string()));
    format!("{} = {total}", joined(terms, " + "))
}

fn or_blank(number: Option<impl Display>) -> String {
    number.map_or("_".to_owned(), |number| number.to_string())
}
