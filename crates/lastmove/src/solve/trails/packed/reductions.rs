//! What is taken out of a position at every move. None of it changes who wins.

use super::position::Packed;
use crate::solve::trails::bits::Bits;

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

impl<const W: usize> Packed<W> {
    /// Applies all reductions until none is left. `weakened` heads have lost a link; `untried`
    /// ones may have links that cancel. `came_from` is a place from which all was in reach.
    #[inline(always)]
    pub(super) fn reduce(
        &mut self,
        mut weakened: Bits<W>,
        mut untried: Bits<W>,
        mut came_from: Option<usize>,
    ) -> Reduced {
        loop {
            let before = self.view;
            if let decided @ Reduced::Decided { .. } = self.decide(weakened) {
                return decided;
            }
            // A way back to `came_from` shows that all is in reach, unless a head has gone since.
            let enough = match came_from {
                Some(place) if self.view.heads == before.heads => Bits::only(place),
                _ => self.view.places,
            };
            self.drop_unreachable(enough);

            // Links cancel anew only where a place has lost a head, or a head has lost a place.
            let lost_places = (before.places - self.view.places) & self.shape.tangled;
            let lost_heads = (before.heads - self.view.heads) & self.shape.tangled;
            if !before.wild.is_empty() {
                if came_from.is_none() && self.is_at_opening() {
                    self.tame_by_flow();
                } else if self.view.heads != before.heads {
                    self.tame_by_counting();
                }

                untried |= self.shape.heads_of(before.wild - self.view.wild);
            }

            if (untried | lost_places | lost_heads).is_empty() {
                return Reduced::Open;
            }
            let changed_places = lost_places | self.shape.places_of(lost_heads);
            untried |= self.shape.heads_of(changed_places);
            weakened = self.cancel(untried & self.view.heads);
            if weakened.is_empty() {
                return Reduced::Open;
            }
            untried = Bits::EMPTY;
            came_from = None;
        }
    }

    /// Reduces the whole network, to show what is left of it. No search can follow.
    pub fn reduce_without_token(&mut self) {
        self.view.token = OFF_THE_BOARD;
        let mut weakened = self.view.heads;
        while !weakened.is_empty() && self.decide(weakened) == Reduced::Open {
            weakened = self.cancel(self.view.heads);
        }
    }

    /// Backward induction, from heads that have lost a link.
    ///
    /// A place with no head in play is lost, unless it is wild. A head with a link into a lost place wins, and so does
    /// every place that allows it. A move into a won place loses, so such links are as good as
    /// gone, and so is a head that has no others. These verdicts last, because they rest only on
    /// links into decided places, and whoever takes one of those has won or lost at once.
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
                self.view.heads.set(head, false);
                for place in self.shape.places_of[head] & self.view.places {
                    let other_heads = self.live_heads(place);
                    weakened |= other_heads;
                    if !other_heads.is_empty() {
                        continue;
                    }
                    if self.view.wild.has(place) {
                        won_places.set(place, true);
                        continue;
                    }
                    if place == self.view.token {
                        return Reduced::Decided { mover_wins: false };
                    }
                    self.view.places.set(place, false);
                    winning_heads |= self.entries[place] & self.view.heads;
                }
            } else if self.is_odd_loop(head, exits) {
                winning_heads.set(head, true);
            } else {
                continue;
            }

            won_places |= self.shape.places_of(winning_heads) & self.view.places;
            let has_token = self.view.token < self.shape.size;
            if has_token && won_places.has(self.view.token) {
                return Reduced::Decided { mover_wins: true };
            }
            self.view.heads -= winning_heads;
            self.view.places -= won_places;
            let with_losing_move =
                won_places.union_of(|place| self.entries[place]) & self.view.heads;
            if !self.view.wild.is_empty() {
                self.view.wild -= won_places | self.shape.places_of(with_losing_move);
            }
            weakened = (weakened | with_losing_move) & self.view.heads;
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
            && !self.view.wild.has(to)
    }

    /// Keeps only what the token can still get to. That is everything if it can get to `enough`.
    #[inline(always)]
    pub(super) fn drop_unreachable(&mut self, enough: Bits<W>) {
        let mut places = Bits::only(self.view.token);
        let mut heads = Bits::EMPTY;
        let mut fresh = places;
        while !fresh.is_empty() {
            if (enough - places).is_empty() {
                return;
            }
            let fresh_heads = (self.shape.heads_of(fresh) & self.view.heads) - heads;
            heads |= fresh_heads;
            let exits = fresh_heads.union_of(|head| self.exits[head]);
            fresh = (exits & self.view.places) - places;
            places |= fresh;
        }
        self.view.places = places;
        self.view.heads = heads;
        self.view.wild = self.view.wild & places;
    }

    /// The places that allow a head, and no more than every other place that allows it.
    #[inline(always)]
    fn floors(&self, head: usize) -> Bits<W> {
        let places = self.shape.places_of[head] & self.view.places;
        if !self.shape.tangled.has(head) {
            return places;
        }
        let mut common = self.view.heads;
        for place in places {
            common = common & self.shape.heads_of[place];
        }
        let mut floors = places;
        for place in places {
            floors.set(place, self.live_heads(place) == common);
        }
        floors
    }

    /// Cancels links of these heads against links that lead back. Returns the heads that lost a
    /// link.
    ///
    /// Take a link from head g to a floor of head h, and one from h to a floor of g; they may be
    /// two of the same loop. Whoever wins without the two wins with them: never take either first,
    /// and answer one with the other. The opponent, who stood on a place that allows g, is then on
    /// a floor of g, with the same game left and no more choice than before. Without floors this
    /// fails: the way back could end on a place with a winning head that the first place lacked.
    pub(super) fn cancel(&mut self, heads: Bits<W>) -> Bits<W> {
        let mut weakened = Bits::EMPTY;
        // On a wild place, one more move may be a burden.
        let tame = self.view.heads - self.shape.heads_of(self.view.wild);
        // But loops cancel there too: who would be stuck takes one, and the opponent must take the other.
        for head in heads - tame - self.shape.tangled {
            let loops = self.count(head, head);
            if loops >= 2 {
                self.take(head, head, loops & !1);
                weakened.set(head, true);
            }
        }
        for head in heads & tame {
            for home in self.floors(head) {
                // A head that is not tangled has one place, whose number is its own.
                let may_lead_back = self.exits[head] | self.shape.tangled;
                for other in self.entries[home] & tame & may_lead_back {
                    for away in self.exits[head] & self.shape.places_of[other] {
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
