//! Hex, searched by zones. A move must lie in the carrier of each of the opponent's semi connections.
//!
//! Hex has no ties, so the attacker of a duel is always the side that joins the top to the bottom.

mod board;
mod connections;
mod distance;
mod fill;
#[cfg(test)]
mod tests;

pub(crate) use board::HexBoard;
use connections::Connections;
pub(crate) use distance::distance;
use fill::Filler;

use super::duel::{Duel, DuelEngine, GoodMove};
use super::expansion::Stop;
use super::team::KeptTable;
use super::zones::{Glance, ZoneGame, ZoneNode, ZoneTeam, ZoneVerdict};
use crate::collections::cells::Cells;
use crate::question::Meter;

/// In the order of moves, a reply counts as much as this much `remoteness`.
const WEIGHT_OF_REPLY: i32 = 16;

pub(crate) fn engine(width: usize, height: usize) -> Box<dyn DuelEngine> {
    if width * height > 64 {
        Box::new(HexGame::<u128>::team(width, height))
    } else {
        Box::new(HexGame::<u64>::team(width, height))
    }
}

#[derive(Debug, Clone)]
struct HexGame<C> {
    board: HexBoard<C>,
    filler: Filler<C>,
    connections: Connections<C>,
    /// For the last node of each depth, the cells that were filled in for each side.
    captured: Vec<[C; 2]>,
}

impl<C: Cells> HexGame<C> {
    fn team(width: usize, height: usize) -> ZoneTeam<C, Self> {
        let board = HexBoard::<C>::new(width, height);
        let (all, half_turn) = (board.all.wide(), board.half_turn());
        let game = Self {
            filler: Filler::new(&board),
            connections: Connections::new(),
            captured: vec![[C::NONE; 2]; width * height + 1],
            board,
        };
        ZoneTeam::new(game, all, vec![half_turn])
    }

    /// The moves that meet all the opponent's semi connections, and the cells of those that matter.
    /// If there is no such move, the error is the zone of the loss.
    #[inline(always)]
    fn must_play(&mut self, node: &ZoneNode<C>) -> Result<(C, C), C> {
        let side = !node.mover & 1;
        let (own, empty) = (
            node.stones[side],
            self.board.all & !(node.stones[0] | node.stones[1]),
        );
        if self.board.joins_edges(side, own) {
            return Err(C::NONE);
        }
        if let Some(carrier) = self.connections.search(&self.board, side, own, empty) {
            return Err(carrier);
        }
        let (mut moves, mut zone) = (empty, C::NONE);
        for &carrier in self.connections.semis() {
            zone |= carrier.only_if(moves.meets(!carrier));
            moves &= carrier;
        }
        Ok((moves, zone))
    }

    /// Twice the distance from the middle of the board, squared.
    fn remoteness(&self, cell: C) -> i32 {
        let HexBoard { width, height, .. } = self.board;
        let across = (2 * (cell.first() % width) + 1) as i32 - width as i32;
        let down = (2 * (cell.first() / width) + 1) as i32 - height as i32;
        across * across + down * down + across * down
    }
}

impl<C: Cells> ZoneGame<C> for HexGame<C> {
    #[inline(always)]
    fn glance(&mut self, node: &mut ZoneNode<C>) -> Glance<C> {
        self.captured[node.depth] = self.filler.fill(&self.board, &mut node.stones);
        match self.board.winner(&node.stones) {
            Some(side) if side == node.mover => Glance::Decided(ZoneVerdict::won(C::NONE, C::NONE)),
            Some(_) => Glance::Decided(ZoneVerdict::lost(C::NONE)),
            None => Glance::Open,
        }
    }

    /// The move that leaves the opponent the fewest replies comes first.
    #[inline(always)]
    fn study(&mut self, node: &ZoneNode<C>, moves: &mut Vec<C>) -> Result<ZoneVerdict<C>, C> {
        let (cells, zone) = match self.must_play(node) {
            Ok(found) => found,
            Err(zone) => return Ok(ZoneVerdict::lost(zone)),
        };
        let mut ranked = Vec::with_capacity(cells.count() as usize);
        for cell in cells.singles() {
            let mut child = node.after(cell);
            let captured = self.filler.fill(&self.board, &mut child.stones)[node.mover & 1];
            match self.must_play(&child) {
                Ok((replies, _)) => ranked.push((
                    WEIGHT_OF_REPLY * replies.count() as i32 + self.remoteness(cell),
                    cell,
                )),
                Err(zone) => return Ok(ZoneVerdict::won(cell, zone | captured)),
            }
        }
        ranked.sort_unstable();
        moves.extend(ranked.into_iter().map(|(_, cell)| cell));
        Err(zone)
    }

    #[inline(always)]
    fn widen(&self, node: &ZoneNode<C>, verdict: ZoneVerdict<C>) -> C {
        let winner = node.mover ^ usize::from(!verdict.mover_wins);
        verdict.zone | self.captured[node.depth][winner & 1]
    }
}

impl<C: Cells> DuelEngine for ZoneTeam<C, HexGame<C>> {
    fn good_move(&mut self, duel: Duel, meter: &Meter) -> Result<Option<GoodMove>, Stop> {
        ZoneTeam::good_move(self, duel, meter)
    }

    fn bytes(&self) -> usize {
        self.team.bytes()
    }

    fn table(&mut self) -> &mut dyn KeptTable {
        &mut self.team
    }
}
