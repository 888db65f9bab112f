//! A second thread for the planes.
//!
//! Each value needs the one before it, but a distant term reads only values that are long known. So
//! another thread can do those terms some stretches ahead.

use std::sync::mpsc::{Receiver, Sender, channel};

use super::planes::{LONG, Planes};
use super::value::Value;
use crate::threads::HAS_THREADS;

/// The heaps of one message. Waking a thread takes as long as valuing a few dozen.
const STRETCH: usize = 4 * LONG;

/// How many stretches the helper may be ahead.
const LEAD: usize = 5;

/// The first thread keeps this share of the terms, the nearest, which are the quickest to read.
const KEPT_PERCENT: usize = 45;

/// The helper has a copy of the planes, unless they are larger than this.
pub(super) const MOST_BYTES: usize = 32 << 20;

/// With fewer reads for a block of heaps, the messages cost more than they save.
const LEAST_READS: usize = 8000;

/// For each block of a stretch, the sets of each plane.
type Found = Vec<[u16; LONG]>;

#[derive(Debug)]
pub(super) enum Helper {
    /// No thread is to be started.
    Absent,
    Idle,
    /// Its thread ends when this is dropped.
    Working(Link),
}

#[derive(Debug)]
pub(super) struct Link {
    values: Sender<Vec<u16>>,
    results: Receiver<Found>,
    current: Found,
}

impl Helper {
    /// Takes over the distant terms of new planes, if that pays.
    pub fn take_over(&mut self, planes: &mut Planes) {
        if matches!(self, Self::Absent) || !HAS_THREADS {
            return;
        }
        *self = Self::Idle;
        if planes.reads() < LEAST_READS || planes.bytes() > MOST_BYTES {
            return;
        }
        let border = planes.distance_beyond(KEPT_PERCENT).max(LEAD * STRETCH);
        let mut distant = planes.clone();
        distant.keep_terms(border..usize::MAX);
        let (values, inbox) = channel();
        let (outbox, results) = channel();
        let work = move || work_ahead(distant, &inbox, &outbox);
        if std::thread::Builder::new().spawn(work).is_ok() {
            planes.keep_terms(0..border);
            *self = Self::Working(Link {
                values,
                results,
                current: Vec::new(),
            });
        }
    }

    /// Adds what it has found to planes that have just advanced to the heap after these.
    #[inline(always)]
    pub fn contribute<T: Value>(&mut self, values: &[T], planes: &mut Planes) {
        if HAS_THREADS
            && let Self::Working(link) = self
            && (values.len() - planes.first).is_multiple_of(LONG)
        {
            link.contribute(values, planes);
        }
    }
}

impl Link {
    fn contribute<T: Value>(&mut self, values: &[T], planes: &mut Planes) {
        let served = values.len() - planes.first;
        if served.is_multiple_of(STRETCH) {
            if served > 0 {
                let latest = values[values.len() - STRETCH..].iter();
                let latest = latest.map(|&value| value.into() as u16);
                // Near the end of its planes, the helper needs no more and is gone.
                let _ = self.values.send(latest.collect());
            }
            self.current = self.results.recv().expect("the helper serves every heap");
        }
        let block = served % STRETCH / LONG;
        planes.add_found(&self.current[block * planes.found().len()..]);
    }
}

fn advance(planes: &mut Planes, heap: usize) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(planes: &mut Planes, heap: usize) {
            planes.advance_to(heap);
        }
        // SAFETY: the processor has the feature that the function is compiled for.
        return unsafe { with_avx2(planes, heap) };
    }
    planes.advance_to(heap);
}

fn work_ahead(mut planes: Planes, inbox: &Receiver<Vec<u16>>, outbox: &Sender<Found>) {
    let (first, end) = (planes.first, planes.end);
    for stretch in (first..end).step_by(STRETCH) {
        if stretch >= first + LEAD * STRETCH {
            let Ok(values) = inbox.recv() else {
                return;
            };
            for (heap, value) in (stretch - LEAD * STRETCH..).zip(values) {
                planes.record(heap, value.into());
            }
        }
        let mut found = Vec::new();
        for block in (stretch..end.min(stretch + STRETCH)).step_by(LONG) {
            advance(&mut planes, block);
            found.extend_from_slice(planes.found());
        }
        if outbox.send(found).is_err() {
            return;
        }
    }
}
