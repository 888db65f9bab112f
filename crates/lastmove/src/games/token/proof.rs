//! Proofs of token games.

use lastmove_check::examiner::Examiner;
use lastmove_check::format::ProofStep;
use lastmove_check::token;

use super::game::TokenArena;
use crate::answer::{Convention, Result};
use crate::arena::{AdviceGuide, Proofs, prove_by_positions};
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;

impl Proofs for TokenArena {
    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        if !self.has_several() {
            return sink.step(&ProofStep::Ranks(
                self.analysis.single(claim.convention).ranks(),
            ));
        }
        if claim.convention.is_misere() {
            let guide = AdviceGuide {
                game: self,
                convention: claim.convention,
            };
            return prove_by_positions(guide, |_| None, claim, sink, meter);
        }
        sink.step(&ProofStep::Nimbers(self.analysis.order_of_values()))
    }

    fn examiner(&mut self, convention: Convention, _: &Meter) -> Result<Box<dyn Examiner + '_>> {
        let rules = self.rules();
        Ok(token::examiner(
            rules.vertices(),
            &rules.graph.edges,
            &self.tokens,
            convention.is_misere(),
        ))
    }
}
