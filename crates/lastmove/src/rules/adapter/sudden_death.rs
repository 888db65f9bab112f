//! Rules in which a result in one part ends the whole sum.
//!
//! Nobody would make a move that lets the opponent end the game and win. So such moves are left out,
//! and who has only those loses. What remains is an ordinary sum, with Grundy values.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::answer::Result;
use crate::rules::{Finish, MoveList};

/// The rules as they are written.
pub(super) trait WrittenRules<P> {
    fn written_result(&mut self, position: &P) -> Result<Option<Finish>>;

    fn all_moves(&mut self, position: &P, moves: &mut MoveList<P>) -> Result<()>;

    fn bytes_of(position: &P) -> usize;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Standing {
    Over(Finish),
    /// Play goes on, and its moves have not been looked at.
    Open,
    /// The player to move can end the game and win.
    Exposed,
    Quiet,
}

pub(super) struct SuddenDeath<P> {
    standings: HashMap<P, Standing>,
    pub bytes: usize,
    pub most_bytes: usize,
}

impl<P> Default for SuddenDeath<P> {
    fn default() -> Self {
        Self {
            standings: HashMap::new(),
            bytes: 0,
            most_bytes: 0,
        }
    }
}

impl<P: Clone + Eq + Hash> SuddenDeath<P> {
    fn keep<R: WrittenRules<P>>(&mut self, position: &P, standing: Standing) -> Standing {
        if self.bytes > self.most_bytes {
            (self.standings, self.bytes) = (HashMap::new(), 0);
        }
        if self.standings.insert(position.clone(), standing).is_none() {
            // The table may be doubling.
            self.bytes += 3 * size_of::<(P, Standing)>() + R::bytes_of(position);
        }
        standing
    }

    fn glance<R: WrittenRules<P>>(&mut self, position: &P, rules: &mut R) -> Result<Standing> {
        if let Some(&standing) = self.standings.get(position) {
            return Ok(standing);
        }
        let standing = rules
            .written_result(position)?
            .map_or(Standing::Open, Standing::Over);
        Ok(self.keep::<R>(position, standing))
    }

    /// The part by which a move wins at once, if it does.
    fn winning_part<'a>(
        &mut self,
        parts: &'a [P],
        rules: &mut impl WrittenRules<P>,
    ) -> Result<Option<&'a P>> {
        for part in parts {
            if self.glance(part, rules)? == Standing::Over(Finish::Loss) {
                return Ok(Some(part));
            }
        }
        Ok(None)
    }

    /// Whether a part leaves the game open for more than one move.
    pub fn is_quiet<R: WrittenRules<P>>(&mut self, position: &P, rules: &mut R) -> Result<bool> {
        Ok(self.standing(position, rules)? == Standing::Quiet)
    }

    fn standing<R: WrittenRules<P>>(&mut self, position: &P, rules: &mut R) -> Result<Standing> {
        let standing = self.glance(position, rules)?;
        if standing != Standing::Open {
            return Ok(standing);
        }
        let mut moves = MoveList::new();
        rules.all_moves(position, &mut moves)?;
        let standing = match self.winning_part(&moves.positions, rules)? {
            Some(_) => Standing::Exposed,
            None => Standing::Quiet,
        };
        Ok(self.keep::<R>(position, standing))
    }

    /// Adds the moves that win at once, each leaving only the part that ends the game. If there is
    /// none, adds those that do not lose at once or by the next move.
    pub fn moves(
        &mut self,
        position: &P,
        rules: &mut impl WrittenRules<P>,
        kept: &mut MoveList<P>,
    ) -> Result<()> {
        let mut all = match kept.names {
            Some(_) => MoveList::with_names(),
            None => MoveList::new(),
        };
        rules.all_moves(position, &mut all)?;
        kept.features.add_all(all.features);
        let can_win = self.winning_part(&all.positions, rules)?.is_some();
        let names = all.take_names();
        'moves: for ((parts, _), name) in all.iter().zip(names) {
            let added = if can_win {
                let Some(part) = self.winning_part(parts, rules)? else {
                    continue;
                };
                kept.push(part.clone())
            } else {
                for part in parts {
                    let standing = self.standing(part, rules)?;
                    if matches!(standing, Standing::Exposed | Standing::Over(Finish::Win)) {
                        continue 'moves;
                    }
                }
                kept.push_sum(parts.iter().cloned())
            };
            if let Some(name) = name {
                added.named(name);
            }
        }
        Ok(())
    }
}
