//! Gives each job a layout of its own.
//!
//! Which links cancel depends on the opening, so the layout that serves all jobs is often three
//! times as large as any one position. Narrower bit sets make every step faster.

use std::collections::BTreeSet;

use super::layout::{BitLayout, NodeLink};
use super::play::Walked;
use super::position::PackedPosition;
use crate::collections::NONE;
use crate::collections::bits::WIDEST;
use crate::question::Meter;
use crate::solve::dfpn::STEPS_BETWEEN_POLLS;
use crate::solve::dfpn::space::{Probed, SearchSpace};
use crate::solve::trails::tuning;

/// Every job must leave at most `64 * W` places and heads in play.
#[derive(Debug, Clone)]
pub(in crate::solve::trails) struct PerJobSpace<'a, const W: usize> {
    layout: &'a BitLayout,
    /// Stays at the root.
    whole: PackedPosition<WIDEST>,
    /// The job that was last entered.
    own: Option<JobPosition<W>>,
    depth: usize,
}

/// One job, in its own layout.
#[derive(Debug, Clone)]
struct JobPosition<const W: usize> {
    /// Its step in the whole layout.
    job_step: u32,
    packed: PackedPosition<W>,
    /// The step in its own layout that puts the token where the job's step leads.
    first_step: u32,
}

impl PackedPosition<WIDEST> {
    /// The most places or heads that are in play after one of these steps. `None` if that is more
    /// than `most`, or the budget ends first.
    pub fn largest_after(&mut self, steps: &[u32], most: usize, meter: &Meter) -> Option<usize> {
        let mut largest = 0;
        for (index, &step) in BTreeSet::from_iter(steps).into_iter().enumerate() {
            if index % STEPS_BETWEEN_POLLS == STEPS_BETWEEN_POLLS - 1 && meter.is_spent() {
                return None;
            }

            if let Walked::Open { .. } = self.walk(step) {
                let size = self.live.places.size().max(self.live.heads.size());
                largest = largest.max(size as usize);
            }
            self.unmake();
            if largest > most {
                return None;
            }
        }
        Some(largest)
    }
}

impl<'a, const W: usize> PerJobSpace<'a, W> {
    pub fn new(layout: &'a BitLayout, whole: PackedPosition<WIDEST>) -> Self {
        Self {
            layout,
            whole,
            own: None,
            depth: 0,
        }
    }

    /// Lays out what is in play after a step from the root.
    #[cold]
    fn enter(&mut self, job_step: u32) {
        self.whole.make(job_step);
        let whole = &self.whole;
        let place_node = |place: usize| self.layout.places[place].node;
        let head_node = |head: usize| self.layout.heads[head];
        let with_heads = |place| (place_node(place), whole.live_heads(place).map(head_node));
        let places = whole.live.places.map(with_heads);
        let heads = whole.live.heads.map(head_node).collect();
        let links = self.layout.links.iter().map(|link| NodeLink {
            arc: link.arc,
            head: head_node(link.head),
            to: place_node(link.to),
            count: whole.live_count(link.head, link.to),
        });
        let layout = BitLayout::new(places, heads, links.filter(|link| link.count > 0), |node| {
            whole.live.misere_places.has(self.layout.number_of(node))
        });
        self.own = Some(JobPosition {
            job_step,
            packed: PackedPosition::new(&layout),
            first_step: layout.step(NONE, place_node(whole.live.token)),
        });
        self.whole.unmake();
    }

    #[inline(never)]
    fn probe_root(&mut self, step: u32) -> Probed {
        self.whole.probe(step)
    }
}

impl<const W: usize> SearchSpace for PerJobSpace<'_, W> {
    #[inline(always)]
    fn probe(&mut self, step: u32) -> Probed {
        match &mut self.own {
            Some(own) if self.depth > 0 => own.packed.probe(step),
            _ => self.probe_root(step),
        }
    }

    fn make(&mut self, step: u32) {
        let is_at_root = self.depth == 0;
        if is_at_root && self.own.as_ref().is_none_or(|own| own.job_step != step) {
            self.enter(step);
        }
        if let Some(own) = &mut self.own {
            let own_step = if is_at_root { own.first_step } else { step };
            own.packed.make(own_step);
        }
        self.depth += 1;
    }

    fn unmake(&mut self) {
        self.depth -= 1;
        if let Some(own) = &mut self.own {
            own.packed.unmake();
        }
    }

    fn moves(&mut self, steps: &mut Vec<u32>) {
        debug_assert!(self.depth > 0);
        if let Some(own) = &mut self.own {
            own.packed.moves(steps);
        }
    }

    fn nodes_per_millisecond(&self) -> u64 {
        tuning::NODES_PER_MILLISECOND / W as u64
    }

    #[inline(always)]
    fn must_stop(&mut self, meter: &Meter) -> bool {
        W > 2 && self.whole.must_stop(meter)
    }
}
