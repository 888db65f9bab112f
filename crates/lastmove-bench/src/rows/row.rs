//! One row of the benchmark.

use crate::runner::Entry;
use crate::site::{Result, Site};

/// Gets a row's inputs ready. It is called only if the row is to run.
type SetUp = dyn Fn(&Site) -> Result<Entry>;

pub struct Row {
    pub group: &'static str,
    pub name: String,
    pub set_up: Box<SetUp>,
}

impl Row {
    pub fn new(
        group: &'static str,
        name: impl Into<String>,
        set_up: impl Fn(&Site) -> Result<Entry> + 'static,
    ) -> Self {
        Self {
            group,
            name: name.into(),
            set_up: Box::new(set_up),
        }
    }
}
