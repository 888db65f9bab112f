//! Asking the system for large pages, which spare a large table most of its page faults and walks.

/// Smaller blocks share their pages with others.
const LEAST_BYTES: usize = 4 << 20;

/// Asks for large pages behind all that the vector has room for. It is only a hint.
pub(crate) fn advise<T>(items: &mut Vec<T>) {
    let bytes = items.capacity() * size_of::<T>();
    if bytes >= LEAST_BYTES {
        advise_block(items.as_mut_ptr().cast(), bytes);
    }
}

#[cfg(target_os = "linux")]
fn advise_block(block: *mut u8, bytes: usize) {
    const PAGE: usize = 4096;
    let lead = block.addr() % PAGE;
    let page = block.wrapping_sub(lead);
    // SAFETY: this advice changes no byte and no mapping's rights, and a bad range is only refused.
    unsafe { libc::madvise(page.cast(), lead + bytes, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn advise_block(_: *mut u8, _: usize) {}
