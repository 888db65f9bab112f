//! Saved searches of superghost and its kin.

use super::game::FragmentArena;
use super::growth::Growth;
use crate::answer::Result;
use crate::arena::SavedSearches;
use crate::question::Meter;
use crate::saved::{Facts, Identity, Selection};
use crate::solve::symbols::Symbol;

impl<S: Symbol, G: Growth<S>> SavedSearches for FragmentArena<S, G> {
    fn identity(&self) -> Result<Identity> {
        Ok(self.rules.lexicon.identity(G::VARIANT))
    }

    fn export_facts(&mut self, _: Selection) -> Result<Vec<Facts>> {
        let facts = |misere| {
            let known = self.search.known(misere);
            let spelled = known.map(|(fragment, wins)| (self.rules.lexicon.spell(&fragment), wins));
            Facts::Fragments {
                misere,
                verdicts: spelled.collect(),
            }
        };
        Ok([false, true].map(facts).into())
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        if let Facts::Fragments { misere, verdicts } = facts {
            for (fragment, wins) in verdicts {
                let fragment = self.rules.lexicon.encode(&fragment);
                if !fragment.contains(&S::default()) {
                    self.search.learn(&fragment, misere, wins, meter);
                }
            }
        }
        Ok(())
    }
}
