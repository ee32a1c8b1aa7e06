//! A status line for long work, on a terminal only.

use std::fmt::Write;
use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

/// Work that ends sooner shows nothing, so that quick runs do not flicker.
const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// Less work than this cannot outlast `DELAY`, even by a quadratic method, so it is spared the
/// thread that draws.
const FEW_VALUES: usize = 10_000;
const FEW_BYTES: u64 = 1 << 20;

/// One stage of a run. Its line goes when it is dropped.
pub struct Progress {
    label: &'static str,
    bytes: u64,
    line: Option<ProgressBar>,
}

impl Progress {
    /// A stage that moves bytes, and reports them through [`advance`](Self::advance).
    pub fn of_bytes(label: &'static str) -> Self {
        Self { label, bytes: 0, line: None }
    }

    /// A stage of so many slow items, each reported through [`count_one`](Self::count_one).
    pub fn of_items(label: &'static str, items: usize) -> Self {
        let line = status_line(label);
        line.set_length(items as u64);
        Self { label, bytes: 0, line: Some(line) }
    }

    /// A stage that may be slow whatever its size, such as someone else's program.
    pub fn of_unknown_size(label: &'static str) -> Self {
        Self { label, bytes: 0, line: Some(status_line(label)) }
    }

    pub fn count_one(&self) {
        self.line.iter().for_each(|line| line.inc(1));
    }

    /// Runs `work` on so many values as a stage of its own.
    pub fn during<T>(label: &'static str, values: usize, work: impl FnOnce() -> T) -> T {
        let _line = (values >= FEW_VALUES).then(|| status_line(label));
        work()
    }

    pub fn advance(&mut self, bytes: usize) {
        self.bytes += bytes as u64;
        if self.bytes >= FEW_BYTES {
            self.line.get_or_insert_with(|| status_line(self.label)).set_position(self.bytes);
        }
    }
}

fn status_line(label: &'static str) -> ProgressBar {
    if !std::io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let describe = move |state: &ProgressState, line: &mut dyn Write| {
        let seconds = state.elapsed().as_secs_f32();
        let _ = match state.pos() {
            _ if state.elapsed() < DELAY => Ok(()),
            done if state.len().is_some() => {
                write!(line, "{label}: {seconds:.1} s, {done} of {}", state.len().unwrap_or(done))
            }
            0 => write!(line, "{label}: {seconds:.1} s"),
            bytes => write!(line, "{label}: {seconds:.1} s, {}", HumanBytes(bytes)),
        };
    };
    let style = ProgressStyle::with_template("{status}").expect("the template is well formed");
    let line = ProgressBar::no_length()
        .with_style(style.with_key("status", describe))
        .with_finish(ProgressFinish::AndClear);
    line.enable_steady_tick(REDRAW);
    line
}
