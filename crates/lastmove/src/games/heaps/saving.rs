//! Saved searches of heap games.

use super::game::HeapArena;
use crate::answer::Result;
use crate::arena::SavedSearches;
use crate::question::Meter;
use crate::saved::{Facts, Fingerprint, Identity, Selection};

impl SavedSearches for HeapArena {
    fn identity(&self) -> Result<Identity> {
        Ok(Identity {
            game: "heaps".into(),
            rules: self.rule.description(),
            input: Fingerprint::default(),
        })
    }

    fn export_facts(&mut self, _: Selection) -> Result<Vec<Facts>> {
        let theories = self.theories.iter_mut();
        Ok(theories.flat_map(|theory| theory.export_facts()).collect())
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        let (Facts::HeapValues { misere, .. } | Facts::Nimbers { misere, .. }) = facts else {
            return Ok(());
        };
        self.theories[usize::from(misere)].import_facts(facts, meter)
    }
}
