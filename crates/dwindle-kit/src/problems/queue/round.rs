//! The line at the end of one round, read off the schedule without playing any turns.

use std::io::{self, Write};

use dwindle::queue::{self, Error, Schedule};

use crate::problem::explanation::{Palette, Text, prose};
use crate::wording::counted;

pub struct LineAfter<'a> {
    schedule: Schedule<'a>,
    round: u64,
    limit: usize,
}

impl<'a> LineAfter<'a> {
    pub fn new(patience: &'a [u64], round: u64, limit: usize) -> Result<Self, Error> {
        Ok(Self { schedule: queue::schedule(patience)?, round, limit })
    }
}

impl Text for LineAfter<'_> {
    fn print(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()> {
        let &Self { ref schedule, round, limit } = self;
        let waiting = schedule.line_after(round).count();
        if waiting == 0 {
            return match schedule.departures().iter().map(|departure| departure.round).max() {
                Some(last) => {
                    writeln!(out, "Nobody is in line: the last one left in round {last}.")
                }
                None => writeln!(out, "Nobody is in line."),
            };
        }
        let everyone = counted(schedule.departures().len(), "person", "people");
        writeln!(out, "Still in line after round {round}: {waiting} of {everyone}")?;
        prose::table(out, palette, ["rank", "person", "patience"], || {
            let line = (1..).zip(schedule.line_after(round)).take(limit);
            line.map(|(rank, waiting)| [rank, waiting.person as u64 + 1, waiting.patience])
        })?;
        if waiting > limit {
            writeln!(
                out,
                "\nNote: this leaves out {} more; `--limit all` shows them.",
                waiting - limit
            )?;
        }
        Ok(())
    }
}
