//! What the threads of a search share, and what outlives its questions.

use std::sync::atomic::AtomicU8;
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::proof_numbers::Busy;
use super::transpositions::Transpositions;
use crate::question::meter::Meter;

/// One of so many parts of the memory is kept for the lines of search and the game itself.
const RESERVED_SHARE: usize = 16;

#[derive(Debug)]
pub(super) struct SharedMemory {
    table: RwLock<Transpositions>,
    resizing: Mutex<()>,
    pub busy: Box<Busy>,
}

impl Default for SharedMemory {
    fn default() -> Self {
        Self {
            table: RwLock::default(),
            resizing: Mutex::default(),
            busy: Box::new(std::array::from_fn(|_| AtomicU8::new(0))),
        }
    }
}

impl SharedMemory {
    /// The table, at the size that it should have now. The caller must not hold it already.
    pub fn table(&self, meter: &Meter) -> RwLockReadGuard<'_, Transpositions> {
        let memory = meter.memory() - meter.memory() / RESERVED_SHARE;
        let table = self.read();
        meter.report_memory(table.bytes());
        if table.wanted_len(memory) == table.len() {
            return table;
        }
        drop(table);

        // Only one thread may wait to write. A second would starve once the others read again.
        let _resizing = self.resizing.lock().unwrap_or_else(PoisonError::into_inner);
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

    fn read(&self) -> RwLockReadGuard<'_, Transpositions> {
        self.table.read().unwrap_or_else(PoisonError::into_inner)
    }
}
