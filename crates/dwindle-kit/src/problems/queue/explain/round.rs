//! The line at the end of one round, computed from the schedule without simulating any turns.

use std::io::{self, Write};

use dwindle::queue::{self, Error, Schedule};

use crate::problem::explanation::{Options, Palette, Text, prose};
use crate::problems::queue::words::Words;

/// Solving fewer people than this saves no time that anyone would notice.
const MIN_FRONT: usize = 1 << 16;

pub struct LineAfter<'a> {
    /// The front of the line, with more than `limit` people waiting; or all of it.
    schedule: Schedule<'a>,
    people: usize,
    round: u64,
    waiting: usize,
    limit: usize,
    say: Words,
}

impl<'a> LineAfter<'a> {
    /// Nobody is affected by those behind them, so this solves only as much of the front as it needs.
    pub fn new(patience: &'a [u64], round: u64, options: Options) -> Result<Self, Error> {
        let (people, Options { limit, language }) = (patience.len(), options);
        let mut len = MIN_FRONT.max(limit.saturating_add(1));
        loop {
            // The attempts before the last then add at most a third to the work.
            let is_whole = len > people / 4;
            let schedule = queue::schedule(if is_whole { patience } else { &patience[..len] })?;
            let waiting = schedule.line_after(round).count();
            if is_whole || waiting > limit {
                return Ok(Self { schedule, people, round, waiting, limit, say: Words(language) });
            }
            len *= 4;
        }
    }

    fn is_whole(&self) -> bool {
        self.schedule.departures().len() == self.people
    }
}

impl Text for LineAfter<'_> {
    fn print(&self, out: &mut dyn Write, palette: Palette) -> io::Result<()> {
        let &Self { ref schedule, people, round, waiting, limit, say } = self;
        if waiting == 0 {
            let last = schedule.departures().iter().map(|departure| departure.round).max();
            return writeln!(out, "{}", last.map_or(say.nobody_came(), |last| say.all_gone(last)));
        }
        let everyone = match self.is_whole() {
            true => say.headcount(people),
            false => say.first_people(schedule.departures().len(), people),
        };
        writeln!(out, "{}", say.still_in_line(round, waiting, everyone))?;
        let header = [say.rank_column(), say.person_column(), say.patience_column()];
        prose::table(out, palette, header, || {
            let line = (1..).zip(schedule.line_after(round)).take(limit);
            line.map(|(rank, waiting)| [rank, waiting.person as u64 + 1, waiting.patience])
        })
    }

    fn omission(&self) -> Option<String> {
        let more = self.waiting.saturating_sub(self.limit);
        let words =
            if self.is_whole() { Words::more_in_line } else { Words::at_least_more_in_line };
        (more > 0).then(|| words(self.say, more))
    }
}
