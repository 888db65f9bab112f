//! Makes a lack of memory unwind, as a panic does, where Rust would end the interpreter.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: lastmove_host::huge_pages::HugePages = lastmove_host::huge_pages::HugePages {
    when_exhausted: || {},
};

/// Unwinding needs a little memory itself.
const RESERVE_BYTES: usize = 256 << 10;

static RESERVE: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// A panic that has crossed threads no longer says what it was.
static HAS_RUN_OUT: AtomicBool = AtomicBool::new(false);

pub fn unwind_when_exhausted() {
    fill_reserve();
    std::alloc::set_alloc_error_hook(|_| {
        HAS_RUN_OUT.store(true, Relaxed);
        if let Ok(mut reserve) = RESERVE.try_lock() {
            *reserve = Vec::new();
        }
        std::panic::resume_unwind(Box::new(()));
    });
}

fn fill_reserve() {
    let mut reserve = RESERVE.lock().unwrap_or_else(PoisonError::into_inner);
    let _ = reserve.try_reserve_exact(RESERVE_BYTES);
}

/// Comes after a panic, once all that it has spoiled is freed. Returns whether it was for lack of memory.
pub fn recover() -> bool {
    let has_run_out = HAS_RUN_OUT.swap(false, Relaxed);
    if has_run_out {
        #[cfg(target_os = "linux")]
        lastmove_host::huge_pages::release_spare();
        fill_reserve();
    }
    has_run_out
}
