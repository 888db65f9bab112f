//! Positions of a small one-way network under normal play, as bit sets.
//!
//! A position is the count of each link, and the sets of places and heads still in play. A move
//! changes one count. Only when that reaches zero can anything be decided, so most moves cost a
//! few instructions, a short search for what is still in reach, and one subtraction for the key.

mod bits;
mod layout;
mod reductions;
mod shrinking;
#[cfg(test)]
mod tests;
mod traps;

use std::sync::Arc;

use bits::Bits;
pub(super) use layout::Layout;
pub(super) use shrinking::{Shrinking, WIDEST};

use crate::collections::hash::mix_wide;
use crate::solve::search::space::{Numbers, Probe, Space};

/// A trap that is found pays for this many vain looks; without credit, looks are this far apart.
const TRAP_WORTH: i32 = 48;
const TRAP_PAUSE: i32 = 24;

/// What never changes.
#[derive(Debug)]
struct Shape<const W: usize> {
    size: usize,
    heads_of: Vec<Bits<W>>,
    places_of: Vec<Bits<W>>,
    /// The numbers of places and of heads that are not simply each other's only partner.
    tangled: Bits<W>,
    /// Random keys: of each link, by `head * size + place`, and of the token on each place.
    link_keys: Vec<u128>,
    place_keys: Vec<u128>,
}

impl<const W: usize> Shape<W> {
    #[inline(always)]
    fn heads_of(&self, places: Bits<W>) -> Bits<W> {
        (places & self.tangled).fold(places - self.tangled, |heads, place| {
            heads | self.heads_of[place]
        })
    }

    #[inline(always)]
    fn places_of(&self, heads: Bits<W>) -> Bits<W> {
        (heads & self.tangled).fold(heads - self.tangled, |places, head| {
            places | self.places_of[head]
        })
    }
}

/// What is copied at each move.
#[derive(Debug, Clone, Copy)]
struct View<const W: usize> {
    token: usize,
    places: Bits<W>,
    heads: Bits<W>,
    /// The sum of the keys of the links in play, each as often as it is left.
    sum: u128,
    changes: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Packed<const W: usize> {
    shape: Arc<Shape<W>>,
    counts: Vec<u32>,
    /// For each head, the places that it has links to; and the reverse.
    exits: Vec<Bits<W>>,
    entries: Vec<Bits<W>>,
    view: View<W>,
    earlier: Vec<View<W>>,
    /// Each count that was changed: its head, its place and what it was.
    changes: Vec<(u16, u16, u32)>,
    trap_credit: i32,
}

impl<const W: usize> Packed<W> {
    pub fn new(layout: &Layout) -> Self {
        let (size, none) = (layout.size, vec![Bits::EMPTY; layout.size]);
        let (mut heads_of, mut places_of, mut places) = (none.clone(), none.clone(), Bits::EMPTY);
        for (place, (_, heads)) in layout.places.iter().enumerate() {
            for &head in heads {
                heads_of[place].set(head, true);
                places_of[head].set(place, true);
                places.set(place, true);
            }
        }
        let mut tangled = Bits::EMPTY;
        (0..size).for_each(|number| {
            tangled.set(
                number,
                [heads_of[number], places_of[number]] != [Bits::only(number); 2],
            )
        });
        // Keys go by the network's own numbers, so that they hold from one layout to the next.
        let key = |kind: u64, id: u32| mix_wide((kind << 32 | u64::from(id)) << 2 | 3) | 1;
        let mut link_keys = vec![0; size * size];
        layout
            .links
            .iter()
            .for_each(|link| link_keys[link.head * size + link.to] = key(0, link.arc));
        let place_keys = layout
            .places
            .iter()
            .map(|&(node, _)| key(1, node))
            .collect();
        let shape = Arc::new(Shape {
            size,
            heads_of,
            places_of,
            tangled,
            link_keys,
            place_keys,
        });
        let view = View {
            token: 0,
            places,
            heads: shape.heads_of(places),
            sum: 0,
            changes: 0,
        };
        let mut packed = Self {
            shape,
            counts: vec![0; size * size],
            exits: none.clone(),
            entries: none,
            view,
            earlier: Vec::new(),
            changes: Vec::new(),
            trap_credit: TRAP_WORTH,
        };
        for link in &layout.links {
            packed.write_count(link.head, link.to, link.count);
            packed.view.sum = packed
                .view
                .sum
                .wrapping_add(packed.weight(link.head, link.to));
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
    fn count(&self, head: usize, to: usize) -> u32 {
        self.counts[head * self.shape.size + to]
    }

    /// A link's share of the sum.
    #[inline(always)]
    fn weight(&self, head: usize, to: usize) -> u128 {
        self.shape.link_keys[head * self.shape.size + to].wrapping_mul(self.count(head, to).into())
    }

    #[inline(always)]
    fn write_count(&mut self, head: usize, to: usize, count: u32) {
        self.counts[head * self.shape.size + to] = count;
        self.exits[head].set(to, count > 0);
        self.entries[to].set(head, count > 0);
    }

    /// Uses up some of a link that is in play. Returns whether none is left.
    #[inline(always)]
    fn take(&mut self, head: usize, to: usize, taken: u32) -> bool {
        let count = self.count(head, to);
        self.changes.push((head as u16, to as u16, count));
        self.write_count(head, to, count - taken);
        self.view.sum = self.view.sum.wrapping_sub(
            self.shape.link_keys[head * self.shape.size + to].wrapping_mul(taken.into()),
        );
        count == taken
    }

    #[inline(always)]
    fn live_heads(&self, place: usize) -> Bits<W> {
        self.shape.heads_of[place] & self.view.heads
    }

    #[inline(always)]
    fn live_exits(&self, head: usize) -> Bits<W> {
        self.exits[head] & self.view.places
    }

    /// Makes a step and the forced moves after it. Returns whether those were odd in number, or
    /// as an error whether the player to move after the step wins, if that came out.
    #[inline(always)]
    fn walk(&mut self, step: u32) -> Result<bool, bool> {
        let (mut head, mut to) = (step as usize >> 16, step as usize & 0xffff);
        let (before, mut flipped) = (self.view, false);
        // Nothing is reduced at the root, where any link may be the one that is asked about.
        let mut untried = if self.earlier.is_empty() {
            before.heads
        } else {
            Bits::EMPTY
        };
        self.earlier.push(View {
            changes: self.changes.len(),
            ..before
        });
        loop {
            let mut weakened = untried;
            if head < self.shape.size && self.take(head, to, 1) {
                weakened.set(head, true);
            }
            let came_from =
                Some(std::mem::replace(&mut self.view.token, to)).filter(|_| untried.is_empty());
            self.reduce(
                weakened,
                std::mem::replace(&mut untried, Bits::EMPTY),
                came_from,
            )
            .map_err(|wins| wins != flipped)?;
            let Some(forced) = self
                .live_heads(to)
                .single()
                .and_then(|head| Some((head, self.live_exits(head).single()?)))
            else {
                break;
            };
            ((head, to), flipped) = (forced, !flipped);
        }
        let mut gone = 0u128;
        for head in before.heads - self.view.heads {
            gone = (self.exits[head] & before.places)
                .fold(gone, |gone, to| gone.wrapping_add(self.weight(head, to)));
        }
        for to in before.places - self.view.places {
            gone = (self.entries[to] & self.view.heads)
                .fold(gone, |gone, head| gone.wrapping_add(self.weight(head, to)));
        }
        self.view.sum = self.view.sum.wrapping_sub(gone);
        Ok(flipped)
    }

    /// A win is as near as the move that leaves fewest replies. A loss gets far quickly with more moves.
    #[inline(always)]
    fn guess(&self) -> Numbers {
        let exits = |place: usize| match self.shape.tangled.has(place) {
            true => self
                .live_heads(place)
                .fold(Bits::EMPTY, |exits, head| exits | self.live_exits(head)),
            false => self.live_exits(place),
        };
        let targets = exits(self.view.token);
        let (moves, fewest_replies) = (
            targets.size(),
            targets.fold(u32::MAX, |fewest, to| fewest.min(exits(to).size())),
        );
        Numbers {
            win: fewest_replies as f32,
            loss: (moves * moves) as f32,
        }
    }

    /// Looks for a trap at every position while that pays, and otherwise now and then.
    #[inline(always)]
    fn finds_trap(&mut self) -> bool {
        self.trap_credit -= 1;
        if self.trap_credit < 0 && self.trap_credit > -TRAP_PAUSE {
            return false;
        }
        let is_trapped = self.is_trapped();
        self.trap_credit = (self.trap_credit.max(0) + if is_trapped { TRAP_WORTH } else { 0 })
            .min(16 * TRAP_WORTH);
        is_trapped
    }
}

impl<const W: usize> Space for Packed<W> {
    #[inline(always)]
    fn probe(&mut self, step: u32) -> Probe {
        let probe = match self.walk(step) {
            Ok(flipped) => Probe::Open {
                key: self
                    .view
                    .sum
                    .wrapping_add(self.shape.place_keys[self.view.token]),
                flipped,
                guess: self.guess(),
            },
            Err(wins) => Probe::Known(wins),
        };
        self.unmake();
        probe
    }

    fn make(&mut self, step: u32) {
        let walked = self.walk(step);
        debug_assert!(walked.is_ok());
    }

    #[inline(always)]
    fn unmake(&mut self) {
        let Some(view) = self.earlier.pop() else {
            return;
        };
        while self.changes.len() > view.changes
            && let Some((head, to, count)) = self.changes.pop()
        {
            self.write_count(head.into(), to.into(), count);
        }
        self.view = view;
    }

    #[inline(always)]
    fn moves(&mut self, steps: &mut Vec<u32>) {
        if self.finds_trap() {
            return;
        }
        for head in self.live_heads(self.view.token) {
            self.live_exits(head)
                .for_each(|to| steps.push((head << 16 | to) as u32));
        }
    }

    fn pace(&self) -> u64 {
        1024 / W as u64
    }
}
