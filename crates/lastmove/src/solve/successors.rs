//! The rules as the lookahead and the Monte Carlo search ask them: without parts or images, and
//! with points and results counted by the convention.

use super::alpha_beta::WorthBounds;
use super::expansion::{self, Stop};
use crate::answer::Convention;
use crate::question::{Meter, Pacer};
use crate::rules::{Effect, Feature, Features, Finish, MoveList, Rules, Seat, Terms};

/// A position with its player, and what the move that led there did.
#[derive(Debug, Clone)]
pub(crate) struct Successor<P> {
    pub position: P,
    pub seat: Seat,
    pub effect: Effect,
}

pub(crate) struct Successors<'a, R: Rules> {
    pub rules: &'a mut R,
    pub terms: &'a Terms,
    /// What the calls have shown. Only a sum stops a search.
    pub features: Features,
    convention: Convention,
    pacer: Pacer<'a>,
    last_work: usize,
    listed: MoveList<R::Position>,
}

impl<'a, R: Rules> Successors<'a, R> {
    pub fn new(
        rules: &'a mut R,
        terms: &'a Terms,
        convention: Convention,
        meter: &'a Meter,
    ) -> Self {
        Self {
            rules,
            terms,
            features: Features::default(),
            convention,
            pacer: meter.pacer(),
            last_work: 0,
            listed: MoveList::new(),
        }
    }

    pub fn memory(&self) -> usize {
        self.pacer.meter().memory()
    }

    /// The worth for the mover, if the rules say that the game is over.
    pub fn result(&mut self, at: &Successor<R::Position>) -> Result<Option<i64>, Stop> {
        let Some(finish) = self.rules.result(&at.position, at.seat)? else {
            return Ok(None);
        };
        expansion::note_finish(finish, &mut self.features);
        Ok(Some(self.worth_at_end(Some(finish))))
    }

    /// The worth for a mover who has no move.
    pub fn worth_if_stuck(&self) -> i64 {
        self.worth_at_end(None)
    }

    fn worth_at_end(&self, finish: Option<Finish>) -> i64 {
        let is_misere = self.convention.is_misere();
        WorthBounds::at_end(finish, self.terms.is_scored, is_misere).lower
    }

    /// The rules' guess at how well the mover stands.
    pub fn evaluate(&mut self, at: &Successor<R::Position>) -> Result<Option<f64>, Stop> {
        let value = self.rules.evaluate(&at.position, at.seat)?;
        Ok(value.map(|value| value * self.convention.count(1) as f64))
    }

    /// Counts one node, and so many units of work.
    pub fn count_work(&mut self, work: usize) -> Result<(), Stop> {
        if self.pacer.is_spent_after(work) {
            return Err(Stop::Budget);
        }
        self.pacer.count_node();
        Ok(())
    }

    /// Replaces `moves` with those of a position that has no result. That counts as one node.
    pub fn list(
        &mut self,
        at: &Successor<R::Position>,
        moves: &mut Vec<Successor<R::Position>>,
    ) -> Result<(), Stop> {
        self.count_work(self.last_work)?;
        expansion::expand_with(self.rules, &at.position, at.seat, None, &mut self.listed)?;
        self.features.add_all(self.listed.features);
        if self.listed.features.has(Feature::Sum) {
            return Err(Stop::Found(self.features));
        }
        moves.clear();
        let (details, positions) = self.listed.drain();
        for (detail, position) in details.zip(positions) {
            let again = detail.effect.again;
            let points = self.convention.count(expansion::points(detail.effect)?);
            let seat = match again {
                true => at.seat,
                false => self.terms.opposite(at.seat),
            };
            moves.push(Successor {
                position,
                seat,
                effect: Effect { points, again },
            });
        }
        self.last_work = 1 + moves.len();
        Ok(())
    }
}
