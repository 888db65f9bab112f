//! Saved searches of a word chain.

use super::game::ChainArena;
use crate::answer::Result;
use crate::arena::SavedSearches;
use crate::question::Meter;
use crate::saved::{Facts, Identity, Selection};

impl SavedSearches for ChainArena {
    fn identity(&self) -> Result<Identity> {
        Ok(self.rules.identity())
    }

    fn keep_facts(&mut self) {
        self.trails.keep_facts();
    }

    fn export_facts(&mut self, selection: Selection) -> Result<Vec<Facts>> {
        Ok(Vec::from_iter(
            self.trails.export_facts(selection, &self.rules),
        ))
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        self.trails.import_facts(facts, &self.rules, meter);
        Ok(())
    }
}
