//! Judges `prefix` and `ghost` on the trie.

use std::collections::HashMap;

use super::game::PrefixArena;
use crate::answer::{Moves, Outcome, Result, Row, Rows, Solution, Table};
use crate::arena::{Arena, CheatSheets, Proofs, Question, SavedSearches};
use crate::input::starts::Starts;
use crate::solve::symbols::Symbol;
use crate::solve::trie::{judge_all, leanest_win};

const METHOD: &str = "trie";

impl<S: Symbol> Arena for PrefixArena<S> {
    fn solve(&mut self, question: Question) -> Result<Solution> {
        let ending = self.ending(question.convention);
        let Some(first) = self.children().next() else {
            let outcome = Outcome::win_if(ending.mover_wins);
            return Ok(Solution::new(outcome, None, METHOD));
        };
        let winning = self.children().find(|child| !child.mover_wins(ending));
        let outcome = Outcome::win_if(winning.is_some());
        let best = winning.unwrap_or(first);
        let best = self.spell_prefix(best.words[0], best.depth);
        Ok(Solution::new(outcome, Some(best), METHOD))
    }

    fn judge_moves(&mut self, question: Question) -> Result<Moves> {
        let ending = self.ending(question.convention);
        let rows = self.move_rows(|child| Outcome::win_if(!child.mover_wins(ending)));
        Ok(Moves::new(rows, Outcome::win_if(ending.mover_wins), METHOD))
    }

    fn judge_starts(&mut self, question: Question) -> Result<Table> {
        let ending = self.ending(question.convention);
        let nodes = self.here().spell_out(ending);
        let wins = judge_all(&nodes, ending);
        let outcomes = wins.into_iter().map(Outcome::win_if).collect();
        let rows = self.rows(outcomes, move |index| {
            (nodes[index].word, nodes[index].depth as usize)
        });
        Ok(Table::new(rows, METHOD))
    }

    fn judge_given(&mut self, starts: &Starts, question: Question) -> Result<Table> {
        let ending = self.ending(question.convention);
        let mut judged: HashMap<Vec<S>, Row> = HashMap::new();
        let mut rows = Vec::new();
        for fragment in starts.read_singles(|typed| self.rules.start(typed))? {
            let row = judged.entry(fragment).or_insert_with_key(|fragment| {
                let node = self.node(fragment);
                Row {
                    outcome: Outcome::win_if(node.mover_wins(ending)),
                    ..self.rules.lexicon.row(fragment, node.words[0])
                }
            });
            rows.push(row.clone());
        }
        Ok(Table::new(Rows::of(rows), METHOD))
    }

    fn advise(&mut self, question: Question) -> Result<Option<String>> {
        let ending = self.ending(question.convention);
        let is_unfamiliar = |word| self.rules.lexicon.is_unfamiliar(word);
        let best = leanest_win(&self.here().spell_out(ending), ending, is_unfamiliar);
        Ok(best.map(|node| self.spell_prefix(node.word, node.depth as usize)))
    }

    fn cheat_sheets(&mut self) -> Option<&mut dyn CheatSheets> {
        Some(self)
    }

    fn proofs(&mut self) -> Option<&mut dyn Proofs> {
        Some(self)
    }

    fn saved_searches(&mut self) -> Option<&mut dyn SavedSearches> {
        Some(self)
    }
}
