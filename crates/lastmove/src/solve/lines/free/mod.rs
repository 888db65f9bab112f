//! Line games without gravity, such as m,n,k games and Qubic. A search by zones is good at showing
//! that the attacker fails, and proof numbers at showing a win. They take turns.

pub(super) mod game;
mod live;
mod pairing;
mod proof_numbers;
mod threats;

use game::FreeGame;

use super::board::LineBoard;
use super::tuning::{FAVOUR, FIRST_TURN_NODES, NODES_PER_PAIRING};
use crate::collections::cells::Cells;
use crate::question::Meter;
use crate::solve::duel::{ATTACKER, Duel, DuelEngine, GoodMove, Refutation};
use crate::solve::expansion::Stop;
use crate::solve::team::KeptTable;
use crate::solve::zones::{ZoneGame, ZoneNode, ZoneTeam};

pub(super) fn engine(board: &LineBoard, symmetries: Vec<Vec<usize>>) -> Box<dyn DuelEngine> {
    if board.cells > 64 {
        Box::new(FreeEngine::<u128>::new(board, symmetries))
    } else {
        Box::new(FreeEngine::<u64>::new(board, symmetries))
    }
}

struct FreeEngine<C>(ZoneTeam<C, FreeGame<C>>);

impl<C: Cells> FreeEngine<C> {
    fn new(board: &LineBoard, symmetries: Vec<Vec<usize>>) -> Self {
        let game = FreeGame::new(board);
        Self(ZoneTeam::new(game, board.all(), symmetries))
    }

    fn take_pairings(&mut self) -> u64 {
        let counts = self.0.games.iter_mut().map(|game| &mut game.pairings);
        counts.map(std::mem::take).sum()
    }
}

impl<C: Cells> DuelEngine for FreeEngine<C> {
    fn good_move(&mut self, duel: Duel, meter: &Meter) -> Result<Option<GoodMove>, Stop> {
        let (mut nodes, mut nodes_of_zones) = (FIRST_TURN_NODES, FIRST_TURN_NODES);
        loop {
            self.take_pairings();
            match self.0.good_move(duel, &meter.with_nodes(nodes_of_zones)) {
                Err(Stop::Budget) if !meter.is_spent() => {}
                ended => return ended,
            }
            let finds_pairings = NODES_PER_PAIRING * self.take_pairings() > nodes_of_zones;
            nodes_of_zones = match finds_pairings {
                true => nodes * FAVOUR,
                false => nodes / FAVOUR,
            };
            let turn = meter.with_nodes(nodes);
            match self.0.run(&turn, |search| search.prove(ZoneNode::of(duel))) {
                Ok(()) | Err(Stop::Budget) => {}
                Err(stop) => return Err(stop),
            }
            nodes += nodes / 2;
        }
    }

    fn refutation(&mut self, duel: Duel) -> Option<Refutation> {
        let (game, mut node) = (&mut self.0.games[0], ZoneNode::<C>::of(duel));
        game.glance(&mut node);
        let mut pairs = Vec::new();
        let parts = game.sets(&node)[ATTACKER].parts();
        let is_paired =
            duel.mover == ATTACKER && pairing::find(parts, |pair| pairs.push(pair.wide()));
        is_paired.then_some(Refutation::Pairing(pairs))
    }

    fn bytes(&self) -> usize {
        self.0.team.bytes()
    }

    fn table(&mut self) -> &mut dyn KeptTable {
        &mut self.0.team
    }
}
