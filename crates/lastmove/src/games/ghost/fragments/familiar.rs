//! Finds the winning move after which a cheat sheet needs the fewest unfamiliar words.
//!
//! Each fragment takes the best of its own moves, whatever its neighbours need. That finds a sheet
//! with no unfamiliar word wherever there is one, and otherwise a small number of them.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::game::FragmentArena;
use super::growth::Growth;
use super::rules::Move;
use super::tuning::{BYTES_PER_FRAGMENT, MOST_COMPARED, MOST_PLIES};
use crate::answer::Outcome;
use crate::arena::Question;
use crate::solve::symbols::Symbol;

/// Unfamiliar words, by where they start among the symbols.
pub(super) type Needs = Arc<BTreeSet<u32>>;

/// The needs after each fragment that the winner has moved to.
pub(super) type KnownNeeds<S> = HashMap<Vec<S>, Needs>;

pub(super) struct NeedsWalk<'a, S, G> {
    pub game: &'a mut FragmentArena<S, G>,
    pub known: &'a mut KnownNeeds<S>,
    pub question: Question<'a>,
}

impl<S: Symbol, G: Growth<S>> NeedsWalk<'_, S, G> {
    pub fn may_compare(&self) -> bool {
        self.known.len() < MOST_COMPARED.min(self.question.meter.memory() / 4 / BYTES_PER_FRAGMENT)
    }

    /// What a sheet needs after a move of the winner. `None` unless the move is proved to win.
    pub fn after_winning(&mut self, next: &Move<S>, plies: usize) -> Option<Needs> {
        if let Some(needs) = self.known.get(&next.fragment) {
            return Some(Arc::clone(needs));
        }
        if self.game.judge(next, self.question) != Outcome::Win {
            return None;
        }
        self.game.rules.advance(next);
        let needs = self.at_the_end().unwrap_or_else(|| self.against_all(plies));
        self.game.rules.undo();
        if self.may_compare() {
            self.known.insert(next.fragment.clone(), Arc::clone(&needs));
        }
        Some(needs)
    }

    /// The needs of a fragment that leaves just one word.
    fn at_the_end(&self) -> Option<Needs> {
        let word = self.game.rules.stage().final_word()?;
        let is_unfamiliar = self.game.rules.lexicon.is_unfamiliar(word);
        let needs = BTreeSet::from_iter(is_unfamiliar.then_some(word.start));
        Some(Arc::new(needs))
    }

    fn against_all(&mut self, plies: usize) -> Needs {
        let mut needs = BTreeSet::new();
        for next in self.game.rules.moves().iter() {
            if plies >= MOST_PLIES || !self.may_compare() || self.question.meter.is_spent() {
                break;
            }
            self.game.rules.advance(next);
            let own = self.at_the_end().unwrap_or_else(|| self.fewest(plies + 2));
            self.game.rules.undo();
            needs.extend(own.iter());
        }
        Arc::new(needs)
    }

    fn fewest(&mut self, plies: usize) -> Needs {
        let mut fewest: Option<Needs> = None;
        for next in self.game.rules.moves().iter() {
            let Some(needs) = self.after_winning(next, plies) else {
                continue;
            };
            if !self.may_compare() {
                // These needs were cut short.
                return fewest.unwrap_or(needs);
            }
            if needs.is_empty() {
                return needs;
            }
            let is_fewer = |least: &Needs| needs.len() < least.len();
            if fewest.as_ref().is_none_or(is_fewer) {
                fewest = Some(needs);
            }
        }
        fewest.unwrap_or_default()
    }
}
