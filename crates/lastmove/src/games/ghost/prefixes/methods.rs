//! Judges `prefix` and `ghost` on the sorted list, which is its own trie.

use std::collections::HashMap;
use std::sync::Arc;

use lastmove_check::examiner::Examiner;

use super::rules::PrefixRules;
use crate::answer::{Convention, Moves, Outcome, Result, Row, Rows, Solution, Table};
use crate::arena::{Arena, Form};
use crate::games::ghost::variant::Variant;
use crate::input::starts::Starts;
use crate::prove::claim::{Claim, Sink};
use crate::prove::positions::{Plain, prove_plain};
use crate::question::Meter;
use crate::saved::Identity;
use crate::solve::symbols::{Span, Symbol};
use crate::solve::trie::{Ending, Node, judge_all, leanest_win};

const METHOD: &str = "trie";

pub(super) struct PrefixArena<S> {
    rules: PrefixRules<S>,
}

impl<S: Symbol> PrefixArena<S> {
    pub fn new(rules: PrefixRules<S>) -> Self {
        Self { rules }
    }

    fn ending(&self, convention: Convention) -> Ending {
        Ending {
            at_any_word: self.rules.ends_at_any_word,
            mover_wins: self.rules.ends_at_any_word != convention.is_misere(),
        }
    }

    fn variant(&self) -> Variant {
        if self.rules.ends_at_any_word {
            Variant::Ghost
        } else {
            Variant::Prefix
        }
    }

    fn here(&self) -> Node<'_, S> {
        self.node(self.rules.fragment())
    }

    fn node(&self, fragment: &[S]) -> Node<'_, S> {
        let root = Node {
            symbols: &self.rules.lexicon.symbols,
            words: &self.rules.lexicon.words,
            depth: 0,
        };
        root.descend(fragment).expect("the fragment begins a word")
    }

    /// The legal moves, which are the same under either convention.
    fn children(&self) -> impl Iterator<Item = Node<'_, S>> {
        self.here().children(self.ending(Convention::Normal))
    }

    fn spell_prefix(&self, word: Span, len: usize) -> String {
        let lexicon = &self.rules.lexicon;
        lexicon.spell(&word.of(&lexicon.symbols)[..len])
    }

    /// One row per prefix, given as a word and how much of it.
    fn rows(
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

    fn move_rows(&self, outcome_of: impl Fn(Node<S>) -> Outcome) -> Rows {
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

impl<S: Symbol> Arena for PrefixArena<S> {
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

    fn solve(&mut self, convention: Convention, _: &Meter) -> Result<Solution> {
        let ending = self.ending(convention);
        let Some(first) = self.children().next() else {
            return Ok(Solution::new(
                Outcome::win_if(ending.mover_wins),
                None,
                METHOD,
            ));
        };
        let winning = self.children().find(|child| !child.mover_wins(ending));
        let outcome = Outcome::win_if(winning.is_some());
        let best = winning.unwrap_or(first);
        let best = self.spell_prefix(best.words[0], best.depth);
        Ok(Solution::new(outcome, Some(best), METHOD))
    }

    fn judge_moves(&mut self, convention: Convention, _: &Meter) -> Result<Moves> {
        let ending = self.ending(convention);
        let rows = self.move_rows(|child| Outcome::win_if(!child.mover_wins(ending)));
        Ok(Moves::new(rows, Outcome::win_if(ending.mover_wins), METHOD))
    }

    fn judge_starts(&mut self, convention: Convention, _: &Meter) -> Result<Table> {
        let ending = self.ending(convention);
        let nodes = self.here().spell_out(ending);
        let wins = judge_all(&nodes, ending);
        let outcomes = wins.into_iter().map(Outcome::win_if).collect();
        let rows = self.rows(outcomes, move |index| {
            (nodes[index].word, nodes[index].depth as usize)
        });
        Ok(Table::new(rows, METHOD))
    }

    fn judge_given(&mut self, starts: &Starts, convention: Convention, _: &Meter) -> Result<Table> {
        let ending = self.ending(convention);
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

    fn has_cheat_sheets(&self) -> bool {
        true
    }

    fn is_unfamiliar(&self, word: &str) -> bool {
        self.rules.lexicon.is_unfamiliar_text(word)
    }

    fn begin_strategy(&mut self, _: Convention, _: &Meter) -> Result<Form> {
        Ok(Form::Words)
    }

    fn advise(&mut self, convention: Convention, _: &Meter) -> Result<Option<String>> {
        let ending = self.ending(convention);
        let is_unfamiliar = |word| self.rules.lexicon.is_unfamiliar(word);
        let best = leanest_win(&self.here().spell_out(ending), ending, is_unfamiliar);
        Ok(best.map(|node| self.spell_prefix(node.word, node.depth as usize)))
    }

    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        prove_plain(self, claim, sink, meter)
    }

    fn examiner(&mut self, convention: Convention, _: &Meter) -> Result<Box<dyn Examiner + '_>> {
        Ok(self
            .rules
            .lexicon
            .examiner(self.variant(), self.rules.fragment(), convention))
    }

    fn identity(&self) -> Result<Identity> {
        Ok(self.rules.lexicon.identity(self.variant()))
    }

    fn final_word(&mut self) -> Option<String> {
        let Node { symbols, words, .. } = self.here();
        let first = words[0].of(symbols);
        let last = words[words.len() - 1].of(symbols);
        let is_forced = first == last || (self.rules.ends_at_any_word && last.starts_with(first));
        is_forced.then(|| self.rules.lexicon.spell(first))
    }
}

impl<S: Symbol> Plain for PrefixArena<S> {
    fn name_in_proof(&self) -> String {
        self.position()
    }
}
