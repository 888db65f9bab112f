//! The line on a terminal that shows how a search is going.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lastmove::{Budget, Progress};
use lastmove_app::view::sentences::number;

/// Goes back to the start of the terminal's line and clears it.
const WIPE: &str = "\r\x1b[K";

const PAUSE: Duration = Duration::from_millis(250);

/// Runs a search, and shows its progress meanwhile if standard error is a terminal.
pub fn shown<T>(budget: &Budget, search: impl FnOnce(&Budget) -> T) -> T {
    if !io::stderr().is_terminal() {
        return search(budget);
    }
    let began = Instant::now();
    let last_drawn = Arc::new(Mutex::new(began));
    let shared = Arc::clone(&last_drawn);
    let result = search(&budget.clone().watch(move |progress| {
        if let Ok(mut last_drawn) = shared.try_lock()
            && last_drawn.elapsed() >= PAUSE
        {
            let line = describe(progress, began.elapsed());
            let _ = write!(io::stderr(), "{WIPE}{line}");
            *last_drawn = Instant::now();
        }
        ControlFlow::Continue(())
    }));
    if last_drawn.lock().is_ok_and(|drawn| *drawn > began) {
        let _ = write!(io::stderr(), "{WIPE}");
    }
    result
}

/// It must fit 80 columns, or wiping would leave a part of it.
fn describe(progress: &Progress, elapsed: Duration) -> String {
    let [nodes, megabytes] = [number(progress.nodes), number(progress.memory >> 20)];
    let seconds = elapsed.as_secs();
    let mut line = format!("{seconds} s: {nodes} positions, {megabytes} MB");
    if progress.total > 1 {
        let [decided, total] = [progress.decided, progress.total].map(number);
        line += &format!(", {decided} of {total} decided");
    }
    line
}
