//! Proofs of `prefix` and `ghost`.

use lastmove_check::examiner::Examiner;

use super::game::PrefixArena;
use super::strategy::PrefixGuide;
use crate::answer::{Convention, Result};
use crate::arena::{Proofs, prove_by_positions};
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;
use crate::solve::symbols::Symbol;

impl<S: Symbol> Proofs for PrefixArena<S> {
    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        let guide = PrefixGuide {
            game: self,
            convention: claim.convention,
        };
        prove_by_positions(guide, |_| None, claim, sink, meter)
    }

    fn examiner(&mut self, convention: Convention, _: &Meter) -> Result<Box<dyn Examiner + '_>> {
        let lexicon = &self.rules.lexicon;
        Ok(lexicon.examiner(self.variant(), self.rules.fragment(), convention))
    }
}
