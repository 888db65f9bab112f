//! A game of `prefix` or `ghost` in progress, on the sorted list, which is its own trie.

use std::sync::Arc;

use super::rules::PrefixRules;
use crate::answer::{Convention, Outcome, Result, Rows};
use crate::arena::{Play, SavedSearches};
use crate::games::ghost::variant::Variant;
use crate::question::Meter;
use crate::saved::Identity;
use crate::solve::symbols::{Span, Symbol};
use crate::solve::trie::{EndRule, TrieNode};

pub(super) struct PrefixArena<S> {
    pub rules: PrefixRules<S>,
}

impl<S: Symbol> PrefixArena<S> {
    pub fn ending(&self, convention: Convention) -> EndRule {
        EndRule {
            at_any_word: self.rules.ends_at_any_word,
            mover_wins: self.rules.ends_at_any_word != convention.is_misere(),
        }
    }

    pub fn variant(&self) -> Variant {
        if self.rules.ends_at_any_word {
            Variant::Ghost
        } else {
            Variant::Prefix
        }
    }

    pub fn here(&self) -> TrieNode<'_, S> {
        self.node(self.rules.fragment())
    }

    pub fn node(&self, fragment: &[S]) -> TrieNode<'_, S> {
        let root = TrieNode {
            symbols: &self.rules.lexicon.symbols,
            words: &self.rules.lexicon.words,
            depth: 0,
        };
        root.descend(fragment).expect("the fragment begins a word")
    }

    /// The legal moves, which are the same under either convention.
    pub fn children(&self) -> impl Iterator<Item = TrieNode<'_, S>> {
        self.here().children(self.ending(Convention::Normal))
    }

    pub fn spell_prefix(&self, word: Span, len: usize) -> String {
        let lexicon = &self.rules.lexicon;
        lexicon.spell(&word.of(&lexicon.symbols)[..len])
    }

    /// One row per prefix, given as a word and how much of it.
    pub fn rows(
        &self,
        outcomes: Vec<Outcome>,
        prefix: impl Fn(usize) -> (Span, usize) + Send + Sync + 'static,
    ) -> Rows {
        let lexicon = Arc::clone(&self.rules.lexicon);
        let rows = Rows::new(outcomes, move |index| {
            let (word, len) = prefix(index);
            lexicon.row(&word.of(&lexicon.symbols)[..len], word)
        });
        self.rules.lexicon.in_natural_order(rows)
    }

    pub fn move_rows(&self, outcome_of: impl Fn(TrieNode<S>) -> Outcome) -> Rows {
        let mut outcomes = Vec::new();
        let mut examples = Vec::new();
        for child in self.children() {
            outcomes.push(outcome_of(child));
            examples.push(child.words[0]);
        }
        let len = self.rules.fragment().len() + 1;
        self.rows(outcomes, move |index| (examples[index], len))
    }
}

impl<S: Symbol> Play for PrefixArena<S> {
    fn position(&self) -> String {
        self.rules.position()
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        Ok(self.move_rows(|_| Outcome::Unknown))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        self.rules.play(text)?;
        Ok(self.position())
    }

    fn undo(&mut self) {
        self.rules.undo();
    }

    fn outcome_at_end(&mut self, convention: Convention) -> Outcome {
        Outcome::win_if(self.ending(convention).mover_wins)
    }
}

impl<S: Symbol> SavedSearches for PrefixArena<S> {
    fn identity(&self) -> Result<Identity> {
        Ok(self.rules.lexicon.identity(self.variant()))
    }
}
