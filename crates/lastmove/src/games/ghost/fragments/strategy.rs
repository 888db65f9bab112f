//! Cheat sheets of superghost and its kin, which keep to few words and to familiar ones.

use std::collections::HashSet;
use std::sync::Arc;

use super::familiar::{KnownNeeds, NeedsWalk};
use super::game::FragmentArena;
use super::growth::Growth;
use super::rules::Move;
use super::tuning::{NEW_ENDING_COST, UNFAMILIAR_ENDING_COST};
use crate::answer::{Outcome, Result};
use crate::arena::{CheatSheets, Guide, Play, Question};
use crate::solve::symbols::Symbol;

pub(super) struct FragmentGuide<'a, S, G> {
    pub game: &'a mut FragmentArena<S, G>,
    /// The words of the sheet so far, by where they start among the symbols.
    sheet_words: HashSet<u32>,
    /// The fragments that the sheet moves to.
    sheet_moves: HashSet<Vec<S>>,
    needs: KnownNeeds<S>,
}

impl<S: Symbol, G: Growth<S>> CheatSheets for FragmentArena<S, G> {
    fn sheet_guide(&mut self) -> Box<dyn Guide + '_> {
        Box::new(FragmentGuide::new(self))
    }

    fn is_unfamiliar(&self, word: &str) -> bool {
        self.rules.lexicon.is_unfamiliar_text(word)
    }
}

impl<S: Symbol, G: Growth<S>> Guide for FragmentGuide<'_, S, G> {
    fn game(&mut self) -> &mut dyn Play {
        self.game
    }

    /// Goes where the sheet has been already, or else where the fewest new words can end the game.
    fn reply(&mut self, question: Question) -> Result<Option<String>> {
        let misere = question.convention.is_misere();
        let codes = self.game.rules.lexicon.codes();
        let costs = self.sheet_costs(misere);
        let moves = self.game.rules.moves();
        let mut order: Vec<&Move<S>> = moves.iter().collect();
        order.sort_by_cached_key(|next| {
            let is_new = !self.sheet_moves.contains(&next.fragment);
            let wins_at_once = next.completes() && misere;
            (!wins_at_once, is_new, costs[next.addition.cell(codes)])
        });
        if self.game.rules.lexicon.has_preferences() {
            self.put_most_familiar_first(&mut order, question);
        }
        for next in order {
            if self.game.judge(next, question) == Outcome::Win {
                self.sheet_moves.insert(next.fragment.clone());
                return Ok(Some(self.game.rules.lexicon.spell(&next.fragment)));
            }
        }
        Ok(None)
    }

    fn chooses_among_wins(&self) -> bool {
        true
    }

    fn final_word(&mut self) -> Option<String> {
        let word = self.game.rules.stage().final_word()?;
        self.sheet_words.insert(word.start);
        Some(self.game.rules.lexicon.spell_word(word))
    }

    fn begin_next_sheet(&mut self) {
        self.sheet_words.clear();
        self.sheet_moves.clear();
    }
}

impl<'a, S: Symbol, G: Growth<S>> FragmentGuide<'a, S, G> {
    pub fn new(game: &'a mut FragmentArena<S, G>) -> Self {
        Self {
            game,
            sheet_words: HashSet::new(),
            sheet_moves: HashSet::new(),
            needs: KnownNeeds::new(),
        }
    }

    /// Puts first the earliest of the winning moves that add fewest unfamiliar words to the sheet.
    fn put_most_familiar_first(&mut self, order: &mut [&Move<S>], question: Question) {
        let mut walk = NeedsWalk {
            game: self.game,
            known: &mut self.needs,
            question,
        };
        let mut fewest = usize::MAX;
        let mut best = 0;
        for (index, next) in order.iter().enumerate() {
            let Some(needs) = walk.after_winning(next, 0) else {
                continue;
            };
            let is_new = |word: &&u32| !self.sheet_words.contains(word);
            let added = needs.iter().filter(is_new).count();
            if added < fewest && walk.may_compare() {
                fewest = added;
                best = index;
            }
            if added == 0 || !walk.may_compare() {
                break;
            }
        }
        if best > 0 {
            order[..=best].rotate_right(1);
        }
    }

    /// For each addition's cell, a guess at how much it would add to the cheat sheet.
    fn sheet_costs(&mut self, misere: bool) -> Vec<u64> {
        let lexicon = Arc::clone(&self.game.rules.lexicon);
        let codes = lexicon.codes();
        let len = self.game.rules.stage().fragment.len();
        let mut costs = vec![0; G::slots(len) * codes];
        self.game.rules.additions(|fit, addition| {
            let mover_completes = (usize::from(fit.len) - len) % 2 == 1;
            let mover_wins = mover_completes == misere;
            let is_new_ending = mover_wins && !self.sheet_words.contains(&fit.start);
            costs[addition.cell(codes)] += if !is_new_ending {
                1
            } else if lexicon.is_unfamiliar(fit.word()) {
                UNFAMILIAR_ENDING_COST
            } else {
                NEW_ENDING_COST
            };
        });
        costs
    }
}
