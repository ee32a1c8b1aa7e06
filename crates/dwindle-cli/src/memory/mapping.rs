//! Large blocks as mappings of whole huge pages.
//!
//! A block from `malloc` starts and ends inside a huge page, so up to 4 MiB of it gets small pages
//! whatever the advice. Those are much slower to fill and free, which shows in a run of contest size.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;

use dwindle::pages::{self, HUGE_PAGE};
use libc::{MAP_ANONYMOUS, MAP_FAILED, MAP_PRIVATE, MREMAP_MAYMOVE, PROT_READ, PROT_WRITE};

/// From here up, one huge page is much cheaper than the small pages that it replaces.
const LARGE: usize = HUGE_PAGE / 4;
/// From here up, a last huge page would add more memory than it saves time.
const VAST: usize = 8 * HUGE_PAGE;
/// All that a mapping is sure to be aligned to, once it has moved.
const SMALL_PAGE: usize = 4 << 10;

/// The system's allocator, but for large blocks.
pub struct Heap;

/// The length of the mapping for a block, if it gets one.
fn mapped_len(size: usize, align: usize) -> Option<usize> {
    // Where ordinary pages are larger, they are at most 64 KiB.
    let unit = if size < VAST { HUGE_PAGE } else { 16 * SMALL_PAGE };
    (size >= LARGE && align <= SMALL_PAGE).then(|| size.next_multiple_of(unit))
}

/// Fresh zeros at the start of a huge page, or null.
fn map(len: usize) -> *mut u8 {
    let (access, kind) = (PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
    // SAFETY: the mapping is new, and only its own ends are cut off.
    unsafe {
        let room = libc::mmap(ptr::null_mut(), len + HUGE_PAGE, access, kind, -1, 0);
        if room == MAP_FAILED {
            return ptr::null_mut();
        }
        let lead = room.addr().wrapping_neg() % HUGE_PAGE;
        let block = room.byte_add(lead);
        libc::munmap(room, lead);
        libc::munmap(block.byte_add(len), HUGE_PAGE - lead);
        pages::advise(block.cast(), len);
        block.cast()
    }
}

// SAFETY: a layout alone decides whether its block is `System`'s or a mapping of its own, which is
// long and aligned enough. So each block goes back to where it came from.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` asks for.
        mapped_len(layout.size(), layout.align())
            .map_or_else(|| unsafe { System.alloc(layout) }, map)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        mapped_len(layout.size(), layout.align())
            .map_or_else(|| unsafe { System.alloc_zeroed(layout) }, map)
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let align = layout.align();
        // SAFETY: `block` is live with this layout, and the caller vouches for the new one.
        unsafe {
            match (mapped_len(layout.size(), align), mapped_len(size, align)) {
                (None, None) => System.realloc(block, layout, size),
                (Some(old), Some(new)) => {
                    match libc::mremap(block.cast(), old, new, MREMAP_MAYMOVE) {
                        MAP_FAILED => ptr::null_mut(),
                        moved => moved.cast(),
                    }
                }
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, align));
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `block` is live with this layout.
        unsafe {
            match mapped_len(layout.size(), layout.align()) {
                Some(len) => _ = libc::munmap(block.cast(), len),
                None => System.dealloc(block, layout),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_keeps_its_bytes_across_every_threshold() {
        let sizes = [1, LARGE - 1, LARGE, HUGE_PAGE, HUGE_PAGE + 1, VAST - 1, VAST + 1];
        let byte = |index: usize| (index % 251) as u8;
        let mut block = Vec::new();
        for &size in sizes.iter().chain(sizes.iter().rev()) {
            block.reserve_exact(size.saturating_sub(block.len()));
            block.extend((block.len()..size).map(byte));
            block.truncate(size);
            block.shrink_to_fit();
            assert!(block.iter().copied().eq((0..size).map(byte)), "{size}");

            let zeros = std::hint::black_box(vec![0_u8; size]);
            assert!(zeros.iter().all(|&byte| byte == 0), "{size}");
            assert!(size < LARGE || zeros.as_ptr().addr().is_multiple_of(HUGE_PAGE), "{size}");
        }
    }
}
