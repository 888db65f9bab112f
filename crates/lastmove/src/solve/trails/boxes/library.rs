//! All boxes that are kept, on a shelf for each place of the token and each winner.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_utils::CachePadded;
use spin::relax::Yield;
use spin::rwlock::{RwLock, RwLockReadGuard};

use super::board::{Board, Threshold};
use super::draft::Bounds;
use super::index::{Entry, Index, Queues};
use super::journal::{self, EntryId};
use super::position::Position;
use super::signature::{Signature, Signer};
use crate::machine::threads::work_together;
use crate::solve::trails::bits::Bits;

/// The index is built anew, on better bits, after this many boxes; and each time they have doubled.
const FIRST_TIDYING: usize = 256;

/// The bits and the boxes to keep are chosen by a sample of about this size.
const SAMPLE: usize = 8192;

/// A box's age is counted in so many boxes learned since its last use, and has this head start.
const BOXES_PER_TICK: usize = 64;
const YOUTH: f32 = 2000.0;

/// A use so soon after the last is not noted: a write takes the box out of other threads' caches.
const TICKS_UNNOTED: u32 = 16;

/// In place of its last use, for a box that a line still needs.
const PINNED: u32 = u32::MAX;

/// Names a box until the library is next tidied.
#[derive(Debug, Clone, Copy)]
pub(super) struct Found {
    shelf: u16,
    id: u32,
    pub narrowness: f32,
}

impl Found {
    pub fn mover_wins(self) -> bool {
        self.shelf % 2 == 1
    }
}

#[derive(Debug)]
struct Record<const W: usize> {
    /// Where its highs begin among the shelf's thresholds. Its lows follow.
    start: u32,
    highs: u16,
    lows: u16,
    /// The positions that its proof took.
    worth: f32,
    /// In the journal, if there is one.
    entry: EntryId,
    last_used: AtomicU32,
    losers_heads: Bits<W>,
}

impl<const W: usize> Record<W> {
    /// Boxes stand alone, so any may go. Cheap ones that are long unused go first.
    fn value(&self, now: u32) -> f32 {
        match self.last_used.load(Relaxed) {
            PINNED => f32::INFINITY,
            last_used => self.worth / (YOUTH + now.saturating_sub(last_used) as f32),
        }
    }

    fn len(&self) -> usize {
        usize::from(self.highs) + usize::from(self.lows)
    }

    fn bytes(&self) -> usize {
        let own = size_of::<Self>() + self.len() * size_of::<Threshold>() + Index::BYTES_PER_ENTRY;
        // The allocator holds on to some of what the shelves have outgrown.
        own + own / 4
    }
}

#[derive(Debug)]
struct Shelf<const W: usize> {
    records: Vec<Record<W>>,
    thresholds: Vec<Threshold>,
    index: Index,
}

impl<const W: usize> Shelf<W> {
    #[inline(always)]
    fn bounds(&self, id: u32) -> Bounds<'_, W> {
        let record = &self.records[id as usize];
        let all = &self.thresholds[record.start as usize..][..record.len()];
        let (highs, lows) = all.split_at(record.highs.into());
        Bounds {
            highs,
            lows,
            losers_heads: record.losers_heads,
        }
    }

    fn kept(&self, number: u16, id: u32) -> Kept<'_, W> {
        let record = &self.records[id as usize];
        Kept {
            token: usize::from(number / 2),
            mover_wins: number % 2 == 1,
            bounds: self.bounds(id),
            worth: record.worth,
            entry: record.entry,
        }
    }

    fn retain(&mut self, keeps: impl Fn(&Record<W>) -> bool) {
        self.records.retain(keeps);
        let mut end = 0;
        for record in &mut self.records {
            let start = record.start as usize;
            self.thresholds
                .copy_within(start..start + record.len(), end);
            record.start = end as u32;
            end += record.len();
        }
        self.thresholds.truncate(end);
        self.thresholds.shrink_to_fit();
        self.records.shrink_to_fit();
    }

    fn index_anew(&mut self, board: &Board<W>, signer: &Signer, is_over: &dyn Fn() -> bool) {
        // The old one goes first, so that two never stand side by side.
        self.index = Index::empty();
        let ids = 0..self.records.len() as u32;
        let entries = ids.map(|id| entry(board, signer, self.bounds(id), id));
        self.index = Index::new(entries, is_over);
    }
}

fn entry<const W: usize>(board: &Board<W>, signer: &Signer, bounds: Bounds<W>, id: u32) -> Entry {
    Entry {
        pattern: signer.pattern(board, bounds),
        id,
        narrowness: bounds.narrowness(board),
    }
}

/// The lock is held for a moment, and is taken so often that its own cost counts. The padding keeps
/// what is often written off the cache lines of what is often read.
type Locked<const W: usize> = CachePadded<RwLock<CachePadded<Shelf<W>>, Yield>>;

#[derive(Debug)]
pub(super) struct Library<const W: usize> {
    board: Arc<Board<W>>,
    shelves: Vec<Locked<W>>,
    pub signer: Signer,
    /// How often it was tidied.
    pub edition: u32,
    learned: CachePadded<AtomicUsize>,
    next_tidying: usize,
    bytes: CachePadded<AtomicUsize>,
    /// Apart from `learned`, which changes far more often than it is read.
    clock: CachePadded<AtomicU32>,
    memory: usize,
    /// Boxes that are learned with this worth or more are noted as fresh.
    pub least_fresh_worth: f32,
    fresh: Mutex<Vec<Found>>,
}

fn shelf_of(token: usize, mover_wins: bool) -> u16 {
    2 * token as u16 + u16::from(mover_wins)
}

impl<const W: usize> Library<W> {
    pub fn new(board: &Arc<Board<W>>, memory: usize) -> Self {
        let shelf = |_| {
            CachePadded::new(RwLock::new(CachePadded::new(Shelf {
                records: Vec::new(),
                thresholds: Vec::new(),
                index: Index::empty(),
            })))
        };
        Self {
            board: Arc::clone(board),
            shelves: (0..2 * board.size).map(shelf).collect(),
            signer: Signer::new(board, std::iter::empty()),
            edition: 0,
            learned: CachePadded::default(),
            next_tidying: FIRST_TIDYING,
            bytes: CachePadded::default(),
            clock: CachePadded::default(),
            memory,
            least_fresh_worth: f32::INFINITY,
            fresh: Mutex::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    pub fn learned(&self) -> usize {
        self.learned.load(Relaxed)
    }

    fn now(&self) -> u32 {
        self.clock.load(Relaxed)
    }

    #[inline(always)]
    fn read(&self, shelf: u16) -> RwLockReadGuard<'_, CachePadded<Shelf<W>>, Yield> {
        self.shelves[usize::from(shelf)].read()
    }

    /// The widest box that gives a position this verdict.
    #[inline]
    pub fn find(
        &self,
        position: &Position<W>,
        signature: &Signature,
        token: usize,
        mover_wins: bool,
        queues: &mut Queues,
    ) -> Option<Found> {
        let number = shelf_of(token, mover_wins);
        let shelf = self.read(number);
        let entry = shelf
            .index
            .widest(signature, queues, |id| shelf.bounds(id).holds(position))?;
        Some(Found {
            shelf: number,
            id: entry.id,
            narrowness: entry.narrowness,
        })
    }

    /// Shows a box to `reader`, and counts that as a use.
    #[inline]
    pub fn lend(&self, found: Found, reader: impl FnOnce(Bounds<W>)) {
        let shelf = self.read(found.shelf);
        let last_used = &shelf.records[found.id as usize].last_used;
        if last_used.load(Relaxed).saturating_add(TICKS_UNNOTED) < self.now() {
            last_used.store(self.now(), Relaxed);
        }
        reader(shelf.bounds(found.id));
    }

    pub fn entry_of(&self, found: Found) -> EntryId {
        self.read(found.shelf).records[found.id as usize].entry
    }

    /// Keeps a box through the next tidying.
    pub fn pin(&self, found: Found) {
        let shelf = self.read(found.shelf);
        shelf.records[found.id as usize]
            .last_used
            .store(PINNED, Relaxed);
    }

    pub fn add(
        &self,
        token: usize,
        mover_wins: bool,
        bounds: Bounds<W>,
        worth: f32,
        entered: EntryId,
    ) -> Found {
        let number = shelf_of(token, mover_wins);
        let mut entry = entry(&self.board, &self.signer, bounds, 0);
        let mut shelf = self.shelves[usize::from(number)].write();
        let record = Record {
            start: u32::try_from(shelf.thresholds.len()).expect("the memory for boxes is capped"),
            highs: bounds.highs.len() as u16,
            lows: bounds.lows.len() as u16,
            worth,
            entry: entered,
            last_used: AtomicU32::new(self.now()),
            losers_heads: bounds.losers_heads,
        };
        self.bytes.fetch_add(record.bytes(), Relaxed);
        if self
            .learned
            .fetch_add(1, Relaxed)
            .is_multiple_of(BOXES_PER_TICK)
        {
            self.clock.fetch_add(1, Relaxed);
        }
        entry.id = shelf.records.len() as u32;
        shelf.records.push(record);
        shelf.thresholds.extend_from_slice(bounds.highs);
        shelf.thresholds.extend_from_slice(bounds.lows);
        shelf.index.insert(entry);
        let found = Found {
            shelf: number,
            id: entry.id,
            narrowness: entry.narrowness,
        };
        if worth >= self.least_fresh_worth && journal::is_own(entered) {
            self.fresh
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(found);
        }
        found
    }

    /// Shows each fresh box once. This must come before a tidying.
    pub fn take_fresh(&mut self, mut reader: impl FnMut(Kept<W>)) {
        let fresh = std::mem::take(self.fresh.get_mut().unwrap_or_else(PoisonError::into_inner));
        for found in fresh {
            reader(self.read(found.shelf).kept(found.shelf, found.id));
        }
    }

    pub fn needs_tidying(&self) -> bool {
        self.learned() >= self.next_tidying || self.bytes() > self.memory
    }

    /// Forgets a third of the boxes if the memory is full, chooses the signature's bits, and
    /// builds the indices anew. It leaves those incomplete once `is_over`.
    pub fn tidy(&mut self, threads: usize, is_over: impl Fn() -> bool + Sync) {
        let now = self.now();
        let is_full = self.bytes() > self.memory;
        let mut shelves: Vec<&mut Shelf<W>> = self
            .shelves
            .iter_mut()
            .map(|lock| &mut **lock.get_mut())
            .collect();
        let kept: usize = shelves.iter().map(|shelf| shelf.records.len()).sum();
        let sample = || {
            shelves.iter().flat_map(|shelf| {
                let ids = (0..shelf.records.len()).rev().step_by(1 + kept / SAMPLE);
                ids.map(move |id| (&**shelf, id))
            })
        };
        let bounds = sample().map(|(shelf, id)| shelf.bounds(id as u32));
        self.signer = Signer::new(&self.board, bounds);
        let mut values: Vec<f32> = sample()
            .map(|(shelf, id)| shelf.records[id].value(now))
            .collect();
        values.sort_unstable_by(f32::total_cmp);
        let least_value = values.get(values.len() / 3).filter(|_| is_full).copied();

        // The largest are taken first, so that the threads end together.
        shelves.sort_unstable_by_key(|shelf| shelf.records.len());
        let waiting = Mutex::new(shelves);
        let bytes = AtomicUsize::new(0);
        let work = |_| loop {
            let next = waiting.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let Some(shelf) = next else { return };
            if is_over() {
                shelf.index = Index::empty();
                continue;
            }

            if let Some(least_value) = least_value {
                shelf.retain(|record| record.value(now) > least_value.min(f32::MAX));
            }
            for record in &mut shelf.records {
                let last_used = record.last_used.get_mut();
                *last_used = now.min(*last_used);
            }
            shelf.index_anew(&self.board, &self.signer, &is_over);
            bytes.fetch_add(shelf.records.iter().map(Record::bytes).sum(), Relaxed);
        };
        work_together(0..threads.min(kept / SAMPLE).max(1), work);
        self.bytes = CachePadded::new(bytes);
        self.next_tidying = 2 * self.learned().max(FIRST_TIDYING);
        self.edition += 1;
    }

    pub fn for_each(&self, mut reader: impl FnMut(Kept<W>)) {
        for number in 0..self.shelves.len() as u16 {
            let shelf = self.read(number);
            for id in 0..shelf.records.len() as u32 {
                reader(shelf.kept(number, id));
            }
        }
    }
}

/// A box, with all that the library has on it.
pub(super) struct Kept<'a, const W: usize> {
    pub token: usize,
    pub mover_wins: bool,
    pub bounds: Bounds<'a, W>,
    pub worth: f32,
    pub entry: EntryId,
}
