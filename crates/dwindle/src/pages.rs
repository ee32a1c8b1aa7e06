//! Allocation of the library's large buffers, with advice to the kernel about their pages.
//!
//! This is not part of the API. It is public only for the crates that pin this exact version.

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

/// Filling new memory costs one fault a page, often as much as the work itself, and random access
/// then misses the TLB. So a large block gets huge pages. A block that may be too small to contain
/// an aligned huge page has all its pages mapped in one call instead.
#[cfg(all(target_os = "linux", not(miri)))]
pub fn advise(block: *const u8, size: usize) {
    use std::ffi::{c_int, c_void};

    const PAGE: usize = 4 << 10;
    /// Smaller blocks mostly reuse pages that the process already has.
    const MIN_SIZE: usize = 256 << 10;
    const TWO_HUGE_PAGES: usize = 2 * HUGE_PAGE;
    const MADV_HUGEPAGE: c_int = 14;
    const MADV_POPULATE_WRITE: c_int = 23;
    unsafe extern "C" {
        fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
    }

    let advice = match size {
        ..MIN_SIZE => return,
        _ if (block.addr() | size).is_multiple_of(HUGE_PAGE) => MADV_HUGEPAGE,
        MIN_SIZE..TWO_HUGE_PAGES => MADV_POPULATE_WRITE,
        TWO_HUGE_PAGES.. => MADV_HUGEPAGE,
    };
    // Include the start of the first page. Advice on part of a mapping splits it in two, and
    // `realloc` would then have to copy it.
    let offset = block.addr() % PAGE;
    let start = block.wrapping_sub(offset).cast_mut();
    // SAFETY: neither advice changes a byte of memory, wherever it points. A refusal leaves
    // ordinary pages, so the result does not matter.
    unsafe { madvise(start.cast(), offset + size, advice) };
}

/// Other systems take no such advice.
#[cfg(not(all(target_os = "linux", not(miri))))]
pub fn advise(_block: *const u8, _size: usize) {}
