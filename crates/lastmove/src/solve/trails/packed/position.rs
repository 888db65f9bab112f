//! A position, and how changes to it are made and taken back.

use std::sync::Arc;

use super::layout::Layout;
use super::shape::Shape;
use super::trap_credit::TrapCredit;
use crate::solve::trails::bits::Bits;

/// What is copied at each move.
#[derive(Debug, Clone, Copy)]
pub(super) struct View<const W: usize> {
    pub token: usize,
    /// What is in play, or *live*. A link is live if both its ends are.
    pub places: Bits<W>,
    pub heads: Bits<W>,
    /// The live places on which a player who is stuck wins.
    pub wild: Bits<W>,

    /// The sum of the keys of the links in play, each as often as it is left.
    pub sum: u128,
    /// In a saved view, how many counts had been changed by then.
    changes: usize,
}

/// What a link's count was before it changed.
#[derive(Debug, Clone, Copy)]
struct OldCount {
    head: u16,
    to: u16,
    count: u32,
}

#[derive(Debug, Clone)]
pub(in crate::solve::trails) struct Packed<const W: usize> {
    pub(super) shape: Arc<Shape<W>>,
    /// How much is left of each link, live or not, by [`Shape::link_index`].
    pub(super) counts: Vec<u32>,
    /// For each head, the places that it has links to; and the reverse. They follow `counts`.
    pub(super) exits: Vec<Bits<W>>,
    pub(super) entries: Vec<Bits<W>>,
    pub(super) view: View<W>,
    earlier: Vec<View<W>>,
    changes: Vec<OldCount>,
    pub(super) trap_credit: TrapCredit,
    pub(super) unpolled_probes: u32,
}

impl<const W: usize> Packed<W> {
    /// The root: all is in play, and the first step will place the token.
    pub fn new(layout: &Layout) -> Self {
        let size = layout.size;
        let shape = Arc::new(Shape::new(layout));
        let mut places = Bits::EMPTY;
        let mut wild = Bits::EMPTY;

        for (number, place) in layout.places.iter().enumerate() {
            places.set(number, !place.heads.is_empty());
            wild.set(number, place.is_wild);
        }
        let view = View {
            token: 0,
            places,
            heads: shape.heads_of(places),
            wild,
            sum: 0,
            changes: 0,
        };
        let mut packed = Self {
            shape,
            counts: vec![0; size * size],
            exits: vec![Bits::EMPTY; size],
            entries: vec![Bits::EMPTY; size],
            view,
            earlier: Vec::new(),
            changes: Vec::new(),
            trap_credit: TrapCredit::FIRST,
            unpolled_probes: 0,
        };
        for link in &layout.links {
            packed.write_count(link.head, link.to, link.count);
            let weight = packed.weight(link.head, link.to);
            packed.view.sum = packed.view.sum.wrapping_add(weight);
        }
        packed
    }

    /// How much of a link is in play.
    pub fn live_count(&self, head: usize, to: usize) -> u32 {
        if self.view.heads.has(head) && self.view.places.has(to) {
            self.count(head, to)
        } else {
            0
        }
    }

    #[inline(always)]
    pub(super) fn count(&self, head: usize, to: usize) -> u32 {
        self.counts[self.shape.link_index(head, to)]
    }

    #[inline(always)]
    pub(super) fn live_heads(&self, place: usize) -> Bits<W> {
        self.shape.heads_of[place] & self.view.heads
    }

    #[inline(always)]
    pub(super) fn live_exits(&self, head: usize) -> Bits<W> {
        self.exits[head] & self.view.places
    }

    #[inline(always)]
    pub(super) fn key(&self) -> u128 {
        let token_key = self.shape.place_keys[self.view.token];
        let mut key = self.view.sum.wrapping_add(token_key);
        for place in self.view.wild {
            key = key.wrapping_add(self.shape.wild_keys[place]);
        }
        key
    }

    /// A link's share of the sum.
    #[inline(always)]
    fn weight(&self, head: usize, to: usize) -> u128 {
        self.shape.link_weight(head, to, self.count(head, to))
    }

    #[inline(always)]
    fn write_count(&mut self, head: usize, to: usize, count: u32) {
        self.counts[self.shape.link_index(head, to)] = count;
        self.exits[head].set(to, count > 0);
        self.entries[to].set(head, count > 0);
    }

    /// Uses up some of a link that is in play. Returns whether none is left.
    #[inline(always)]
    pub(super) fn take(&mut self, head: usize, to: usize, taken: u32) -> bool {
        let count = self.count(head, to);
        self.changes.push(OldCount {
            head: head as u16,
            to: to as u16,
            count,
        });
        self.write_count(head, to, count - taken);
        let weight = self.shape.link_weight(head, to, taken);
        self.view.sum = self.view.sum.wrapping_sub(weight);
        count == taken
    }

    /// Takes out of the sum the links whose head or place has left play since `before`.
    #[inline(always)]
    pub(super) fn subtract_dropped_links(&mut self, before: &View<W>) {
        let mut dropped = 0u128;
        for head in before.heads - self.view.heads {
            for to in self.exits[head] & before.places {
                dropped = dropped.wrapping_add(self.weight(head, to));
            }
        }
        for to in before.places - self.view.places {
            for head in self.entries[to] & self.view.heads {
                dropped = dropped.wrapping_add(self.weight(head, to));
            }
        }
        self.view.sum = self.view.sum.wrapping_sub(dropped);
    }

    #[inline(always)]
    pub(super) fn is_at_root(&self) -> bool {
        self.earlier.is_empty()
    }

    /// Whether just one step from the root is made, or being made.
    pub(super) fn is_at_opening(&self) -> bool {
        self.earlier.len() == 1
    }

    /// Notes the position for `restore`.
    #[inline(always)]
    pub(super) fn save(&mut self) {
        self.earlier.push(View {
            changes: self.changes.len(),
            ..self.view
        });
    }

    /// Goes back to the position that was saved last.
    #[inline(always)]
    pub(super) fn restore(&mut self) {
        let Some(view) = self.earlier.pop() else {
            return;
        };
        while self.changes.len() > view.changes
            && let Some(old) = self.changes.pop()
        {
            self.write_count(old.head.into(), old.to.into(), old.count);
        }
        self.view = view;
    }
}
