//! Gives each question a layout of its own.
//!
//! Which links cancel depends on the opening, so the layout that serves all questions is often
//! three times as large as any one position. Narrower bit sets make every step faster.

use super::layout::{Layout, NodeLink};
use super::play::{ONE_WORD_PACE, Walked};
use super::position::Packed;
use crate::collections::NONE;
use crate::question::meter::Meter;
use crate::solve::dfpn::space::{Probe, STEPS_BETWEEN_POLLS, Space};
use crate::solve::trails::bits::WIDEST;

/// Every question must leave at most `64 * W` places and heads in play.
#[derive(Debug, Clone)]
pub(in crate::solve::trails) struct Shrinking<'a, const W: usize> {
    layout: &'a Layout,
    /// Stays at the root.
    whole: Packed<WIDEST>,
    /// The question that was last entered.
    own: Option<Shrunk<W>>,
    depth: usize,
}

/// One question, in its own layout.
#[derive(Debug, Clone)]
struct Shrunk<const W: usize> {
    /// Its step in the whole layout.
    question: u32,
    packed: Packed<W>,
    /// The step in its own layout that puts the token where the question leads.
    first_step: u32,
}

impl Packed<WIDEST> {
    /// The most places or heads that are in play after one of these steps. `None` if that is more
    /// than `most`, or the budget ends first.
    pub fn largest_after(&mut self, steps: &[u32], most: usize, meter: &Meter) -> Option<usize> {
        let mut distinct = steps.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let mut largest = 0;
        for (index, step) in distinct.into_iter().enumerate() {
            if index % STEPS_BETWEEN_POLLS == STEPS_BETWEEN_POLLS - 1 && meter.is_spent() {
                return None;
            }

            if let Walked::Open { .. } = self.walk(step) {
                let size = self.view.places.size().max(self.view.heads.size());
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

impl<'a, const W: usize> Shrinking<'a, W> {
    pub fn new(layout: &'a Layout, whole: Packed<WIDEST>) -> Self {
        Self {
            layout,
            whole,
            own: None,
            depth: 0,
        }
    }

    /// Lays out what is in play after a step from the root.
    #[cold]
    fn enter(&mut self, question: u32) {
        self.whole.make(question);
        let whole = &self.whole;
        let place_node = |place: usize| self.layout.places[place].node;
        let head_node = |head: usize| self.layout.heads[head];
        let places = whole
            .view
            .places
            .map(|place| (place_node(place), whole.live_heads(place).map(head_node)));
        let heads = whole.view.heads.map(head_node).collect();
        let links = self.layout.links.iter().map(|link| NodeLink {
            arc: link.arc,
            head: head_node(link.head),
            to: place_node(link.to),
            count: whole.live_count(link.head, link.to),
        });
        let layout = Layout::new(places, heads, links.filter(|link| link.count > 0), |node| {
            whole.view.wild.has(self.layout.number_of(node))
        });
        self.own = Some(Shrunk {
            question,
            packed: Packed::new(&layout),
            first_step: layout.step(NONE, place_node(whole.view.token)),
        });
        self.whole.unmake();
    }

    fn has_entered(&self, question: u32) -> bool {
        self.own
            .as_ref()
            .is_some_and(|own| own.question == question)
    }

    #[inline(never)]
    fn probe_root(&mut self, step: u32) -> Probe {
        self.whole.probe(step)
    }
}

impl<const W: usize> Space for Shrinking<'_, W> {
    #[inline(always)]
    fn probe(&mut self, step: u32) -> Probe {
        match &mut self.own {
            Some(own) if self.depth > 0 => own.packed.probe(step),
            _ => self.probe_root(step),
        }
    }

    fn make(&mut self, step: u32) {
        let is_at_root = self.depth == 0;
        if is_at_root && !self.has_entered(step) {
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

    fn pace(&self) -> u64 {
        ONE_WORD_PACE / W as u64
    }

    #[inline(always)]
    fn must_stop(&mut self, meter: &Meter) -> bool {
        W > 2 && self.whole.must_stop(meter)
    }
}
