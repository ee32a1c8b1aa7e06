//! Prefetching, and a view of nodes as one slice of lanes.

#![expect(unsafe_code, reason = "the standard library has no safe form of these")]

use super::node::Node;

const CACHE_LINE: usize = 64;

/// The lanes of `nodes` as one slice. Indexing a node and then a lane takes more instructions,
/// because the compiler does not combine the two into one offset.
#[inline(always)]
pub(crate) fn lanes<T, const N: usize>(nodes: &[Node<T, N>]) -> &[T] {
    const { assert!(size_of::<Node<T, N>>() == N * size_of::<T>()) };
    // SAFETY: a node is an array of `N` lanes with no padding, as just asserted, so these are
    // the same initialised bytes, aligned for `T` and borrowed for as long.
    unsafe { std::slice::from_raw_parts(nodes.as_ptr().cast(), nodes.len() * N) }
}

/// Starts loading the nodes above `slot` into the cache, in the lowest three of `levels`. Higher
/// levels are small enough to be there already.
#[inline(always)]
pub(super) fn prefetch_path<T, const N: usize>(levels: &[Vec<Node<T, N>>], mut slot: usize) {
    for level in levels.iter().take(3) {
        slot /= N;
        prefetch_at(level, slot);
    }
}

/// Starts loading `items[index]` into the cache. An index past the end does no harm.
#[inline(always)]
pub(crate) fn prefetch_at<T>(items: &[T], index: usize) {
    prefetch(items.as_ptr().wrapping_add(index));
}

/// Starts loading `target` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(target: *const T) {
    let start = target.cast::<i8>();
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
