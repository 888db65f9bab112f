//! Gives each question a layout of its own.
//!
//! Which links cancel depends on the opening, so the layout that serves all questions is often
//! three times as large as any one position. Narrower bit sets make every step faster.

use super::{Layout, Packed};
use crate::collections::NONE;
use crate::solve::search::space::{Probe, Space};

/// The widest bit sets, in words.
pub(in crate::solve::trails) const WIDEST: usize = 16;

#[derive(Debug, Clone)]
pub(in crate::solve::trails) struct Shrinking<'a, const W: usize> {
    layout: &'a Layout,
    whole: Packed<WIDEST>,
    /// The question that was last entered, its own positions, and the step to its first.
    own: Option<(u32, Packed<W>, u32)>,
    depth: usize,
}

impl Packed<WIDEST> {
    /// The most places or heads that are in play after one of these steps.
    pub fn largest_after(&mut self, steps: &[u32]) -> usize {
        let size_after = |&step: &u32| {
            let size = self
                .walk(step)
                .map_or(0, |_| self.view.places.size().max(self.view.heads.size()));
            self.unmake();
            size as usize
        };
        steps.iter().map(size_after).max().unwrap_or(0)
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

    #[cold]
    fn enter(&mut self, step: u32) {
        let (layout, whole) = (self.layout, &mut self.whole);
        whole.make(step);
        let node = |place: usize| layout.places[place].0;
        let places = whole.view.places.map(|place| {
            (
                node(place),
                whole.live_heads(place).map(|head| layout.heads[head]),
            )
        });
        let links = layout.links.iter().map(|link| {
            [
                link.arc,
                layout.heads[link.head],
                node(link.to),
                whole.live_count(link.head, link.to),
            ]
        });
        let own = Layout::new(
            places,
            whole.view.heads.map(|head| layout.heads[head]).collect(),
            links.filter(|link| link[3] > 0),
        );
        self.own = Some((
            step,
            Packed::new(&own),
            own.step(NONE, node(whole.view.token)),
        ));
        whole.unmake();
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
            Some((_, own, _)) if self.depth > 0 => own.probe(step),
            _ => self.probe_root(step),
        }
    }

    fn make(&mut self, step: u32) {
        if self.depth == 0
            && self
                .own
                .as_ref()
                .is_none_or(|(entered, ..)| *entered != step)
        {
            self.enter(step);
        }
        self.own
            .iter_mut()
            .for_each(|(_, own, first)| own.make(if self.depth == 0 { *first } else { step }));
        self.depth += 1;
    }

    fn unmake(&mut self) {
        self.depth -= 1;
        self.own.iter_mut().for_each(|(_, own, _)| own.unmake());
    }

    fn moves(&mut self, steps: &mut Vec<u32>) {
        self.own.iter_mut().for_each(|(_, own, _)| own.moves(steps));
    }

    fn pace(&self) -> u64 {
        1024 / W as u64
    }
}
