//! What is known of whole positions: a table that threads share, and that forgets when it is full.
//!
//! It is open addressing over groups of slots, with a lock on each slot and a byte of its hash in an array apart. That
//! array is small enough for the caches, and it answers most misses. While a search runs, positions
//! are only added. The table grows and forgets between shifts, when one thread has it alone.

use std::hash::Hash;

use hashbrown::DefaultHashBuilder;

use super::access::{Access, Note, Record, Slot, Slots, hash, home};
use super::tags::{GROUP, Tags};
use crate::collections::huge_pages;
use crate::machine::threads::work_together;
use crate::question::meter::Meter;
use crate::rules::Seat;

const FIRST_HOMES: usize = 16;

/// A table smaller than this grows fourfold.
const SMALL_BYTES: usize = 1 << 20;

/// Groups past the last home, so that probing never wraps round. What runs past them is dropped.
const TAIL: usize = 32;

/// So many of a group's slots may be taken, on average. Runs of full groups get long beyond that.
const MOST_PER_HOME: usize = 6;

const PAGE: usize = 4096;

const GROUPS_BETWEEN_POLLS: usize = 1 << 13;

/// A pass over so many groups is quick enough to be finished after the budget has run out.
const MOST_UNPOLLED: usize = 1 << 18;

/// So many slots tell what is cheap.
const SAMPLE: usize = 1 << 16;

#[derive(Debug)]
pub(super) struct Memo<P, N> {
    tags: Vec<Tags>,
    slots: Vec<Slot<P, N>>,
    hasher: DefaultHashBuilder,
    pub len: usize,
    /// What the positions own beyond their slots.
    pub owned: usize,
    pub has_forgotten: bool,
    growth: Option<Growth<P, N>>,
}

/// A growth that the budget has cut short. Until it is finished, the table can only be read.
#[derive(Debug)]
struct Growth<P, N> {
    old_homes: usize,
    /// So many of the first groups still have their positions where the old homes put them.
    unmoved: usize,
    /// Positions whose new homes are among those groups.
    waiting: Vec<Slot<P, N>>,
}

impl<P: Eq + Hash + Send, N: Note> Memo<P, N> {
    const BYTES_PER_SLOT: usize = 1 + size_of::<Slot<P, N>>();

    pub fn new() -> Self {
        Self {
            tags: Vec::new(),
            slots: Vec::new(),
            hasher: DefaultHashBuilder::default(),
            len: 0,
            owned: 0,
            has_forgotten: false,
            growth: None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.slots.len() * Self::BYTES_PER_SLOT + self.owned
    }

    fn homes(&self) -> usize {
        self.tags.len().saturating_sub(TAIL)
    }

    /// How many more positions it has slots for.
    pub fn room(&self) -> usize {
        (self.homes() * MOST_PER_HOME).saturating_sub(self.len)
    }

    pub fn is_crowded(&self) -> bool {
        self.room() <= self.homes() / 4
    }

    pub fn records(&mut self) -> impl Iterator<Item = &Record<P, N>> {
        let waiting = self
            .growth
            .iter_mut()
            .flat_map(|growth| &mut growth.waiting);
        let slots = self.slots.iter_mut().chain(waiting);
        slots.filter_map(|slot| slot.get_mut().as_ref())
    }

    /// What is known of a position, also while the table is growing.
    pub fn get(&mut self, position: &P, seat: Seat) -> Option<N> {
        let found = self.sole().get(position, seat);
        let Some(growth) = self.growth.as_mut().filter(|_| found.is_none()) else {
            return found;
        };
        let mut waiting = growth.waiting.iter_mut().flat_map(Slot::get_mut);
        if let Some(record) =
            waiting.find(|record| record.position == *position && record.seat == seat)
        {
            return Some(record.note);
        }
        let homes = growth.old_homes;
        Access {
            homes,
            ..self.sole()
        }
        .get(position, seat)
    }

    pub fn is_growing(&self) -> bool {
        self.growth.is_some()
    }

    pub fn sole(&mut self) -> Access<'_, P, N> {
        Access {
            homes: self.homes(),
            tags: &self.tags,
            hasher: &self.hasher,
            slots: Slots::Sole(&mut self.slots),
        }
    }

    pub fn shared(&self) -> Access<'_, P, N> {
        Access {
            homes: self.homes(),
            tags: &self.tags,
            hasher: &self.hasher,
            slots: Slots::Shared(&self.slots),
        }
    }

    /// Grows in place, unless it would then fill up to more than so many bytes.
    pub fn grow(&mut self, most_bytes: usize, threads: usize, meter: &Meter) {
        let old = self.homes();
        let owned_per_home = self.owned / self.len.max(1) * MOST_PER_HOME;
        let most = most_bytes / (GROUP * Self::BYTES_PER_SLOT + owned_per_home);
        let factor = if self.bytes() < SMALL_BYTES { 4 } else { 2 };
        let homes = (factor * old).min(most).max(FIRST_HOMES);
        if homes > old + old / 8 && !is_too_late(self.tags.len(), meter) {
            self.begin_growing(homes, threads);
            self.finish_growing(meter);
        }
    }

    fn begin_growing(&mut self, homes: usize, threads: usize) {
        self.growth = Some(Growth {
            old_homes: self.homes(),
            unmoved: self.tags.len(),
            waiting: Vec::new(),
        });
        lengthen(&mut self.tags, homes + TAIL, threads);
        lengthen(&mut self.slots, (homes + TAIL) * GROUP, threads);
    }

    /// Moves the positions to their new homes. Returns false if the budget ends first.
    #[inline]
    pub fn finish_growing(&mut self, meter: &Meter) -> bool {
        if self.is_growing() {
            self.move_positions(|groups| is_too_late(groups, meter));
        }
        !self.is_growing()
    }

    /// Homes keep their order, so from the top down nearly every position moves into the part that
    /// is done. The few others wait until all is. `must_stop` is told how many groups are left.
    fn move_positions(&mut self, must_stop: impl Fn(usize) -> bool) {
        let Some(mut growth) = self.growth.take() else {
            return;
        };
        let mut taken = Vec::new();
        let first = growth.unmoved;
        for group in (0..first).rev() {
            let is_time_to_poll = (first - 1 - group).is_multiple_of(GROUPS_BETWEEN_POLLS);
            if is_time_to_poll && must_stop(group + 1) {
                growth.unmoved = group + 1;
                self.growth = Some(growth);
                return;
            }
            self.take(group, &mut taken);
            for (record, hash) in taken.drain(..) {
                if home(hash, self.homes()) >= group {
                    self.place(record, hash);
                } else {
                    growth.waiting.push(Slot::new(Some(record)));
                }
            }
        }
        for record in growth.waiting.into_iter().flat_map(Slot::into_inner) {
            let hash = hash(&self.hasher, &record.position, record.seat);
            self.place(record, hash);
        }
    }

    /// Drops the half of the positions that were cheapest to find.
    pub fn forget_half(&mut self, heap_bytes: impl Fn(&P) -> usize, meter: &Meter) {
        if is_too_late(self.tags.len(), meter) {
            return;
        }
        self.has_forgotten = true;
        let mut doomed = self.cheapest_half();
        let mut taken = Vec::new();
        let mut next_poll = GROUPS_BETWEEN_POLLS;
        for group in 0..self.tags.len() {
            self.take(group, &mut taken);
            let was_full = taken.len() == GROUP;
            for (record, hash) in taken.drain(..) {
                if doomed[usize::from(record.cost)].is_due() {
                    self.len -= 1;
                    self.owned = self.owned.saturating_sub(heap_bytes(&record.position));
                } else {
                    self.place(record, hash);
                }
            }
            // No search for a position goes on past a group that had room, so a stop here hides none.
            if group >= next_poll && !was_full {
                if is_too_late(self.tags.len() - group, meter) {
                    break;
                }
                next_poll = group + GROUPS_BETWEEN_POLLS;
            }
        }
    }

    /// For each cost, the share of its positions that belong to the cheaper half of a sample.
    fn cheapest_half(&mut self) -> [Quota; u64::BITS as usize] {
        let mut counts = [0usize; _];
        let sample = self.slots.iter_mut().take(SAMPLE);
        for record in sample.flat_map(Slot::get_mut) {
            counts[usize::from(record.cost)] += 1;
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
    fn take(&mut self, group: usize, taken: &mut Vec<(Record<P, N>, u64)>) {
        self.tags[group] = Tags::default();
        for slot in &mut self.slots[group * GROUP..][..GROUP] {
            if let Some(record) = slot.get_mut().take() {
                let hash = hash(&self.hasher, &record.position, record.seat);
                taken.push((record, hash));
            }
        }
    }

    #[inline]
    fn place(&mut self, record: Record<P, N>, hash: u64) {
        for group in home(hash, self.homes())..self.tags.len() {
            let (_, free) = self.tags[group].look_for(hash);
            if !free.is_empty() {
                self.tags[group].set(free.first(), hash);
                *self.slots[group * GROUP + free.first()].get_mut() = Some(record);
                return;
            }
        }
        self.len -= 1;
    }
}

/// The share of the positions of one cost that go. It is spread evenly over the table, or one end
/// would stay crowded.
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
    if threads > 1 && size_of_val(new) >= SMALL_BYTES {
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
    groups > MOST_UNPOLLED && meter.is_spent()
}

#[cfg(test)]
impl Note for u32 {
    fn merge(&mut self, _: Self) {}
}

#[test]
fn a_table_whose_growth_is_cut_short_hides_no_position() {
    use crate::question::budget::Budget;

    let meter = Meter::new(&Budget::default());
    let mut memo = Memo::<u32, u32>::new();
    while memo.homes() < 3 * GROUPS_BETWEEN_POLLS {
        memo.grow(usize::MAX, 1, &meter);
    }
    let positions = 0..memo.room() as u32;
    for position in positions.clone() {
        let (seat, note, cost) = (Seat::One, position, 0);
        let hash = memo.sole().hash(&position, seat);
        memo.len += usize::from(memo.sole().put(
            Record {
                position,
                seat,
                note,
                cost,
            },
            hash,
        ));
    }
    memo.begin_growing(2 * memo.homes(), 1);
    let mut stops = 0;
    while let Some(unmoved) = memo.growth.as_ref().map(|growth| growth.unmoved) {
        memo.move_positions(|left| left < unmoved);
        stops += 1;
        assert_eq!(memo.records().count(), positions.len());
        assert!(
            positions
                .clone()
                .all(|position| memo.get(&position, Seat::One) == Some(position))
        );
    }
    assert!(stops > 3);
}
