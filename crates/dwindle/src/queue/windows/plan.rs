//! Choosing where windows end. The choice affects only the time taken, never the answer.

use std::ops::Range;

use super::entry::Listed;
use super::ledger::Ledger;
use super::short_list;

/// The most windows that a list is cut into. Each costs a pass, and more of them save depth.
const MOST_WINDOWS: usize = 16;

/// From this length, a list is sampled afresh for each window. A long list holds a large share of
/// the line, so each window delays the rest, and a plan made once would crowd the last window.
pub(in crate::queue) const LONG: usize = 1 << 16;

/// The ends of the `len` windows to come, the next one last.
#[derive(Default)]
pub(super) struct Plan {
    ends: [u64; MOST_WINDOWS],
    len: usize,
}

impl Plan {
    /// The end of the window that opens `span`, which is not empty.
    ///
    /// A round that fills more than its share of the samples gets a window to itself.
    #[inline(always)]
    pub fn next_end<L: Listed>(&mut self, list: &[L], ledger: &Ledger, span: &Range<u64>) -> u64 {
        if self.len == 0 || list.len() >= LONG {
            // The last cut aims well below the limit of a short list, so that few need another.
            let windows = list.len().div_ceil(short_list::MOST * 3 / 8).min(MOST_WINDOWS);
            // The samples for each window: longer lists can afford more even windows.
            let share = (list.len() / 512).clamp(4, 32);
            let mut samples = Vec::with_capacity(windows * share);
            for sample in 0..windows * share {
                let place = scattered(sample as u32, list.len());
                if span.contains(&ledger.rounds()[place as usize]) {
                    samples.push(ledger.entry_now(list, place).earliest_round());
                }
            }
            *self = Self::from_samples(samples, share, span.end);
        }
        self.len -= 1;
        self.ends[self.len].max(span.start + 1)
    }

    /// Windows up to `end` that hold about `share` samples each.
    fn from_samples(mut samples: Vec<u64>, share: usize, end: u64) -> Self {
        samples.retain(|&round| round < end);
        samples.sort_unstable();
        // A remainder of under a quarter of a share is not worth a pass of its own.
        let len = ((samples.len() + share * 3 / 4) / share).max(1);
        let mut ends = [end; MOST_WINDOWS];
        for later in 1..len {
            ends[later] = samples[samples.len() * (len - later) / len];
        }
        Self { ends, len }
    }
}

/// A place in `0..len`. Steps of the golden ratio spread evenly, and fall in with no period.
#[inline(always)]
fn scattered(step: u32, len: usize) -> u32 {
    ((u64::from(step.wrapping_mul(0x9E37_79B9)) * len as u64) >> 32) as u32
}
