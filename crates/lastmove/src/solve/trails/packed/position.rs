//! A position, and how changes to it are made and taken back.

use std::sync::Arc;

use super::layout::BitLayout;
use super::network::PackedNetwork;
use crate::collections::bits::Bits;
use crate::solve::trails::tuning;

/// The part of a position that is copied at each move. The rest is undone from a log.
#[derive(Debug, Clone, Copy)]
pub(super) struct LiveSets<const W: usize> {
    pub token: usize,
    /// What is in play, or *live*. A link is live if both its ends are.
    pub places: Bits<W>,
    pub heads: Bits<W>,
    /// The live places on which a player who is stuck wins.
    pub misere_places: Bits<W>,
    /// The sum of the keys of the links in play, each as often as it is left.
    pub sum: u128,
    /// In a saved copy, how many counts had been changed by then.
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
pub(in crate::solve::trails) struct PackedPosition<const W: usize> {
    pub(super) network: Arc<PackedNetwork<W>>,
    /// How much is left of each link, live or not, by [`PackedNetwork::link_index`].
    pub(super) counts: Vec<u32>,
    /// For each head, the places that it has links to; and the reverse. They follow `counts`.
    pub(super) exits: Vec<Bits<W>>,
    pub(super) entries: Vec<Bits<W>>,
    pub(super) live: LiveSets<W>,
    earlier: Vec<LiveSets<W>>,
    changes: Vec<OldCount>,
    /// The looks for traps that are paid for; or below zero, the positions since the last look.
    pub(super) trap_credit: i32,
    pub(super) unpolled_probes: u32,
}

impl<const W: usize> PackedPosition<W> {
    /// The root: all is in play, and the first step will place the token.
    pub fn new(layout: &BitLayout) -> Self {
        let size = layout.size;
        let network = Arc::new(PackedNetwork::new(layout));
        let mut places = Bits::EMPTY;
        let mut misere_places = Bits::EMPTY;

        for (number, place) in layout.places.iter().enumerate() {
            places.set(number, !place.heads.is_empty());
            misere_places.set(number, place.is_misere_place);
        }
        let live = LiveSets {
            token: 0,
            places,
            heads: network.heads_of(places),
            misere_places,
            sum: 0,
            changes: 0,
        };
        let mut packed = Self {
            network,
            counts: vec![0; size * size],
            exits: vec![Bits::EMPTY; size],
            entries: vec![Bits::EMPTY; size],
            live,
            earlier: Vec::new(),
            changes: Vec::new(),
            trap_credit: tuning::LOOKS_PER_TRAP,
            unpolled_probes: 0,
        };
        for link in &layout.links {
            packed.write_count(link.head, link.to, link.count);
            let weight = packed.weight(link.head, link.to);
            packed.live.sum = packed.live.sum.wrapping_add(weight);
        }
        packed
    }

    /// How much of a link is in play.
    pub fn live_count(&self, head: usize, to: usize) -> u32 {
        if self.live.heads.has(head) && self.live.places.has(to) {
            self.count(head, to)
        } else {
            0
        }
    }

    #[inline(always)]
    pub(super) fn count(&self, head: usize, to: usize) -> u32 {
        self.counts[self.network.link_index(head, to)]
    }

    #[inline(always)]
    pub(super) fn live_heads(&self, place: usize) -> Bits<W> {
        self.network.heads_of[place] & self.live.heads
    }

    #[inline(always)]
    pub(super) fn live_exits(&self, head: usize) -> Bits<W> {
        self.exits[head] & self.live.places
    }

    #[inline(always)]
    pub(super) fn key(&self) -> u128 {
        let token_key = self.network.place_keys[self.live.token];
        let mut key = self.live.sum.wrapping_add(token_key);
        for place in self.live.misere_places {
            key = key.wrapping_add(self.network.misere_keys[place]);
        }
        key
    }

    /// A link's share of the sum.
    #[inline(always)]
    fn weight(&self, head: usize, to: usize) -> u128 {
        self.network.link_weight(head, to, self.count(head, to))
    }

    #[inline(always)]
    fn write_count(&mut self, head: usize, to: usize, count: u32) {
        self.counts[self.network.link_index(head, to)] = count;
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
        let weight = self.network.link_weight(head, to, taken);
        self.live.sum = self.live.sum.wrapping_sub(weight);
        count == taken
    }

    /// Takes out of the sum the links whose head or place has left play since `before`.
    #[inline(always)]
    pub(super) fn subtract_dropped_links(&mut self, before: &LiveSets<W>) {
        let mut dropped = 0u128;
        for head in before.heads - self.live.heads {
            for to in self.exits[head] & before.places {
                dropped = dropped.wrapping_add(self.weight(head, to));
            }
        }
        for to in before.places - self.live.places {
            for head in self.entries[to] & self.live.heads {
                dropped = dropped.wrapping_add(self.weight(head, to));
            }
        }
        self.live.sum = self.live.sum.wrapping_sub(dropped);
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
        self.earlier.push(LiveSets {
            changes: self.changes.len(),
            ..self.live
        });
    }

    /// Goes back to the position that was saved last.
    #[inline(always)]
    pub(super) fn restore(&mut self) {
        let Some(live) = self.earlier.pop() else {
            return;
        };
        while self.changes.len() > live.changes
            && let Some(old) = self.changes.pop()
        {
            self.write_count(old.head.into(), old.to.into(), old.count);
        }
        self.live = live;
    }
}
