//! Word chains: Geography with place names, shiritori, 끝말잇기, 成语接龙, Города.

mod critical;
mod following;
mod game;
mod keyed;
mod keys;
mod languages;
mod map;
mod notes;
mod proof;
mod rows;
mod rules;
mod saving;
mod stated;
mod strategy;
mod trails;
mod verdicts;
mod words;

use game::ChainArena;
use keyed::Keyed;
use keys::{KeyRules, Manner};
pub use languages::{HouseRule, Language};
use rules::ChainRules;

use crate::answer::{Error, Result};
use crate::input::Input;
use crate::input::words::WordList;
use crate::solver::Solver;
use crate::solver::unlisted::Unlisted;

/// Each word must begin as the last one ended, and no word is used twice. Who cannot move loses.
///
/// A move is a word, spelled as in the list. [`Solver::table`] has a row for each key, with no word
/// used yet. A list that was read from a table with the columns `word`, `head` and `tail` states
/// its own keys; a tail lists the heads that may follow, joined by `|`.
///
/// ```
/// use lastmove::{Budget, Chain, Outcome, WordList};
///
/// let words = WordList::new(["Oslo", "Ottawa", "Athens", "Seoul"]);
/// let moves = Chain::new(words).start("o").solver()?.moves(&Budget::default())?;
/// assert!(moves.rows.names(Outcome::Win).eq(["Ottawa"]));
/// # Ok::<(), lastmove::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Chain {
    words: WordList,
    rules: KeyRules,
    start: Option<String>,
    reuse: bool,
    accepts_unlisted: bool,
}

impl Chain {
    /// The game on these words, with a free first word, in the language that their script suggests.
    pub fn new(words: WordList) -> Self {
        Self {
            words,
            rules: KeyRules::default(),
            start: None,
            reuse: false,
            accepts_unlisted: false,
        }
    }

    /// Names the key that the first word must begin with.
    #[must_use]
    pub fn start(mut self, key: impl Into<String>) -> Self {
        self.start = Some(key.into());
        self
    }

    /// Picks the language's rule.
    #[must_use]
    pub fn language(mut self, language: Language) -> Self {
        self.rules.language = Some(language);
        self
    }

    /// Adds a house rule, which must be one of the game's language.
    #[must_use]
    pub fn house_rule(mut self, rule: HouseRule) -> Self {
        self.rules.house.push(rule);
        self
    }

    /// Allows a word to be used again, so that play may go on for ever.
    #[must_use]
    pub fn reuse(mut self, reuse: bool) -> Self {
        self.reuse = reuse;
        self
    }

    /// Matches this many letters instead of one.
    #[must_use]
    pub fn overlap(mut self, letters: usize) -> Self {
        self.rules.overlap = letters;
        self
    }

    /// Says where in a word its head and its tail stand: 1 is the first letter and -1 the last.
    /// The default is 1 and -1; with -1 and 1 the game runs backwards.
    #[must_use]
    pub fn keys_at(mut self, head: isize, tail: isize) -> Self {
        self.rules.head_at = head;
        self.rules.tail_at = tail;
        self
    }

    /// Bans killer words: those that no other word of the list can answer.
    #[must_use]
    pub fn manner(mut self, manner: bool) -> Self {
        self.rules.manner = if manner { Manner::Once } else { Manner::Off };
        self
    }

    /// Bans killer words, and then those that the ban has made killers, until none is left.
    #[must_use]
    pub fn strict_manner(mut self) -> Self {
        self.rules.manner = Manner::UntilNoneIsLeft;
        self
    }

    /// Allows further heads after some tails. Each line of the file is a tail and then those heads.
    #[must_use]
    pub fn follow(mut self, file: Input) -> Self {
        self.rules.further_heads.push(file);
        self
    }

    /// Accepts a played word that is not in the list, if it fits the rules. It is in the list from
    /// then on, and gets a notice.
    #[must_use]
    pub fn accept_unlisted(mut self, accepts: bool) -> Self {
        self.accepts_unlisted = accepts;
        self
    }

    /// Sets the game up. Fails if the rules clash, no word is left, or the start is not a key.
    pub fn solver(mut self) -> Result<Solver> {
        let original = self.accepts_unlisted.then(|| self.clone());
        let mut solver = Solver::new(self.arena()?, self.words.notices);
        if let Some(original) = original {
            solver.unlisted = Some(Unlisted::new(move |added| {
                if let Some(word) = added.iter().find(|word| original.words.excludes(word)) {
                    return Err(Error::illegal(word, "it is excluded"));
                }
                let mut game = original.clone();
                game.words = game.words.including(&WordList::new(added))?;
                Ok(Box::new(game.arena()?))
            }));
        }
        Ok(solver)
    }

    fn arena(&mut self) -> Result<ChainArena> {
        let keyed = Keyed::new(&mut self.words, &self.rules)?;
        let rules = ChainRules::new(keyed, self.start.as_deref(), self.reuse)?;
        Ok(ChainArena::new(rules))
    }
}
