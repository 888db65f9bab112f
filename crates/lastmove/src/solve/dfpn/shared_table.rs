//! The table as the threads share it. It lasts from one question to the next.

use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::line::Child;
use super::space::SearchSpace;
use super::table::ProofTable;
use super::tuning;
use crate::machine::threads::lock;
use crate::question::Meter;
use crate::solve::busy::BusyCounts;

/// Answers questions about one game, and remembers what it proves from one call to the next.
#[derive(Debug)]
pub(crate) struct DfpnSearch {
    table: RwLock<ProofTable>,
    resizing: Mutex<()>,
    pub busy: BusyCounts,
}

impl Default for DfpnSearch {
    fn default() -> Self {
        Self {
            table: RwLock::default(),
            resizing: Mutex::default(),
            busy: BusyCounts::new(),
        }
    }
}

impl DfpnSearch {
    /// The table, at the size that it should have now. The caller must not hold it already.
    pub(super) fn table(&self, meter: &Meter) -> RwLockReadGuard<'_, ProofTable> {
        let memory = meter.memory() - meter.memory() / tuning::RESERVED_SHARE;
        let table = self.read();
        meter.report_memory(table.bytes());
        if table.wanted_len(memory) == table.len() {
            return table;
        }
        drop(table);

        // Only one thread may wait to write. A second would starve once the others read again.
        let _resizing = lock(&self.resizing);
        let table = self.read();
        let wanted = table.wanted_len(memory);
        if wanted == table.len() {
            return table;
        }
        drop(table);
        self.table
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .resize(wanted);
        self.read()
    }

    /// Stores that the player to move after a step wins, or loses.
    pub fn remember(
        &self,
        space: &mut impl SearchSpace,
        step: u32,
        mover_wins: bool,
        meter: &Meter,
    ) {
        if let Ok(root) = Child::probe(space, step) {
            root.store(mover_wins, &self.table(meter));
        }
    }

    fn read(&self) -> RwLockReadGuard<'_, ProofTable> {
        self.table.read().unwrap_or_else(PoisonError::into_inner)
    }
}
