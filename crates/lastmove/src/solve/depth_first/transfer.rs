//! Exports the table's entries for saving, and imports them again.

use std::hash::Hash;

use super::access::{Knowledge, TableEntry};
use super::table::TranspositionTable;
use super::tuning;
use crate::answer::Result;
use crate::question::Meter;
use crate::rules::Seat;
use crate::saved::{Named, Selection, stored_seat};

/// How the positions of a search are named outside it.
pub(crate) trait Naming<P> {
    fn names(&self, position: &P) -> Vec<String>;
    fn parse(&self, names: &[String]) -> Result<P>;
    fn heap_bytes(&self, position: &P) -> usize;
}

/// The costliest come first.
pub(super) fn export<P: Eq + Hash + Send, N: Knowledge, F: From<N>>(
    table: &mut TranspositionTable<P, N>,
    selection: Selection,
    naming: &impl Naming<P>,
) -> Vec<(Named, F)> {
    let mut entries: Vec<&TableEntry<P, N>> = table.entries().collect();
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.cost));
    let named = |entry: &TableEntry<P, N>| Named {
        names: naming.names(&entry.position),
        is_second_seat: entry.seat == Seat::Two,
        cost: entry.cost,
    };
    let kept = entries.into_iter().take(selection.most_positions());
    kept.map(|entry| (named(entry), entry.knowledge.into()))
        .collect()
}

pub(super) fn import<P: Eq + Hash + Send, N: Knowledge>(
    table: &mut TranspositionTable<P, N>,
    saved: impl Iterator<Item = (Named, N)>,
    naming: &impl Naming<P>,
    meter: &Meter,
) -> Result<()> {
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
        let mut access = table.exclusive();
        let hash = access.hash(&position, seat);
        let cost = named.cost.min(u64::BITS as u8 - 1);
        if access.put(TableEntry::new(position, seat, knowledge, cost), hash) {
            table.len += 1;
            table.owned += owned;
        }
    }
    Ok(())
}
