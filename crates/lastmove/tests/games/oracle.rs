//! Brute force that knows only a game's rules. It never calls a solver.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::hash::Hash;

use lastmove::{Next, Outcome, Player};

use crate::terms::Terms;

pub trait Rules: Debug {
    type State: Clone + Eq + Hash + Debug;

    /// Whether the solver's best move is the first in natural order that keeps the outcome.
    const NAMES_FIRST_BEST: bool = true;

    /// Each move's name and where it leads. A name may stand twice.
    fn moves(&self, state: &Self::State) -> Vec<(String, Self::State)>;

    /// Whether a player who has no move has won.
    fn stuck_wins(&self) -> bool {
        false
    }
}

/// A position in a match.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Turn<State> {
    state: State,
    /// The rounds left, with this one.
    rounds: u64,
    /// Whether the player to move began this round.
    mover_began: bool,
}

/// Plays a match out, move by move and round by round.
pub struct Oracle<'a, R: Rules> {
    rules: &'a R,
    start: R::State,
    terms: Terms,
    memo: HashMap<Turn<R::State>, bool>,
}

impl<'a, R: Rules> Oracle<'a, R> {
    pub fn new(rules: &'a R, start: R::State, terms: Terms) -> Self {
        Self {
            rules,
            start,
            terms,
            memo: HashMap::new(),
        }
    }

    /// How the match ends for `mover`, who is to move at `state` in its first round.
    pub fn outcome(&mut self, state: &R::State, mover: Player) -> Outcome {
        let turn = Turn {
            state: state.clone(),
            rounds: self.terms.rounds,
            mover_began: mover == Player::First,
        };
        win_if(self.mover_wins(turn))
    }

    fn mover_wins(&mut self, turn: Turn<R::State>) -> bool {
        if let Some(&known) = self.memo.get(&turn) {
            return known;
        }
        let moves = self.rules.moves(&turn.state);
        let wins = if moves.is_empty() {
            self.stuck_player_wins(&turn)
        } else {
            moves.into_iter().any(|(_, state)| {
                !self.mover_wins(Turn {
                    state,
                    rounds: turn.rounds,
                    mover_began: !turn.mover_began,
                })
            })
        };
        self.memo.insert(turn, wins);
        wins
    }

    /// Whether the player who has no move at the end of a round wins the match.
    fn stuck_player_wins(&mut self, turn: &Turn<R::State>) -> bool {
        let won_round = self.rules.stuck_wins() != self.terms.misere;
        if turn.rounds == 1 {
            return won_round;
        }
        let begins_next = match self.terms.next {
            Next::Loser => !won_round,
            Next::Winner => won_round,
            _ => !turn.mover_began,
        };
        let beginner_wins = self.mover_wins(Turn {
            state: self.start.clone(),
            rounds: turn.rounds - 1,
            mover_began: true,
        });
        beginner_wins == begins_next
    }
}

pub fn win_if(wins: bool) -> Outcome {
    if wins { Outcome::Win } else { Outcome::Loss }
}

/// Every position that play can reach, under the name of the move that leads to it.
pub fn reachable<R: Rules>(rules: &R, name: String, start: R::State) -> Vec<(String, R::State)> {
    let mut found = vec![(name, start)];
    let mut seen: HashSet<_> = found.iter().cloned().collect();
    let mut next = 0;
    while let Some((_, state)) = found.get(next) {
        for step in rules.moves(state) {
            if seen.insert(step.clone()) {
                found.push(step);
            }
        }
        next += 1;
    }
    found
}

/// How a game ends for the player to move, and after how many moves. A draw has 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ending {
    pub outcome: Outcome,
    pub plies: u64,
}

/// The ending of every position that play can reach, in a game that may go on for ever.
///
/// Pass n finds the games that end in n plies, and what no pass finds is a draw.
pub fn endings<R: Rules>(rules: &R, start: &R::State, misere: bool) -> HashMap<R::State, Ending> {
    let states = reachable(rules, String::new(), start.clone());
    let mut known = HashMap::new();
    for plies in 0.. {
        let mut found = Vec::new();
        for (_, state) in &states {
            if !known.contains_key(state)
                && let Some(outcome) = forced_outcome(rules, state, misere, &known)
            {
                found.push((state.clone(), Ending { outcome, plies }));
            }
        }
        if found.is_empty() {
            break;
        }
        known.extend(found);
    }
    for (_, state) in states {
        known.entry(state).or_insert(Ending {
            outcome: Outcome::Draw,
            plies: 0,
        });
    }
    known
}

/// A position's outcome, if the endings known so far decide it.
fn forced_outcome<R: Rules>(
    rules: &R,
    state: &R::State,
    misere: bool,
    known: &HashMap<R::State, Ending>,
) -> Option<Outcome> {
    let after: Vec<Option<Outcome>> = rules
        .moves(state)
        .iter()
        .map(|(_, next)| known.get(next).map(|ending| ending.outcome))
        .collect();
    if after.is_empty() {
        return Some(win_if(misere));
    }
    if after.contains(&Some(Outcome::Loss)) {
        return Some(Outcome::Win);
    }
    let all_win = after.iter().all(|outcome| *outcome == Some(Outcome::Win));
    all_win.then_some(Outcome::Loss)
}

/// How each move ends for the player who makes it, by the table that [`endings`] made.
pub fn move_outcomes<R: Rules>(
    rules: &R,
    state: &R::State,
    known: &HashMap<R::State, Ending>,
) -> Vec<(String, Outcome)> {
    let moves = rules.moves(state).into_iter();
    moves
        .map(|(name, next)| (name, known[&next].outcome.for_opponent()))
        .collect()
}

/// The Grundy value of a position in a game that always ends.
pub fn grundy<R: Rules>(rules: &R, state: &R::State, memo: &mut HashMap<R::State, u64>) -> u64 {
    if let Some(&known) = memo.get(state) {
        return known;
    }
    let options: Vec<u64> = rules
        .moves(state)
        .iter()
        .map(|(_, next)| grundy(rules, next, memo))
        .collect();
    let value = (0..).find(|value| !options.contains(value)).unwrap();
    memo.insert(state.clone(), value);
    value
}
