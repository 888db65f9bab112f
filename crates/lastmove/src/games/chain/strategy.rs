//! The replies of a strategy in a word chain.

use super::game::ChainArena;
use crate::answer::{Outcome, Result};
use crate::arena::{Arena, Guidance, Guide, Play, Question, Strategies};
use crate::solve::retrograde::Retrograde;

/// With no more words, solving for each reply costs nothing.
const FEW_WORDS: usize = 200;

struct ChainGuide<'a> {
    game: &'a mut ChainArena,
    /// Backward induction on the places, from where the strategy begins. Once play is among those
    /// that it decides, the plies left only fall, so no word is ever needed twice.
    induction: Option<Retrograde>,
    /// Whether the induction knew the last reply.
    knew_reply: bool,
}

impl Strategies for ChainArena {
    fn guide(&mut self, question: Question) -> Result<Guidance<'_>> {
        let needs_induction = self.rules.reuse || self.rules.keyed.words.len() > FEW_WORDS;
        Ok(Guidance::Replies(Box::new(ChainGuide {
            induction: needs_induction.then(|| self.trails.endless_analysis(question.convention)),
            game: self,
            knew_reply: false,
        })))
    }
}

impl Guide for ChainGuide<'_> {
    fn game(&mut self) -> &mut dyn Play {
        self.game
    }

    fn reply(&mut self, question: Question) -> Result<Option<String>> {
        let game = &mut *self.game;
        if let Some(word) = game.killer(question.convention) {
            return Ok(Some(game.spell(word)));
        }
        if let Some(induction) = &self.induction {
            let best = game.best_by(induction);
            let wins = |word| induction.outcome(game.trails.place_after(word)) == Outcome::Loss;
            self.knew_reply = game.rules.reuse || best.is_none_or(wins);
            if self.knew_reply {
                return Ok(best.map(|word| game.spell(word)));
            }
        } else if let Some(word) = game.quick_win(question.convention) {
            return Ok(Some(word));
        }
        game.advise(question)
    }

    fn reply_cost(&self) -> usize {
        if self.knew_reply {
            self.game.rules.keyed.keys.len()
        } else {
            self.game.trails.links()
        }
    }

    fn chooses_among_wins(&self) -> bool {
        true
    }

    /// Where the induction decides the game, the words that are used make no difference.
    fn key(&mut self) -> String {
        match (&self.induction, self.game.place()) {
            (Some(induction), Some(place)) if induction.outcome(place) == Outcome::Loss => {
                format!("at {place}")
            }
            _ => self.game.key(),
        }
    }
}
