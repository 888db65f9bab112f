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
        let name = |node| self.trails.name(node, &self.rules);
        let facts = self.trails.search.export_facts(selection, name);
        Ok(Vec::from_iter(facts))
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        let name = |node| self.trails.name(node, &self.rules);
        self.trails.search.import_facts(facts, name, meter);
        Ok(())
    }
}
