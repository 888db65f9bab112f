//! A second thread for the planes.
//!
//! Each value needs the one before it, but a distant term reads only values that are long known. So
//! another thread can do those terms some way ahead.

use std::iter::repeat_n;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::bundle::{BLOCK, Sets};
use super::planes::{FarTerm, Planes};
use super::tuning;
use super::value::StoredValue;
use crate::machine::cpu::Cpu;
use crate::machine::threads::HAS_THREADS;

/// For each block of a message, the sets of each plane.
type BlockSets = Vec<Sets>;

#[derive(Debug)]
pub(super) enum Helper {
    /// No thread is to be started.
    Absent,
    Idle,
    /// Its thread ends when this is dropped.
    Working(HelperChannels),
}

#[derive(Debug)]
pub(super) struct HelperChannels {
    values: Sender<Vec<u16>>,
    results: Receiver<BlockSets>,
    current: BlockSets,
}

impl Helper {
    /// Takes over the distant terms of new planes, if that pays.
    pub fn take_over(&mut self, planes: &mut Planes) {
        if matches!(self, Self::Absent) || !HAS_THREADS {
            return;
        }
        *self = Self::Idle;
        if planes.bytes() > tuning::MOST_HELPER_BYTES {
            return;
        }
        let Some(border) = border(planes) else {
            return;
        };
        let is_near = |far_term: &FarTerm| far_term.term.distance < border;
        let (kept, given) = planes.far_terms.iter().copied().partition(is_near);
        let mut distant = planes.clone();
        distant.set_far_terms(given);
        let (values, inbox) = channel();
        let (outbox, results) = channel();
        let work = move || work_ahead(distant, &inbox, &outbox);
        if std::thread::Builder::new().spawn(work).is_ok() {
            planes.set_far_terms(kept);
            *self = Self::Working(HelperChannels {
                values,
                results,
                current: Vec::new(),
            });
        }
    }

    /// Adds what it has found to planes that have just found the block after these heaps.
    #[inline(always)]
    pub fn contribute<T: StoredValue>(&mut self, values: &[T], planes: &mut Planes) {
        if HAS_THREADS && let Self::Working(channels) = self {
            channels.contribute(values, planes);
        }
    }
}

impl HelperChannels {
    fn contribute<T: StoredValue>(&mut self, values: &[T], planes: &mut Planes) {
        let served = values.len() - planes.served.start;
        if served.is_multiple_of(tuning::HEAPS_PER_MESSAGE) {
            if served > 0 {
                let latest = values[values.len() - tuning::HEAPS_PER_MESSAGE..].iter();
                let latest = latest.map(|&value| value.into() as u16);
                // Near the end of its planes, the helper needs no more and is gone.
                let _ = self.values.send(latest.collect());
            }
            self.current = self.results.recv().expect("the helper serves every heap");
        }
        let block = served % tuning::HEAPS_PER_MESSAGE / BLOCK;
        planes.add_found(&self.current[block * planes.found().len()..]);
    }
}

/// The distance from which terms go to the helper, if there is enough to do.
fn border(planes: &Planes) -> Option<usize> {
    let mut distances = Vec::new();
    for far_term in &planes.far_terms {
        let reads = planes.planes_read(far_term);
        distances.extend(repeat_n(far_term.term.distance, reads));
    }
    if distances.len() < tuning::LEAST_HELPED_READS {
        return None;
    }
    let kept = distances.len() * tuning::KEPT_PERCENT / 100;
    let (_, &mut first_given, _) = distances.select_nth_unstable(kept);
    Some(first_given.max(tuning::MESSAGES_AHEAD * tuning::HEAPS_PER_MESSAGE))
}

fn work_ahead(mut planes: Planes, inbox: &Receiver<Vec<u16>>, outbox: &Sender<BlockSets>) {
    let (first, end) = (planes.served.start, planes.served.end);
    for batch in (first..end).step_by(tuning::HEAPS_PER_MESSAGE) {
        if batch >= first + tuning::MESSAGES_AHEAD * tuning::HEAPS_PER_MESSAGE {
            let Ok(values) = inbox.recv() else {
                return;
            };
            planes.record(&values);
        }
        let mut found = Vec::new();
        for block in (batch..end.min(batch + tuning::HEAPS_PER_MESSAGE)).step_by(BLOCK) {
            planes.find(block, Cpu::best());
            found.extend_from_slice(planes.found());
        }
        if outbox.send(found).is_err() {
            return;
        }
    }
}
