//! A line's story as text.

use std::io::{self, Write};

use super::story::{Step, Story, Turn};
use crate::problem::explanation::prose::{self, list};
use crate::problem::explanation::{Exact, Explanation, Palette, Text};
use crate::wording::{counted, digits};

const RULE: &str = "\
In each round, front to back, everyone loses patience equal to their rank.
Whoever runs out leaves at once, and those behind move up.";

impl Text for Story<'_> {
    fn print(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()> {
        let (shown, len) = (self.patience.len(), self.answer.len());
        let people = counted(len, "person", "people");
        let people = if shown < len { format!("the first {shown} of {people}") } else { people };
        writeln!(out, "{RULE}\n\nPatience of {people}: {}", list(self.patience))?;
        self.print_steps(out, palette)?;
        self.print_departures(out, palette)?;
        let order = prose::answer(&self.answer, shown);
        let whose = if shown < len { format!(", of all {len}") } else { String::new() };
        writeln!(out, "\n{} {order}", palette.heading(format!("Order of leaving{whose}:")))?;
        self.omission().map_or(Ok(()), |omission| writeln!(out, "\nNote: {omission}."))
    }
}

impl Story<'_> {
    fn print_steps(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()> {
        let widths = Widths {
            person: digits(self.patience.len() as u64),
            patience: digits(self.patience.iter().copied().max().unwrap_or(0)),
        };
        let mut round = None;
        for step in self.steps() {
            match step {
                Step::Turn { turn, line } => {
                    if round.replace(turn.round) != Some(turn.round) {
                        writeln!(out, "\n{}", palette.heading(format!("Round {}", turn.round)))?;
                    }
                    print_turn(out, palette, &turn, &line, widths)?;
                }
                Step::Quiet { first, last, line } => print_quiet(out, palette, first, last, &line)?,
            }
        }
        Ok(())
    }

    fn print_departures(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()> {
        writeln!(out, "\n{}", palette.heading("When each person leaves, and from what rank"))?;
        prose::table(out, palette, ["person", "patience", "round", "rank"], || {
            (1..).zip(self.patience).zip(self.schedule.departures()).map(
                |((person, &patience), departure)| {
                    [person, patience, departure.round, departure.rank.into()]
                },
            )
        })
    }
}

/// The most digits that each kind of number can have.
#[derive(Clone, Copy)]
struct Widths {
    person: usize,
    patience: usize,
}

fn print_turn(
    out: &mut dyn Write,
    palette: Palette,
    &Turn { round, person, rank, before, after, leaves }: &Turn,
    line: &[Exact],
    Widths { person: short, patience: long }: Widths,
) -> io::Result<()> {
    write!(out, "  person {person:>short$} at rank {rank:>short$} ")?;
    match round {
        Exact(0) => write!(out, "has no patience")?,
        _ => write!(out, "loses {rank:>short$}: {before:>long$} -> {after:>long$}")?,
    }
    if leaves {
        return writeln!(out, "  {}  {}", palette.alarm("leaves"), list(line));
    }
    let line = (1..).zip(line).map(|(place, patience)| match place == rank {
        true => palette.focus(patience).to_string(),
        false => patience.to_string(),
    });
    writeln!(out, "  stays   {}", list(line))
}

fn print_quiet(
    out: &mut dyn Write,
    palette: Palette,
    Exact(first): Exact,
    Exact(last): Exact,
    line: &[Exact],
) -> io::Result<()> {
    let (rounds, times) = match last - first + 1 {
        1 => (format!("Round {first}"), "once".to_owned()),
        count => (format!("Rounds {first} to {last}"), format!("{count} times")),
    };
    writeln!(out, "\n{}", palette.heading(rounds))?;
    writeln!(out, "  nobody leaves; everyone loses their rank {times}  {}", list(line))
}
