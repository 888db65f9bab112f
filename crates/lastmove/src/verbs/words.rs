//! The `words` verb: a chain's words by their keys.

use crate::answer::{Result, Rows, Words};
use crate::solver::Solver;

impl Solver {
    /// Some of a chain's unused words, each with its `head` and its `tail`, whether or not it may be
    /// played now. Nothing is searched. The outcome is that of a single round for whoever says the
    /// word, where a `depth` proves it, and else unknown.
    ///
    /// ```
    /// use lastmove::{Chain, Outcome, WordList, Words};
    ///
    /// let mut solver = Chain::new(WordList::new(["Oslo", "Ottawa", "Athens"])).solver()?;
    /// let killers = solver.words(&Words::Killers)?;
    /// assert!(killers.names(Outcome::Win).eq(["Athens"]));
    /// # Ok::<(), lastmove::Error>(())
    /// ```
    pub fn words(&mut self, which: &Words) -> Result<Rows> {
        self.arena.words(which, self.convention)
    }
}
