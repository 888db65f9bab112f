//! The replies of a strategy in a heap game.

use super::game::{HeapArena, HeapMove, in_order};
use super::theory::Wanted;
use crate::answer::{Outcome, Result};
use crate::arena::{Guidance, Guide, Play, Question, Strategies};

/// Among more moves than this, a strategy takes any win, since the first by name costs a list of all.
const MOST_COMPARED: u64 = 64;

/// The values of the strategy's first position serve all after it, so it prepares none.
pub(super) struct HeapGuide<'a> {
    pub game: &'a mut HeapArena,
}

impl Strategies for HeapArena {
    fn guide(&mut self, _: Question) -> Result<Guidance<'_>> {
        Ok(Guidance::Replies(Box::new(HeapGuide { game: self })))
    }
}

impl Guide for HeapGuide<'_> {
    fn game(&mut self) -> &mut dyn Play {
        self.game
    }

    fn reply(&mut self, question: Question) -> Result<Option<String>> {
        let (game, convention) = (&mut *self.game, question.convention);
        let heaps = game.here()?;
        let wanted = if game.rule.has_at_most(MOST_COMPARED, heaps) {
            Wanted::All
        } else {
            Wanted::Some(1)
        };
        let moves = match game.theories[convention as usize].promising_moves(heaps, wanted) {
            Some(moves) => in_order(moves),
            None => game.listed_moves(convention)?,
        };
        let meter = game.meter_for(question);
        let theory = &mut game.theories[convention as usize];
        let wins = |next: &HeapMove| theory.verdict(&next.heaps, &meter).outcome == Outcome::Loss;
        Ok(moves.into_iter().find(wins).map(|next| next.name))
    }

    fn reply_cost(&self) -> usize {
        self.game.heaps().map_or(0, <[u64]>::len)
    }
}
