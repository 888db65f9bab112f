//! Line games as duels.

use lastmove_check::boards::lines::BareLines;

use super::duels::{Duels, Turn};
use crate::answer::Outcome;
use crate::games::board::bitboard::Stones;
use crate::solve::duel::{ATTACKER, DEFENDER, Duel, DuelEngine};
use crate::solve::lines::{self, LineBoard};

pub(crate) struct LineDuels {
    board: LineBoard,
    symmetries: Vec<Vec<usize>>,
}

impl LineDuels {
    pub fn new(board: LineBoard, symmetries: Vec<Vec<usize>>) -> Self {
        Self { board, symmetries }
    }
}

impl Duels for LineDuels {
    type Bare = BareLines;

    fn engine(&self) -> Box<dyn DuelEngine> {
        lines::engine(&self.board, self.symmetries())
    }

    fn all(&self) -> u128 {
        self.board.all()
    }

    fn symmetries(&self) -> Vec<Vec<usize>> {
        self.symmetries.clone()
    }

    fn has_gravity(&self) -> bool {
        self.board.stacked != 0
    }

    fn result(&self, (stones, mover): Turn) -> Option<Outcome> {
        let winner = (0..2).find(|&side| self.board.has_set(stones[side]));
        let tie = (stones[0] | stones[1] == self.all()).then_some(Outcome::Draw);
        winner.map(|side| Outcome::win_if(side == mover)).or(tie)
    }

    fn duel(&self, (stones, mover): Turn, needs_win: bool) -> Duel {
        let attacker = if needs_win { mover } else { 1 - mover };
        Duel {
            stones: [stones[attacker], stones[1 - attacker]],
            mover: if needs_win { ATTACKER } else { DEFENDER },
        }
    }

    /// If the first player cannot win an empty board, neither can the second, who has a stone less.
    fn outcome_without_win(&self, (stones, _): Turn) -> Option<Outcome> {
        (stones == [0, 0] && !self.has_gravity()).then_some(Outcome::Draw)
    }

    fn bare(&self, (stones, mover): Turn) -> (BareLines, Stones) {
        let LineBoard {
            cells,
            sets,
            stacked,
        } = self.board.clone();
        (
            BareLines {
                cells,
                sets,
                stacked,
            },
            [stones[mover], stones[1 - mover]],
        )
    }

    fn turn_of(stones: &Stones) -> Turn {
        (*stones, 0)
    }
}
