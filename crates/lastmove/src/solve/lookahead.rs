//! Finds short wins and losses by iterative deepening, however large the game is.
//!
//! One player, the *prover*, tries to force a worth within so many plies. That is a proof whatever
//! lies beyond, so it needs to know nothing about cycles or ties.

use std::hash::Hash;

use hashbrown::HashMap;

use super::alpha_beta::{ProvedBounds, WorthBounds, margin};
use super::expansion::Stop;
use super::successors::{Successor, Successors};
use crate::rules::{Rules, Seat};

/// Longer wins are left to the other searches. It is also the depth of the recursion.
const MOST_PLIES: u8 = 24;

/// What the prover wants of a position.
#[derive(Debug, Clone, Copy)]
struct Attempt {
    is_provers_turn: bool,
    /// The least worth that will do, for the prover.
    target: i64,
    plies: u8,
}

impl Attempt {
    /// The attempt after a move, and the points that the move gives the prover.
    fn after<P>(self, next: &Successor<P>, plies: u8) -> (Self, i64) {
        let points = next.effect.points;
        let gain = if self.is_provers_turn {
            points
        } else {
            -points
        };
        let after = Self {
            is_provers_turn: self.is_provers_turn == next.effect.again,
            target: self.target - gain,
            plies,
        };
        (after, gain)
    }
}

/// How the last attempt on a position ended.
#[derive(Debug, Clone, Copy)]
enum Known {
    /// The prover gets this worth at least.
    Least(i64),
    Failed(Attempt),
}

#[derive(Debug)]
pub(crate) struct Lookahead<P> {
    /// By position, seat, and whether the prover is to move.
    known: HashMap<(P, Seat, bool), Known>,
    /// The bytes that those positions own.
    owned: usize,
    /// For each number of plies left, the index of the defence that last held.
    defences: [usize; MOST_PLIES as usize + 1],
    /// The same for the attack that last won.
    attacks: [usize; MOST_PLIES as usize + 1],
    /// What has been proved since the caller last took it away.
    pub proved: Vec<ProvedBounds<P>>,
}

impl<P> Default for Lookahead<P> {
    fn default() -> Self {
        Self {
            known: HashMap::new(),
            owned: 0,
            defences: [0; _],
            attacks: [0; _],
            proved: Vec::new(),
        }
    }
}

impl<P: Clone + Eq + Hash> Lookahead<P> {
    pub fn bytes(&self) -> usize {
        self.known.allocation_size() + self.owned
    }

    /// Whether a mover who leads by so many points wins or loses within `most_plies`. Depths that
    /// an earlier call has finished cost nothing.
    pub fn decides<R: Rules<Position = P>>(
        &mut self,
        game: &mut Successors<R>,
        root: &Successor<P>,
        lead: i64,
        most_plies: u8,
    ) -> Result<bool, Stop> {
        for plies in 1..=most_plies.min(MOST_PLIES) {
            // Most games end with the winner's move. A win of the other parity is found a ply later.
            let is_provers_turn = plies % 2 == 1;
            let attempt = Attempt {
                is_provers_turn,
                target: if is_provers_turn { 1 - lead } else { 1 + lead },
                plies,
            };
            if let Some(least) = self.least_worth(game, root, attempt)? {
                self.record_proof(root, attempt, least);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A worth that the prover can force, if it reaches the target.
    fn least_worth<R: Rules<Position = P>>(
        &mut self,
        game: &mut Successors<R>,
        at: &Successor<P>,
        attempt: Attempt,
    ) -> Result<Option<i64>, Stop> {
        if attempt.plies == 0 {
            let worth = game.result(at)?;
            return Ok(worth.and_then(|worth| self.at_end(at, attempt, worth)));
        }
        let key = (at.position.clone(), at.seat, attempt.is_provers_turn);
        match self.known.get(&key) {
            Some(&Known::Least(least)) if least >= attempt.target => return Ok(Some(least)),
            Some(Known::Failed(earlier))
                if earlier.plies >= attempt.plies && earlier.target <= attempt.target =>
            {
                return Ok(None);
            }
            _ => {}
        }
        if let Some(worth) = game.result(at)? {
            return Ok(self.at_end(at, attempt, worth));
        }
        let mut moves = Vec::new();
        game.list(at, &mut moves)?;
        if moves.is_empty() {
            return Ok(self.at_end(at, attempt, game.worth_if_stuck()));
        }
        let least = match attempt.is_provers_turn {
            true => self.attack(game, &moves, attempt)?,
            false => self.meet_every_defence(game, &moves, attempt)?,
        };
        if let Some(least) = least {
            self.record_proof(at, attempt, least);
        }
        self.remember(
            game,
            key,
            least.map_or(Known::Failed(attempt), Known::Least),
        );
        Ok(least)
    }

    fn attack<R: Rules<Position = P>>(
        &mut self,
        game: &mut Successors<R>,
        moves: &[Successor<P>],
        attempt: Attempt,
    ) -> Result<Option<i64>, Stop> {
        // A win in one is cheap to look for, and saves searching the moves before it.
        let at_once = (attempt.plies > 2).then_some(0);
        for plies in at_once.into_iter().chain([attempt.plies - 1]) {
            // The same move may stand one place earlier, where a move before it has been made.
            let first = self.attacks[usize::from(plies)]
                .saturating_sub(1)
                .min(moves.len());
            for index in (first..moves.len()).chain(0..first) {
                if let Some(least) = self.least_of_move(game, &moves[index], attempt, plies)? {
                    self.attacks[usize::from(plies)] = index;
                    return Ok(Some(least));
                }
            }
        }
        Ok(None)
    }

    fn meet_every_defence<R: Rules<Position = P>>(
        &mut self,
        game: &mut Successors<R>,
        moves: &[Successor<P>],
        attempt: Attempt,
    ) -> Result<Option<i64>, Stop> {
        let depth = usize::from(attempt.plies);
        let first = self.defences[depth].min(moves.len());
        let mut least = i64::MAX;
        for index in (first..moves.len()).chain(0..first) {
            match self.least_of_move(game, &moves[index], attempt, attempt.plies - 1)? {
                Some(worth) => least = least.min(worth),
                None => {
                    self.defences[depth] = index;
                    return Ok(None);
                }
            }
        }
        Ok(Some(least))
    }

    fn least_of_move<R: Rules<Position = P>>(
        &mut self,
        game: &mut Successors<R>,
        next: &Successor<P>,
        attempt: Attempt,
        plies: u8,
    ) -> Result<Option<i64>, Stop> {
        let (after, gain) = attempt.after(next, plies);
        let least = self.least_worth(game, next, after)?;
        // An outright win is worth one less for each move that it takes.
        Ok(least.map(|least| margin(least).map_or(least - 1, |margin| margin + gain)))
    }

    fn at_end(&mut self, at: &Successor<P>, attempt: Attempt, worth: i64) -> Option<i64> {
        let least = if attempt.is_provers_turn {
            worth
        } else {
            -worth
        };
        (least >= attempt.target).then(|| {
            self.record_proof(
                at,
                Attempt {
                    plies: 0,
                    ..attempt
                },
                least,
            );
            least
        })
    }

    fn record_proof(&mut self, at: &Successor<P>, attempt: Attempt, least: i64) {
        let bounds = match attempt.is_provers_turn {
            true => WorthBounds::new(least, WorthBounds::ANY.upper),
            false => WorthBounds::new(WorthBounds::ANY.lower, -least),
        };
        self.proved.push(ProvedBounds {
            position: at.position.clone(),
            seat: at.seat,
            bounds,
            plies: attempt.plies,
        });
    }

    fn remember<R: Rules<Position = P>>(
        &mut self,
        game: &Successors<R>,
        key: (P, Seat, bool),
        known: Known,
    ) {
        // The table may be about to double.
        if 3 * self.bytes() > game.memory() {
            self.known = HashMap::new();
            self.owned = 0;
        }
        let owned = game.rules.heap_bytes(&key.0);
        if self.known.insert(key, known).is_none() {
            self.owned += owned;
        }
        // The other searches can prove these again, so the memory matters more.
        let bytes_of_each = size_of::<ProvedBounds<P>>() + owned;
        if self.proved.len() > 1 && 3 * self.proved.len() * bytes_of_each > game.memory() {
            self.proved.retain(|proof| proof.plies > 1);
            self.proved.drain(..self.proved.len() / 2);
        }
    }
}
