//! Asking for memory before it is needed.

/// How many steps ahead a loop should ask.
pub(crate) const AHEAD: usize = 24;

/// Starts loading `items[index]` into the cache. Any index is allowed.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_address(items.as_ptr().wrapping_add(index).cast());
}

/// The same for an item that may lie across two cache lines.
#[inline(always)]
pub(crate) fn prefetch_whole<T>(items: &[T], index: usize) {
    let first = items.as_ptr().wrapping_add(index).cast::<u8>();
    prefetch_address(first);
    prefetch_address(first.wrapping_add(size_of::<T>() - 1));
}

/// The same for all items.
#[inline(always)]
pub(crate) fn prefetch_all<T>(items: &[T]) {
    const LINE: usize = 64;
    for offset in (0..size_of_val(items)).step_by(LINE) {
        prefetch_address(items.as_ptr().cast::<u8>().wrapping_add(offset));
    }
}

/// The same for any address.
#[inline(always)]
pub(crate) fn prefetch_address(_address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint, which faults on no address, and every x86-64 has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
