//! The judges' formats, and what users type: a heap game's rule on one line, and moves on the next.

#![no_main]

use lastmove::{Heaps, Input, judge};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for answer in [judge::poj2599, judge::cf455b] {
        if let Ok(answers) = answer(Input::new("cases", bytes)) {
            assert!(answers.is_empty() || answers.ends_with('\n'));
        }
    }
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let game = Heaps::new(lines.next().unwrap_or_default());
    if let Ok(mut solver) = game.and_then(|game| game.start([7, 12]).solver()) {
        let played = lines.filter(|line| solver.play(line).is_ok()).count();
        assert_eq!(solver.history().len(), played);
    }
});
