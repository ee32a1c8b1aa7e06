//! The line at the end of one round, computed from the schedule without simulating any turns.

use std::io::{self, Write};

use dwindle::queue::{self, Error, Schedule};

use crate::problem::explanation::{Options, Palette, Text, prose};
use crate::problems::queue::words::Words;

pub struct LineAfter<'a> {
    schedule: Schedule<'a>,
    round: u64,
    waiting: usize,
    limit: usize,
    say: Words,
}

impl<'a> LineAfter<'a> {
    pub fn new(patience: &'a [u64], round: u64, options: Options) -> Result<Self, Error> {
        let schedule = queue::schedule(patience)?;
        let waiting = schedule.line_after(round).count();
        Ok(Self { schedule, round, waiting, limit: options.limit, say: Words(options.language) })
    }
}

impl Text for LineAfter<'_> {
    fn print(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()> {
        let &Self { ref schedule, round, waiting, limit, say } = self;
        if waiting == 0 {
            let last = schedule.departures().iter().map(|departure| departure.round).max();
            return writeln!(out, "{}", last.map_or(say.nobody_came(), |last| say.all_gone(last)));
        }
        let everyone = say.headcount(schedule.departures().len());
        writeln!(out, "{}", say.still_in_line(round, waiting, everyone))?;
        let header = [say.rank_column(), say.person_column(), say.patience_column()];
        prose::table(out, palette, header, || {
            let line = (1..).zip(schedule.line_after(round)).take(limit);
            line.map(|(rank, waiting)| [rank, waiting.person as u64 + 1, waiting.patience])
        })
    }

    fn omission(&self) -> Option<String> {
        (self.waiting > self.limit).then(|| self.say.more_in_line(self.waiting - self.limit))
    }
}
