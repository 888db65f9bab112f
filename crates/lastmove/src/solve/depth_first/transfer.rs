//! Takes what a table knows out of it, and puts such notes in.

use std::hash::Hash;

use super::access::{Note, Record};
use super::memo::Memo;
use crate::answer::error::Result;
use crate::question::meter::Meter;
use crate::rules::Seat;
use crate::saved::facts::{Named, stored_seat};
use crate::saved::selection::Selection;

/// Imports leave the search one part in so many of the memory.
const SPARE_SHARE: usize = 4;

/// How the positions of a search are named outside it.
pub(crate) trait Naming<P> {
    fn names(&self, position: &P) -> Vec<String>;
    fn parse(&self, names: &[String]) -> Result<P>;
    fn heap_bytes(&self, position: &P) -> usize;
}

/// The dearest come first.
pub(super) fn export<P: Eq + Hash + Send, N: Note>(
    memo: &mut Memo<P, N>,
    selection: Selection,
    naming: &impl Naming<P>,
) -> Vec<(Named, N)> {
    let mut records: Vec<&Record<P, N>> = memo.records().collect();
    records.sort_by_key(|record| std::cmp::Reverse(record.cost));
    let named = |record: &Record<P, N>| Named {
        names: naming.names(&record.position),
        is_second_seat: record.seat == Seat::Two,
        cost: record.cost,
    };
    let kept = records.into_iter().take(selection.most_positions());
    kept.map(|record| (named(record), record.note)).collect()
}

pub(super) fn import<P: Eq + Hash + Send, N: Note>(
    memo: &mut Memo<P, N>,
    notes: impl Iterator<Item = (Named, N)>,
    naming: &impl Naming<P>,
    meter: &Meter,
) -> Result<()> {
    let most_bytes = meter.memory() - meter.memory() / SPARE_SHARE;
    for (named, note) in notes {
        if memo.finish_growing(meter) && memo.is_crowded() {
            memo.grow(most_bytes, 1, meter);
        }
        // What was proved on the way to a note may have been left out.
        memo.has_forgotten = true;
        if memo.is_growing() || memo.is_crowded() || memo.bytes() > most_bytes {
            break;
        }
        let position = naming.parse(&named.names)?;
        let seat = stored_seat(named.is_second_seat);
        let owned = naming.heap_bytes(&position);
        let mut access = memo.sole();
        let hash = access.hash(&position, seat);
        let cost = named.cost.min(u64::BITS as u8 - 1);
        if access.put(
            Record {
                position,
                seat,
                note,
                cost,
            },
            hash,
        ) {
            memo.len += 1;
            memo.owned += owned;
        }
    }
    Ok(())
}
