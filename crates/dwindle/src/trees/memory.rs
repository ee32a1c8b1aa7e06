//! The library's only `unsafe`: hints to the memory system, which can change only how soon the
//! program does something, and one view of nodes as plain lanes.

#![expect(unsafe_code, reason = "the standard library has no safe form of these")]

use super::node::{FANOUT, Node};

const CACHE_LINE: usize = 64;

/// The lanes of `nodes`, end to end. The compiler does not see that a node's number and a lane's
/// make one offset, and working them out apart doubles the instructions of a prefix sum.
#[inline(always)]
pub(crate) fn lanes<T>(nodes: &[Node<T>]) -> &[T] {
    const { assert!(size_of::<Node<T>>() == FANOUT * size_of::<T>()) };
    // SAFETY: a node is an array of `FANOUT` lanes with no padding, as just asserted, so these are
    // the same initialised bytes, aligned for `T` and borrowed for as long.
    unsafe { std::slice::from_raw_parts(nodes.as_ptr().cast(), nodes.len() * FANOUT) }
}

/// Starts loading `target` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(target: &T) {
    let start = std::ptr::from_ref(target).cast::<i8>();
    for line in 0..size_of::<T>().div_ceil(CACHE_LINE) {
        let _address = start.wrapping_add(line * CACHE_LINE);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: SSE is part of x86-64, and a prefetch never faults.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
        }
        #[cfg(target_arch = "aarch64")]
        // SAFETY: `prfm` is part of AArch64, never faults, and changes no register.
        unsafe {
            std::arch::asm!(
                "prfm pldl1keep, [{}]",
                in(reg) _address,
                options(nostack, readonly, preserves_flags),
            );
        }
    }
}

/// An empty vector with room for `capacity` items, on huge pages where the system has them.
pub(crate) fn reserved<T>(capacity: usize) -> Vec<T> {
    with_huge_pages(Vec::with_capacity(capacity))
}

/// Empties a buffer, and leaves it with room for `capacity` items, as [`reserved`] does.
#[inline(always)]
pub(crate) fn make_room<T>(buffer: &mut Vec<T>, capacity: usize) {
    buffer.clear();
    if buffer.capacity() < capacity {
        // The margin spares most later uses a new allocation and its page faults.
        *buffer = reserved(capacity + capacity / 2);
    }
}

/// `len` zeros, on huge pages where the system has them.
pub(crate) fn zeroed<T: Clone + Default>(len: usize) -> Vec<T> {
    with_huge_pages(vec![T::default(); len])
}

/// Huge pages save most page faults, and the address-translation miss of each random access.
#[cfg(all(target_os = "linux", not(miri)))]
fn with_huge_pages<T>(mut items: Vec<T>) -> Vec<T> {
    use std::ffi::{c_int, c_void};

    const HUGE_PAGE: usize = 2 << 20;
    const MADV_HUGEPAGE: c_int = 14;
    unsafe extern "C" {
        fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
    }

    let start = items.as_mut_ptr().cast::<u8>();
    let gap = start.addr().wrapping_neg() % HUGE_PAGE;
    let length = (items.capacity() * size_of::<T>()).saturating_sub(gap) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within the vector's allocation, and this advice keeps its
        // contents. A refusal leaves ordinary pages, so the result does not matter.
        unsafe { madvise(start.add(gap).cast(), length, MADV_HUGEPAGE) };
    }
    items
}

#[cfg(not(all(target_os = "linux", not(miri))))]
fn with_huge_pages<T>(items: Vec<T>) -> Vec<T> {
    items
}
