//! Exports what a solver has proved, and imports what another has.

mod merge;

use merge::merge;

use crate::answer::Result;
use crate::question::{Budget, Meter};
use crate::saved::{Facts, SavedSearch, Selection};
use crate::solver::Solver;

impl Solver {
    /// From now on, keeps all that [`export_facts`](Self::export_facts) can use. Without this, much
    /// of what a search of a chain or of geography proves lasts for one question only. Rules that
    /// turn out to keep state then fail their question, since nothing of theirs can be exported.
    pub fn keep_facts(&mut self) {
        self.keeps_facts = true;
        self.arena.keep_facts();
        if let Some(game) = self.listed_game() {
            game.keep_facts();
        }
    }

    /// What has been proved or imported so far; of very much, what cost most to find.
    ///
    /// Rules of your own need an [`identity`](crate::rules::Terms::identity) and
    /// [`parse`](crate::rules::Rules::parse).
    pub fn export_facts(&mut self) -> Result<Vec<u8>> {
        self.export(Selection::All)
    }

    /// As [`export_facts`](Self::export_facts), for solvers that share a search: the dearest facts, in
    /// about so many bytes. Chains and geography leave out what was imported, or was news before.
    pub fn export_news(&mut self, most_bytes: usize) -> Result<Vec<u8>> {
        self.export(Selection::News { most_bytes })
    }

    /// Fails if the moves so far could lead elsewhere in a fresh copy of the game, since they are
    /// named by the positions of rules that keep state.
    #[doc(hidden)]
    pub fn check_history_lasts(&mut self) -> Result<()> {
        if !self.history.is_empty() && !self.has_named_moves() {
            self.arena.witnesses(&[], &Meter::new(&Budget::default()))?;
        }
        Ok(())
    }

    fn export(&mut self, selection: Selection) -> Result<Vec<u8>> {
        let mut identity = self.arena.identity()?;
        let mut facts = self.arena.export_facts(selection);
        let witnesses = self
            .arena
            .witnesses(&facts, &Meter::new(&Budget::default()))?;
        if !witnesses.is_empty() {
            facts.push(Facts::Witnesses(witnesses));
        }
        if let Some(game) = self.listed_game() {
            let input = identity.input;
            let extended = Facts::Extended { input, facts };
            identity = game.identity()?;
            facts = game.export_facts(selection);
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
    /// Any other bytes are refused with [`Error::Saved`](crate::Error::Saved), and change nothing. The facts themselves
    /// are believed: only a proof can be checked.
    pub fn import_facts(&mut self, bytes: &[u8], budget: &Budget) -> Result<()> {
        let mut saved = SavedSearch::decode(bytes)?;
        let played = self.arena.identity()?;
        let listed = self.listed_game().map(|game| game.identity()).transpose()?;
        if let Some(listed) = &listed {
            saved.nest_if_about(played.input, listed);
        }
        let own = listed.as_ref().unwrap_or(&played);
        saved.check_is_about(own, self.convention.is_misere())?;
        let meter = &Meter::new(budget).uncounted().untimed();
        self.arena.replay(&saved.facts, meter)?;
        self.keep_facts();
        for facts in saved.facts {
            match (facts, self.listed_game()) {
                (Facts::Extended { input, facts }, _) if input == played.input => {
                    for facts in facts {
                        self.arena.import_facts(facts, meter)?;
                    }
                }
                (facts, Some(game)) => game.import_facts(facts, meter)?,
                (facts, None) => self.arena.import_facts(facts, meter)?,
            }
        }
        Ok(())
    }
}

/// Adds what a solver has [exported](Solver::export_facts) to a saved search of the same game, and
/// keeps all that this knows. Returns `None` if nothing is new, and [`Error::Saved`](crate::Error::Saved) for another game.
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
