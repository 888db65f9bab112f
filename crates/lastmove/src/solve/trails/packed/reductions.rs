//! What is taken out of a position at every move. None of it changes who wins.
//!
//! A reduction that decides the token's own place returns, as an error, whether the mover wins.

use super::{Bits, Packed};

impl<const W: usize> Packed<W> {
    /// Applies all reductions until none is left. `weakened` heads have lost a link; `untried`
    /// ones may have links that cancel. `came_from` is a place from which all was in reach.
    #[inline(always)]
    pub(super) fn reduce(
        &mut self,
        mut weakened: Bits<W>,
        mut untried: Bits<W>,
        mut came_from: Option<usize>,
    ) -> Result<(), bool> {
        loop {
            let before = self.view;
            self.decide(weakened)?;
            self.drop_unreachable(
                came_from
                    .take()
                    .filter(|_| self.view.heads == before.heads)
                    .map_or(self.view.places, Bits::only),
            );
            // Links cancel anew only where a place has lost a head, or a head has lost a place.
            let lost_places = (before.places - self.view.places) & self.shape.tangled;
            let lost_heads = (before.heads - self.view.heads) & self.shape.tangled;
            if (untried | lost_places | lost_heads).is_empty() {
                return Ok(());
            }
            untried |= self
                .shape
                .heads_of(lost_places | self.shape.places_of(lost_heads));
            weakened = self.cancel(std::mem::replace(&mut untried, Bits::EMPTY) & self.view.heads);
            if weakened.is_empty() {
                return Ok(());
            }
        }
    }

    /// Reduces the whole network, to show what is left of it. No search can follow.
    pub fn reduce_without_token(&mut self) {
        self.view.token = usize::MAX;
        let mut weakened = self.view.heads;
        while !weakened.is_empty() && self.decide(weakened).is_ok() {
            weakened = self.cancel(self.view.heads);
        }
    }

    /// Backward induction, from heads that have lost a link.
    ///
    /// A place with no head in play is lost. A head with a link into a lost place wins, and so does
    /// every place that allows it. A move into a won place loses, so such links are as good as
    /// gone, and so is a head that has no others. These verdicts last, because they rest only on
    /// links into decided places, and whoever takes one of those has won or lost at once.
    ///
    /// A head whose only link leads to a place that allows only this head wins if that link's
    /// count is odd: the players must use it in turn until it is gone.
    #[inline(always)]
    pub(super) fn decide(&mut self, mut weakened: Bits<W>) -> Result<(), bool> {
        while let Some(head) = weakened.next() {
            let (exits, mut winning) = (self.live_exits(head), Bits::EMPTY);
            if exits.is_empty() {
                self.view.heads.set(head, false);
                for place in self.shape.places_of[head] & self.view.places {
                    let others = self.live_heads(place);
                    weakened |= others;
                    if others.is_empty() && place == self.view.token {
                        return Err(false);
                    } else if others.is_empty() {
                        self.view.places.set(place, false);
                        winning |= self.entries[place] & self.view.heads;
                    }
                }
            } else if exits.single().is_some_and(|to| {
                self.live_heads(to) == Bits::only(head) && self.count(head, to) % 2 == 1
            }) {
                winning.set(head, true);
            } else {
                continue;
            }
            let won = self.shape.places_of(winning) & self.view.places;
            if self.view.token < self.shape.size && won.has(self.view.token) {
                return Err(true);
            }
            self.view.heads -= winning;
            self.view.places -= won;
            weakened = won.fold(weakened, |weakened, place| weakened | self.entries[place])
                & self.view.heads;
        }
        Ok(())
    }

    /// Keeps only what the token can still get to. That is everything if it can get to `enough`.
    #[inline(always)]
    pub(super) fn drop_unreachable(&mut self, enough: Bits<W>) {
        let (mut places, mut heads) = (Bits::only(self.view.token), Bits::EMPTY);
        let mut fresh = places;
        while !fresh.is_empty() {
            if (enough - places).is_empty() {
                return;
            }
            let fresh_heads = (self.shape.heads_of(fresh) & self.view.heads) - heads;
            heads |= fresh_heads;
            fresh = (fresh_heads.fold(Bits::EMPTY, |places, head| places | self.exits[head])
                & self.view.places)
                - places;
            places |= fresh;
        }
        (self.view.places, self.view.heads) = (places, heads);
    }

    /// The places that allow a head, and no more than every other place that allows it.
    #[inline(always)]
    fn floors(&self, head: usize) -> Bits<W> {
        let mut places = self.shape.places_of[head] & self.view.places;
        if self.shape.tangled.has(head) {
            let common = places.fold(self.view.heads, |common, place| {
                common & self.shape.heads_of[place]
            });
            places.for_each(|place| places.set(place, self.live_heads(place) == common));
        }
        places
    }

    /// Cancels links of these heads against links that lead back. Returns the heads that lost a link.
    ///
    /// Take a link from head g to a floor of head h, and one from h to a floor of g; they may be
    /// two of the same loop. Whoever wins without the two wins with them: never take either first,
    /// and answer one with the other. The opponent, who stood on a place that allows g, is then on
    /// a floor of g, with the same game left and no more choice than before. Without floors this
    /// fails: the way back could end on a place with a winning head that the first place lacked.
    pub(super) fn cancel(&mut self, heads: Bits<W>) -> Bits<W> {
        let mut weakened = Bits::EMPTY;
        for head in heads {
            for home in self.floors(head) {
                for other in self.entries[home] & self.view.heads {
                    for away in self.exits[head] & self.shape.places_of[other] {
                        let (there, back) = (self.count(head, away), self.count(other, home));
                        let pairs = if (head, away) == (other, home) {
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
