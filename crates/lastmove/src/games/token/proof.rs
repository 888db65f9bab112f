//! Proofs of token games.

use lastmove_check::examiner::Examiner;
use lastmove_check::format::ProofStep;
use lastmove_check::token;

use super::game::TokenArena;
use crate::answer::Result;
use crate::arena::{AdviceGuide, Proofs, Question, prove_by_positions};
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;

impl Proofs for TokenArena {
    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        if !self.has_several() {
            let ranks = self.analysis.single(claim.convention).ranks();
            return sink.step(&ProofStep::Ranks(ranks));
        }
        if claim.convention.is_misere() {
            let guide = AdviceGuide { game: self };
            return prove_by_positions(guide, |_, _| None, claim, sink, meter);
        }
        sink.step(&ProofStep::Nimbers(self.analysis.order_of_values()))
    }

    fn examiner(&mut self, question: Question) -> Result<Box<dyn Examiner + '_>> {
        let (vertices, edges) = (self.rules().vertices(), &self.rules().graph.edges);
        let misere = question.convention.is_misere();
        Ok(token::examiner(vertices, edges, &self.tokens, misere))
    }
}
