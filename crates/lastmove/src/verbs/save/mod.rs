//! Exports what a solver has proved, and imports what another has.

mod merge;

use std::iter::once;

use merge::merge;

use crate::answer::{Error, Result};
use crate::arena::{Arena, SavedSearches};
use crate::question::{Budget, Meter};
use crate::saved::{Facts, SavedSearch, Selection};
use crate::solver::Solver;

impl Solver {
    /// From now on, keeps all that [`export_facts`](Self::export_facts) can use. Without this, much
    /// of what a search of a chain or of geography proves lasts for one question only. Rules that
    /// turn out to keep state then fail their question, since nothing of theirs can be exported.
    pub fn keep_facts(&mut self) {
        self.keeps_facts = true;

        for arena in once(&mut self.arena).chain(&mut self.listed_game) {
            if let Some(game) = arena.saved_searches() {
                game.keep_facts();
            }
        }
    }

    /// What has been proved or imported so far; of very much, what cost most to find.
    ///
    /// Rules of your own need an [`identity`](crate::rules::Terms::identity) and
    /// [`parse`](crate::rules::Rules::parse).
    pub fn export_facts(&mut self) -> Result<Vec<u8>> {
        self.export(Selection::All)
    }

    /// As [`export_facts`](Self::export_facts), for solvers that share a search: the costliest facts, in
    /// about this many bytes. Chains and geography leave out what was imported, or was news before.
    #[doc(hidden)]
    pub fn export_news(&mut self, most_bytes: usize) -> Result<Vec<u8>> {
        self.export(Selection::News { most_bytes })
    }

    /// Fails if the moves so far could lead elsewhere in a fresh copy of the game, since they are
    /// named by the positions of rules that keep state.
    #[doc(hidden)]
    pub fn check_history_lasts(&mut self) -> Result<()> {
        let names_positions = !self.history.is_empty() && !self.has_named_moves();
        match self.arena.saved_searches() {
            Some(game) if names_positions => game.check_names_last(),
            _ => Ok(()),
        }
    }

    fn export(&mut self, selection: Selection) -> Result<Vec<u8>> {
        let game = savable(&mut self.arena)?;
        let mut identity = game.identity()?;
        let mut facts = game.export_facts(selection)?;
        if let Some(listed) = self.listed_game.as_mut() {
            let listed = savable(listed)?;
            let input = identity.input;
            let extended = Facts::Extended { input, facts };
            identity = listed.identity()?;
            facts = listed.export_facts(selection)?;
            facts.push(extended);
        }
        let misere = self.convention.is_misere();
        SavedSearch {
            identity,
            misere,
            facts,
        }
        .encode()
    }

    /// Adds what a solver of the same game and rules has exported, at any position, as far as the
    /// budget's memory goes. It implies [`keep_facts`](Self::keep_facts).
    ///
    /// Any other bytes are refused with [`Error::Saved`], and change nothing. The facts themselves
    /// are believed: only a proof can be checked.
    pub fn import_facts(&mut self, bytes: &[u8], budget: &Budget) -> Result<()> {
        let mut saved = SavedSearch::decode(bytes)?;
        let played = savable(&mut self.arena)?.identity()?;
        let listed = self.listed_game.as_mut();
        let listed = listed.map(|game| savable(game)?.identity()).transpose()?;
        if let Some(listed) = &listed {
            saved.nest_if_about(played.input, listed);
        }
        let own = listed.as_ref().unwrap_or(&played);
        saved.check_is_about(own, self.convention.is_misere())?;
        let meter = &Meter::new(budget).uncounted().untimed();
        savable(&mut self.arena)?.check_facts(&mut saved.facts, meter)?;
        self.keep_facts();
        for facts in saved.facts {
            match (facts, self.listed_game.as_mut()) {
                (Facts::Extended { input, facts }, _) if input == played.input => {
                    for facts in facts {
                        savable(&mut self.arena)?.import_facts(facts, meter)?;
                    }
                }
                (facts, Some(game)) => savable(game)?.import_facts(facts, meter)?,
                (facts, None) => savable(&mut self.arena)?.import_facts(facts, meter)?,
            }
        }
        Ok(())
    }
}

fn savable(arena: &mut Box<dyn Arena>) -> Result<&mut dyn SavedSearches> {
    let refusal = || Error::Rules("a search of this game cannot be saved".into());
    arena.saved_searches().ok_or_else(refusal)
}

/// Adds what a solver has [exported](Solver::export_facts) to a saved search of the same game, and
/// keeps all that this knows. Returns `None` if nothing is new, and [`Error::Saved`] for another game.
#[doc(hidden)]
pub fn merge_facts(saved: &[u8], exported: &[u8]) -> Result<Option<Vec<u8>>> {
    let mut kept = SavedSearch::decode(saved)?;
    let new = SavedSearch::decode(exported)?;
    for facts in &new.facts {
        if let Facts::Extended { input, .. } = facts {
            kept.nest_if_about(*input, &new.identity);
        }
    }
    kept.check_is_about(&new.identity, new.misere)?;
    let has_gained = merge(&mut kept.facts, new.facts);
    has_gained.then(|| kept.encode()).transpose()
}
