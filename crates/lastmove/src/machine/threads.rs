//! Starts threads, for a search or for a large input.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Where this is false, no code for threads is compiled in, which keeps the page small.
pub(crate) const HAS_THREADS: bool =
    cfg!(any(not(target_family = "wasm"), target_feature = "atomics"));

/// Takes a lock, even if a thread has panicked while it held it. That panic ends the work anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `work` for each worker: the first on this thread, and the others each on its own.
///
/// A thread that cannot be started is left out, so the workers must share their tasks.
pub(crate) fn work_together<W: Send>(
    workers: impl IntoIterator<Item = W>,
    work: impl Fn(W) + Sync,
) {
    let mut workers = workers.into_iter();
    let Some(first) = workers.next() else {
        return;
    };
    if !HAS_THREADS {
        return work(first);
    }
    std::thread::scope(|scope| {
        for worker in workers {
            let _ = std::thread::Builder::new().spawn_scoped(scope, || work(worker));
        }
        work(first);
    });
}

/// Does each task once, on up to so many threads, and gives the results in the tasks' order.
pub(crate) fn share_out<T: Send, R: Send>(
    threads: usize,
    tasks: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let tasks: Vec<T> = tasks.into_iter().collect();
    if threads == 1 || !HAS_THREADS {
        return tasks.into_iter().map(work).collect();
    }
    let mut results: Vec<Option<R>> = tasks.iter().map(|_| None).collect();
    let workers = 0..threads.min(tasks.len());
    let waiting = Mutex::new(tasks.into_iter().zip(&mut results));
    let next = || lock(&waiting).next();
    work_together(workers, |_| {
        while let Some((task, result)) = next() {
            *result = Some(work(task));
        }
    });
    results.into_iter().flatten().collect()
}
