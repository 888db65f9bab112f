//! Saved searches of geography.

use super::game::GeographyArena;
use crate::answer::Result;
use crate::arena::SavedSearches;
use crate::question::Meter;
use crate::saved::{Facts, Identity, Selection};

impl GeographyArena {
    /// In the network, each vertex is a place, and then a head.
    fn node_name(&self, node: u32) -> String {
        let graph = &self.rules.graph;
        graph.names.get(node % graph.vertex_count() as u32)
    }
}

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
        let name = |node| self.node_name(node);
        let trails = self.trails.as_ref();
        let facts = trails.and_then(|trails| trails.search.export_facts(selection, name));
        Ok(Vec::from_iter(facts))
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        if let Some(trails) = &self.trails {
            let name = |node| self.node_name(node);
            trails.search.import_facts(facts, name, meter);
        }
        Ok(())
    }
}
