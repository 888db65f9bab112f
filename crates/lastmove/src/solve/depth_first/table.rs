//! The transposition table for whole positions. Threads share it, and it forgets when it is full.
//!
//! It uses open addressing over groups of slots, with a lock on each slot. A separate array has one
//! byte of each slot's hash; it is small enough for the caches, and answers most misses. During an
//! epoch entries are only added. The table grows and forgets between epochs, when one thread has it
//! alone.

use std::hash::Hash;

use hashbrown::DefaultHashBuilder;

use super::access::{Knowledge, Slots, TableAccess, TableEntry, TableSlot, hash, home};
use super::tags::{GROUP, Tags};
use super::tuning;
use crate::collections::huge_pages;
use crate::machine::threads::work_together;
use crate::question::Meter;
use crate::rules::Seat;

const PAGE: usize = 4096;

pub(super) struct TranspositionTable<P, N: Knowledge> {
    tags: Vec<Tags>,
    slots: Vec<TableSlot<P, N>>,
    hasher: DefaultHashBuilder,
    pub len: usize,
    /// The heap bytes that the positions own, beyond their slots.
    pub owned: usize,
    pub has_forgotten: bool,
    resize: Option<PendingResize<P, N>>,
}

/// A resize that the budget has cut short. Until it is finished, the table can only be read.
struct PendingResize<P, N: Knowledge> {
    old_homes: usize,
    /// The groups below this index still hold their entries at the old homes.
    unmoved: usize,
    /// Positions whose new homes are among those groups.
    waiting: Vec<TableSlot<P, N>>,
}

impl<P: Eq + Hash + Send, N: Knowledge> TranspositionTable<P, N> {
    const BYTES_PER_SLOT: usize = 1 + size_of::<TableSlot<P, N>>();

    pub fn new() -> Self {
        Self {
            tags: Vec::new(),
            slots: Vec::new(),
            hasher: DefaultHashBuilder::default(),
            len: 0,
            owned: 0,
            has_forgotten: false,
            resize: None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.slots.len() * Self::BYTES_PER_SLOT + self.owned
    }

    fn homes(&self) -> usize {
        self.tags.len().saturating_sub(tuning::TAIL_GROUPS)
    }

    /// How many more positions it has slots for.
    pub fn room(&self) -> usize {
        (self.homes() * tuning::MOST_PER_HOME).saturating_sub(self.len)
    }

    pub fn is_crowded(&self) -> bool {
        self.room() <= self.homes() / 4
    }

    pub fn entries(&mut self) -> impl Iterator<Item = &TableEntry<P, N>> {
        let resize = self.resize.iter_mut();
        let waiting = resize.flat_map(|resize| &mut resize.waiting);
        let slots = self.slots.iter_mut().chain(waiting);
        slots.filter_map(|slot| slot.get_mut().as_ref())
    }

    /// What is known of a position, also while the table is growing.
    pub fn get(&mut self, position: &P, seat: Seat) -> Option<N> {
        let found = self.exclusive().get(position, seat);
        let Some(resize) = self.resize.as_mut().filter(|_| found.is_none()) else {
            return found;
        };
        let mut waiting = resize.waiting.iter_mut().flat_map(TableSlot::get_mut);
        if let Some(entry) = waiting.find(|entry| entry.position == *position && entry.seat == seat)
        {
            return Some(entry.knowledge.into());
        }
        let old_homes = resize.old_homes;
        let mut access = self.exclusive();
        access.homes = old_homes;
        access.get(position, seat)
    }

    /// Adds an entry between epochs, whose position owns so many bytes. There must be room.
    pub fn add(&mut self, mut entry: TableEntry<P, N>, owned: usize) {
        entry.cost = entry.cost.min(u64::BITS as u8 - 1);
        let mut access = self.exclusive();
        let hash = access.hash(&entry.position, entry.seat);
        if access.put(entry, hash) {
            self.len += 1;
            self.owned += owned;
        }
    }

    pub fn is_resizing(&self) -> bool {
        self.resize.is_some()
    }

    pub fn exclusive(&mut self) -> TableAccess<'_, P, N> {
        TableAccess {
            homes: self.homes(),
            tags: &self.tags,
            hasher: &self.hasher,
            slots: Slots::Exclusive(&mut self.slots),
        }
    }

    pub fn shared(&self) -> TableAccess<'_, P, N> {
        TableAccess {
            homes: self.homes(),
            tags: &self.tags,
            hasher: &self.hasher,
            slots: Slots::Shared(&self.slots),
        }
    }

    /// Grows in place, but only as far as a full table would stay within `most_bytes`.
    pub fn grow(&mut self, most_bytes: usize, threads: usize, meter: &Meter) {
        let old = self.homes();
        let owned_per_home = self.owned / self.len.max(1) * tuning::MOST_PER_HOME;
        let most = most_bytes / (GROUP * Self::BYTES_PER_SLOT + owned_per_home);
        let factor = if self.bytes() < tuning::SMALL_TABLE_BYTES {
            4
        } else {
            2
        };
        let homes = (factor * old).min(most).max(tuning::FIRST_HOMES);
        if homes > old + old / 8 && !is_too_late(self.tags.len(), meter) {
            self.begin_resize(homes, threads);
            self.finish_resize(meter);
        }
    }

    fn begin_resize(&mut self, homes: usize, threads: usize) {
        self.resize = Some(PendingResize {
            old_homes: self.homes(),
            unmoved: self.tags.len(),
            waiting: Vec::new(),
        });
        let groups = homes + tuning::TAIL_GROUPS;
        lengthen(&mut self.tags, groups, threads);
        lengthen(&mut self.slots, groups * GROUP, threads);
    }

    /// Moves the positions to their new homes. Returns false if the budget ends first.
    #[inline]
    pub fn finish_resize(&mut self, meter: &Meter) -> bool {
        if self.is_resizing() {
            self.move_positions(|groups| is_too_late(groups, meter));
        }
        !self.is_resizing()
    }

    /// Rehashes from the last group down. Homes keep their order, so nearly every entry moves into
    /// the part that is done; the few others wait until the end. `must_stop` is told how many
    /// groups are left.
    fn move_positions(&mut self, must_stop: impl Fn(usize) -> bool) {
        let Some(mut resize) = self.resize.take() else {
            return;
        };
        let mut taken = Vec::new();
        let first = resize.unmoved;
        for group in (0..first).rev() {
            let is_time_to_poll = (first - 1 - group).is_multiple_of(tuning::GROUPS_BETWEEN_POLLS);
            if is_time_to_poll && must_stop(group + 1) {
                resize.unmoved = group + 1;
                self.resize = Some(resize);
                return;
            }
            self.take(group, &mut taken);
            for (entry, hash) in taken.drain(..) {
                if home(hash, self.homes()) >= group {
                    self.reinsert(entry, hash);
                } else {
                    resize.waiting.push(TableSlot::new(Some(entry)));
                }
            }
        }
        for entry in resize.waiting.into_iter().flat_map(TableSlot::into_inner) {
            let hash = hash(&self.hasher, &entry.position, entry.seat);
            self.reinsert(entry, hash);
        }
    }

    /// Drops the half of the positions that were cheapest to find.
    pub fn forget_half(&mut self, heap_bytes: impl Fn(&P) -> usize, meter: &Meter) {
        if is_too_late(self.tags.len(), meter) {
            return;
        }
        self.has_forgotten = true;
        let mut quotas = self.cheapest_half();
        let mut taken = Vec::new();
        let mut next_poll = tuning::GROUPS_BETWEEN_POLLS;
        for group in 0..self.tags.len() {
            self.take(group, &mut taken);
            let was_full = taken.len() == GROUP;
            for (entry, hash) in taken.drain(..) {
                if quotas[usize::from(entry.cost)].is_due() {
                    self.len -= 1;
                    self.owned = self.owned.saturating_sub(heap_bytes(&entry.position));
                } else {
                    self.reinsert(entry, hash);
                }
            }
            // Probing never goes past a group that had room, so stopping here hides no entry.
            if group >= next_poll && !was_full {
                if is_too_late(self.tags.len() - group, meter) {
                    break;
                }
                next_poll = group + tuning::GROUPS_BETWEEN_POLLS;
            }
        }
    }

    /// For each cost, the share of its positions that belong to the cheaper half of a sample.
    fn cheapest_half(&mut self) -> [Quota; u64::BITS as usize] {
        let mut counts = [0usize; _];
        let sample = self.slots.iter_mut().take(tuning::FORGETTING_SAMPLE);
        for entry in sample.flat_map(TableSlot::get_mut) {
            counts[usize::from(entry.cost)] += 1;
        }
        let mut left = counts.iter().sum::<usize>().div_ceil(2);
        counts.map(|count| {
            let taken = count.min(left);
            left -= taken;
            Quota {
                share: taken as f32 / count.max(1) as f32,
                credit: 0.0,
            }
        })
    }

    /// Empties a group, and adds its records with their hashes.
    #[inline]
    fn take(&mut self, group: usize, taken: &mut Vec<(TableEntry<P, N>, u64)>) {
        self.tags[group] = Tags::default();
        for slot in &mut self.slots[group * GROUP..][..GROUP] {
            if let Some(entry) = slot.get_mut().take() {
                let hash = hash(&self.hasher, &entry.position, entry.seat);
                taken.push((entry, hash));
            }
        }
    }

    #[inline]
    fn reinsert(&mut self, entry: TableEntry<P, N>, hash: u64) {
        for group in home(hash, self.homes())..self.tags.len() {
            let (_, free) = self.tags[group].find_slots(hash);
            if !free.is_empty() {
                self.tags[group].set(free.first(), hash);
                *self.slots[group * GROUP + free.first()].get_mut() = Some(entry);
                return;
            }
        }
        self.len -= 1;
    }
}

/// The share of the entries of one cost that are dropped. They are spread evenly over the table, or
/// one end of it would stay crowded.
struct Quota {
    share: f32,
    credit: f32,
}

impl Quota {
    fn is_due(&mut self) -> bool {
        self.credit += self.share;
        let is_due = self.credit >= 1.0;
        self.credit -= f32::from(is_due);
        is_due
    }
}

fn lengthen<T: Default + Send>(items: &mut Vec<T>, len: usize, threads: usize) {
    items.reserve_exact(len - items.len());
    huge_pages::advise(items);
    // Most of the time goes to the system's clearing of new pages, which the threads can share.
    let new = items.spare_capacity_mut();
    if threads > 1 && size_of_val(new) >= tuning::SMALL_TABLE_BYTES {
        work_together(new.chunks_mut(new.len().div_ceil(threads)), |share| {
            for item in share.iter_mut().step_by(PAGE.div_ceil(size_of::<T>())) {
                item.write(T::default());
            }
        });
    }
    items.resize_with(len, T::default);
}

/// Whether a pass over so many groups would take too long for what is left of the budget.
fn is_too_late(groups: usize, meter: &Meter) -> bool {
    groups > tuning::MOST_UNPOLLED_GROUPS && meter.is_spent()
}

#[cfg(test)]
impl Knowledge for u32 {
    type Question = ();
    type Stored = Self;

    fn answers(self, (): ()) -> bool {
        true
    }

    fn merge(&mut self, _: Self) {}
}

#[test]
fn a_table_whose_growth_is_cut_short_hides_no_position() {
    use crate::question::Budget;

    let meter = Meter::new(&Budget::default());
    let mut table = TranspositionTable::<u32, u32>::new();
    while table.homes() < 3 * tuning::GROUPS_BETWEEN_POLLS {
        table.grow(usize::MAX, 1, &meter);
    }
    let positions = 0..table.room() as u32;
    for position in positions.clone() {
        let hash = table.exclusive().hash(&position, Seat::One);
        let entry = TableEntry::new(position, Seat::One, position, 0);
        table.len += usize::from(table.exclusive().put(entry, hash));
    }
    table.begin_resize(2 * table.homes(), 1);
    let mut stops = 0;
    while let Some(unmoved) = table.resize.as_ref().map(|resize| resize.unmoved) {
        table.move_positions(|left| left < unmoved);
        stops += 1;
        assert_eq!(table.entries().count(), positions.len());
        let is_kept = |position| table.get(&position, Seat::One) == Some(position);
        assert!(positions.clone().all(is_kept));
    }
    assert!(stops > 3);
}
