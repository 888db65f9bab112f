//! Good moves in a user's game: those that keep the outcome and the score, and lead a winner to the end.
//!
//! Keeping a win is not enough where play can return to a position, since the winner could go from
//! one won position to another for ever. So a good move is read from the proof of the win, where
//! it leads to a position that was proved earlier or that is nearer to the end.

use super::analyser::{Precision, Query};
use super::game::CustomArena;
use super::situation::NamedMove;
use super::tuning::WORK_PER_MOVE;
use crate::answer::{Convention, Outcome, Result};
use crate::arena::{Guidance, Guide, Play, Question, Strategies};
use crate::rules::Rules;

impl<R: Rules> CustomArena<R> {
    /// `None` if the game is over, or the budget ran out. It searches only if no proof is at hand.
    pub(super) fn good_move(&mut self, question: Question) -> Result<Option<String>> {
        self.watch(question.meter);
        self.list()?;
        if self.history.legal_moves().moves.is_empty() {
            return Ok(None);
        }
        match self.move_from_proof(question.convention)? {
            Some(name) => self.replace_if_repeating(name, question),
            None => self.search_for_good_move(question),
        }
    }

    /// Solves the current position, and then reads a good move from its proof.
    pub(super) fn search_for_good_move(&mut self, question: Question) -> Result<Option<String>> {
        let solution = self.solution(question)?;
        let terms = &self.analyser.terms;
        // The best move then keeps the outcome, but perhaps not the score.
        if terms.is_scored && solution.stopped.is_some() {
            return Ok(None);
        }
        // Without cycles any best move is good, and without a verdict there is no proof to read.
        if terms.always_ends || solution.outcome == Outcome::Unknown {
            return Ok(solution.best);
        }
        match self.move_from_proof(question.convention)?.or(solution.best) {
            Some(name) => self.replace_if_repeating(name, question),
            None => Ok(None),
        }
    }

    /// The move that the searches so far have proved to be good, if there is one.
    fn move_from_proof(&mut self, convention: Convention) -> Result<Option<String>> {
        let here = self.history.here()?;
        let moves = &self.history.legal_moves().moves;
        let index = self.analyser.proved_move(here, moves, convention)?;
        Ok(index.map(|index| moves[index].name.clone()))
    }

    /// Returns the same move, unless play has come back to a position, or would by that move.
    ///
    /// That can happen where the proof has lost its order, as in a full table. It shows that the game
    /// has a cycle, so retrograde analysis takes over and gives the move.
    fn replace_if_repeating(&mut self, name: String, question: Question) -> Result<Option<String>> {
        let moves = &self.history.legal_moves().moves;
        let repeats = |next: &NamedMove<_>| next.name == name && self.history.has_met(&next.after);
        let goes_round = || moves.iter().any(repeats) || self.history.has_come_back();
        if !self.analyser.has_unordered_proofs() || !goes_round() {
            return Ok(Some(name));
        }
        self.analyser.meet_cycle()?;
        let roots = std::slice::from_ref(self.history.here()?);
        let query = Query::new(roots, question);
        self.analyser
            .verdict(&roots[0], Precision::Outcome, &query)?;
        self.move_from_proof(question.convention)
    }
}

struct CustomGuide<'a, R: Rules> {
    game: &'a mut CustomArena<R>,
}

impl<R: Rules> Strategies for CustomArena<R> {
    fn guide(&mut self, _: Question) -> Result<Guidance<'_>> {
        Ok(Guidance::Replies(Box::new(CustomGuide { game: self })))
    }
}

impl<R: Rules> Guide for CustomGuide<'_, R> {
    fn game(&mut self) -> &mut dyn Play {
        self.game
    }

    fn reply(&mut self, question: Question) -> Result<Option<String>> {
        self.game.retry_if_stateful(|game| game.good_move(question))
    }

    fn reply_cost(&self) -> usize {
        WORK_PER_MOVE * self.game.history.moves_held()
    }

    /// The score matters more than how soon the game ends.
    fn chooses_among_wins(&self) -> bool {
        self.game.analyser.terms.is_scored
    }
}
