//! The move that what is proved already shows to be good.

use std::slice::from_ref;

use super::choice::Method;
use super::product::{Product, in_order};
use super::searches::{Case, Searches};
use super::{Judge, case};
use crate::answer::{Convention, Result};
use crate::games::custom::line::{Board, Move};
use crate::rules::{Effect, Rules};
use crate::solve::referee::Stop;

impl<R: Rules> Judge<R> {
    /// The index of a move that keeps the outcome and the score and, in a won game, comes nearer
    /// to the end. It searches nothing.
    pub fn proved_move(
        &mut self,
        here: &Board<R::Position>,
        moves: &[Move<R::Position>],
        convention: Convention,
    ) -> Result<Option<usize>> {
        let method = if self.is_written_out(here) {
            Method::Written
        } else {
            self.method(convention)
        };
        // Under misère the searches count points the other way.
        let effect = |next: &Move<_>| Effect {
            points: self.counted(next.effect.points, convention),
            ..next.effect
        };
        let cases: Vec<_> = moves
            .iter()
            .map(|next| Case {
                effect: effect(next),
                ..case(&next.after)
            })
            .collect();
        let found = if self.needs_product(method, convention) {
            let sums: Vec<_> = moves
                .iter()
                .map(|next| in_order(next.after.parts.clone()))
                .collect();
            let whole = in_order(here.parts.clone());
            let cases: Vec<_> = cases
                .iter()
                .zip(&sums)
                .map(|(next, sum)| next.with_sum(from_ref(sum)))
                .collect();
            let here = case(here).with_sum(from_ref(&whole));
            let rules = &mut Product::new(&mut self.team.rules);
            find(&mut self.product, rules, method, here, &cases, convention)
        } else {
            find(
                &mut self.single,
                &mut self.team.rules,
                method,
                case(here),
                &cases,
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
    here: Case<R::Position>,
    moves: &[Case<R::Position>],
    convention: Convention,
) -> Result<Option<usize>, Stop> {
    let tables = &mut searches.tables[convention as usize];
    match method {
        Method::Written => Ok(searches.best_written(here, moves, convention)),
        Method::Nimbers => tables.earliest_proved(rules, moves),
        Method::Pruning | Method::Race => tables.best_proved(rules, here, moves),
        // A form rests on all positions after it, so play cannot cycle, and any winning move will do.
        Method::Forms => Ok(None),
    }
}
