//! Proofs of `prefix` and `ghost`.

use lastmove_check::examiner::Examiner;

use super::game::PrefixArena;
use crate::answer::Result;
use crate::arena::{AdviceGuide, Proofs, Question, prove_by_positions};
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;
use crate::solve::symbols::Symbol;

impl<S: Symbol> Proofs for PrefixArena<S> {
    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        prove_by_positions(AdviceGuide { game: self }, |_, _| None, claim, sink, meter)
    }

    fn examiner(&mut self, question: Question) -> Result<Box<dyn Examiner + '_>> {
        let lexicon = &self.rules.lexicon;
        Ok(lexicon.examiner(self.variant(), self.rules.fragment(), question.convention))
    }
}
