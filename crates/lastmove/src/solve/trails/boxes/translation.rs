//! Translates boxes from the board that they were learned on to another.
//!
//! A box says nothing of what its own board could not have. So on the new board it gets a high
//! bound wherever the loser could have more than on the old, and it is dropped if it needs what is
//! not there.

use hashbrown::HashMap;

use super::board::{BoxBoard, LinkId, Threshold};
use super::bounds::BoxBounds;
use super::encoding::EncodedBox;
use crate::collections::bits::Bits;
use crate::saved::{BoxSet, LinkKind};

/// What a threshold of the old board says.
#[derive(Clone, Copy)]
struct OldThreshold {
    kind: LinkKind,
    /// The same link on the new board.
    link: Option<LinkId>,
    /// The threshold is met if more copies than this are left.
    copies: u16,
}

pub(super) struct Translation<'a, const W: usize> {
    board: &'a BoxBoard<W>,
    /// For each number of the old board, that of its place on the new, and of its head.
    places: Vec<Option<usize>>,
    heads: Vec<Option<usize>>,
    old_thresholds: Vec<OldThreshold>,
    /// The links that need a high bound where the loser moves at their head, unless a box has its
    /// own; each with the copies that it may have.
    implicit_highs: Vec<(LinkId, u16)>,
    /// The escapes of places that were always normal.
    escapes: Vec<(usize, LinkId)>,
    /// The heads that a place allows on one board and not on the other. They must have no copies.
    changed_heads: Bits<W>,
    highs: Vec<Threshold>,
    lows: Vec<Threshold>,
    is_named: Vec<bool>,
}

impl<'a, const W: usize> Translation<'a, W> {
    /// `new` describes the board.
    pub fn new(old: &BoxSet, new: &BoxSet, board: &'a BoxBoard<W>) -> Self {
        let place_number = |place: &Option<(u32, Vec<u16>)>| {
            let (node, _) = place.as_ref()?;
            let is_same = |other: &Option<(u32, _)>| matches!(other, Some((own, _)) if own == node);
            new.places.iter().position(is_same)
        };
        let head_number = |&head: &Option<u32>| {
            let head = Some(head?);
            new.heads.iter().position(|&other| other == head)
        };
        let places: Vec<_> = old.places.iter().map(place_number).collect();
        let heads: Vec<_> = old.heads.iter().map(head_number).collect();
        let links: HashMap<LinkKind, LinkId> =
            new.links.iter().map(|link| link.kind).zip(0..).collect();

        let mut old_thresholds = Vec::new();
        let mut allowed = vec![0; board.links.len()];
        let mut was_there = vec![false; board.links.len()];
        for old_link in &old.links {
            let (kind, link) = (old_link.kind, links.get(&old_link.kind).copied());
            old_thresholds.extend((0..=old_link.most).map(|copies| OldThreshold {
                kind,
                link,
                copies,
            }));
            if let Some(link) = link.map(usize::from) {
                allowed[link] = if old_link.is_rare { 0 } else { old_link.most };
                was_there[link] = true;
            }
        }
        let mut changed_heads = Bits::EMPTY;
        let mut escapes = Vec::new();
        for (old_place, &place) in old.places.iter().zip(&places) {
            let (Some((_, old_heads)), Some(place)) = (old_place, place) else {
                continue;
            };
            let new_head = |&head: &u16| heads[usize::from(head)];
            let before: Bits<W> = old_heads.iter().filter_map(new_head).collect();
            changed_heads |= before ^ board.heads_of[place];
            let escape = board.escapes[place].filter(|&link| !was_there[usize::from(link)]);
            escapes.extend(escape.map(|link| (place, link)));
        }
        let mut translation = Self {
            board,
            places,
            heads,
            old_thresholds,
            implicit_highs: Vec::new(),
            escapes,
            changed_heads,
            highs: Vec::new(),
            lows: Vec::new(),
            is_named: vec![false; board.links.len()],
        };
        for link in 0..board.moves as LinkId {
            let copies = if translation.is_at_changed_head(link) {
                0
            } else {
                allowed[usize::from(link)]
            };
            if translation.high(link, copies).is_some() {
                translation.implicit_highs.push((link, copies));
            }
        }
        translation
    }

    fn is_at_changed_head(&self, link: LinkId) -> bool {
        usize::from(link) < self.board.moves
            && self.changed_heads.has(self.board.link(link).head.into())
    }

    /// The bound that lets a loser's link have so many copies, unless the board implies it.
    fn high(&self, link: LinkId, copies: u16) -> Option<Threshold> {
        let info = self.board.link(link);
        let is_needed = if info.is_rare {
            copies > 0
        } else {
            copies < info.most
        };
        is_needed.then_some(info.first + copies.min(info.most))
    }

    /// The box's place and bounds on the new board, unless it can hold no position there.
    pub fn translate(&mut self, old: &EncodedBox) -> Option<(usize, BoxBounds<'_, W>)> {
        let place = self.places[old.place]?;
        let mut losers_heads = self.changed_heads;
        for (number, head) in self.heads.iter().enumerate() {
            if let Some(head) = head.filter(|_| old.is_losers_head(number)) {
                losers_heads.set(head, true);
            }
        }
        self.translate_lows(old, losers_heads)?;
        self.translate_highs(old, losers_heads)?;
        let bounds = BoxBounds {
            highs: &self.highs,
            lows: &self.lows,
            losers_heads,
        };
        Some((place, bounds))
    }

    fn translate_lows(&mut self, old: &EncodedBox, losers_heads: Bits<W>) -> Option<()> {
        self.lows.clear();
        for &low in old.lows {
            let OldThreshold { kind, link, copies } = self.old_thresholds[usize::from(low) - 1];
            // A place without an escape is always normal.
            if link.is_none() && matches!(kind, LinkKind::StuckLoses(_)) {
                continue;
            }
            let link = link.filter(|&link| !self.is_at_changed_head(link))?;
            let info = self.board.link(link);
            let low = (copies < info.most).then_some(info.first + copies)?;
            self.lows.push(low);
        }
        for &(place, escape) in &self.escapes {
            // The loser moves at every head of a place that the strategy sends the loser to.
            if (self.board.heads_of[place] - losers_heads).is_empty() {
                let info = self.board.link(escape);
                self.lows.push((info.most > 0).then_some(info.first)?);
            }
        }
        Some(())
    }

    fn translate_highs(&mut self, old: &EncodedBox, losers_heads: Bits<W>) -> Option<()> {
        self.highs.clear();
        self.is_named.fill(false);
        for &high in old.highs {
            let OldThreshold { kind, link, copies } = self.old_thresholds[usize::from(high) - 1];
            match (link, kind) {
                (None, LinkKind::StuckLoses(_)) => return None,
                (Some(link), _) if !self.is_at_changed_head(link) => {
                    self.is_named[usize::from(link)] = true;
                    // The threshold past the old board's most is one that no position there met.
                    self.highs.extend(self.high(link, copies));
                }
                _ => {}
            }
        }
        for &(link, copies) in &self.implicit_highs {
            if !self.is_named[usize::from(link)]
                && losers_heads.has(self.board.link(link).head.into())
            {
                self.highs.extend(self.high(link, copies));
            }
        }
        Some(())
    }
}
