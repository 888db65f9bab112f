//! A position: the copies that are left, and backward induction's labels with their reasons.

use std::sync::Arc;

use super::board::{BoxBoard, LinkId};
use crate::collections::bits::Bits;

/// The part of a position that is copied at each move.
#[derive(Debug, Clone, Copy)]
pub(super) struct Labels<const W: usize> {
    /// The heads and places that backward induction leaves open.
    pub heads: Bits<W>,
    pub places: Bits<W>,
    /// The places that win for their mover. The rest of those that are not open lose.
    pub won: Bits<W>,
    /// Counts the labels. Each rests on earlier ones alone.
    clock: u32,
}

/// Why a head is no longer open.
#[derive(Debug, Clone, Copy)]
pub(super) enum HeadReason {
    /// All its links lead into won places.
    Dead,
    /// This link leads into a lost place.
    Wins(LinkId),
    /// This link leads to a place with no other open move, and its count is odd.
    OddLoop(LinkId),
}

/// Why a place is won.
#[derive(Debug, Clone, Copy)]
pub(super) enum PlaceReason {
    Head(u16),
    /// Under misère, it has no move.
    Stuck,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Timed<R> {
    pub reason: R,
    pub time: u32,
}

impl<R> Timed<R> {
    fn at(time: u32, reason: R) -> Self {
        Self { reason, time }
    }
}

#[derive(Debug)]
pub(super) struct BoxPosition<const W: usize> {
    pub board: Arc<BoxBoard<W>>,
    pub counts: Vec<u16>,
    /// Whether each threshold is met. Like `exits`, `entries` and `sum`, it follows from `counts`.
    pub is_met: Vec<bool>,
    /// For each head, the places that it has links to; and the reverse.
    pub exits: Vec<Bits<W>>,
    entries: Vec<Bits<W>>,
    sum: u64,
    pub labels: Labels<W>,
    /// These hold for the heads that are not open, and for the places that are won.
    pub head_reasons: Vec<Timed<HeadReason>>,
    pub place_reasons: Vec<Timed<PlaceReason>>,
    /// For each head, its links but for the rare ones that the opening lacks.
    pub links_of: Vec<Vec<LinkId>>,
    /// The rare links that the opening has.
    pub rare: Vec<LinkId>,
}

impl<const W: usize> BoxPosition<W> {
    pub fn new(board: &Arc<BoxBoard<W>>, counts: impl Iterator<Item = u16>) -> Self {
        let size = board.size;
        let all = (0..size).collect();
        let mut position = Self {
            board: Arc::clone(board),
            counts: counts.collect(),
            is_met: vec![false; board.link_of.len()],
            exits: vec![Bits::EMPTY; size],
            entries: vec![Bits::EMPTY; size],
            sum: 0,
            labels: Labels {
                heads: all,
                places: board.places_of.iter().fold(Bits::EMPTY, |a, &b| a | b),
                won: Bits::EMPTY,
                clock: 0,
            },
            head_reasons: vec![Timed::at(0, HeadReason::Dead); size],
            place_reasons: vec![Timed::at(0, PlaceReason::Stuck); size],
            links_of: vec![Vec::new(); size],
            rare: Vec::new(),
        };
        for link in 0..board.links.len() as LinkId {
            position.lay_out(link);
        }
        position.label(all, None);
        position
    }

    fn lay_out(&mut self, link: LinkId) {
        let info = *self.board.link(link);
        let count = self.count(link);
        debug_assert!(count <= info.most);
        self.is_met[info.first.into()..][..count.into()].fill(true);
        self.sum = self.sum.wrapping_add(info.key.wrapping_mul(count.into()));
        if usize::from(link) >= self.board.moves || (info.is_rare && count == 0) {
            return;
        }
        self.links_of[usize::from(info.head)].push(link);
        if info.is_rare {
            self.rare.push(link);
        }
        self.exits[usize::from(info.head)].set(info.to.into(), count > 0);
        self.entries[usize::from(info.to)].set(info.head.into(), count > 0);
    }

    #[inline(always)]
    pub fn count(&self, link: LinkId) -> u16 {
        self.counts[usize::from(link)]
    }

    /// Tells positions apart well enough to steer by. No verdict rests on it.
    #[inline(always)]
    pub fn key(&self, token: usize) -> u64 {
        self.sum.wrapping_add(self.board.place_keys[token])
    }

    #[inline(always)]
    pub fn key_after(&self, link: LinkId) -> u64 {
        let info = self.board.link(link);
        self.key(info.to.into()).wrapping_sub(info.key)
    }

    #[inline(always)]
    pub fn open_heads(&self, place: usize) -> Bits<W> {
        self.board.heads_of[place] & self.labels.heads
    }

    #[inline(always)]
    pub fn open_exits(&self, head: usize) -> Bits<W> {
        self.exits[head] & self.labels.places
    }

    /// The open places that one move leads to.
    #[inline(always)]
    pub fn targets(&self, place: usize) -> Bits<W> {
        self.open_heads(place).union_of(|head| self.exits[head]) & self.labels.places
    }

    /// Uses a copy of a link between open ends. Once the token's place is labelled, the other
    /// labels may be incomplete.
    #[inline(always)]
    pub fn play(&mut self, link: LinkId) {
        let info = *self.board.link(link);
        let count = &mut self.counts[usize::from(link)];
        *count -= 1;
        self.is_met[usize::from(info.first + *count)] = false;
        self.sum = self.sum.wrapping_sub(info.key);
        if *count == 0 {
            let (head, to) = (usize::from(info.head), usize::from(info.to));
            self.exits[head].set(to, false);
            self.entries[to].set(head, false);
            self.label(Bits::only(head), Some(to));
        }
    }

    #[inline(always)]
    pub fn undo(&mut self, link: LinkId, before: &Labels<W>) {
        let info = *self.board.link(link);
        let count = &mut self.counts[usize::from(link)];
        self.is_met[usize::from(info.first + *count)] = true;
        *count += 1;
        self.sum = self.sum.wrapping_add(info.key);
        if *count == 1 {
            self.exits[usize::from(info.head)].set(info.to.into(), true);
            self.entries[usize::from(info.to)].set(info.head.into(), true);
            self.labels = *before;
        }
    }

    /// Backward induction with the parity of loops, as `PackedPosition::decide` argues it, from
    /// heads that have lost a link.
    #[inline(always)]
    fn label(&mut self, mut weakened: Bits<W>, token: Option<usize>) {
        while token.is_none_or(|token| self.labels.places.has(token))
            && let Some(head) = weakened.next()
        {
            if !self.labels.heads.has(head) {
                continue;
            }
            let exits = self.open_exits(head);
            if exits.is_empty() {
                weakened |= self.close_dead(head);
            } else if let Some(to) = exits.single()
                && self.open_heads(to) == Bits::only(head)
                && let link = self.board.between(head, to)
                && self.count(link) % 2 == 1
                && self.has_losing_move(to)
            {
                weakened |= self.close_winning(head, HeadReason::OddLoop(link));
            }
        }
    }

    /// Whether a player on this place who has no open move loses.
    fn has_losing_move(&self, place: usize) -> bool {
        let Some(escape) = self.board.escapes[place] else {
            return true;
        };
        let exits = self.board.heads_of[place].union_of(|head| self.exits[head]);
        self.count(escape) > 0 || !(exits & self.labels.won).is_empty()
    }

    fn tick<R>(&mut self, reason: R) -> Timed<R> {
        self.labels.clock += 1;
        Timed::at(self.labels.clock, reason)
    }

    /// This and the next two return the heads to look at again.
    fn close_dead(&mut self, head: usize) -> Bits<W> {
        self.labels.heads.set(head, false);
        self.head_reasons[head] = self.tick(HeadReason::Dead);
        let mut weakened = Bits::EMPTY;
        for place in self.board.places_of[head] & self.labels.places {
            let others = self.open_heads(place);
            weakened |= others;
            if !others.is_empty() || !self.labels.places.has(place) {
                continue;
            }
            if !self.has_losing_move(place) {
                weakened |= self.close_won(place, PlaceReason::Stuck);
                continue;
            }
            self.labels.places.set(place, false);
            for winner in self.entries[place] & self.labels.heads {
                let link = self.board.between(winner, place);
                weakened |= self.close_winning(winner, HeadReason::Wins(link));
            }
        }
        weakened
    }

    fn close_winning(&mut self, head: usize, reason: HeadReason) -> Bits<W> {
        self.labels.heads.set(head, false);
        self.head_reasons[head] = self.tick(reason);
        let mut weakened = Bits::EMPTY;
        for place in self.board.places_of[head] & self.labels.places {
            weakened |= self.close_won(place, PlaceReason::Head(head as u16));
        }
        weakened
    }

    fn close_won(&mut self, place: usize, reason: PlaceReason) -> Bits<W> {
        self.labels.places.set(place, false);
        self.labels.won.set(place, true);
        self.place_reasons[place] = self.tick(reason);
        self.entries[place]
    }
}
