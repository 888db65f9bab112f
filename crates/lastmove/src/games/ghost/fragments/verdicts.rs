//! Judges superghost and its kin: each move by a search, and the table by a walk over all fragments.

use super::game::FragmentArena;
use super::growth::Growth;
use super::parallel::{judge_together, threads_for};
use super::rules::Move;
use super::strategy::FragmentGuide;
use super::table::judge_reachable;
use super::tuning::MOVES_BEFORE_INDEXING;
use crate::answer::{Convention, Moves, Outcome, Result, Row, Rows, Solution, Table};
use crate::arena::{Arena, CheatSheets, Guide, Proofs, SavedSearches};
use crate::input::starts::Starts;
use crate::question::Meter;
use crate::solve::dfpn::Goal;
use crate::solve::symbols::Symbol;

const METHOD: &str = "fragment search";

impl<S: Symbol, G: Growth<S>> FragmentArena<S, G> {
    /// Judges the moves, until the goal is met.
    fn judge_additions(&mut self, convention: Convention, goal: Goal, meter: &Meter) -> Moves {
        let moves = self.rules.moves();
        let mut threads = 1;
        if goal == Goal::All {
            self.index_if_opening(meter);
            threads = threads_for(&self.search, &self.rules, &moves, convention, meter);
        }
        let outcomes = if threads > 1 {
            judge_together(
                &mut self.search,
                &self.rules,
                &moves,
                convention,
                threads,
                meter,
            )
        } else {
            self.judge_in_turn(&moves, convention, goal, meter)
        };
        let if_over = Outcome::win_if(!convention.is_misere());
        Moves::new(self.move_rows(outcomes), if_over, METHOD)
    }

    fn judge_in_turn(
        &mut self,
        moves: &[Move<S>],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Unknown; moves.len()];
        let mut decided = 0;
        for (index, next) in moves.iter().enumerate() {
            if index == MOVES_BEFORE_INDEXING {
                self.index_if_opening(meter);
            }
            outcomes[index] = self.search.judge(&self.rules, next, convention, meter);
            decided += usize::from(outcomes[index] != Outcome::Unknown);
            meter.report(decided, moves.len());
            if goal == Goal::OneLoss && outcomes[index] == Outcome::Win {
                break;
            }
        }
        outcomes
    }

    fn index_if_opening(&mut self, meter: &Meter) {
        if self.rules.stage().fragment.is_empty() {
            self.search.index_words(&self.rules, meter);
        }
    }
}

impl<S: Symbol, G: Growth<S>> Arena for FragmentArena<S, G> {
    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        let moves = self.judge_additions(convention, Goal::OneLoss, meter);
        Ok(moves.solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        Ok(self.judge_additions(convention, Goal::All, meter))
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        let (rows, is_complete) = judge_reachable(&mut self.rules, convention, meter);
        Ok(Table {
            is_complete,
            ..Table::new(rows, METHOD)
        })
    }

    fn judge_given(
        &mut self,
        starts: &Starts,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Table> {
        let rows = starts.read_singles(|typed| {
            // Even to find a fragment is a pass over the words.
            if meter.is_spent() {
                return Ok(Row::named(typed));
            }
            self.rules.jump_to(typed)?;
            let outcome = self
                .judge_additions(convention, Goal::OneLoss, meter)
                .solution
                .outcome;
            let stage = self.rules.stage();
            let example = stage.first_word().expect("a start fits a word");
            let row = self.rules.lexicon.row(&stage.fragment, example);
            self.rules.undo();
            Ok(Row { outcome, ..row })
        })?;
        Ok(Table::new(Rows::of(rows), METHOD))
    }

    fn advise(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        FragmentGuide::new(self, convention).reply(meter)
    }

    fn cheat_sheets(&mut self) -> Option<&mut dyn CheatSheets> {
        Some(self)
    }

    fn proofs(&mut self) -> Option<&mut dyn Proofs> {
        Some(self)
    }

    fn saved_searches(&mut self) -> Option<&mut dyn SavedSearches> {
        Some(self)
    }
}
