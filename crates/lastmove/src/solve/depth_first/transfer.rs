//! Exports the table's entries for saving, and takes in entries from elsewhere.

use std::hash::Hash;

use super::access::TableEntry;
use super::{DepthFirstSearch, DepthFirstWalk, Naming, tuning};
use crate::answer::Result;
use crate::question::Meter;
use crate::rules::{Rules, Seat};
use crate::saved::{Named, Selection, stored_seat};

impl<P: Eq + Hash + Send, W: DepthFirstWalk<P>> DepthFirstSearch<P, W> {
    /// Entries of the table, the costliest first, in the form in which they are saved.
    pub fn export<F: From<W::Knowledge>>(
        &mut self,
        selection: Selection,
        naming: &impl Naming<P>,
    ) -> Vec<(Named, F)> {
        let mut entries: Vec<_> = self.table.entries().collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.cost));
        entries.truncate(selection.most_positions());
        let saved = |entry: &TableEntry<P, W::Knowledge>| {
            let named = Named {
                names: naming.names(&entry.position),
                is_second_seat: entry.seat == Seat::Two,
                cost: entry.cost,
            };
            let knowledge: W::Knowledge = entry.knowledge.into();
            (named, knowledge.into())
        };
        entries.into_iter().map(saved).collect()
    }

    /// Adds saved entries to the table for as long as there is room.
    pub fn import_knowledge(
        &mut self,
        saved: impl Iterator<Item = (Named, W::Knowledge)>,
        naming: &impl Naming<P>,
        meter: &Meter,
    ) -> Result<()> {
        let table = &mut self.table;
        let most_bytes = meter.memory() - meter.memory() / tuning::IMPORT_SPARE_SHARE;
        for (named, knowledge) in saved {
            if table.finish_resize(meter) && table.is_crowded() {
                table.grow(most_bytes, 1, meter);
            }
            // The entries that this one rests on may not have been saved.
            table.has_forgotten = true;
            if table.is_resizing() || table.is_crowded() || table.bytes() > most_bytes {
                break;
            }
            let position = naming.parse(&named.names)?;
            let seat = stored_seat(named.is_second_seat);
            let owned = naming.heap_bytes(&position);
            table.add(
                TableEntry::new(position, seat, knowledge, named.cost),
                owned,
            );
        }
        Ok(())
    }

    /// Adds an entry, and forgets others if there is no room for it.
    pub fn insert(
        &mut self,
        position: P,
        seat: Seat,
        knowledge: W::Knowledge,
        cost: u8,
        rules: &impl Rules<Position = P>,
        meter: &Meter,
    ) {
        let table = &mut self.table;
        if table.finish_resize(meter) && table.is_crowded() {
            table.grow(meter.memory(), 1, meter);
        }
        if !table.is_resizing() && table.is_crowded() {
            table.forget_half(|position| rules.heap_bytes(position), meter);
        }
        if !table.is_resizing() && !table.is_crowded() {
            let owned = rules.heap_bytes(&position);
            table.add(TableEntry::new(position, seat, knowledge, cost), owned);
        }
    }
}
