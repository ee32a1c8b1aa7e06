//! Timing entrants in turn, checking that they agree, and printing the result.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Each entrant runs at least this often, and on while the race is within its time.
const LEAST_RUNS: usize = 3;
const MOST_RUNS: usize = 41;
const TIME: Duration = Duration::from_secs(3);
const BRIEF_TIME: Duration = Duration::from_secs(1);

/// One task, done by us first and then by each peer.
pub struct Race<'a, T> {
    title: String,
    /// What the time is divided by: elements or operations.
    units: usize,
    entrants: Vec<Entrant<'a, T>>,
    is_brief: bool,
}

struct Entrant<'a, T> {
    name: String,
    /// Gives no answer if it does another job, as a yardstick does.
    run: Box<dyn FnMut() -> (Duration, Option<T>) + 'a>,
    times: Vec<Duration>,
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

pub fn heading(title: &str, unit: &str) {
    println!("\n### {title}\n");
    println!(
        "| task | dwindle, ns/{unit} | against | its ns/{unit} | ratio |\n|---|--:|---|--:|---|"
    );
}

impl<'a, T: PartialEq> Race<'a, T> {
    pub fn new(title: impl Into<String>, units: usize) -> Self {
        Self { title: title.into(), units, entrants: Vec::new(), is_brief: false }
    }

    /// For a table of many rows: it runs for less time, and prints the fastest peer alone.
    pub fn brief(self) -> Self {
        Self { is_brief: true, ..self }
    }

    /// An entrant whose whole run is timed.
    pub fn enter(self, name: &str, mut work: impl FnMut() -> T + 'a) -> Self {
        self.enter_timed(name, move || timed(&mut work))
    }

    /// An entrant that times itself, to leave out its preparation.
    pub fn enter_timed(self, name: &str, mut run: impl FnMut() -> (Duration, T) + 'a) -> Self {
        self.push(name, move || {
            let (time, answer) = run();
            (time, Some(answer))
        })
    }

    /// Something that does a different job, to measure ours by.
    pub fn yardstick(self, name: &str, mut run: impl FnMut() -> Duration + 'a) -> Self {
        self.push(name, move || (run(), None))
    }

    fn push(mut self, name: &str, run: impl FnMut() -> (Duration, Option<T>) + 'a) -> Self {
        self.entrants.push(Entrant { name: name.into(), run: Box::new(run), times: Vec::new() });
        self
    }

    /// Prints a row for each peer, and returns our median in nanoseconds a unit.
    pub fn run(mut self) -> f64 {
        let (start, mut expected) = (Instant::now(), None);
        let mut is_yardstick = vec![false; self.entrants.len()];
        let time = if self.is_brief { BRIEF_TIME } else { TIME };
        for _ in (0..MOST_RUNS).take_while(|&run| run < LEAST_RUNS || start.elapsed() < time) {
            for (entrant, is_yardstick) in self.entrants.iter_mut().zip(&mut is_yardstick) {
                let (time, answer) = (entrant.run)();
                entrant.times.push(time);
                match (answer, &expected) {
                    (None, _) => *is_yardstick = true,
                    (answer, None) => expected = answer,
                    (Some(answer), Some(expected)) => {
                        assert!(&answer == expected, "{}: {} disagrees", self.title, entrant.name);
                    }
                }
            }
        }

        let median = |entrant: &mut Entrant<T>| {
            entrant.times.sort();
            entrant.times[entrant.times.len() / 2].as_secs_f64() * 1e9 / self.units as f64
        };
        let medians: Vec<f64> = self.entrants.iter_mut().map(median).collect();
        let mut label = format!("{} | {:.1}", self.title, medians[0]);
        for (index, entrant) in self.entrants.iter().enumerate().skip(1) {
            if self.is_brief && medians[1..].iter().any(|&other| other < medians[index]) {
                continue;
            }
            let speedup = medians[index] / medians[0];
            let verdict = match (is_yardstick[index], speedup >= 1.0) {
                (true, _) => format!("{:.2}× its time", 1.0 / speedup),
                (false, true) => format!("{speedup:.1}× faster"),
                (false, false) => format!("**{:.1}× slower**", 1.0 / speedup),
            };
            println!("| {label} | {} | {:.1} | {verdict} |", entrant.name, medians[index]);
            label = "|".into();
        }
        if self.entrants.len() == 1 {
            println!("| {label} | | | |");
        }
        medians[0]
    }
}

/// A size as the tables write it: `2·10^5` or `2^16`.
pub fn size(n: usize) -> String {
    if n.is_power_of_two() {
        return format!("2^{}", n.ilog2());
    }
    match n as f64 / 10_f64.powi(n.ilog10() as i32) {
        1.0 => format!("10^{}", n.ilog10()),
        factor => format!("{factor}·10^{}", n.ilog10()),
    }
}
