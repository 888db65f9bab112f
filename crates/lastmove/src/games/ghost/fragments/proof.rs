//! Proofs of superghost and its kin.

use lastmove_check::examiner::Examiner;

use super::game::FragmentArena;
use super::growth::Growth;
use super::strategy::FragmentGuide;
use crate::answer::{Convention, Result};
use crate::arena::{Proofs, prove_by_positions};
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;
use crate::solve::symbols::Symbol;

impl<S: Symbol, G: Growth<S>> Proofs for FragmentArena<S, G> {
    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        let guide = FragmentGuide::new(self, claim.convention);
        prove_by_positions(guide, plainly_wins, claim, sink, meter)
    }

    fn examiner(&mut self, convention: Convention, _: &Meter) -> Result<Box<dyn Examiner + '_>> {
        let fragment = &self.rules.stage().fragment;
        Ok(self
            .rules
            .lexicon
            .examiner(self.variant, fragment, convention))
    }
}

/// If all words take an even number of moves, or all an odd one, no move changes anything.
fn plainly_wins<S: Symbol, G: Growth<S>>(guide: &FragmentGuide<S, G>) -> Option<bool> {
    let stage = guide.game.rules.stage();
    let mut odds = stage
        .fits
        .iter()
        .map(|fit| (usize::from(fit.len) - stage.fragment.len()) % 2 == 1);
    let mover_completes = odds.next()?;
    odds.all(|is_odd| is_odd == mover_completes)
        .then_some(mover_completes == guide.convention.is_misere())
}
