//! A line's story as text.

use std::io::{self, Write};

use super::story::{Step, Story, Turn};
use crate::problem::explanation::prose::{self, list};
use crate::problem::explanation::{Exact, Palette, Text};
use crate::wording::digits;

impl Text for Story<'_> {
    fn print(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()> {
        let (say, shown, len) = (self.say, self.patience.len(), self.answer.len());
        let people = if shown < len { say.first_people(shown, len) } else { say.headcount(len) };
        writeln!(out, "{}\n\n{}", say.rule(), say.patience_of(people, list(self.patience)))?;
        self.print_steps(out, palette)?;
        self.print_departures(out, palette)?;
        prose::answer_line(out, palette, say.0, self.answer_heading(), self.shown_answer())
    }

    fn omission(&self) -> Option<String> {
        let (shown, len) = (self.patience.len(), self.answer.len());
        (shown < len).then(|| self.say.follows_the_front(shown, len))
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
                        writeln!(out, "\n{}", palette.heading(self.say.round(turn.round)))?;
                    }
                    self.print_turn(out, palette, &turn, &line, widths)?;
                }
                Step::Quiet { heading, caption, line, .. } => {
                    writeln!(out, "\n{}\n  {caption}  {}", palette.heading(heading), list(line))?;
                }
            }
        }
        Ok(())
    }

    fn print_turn(
        &self,
        out: &mut dyn Write,
        palette: Palette,
        &Turn { round, person, rank, before, after, leaves }: &Turn,
        line: &[Exact],
        Widths { person: short, patience: long }: Widths,
    ) -> io::Result<()> {
        let say = self.say;
        let [person, shown_rank] = [person, rank as usize].map(|each| format!("{each:>short$}"));
        let [had, has] = [before, after].map(|each| format!("{each:>long$}"));
        let full_turn = |fate: &str| say.turn(&person, &shown_rank, &had, &has, fate);
        let short_turn = |fate: &str| say.short_turn(&person, &shown_rank, &had, fate);
        let sentence = |fate: &str| match round {
            Exact(0) => say.no_patience(&person, fate),
            _ if before.0 < rank.into() => short_turn(fate),
            _ => full_turn(fate),
        };
        let fate = if leaves { say.leaves() } else { say.stays() };
        let widest = [full_turn(&say.leaves()), short_turn(&say.leaves()), sentence(&fate)];
        let widest = widest.iter().map(|each| prose::width(each)).max().unwrap_or(0);
        let padding = prose::padding(&sentence(&fate), widest);
        let turn = sentence(&if leaves { palette.alarm(fate) } else { fate });
        let line = (1..).zip(line).map(|(place, patience)| match place == rank && !leaves {
            true => palette.focus(patience),
            false => patience.to_string(),
        });
        writeln!(out, "  {turn}{padding}  {}", list(line))
    }

    fn print_departures(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()> {
        let say = self.say;
        writeln!(out, "\n{}", palette.heading(say.departures_table()))?;
        let header =
            [say.person_column(), say.patience_column(), say.round_column(), say.rank_column()];
        prose::table(out, palette, header, || {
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
