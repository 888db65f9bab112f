//! Starts the threads of a search.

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
    std::thread::scope(|scope| {
        for worker in workers {
            let _ = std::thread::Builder::new().spawn_scoped(scope, || work(worker));
        }
        work(first);
    });
}
