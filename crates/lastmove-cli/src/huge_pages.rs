//! An allocator that backs large blocks with 2 MiB pages.
//!
//! The solvers read big flat arrays at random, and short runs spend most of their time in page
//! faults. Many Linux systems hand out huge pages only on request. docs/benchmarks.md has the gain.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;

const HUGE_PAGE: usize = 2 << 20;

/// From here on, clearing one huge page is cheaper than faulting in the small ones.
const LARGE: usize = 512 << 10;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// The bytes mapped for a block, or `None` if the system allocator serves it.
fn mapped_len(size: usize, align: usize) -> Option<usize> {
    (size >= LARGE && align <= 4096).then(|| size.next_multiple_of(HUGE_PAGE))
}

/// Maps zeroed memory at a huge page's boundary. Returns null on failure.
fn map(len: usize) -> *mut u8 {
    let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE);
    // SAFETY: a fresh anonymous mapping aliases nothing, and only parts of it are unmapped.
    unsafe {
        let base = libc::mmap(ptr::null_mut(), len + HUGE_PAGE, access, flags, -1, 0);
        if base == libc::MAP_FAILED {
            return ptr::null_mut();
        }
        let lead = base.addr().next_multiple_of(HUGE_PAGE) - base.addr();
        if lead > 0 {
            libc::munmap(base, lead);
        }
        libc::munmap(base.add(lead + len), HUGE_PAGE - lead);
        libc::madvise(base.add(lead), len, libc::MADV_HUGEPAGE);
        base.add(lead).cast()
    }
}

// SAFETY: a block's layout alone decides which of the two sources owns it. Mapped blocks are
// zeroed, at least as long as asked, and aligned to a page, which `mapped_len` checks is enough.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        mapped_len(layout.size(), layout.align()).map_or_else(|| unsafe { System.alloc(layout) }, map)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        mapped_len(layout.size(), layout.align()).map_or_else(|| unsafe { System.alloc_zeroed(layout) }, map)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from this allocator with this layout, so from this source.
        unsafe {
            match mapped_len(layout.size(), layout.align()) {
                Some(len) => _ = libc::munmap(block.cast(), len),
                None => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: as in `dealloc`; the caller promises that `new_size` makes a valid layout, and a
        // new block does not overlap the old one.
        unsafe {
            match (mapped_len(layout.size(), layout.align()), mapped_len(new_size, layout.align())) {
                (None, None) => System.realloc(block, layout, new_size),
                (Some(old), Some(new)) => match libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE) {
                    libc::MAP_FAILED => ptr::null_mut(),
                    moved => moved.cast(),
                },
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
                    if !moved.is_null() {
                        ptr::copy_nonoverlapping(block, moved, layout.size().min(new_size));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}
