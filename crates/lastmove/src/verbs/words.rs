//! Lists of a chain's words: by their keys, or those that are critical.

use crate::answer::{Critical, Error, Result, Rows, Words};
use crate::question::Budget;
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
        let game = self.arena.word_lists().ok_or_else(no_keys)?;
        game.words(which, self.convention)
    }

    /// In a word chain, the unused words whose use would change which keys a single round decides
    /// without search.
    pub fn critical_words(&mut self, budget: &Budget) -> Result<Critical> {
        self.metered(budget, |solver, meter| {
            let question = solver.question(meter);
            let game = solver.arena.word_lists().ok_or_else(no_keys)?;
            game.critical_words(question)
        })
    }
}

fn no_keys() -> Error {
    Error::Rules("this game has no words with keys to list".into())
}
