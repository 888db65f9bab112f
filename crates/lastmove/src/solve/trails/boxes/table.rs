//! The table of boxes, with a bucket for each place of the token and each winner.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_utils::CachePadded;
use spin::relax::Yield;
use spin::rwlock::{RwLock, RwLockReadGuard};

use super::board::{BoxBoard, Threshold};
use super::bounds::BoxBounds;
use super::index::{BoxIndex, IndexEntry, LookupQueues};
use super::journal::{self, EntryId};
use super::position::BoxPosition;
use super::signature::{Signature, SignatureBits};
use super::tuning;
use crate::collections::bits::Bits;
use crate::machine::threads::share_out;

/// Stands for the last use of a box that a line still needs.
const PINNED: u32 = u32::MAX;

/// Refers to a box until the table is next rebuilt.
#[derive(Debug, Clone, Copy)]
pub(super) struct BoxRef {
    bucket: u16,
    id: u32,
    pub narrowness: f32,
}

impl BoxRef {
    #[inline]
    fn of(bucket: u16, &IndexEntry { id, narrowness, .. }: &IndexEntry) -> Self {
        Self {
            bucket,
            id,
            narrowness,
        }
    }

    pub fn mover_wins(self) -> bool {
        self.bucket % 2 == 1
    }
}

#[derive(Debug)]
struct BoxRecord<const W: usize> {
    /// Where its highs begin among the bucket's thresholds. Its lows follow.
    start: u32,
    highs: u16,
    lows: u16,
    /// The positions that its proof took.
    work: f32,
    /// In the journal, if there is one.
    entry: EntryId,
    last_used: AtomicU32,
    losers_heads: Bits<W>,
}

impl<const W: usize> BoxRecord<W> {
    /// No box depends on another, so any may go. Cheap ones that are long unused go first.
    fn value(&self, now: u32) -> f32 {
        match self.last_used.load(Relaxed) {
            PINNED => f32::INFINITY,
            last_used => self.work / (tuning::AGE_OFFSET + now.saturating_sub(last_used) as f32),
        }
    }

    fn len(&self) -> usize {
        usize::from(self.highs) + usize::from(self.lows)
    }

    fn bytes(&self) -> usize {
        let own =
            size_of::<Self>() + self.len() * size_of::<Threshold>() + BoxIndex::BYTES_PER_ENTRY;
        // The allocator holds on to some of what the buckets have outgrown.
        own + own / 4
    }
}

#[derive(Debug)]
struct BoxBucket<const W: usize> {
    records: Vec<BoxRecord<W>>,
    thresholds: Vec<Threshold>,
    index: BoxIndex,
}

impl<const W: usize> BoxBucket<W> {
    #[inline(always)]
    fn bounds(&self, id: u32) -> BoxBounds<'_, W> {
        let record = &self.records[id as usize];
        let all = &self.thresholds[record.start as usize..][..record.len()];
        let (highs, lows) = all.split_at(record.highs.into());
        BoxBounds {
            highs,
            lows,
            losers_heads: record.losers_heads,
        }
    }

    fn kept(&self, number: u16, id: u32) -> StoredBox<'_, W> {
        let record = &self.records[id as usize];
        StoredBox {
            token: usize::from(number / 2),
            mover_wins: number % 2 == 1,
            bounds: self.bounds(id),
            work: record.work,
            entry: record.entry,
        }
    }

    fn retain(&mut self, keeps: impl Fn(&BoxRecord<W>) -> bool) {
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
}

fn entry<const W: usize>(
    board: &BoxBoard<W>,
    bits: &SignatureBits,
    bounds: BoxBounds<W>,
    id: u32,
) -> IndexEntry {
    IndexEntry {
        pattern: bits.pattern(board, bounds),
        id,
        narrowness: bounds.narrowness(board),
    }
}

/// The lock is held for a moment, and is taken so often that its own cost counts. The padding keeps
/// what is often written off the cache lines of what is often read.
type Locked<const W: usize> = CachePadded<RwLock<CachePadded<BoxBucket<W>>, Yield>>;

#[derive(Debug)]
pub(super) struct BoxTable<const W: usize> {
    board: Arc<BoxBoard<W>>,
    buckets: Vec<Locked<W>>,
    pub bits: SignatureBits,
    /// How often it was rebuilt.
    pub generation: u32,
    learned: CachePadded<AtomicUsize>,
    next_rebuild: usize,
    bytes: CachePadded<AtomicUsize>,
    /// It is kept apart from `learned`, which changes far more often than it is read.
    clock: CachePadded<AtomicU32>,
    memory: usize,
    /// A new box that took this much work is sent to other solvers.
    pub least_work_to_send: f32,
    unsent: Mutex<Vec<BoxRef>>,
}

fn bucket_of(token: usize, mover_wins: bool) -> u16 {
    2 * token as u16 + u16::from(mover_wins)
}

impl<const W: usize> BoxTable<W> {
    pub fn new(board: &Arc<BoxBoard<W>>, memory: usize) -> Self {
        let bucket = |_| {
            CachePadded::new(RwLock::new(CachePadded::new(BoxBucket {
                records: Vec::new(),
                thresholds: Vec::new(),
                index: BoxIndex::empty(),
            })))
        };
        Self {
            board: Arc::clone(board),
            buckets: (0..2 * board.size).map(bucket).collect(),
            bits: SignatureBits::new(board, std::iter::empty()),
            generation: 0,
            learned: CachePadded::default(),
            next_rebuild: tuning::FIRST_REBUILD,
            bytes: CachePadded::default(),
            clock: CachePadded::default(),
            memory,
            least_work_to_send: f32::INFINITY,
            unsent: Mutex::default(),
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
    fn read(&self, bucket: u16) -> RwLockReadGuard<'_, CachePadded<BoxBucket<W>>, Yield> {
        self.buckets[usize::from(bucket)].read()
    }

    /// The widest box that gives a position this verdict.
    #[inline]
    pub fn find(
        &self,
        position: &BoxPosition<W>,
        signature: &Signature,
        token: usize,
        mover_wins: bool,
        queues: &mut LookupQueues,
    ) -> Option<BoxRef> {
        let number = bucket_of(token, mover_wins);
        let bucket = self.read(number);
        let holds = |id| bucket.bounds(id).holds(position);
        let entry = bucket.index.widest(signature, queues, holds)?;
        Some(BoxRef::of(number, entry))
    }

    /// Shows a box to `reader`, and counts that as a use.
    #[inline]
    pub fn use_box(&self, found: BoxRef, reader: impl FnOnce(BoxBounds<W>)) {
        let bucket = self.read(found.bucket);
        let last_used = &bucket.records[found.id as usize].last_used;
        let age = self.now().saturating_sub(last_used.load(Relaxed));
        if age > tuning::TICKS_BETWEEN_STAMPS {
            last_used.store(self.now(), Relaxed);
        }
        reader(bucket.bounds(found.id));
    }

    pub fn entry_of(&self, found: BoxRef) -> EntryId {
        self.read(found.bucket).records[found.id as usize].entry
    }

    /// Keeps a box through the next rebuild.
    pub fn pin(&self, found: BoxRef) {
        let bucket = self.read(found.bucket);
        let record = &bucket.records[found.id as usize];
        record.last_used.store(PINNED, Relaxed);
    }

    pub fn add(
        &self,
        token: usize,
        mover_wins: bool,
        bounds: BoxBounds<W>,
        work: f32,
        recorded: EntryId,
    ) -> BoxRef {
        let number = bucket_of(token, mover_wins);
        let mut entry = entry(&self.board, &self.bits, bounds, 0);
        let mut bucket = self.buckets[usize::from(number)].write();
        let record = BoxRecord {
            start: u32::try_from(bucket.thresholds.len()).expect("the memory for boxes is capped"),
            highs: bounds.highs.len() as u16,
            lows: bounds.lows.len() as u16,
            work,
            entry: recorded,
            last_used: AtomicU32::new(self.now()),
            losers_heads: bounds.losers_heads,
        };
        self.bytes.fetch_add(record.bytes(), Relaxed);
        let learned = self.learned.fetch_add(1, Relaxed);
        if learned.is_multiple_of(tuning::BOXES_PER_TICK) {
            self.clock.fetch_add(1, Relaxed);
        }
        entry.id = bucket.records.len() as u32;
        bucket.records.push(record);
        bucket.thresholds.extend_from_slice(bounds.highs);
        bucket.thresholds.extend_from_slice(bounds.lows);
        bucket.index.insert(entry);
        let found = BoxRef::of(number, &entry);
        if work >= self.least_work_to_send && journal::is_own(recorded) {
            let mut unsent = self.unsent.lock().unwrap_or_else(PoisonError::into_inner);
            unsent.push(found);
        }
        found
    }

    /// Shows each box that is still to be sent, once. This must come before a rebuild.
    pub fn take_unsent(&mut self, mut reader: impl FnMut(StoredBox<W>)) {
        let unsent = self.unsent.get_mut();
        for found in std::mem::take(unsent.unwrap_or_else(PoisonError::into_inner)) {
            reader(self.read(found.bucket).kept(found.bucket, found.id));
        }
    }

    pub fn needs_rebuild(&self) -> bool {
        self.learned() >= self.next_rebuild || self.bytes() > self.memory
    }

    /// Forgets some of the boxes if the memory is full, chooses the signature's bits, and
    /// builds the indices anew. It leaves those incomplete once `is_over`.
    pub fn rebuild(&mut self, threads: usize, is_over: impl Fn() -> bool + Sync) {
        let now = self.now();
        let is_full = self.bytes() > self.memory;
        let locks = self.buckets.iter_mut();
        let mut buckets: Vec<&mut BoxBucket<W>> = locks.map(|lock| &mut **lock.get_mut()).collect();
        let kept: usize = buckets.iter().map(|bucket| bucket.records.len()).sum();
        let stride = 1 + kept / tuning::REBUILD_SAMPLE;
        let mut sample = Vec::new();
        for bucket in &buckets {
            let ids = (0..bucket.records.len()).rev().step_by(stride);
            sample.extend(ids.map(|id| (bucket.bounds(id as u32), bucket.records[id].value(now))));
        }
        self.bits = SignatureBits::new(&self.board, sample.iter().map(|&(bounds, _)| bounds));
        sample.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        let last_forgotten = sample.get(sample.len() / tuning::FORGOTTEN_SHARE);
        let least_value = last_forgotten.filter(|_| is_full).map(|&(_, value)| value);

        // The largest are taken first, so that the threads end together.
        buckets.sort_unstable_by_key(|bucket| Reverse(bucket.records.len()));
        let threads = threads.min(kept / tuning::REBUILD_SAMPLE).max(1);
        let bytes = share_out(threads, buckets, |bucket| {
            // The old index goes first, so that two never stand side by side.
            bucket.index = BoxIndex::empty();
            if is_over() {
                return 0;
            }
            if let Some(least_value) = least_value {
                bucket.retain(|record| record.value(now) > least_value.min(f32::MAX));
            }
            for record in &mut bucket.records {
                // This ends its pin, if it has one.
                let last_used = record.last_used.get_mut();
                *last_used = now.min(*last_used);
            }
            let ids = 0..bucket.records.len() as u32;
            let entries = ids.map(|id| entry(&self.board, &self.bits, bucket.bounds(id), id));
            bucket.index = BoxIndex::new(entries, &is_over);
            bucket.records.iter().map(BoxRecord::bytes).sum()
        });
        *self.bytes.get_mut() = bytes.into_iter().sum();
        self.next_rebuild = 2 * self.learned().max(tuning::FIRST_REBUILD);
        self.generation += 1;
    }

    pub fn for_each(&self, mut reader: impl FnMut(StoredBox<W>)) {
        for number in 0..self.buckets.len() as u16 {
            let bucket = self.read(number);
            for id in 0..bucket.records.len() as u32 {
                reader(bucket.kept(number, id));
            }
        }
    }
}

/// A box, with all that the table knows of it.
pub(super) struct StoredBox<'a, const W: usize> {
    pub token: usize,
    pub mover_wins: bool,
    pub bounds: BoxBounds<'a, W>,
    pub work: f32,
    pub entry: EntryId,
}
