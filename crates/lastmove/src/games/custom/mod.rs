//! A user's own impartial game.

pub(crate) mod methods;
pub(crate) mod rules;
mod table;

use methods::OwnGame;
use rules::Named;

use crate::game::Game;
use crate::solve::source::{Source, Stop};
use crate::solver::Solver;

/// A [`Game`] of your own, with its start.
///
/// A move is the position after it, as [`Game::name`] spells it. [`Solver::table`] has a row for
/// each position that play can reach. Rules that can return to a position are found out and solved
/// with draws.
#[derive(Debug, Clone)]
pub struct Custom<G: Game> {
    game: G,
    start: G::Position,
    grundy: bool,
}

impl<G: Game> Custom<G> {
    /// The game from this position.
    pub fn new(game: G, start: G::Position) -> Self {
        Self {
            game,
            start,
            grundy: false,
        }
    }

    /// Also finds Grundy values under normal play, which takes longer than outcomes alone.
    #[must_use]
    pub fn grundy(mut self, grundy: bool) -> Self {
        self.grundy = grundy;
        self
    }

    /// Sets the game up.
    pub fn solver(self) -> Solver {
        Solver::new(
            OwnGame::new(Infallible(self.game), self.start, self.grundy),
            Vec::new(),
        )
    }
}

struct Infallible<G>(G);

impl<G: Game> Source for Infallible<G> {
    type Position = G::Position;

    fn moves(&mut self, position: &G::Position, next: &mut Vec<G::Position>) -> Result<(), Stop> {
        self.0.moves(position, next);
        Ok(())
    }

    fn parts(&mut self, position: G::Position, parts: &mut Vec<G::Position>) -> Result<(), Stop> {
        self.0.parts(position, parts);
        Ok(())
    }

    fn effort(&self, position: &G::Position) -> u64 {
        self.0.effort(position)
    }

    fn heap_bytes(&self, position: &G::Position) -> usize {
        self.0.heap_bytes(position)
    }

    fn always_ends(&self) -> bool {
        self.0.always_ends()
    }
}

impl<G: Game> Named for Infallible<G> {
    fn name(&self, position: &G::Position) -> String {
        self.0.name(position)
    }
}
