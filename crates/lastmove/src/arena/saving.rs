//! The ability to save a search and to go on from one.

use crate::answer::Result;
use crate::question::Meter;
use crate::saved::{Facts, Identity, Selection};

/// A game whose methods all take linear time has nothing worth saving, and needs only an identity.
pub(crate) trait SavedSearches {
    /// What a saved search must share with this game.
    fn identity(&self) -> Result<Identity>;

    /// From now on, keeps for `export_facts` what would otherwise last for one question.
    fn keep_facts(&mut self) {}

    fn export_facts(&mut self, _selection: Selection) -> Result<Vec<Facts>> {
        Ok(Vec::new())
    }

    /// Refuses facts that the rules contradict, for rules that their identity does not pin down.
    /// Takes out those that cannot be believed.
    fn check_facts(&mut self, _facts: &mut Vec<Facts>, _meter: &Meter) -> Result<()> {
        Ok(())
    }

    /// Takes in what a game of the same identity has exported.
    fn import_facts(&mut self, _facts: Facts, _meter: &Meter) -> Result<()> {
        Ok(())
    }

    /// Fails if a position's name could mean another position in a fresh copy of the game.
    fn check_names_last(&mut self) -> Result<()> {
        Ok(())
    }
}
