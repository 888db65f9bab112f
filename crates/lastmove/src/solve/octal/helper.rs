//! A second thread for the planes.
//!
//! Each value needs the one before it, but a distant term reads only values that are long known. So
//! another thread can do those terms some stretches ahead.

use std::iter::repeat_n;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::bundle::{BLOCK, Sets};
use super::planes::{Planes, Reader};
use super::value::Value;
use crate::machine::cpu::Cpu;
use crate::machine::threads::HAS_THREADS;

/// The heaps of one message. Waking a thread takes as long as valuing a few dozen.
const STRETCH: usize = 4 * BLOCK;

/// How many stretches the helper may be ahead.
const LEAD: usize = 4;

/// The first thread keeps this share of the terms, the nearest, which are the quickest to read.
const KEPT_PERCENT: usize = 35;

/// The helper has a copy of the planes, unless they are larger than this.
pub(super) const MOST_BYTES: usize = 32 << 20;

/// With fewer reads for a block of heaps, the messages cost more than they save.
const LEAST_READS: usize = 8000;

/// For each block of a stretch, the sets of each plane.
type Found = Vec<Sets>;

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
        if planes.bytes() > MOST_BYTES {
            return;
        }
        let Some(border) = border(planes) else {
            return;
        };
        let is_near = |reader: &Reader| reader.term.distance < border;
        let (kept, given) = planes.readers.iter().copied().partition(is_near);
        let mut distant = planes.clone();
        distant.set_readers(given);
        let (values, inbox) = channel();
        let (outbox, results) = channel();
        let work = move || work_ahead(distant, &inbox, &outbox);
        if std::thread::Builder::new().spawn(work).is_ok() {
            planes.set_readers(kept);
            *self = Self::Working(Link {
                values,
                results,
                current: Vec::new(),
            });
        }
    }

    /// Adds what it has found to planes that have just found the block after these heaps.
    #[inline(always)]
    pub fn contribute<T: Value>(&mut self, values: &[T], planes: &mut Planes) {
        if HAS_THREADS && let Self::Working(link) = self {
            link.contribute(values, planes);
        }
    }
}

impl Link {
    fn contribute<T: Value>(&mut self, values: &[T], planes: &mut Planes) {
        let served = values.len() - planes.served.start;
        if served.is_multiple_of(STRETCH) {
            if served > 0 {
                let latest = values[values.len() - STRETCH..].iter();
                let latest = latest.map(|&value| value.into() as u16);
                // Near the end of its planes, the helper needs no more and is gone.
                let _ = self.values.send(latest.collect());
            }
            self.current = self.results.recv().expect("the helper serves every heap");
        }
        let block = served % STRETCH / BLOCK;
        planes.add_found(&self.current[block * planes.found().len()..]);
    }
}

/// The distance from which terms go to the helper, if there is enough to do.
fn border(planes: &Planes) -> Option<usize> {
    let mut distances = Vec::new();
    for reader in &planes.readers {
        distances.extend(repeat_n(reader.term.distance, planes.planes_read(reader)));
    }
    if distances.len() < LEAST_READS {
        return None;
    }
    let kept = distances.len() * KEPT_PERCENT / 100;
    let (_, &mut first_given, _) = distances.select_nth_unstable(kept);
    Some(first_given.max(LEAD * STRETCH))
}

fn work_ahead(mut planes: Planes, inbox: &Receiver<Vec<u16>>, outbox: &Sender<Found>) {
    let (first, end) = (planes.served.start, planes.served.end);
    for stretch in (first..end).step_by(STRETCH) {
        if stretch >= first + LEAD * STRETCH {
            let Ok(values) = inbox.recv() else {
                return;
            };
            planes.record(&values);
        }
        let mut found = Vec::new();
        for block in (stretch..end.min(stretch + STRETCH)).step_by(BLOCK) {
            planes.find(block, Cpu::best());
            found.extend_from_slice(planes.found());
        }
        if outbox.send(found).is_err() {
            return;
        }
    }
}
