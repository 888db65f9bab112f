//! A user's own game. All of them are [`Rules`] here, to which a [`Game`] is adapted.

mod analyser;
mod array_table;
mod checker_rules;
mod contest;
mod game;
mod history;
pub(crate) mod position_names;
mod proof;
mod saving;
mod situation;
mod solution;
pub(crate) mod specialist;
mod strategy;
mod table;
mod tuning;
mod verdicts;

pub use contest::Contest;

use std::any::Any;

use crate::answer::Result;
use crate::rules::game::Game;
use crate::rules::{Integers, MoveList, Rules, Seat, Terms};
use crate::solver::Solver;

/// A [`Game`] of your own, with its start.
///
/// A move is the position after it, as [`Game::name`] spells it. [`Solver::table`] has a row for
/// each position that play can reach. Rules that can return to a position are found out and solved
/// with draws.
#[derive(Debug, Clone)]
pub struct Custom<G: Game>(Contest<GameAsRules<G>>);

impl<G: Game> Custom<G> {
    /// The game from this position.
    pub fn new(game: G, start: G::Position) -> Self {
        Self(Contest::new(GameAsRules(game), start))
    }

    /// Also finds Grundy values under normal play, which takes longer than outcomes alone.
    #[must_use]
    pub fn grundy(self, grundy: bool) -> Self {
        Self(self.0.grundy(grundy))
    }

    /// Sets the game up.
    pub fn solver(self) -> Solver {
        Solver::new(self.0.into_game(), Vec::new())
    }
}

/// A [`Game`] as [`Rules`].
#[derive(Debug, Clone)]
struct GameAsRules<G>(G);

impl<G: Game> Rules for GameAsRules<G> {
    type Position = G::Position;

    fn terms(&self) -> Terms {
        Terms {
            has_parts: true,
            lacks_canonical: true,
            always_ends: self.0.always_ends(),
            ..Terms::default()
        }
    }

    #[inline]
    fn moves(
        &mut self,
        position: &G::Position,
        _: Seat,
        moves: &mut MoveList<G::Position>,
    ) -> Result<()> {
        self.0.moves(position, &mut moves.positions);
        Ok(())
    }

    #[inline]
    fn parts(&mut self, position: G::Position, parts: &mut Vec<G::Position>) -> Result<()> {
        self.0.parts(position, parts);
        Ok(())
    }

    #[inline]
    fn effort(&mut self, position: &G::Position, _: Seat) -> Result<Option<f64>> {
        Ok(Some(self.0.effort(position) as f64))
    }

    fn name(&self, position: &G::Position) -> String {
        self.0.name(position)
    }

    /// Such rules have `parts` and no `parse`, so no table takes its names from these.
    #[inline(always)]
    fn integers(position: &G::Position) -> Option<Integers> {
        let position: &dyn Any = position;
        let number = (position.downcast_ref::<u64>().copied())
            .or_else(|| {
                position
                    .downcast_ref::<usize>()
                    .map(|&number| number as u64)
            })
            .or_else(|| position.downcast_ref::<u32>().map(|&number| number.into()))?;
        Some(Integers::single(number.try_into().ok()?))
    }

    #[inline(always)]
    fn of_integers(integers: Integers) -> Option<G::Position> {
        let number = integers.items[0];
        let forms: [&dyn Any; 3] = [&(number as u64), &(number as usize), &(number as u32)];
        forms.into_iter().find_map(<dyn Any>::downcast_ref).cloned()
    }

    fn heap_bytes(&self, position: &G::Position) -> usize {
        self.0.heap_bytes(position)
    }
}
