//! Index and range checks, with one wording for every tree.

use std::ops::{Bound, Range, RangeBounds};

#[inline]
#[track_caller]
pub(super) fn check_index(index: usize, len: usize) {
    if index >= len {
        bad_index(index, len);
    }
}

/// `range` as a half-open range within `0..len`.
#[inline]
#[track_caller]
pub(super) fn resolve(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let Range { start, end } = half_open(range, len);
    if start > end || end > len {
        bad_range(start, end, len);
    }
    start..end
}

/// `range` as a half-open range, which may be backward or end after `len`.
#[inline]
pub(super) fn half_open(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    // No tree holds anything at `usize::MAX`, so saturating loses nothing.
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&start) => start.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&end) => end.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => len,
    };
    start..end
}

#[cold]
#[track_caller]
fn bad_index(index: usize, len: usize) -> ! {
    panic!("index {index} is out of range for length {len}")
}

#[cold]
#[track_caller]
fn bad_range(start: usize, end: usize, len: usize) -> ! {
    assert!(start.max(end) <= len, "range {start}..{end} is out of range for length {len}");
    panic!("range starts at {start} but ends at {end}")
}
