//! How long a decided game lasts, when the winner hurries and the loser delays.
//!
//! The search asks whether the winner can end the game within a limit, and then raises the limit.
//! A game that ends so soon is its own proof, so outcomes serve only to leave moves out.

use std::collections::HashMap;

use crate::answer::{Convention, Error, Outcome, Player, Result, Rows, Stopped};
use crate::arena::Question;
use crate::question::Meter;
use crate::solver::Solver;

/// The moves that a look for a quick win may play, and its depth. They keep it to a few
/// hundredths of a second.
const QUICK_MOVES: usize = 4000;
const QUICK_PLIES: u64 = 5;

/// Within so few plies, judging moves or naming positions costs more than it saves.
const FEW_PLIES: u64 = 5;

/// The positions that judging the winner's moves may take, each time.
const JUDGING_NODES: u64 = 20_000;

/// About what a remembered position costs besides its key, and a move on the stack besides its name.
const BYTES_PER_KEY: usize = 128;
const BYTES_PER_MOVE: usize = 16;

/// What is known of the moves that are left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Length {
    Exactly(u64),
    /// Which includes that the game is not won at all.
    MoreThan(u64),
}

/// The exact length of a game, and its quickest win or slowest loss, unless it is over.
#[derive(Debug, Default)]
pub(super) struct GameLength {
    pub plies: u64,
    pub best: Option<String>,
}

struct PlyFrame {
    key: Option<String>,
    is_winners: bool,
    /// Longer games are of no interest here.
    limit: u64,
    moves: Rows,
    cursor: usize,
    /// The best so far for the mover: its length, and its index.
    best: Option<(u64, usize)>,
    /// The loser has a move that lasts beyond the limit.
    escapes: bool,
}

impl PlyFrame {
    /// The limit for the position after the next move, unless no further move can matter.
    fn next_limit(&self) -> Option<u64> {
        match self.best {
            _ if self.escapes => None,
            Some((plies, _)) if self.is_winners => plies.checked_sub(2),
            _ => Some(self.limit - 1),
        }
    }

    fn close_move(&mut self, after: Length) {
        match after {
            Length::Exactly(plies) => {
                if self.is_winners || self.best.is_none_or(|(longest, _)| plies >= longest) {
                    self.best = Some((plies + 1, self.cursor));
                }
            }
            Length::MoreThan(_) => self.escapes = !self.is_winners,
        }
        self.cursor += 1;
    }

    fn length(&self) -> Length {
        match self.best {
            Some((plies, _)) if !self.escapes => Length::Exactly(plies),
            _ => Length::MoreThan(self.limit),
        }
    }
}

/// Counts the plies that are left in the positions of one game, for one winner.
pub(super) struct PlyCounter {
    winner: Player,
    convention: Convention,
    /// By a position's key, and whether the winner is to move.
    known: HashMap<(String, bool), Length>,
    bytes: usize,
    moves_left: usize,
}

impl PlyCounter {
    pub fn new(winner: Player, convention: Convention) -> Self {
        Self {
            winner,
            convention,
            known: HashMap::new(),
            bytes: 0,
            moves_left: usize::MAX,
        }
    }

    /// Of a position that the winner wins. `None` if the budget ran out.
    pub fn count(&mut self, solver: &mut Solver, meter: &Meter) -> Result<Option<GameLength>> {
        let outcome = Outcome::win_if(solver.mover() == self.winner);
        match solver
            .arena
            .length(outcome, Question::new(self.convention, meter))
        {
            Ok(None) => self.count_up_to(solver, u64::MAX, meter),
            Ok(Some((plies, best))) => Ok(Some(GameLength {
                plies,
                best: Some(best),
            })),
            Err(Error::Budget(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn count_up_to(
        &mut self,
        solver: &mut Solver,
        most: u64,
        meter: &Meter,
    ) -> Result<Option<GameLength>> {
        let played = solver.history.len();
        let mut limit = 1;
        while limit <= most {
            let found = self.search(solver, limit, meter);
            solver.go_back_to(played);
            match found {
                Ok(None) => limit += 2 + limit / 8 * 2,
                Err(Error::Budget(_)) => break,
                found => return found,
            }
        }
        Ok(None)
    }

    /// `None` if the game lasts beyond the limit.
    fn search(
        &mut self,
        solver: &mut Solver,
        limit: u64,
        meter: &Meter,
    ) -> Result<Option<GameLength>> {
        if !solver.arena.has_moves(meter)? {
            let is_won = self.at_end(solver, limit) == Length::Exactly(0);
            return Ok(is_won.then(GameLength::default));
        }
        let mut stack = vec![self.frame(solver, None, limit, meter)?];
        let mut moves_held = 0;
        while let Some(frame) = stack.last_mut() {
            let next = frame.next_limit().zip(frame.moves.get(frame.cursor));
            let Some((limit, next)) = next else {
                let length = frame.length();
                let left = stack.pop().expect("it was the last");
                let Some(parent) = stack.last_mut() else {
                    let best = left.best.filter(|_| !left.escapes);
                    let name = |index| left.moves.get(index).map(|row| row.name);
                    return Ok(best.map(|(plies, index)| GameLength {
                        plies,
                        best: name(index),
                    }));
                };
                if let Some(key) = left.key {
                    self.bytes += key.len() + BYTES_PER_KEY;
                    self.known.insert((key, left.is_winners), length);
                }
                moves_held -= left.moves.len();
                solver.undo();
                parent.close_move(length);
                continue;
            };
            if frame.is_winners && !matches!(next.outcome, Outcome::Win | Outcome::Unknown) {
                frame.cursor += 1;
                continue;
            }
            self.spend_a_move(moves_held, meter)?;
            solver.play_as_spelled(&next.name)?;
            let key = (limit > FEW_PLIES).then(|| solver.arena.key());
            if let Some(length) = self.without_search(solver, key.as_deref(), limit, meter)? {
                solver.undo();
                frame.close_move(length);
            } else {
                let entered = self.frame(solver, key, limit, meter)?;
                moves_held += entered.moves.len();
                stack.push(entered);
            }
        }
        Ok(None)
    }

    fn spend_a_move(&mut self, moves_held: usize, meter: &Meter) -> Result<()> {
        meter.count_nodes(1);
        let has_room = meter.allows_memory(self.bytes + moves_held * BYTES_PER_MOVE);
        if self.moves_left == 0 || !has_room || meter.is_spent() {
            return Err(Error::out_of_budget());
        }
        self.moves_left -= 1;
        Ok(())
    }

    fn at_end(&self, solver: &mut Solver, limit: u64) -> Length {
        let outcome = solver.arena.outcome_at_end(self.convention);
        let wanted = Outcome::win_if(solver.mover() == self.winner);
        if outcome == wanted {
            Length::Exactly(0)
        } else {
            Length::MoreThan(limit)
        }
    }

    fn without_search(
        &self,
        solver: &mut Solver,
        key: Option<&str>,
        limit: u64,
        meter: &Meter,
    ) -> Result<Option<Length>> {
        if !solver.arena.has_moves(meter)? {
            return Ok(Some(self.at_end(solver, limit)));
        }
        let is_winners = solver.mover() == self.winner;
        let known = key.and_then(|key| self.known.get(&(key.to_owned(), is_winners)));
        Ok(match known.copied().unwrap_or(Length::MoreThan(0)) {
            Length::Exactly(plies) if plies <= limit => Some(Length::Exactly(plies)),
            Length::MoreThan(plies) if plies < limit => None,
            _ => Some(Length::MoreThan(limit)),
        })
    }

    fn frame(
        &self,
        solver: &mut Solver,
        key: Option<String>,
        limit: u64,
        meter: &Meter,
    ) -> Result<PlyFrame> {
        if !solver.arena.lists_all_moves() {
            meter.give_up(Stopped::Limit);
            return Err(Error::out_of_budget());
        }
        let is_winners = solver.mover() == self.winner;
        let mut moves = solver.arena.list_moves(meter)?;
        if is_winners && limit > FEW_PLIES {
            let judging = meter.without(self.bytes).with_nodes(JUDGING_NODES);
            let question = Question::new(self.convention, &judging);
            moves = solver.arena.judge_moves(question)?.rows;
        }
        Ok(PlyFrame {
            key,
            is_winners,
            limit,
            moves,
            cursor: 0,
            best: None,
            escapes: false,
        })
    }
}

impl Solver {
    /// The mover's quickest win, if one is near. In a scored game, the score matters more.
    pub(super) fn quick_win(&mut self, question: Question) -> Result<Option<String>> {
        if let Some(known) = self.arena.quick_win(question.convention) {
            return Ok(Some(known));
        }
        if self.lead().is_some() {
            return Ok(None);
        }
        let mut counter = PlyCounter::new(self.mover(), question.convention);
        counter.moves_left = QUICK_MOVES;
        let length = counter.count_up_to(self, QUICK_PLIES, &question.meter.uncounted())?;
        Ok(length.and_then(|length| length.best))
    }
}
