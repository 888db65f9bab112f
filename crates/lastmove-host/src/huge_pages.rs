//! An allocator that backs large blocks with 2 MiB pages.
//!
//! The solvers read big flat arrays at random, and short runs spend most of their time in page
//! faults. Many Linux systems hand out huge pages only on request. docs/benchmarks.md has the gain.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

const HUGE_PAGE: usize = 2 << 20;

/// From here on, clearing one huge page is cheaper than faulting in the small ones.
const LARGE: usize = 512 << 10;

/// The most freed memory that is held back for reuse.
const MOST_SPARE: usize = 256 << 20;

/// Rounding up to huge pages may waste this much in all. Past it, blocks get small pages.
const MOST_WASTE: usize = 8 << 20;

/// How far the live blocks were rounded up.
static WASTE: AtomicUsize = AtomicUsize::new(0);

/// A freed mapping. An input's text is freed just before the solver's
/// arrays are made, and reusing it saves the kernel finding and clearing as much again.
static SPARE: Mutex<Mapping> = Mutex::new(Mapping { address: 0, len: 0 });

#[derive(Default)]
struct Mapping {
    address: usize,
    len: usize,
}

pub struct HugePages {
    /// Called when the system has no more memory. If it returns, the allocation fails.
    pub when_exhausted: fn(),
}

/// The bytes mapped for a block, or `None` if the system allocator serves it.
fn mapped_len(size: usize, align: usize) -> Option<usize> {
    (size >= LARGE && align <= 4096).then(|| size.next_multiple_of(HUGE_PAGE))
}

impl HugePages {
    #[inline]
    fn checked(&self, block: *mut u8) -> *mut u8 {
        if block.is_null() {
            (self.when_exhausted)();
        }
        block
    }

    /// Counts a block's waste, if there is a block.
    fn counted(&self, block: *mut u8, waste: usize) -> *mut u8 {
        if !block.is_null() {
            WASTE.fetch_add(waste, Relaxed);
        }
        self.checked(block)
    }
}

/// Maps `len` zeroed bytes at a huge page's boundary, for a block of `size`. It may give null.
fn map(len: usize, size: usize) -> *mut u8 {
    let is_wasteful = WASTE.load(Relaxed) > MOST_WASTE && len - size > size / 16;
    let pages = if is_wasteful {
        libc::MADV_NOHUGEPAGE
    } else {
        libc::MADV_HUGEPAGE
    };
    let access = libc::PROT_READ | libc::PROT_WRITE;
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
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
        libc::madvise(base.add(lead), len, pages);
        base.add(lead).cast()
    }
}

/// Takes the front of the spare mapping. One that is too short is released, to keep the peak low.
fn reuse(len: usize) -> Option<*mut u8> {
    let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
    let whole = std::mem::take(&mut *spare);
    if whole.len < len {
        unmap(whole);
        return None;
    }
    spare.address = whole.address + len;
    spare.len = whole.len - len;
    Some(ptr::with_exposed_provenance_mut(whole.address))
}

/// Keeps the longer of this mapping and the spare one.
fn release(block: *mut u8, len: usize) {
    let mut freed = Mapping {
        address: block.expose_provenance(),
        len,
    };
    let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
    if len > spare.len && len <= MOST_SPARE {
        std::mem::swap(&mut freed, &mut *spare);
    }
    unmap(freed);
}

/// Gives the spare mapping back to the system, for whatever else the process allocates.
pub fn release_spare() {
    unmap(std::mem::take(
        &mut *SPARE.lock().unwrap_or_else(PoisonError::into_inner),
    ));
}

fn unmap(Mapping { address, len }: Mapping) {
    if len > 0 {
        // SAFETY: all callers pass pages that `map` made, and that no live block or `SPARE` holds.
        unsafe { libc::munmap(ptr::with_exposed_provenance_mut(address), len) };
    }
}

// SAFETY: a block's layout alone decides which of the two sources owns it. Mapped blocks are
// at least as long as asked, and aligned to a page, which `mapped_len` checks is enough.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match mapped_len(layout.size(), layout.align()) {
            Some(len) => {
                let block = reuse(len).unwrap_or_else(|| map(len, layout.size()));
                self.counted(block, len - layout.size())
            }
            // SAFETY: the caller's promises are the ones that `System` needs.
            None => self.checked(unsafe { System.alloc(layout) }),
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`; a reused block is `len` bytes long and belongs to nobody else.
        unsafe {
            match mapped_len(layout.size(), layout.align()) {
                Some(len) => {
                    let block = reuse(len)
                        .inspect(|block| block.write_bytes(0, layout.size()))
                        .unwrap_or_else(|| map(len, layout.size()));
                    self.counted(block, len - layout.size())
                }
                None => self.checked(System.alloc_zeroed(layout)),
            }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match mapped_len(layout.size(), layout.align()) {
            Some(len) => {
                WASTE.fetch_sub(len - layout.size(), Relaxed);
                release(block, len);
            }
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
                (None, None) => return self.checked(System.realloc(block, layout, new_size)),
                (Some(old), Some(new)) => {
                    // It also fails where advice on a part of the block has split its mapping.
                    let moved = libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE);
                    if moved != libc::MAP_FAILED {
                        WASTE.fetch_add(new - new_size, Relaxed);
                        WASTE.fetch_sub(old - layout.size(), Relaxed);
                        return moved.cast();
                    }
                }
                _ => {}
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
            if !moved.is_null() {
                ptr::copy_nonoverlapping(block, moved, layout.size().min(new_size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[test]
fn a_block_grows_though_its_mapping_is_split() {
    let pages = HugePages {
        when_exhausted: || {},
    };
    let layout = Layout::array::<u8>(2 * HUGE_PAGE).unwrap();
    // SAFETY: the block is used within its size, and each call gets the layout that it has by then.
    unsafe {
        let block = pages.alloc(layout);
        block.write_bytes(7, layout.size());
        libc::madvise(block.cast(), HUGE_PAGE, libc::MADV_DONTDUMP);
        let grown = pages.realloc(block, layout, 3 * HUGE_PAGE);
        assert_eq!(grown.add(layout.size() - 1).read(), 7);
        pages.dealloc(grown, Layout::array::<u8>(3 * HUGE_PAGE).unwrap());
    }
}

#[test]
fn blocks_keep_their_bytes_and_reused_ones_are_cleared() {
    let pages = HugePages {
        when_exhausted: || {},
    };
    let sizes = [100, LARGE - 1, LARGE, HUGE_PAGE, 2 * HUGE_PAGE + 1];
    let layouts = sizes.map(|size| Layout::array::<u8>(size).unwrap());
    for (old, new) in layouts
        .iter()
        .flat_map(|&old| layouts.map(|new| (old, new)))
    {
        // SAFETY: as above.
        unsafe {
            let block = pages.alloc_zeroed(old);
            assert_eq!([block.read(), block.add(old.size() - 1).read()], [0, 0]);
            block.write_bytes(7, old.size());
            let resized = pages.realloc(block, old, new.size());
            assert_eq!(resized.add(old.size().min(new.size()) - 1).read(), 7);
            resized.write_bytes(8, new.size());
            pages.dealloc(resized, new);
        }
    }
}
