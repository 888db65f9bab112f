//! Judges superghost and its kin: each move by a search, and the table by a walk over all fragments.

use super::game::FragmentArena;
use super::growth::Growth;
use super::rules::Move;
use super::strategy::FragmentGuide;
use super::table::judge_reachable;
use super::tuning::MOVES_BEFORE_INDEXING;
use crate::answer::{Moves, Outcome, Result, Row, Rows, Table};
use crate::arena::{Arena, CheatSheets, Guide, Play, Proofs, Question, SavedSearches};
use crate::input::starts::Starts;
use crate::question::Meter;
use crate::solve::dfpn::Goal;
use crate::solve::symbols::Symbol;

const METHOD: &str = "fragment search";

impl<S: Symbol, G: Growth<S>> FragmentArena<S, G> {
    fn judge_in_turn(&mut self, moves: &[Move<S>], question: Question) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Unknown; moves.len()];
        let mut decided = 0;
        for (index, next) in moves.iter().enumerate() {
            if index == MOVES_BEFORE_INDEXING {
                self.index_if_opening(question.meter);
            }
            outcomes[index] = self.judge(next, question);
            decided += usize::from(outcomes[index] != Outcome::Unknown);
            question.meter.report(decided, moves.len());
            if question.goal == Goal::OneLoss && outcomes[index] == Outcome::Win {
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
    fn judge_moves(&mut self, question: Question) -> Result<Moves> {
        let moves = self.rules.moves();
        let mut threads = 1;
        if question.goal == Goal::All {
            self.index_if_opening(question.meter);
            threads = self.threads_for(&moves, question);
        }
        let outcomes = if threads > 1 {
            self.judge_together(&moves, threads, question)
        } else {
            self.judge_in_turn(&moves, question)
        };
        let if_over = self.outcome_at_end(question.convention);
        Ok(Moves::new(self.move_rows(outcomes), if_over, METHOD))
    }

    fn judge_starts(&mut self, question: Question) -> Result<Table> {
        let (rows, is_complete) = judge_reachable(&mut self.rules, question);
        Ok(Table {
            is_complete,
            ..Table::new(rows, METHOD)
        })
    }

    fn judge_given(&mut self, starts: &Starts, question: Question) -> Result<Table> {
        let rows = starts.read_singles(|typed| {
            // Even to find a fragment is a pass over the words.
            if question.meter.is_spent() {
                return Ok(Row::named(typed));
            }
            self.rules.jump_to(typed)?;
            let outcome = self.solve(question)?.outcome;
            let stage = self.rules.stage();
            let example = stage.first_word().expect("a start fits a word");
            let row = self.rules.lexicon.row(&stage.fragment, example);
            self.rules.undo();
            Ok(Row { outcome, ..row })
        })?;
        Ok(Table::new(Rows::of(rows), METHOD))
    }

    fn advise(&mut self, question: Question) -> Result<Option<String>> {
        FragmentGuide::new(self).reply(question)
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
