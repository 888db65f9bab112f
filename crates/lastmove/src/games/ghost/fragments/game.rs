//! A game of superghost or its kin in progress.

use std::sync::Arc;

use super::growth::Growth;
use super::rules::{FragmentRules, Move};
use super::search::FragmentSearch;
use crate::answer::{Convention, Outcome, Result, Rows};
use crate::arena::{Play, Question};
use crate::question::Meter;
use crate::solve::symbols::Symbol;

pub(super) struct FragmentArena<S, G> {
    pub rules: FragmentRules<S, G>,
    pub search: FragmentSearch<S, G>,
}

impl<S: Symbol, G: Growth<S>> FragmentArena<S, G> {
    /// The outcome of a legal move for the player who makes it.
    pub fn judge(&mut self, next: &Move<S>, question: Question) -> Outcome {
        self.search.judge(&self.rules, next, question)
    }

    pub fn move_rows(&mut self, outcomes: Vec<Outcome>) -> Rows {
        let moves = self.rules.moves();
        let lexicon = Arc::clone(&self.rules.lexicon);
        let rows = Rows::new(outcomes, move |index| {
            lexicon.row(&moves[index].fragment, moves[index].example)
        });
        self.rules.lexicon.in_natural_order(rows)
    }
}

impl<S: Symbol, G: Growth<S>> Play for FragmentArena<S, G> {
    fn position(&self) -> String {
        self.rules.position()
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let outcomes = vec![Outcome::Unknown; self.rules.moves().len()];
        Ok(self.move_rows(outcomes))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        self.rules.play(text)?;
        Ok(self.position())
    }

    fn undo(&mut self) {
        self.rules.undo();
    }

    fn outcome_at_end(&mut self, convention: Convention) -> Outcome {
        Outcome::win_if(!convention.is_misere())
    }
}
