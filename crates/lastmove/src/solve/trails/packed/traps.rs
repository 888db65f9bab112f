//! Proves a loss by a pairing: a set of heads that the opponent can always send the mover back to.
//!
//! Let the *zone* be a set of heads that holds all the mover's, and a *home* any place that allows
//! no other head and is normal. Suppose that no link from the zone leads to a place that allows one
//! of its heads, and that each place it does lead to has at least as many links to homes as the
//! zone has to it. Then the opponent answers every move by going home. Those answers never run out,
//! since the mover cannot use them, so the mover is the one who gets stuck.
//!
//! A search would have to try every order of the mover's words to see this.

use super::position::PackedPosition;
use crate::collections::bits::Bits;
use crate::solve::trails::tuning;

/// A zone that is being built.
#[derive(Clone, Copy)]
struct Zone<const W: usize> {
    heads: Bits<W>,
    /// Where its links lead.
    targets: Bits<W>,
    /// Places that cannot become homes, or have been tried.
    barred: Bits<W>,
}

impl<const W: usize> PackedPosition<W> {
    /// Whether a zone can be found in which the mover is trapped. False proves nothing.
    #[inline(always)]
    pub(super) fn is_trapped(&self) -> bool {
        let empty = Zone {
            heads: Bits::EMPTY,
            targets: Bits::EMPTY,
            barred: self.live.misere_places,
        };
        let mut tries = tuning::MOST_TRAP_TRIES;
        !self.live.misere_places.has(self.live.token)
            && self.close(empty, self.live.token, &mut tries)
    }

    /// Makes a place a home, and then more as they are needed. `tries` bounds the recursion.
    fn close(&self, mut zone: Zone<W>, home: usize, tries: &mut u32) -> bool {
        let network = &*self.network;
        let added = self.live_heads(home) - zone.heads;
        zone.heads |= added;
        zone.targets |= added.union_of(|head| self.live_exits(head));
        let touching = network.places_of(zone.heads) & self.live.places;
        if !(zone.targets & touching).is_empty() {
            return false;
        }
        // A home's heads may neither be a target's, nor lead into the zone.
        let inward =
            network.heads_of(zone.targets) | touching.union_of(|place| self.entries[place]);
        zone.barred |= network.places_of(inward & self.live.heads);
        let outside_heads = (network.heads_of(touching) & self.live.heads) - zone.heads;
        let homes = touching - network.places_of(outside_heads) - self.live.misere_places;
        let Some(choices) = self.lack(&zone, homes) else {
            return true;
        };
        for next in choices {
            if *tries == 0 {
                break;
            }
            *tries -= 1;
            if self.close(zone, next, tries) {
                return true;
            }
            zone.barred.set(next, true);
        }
        false
    }

    /// Finds the target that lacks answers and has the fewest ways to get more, if any lacks them.
    /// Returns the places of which one must become a home. Without any, the zone is hopeless.
    #[inline(always)]
    fn lack(&self, zone: &Zone<W>, homes: Bits<W>) -> Option<Bits<W>> {
        let spare = self.live.places - homes - zone.barred;
        let mut fewest = u32::MAX;
        let mut lack = None;
        for target in zone.targets {
            let own = self.live_heads(target);
            let exits = own.union_of(|head| self.exits[head]);
            if !(exits & homes).is_empty() {
                // Targets that share a head draw on the same answers.
                let sharing = self.network.places_of(own) & zone.targets;
                if self.links_between(zone.heads, sharing) <= self.links_between(own, homes) {
                    continue;
                }
            }
            let options = exits & spare;
            if options.is_empty() {
                return Some(options);
            }
            if options.size() < fewest {
                fewest = options.size();
                lack = Some(options);
            }
        }
        lack
    }

    #[inline(always)]
    pub(super) fn links_between(&self, heads: Bits<W>, places: Bits<W>) -> u32 {
        let mut links = 0;
        for head in heads {
            for to in self.exits[head] & places {
                links += self.count(head, to);
            }
        }
        links
    }
}
