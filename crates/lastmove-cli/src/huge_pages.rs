//! An allocator that backs large blocks with 2 MiB pages.
//!
//! The solvers read big flat arrays at random, and short runs spend most of their time in page
//! faults. Many Linux systems hand out huge pages only on request. docs/benchmarks.md has the gain.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;
use std::sync::{Mutex, PoisonError};

const HUGE_PAGE: usize = 2 << 20;

/// From here on, clearing one huge page is cheaper than faulting in the small ones.
const LARGE: usize = 512 << 10;

/// The most freed memory that is held back for reuse.
const MOST_SPARE: usize = 256 << 20;

/// The address and length of a freed mapping. An input's text is freed just before the solver's
/// arrays are made, and reusing it saves the kernel finding and clearing as much again.
static SPARE: Mutex<(usize, usize)> = Mutex::new((0, 0));

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// The bytes mapped for a block, or `None` if the system allocator serves it.
fn mapped_len(size: usize, align: usize) -> Option<usize> {
    (size >= LARGE && align <= 4096).then(|| size.next_multiple_of(HUGE_PAGE))
}

/// Maps zeroed memory at a huge page's boundary. Returns null on failure.
fn map(len: usize) -> *mut u8 {
    let (access, flags) = (
        libc::PROT_READ | libc::PROT_WRITE,
        libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE,
    );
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

/// Takes the front of the spare mapping. One that is too short is released, to keep the peak low.
fn reuse(len: usize) -> Option<*mut u8> {
    let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
    let (address, spare_len) = std::mem::take(&mut *spare);
    if spare_len < len {
        unmap(address, spare_len);
        return None;
    }
    *spare = (address + len, spare_len - len);
    Some(ptr::with_exposed_provenance_mut(address))
}

/// Keeps the longer of this mapping and the spare one.
fn release(block: *mut u8, len: usize) {
    let mut freed = (block.expose_provenance(), len);
    let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
    if len > spare.1 && len <= MOST_SPARE {
        std::mem::swap(&mut freed, &mut *spare);
    }
    unmap(freed.0, freed.1);
}

fn unmap(address: usize, len: usize) {
    if len > 0 {
        // SAFETY: both callers pass pages that `map` made, and that no live block or `SPARE` holds.
        unsafe { libc::munmap(ptr::with_exposed_provenance_mut(address), len) };
    }
}

// SAFETY: a block's layout alone decides which of the two sources owns it. Mapped blocks are
// at least as long as asked, and aligned to a page, which `mapped_len` checks is enough.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match mapped_len(layout.size(), layout.align()) {
            Some(len) => reuse(len).unwrap_or_else(|| map(len)),
            // SAFETY: the caller's promises are the ones that `System` needs.
            None => unsafe { System.alloc(layout) },
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`; a reused block is `len` bytes long and belongs to nobody else.
        unsafe {
            match mapped_len(layout.size(), layout.align()) {
                Some(len) => reuse(len)
                    .inspect(|block| block.write_bytes(0, layout.size()))
                    .unwrap_or_else(|| map(len)),
                None => System.alloc_zeroed(layout),
            }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match mapped_len(layout.size(), layout.align()) {
            Some(len) => release(block, len),
            // SAFETY: the block came from this allocator with this layout, so from `System`.
            None => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: as in `dealloc`; the caller promises that `new_size` makes a valid layout, and a
        // new block does not overlap the old one.
        unsafe {
            match (
                mapped_len(layout.size(), layout.align()),
                mapped_len(new_size, layout.align()),
            ) {
                (None, None) => System.realloc(block, layout, new_size),
                (Some(old), Some(new)) => {
                    match libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE) {
                        libc::MAP_FAILED => ptr::null_mut(),
                        moved => moved.cast(),
                    }
                }
                _ => {
                    let moved =
                        self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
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
