//! Counting the entries that a rule touched, for a notice.

use crate::answer::{count, quote};

/// The bytes that make a good example. A dictionary's first entries are poor ones: "A", "AA".
const GOOD_EXAMPLE_LEN: usize = 4;

/// Entries that one rule touched.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub entries: usize,
    pub example: String,
}

impl Tally {
    pub fn add(&mut self, entry: &str) {
        let is_better = self.example.len() < GOOD_EXAMPLE_LEN && entry.len() >= GOOD_EXAMPLE_LEN;
        if self.entries == 0 || is_better {
            entry.clone_into(&mut self.example);
        }
        self.entries += 1;
    }

    /// Such as `2 names, such as "Ann"`, unless there were none.
    pub fn describe(&self, one: &str, many: &str) -> Option<String> {
        if self.entries == 0 {
            return None;
        }
        let entries = count(self.entries, one, many);
        Some(format!("{entries}, such as {}", quote(&self.example)))
    }
}
