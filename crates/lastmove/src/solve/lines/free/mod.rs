//! Line games without gravity, such as m,n,k games and Qubic. A search by zones is good at showing
//! that the attacker fails, and proof numbers at showing a win. They take turns.

pub(super) mod game;
mod live;
mod pairing;
mod proof_numbers;
mod threats;

use game::{FreeGame, Tally};

use super::board::LineBoard;
use super::tuning::{FAVOUR, FIRST_TURN_NODES, NODES_PER_PAIRING, NODES_PER_WIN, WINS_PER_FAILURE};
use crate::collections::cells::Cells;
use crate::question::Meter;
use crate::solve::duel::{ATTACKER, DEFENDER, Duel, DuelEngine, GoodMove, Refutation};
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

    fn take_tally(&mut self) -> Tally {
        let mut all = Tally::default();
        for game in &mut self.0.games {
            let own = std::mem::take(&mut game.tally);
            all.pairings += own.pairings;
            all.leaves[ATTACKER] += own.leaves[ATTACKER];
            all.leaves[DEFENDER] += own.leaves[DEFENDER];
        }
        all
    }
}

impl<C: Cells> DuelEngine for FreeEngine<C> {
    fn good_move(&mut self, duel: Duel, meter: &Meter) -> Result<Option<GoodMove>, Stop> {
        let (mut nodes, mut nodes_of_zones) = (FIRST_TURN_NODES, FIRST_TURN_NODES);
        self.take_tally();
        loop {
            match self.0.good_move(duel, &meter.with_nodes(nodes_of_zones)) {
                Err(Stop::Budget) if !meter.is_spent() => {}
                ended => return ended,
            }
            let finds_pairings = NODES_PER_PAIRING * self.take_tally().pairings > nodes_of_zones;
            let turn = meter.with_nodes(nodes);
            match self.0.run(&turn, |search| search.prove(ZoneNode::of(duel))) {
                Ok(()) | Err(Stop::Budget) => {}
                Err(stop) => return Err(stop),
            }
            let leaves = self.take_tally().leaves;
            let finds_only_wins = NODES_PER_WIN * leaves[ATTACKER] > nodes
                && leaves[ATTACKER] > WINS_PER_FAILURE * leaves[DEFENDER];
            nodes_of_zones = match finds_pairings && !finds_only_wins {
                true => nodes * FAVOUR,
                false => nodes / FAVOUR,
            };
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
