//! Under misère, finds wild places on which nobody can ever be stuck.
//!
//! A head cannot run out if it has a link for each time that the token can come to one of its
//! places; or more links to some place than the token has ways to leave that. On such a place it does not matter who would win by being stuck, so it counts as tame.

use super::position::Packed;
use crate::solve::trails::bits::Bits;

/// The bounds only fall from round to round, and each round's are true, so this loses little.
const MOST_ROUNDS: usize = 32;

impl<const W: usize> Packed<W> {
    /// Supposes that every link into a place can be used.
    pub(super) fn tame_by_counting(&mut self) {
        self.tame(|_| u32::MAX);
    }

    /// Heeds that a head is used no more often than the token can come to it. That takes several
    /// passes over all links.
    pub(super) fn tame_by_flow(&mut self) {
        let mut uses = vec![u32::MAX; self.shape.size];
        for _ in 0..MOST_ROUNDS {
            let mut has_fallen = false;
            for head in self.view.heads {
                let visits = self.most_visits(head, |source| uses[source]);
                has_fallen |= visits < uses[head];
                uses[head] = visits;
            }
            if !has_fallen {
                break;
            }
        }
        self.tame(|source| uses[source]);
    }

    fn tame(&mut self, most_uses: impl Fn(usize) -> u32 + Copy) {
        for head in self.shape.heads_of(self.view.wild) & self.view.heads {
            let links = self.links_between(Bits::only(head), self.view.places);
            if links >= self.most_visits(head, most_uses) || self.floods_a_place(head) {
                self.view.wild -= self.shape.places_of[head];
            }
        }
    }

    /// Whether the game must end on some place before a head's links to it are all used.
    fn floods_a_place(&self, head: usize) -> bool {
        self.live_exits(head).any(|to| {
            let count = self.count(head, to);
            count > 1 && count > self.links_between(self.live_heads(to), self.view.places)
        })
    }

    /// How often the token can stand on a place that allows a head.
    fn most_visits(&self, head: usize, most_uses: impl Fn(usize) -> u32) -> u32 {
        let places = self.shape.places_of[head] & self.view.places;
        let has_token = self.view.token < self.shape.size && places.has(self.view.token);
        let mut visits = u32::from(has_token);
        for source in places.union_of(|place| self.entries[place]) & self.view.heads {
            visits += self
                .links_between(Bits::only(source), places)
                .min(most_uses(source));
        }
        visits
    }
}
