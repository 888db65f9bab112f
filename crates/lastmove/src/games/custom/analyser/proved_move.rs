//! The move that what is proved already shows to be good.

use std::slice::from_ref;

use super::choice::Method;
use super::product::{Product, in_order};
use super::{Analyser, start_of};
use crate::answer::{Convention, Result};
use crate::games::custom::situation::{NamedMove, Situation};
use crate::rules::{Feature, Rules};
use crate::solve::expansion::Stop;

impl<R: Rules> Analyser<R> {
    /// The index of a move that keeps the outcome and the score and, in a won game, comes nearer
    /// to the end. It searches nothing.
    pub fn proved_move(
        &mut self,
        here: &Situation<R::Position>,
        moves: &[NamedMove<R::Position>],
        convention: Convention,
    ) -> Result<Option<usize>> {
        match self.find_proved_move(here, moves, convention) {
            Ok(index) => Ok(index),
            Err(Stop::Failed(error)) => Err(*error),
            // What has no proof yet is no candidate, whatever kept it from one.
            Err(Stop::Budget | Stop::Found(_)) => Ok(None),
        }
    }

    fn find_proved_move(
        &mut self,
        here: &Situation<R::Position>,
        moves: &[NamedMove<R::Position>],
        convention: Convention,
    ) -> Result<Option<usize>, Stop> {
        let mut method = self.method(convention);
        let mut needs_product = self.needs_product(method, convention);
        if self.is_written_out(here) {
            method = Method::Retrograde;
        } else if self.needs_look_at_short_wins(method)
            && self.by_short_win(here, convention)?.is_some()
        {
            method = Method::AlphaBeta;
            needs_product = self.pool.known.has(Feature::Sum);
        } else if let Some(index) = self.best_in_array(here, moves, convention)? {
            return Ok(Some(index));
        }
        let mut starts = Vec::new();
        for next in moves {
            let mut start = start_of(&next.after);
            start.effect = next.effect_under(convention);
            starts.push(start);
        }
        if needs_product {
            let sums = Vec::from_iter(starts.iter().map(|next| in_order(next.sum.to_vec())));
            let whole = in_order(here.parts.clone());
            let pairs = starts.iter().zip(&sums);
            let starts = Vec::from_iter(pairs.map(|(next, sum)| next.with_sum(from_ref(sum))));
            let here = start_of(here).with_sum(from_ref(&whole));
            let rules = &mut Product::new(&mut self.pool.rules);
            self.product
                .proved_move(rules, method, here, &starts, convention)
        } else {
            let (rules, here) = (&mut self.pool.rules, start_of(here));
            self.single
                .proved_move(rules, method, here, &starts, convention)
        }
    }
}
