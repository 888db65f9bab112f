//! Boxes: all the positions on one place in which one strategy wins.
//!
//! A step gives the strategy's next moves and the boxes after them. Its bounds follow from theirs:
//! the winner needs each copy that some line uses, and the loser must lack what is not answered.

use super::stock::Stock;
use crate::examiner::{CheckBudget, Result, refute, require, require_below};

/// What a box can bound: the copies of a link in play, by its index among those; and past them, for
/// each place, 1 if it is normal and else 0.
type BoundIndex = u32;

const UNBOUNDED: u32 = u32::MAX;

struct CheckedBox {
    place: u32,
    mover_wins: bool,
    lows: Box<[(BoundIndex, u32)]>,
    highs: Box<[(BoundIndex, u32)]>,
    /// A bit for each link that must have no copy. There are too many of these for `highs`.
    forbidden: Box<[u64]>,
}

fn has_bit(bits: &[u64], slot: BoundIndex) -> bool {
    bits[slot as usize / 64] >> (slot % 64) & 1 == 1
}

/// The bounds of the box that is being checked.
struct BoundsBuilder {
    /// For each slot. Those that have a bound are listed once in `touched`.
    lows: Vec<u32>,
    highs: Vec<u32>,
    touched: Vec<BoundIndex>,
    forbidden: Vec<u64>,
}

impl BoundsBuilder {
    fn bound(&mut self, slot: BoundIndex, low: u32, high: u32) {
        let index = slot as usize;
        if self.lows[index] == 0 && self.highs[index] == UNBOUNDED {
            self.touched.push(slot);
        }
        self.lows[index] = self.lows[index].max(low);
        self.highs[index] = self.highs[index].min(high);
    }

    fn need(&mut self, slot: BoundIndex, low: u32) {
        self.bound(slot, low, UNBOUNDED);
    }

    fn limit(&mut self, slot: BoundIndex, high: u32) {
        self.bound(slot, 0, high);
    }

    fn forbid(&mut self, slot: BoundIndex) {
        self.forbidden[slot as usize / 64] |= 1 << (slot % 64);
    }

    /// Keeps to the positions that are in a box once a copy of this link is used.
    fn add(&mut self, moved: BoundIndex, after: &CheckedBox) {
        for &(slot, low) in &after.lows {
            self.need(slot, low + u32::from(slot == moved));
        }
        for &(slot, high) in &after.highs {
            self.limit(slot, high + u32::from(slot == moved));
        }
        let was_forbidden = has_bit(&self.forbidden, moved);
        for (own, other) in self.forbidden.iter_mut().zip(&after.forbidden) {
            *own |= other;
        }
        if !was_forbidden && has_bit(&after.forbidden, moved) {
            self.forbidden[moved as usize / 64] &= !(1 << (moved % 64));
            self.limit(moved, 1);
        }
    }

    /// Returns the box, and leaves the builder empty.
    fn finish(&mut self, place: u32, mover_wins: bool) -> CheckedBox {
        let mut lows = Vec::with_capacity(self.touched.len());
        let mut highs = Vec::new();
        for slot in self.touched.drain(..) {
            let low = std::mem::take(&mut self.lows[slot as usize]);
            let high = std::mem::replace(&mut self.highs[slot as usize], UNBOUNDED);
            if low > 0 {
                lows.push((slot, low));
            }
            if high != UNBOUNDED {
                highs.push((slot, high));
            }
        }
        let forbidden = self.forbidden.as_slice().into();
        self.forbidden.fill(0);
        CheckedBox {
            place,
            mover_wins,
            lows: lows.into(),
            highs: highs.into(),
            forbidden,
        }
    }
}

/// The boxes so far. They are about the positions that have no more copies than `base`, and in
/// which its normal places are normal.
pub struct Boxes {
    pub base: Stock,
    /// For each link that is in play.
    slots: Vec<Option<BoundIndex>>,
    /// For each place, the slots of its links.
    slots_from: Vec<Vec<BoundIndex>>,
    boxes: Vec<CheckedBox>,
    builder: BoundsBuilder,
}

impl Boxes {
    /// `base` must be trimmed.
    pub fn new(base: Stock) -> Self {
        let network = &base.network;
        let mut slots = vec![None; network.links.len()];
        let mut slots_from = vec![Vec::new(); network.places()];
        for (&link, slot) in base.in_play.iter().zip(0..) {
            slots[link as usize] = Some(slot);
            for &place in network.places_of.of(network.link(link).head) {
                slots_from[place as usize].push(slot);
            }
        }
        let all = base.in_play.len() + network.places();
        Self {
            slots,
            slots_from,
            boxes: Vec::new(),
            builder: BoundsBuilder {
                lows: vec![0; all],
                highs: vec![UNBOUNDED; all],
                touched: Vec::new(),
                forbidden: vec![0; base.in_play.len().div_ceil(64)],
            },
            base,
        }
    }

    fn normal_flag(&self, place: u32) -> BoundIndex {
        self.base.in_play.len() as BoundIndex + place
    }

    /// The slot of a link that is a move from this place.
    fn slot_of_move(&self, place: u32, link: u32) -> Result<BoundIndex> {
        let network = &self.base.network;
        match self.slots.get(link as usize) {
            Some(&Some(slot)) if network.allows(place, network.link(link).head) => Ok(slot),
            _ => refute(format!("link {link} is no move from place {place}")),
        }
    }

    /// Adds to the builder a move, and the box after it. Returns the link's slot.
    fn add_move(
        &mut self,
        place: u32,
        [link, number]: [u32; 2],
        opponent_wins: bool,
    ) -> Result<BoundIndex> {
        let slot = self.slot_of_move(place, link)?;
        require_below([&number], self.boxes.len(), "earlier box")?;
        let after = &self.boxes[number as usize];
        require!(
            after.place == self.base.network.link(link).to && after.mover_wins == opponent_wins,
            "box {number} has another place or winner than link {link} needs"
        );
        self.builder.add(slot, after);
        Ok(slot)
    }

    pub fn add_won(
        &mut self,
        place: u32,
        by: Option<[u32; 2]>,
        budget: &CheckBudget,
    ) -> Result<()> {
        require_below([&place], self.slots_from.len(), "place")?;
        if let Some(by) = by {
            let slot = self.add_move(place, by, false)?;
            self.builder.need(slot, 1);
        } else {
            for &slot in &self.slots_from[place as usize] {
                self.builder.forbid(slot);
            }
            self.builder.limit(self.normal_flag(place), 0);
        }
        self.finish(place, true, budget)
    }

    pub fn add_lost(
        &mut self,
        place: u32,
        answers: &[[u32; 2]],
        forced: Option<u32>,
        budget: &CheckBudget,
    ) -> Result<()> {
        require_below([&place], self.slots_from.len(), "place")?;
        require!(
            answers.is_sorted_by(|a, b| a[0] < b[0]),
            "the links must ascend"
        );
        let mut answered = Vec::with_capacity(answers.len());
        for &answer in answers {
            answered.push(self.add_move(place, answer, true)?);
        }
        for &slot in &self.slots_from[place as usize] {
            if answered.binary_search(&slot).is_err() {
                self.builder.forbid(slot);
            }
        }
        if let Some(link) = forced {
            self.builder.need(self.slot_of_move(place, link)?, 1);
        } else if !self.base.is_normal[place as usize] {
            self.builder.need(self.normal_flag(place), 1);
        }
        self.finish(place, false, budget)
    }

    fn finish(&mut self, place: u32, mover_wins: bool, budget: &CheckBudget) -> Result<()> {
        // A bound grows by at most one with each box, so none can overflow.
        require!(self.boxes.len() < 1 << 31, "there are too many boxes");
        let bounds = self.builder.finish(place, mover_wins);
        let lists = size_of_val(&*bounds.lows) + size_of_val(&*bounds.highs);
        budget.hold(3 * size_of::<CheckedBox>() + lists + size_of_val(&*bounds.forbidden));
        self.boxes.push(bounds);
        Ok(())
    }

    /// Whether the mover wins a position, which must be inside this box.
    pub fn mover_wins(&self, number: u32, stock: &Stock, token: u32) -> Result<bool> {
        require_below([&number], self.boxes.len(), "earlier box")?;
        let bounds = &self.boxes[number as usize];
        let links = &self.base.in_play;
        let count = |slot: BoundIndex| match links.get(slot as usize) {
            Some(&link) => stock.count(link),
            None => stock.is_normal[slot as usize - links.len()].into(),
        };
        let is_inside = bounds.place == token
            && bounds.lows.iter().all(|&(slot, low)| count(slot) >= low)
            && bounds.highs.iter().all(|&(slot, high)| count(slot) <= high)
            && (0..links.len() as BoundIndex)
                .all(|slot| count(slot) == 0 || !has_bit(&bounds.forbidden, slot));
        require!(is_inside, "the position is not inside box {number}");
        Ok(bounds.mover_wins)
    }
}
