//! Alpha-beta search over whole positions, for games with sides, ties, points or extra turns.

mod bounds;
mod knowledge;
mod line;
mod order;
mod tuning;
mod walk;

use std::hash::Hash;

pub(crate) use bounds::{WorthBounds, margin};
use walk::AlphaBetaWalk;

use crate::answer::{Convention, Error, Outcome};
use crate::question::Meter;
use crate::rules::{Rules, Seat, Terms};
use crate::saved::Named;
use crate::solve::depth_first::{DepthFirstSearch, Knowledge, Naming, RulesPool, WhenFull};
use crate::solve::expansion::Stop;

pub(crate) type AlphaBetaSearch<P> = DepthFirstSearch<P, AlphaBetaWalk<P>>;

/// A position with its player.
pub(crate) struct SeatedPosition<'a, P> {
    pub position: &'a P,
    pub seat: Seat,
}

/// What is proved of a position, and about how deep its proof goes.
#[derive(Debug)]
pub(crate) struct ProvedBounds<P> {
    pub position: P,
    pub seat: Seat,
    pub bounds: WorthBounds,
    pub plies: u8,
}

impl<P: Clone + Eq + Hash + Send> AlphaBetaSearch<P> {
    pub fn new(terms: &Terms, convention: Convention) -> Self {
        let walk = AlphaBetaWalk::new(terms.clone(), convention.is_misere());
        Self::with_walk(walk, terms, WhenFull::Forget)
    }

    /// From now on, each entry of the table rests on the moves of its own position.
    pub fn expand_images(&mut self) {
        self.walk().expands_images = true;
    }

    pub fn import(
        &mut self,
        facts: Vec<(Named, [i64; 2])>,
        naming: &impl Naming<P>,
        meter: &Meter,
    ) -> Result<(), Error> {
        let facts = facts.into_iter();
        let bounds = facts.map(|(named, [lower, upper])| (named, WorthBounds::new(lower, upper)));
        self.import_knowledge(bounds, naming, meter)
    }

    /// Records what another search has proved.
    pub fn add_proofs(
        &mut self,
        rules: &mut impl Rules<Position = P>,
        proofs: impl Iterator<Item = ProvedBounds<P>>,
        meter: &Meter,
    ) -> Result<(), Stop> {
        for proof in proofs {
            let key = rules.canonical(&proof.position)?.unwrap_or(proof.position);
            // They are few, and a winner needs them all, so they count as costly.
            let cost = tuning::COST_OF_SHORT_PROOFS + proof.plies;
            self.insert(key, proof.seat, proof.bounds, cost, rules, meter);
        }
        Ok(())
    }

    /// The win or the loss that is known without a search, for a player who leads by so many points.
    pub fn known_outcome(
        &mut self,
        rules: &mut impl Rules<Position = P>,
        turn: &SeatedPosition<P>,
        lead: i64,
    ) -> Result<Option<Outcome>, Stop> {
        if self.is_empty() {
            return Ok(None);
        }
        let bounds = self.known(rules, turn)?;
        let (wins, loses) = (bounds.lower > -lead, bounds.upper < -lead);
        Ok((wins || loses).then(|| Outcome::win_if(wins)))
    }

    /// What is known without a search.
    pub fn known(
        &mut self,
        rules: &mut impl Rules<Position = P>,
        turn: &SeatedPosition<P>,
    ) -> Result<WorthBounds, Stop> {
        let image = rules.canonical(turn.position)?;
        let key = image.as_ref().unwrap_or(turn.position);
        Ok(self.look_up(key, turn.seat).unwrap_or(WorthBounds::ANY))
    }

    /// Returns bounds that answer the window.
    pub fn ask<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        turn: &SeatedPosition<P>,
        window: WorthBounds,
        meter: &Meter,
    ) -> Result<WorthBounds, Stop> {
        let image = pool.rules.canonical(turn.position)?;
        let key = image.unwrap_or_else(|| turn.position.clone());
        self.search(pool, key, turn.seat, window, meter)
    }

    /// The exact worth by the position's own moves, whatever its canonical image is.
    pub fn worth<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        turn: &SeatedPosition<P>,
        meter: &Meter,
    ) -> Result<i64, Stop> {
        let position = turn.position.clone();
        let bounds = self.search(pool, position, turn.seat, WorthBounds::ANY, meter)?;
        Ok(bounds.lower)
    }

    /// The outcome for a player who leads by so many points.
    pub fn outcome<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        turn: &SeatedPosition<P>,
        lead: i64,
        meter: &Meter,
    ) -> Result<Outcome, Stop> {
        let tie = -lead;
        let bounds = self.ask(pool, turn, WorthBounds::at_least(tie + 1), meter)?;
        if bounds.lower > tie {
            return Ok(Outcome::Win);
        }
        if bounds.upper < tie
            || self
                .ask(pool, turn, WorthBounds::at_least(tie), meter)?
                .lower
                < tie
        {
            return Ok(Outcome::Loss);
        }
        Ok(Outcome::Draw)
    }

    /// The margin from here on, unless the game is won or lost outright.
    ///
    /// It closes in from both sides with null-window searches (Plaat's MTD, 1996).
    pub fn margin<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        turn: &SeatedPosition<P>,
        meter: &Meter,
    ) -> Result<Option<i64>, Stop> {
        let mut bounds = self.known(&mut pool.rules, turn)?;
        for asked in 0.. {
            let stride = 1i64 << usize::saturating_sub(asked, tuning::SINGLE_STEP_PASSES).min(56);
            let guess = match (margin(bounds.lower), margin(bounds.upper)) {
                (Some(lower), Some(upper)) if lower >= upper => break,
                (Some(lower), Some(upper)) => lower + stride.min((upper - lower + 1) / 2),
                (Some(lower), None) => lower + stride,
                (None, Some(upper)) => upper + 1 - stride,
                (None, None) if bounds.lower > 0 || bounds.upper < 0 => break,
                (None, None) => 1,
            };
            bounds.merge(self.ask(pool, turn, WorthBounds::at_least(guess), meter)?);
        }
        Ok(margin(bounds.lower))
    }
}
