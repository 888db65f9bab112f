//! Judges a user's game: its position, its moves and its tables.

use super::analyser::Query;
use super::game::CustomArena;
use super::table;
use crate::answer::{Convention, Error, Moves, Outcome, Result, Solution, Table};
use crate::arena::{Arena, Proofs, Question, SavedSearches, Scope, Strategies};
use crate::input::starts::Starts;
use crate::question::Meter;
use crate::rules::{Feature, Rules};

impl<R: Rules> Arena for CustomArena<R> {
    fn solve(&mut self, question: Question) -> Result<Solution> {
        self.retry_if_stateful(|game| game.solution(question))
    }

    fn solve_or_guess(&mut self, question: Question) -> Result<Solution> {
        self.retry_if_stateful(|game| game.solution_or_guess(question))
    }

    fn keeps_to_time(&self) -> bool {
        true
    }

    fn judge_moves(&mut self, question: Question) -> Result<Moves> {
        self.retry_if_stateful(|game| game.judged_moves(question))
    }

    fn judge_starts(&mut self, question: Question) -> Result<Table> {
        self.watch(question.meter);
        self.retry_if_stateful(|game| match game.up_to {
            Some(last) => table::up_to(game, last, question),
            None => table::of_reachable(game, question),
        })
    }

    fn judge_given(&mut self, starts: &Starts, question: Question) -> Result<Table> {
        self.watch(question.meter);
        self.retry_if_stateful(|game| table::of_given(game, starts, question))
    }

    fn advise(&mut self, question: Question) -> Result<Option<String>> {
        self.retry_if_stateful(|game| game.search_for_good_move(question))
    }

    fn length(&mut self, outcome: Outcome, question: Question) -> Result<Option<(u64, String)>> {
        let left = self
            .begin(question.meter)?
            .ok_or_else(Error::out_of_budget)?;
        let (here, moves) = (self.history.here()?, &self.history.legal_moves().moves);
        let question = question.with_meter(&left);
        let found = self
            .analyser
            .length_by_specialist(here, moves, outcome, question)?;
        Ok(found.map(|(plies, index)| (plies, moves[index].name.clone())))
    }

    /// A large game is not listed to find out: it counts as ending until a search shows otherwise.
    fn can_be_endless(&mut self, _: Scope, meter: &Meter) -> Result<Option<bool>> {
        self.watch(meter);
        if self.history.start().is_some() {
            let roots = std::slice::from_ref(self.history.here()?);
            let query = Query::new(roots, Question::new(Convention::Normal, meter));
            self.analyser.write_out_if_small(&query)?;
        }
        self.analyser.check_for_match()?;
        Ok(Some(self.analyser.pool.known.has(Feature::Cycle)))
    }

    fn only_normal_play(&self) -> Option<&'static str> {
        let has_sudden_death = self.analyser.terms.has_sudden_death;
        has_sudden_death.then_some("a game with `sudden_death`")
    }

    fn strategies(&mut self) -> Option<&mut dyn Strategies> {
        Some(self)
    }

    fn proofs(&mut self) -> Option<&mut dyn Proofs> {
        Some(self)
    }

    fn saved_searches(&mut self) -> Option<&mut dyn SavedSearches> {
        Some(self)
    }
}
