//! The rules of superghost and its kin: the fragment, the words that it fits, and the legal moves.

use std::sync::Arc;

use super::fit::{Fit, keep};
use super::growth::{Addition, Growth};
use super::tuning::{FITS_AT_ONCE, LETTERS_PER_UNIT_OF_WORK, MOST_LETTERS_MENDED};
use crate::answer::{Error, Result, quote};
use crate::games::ghost::lexicon::Lexicon;
use crate::solve::symbols::{Span, Symbol};

const BLUFF: &str = "it is a bluff: it fits no word";

/// A fragment, and every way in which it fits a word.
pub(super) struct Stage<S> {
    pub fragment: Vec<S>,
    pub fits: Vec<Fit>,
    /// The legal moves in order, once they are listed.
    moves: Option<Arc<[Move<S>]>>,
}

impl<S> Stage<S> {
    fn new(fragment: Vec<S>, fits: Vec<Fit>) -> Self {
        Self {
            fragment,
            fits,
            moves: None,
        }
    }

    /// About what it holds, with its moves if they are listed.
    pub fn bytes(&self) -> usize {
        let moves = self.moves.as_ref().map_or(0, |moves| moves.len());
        let per_move = size_of::<Move<S>>() + 2 * size_of_val(&self.fragment[..]);
        size_of_val(&self.fits[..]) + moves * per_move
    }

    /// The word that the fragment spells.
    pub fn completed(&self) -> Option<Span> {
        self.fits
            .iter()
            .find(|fit| usize::from(fit.len) == self.fragment.len() && !fit.is_reversed())
            .map(|fit| fit.word())
    }

    /// The first word that the fragment fits without being turned round.
    pub fn first_word(&self) -> Option<Span> {
        let fit = self.fits.iter().find(|fit| !fit.is_reversed())?;
        Some(fit.word())
    }

    /// The word that the game must end on: the fragment itself, or the only one that it fits.
    pub fn final_word(&self) -> Option<Span> {
        self.completed().or_else(|| self.only_word())
    }

    fn only_word(&self) -> Option<Span> {
        let first = self.fits.first()?;
        let is_alone = self.fits.iter().all(|fit| fit.start == first.start);
        is_alone.then(|| first.word())
    }
}

pub(super) struct Move<S> {
    /// The fragment after the move.
    pub fragment: Vec<S>,
    pub addition: Addition<S>,
    /// The fragment is turned round after the addition.
    reversed: bool,
    /// The shortest word that it fits.
    pub example: Span,
}

impl<S> Move<S> {
    pub fn completes(&self) -> bool {
        self.example.len as usize == self.fragment.len()
    }
}

pub(super) struct FragmentRules<S, G> {
    pub lexicon: Arc<Lexicon<S>>,
    pub growth: G,
    /// The empty fragment's stage, the start's, and one for each move since.
    stages: Vec<Stage<S>>,
    /// The units of work that looking at one fit may take, which grow with the longest word.
    pub work_per_fit: usize,
}

impl<S: Symbol, G: Growth<S>> FragmentRules<S, G> {
    /// `words` are the fits of the empty fragment.
    pub fn new(growth: G, lexicon: Lexicon<S>, words: Vec<Fit>, start: &str) -> Result<Self> {
        let longest = words.iter().map(|fit| usize::from(fit.len)).max();
        let mut rules = Self {
            work_per_fit: 1 + longest.unwrap_or(0) / LETTERS_PER_UNIT_OF_WORK,

            lexicon: Arc::new(lexicon),
            growth,
            stages: vec![Stage::new(Vec::new(), words)],
        };
        if !rules.encode(start).is_empty() {
            rules.jump_to(start)?;
        }
        Ok(rules)
    }

    /// Goes to a typed start that is not empty. `undo` comes back.
    pub fn jump_to(&mut self, start: &str) -> Result<()> {
        let fragment = self.encode(start);
        let Some(stage) = self.find(&fragment) else {
            return Err(Error::start(start, BLUFF, self.nearest_fitting(&fragment)));
        };
        self.stages.push(stage);
        Ok(())
    }

    pub fn stage(&self) -> &Stage<S> {
        &self.stages[self.stages.len() - 1]
    }

    pub fn position(&self) -> String {
        self.lexicon.spell(&self.stage().fragment)
    }

    /// The legal moves, in the order of their fragments.
    pub fn moves(&mut self) -> Arc<[Move<S>]> {
        let last = self.stages.len() - 1;
        let stage = &mut self.stages[last];
        if let Some(moves) = &stage.moves {
            return Arc::clone(moves);
        }
        let moves = legal_moves(&mut self.growth, &self.lexicon, stage);
        Arc::clone(stage.moves.insert(moves.into()))
    }

    /// Calls `emit` as [`Growth::additions`] does, for the current fragment.
    pub fn additions(&mut self, emit: impl FnMut(Fit, Addition<S>)) {
        let Stage { fragment, fits, .. } = &self.stages[self.stages.len() - 1];
        self.growth
            .additions(&self.lexicon.symbols, fragment, fits, emit);
    }

    /// The stage that one of the legal moves leads to.
    pub fn after(&self, next: &Move<S>) -> Stage<S> {
        let mut stage = self.grow(self.stage(), next.addition);
        if next.reversed {
            stage.fragment.reverse();
            for fit in &mut stage.fits {
                fit.reverse();
            }
        }
        debug_assert!(stage.fragment == next.fragment);
        stage
    }

    /// Makes one of the legal moves.
    pub fn advance(&mut self, next: &Move<S>) {
        self.stages.push(self.after(next));
    }

    /// Makes a move, given the whole fragment after it. A refused move changes nothing.
    pub fn play(&mut self, text: &str) -> Result<()> {
        let fragment = self.encode(text);
        let moves = self.moves();
        let Ok(index) = moves.binary_search_by(|next| next.fragment.cmp(&fragment)) else {
            return Err(Error::illegal(text, self.objection(&fragment)));
        };
        self.advance(&moves[index]);
        Ok(())
    }

    pub fn undo(&mut self) {
        debug_assert!(self.stages.len() > 1, "the empty fragment stays");
        self.stages.pop();
    }

    /// Why no move leads to `next`, given that none does.
    fn objection(&mut self, next: &[S]) -> String {
        let position = quote(&self.position());
        if self.moves().is_empty() {
            return format!("the game is over: {position} completes a word");
        }
        let len = self.stage().fragment.len();
        if next.len() == len + 1 && self.find(next).is_none() {
            return BLUFF.into();
        }
        if len == 0 {
            return "the first move is one letter".into();
        }
        format!("a move is the whole fragment, {position}, {}", G::RULE)
    }

    fn encode(&self, typed: &str) -> Vec<S> {
        let mut fragment = self.lexicon.encode(typed);
        G::normalise(&mut fragment);
        fragment
    }

    fn grow(&self, stage: &Stage<S>, addition: Addition<S>) -> Stage<S> {
        let mut fragment = stage.fragment.clone();
        G::add(&mut fragment, addition);
        let mut fits = Vec::new();
        let symbols = &self.lexicon.symbols;
        G::narrow(symbols, &fragment, addition, &stage.fits, &mut fits);
        Stage::new(fragment, fits)
    }

    /// Spells a fragment from the left, passing over each letter that would make it fit nothing.
    /// `None` if that passes over them all.
    fn spell_towards(&self, fragment: &[S]) -> Option<Stage<S>> {
        let mut spelled = None;
        for &letter in fragment {
            if letter == S::default() {
                continue;
            }
            let from = spelled.as_ref().unwrap_or(&self.stages[0]);
            let slot = G::last_slot(from.fragment.len());
            let grown = self.grow(from, Addition { slot, letter });
            if grown.first_word().is_some() {
                spelled = Some(grown);
            }
        }
        spelled
    }

    /// The stage of a fragment that is not empty, unless it is a bluff.
    fn find(&self, fragment: &[S]) -> Option<Stage<S>> {
        self.spell_towards(fragment)
            .filter(|stage| stage.fragment == fragment)
    }

    /// Fragments that fit: what is left of the bluff without a letter, and the moves from there.
    fn nearest_fitting(&mut self, bluff: &[S]) -> Vec<String> {
        let bluff = &bluff[..bluff.len().min(MOST_LETTERS_MENDED)];
        let mut fitting = Vec::new();
        for skipped in 0..bluff.len() {
            let rest = [&bluff[..skipped], &bluff[skipped + 1..]].concat();
            let spelled = self.spell_towards(&rest);
            let stage = spelled.as_ref().unwrap_or(&self.stages[0]);
            for next in legal_moves(&mut self.growth, &self.lexicon, stage) {
                fitting.push(next.fragment);
            }
            if let Some(stage) = spelled {
                fitting.push(stage.fragment);
            }
        }
        let fitting = fitting.iter().map(Vec::as_slice).collect();
        self.lexicon.nearest(bluff, fitting)
    }
}

/// The moves from a stage, in the order of their fragments, and each fragment once.
fn legal_moves<S: Symbol, G: Growth<S>>(
    growth: &mut G,
    lexicon: &Lexicon<S>,
    stage: &Stage<S>,
) -> Vec<Move<S>> {
    if stage.completed().is_some() {
        return Vec::new();
    }
    let mut moves = Vec::new();
    for (cell, examples) in shortest_words(growth, lexicon, stage).iter().enumerate() {
        for (&example, reversed) in examples.iter().zip([false, true]) {
            if example.len == NO_WORD.len {
                continue;
            }
            let Some(addition) = Addition::of_cell(cell, lexicon.codes()) else {
                continue;
            };
            let mut fragment = stage.fragment.clone();
            G::add(&mut fragment, addition);
            if reversed {
                fragment.reverse();
            }
            moves.push(Move {
                fragment,
                addition,
                reversed,
                example,
            });
        }
    }
    moves.sort_by(|a, b| a.fragment.cmp(&b.fragment));
    moves.dedup_by(|a, b| a.fragment == b.fragment);
    moves
}

/// Longer than any word, so that the first word found is shorter.
const NO_WORD: Span = Span {
    start: 0,
    len: u32::MAX,
};

/// For each addition's cell, the shortest word that the grown fragment fits, indexed by whether
/// the fragment is turned round.
fn shortest_words<S: Symbol, G: Growth<S>>(
    growth: &mut G,
    lexicon: &Lexicon<S>,
    stage: &Stage<S>,
) -> Vec<[Span; 2]> {
    let Stage { fragment, fits, .. } = stage;
    let codes = lexicon.codes();
    let mut shortest = vec![[NO_WORD; 2]; G::slots(fragment.len()) * codes];
    let mut too_long = NO_WORD.len;
    let mut short_enough = Vec::new();
    for chunk in fits.chunks(FITS_AT_ONCE) {
        keep(chunk, &mut short_enough, |fit| {
            (fit, u32::from(fit.len) < too_long)
        });
        growth.additions(
            &lexicon.symbols,
            fragment,
            &short_enough,
            |fit, addition| {
                let best = &mut shortest[addition.cell(codes)][usize::from(fit.is_reversed())];
                if u32::from(fit.len) < best.len {
                    *best = fit.word();
                }
            },
        );
        short_enough.clear();
        // Every letter soon has a short word, and then no longer one matters to the first move.
        if fragment.is_empty() && codes < FITS_AT_ONCE {
            let letters = &shortest[G::last_slot(0) * codes..][1..];
            too_long = letters.iter().fold(0, |most, [word, _]| word.len.max(most));
        }
    }
    shortest
}
