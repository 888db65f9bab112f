//! The variants that only append: `prefix` and `ghost`.

use std::sync::Arc;

use super::Variant;
use super::lexicon::Lexicon;
use crate::answer::{Moves, Row, Rows, Solution, Table};
use crate::arena::{Arena, Form};
use crate::error::{Error, Result, quote};
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::symbols::{Span, Symbol};
use crate::solve::trie::{Ending, Node, judge_all, leanest_win};

const METHOD: &str = "trie";

pub(super) struct Prefixes<S> {
    lexicon: Arc<Lexicon<S>>,
    ends_at_any_word: bool,
    fragment: Vec<S>,
}

impl<S: Symbol> Prefixes<S> {
    pub fn new(lexicon: Lexicon<S>, variant: Variant, start: &str) -> Result<Self> {
        let fragment = lexicon.encode(start);
        let game = Self {
            lexicon: Arc::new(lexicon),
            ends_at_any_word: variant == Variant::Ghost,
            fragment,
        };
        if game.find(&game.fragment).is_none() {
            return Err(Error::start(
                start,
                "it is a bluff: no word begins with it",
                game.nearest_fitting(&game.fragment),
            ));
        }
        Ok(game)
    }

    /// A word that would have ended the game on the way to the fragment.
    pub fn word_passed(&self) -> Option<String> {
        let first = self
            .lexicon
            .words
            .iter()
            .map(|word| word.of(&self.lexicon.symbols))
            .find(|word| word.len() < self.fragment.len() && self.fragment.starts_with(word));
        first.map(|word| self.lexicon.spell(word))
    }

    fn ending(&self, convention: Convention) -> Ending {
        Ending {
            at_any_word: self.ends_at_any_word,
            mover_wins: self.ends_at_any_word != convention.is_misere(),
        }
    }

    fn find(&self, prefix: &[S]) -> Option<Node<'_, S>> {
        Node {
            symbols: &self.lexicon.symbols,
            words: &self.lexicon.words,
            depth: 0,
        }
        .descend(prefix)
    }

    fn here(&self) -> Node<'_, S> {
        self.find(&self.fragment)
            .expect("the fragment begins a word")
    }

    fn children(&self) -> impl Iterator<Item = Node<'_, S>> {
        self.here().children(self.ending(Convention::Normal))
    }

    fn nearest_fitting(&self, bluff: &[S]) -> Vec<String> {
        let prefixes = self
            .lexicon
            .words
            .iter()
            .map(|word| word.of(&self.lexicon.symbols))
            .map(|word| &word[..word.len().min(bluff.len())]);
        self.lexicon.nearest(bluff, prefixes.collect())
    }

    /// One row per prefix, given as a word and how much of it.
    fn rows(
        &self,
        outcomes: Vec<Outcome>,
        prefix: impl Fn(usize) -> (Span, usize) + Send + Sync + 'static,
    ) -> Rows {
        let lexicon = Arc::clone(&self.lexicon);
        let rows = Rows::new(outcomes, move |index| {
            let (word, len) = prefix(index);
            let word = word.of(&lexicon.symbols);
            Row {
                example: Some(lexicon.spell(word)),
                ..Row::named(lexicon.spell(&word[..len]))
            }
        });
        self.lexicon.in_natural_order(rows)
    }

    fn move_rows(&self, judge: impl Fn(Node<S>) -> (Outcome, Span)) -> Rows {
        let (outcomes, examples): (_, Vec<_>) = self.children().map(judge).unzip();
        let len = self.fragment.len() + 1;
        self.rows(outcomes, move |index| (examples[index], len))
    }
}

impl<S: Symbol> Arena for Prefixes<S> {
    fn position(&self) -> String {
        self.lexicon.spell(&self.fragment)
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        Ok(self.move_rows(|child| (Outcome::Unknown, child.words[0])))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let next = self.lexicon.encode(text);
        if self.children().next().is_none() {
            return Err(Error::illegal(
                text,
                format!("the game is over: {} is a word", quote(&self.position())),
            ));
        }
        if next
            .split_last()
            .is_none_or(|(_, before)| before != self.fragment)
        {
            let cause = match self.fragment.len() {
                0 => "the first move is one letter".to_owned(),
                _ => format!(
                    "a move is the whole fragment, {}, with one more letter at its end",
                    quote(&self.position())
                ),
            };
            return Err(Error::illegal(text, cause));
        }
        if self.find(&next).is_none() {
            return Err(Error::illegal(
                text,
                "it is a bluff: no word begins with it",
            ));
        }
        self.fragment = next;
        Ok(self.position())
    }

    fn undo(&mut self) {
        self.fragment.pop();
    }

    fn solve(&mut self, convention: Convention, _: &Meter) -> Result<Solution> {
        let ending = self.ending(convention);
        let winning = self.children().find(|child| !child.mover_wins(ending));
        let best = winning.or_else(|| self.children().next());
        let wins = if best.is_some() {
            winning.is_some()
        } else {
            ending.mover_wins
        };
        let best = best.map(|child| {
            self.lexicon
                .spell(&child.words[0].of(child.symbols)[..child.depth])
        });
        Ok(Solution::new(Outcome::win_if(wins), best, METHOD))
    }

    fn judge_moves(&mut self, convention: Convention, _: &Meter) -> Result<Moves> {
        let ending = self.ending(convention);
        let rows =
            self.move_rows(|child| (Outcome::win_if(!child.mover_wins(ending)), child.words[0]));
        Ok(Moves::new(rows, Outcome::win_if(ending.mover_wins), METHOD))
    }

    fn judge_starts(&mut self, convention: Convention, _: &Meter) -> Result<Table> {
        let ending = self.ending(convention);
        let nodes = self.here().spell_out(ending);
        let outcomes = judge_all(&nodes, ending)
            .into_iter()
            .map(Outcome::win_if)
            .collect();
        Ok(Table::new(
            self.rows(outcomes, move |index| {
                (nodes[index].word, nodes[index].depth as usize)
            }),
            METHOD,
        ))
    }

    fn begin_strategy(&mut self, _: Convention) -> Form {
        Form::Words
    }

    fn advise(&mut self, convention: Convention, _: &Meter) -> Result<Option<String>> {
        let ending = self.ending(convention);
        let best = leanest_win(&self.here().spell_out(ending), ending);
        Ok(best.map(|node| {
            self.lexicon
                .spell(&node.word.of(&self.lexicon.symbols)[..node.depth as usize])
        }))
    }

    fn final_word(&mut self) -> Option<String> {
        let Node { symbols, words, .. } = self.here();
        let (first, last) = (words[0].of(symbols), words[words.len() - 1].of(symbols));
        (first == last || (self.ends_at_any_word && last.starts_with(first)))
            .then(|| self.lexicon.spell(first))
    }
}
