//! The move that what is proved already shows to be good.

use std::slice::from_ref;

use super::choice::Method;
use super::product::{Product, in_order};
use super::searches::{Searches, Start};
use super::{Analyser, start_of};
use crate::answer::{Convention, Result};
use crate::games::custom::situation::{NamedMove, Situation};
use crate::rules::{Effect, Rules};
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
        let method = if self.is_written_out(here) {
            Method::Retrograde
        } else {
            self.method(convention)
        };
        // Under misère the searches count points the other way.
        let effect = |next: &NamedMove<_>| Effect {
            points: convention.count(next.effect.points),
            ..next.effect
        };
        let starts: Vec<_> = moves
            .iter()
            .map(|next| Start {
                effect: effect(next),
                ..start_of(&next.after)
            })
            .collect();
        let found = if self.needs_product(method, convention) {
            let sums: Vec<_> = moves
                .iter()
                .map(|next| in_order(next.after.parts.clone()))
                .collect();
            let whole = in_order(here.parts.clone());
            let starts: Vec<_> = starts
                .iter()
                .zip(&sums)
                .map(|(next, sum)| next.with_sum(from_ref(sum)))
                .collect();
            let here = start_of(here).with_sum(from_ref(&whole));
            let rules = &mut Product::new(&mut self.pool.rules);
            find(&mut self.product, rules, method, here, &starts, convention)
        } else {
            find(
                &mut self.single,
                &mut self.pool.rules,
                method,
                start_of(here),
                &starts,
                convention,
            )
        };
        match found {
            Ok(index) => Ok(index),
            Err(Stop::Failed(error)) => Err(*error),
            // What has no proof yet is no candidate, whatever kept it from one.
            Err(Stop::Budget | Stop::Found(_)) => Ok(None),
        }
    }
}

fn find<R: Rules>(
    searches: &mut Searches<R::Position>,
    rules: &mut R,
    method: Method,
    here: Start<R::Position>,
    moves: &[Start<R::Position>],
    convention: Convention,
) -> Result<Option<usize>, Stop> {
    let tables = &mut searches.tables[convention as usize];
    match method {
        Method::Retrograde => Ok(searches.best_written(here, moves, convention)),
        Method::Nimbers => tables.earliest_proved(rules, moves),
        Method::AlphaBeta | Method::Race => tables.best_proved(rules, here, moves),
        // A form rests on all positions after it, so play cannot cycle, and any winning move will do.
        Method::Forms => Ok(None),
    }
}
