//! Saved searches of geography.

use super::game::GeographyArena;
use crate::answer::Result;
use crate::arena::SavedSearches;
use crate::question::Meter;
use crate::saved::{Facts, Identity, Selection};

impl SavedSearches for GeographyArena {
    fn identity(&self) -> Result<Identity> {
        Ok(self.rules.identity())
    }

    fn keep_facts(&mut self) {
        // A forest is never searched.
        if self.forest().is_none() {
            self.trails().keep_facts();
        }
    }

    fn export_facts(&mut self, selection: Selection) -> Result<Vec<Facts>> {
        let trails = self.trails.as_ref();
        let facts = trails.and_then(|trails| trails.export_facts(selection, &self.rules));
        Ok(Vec::from_iter(facts))
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        if let Some(trails) = &self.trails {
            trails.import_facts(facts, &self.rules, meter);
        }
        Ok(())
    }
}
