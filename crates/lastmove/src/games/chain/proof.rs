//! Proofs of a word chain.

use lastmove_check::chain::{BareChain, with_reuse};
use lastmove_check::examiner::Examiner;
use lastmove_check::format::ProofStep;

use super::game::ChainArena;
use super::rules::ChainRules;
use crate::answer::{Convention, Result};
use crate::arena::{Proofs, Question};
use crate::prove::claim::{Claim, Sink, from_fault};
use crate::prove::trails;
use crate::question::Meter;
use crate::solve::retrograde::Retrograde;

/// The position as the checker sees it.
fn bare(rules: &ChainRules, convention: Convention) -> BareChain<'_> {
    let keyed = &rules.keyed;
    let words = 0..keyed.words.len() as u32;
    BareChain {
        keys: keyed.keys.len(),
        words: words
            .map(|word| (keyed.head(word), keyed.keys_after(word)))
            .collect(),
        start: rules.start.as_deref(),
        played: rules.played(),
        reuse: rules.reuse,
        misere: convention.is_misere(),
    }
}

impl Proofs for ChainArena {
    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        let rules = &self.rules;
        let game = bare(rules, claim.convention).trails().map_err(from_fault)?;
        if rules.reuse {
            let places = game.stock.network.places();
            let analysis =
                Retrograde::new(places, places, with_reuse(&game).edges(), claim.convention);
            return sink.step(&ProofStep::Ranks(analysis.ranks()));
        }
        let index_of = |name: &str| {
            let mut words = rules.legal_words().into_iter();
            words.position(|word| rules.keyed.word(word) == name)
        };
        let needed = claim.needed(game.moves.len(), index_of);
        trails::prove(game, &needed, sink, meter)
    }

    fn examiner(&mut self, question: Question) -> Result<Box<dyn Examiner + '_>> {
        let game = bare(&self.rules, question.convention);
        game.examiner().map_err(from_fault)
    }
}
