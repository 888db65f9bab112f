//! Cheat sheets of `prefix` and `ghost`.

use super::game::PrefixArena;
use crate::answer::Result;
use crate::arena::{Arena, CheatSheets, Guide, Play, Question};
use crate::solve::symbols::Symbol;
use crate::solve::trie::TrieNode;

struct PrefixGuide<'a, S> {
    game: &'a mut PrefixArena<S>,
}

impl<S: Symbol> CheatSheets for PrefixArena<S> {
    fn sheet_guide(&mut self) -> Box<dyn Guide + '_> {
        Box::new(PrefixGuide { game: self })
    }

    fn is_unfamiliar(&self, word: &str) -> bool {
        self.rules.lexicon.is_unfamiliar_text(word)
    }
}

impl<S: Symbol> Guide for PrefixGuide<'_, S> {
    fn game(&mut self) -> &mut dyn Play {
        self.game
    }

    fn reply(&mut self, question: Question) -> Result<Option<String>> {
        self.game.advise(question)
    }

    fn chooses_among_wins(&self) -> bool {
        true
    }

    fn final_word(&mut self) -> Option<String> {
        let rules = &self.game.rules;
        let TrieNode { symbols, words, .. } = self.game.here();
        let first = words[0].of(symbols);
        let last = words[words.len() - 1].of(symbols);
        let is_forced = first == last || (rules.ends_at_any_word && last.starts_with(first));
        is_forced.then(|| rules.lexicon.spell(first))
    }
}
