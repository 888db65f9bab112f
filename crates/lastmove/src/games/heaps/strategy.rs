//! The replies of a strategy in a heap game.

use super::game::{HeapArena, in_order};
use super::theory::Wanted;
use crate::answer::{Convention, Outcome, Result};
use crate::arena::{Guidance, Guide, Play, Strategies};
use crate::question::Meter;

/// Among more moves than this, a strategy takes any win, since the first by name costs a list of all.
const MOST_COMPARED: u64 = 64;

/// The values of the strategy's first position serve all after it, so it prepares none.
pub(super) struct HeapGuide<'a> {
    pub game: &'a mut HeapArena,
    pub convention: Convention,
}

impl Strategies for HeapArena {
    fn guide(&mut self, convention: Convention, _: &Meter) -> Result<Guidance<'_>> {
        Ok(Guidance::Replies(Box::new(HeapGuide {
            game: self,
            convention,
        })))
    }
}

impl Guide for HeapGuide<'_> {
    fn game(&mut self) -> &mut dyn Play {
        self.game
    }

    fn reply(&mut self, meter: &Meter) -> Result<Option<String>> {
        let (game, convention) = (&mut *self.game, self.convention);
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
        let meter = game.meter_for(convention, meter);
        let mut rows = moves
            .into_iter()
            .map(|next| game.judge_move(next, convention, &meter));
        let winning = rows.find(|row| row.outcome == Outcome::Win);
        Ok(winning.map(|row| row.name))
    }

    fn reply_cost(&self) -> usize {
        self.game.heaps().map_or(0, <[u64]>::len)
    }
}
