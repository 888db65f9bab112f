//! The reductions that simplify a position after every move. None of them changes who wins.

use super::position::{LiveSets, PackedPosition};
use crate::collections::bits::Bits;

/// A token that is on no place, so that no reduction decides the game.
const OFF_THE_BOARD: usize = usize::MAX;

/// What a reduction has found out about the token's own place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(super) enum Reduced {
    Open,
    /// The reduction has stopped halfway, so the position is only fit to be unmade.
    Decided {
        mover_wins: bool,
    },
}

impl<const W: usize> PackedPosition<W> {
    /// Applies the reductions in rounds, until one finds nothing to cancel.
    ///
    /// Three hints keep the work small. Only the `weakened` heads have lost a link, and only the
    /// `untried` ones may have links that cancel. All that is live was in reach from `came_from`.
    #[inline(always)]
    pub(super) fn reduce(
        &mut self,
        mut weakened: Bits<W>,
        mut untried: Bits<W>,
        mut came_from: Option<usize>,
    ) -> Reduced {
        loop {
            let before = self.live;
            if let decided @ Reduced::Decided { .. } = self.decide(weakened) {
                return decided;
            }
            self.drop_unreachable(self.places_to_reach(&before, came_from));
            if !before.misere_places.is_empty() {
                untried |= self.update_misere_places(&before, came_from.is_none());
            }
            untried |= self.heads_with_new_floors(&before);
            if untried.is_empty() {
                return Reduced::Open;
            }
            weakened = self.cancel(untried & self.live.heads);
            if weakened.is_empty() {
                return Reduced::Open;
            }
            // Cancelling has removed links, so nothing is known any more about what is in reach.
            came_from = None;
            untried = Bits::EMPTY;
        }
    }

    /// Places such that a token which can reach them all can reach everything. A way back to
    /// `came_from` is enough, unless a head has left play since `before`.
    #[inline(always)]
    fn places_to_reach(&self, before: &LiveSets<W>, came_from: Option<usize>) -> Bits<W> {
        match came_from {
            Some(place) if self.live.heads == before.heads => Bits::only(place),
            _ => self.live.places,
        }
    }

    /// The heads whose links may cancel now, though they did not `before`. That happens only where
    /// a place has lost one of several heads, or a head one of several places.
    #[inline(always)]
    fn heads_with_new_floors(&self, before: &LiveSets<W>) -> Bits<W> {
        let lost_places = (before.places - self.live.places) & self.network.unpaired;
        let lost_heads = (before.heads - self.live.heads) & self.network.unpaired;
        if (lost_places | lost_heads).is_empty() {
            return Bits::EMPTY;
        }
        let changed_places = lost_places | self.network.places_of(lost_heads);
        self.network.heads_of(changed_places)
    }

    /// Reduces the whole network, to show what is left of it. No search can follow.
    pub fn reduce_without_token(&mut self) {
        self.live.token = OFF_THE_BOARD;
        let mut weakened = self.live.heads;
        while !weakened.is_empty() && self.decide(weakened) == Reduced::Open {
            weakened = self.cancel(self.live.heads);
        }
    }

    /// Backward induction, from heads that have lost a link.
    ///
    /// A place with no head in play is lost, unless it is a misère place. A head with a link into a
    /// lost place wins, and so does every place that allows it. A move into a won place loses, so
    /// such links are as good as gone, and so is a head that has no others. These verdicts last,
    /// because they rest only on links into decided places, and whoever takes one of those has won
    /// or lost at once.
    ///
    /// A head whose only link leads to a place that allows only this head wins if that link's
    /// count is odd: the players must use it in turn until it is gone.
    #[inline(always)]
    pub(super) fn decide(&mut self, mut weakened: Bits<W>) -> Reduced {
        while let Some(head) = weakened.next() {
            let exits = self.live_exits(head);
            let mut winning_heads = Bits::EMPTY;
            let mut won_places = Bits::EMPTY;

            if exits.is_empty() {
                self.live.heads.set(head, false);
                for place in self.network.places_of[head] & self.live.places {
                    let other_heads = self.live_heads(place);
                    weakened |= other_heads;
                    if !other_heads.is_empty() {
                        continue;
                    }
                    if self.live.misere_places.has(place) {
                        won_places.set(place, true);
                        continue;
                    }
                    if place == self.live.token {
                        return Reduced::Decided { mover_wins: false };
                    }
                    self.live.places.set(place, false);
                    winning_heads |= self.entries[place] & self.live.heads;
                }
            } else if self.is_odd_loop(head, exits) {
                winning_heads.set(head, true);
            } else {
                continue;
            }

            won_places |= self.network.places_of(winning_heads) & self.live.places;
            let has_token = self.live.token < self.network.size;
            if has_token && won_places.has(self.live.token) {
                return Reduced::Decided { mover_wins: true };
            }
            self.live.heads -= winning_heads;
            self.live.places -= won_places;
            let with_losing_move =
                won_places.union_of(|place| self.entries[place]) & self.live.heads;
            if !self.live.misere_places.is_empty() {
                self.live.misere_places -= won_places | self.network.places_of(with_losing_move);
            }
            weakened = (weakened | with_losing_move) & self.live.heads;
        }
        Reduced::Open
    }

    /// Whether a head's only link has an odd count, and leads to a place that allows only it.
    #[inline(always)]
    fn is_odd_loop(&self, head: usize, exits: Bits<W>) -> bool {
        let Some(to) = exits.single() else {
            return false;
        };
        self.live_heads(to) == Bits::only(head)
            && self.count(head, to) % 2 == 1
            && !self.live.misere_places.has(to)
    }

    /// Keeps only what the token can still reach. On reaching `enough` it stops, and keeps all.
    #[inline(always)]
    pub(super) fn drop_unreachable(&mut self, enough: Bits<W>) {
        let mut places = Bits::only(self.live.token);
        let mut heads = Bits::EMPTY;
        let mut fresh = places;
        while !fresh.is_empty() {
            if (enough - places).is_empty() {
                return;
            }
            let fresh_heads = (self.network.heads_of(fresh) & self.live.heads) - heads;
            heads |= fresh_heads;
            let exits = fresh_heads.union_of(|head| self.exits[head]);
            fresh = (exits & self.live.places) - places;
            places |= fresh;
        }
        self.live.places = places;
        self.live.heads = heads;
        self.live.misere_places = self.live.misere_places & places;
    }

    /// A head's *floors*: the places that allow it, and only what all its other places allow too.
    #[inline(always)]
    fn floors(&self, head: usize) -> Bits<W> {
        let places = self.network.places_of[head] & self.live.places;
        if !self.network.unpaired.has(head) {
            return places;
        }
        let mut common = self.live.heads;
        for place in places {
            common = common & self.network.heads_of[place];
        }
        let mut floors = places;
        for place in places {
            floors.set(place, self.live_heads(place) == common);
        }
        floors
    }

    /// Cancels these heads' links against links that lead back. Returns the heads that lost a link.
    ///
    /// Take a link from head g to a floor of head h, and one from h to a floor of g; they may be
    /// two of the same loop. Whoever wins without the two wins with them: never take either first,
    /// and answer one with the other. The opponent, who stood on a place that allows g, is then on
    /// a floor of g, with the same game left and no more choice than before. Without floors this
    /// fails: the way back could end on a place with a winning head that the first place lacked.
    pub(super) fn cancel(&mut self, heads: Bits<W>) -> Bits<W> {
        let mut weakened = Bits::EMPTY;
        // On a misère place, one more move may be a burden.
        let normal = self.live.heads - self.network.heads_of(self.live.misere_places);
        // Loops cancel there too: if one player takes one, the opponent must take the other.
        for head in heads - normal - self.network.unpaired {
            let loops = self.count(head, head);
            if loops >= 2 {
                self.take(head, head, loops & !1);
                weakened.set(head, true);
            }
        }
        for head in heads & normal {
            for home in self.floors(head) {
                // A head that is paired has one place, whose number is its own.
                let may_lead_back = self.exits[head] | self.network.unpaired;
                for other in self.entries[home] & normal & may_lead_back {
                    for away in self.exits[head] & self.network.places_of[other] {
                        let there = self.count(head, away);
                        let back = self.count(other, home);
                        let is_same_link = head == other && away == home;
                        let pairs = if is_same_link {
                            there / 2
                        } else {
                            there.min(back)
                        };
                        if pairs > 0 && self.floors(other).has(away) {
                            self.take(head, away, pairs);
                            self.take(other, home, pairs);
                            weakened |= Bits::only(head) | Bits::only(other);
                        }
                    }
                }
            }
        }
        weakened
    }
}
