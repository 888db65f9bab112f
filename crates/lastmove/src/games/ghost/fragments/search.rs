//! Depth-first search over fragments, each with the list of words that it still fits.
//!
//! It is this recursion, on a stack of its own, since a word may be very long:
//!
//! ```text
//! mover_wins(fragment):
//!     Enter        true if the words or the memo show a winning move; else list the candidates
//!     TryNextMove  for each candidate, best first: true if not mover_wins(the grown fragment)
//!                  false if none is left
//!     Leave        remember the answer, and hand it to the caller
//! ```

use std::sync::Arc;

use super::fit::Fit;
use super::growth::{Addition, Growth};
use super::memo::{FragmentKey, FragmentMemo};
use super::rules::{FragmentRules, Move};
use super::shared_verdicts::SharedVerdicts;
use super::triples::{TRIPLE, Triples};
use super::tuning;
use super::word_counts::{CandidateMove, Classification, MoveClassifier};
use crate::answer::{Convention, Outcome};
use crate::arena::Question;
use crate::collections::lists::Lists;
use crate::question::Meter;
use crate::solve::symbols::Symbol;

/// What the search does next.
enum FragmentAction {
    /// Opens a frame for the fragment, which the memo does not know.
    Enter { key: FragmentKey, added_at: usize },
    /// Tries the best candidate that the top frame has left.
    TryNextMove,
    /// Closes the top frame, which is decided.
    Leave { mover_wins: bool },
}

/// A fragment of the line that is being searched.
#[derive(Clone)]
struct FragmentFrame {
    key: FragmentKey,
    /// Where the letter stands that led here. It means nothing in the first frame.
    added_at: usize,
    /// Where its candidates begin among those of all frames.
    first_candidate: usize,
    /// How many fits it and the frames before it have.
    fits_held: usize,
    /// How many of its moves have needed a frame of their own.
    searched: usize,
    /// The fits after every move, by cell, once finding all at once pays.
    narrowed: Option<Lists<Fit>>,
}

#[derive(Clone)]
pub(super) struct FragmentSearch<S, G> {
    /// One more than the greatest letter code.
    codes: usize,
    growth: G,
    /// With this index, fragments of one and two letters have no fits.
    triples: Option<Arc<Triples>>,
    /// Only while other threads search too.
    pub shared: Option<SharedVerdicts>,
    /// Lasts from one search to the next. The fields below are kept only for their memory.
    memo: FragmentMemo,
    classifier: MoveClassifier,
    misere: bool,
    /// The top frame's fragment, or that of the frame about to be entered.
    fragment: Vec<S>,
    frames: Vec<FragmentFrame>,
    /// The fits of each frame, then of the one about to be entered. Later lists are stale.
    fits: Vec<Vec<Fit>>,
    /// The untried moves of all frames, each frame's best last.
    candidates: Vec<CandidateMove<S>>,
}

impl<S: Symbol, G: Growth<S>> FragmentSearch<S, G> {
    pub fn new(rules: &FragmentRules<S, G>) -> Self {
        let codes = rules.lexicon.codes();
        Self {
            codes,
            growth: rules.growth.clone(),
            triples: None,
            shared: None,
            memo: FragmentMemo::default(),
            classifier: MoveClassifier::new(codes),
            misere: false,
            fragment: Vec::new(),
            frames: Vec::new(),
            fits: vec![Vec::new()],
            candidates: Vec::new(),
        }
    }

    /// Prepares for searching many first moves. The rules are at the empty fragment.
    pub fn index_words(&mut self, rules: &FragmentRules<S, G>, meter: &Meter) {
        if G::IN_A_ROW && self.triples.is_none() && !meter.is_spent() {
            let words = &rules.stage().fits;
            let room = meter.memory() / tuning::INDEX_SHARE;
            let triples = Triples::new(&rules.lexicon.symbols, self.codes, words, room);
            self.triples = triples.map(Arc::new);
        }
    }

    pub fn memo_bytes(&self) -> usize {
        self.memo.bytes()
    }

    /// Reads the last verdicts that other threads have shared, and goes on alone.
    pub fn stop_sharing(&mut self, meter: &Meter) {
        if let Some(mut shared) = self.shared.take() {
            shared.exchange(None, &mut self.memo, meter);
        }
    }

    /// Whether a legal move's outcome needs no search.
    pub fn knows(&self, next: &Move<S>, convention: Convention) -> bool {
        let misere = convention.is_misere();
        let key = FragmentKey::new(&next.fragment, self.codes, G::REVERSIBLE, misere);
        next.completes() || self.memo.recall(key).is_some()
    }

    /// The outcome of a legal move for the player who makes it.
    pub fn judge(
        &mut self,
        rules: &FragmentRules<S, G>,
        next: &Move<S>,
        question: Question,
    ) -> Outcome {
        let misere = question.convention.is_misere();
        if next.completes() {
            return Outcome::win_if(misere);
        }
        match self.mover_wins(rules, next, misere, question.meter) {
            Some(opponent_wins) => Outcome::win_if(!opponent_wins),
            None => Outcome::Unknown,
        }
    }

    /// Whether the player to move wins after `last`, a legal move that completes no word. `None`
    /// if the budget ran out.
    fn mover_wins(
        &mut self,
        rules: &FragmentRules<S, G>,
        last: &Move<S>,
        misere: bool,
        meter: &Meter,
    ) -> Option<bool> {
        debug_assert!(!last.completes());
        debug_assert!(self.frames.is_empty() && self.candidates.is_empty());
        self.misere = misere;
        let key = self.key(&last.fragment);
        if let Some(known) = self.memo.recall(key) {
            return Some(known);
        }
        self.fragment.clone_from(&last.fragment);
        self.fits[0] = match self.triples {
            Some(_) if self.fragment.len() < TRIPLE => Vec::new(),
            _ => rules.after(last).fits,
        };

        let symbols = &rules.lexicon.symbols[..];
        let mut pacer = meter.pacer();
        let mut action = FragmentAction::Enter { key, added_at: 0 };
        loop {
            action = match action {
                FragmentAction::Enter { key, added_at } => {
                    let fits = self.fits[self.frames.len()].len();
                    let work = fits * rules.work_per_fit + self.fragment.len();
                    if pacer.is_spent_after(work) || !self.fits_memory(meter) {
                        self.abandon();
                        return None;
                    }
                    pacer.count_node();
                    self.enter(symbols, key, added_at)
                }
                FragmentAction::TryNextMove => self.try_next_move(symbols),
                FragmentAction::Leave { mover_wins } => {
                    self.leave(mover_wins, meter);
                    if self.frames.is_empty() {
                        return Some(mover_wins);
                    }
                    after_move(mover_wins)
                }
            };
        }
    }

    /// The fragments that are proved, with whether the mover wins; but not those too long for an
    /// exact key.
    pub fn known(&self, misere: bool) -> impl Iterator<Item = (Vec<S>, bool)> {
        self.memo
            .entries()
            .filter_map(move |(key, wins)| Some((key.fragment(self.codes, misere)?, wins)))
    }

    pub fn learn(&mut self, fragment: &[S], misere: bool, mover_wins: bool, meter: &Meter) {
        let key = FragmentKey::new(fragment, self.codes, G::REVERSIBLE, misere);
        self.memo.remember(key, mover_wins, meter);
    }

    /// Whether the line may go deeper. Only that of very long words holds much.
    #[inline]
    fn fits_memory(&self, meter: &Meter) -> bool {
        if self.frames.len() < tuning::DEEP_LINE {
            return true;
        }
        let fits: usize = self.frames.last().map_or(0, |frame| frame.fits_held);
        // Each list of fits may have been narrowed to twice as many.
        let line = 3 * fits * size_of::<Fit>() + size_of_val(&self.candidates[..]);
        meter.allows_memory(line + self.memo.bytes())
    }

    /// Opens a frame for the fragment, whose fits are ready, and lists its candidates.
    #[inline]
    fn enter(&mut self, symbols: &[S], key: FragmentKey, added_at: usize) -> FragmentAction {
        let fits = &self.fits[self.frames.len()];
        let first_candidate = self.candidates.len();
        let fits_before = self.frames.last().map_or(0, |frame| frame.fits_held);
        self.frames.push(FragmentFrame {
            fits_held: fits_before + fits.len(),
            key,
            added_at,
            first_candidate,
            searched: 0,
            narrowed: None,
        });
        let found = match &self.triples {
            Some(triples) if self.fragment.len() < TRIPLE => self
                .classifier
                .classify_short::<S, G>(triples, &self.fragment, self.misere, &mut self.candidates),
            _ => self.classifier.classify(
                &mut self.growth,
                symbols,
                &self.fragment,
                fits,
                self.misere,
                &mut self.candidates,
            ),
        };
        if found == Classification::Wins || self.recalls_winning_move(first_candidate) {
            return FragmentAction::Leave { mover_wins: true };
        }
        FragmentAction::TryNextMove
    }

    /// Many orders of moves give one fragment, so a candidate may be known to win already.
    #[inline]
    fn recalls_winning_move(&mut self, first_candidate: usize) -> bool {
        let best_first = self.candidates[first_candidate..].iter().rev();
        for candidate in best_first.take(tuning::LOOK_AHEAD) {
            let added_at = G::add(&mut self.fragment, candidate.addition);
            let opponent_wins = self.memo.recall(self.key(&self.fragment));
            self.fragment.remove(added_at);
            if opponent_wins == Some(false) {
                return true;
            }
        }
        false
    }

    /// Makes the top frame's best untried move, and takes it back if the memo knows how it ends.
    #[inline]
    fn try_next_move(&mut self, symbols: &[S]) -> FragmentAction {
        let frame = self.frames.last().expect("a move has a frame");
        if self.candidates.len() == frame.first_candidate {
            return FragmentAction::Leave { mover_wins: false };
        }
        let candidate = self.candidates.pop().expect("there is an untried move");
        let added_at = G::add(&mut self.fragment, candidate.addition);
        let key = self.key(&self.fragment);
        if let Some(opponent_wins) = self.memo.recall(key) {
            self.fragment.remove(added_at);
            return after_move(opponent_wins);
        }
        self.narrow_fits(symbols, candidate.addition);
        FragmentAction::Enter { key, added_at }
    }

    /// Finds the fits of the fragment, which `addition` has just grown from the top frame's.
    #[inline]
    fn narrow_fits(&mut self, symbols: &[S], addition: Addition<S>) {
        let depth = self.frames.len();
        if self.fits.len() == depth {
            self.fits.push(Vec::new());
        }
        let (above, below) = self.fits.split_at_mut(depth);
        let fits = &above[depth - 1];
        let grown_fits = &mut below[0];
        grown_fits.clear();
        if let Some(triples) = &self.triples
            && self.fragment.len() <= TRIPLE
        {
            if let Ok(triple) = self.fragment[..].try_into() {
                triples.find(triple, G::REVERSIBLE, grown_fits);
            }
            return;
        }

        let frame = &mut self.frames[depth - 1];
        frame.searched += 1;
        if frame.searched == tuning::SEARCHES_BEFORE_NARROWING_ALL {
            frame.narrowed = G::narrow_all(symbols, self.fragment.len() - 1, self.codes, fits);
        }
        match &frame.narrowed {
            Some(all) => grown_fits.extend_from_slice(&all[addition.cell(self.codes) as u32]),
            None => G::narrow(symbols, &self.fragment, addition, fits, grown_fits),
        }
    }

    /// Closes the top frame, and takes back the move that led to it.
    #[inline]
    fn leave(&mut self, mover_wins: bool, meter: &Meter) {
        let frame = self.frames.pop().expect("a verdict has a frame");
        self.candidates.truncate(frame.first_candidate);
        self.memo.remember(frame.key, mover_wins, meter);
        if let Some(shared) = &mut self.shared
            && (self.fits[self.frames.len()].len() >= tuning::LEAST_SHARED_FITS
                || self.fragment.len() <= TRIPLE)
        {
            shared.exchange(Some((frame.key, mover_wins)), &mut self.memo, meter);
        }
        if !self.frames.is_empty() {
            self.fragment.remove(frame.added_at);
        }
    }

    /// Drops the open frames, about which nothing is proved.
    fn abandon(&mut self) {
        self.frames.clear();
        self.candidates.clear();
    }

    fn key(&self, fragment: &[S]) -> FragmentKey {
        FragmentKey::new(fragment, self.codes, G::REVERSIBLE, self.misere)
    }
}

/// What the top frame does once one of its moves is decided.
#[inline]
fn after_move(opponent_wins: bool) -> FragmentAction {
    if opponent_wins {
        FragmentAction::TryNextMove
    } else {
        FragmentAction::Leave { mover_wins: true }
    }
}
