//! Under misère, finds places on which nobody can ever be stuck.
//!
//! A head cannot run out if it has a link for each time that the token can come to one of its
//! places; or more links to some place than the token has ways to leave that. On such a place it
//! does not matter who would win by being stuck, so it counts as normal.

use super::position::{LiveSets, PackedPosition};
use crate::collections::bits::Bits;
use crate::solve::trails::tuning;

impl<const W: usize> PackedPosition<W> {
    /// Makes more places normal, if it can. Returns the heads of all that have become so since
    /// `before`, whose links may now cancel. `is_thorough` allows the slow bound at an opening.
    #[inline(always)]
    pub(super) fn update_misere_places(
        &mut self,
        before: &LiveSets<W>,
        is_thorough: bool,
    ) -> Bits<W> {
        if is_thorough && self.is_at_opening() {
            self.normalise_by_flow();
        } else if self.live.heads != before.heads {
            self.normalise_by_counting();
        }
        self.network
            .heads_of(before.misere_places - self.live.misere_places)
    }

    /// The quick bound, which supposes that every link into a place can be used.
    pub(super) fn normalise_by_counting(&mut self) {
        self.normalise(|_| u32::MAX);
    }

    /// The slow bound, which knows that a head is used no more often than the token can come to it.
    /// That takes several passes over all links.
    pub(super) fn normalise_by_flow(&mut self) {
        let mut uses = vec![u32::MAX; self.network.size];
        for _ in 0..tuning::MOST_FLOW_ROUNDS {
            let mut has_fallen = false;
            for head in self.live.heads {
                let visits = self.most_visits(head, |source| uses[source]);
                has_fallen |= visits < uses[head];
                uses[head] = visits;
            }
            if !has_fallen {
                break;
            }
        }
        self.normalise(|source| uses[source]);
    }

    fn normalise(&mut self, most_uses: impl Fn(usize) -> u32 + Copy) {
        for head in self.network.heads_of(self.live.misere_places) & self.live.heads {
            let links = self.links_between(Bits::only(head), self.live.places);
            if links >= self.most_visits(head, most_uses) || self.floods_a_place(head) {
                self.live.misere_places -= self.network.places_of[head];
            }
        }
    }

    /// Whether the game must end on some place before a head's links to it are all used.
    fn floods_a_place(&self, head: usize) -> bool {
        self.live_exits(head).any(|to| {
            let count = self.count(head, to);
            count > 1 && count > self.links_between(self.live_heads(to), self.live.places)
        })
    }

    /// How often the token can stand on a place that allows a head.
    fn most_visits(&self, head: usize, most_uses: impl Fn(usize) -> u32) -> u32 {
        let places = self.network.places_of[head] & self.live.places;
        let has_token = self.live.token < self.network.size && places.has(self.live.token);
        let mut visits = u32::from(has_token);
        for source in places.union_of(|place| self.entries[place]) & self.live.heads {
            let links = self.links_between(Bits::only(source), places);
            visits += links.min(most_uses(source));
        }
        visits
    }
}
