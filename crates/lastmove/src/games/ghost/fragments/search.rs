//! Depth-first search over fragments, each with the list of words that it still fits.
//!
//! The game ends on one of those words, and a word's length says who completes it. So a fragment
//! whose words all favour one player needs no search, and the move to try first is the one that
//! leaves the opponent fewest words to steer for.

use hashbrown::HashTable;

use super::growth::{Addition, Fit, Growth};
use crate::collections::hash::{mix, mix_wide};
use crate::collections::lists::Lists;
use crate::meter::Meter;
use crate::solve::symbols::Symbol;

/// What the words say about one addition: two counts of longer words, and flags.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Tally(u64);

impl Tally {
    const COUNT_BITS: u32 = 30;
    /// The grown fragment fits a word; it is a word. Shifted left by one, the same for it reversed.
    const FITS: u64 = 1 << 60;
    const IS_WORD: u64 = 1 << 62;

    #[inline(always)]
    fn add(&mut self, fit: Fit, grown_len: usize, reversible: bool) {
        let missing = usize::from(fit.len) - grown_len;
        let (count, flags) = if missing == 0 {
            (0, Self::FITS | Self::IS_WORD)
        } else {
            (1 << (missing as u32 % 2 * Self::COUNT_BITS), Self::FITS)
        };
        self.0 = (self.0 + count) | flags << u32::from(reversible && fit.is_reversed());
    }

    fn completes(self) -> bool {
        self.0 >= Self::IS_WORD
    }

    /// Whether the move can be made, one way round or the other, without completing a word.
    fn goes_on(self) -> bool {
        (self.0 >> 60) & !(self.0 >> 62) & 3 != 0
    }

    /// The longer words on which the player who makes the move would win, and would lose.
    fn good_and_bad(self, misere: bool) -> (u64, u64) {
        let (own, opponents) = (
            self.0 % (1 << Self::COUNT_BITS),
            (self.0 >> Self::COUNT_BITS) % (1 << Self::COUNT_BITS),
        );
        if misere {
            (own, opponents)
        } else {
            (opponents, own)
        }
    }
}

struct Frame {
    /// Where this fragment's untried moves begin, and where its last letter was added.
    first_move: usize,
    added_at: usize,
    key: u128,
    tried: usize,
    /// The fits after every move, once so many are tried that finding all at once pays.
    narrowed: Option<Lists<Fit>>,
}

pub(super) struct Search<S, G> {
    pub growth: G,
    /// One more than the greatest letter code.
    codes: usize,
    /// Keys of fragments, with the lowest bit set if the mover wins.
    memo: HashTable<u128>,
    tallies: Vec<Tally>,
    /// The untried moves of all frames, each frame's best last, with their ranks.
    moves: Vec<(u64, Addition<S>)>,
    /// The fits of each frame but the first.
    levels: Vec<Vec<Fit>>,
}

impl<S: Symbol, G: Growth<S>> Search<S, G> {
    pub fn new(growth: G, codes: usize) -> Self {
        Self {
            growth,
            codes,
            memo: HashTable::new(),
            tallies: Vec::new(),
            moves: Vec::new(),
            levels: Vec::new(),
        }
    }

    /// Whether the mover wins, if an earlier search found out.
    pub fn known(&self, fragment: &[S], misere: bool) -> Option<bool> {
        self.recall(self.key(fragment, misere))
    }

    /// Whether the mover wins from a fragment that is not a word; `None` if the budget ran out.
    pub fn mover_wins(
        &mut self,
        symbols: &[S],
        fragment: &[S],
        fits: &[Fit],
        misere: bool,
        meter: &Meter,
    ) -> Option<bool> {
        let mut fragment = fragment.to_vec();
        let (mut frames, mut levels) = (Vec::<Frame>::new(), std::mem::take(&mut self.levels));
        let (mut key, mut added_at) = (self.key(&fragment, misere), 0);
        let mut pacer = meter.pacer();
        let mut verdict = self.recall(key);
        self.moves.clear();
        let wins = 'search: loop {
            if verdict.is_none() {
                let own_fits = frames
                    .len()
                    .checked_sub(1)
                    .map_or(fits, |level| &levels[level][..]);
                if pacer.is_spent_after(own_fits.len()) {
                    break None;
                }
                pacer.count_node();
                frames.push(Frame {
                    first_move: self.moves.len(),
                    added_at,
                    key,
                    tried: 0,
                    narrowed: None,
                });
                verdict = self
                    .list_moves(symbols, &mut fragment, own_fits, misere)
                    .then_some(true);
            }
            // `verdict` is that of the top frame, once known.
            let addition = loop {
                let Some(frame) = frames.last() else {
                    break 'search verdict;
                };
                if verdict.is_none() && self.moves.len() > frame.first_move {
                    let (_, addition) = self.moves.pop().expect("there is an untried move");
                    added_at = G::add(&mut fragment, addition);
                    key = self.key(&fragment, misere);
                    let Some(opponent_wins) = self.recall(key) else {
                        break addition;
                    };
                    fragment.remove(added_at);
                    verdict = (!opponent_wins).then_some(true);
                    continue;
                }
                let wins = verdict == Some(true);
                self.moves.truncate(frame.first_move);
                self.remember(frame.key, wins, meter);
                if frames.len() == 1 {
                    break 'search Some(wins);
                }
                fragment.remove(frame.added_at);
                frames.pop();
                verdict = (!wins).then_some(true);
            };
            levels.resize_with(levels.len().max(frames.len()), Vec::new);
            let (above, below) = levels.split_at_mut(frames.len() - 1);
            below[0].clear();
            let (frame, own_fits) = (
                frames.last_mut().expect("a move has a frame"),
                above.last().map_or(fits, |fits| fits),
            );
            frame.tried += 1;
            if frame.tried == 3 {
                frame.narrowed = G::narrow_all(symbols, fragment.len() - 1, self.codes, own_fits);
            }
            match &frame.narrowed {
                Some(all) => below[0].extend_from_slice(
                    &all[(addition.slot * self.codes + addition.letter.index()) as u32],
                ),
                None => G::narrow(symbols, &fragment, addition, own_fits, &mut below[0]),
            }
        };
        self.levels = levels;
        wins
    }

    /// Pushes the moves that need a search. Returns true instead if one wins without any.
    fn list_moves(
        &mut self,
        symbols: &[S],
        fragment: &mut Vec<S>,
        fits: &[Fit],
        misere: bool,
    ) -> bool {
        let (codes, grown_len, first) = (self.codes, fragment.len() + 1, self.moves.len());
        let cells = G::slots(fragment.len()) * codes;
        self.tallies
            .resize(self.tallies.len().max(cells), Tally::default());
        let tallies = &mut self.tallies[..cells];
        let (mut touched, mut wins) = (Vec::new(), false);
        // With few words and a large alphabet, noting the cells costs less than looking at all.
        let is_sparse = cells > 256 + 16 * fits.len();
        self.growth
            .additions(symbols, fragment, fits, |fit, addition| {
                let cell = addition.slot * codes + addition.letter.index();
                if is_sparse {
                    touched.push(cell);
                }
                tallies[cell].add(fit, grown_len.min(fit.len.into()), G::REVERSIBLE);
            });
        let mut judge = |cell: usize| {
            let tally = std::mem::take(&mut tallies[cell]);
            if tally == Tally::default() || cell.is_multiple_of(codes) {
                return;
            }
            let (good, bad) = tally.good_and_bad(misere);
            wins |= (misere && tally.completes()) || (tally.goes_on() && bad == 0);
            if tally.goes_on() && good > 0 {
                self.moves.push((
                    rank(good, bad),
                    Addition {
                        slot: cell / codes,
                        letter: S::from_code((cell % codes) as u32),
                    },
                ));
            }
        };
        if is_sparse {
            touched.into_iter().for_each(&mut judge)
        } else {
            (0..cells).for_each(&mut judge)
        }
        if wins {
            return true;
        }
        self.moves[first..].sort_unstable_by_key(|&(rank, _)| std::cmp::Reverse(rank));
        // Many orders of moves give one fragment, so a move may be known to win already.
        self.moves[first..]
            .iter()
            .rev()
            .take(LOOK_AHEAD)
            .any(|&(_, addition)| {
                let added_at = G::add(fragment, addition);
                let known = self.known(fragment, misere);
                fragment.remove(added_at);
                known == Some(false)
            })
    }

    /// The fragment itself if it fits 125 bits, else a hash of it. The lowest bit is clear.
    fn key(&self, fragment: &[S], misere: bool) -> u128 {
        let bits = usize::BITS - self.codes.leading_zeros();
        let is_exact = fragment.len() * bits as usize <= 125;
        let push = |key: u128, letter: &S| match is_exact {
            true => key << bits | letter.index() as u128,
            false => {
                mix_wide(key as u64 ^ letter.index() as u64)
                    ^ mix_wide((key >> 64) as u64).rotate_left(17)
            }
        };
        let forward = fragment.iter().fold(0, push);
        let key = if G::REVERSIBLE {
            forward.min(fragment.iter().rev().fold(0, push))
        } else {
            forward
        };
        key << 3 | u128::from(is_exact) << 2 | u128::from(misere) << 1
    }

    fn recall(&self, key: u128) -> Option<bool> {
        self.memo
            .find(slot(key), |entry| entry & !1 == key)
            .map(|entry| entry & 1 == 1)
    }

    fn remember(&mut self, key: u128, wins: bool, meter: &Meter) {
        // Growing needs the old table and one twice its size.
        if self.memo.len() == self.memo.capacity()
            && 3 * self.memo.allocation_size() > meter.memory()
        {
            self.memo.clear();
        }
        meter.report_memory(self.memo.allocation_size());
        self.memo
            .insert_unique(slot(key), key | u128::from(wins), |entry| slot(entry & !1));
    }
}

const LOOK_AHEAD: usize = 32;

/// Lower is tried first.
fn rank(good: u64, bad: u64) -> u64 {
    (bad << 16) * (good + bad + 1).isqrt() / (good + 1)
}

fn slot(key: u128) -> u64 {
    mix(key as u64 ^ ((key >> 64) as u64).rotate_left(32))
}
