//! Proofs of superghost and its kin.

use lastmove_check::examiner::Examiner;

use super::fit::Fit;
use super::game::FragmentArena;
use super::growth::Growth;
use super::strategy::FragmentGuide;
use crate::answer::{Convention, Result};
use crate::arena::{Proofs, Question, prove_by_positions};
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;
use crate::solve::symbols::Symbol;

impl<S: Symbol, G: Growth<S>> Proofs for FragmentArena<S, G> {
    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        prove_by_positions(FragmentGuide::new(self), plainly_wins, claim, sink, meter)
    }

    fn examiner(&mut self, question: Question) -> Result<Box<dyn Examiner + '_>> {
        let (lexicon, fragment) = (&self.rules.lexicon, &self.rules.stage().fragment);
        Ok(lexicon.examiner(G::VARIANT, fragment, question.convention))
    }
}

/// If all words take an even number of moves, or all an odd one, no move changes anything.
fn plainly_wins<S: Symbol, G: Growth<S>>(
    guide: &FragmentGuide<S, G>,
    convention: Convention,
) -> Option<bool> {
    let stage = guide.game.rules.stage();
    let is_odd = |fit: &Fit| (usize::from(fit.len) - stage.fragment.len()) % 2 == 1;
    let mut odds = stage.fits.iter().map(is_odd);
    let mover_completes = odds.next()?;
    odds.all(|is_odd| is_odd == mover_completes)
        .then_some(mover_completes == convention.is_misere())
}
