//! A user's own game: its functions are trusted, and this adds turns, sums and misère.

use std::collections::HashSet;

use crate::examiner::{Result, require};
use crate::format::Worth;
use crate::positions::rules::{BareMove, BareOptions, BareRules};

/// A position may have 64 MiB, and its name may be some times as long.
const LONGEST_NAME: usize = 1 << 22;

/// The functions of a script, or their like. A seat is 0 or 1, and always 0 without sides.
pub trait Functions {
    type Position: Clone;

    fn has_sides(&self) -> bool;
    fn is_scored(&self) -> bool;
    fn name(&self, position: &Self::Position) -> String;

    /// How the game has ended for the player about to move, if it has. A tie is no points.
    fn result(&mut self, position: &Self::Position, seat: usize) -> Result<Option<Worth>>;

    /// Each move, with the games that it leaves.
    fn moves(
        &mut self,
        position: &Self::Position,
        seat: usize,
    ) -> Result<Vec<BareMove<Vec<Self::Position>>>>;

    /// For each move, the name that the rules give it, if any.
    fn labels(&mut self, position: &Self::Position, seat: usize) -> Result<Vec<Option<String>>>;

    fn parts(&mut self, position: &Self::Position) -> Result<Vec<Self::Position>>;
    fn canonical(&mut self, position: &Self::Position) -> Result<Self::Position>;
}

#[derive(Debug, Clone)]
pub struct BareSum<P> {
    /// Each move is made in just one of these.
    pub games: Vec<P>,
    pub seat: usize,
}

/// The name of a board, from those of its games.
pub fn name_of_sum(seat: usize, mut names: Vec<String>) -> String {
    names.sort_unstable();
    let mut whole = (seat + 1).to_string();
    for name in names {
        // The length keeps apart names that hold the separator.
        whole += &format!(" {}:{name}", name.len());
    }
    whole
}

pub struct BareOwnGame<F> {
    pub functions: F,
    pub misere: bool,
}

impl<F: Functions> BareOwnGame<F> {
    fn counted(&self, worth: Worth) -> Worth {
        if self.misere {
            worth.for_opponent()
        } else {
            worth
        }
    }

    /// From a move in the game at this index, to the move on the whole board.
    fn on_board(
        &self,
        board: &BareSum<F::Position>,
        index: usize,
        next: BareMove<Vec<F::Position>>,
    ) -> Result<BareMove<BareSum<F::Position>>> {
        require!(
            next.points == 0 || self.functions.is_scored(),
            "a move gives points in a game that is not scored"
        );
        let mut games = board.games.clone();
        games.splice(index..=index, next.to);
        let changes_seat = self.functions.has_sides() && !next.again;
        let seat = if changes_seat {
            1 - board.seat
        } else {
            board.seat
        };
        Ok(BareMove {
            to: BareSum { games, seat },
            points: if self.misere {
                next.points.saturating_neg()
            } else {
                next.points
            },
            again: next.again,
        })
    }
}

impl<F: Functions> BareRules for BareOwnGame<F> {
    type Position = BareSum<F::Position>;

    fn size(&self) -> usize {
        LONGEST_NAME
    }

    fn name(&mut self, board: &Self::Position) -> Result<String> {
        let names = board.games.iter().map(|game| self.functions.name(game));
        Ok(name_of_sum(board.seat, names.collect()))
    }

    fn image(&mut self, board: &Self::Position) -> Result<Self::Position> {
        let images = board
            .games
            .iter()
            .map(|game| self.functions.canonical(game));
        Ok(BareSum {
            games: images.collect::<Result<_>>()?,
            seat: board.seat,
        })
    }

    fn options(&mut self, board: &Self::Position) -> Result<BareOptions<Self::Position>> {
        let mut moves = Vec::new();
        for (index, game) in board.games.iter().enumerate() {
            match self.functions.result(game, board.seat)? {
                Some(worth) if board.games.len() == 1 => {
                    return Ok(BareOptions::Over(self.counted(worth)));
                }
                Some(worth) => {
                    require!(
                        worth == Worth::Loss,
                        "a part of a sum ends in a win or a tie"
                    );
                }
                None => {
                    for next in self.functions.moves(game, board.seat)? {
                        moves.push(self.on_board(board, index, next)?);
                    }
                }
            }
        }
        Ok(match (moves.is_empty(), self.functions.is_scored()) {
            (false, _) => BareOptions::Moves(moves),
            (true, true) => BareOptions::Over(Worth::Points(0)),
            (true, false) => BareOptions::Over(self.counted(Worth::Loss)),
        })
    }

    fn drop_repeats(
        &mut self,
        board: &Self::Position,
        moves: &mut Vec<BareMove<Self::Position>>,
    ) -> Result<()> {
        let mut labels = Vec::new();
        for (index, game) in board.games.iter().enumerate() {
            if self.functions.result(game, board.seat)?.is_none() {
                let own = self.functions.labels(game, board.seat)?;
                labels.extend(own.into_iter().map(|label| Some((index, label?))));
            }
        }
        let mut labels = labels.into_iter();
        let mut seen = HashSet::new();
        moves.retain(|next| {
            let names = next.to.games.iter().map(|game| self.functions.name(game));
            let names: Vec<String> = names.collect();
            seen.insert((labels.next(), names, next.points, next.again))
        });
        Ok(())
    }

    fn is_scored(&self) -> bool {
        self.functions.is_scored()
    }

    fn has_values(&self) -> bool {
        !self.misere && !self.functions.has_sides() && !self.functions.is_scored()
    }

    fn parts(&mut self, board: &Self::Position) -> Result<Vec<Self::Position>> {
        let mut boards = Vec::new();
        for game in &board.games {
            for part in self.functions.parts(game)? {
                let games = vec![self.functions.canonical(&part)?];
                boards.push(BareSum { games, seat: 0 });
            }
        }
        Ok(boards)
    }
}
