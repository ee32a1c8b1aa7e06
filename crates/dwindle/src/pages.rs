//! Large buffers, and the project's one policy for their pages.
//!
//! This is no part of the API. It is visible only to the crates that pin this exact version.

#![cfg_attr(
    all(target_os = "linux", not(miri)),
    expect(unsafe_code, reason = "the standard library has no `madvise`")
)]

/// The size of a huge page, where ordinary ones are 4 KiB.
pub const HUGE_PAGE: usize = 2 << 20;

/// An empty vector with room for `capacity` items.
pub fn reserved<T>(capacity: usize) -> Vec<T> {
    let mut items = Vec::new();
    reserve(&mut items, capacity);
    items
}

/// Makes room for exactly `more` items.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) {
    items.reserve_exact(more);
    advise(items.as_ptr().cast(), items.capacity() * size_of::<T>());
}

/// `len` zeros.
pub(crate) fn zeroed<T: Clone + Default>(len: usize) -> Vec<T> {
    let items = vec![T::default(); len];
    advise(items.as_ptr().cast(), size_of_val(items.as_slice()));
    items
}

/// Filling a fresh block costs a fault a page, which rivals the work that fills it, and each random
/// access then misses its address translation. So a large block gets huge pages, and one too small
/// to be sure of a huge page gets all its pages at once.
#[cfg(all(target_os = "linux", not(miri)))]
pub fn advise(block: *const u8, size: usize) {
    use std::ffi::{c_int, c_void};

    const PAGE: usize = 4 << 10;
    /// Smaller blocks mostly reuse pages that the process already has.
    const FRESH: usize = 256 << 10;
    const TWO_HUGE_PAGES: usize = 2 * HUGE_PAGE;
    const MADV_HUGEPAGE: c_int = 14;
    const MADV_POPULATE_WRITE: c_int = 23;
    unsafe extern "C" {
        fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
    }

    let advice = match size {
        ..FRESH => return,
        _ if (block.addr() | size).is_multiple_of(HUGE_PAGE) => MADV_HUGEPAGE,
        FRESH..TWO_HUGE_PAGES => MADV_POPULATE_WRITE,
        TWO_HUGE_PAGES.. => MADV_HUGEPAGE,
    };
    // Advice on only part of a mapping splits it, and it could then grow only by copying.
    let slack = block.addr() % PAGE;
    let start = block.wrapping_sub(slack).cast_mut();
    // SAFETY: neither advice changes a byte of memory, wherever it points. A refusal leaves
    // ordinary pages, so the result does not matter.
    unsafe { madvise(start.cast(), slack + size, advice) };
}

/// Other systems take no such advice.
#[cfg(not(all(target_os = "linux", not(miri))))]
pub fn advise(_block: *const u8, _size: usize) {}
