//! The steps of a proof by Grundy values, if the game turns out to have them.

use lastmove_check::format::ProofStep;

use super::choice::Method;
use super::{Analyser, Query};
use crate::answer::Result;
use crate::arena::Question;
use crate::prove::claim::out_of_budget;
use crate::prove::nimbers::NimberProver;
use crate::rules::{Feature, Rules};
use crate::solve::expansion::Stop;

impl<R: Rules> Analyser<R> {
    /// Each sum comes with whether its mover wins.
    pub fn prove_by_values(
        &mut self,
        sums: &[(Vec<R::Position>, bool)],
        question: Question,
    ) -> Result<Option<Vec<ProofStep>>> {
        let (query, convention) = (Query::new(&[], question), question.convention);
        while !convention.is_misere()
            && !self.pool.known.has(Feature::Cycle)
            && self.method(convention) == Method::Nimbers
        {
            let meter = self.meter_for(Method::Nimbers, &query);
            let search = &mut self.single.tables[convention as usize].nimbers;
            let mut prover = NimberProver::new(search, &mut self.pool, &meter);
            let prove = |(sum, wins): &(Vec<_>, bool)| prover.prove(sum, *wins);
            match sums.iter().try_for_each(prove) {
                Ok(()) => return Ok(Some(prover.steps)),
                Err(Stop::Budget) => return Err(out_of_budget()),
                Err(Stop::Failed(error)) => return Err(*error),
                Err(Stop::Found(features)) if features.has(Feature::Cycle) => self.meet_cycle()?,
                Err(Stop::Found(features)) => self.note(features)?,
            }
        }
        Ok(None)
    }
}
