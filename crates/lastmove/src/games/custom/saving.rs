//! Saved searches of a user's game, which only rules without state can have.

use super::game::CustomArena;
use crate::answer::Result;
use crate::arena::SavedSearches;
use crate::question::{Budget, Meter};
use crate::rules::Rules;
use crate::saved::{Facts, Fingerprinter, Identity, Selection, forget_unsafe_values};

impl<R: Rules> SavedSearches for CustomArena<R> {
    fn identity(&self) -> Result<Identity> {
        let terms = &self.analyser.terms;
        let unnamed =
            || terms.refuse("what is proved can be saved only if the rules have an identity");
        let mut input = Fingerprinter::default();
        input.text(terms.identity.as_ref().ok_or_else(unnamed)?);
        Ok(Identity {
            game: if terms.is_built_in { "board" } else { "script" }.into(),
            rules: String::new(),
            input: input.finish(),
        })
    }

    fn keep_facts(&mut self) {
        self.analyser.pool.must_be_stateless = true;
    }

    fn export_facts(&mut self, selection: Selection) -> Result<Vec<Facts>> {
        // The budget of the last question may be spent, and must not stop the rules now.
        self.analyser.pool.watch(&Meter::new(&Budget::default()));
        let mut facts = self.analyser.export_facts(selection);
        let witnesses = self.analyser.witnesses(&facts);
        if !witnesses.is_empty() {
            facts.push(Facts::Witnesses(witnesses));
        }
        self.analyser.pool.refuse_state()?;
        Ok(facts)
    }

    fn check_facts(&mut self, facts: &mut Vec<Facts>, meter: &Meter) -> Result<()> {
        forget_unsafe_values(facts, self.analyser.terms.has_parts);
        self.analyser.pool.watch(meter);
        let replayed = self.analyser.check_facts(facts, meter);
        self.analyser.pool.refuse_state().and(replayed)
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        self.analyser.import_facts(facts, meter)
    }

    fn check_names_last(&mut self) -> Result<()> {
        self.analyser.pool.watch(&Meter::new(&Budget::default()));
        self.analyser.pool.refuse_state()
    }
}
