//! Brute force on random games, from the bare rules.

use std::collections::HashMap;

use lastmove::rules::Finish;
use lastmove::{Ending, Outcome};

use super::random::Random;

/// The parts of a sum, and the index of the seat to move.
pub type State = (Vec<usize>, usize);

/// A worth beyond every margin.
pub const OUTRIGHT: i64 = 1 << 40;

pub struct Step {
    pub name: String,
    pub to: usize,
    pub points: i64,
    pub again: bool,
}

/// All states that follow a start, which has the number 0.
pub struct Brute {
    pub states: Vec<State>,
    pub steps: Vec<Vec<Step>>,
    finishes: Vec<Option<Finish>>,
    /// For the player to move: `OUTRIGHT` up or down, or the margin from there on.
    pub worths: Vec<i64>,
}

impl Brute {
    pub fn new(game: &Random, start: State, misere: bool) -> Self {
        let mut brute = Self {
            states: vec![start.clone()],
            steps: Vec::new(),
            finishes: Vec::new(),
            worths: Vec::new(),
        };
        let mut numbers = HashMap::from([(start, 0)]);
        while let Some((parts, seat)) = brute.states.get(brute.steps.len()).cloned() {
            let mut steps = Vec::new();
            for (at, &part) in parts.iter().enumerate() {
                for (index, next) in game.turns[part][seat].moves.iter().enumerate() {
                    let after = [&parts[..at], &next.to, &parts[at + 1..]].concat();
                    let seat = if next.again || !game.mix.sides {
                        seat
                    } else {
                        1 - seat
                    };
                    let to = *numbers.entry((after, seat)).or_insert_with_key(|state| {
                        brute.states.push(state.clone());
                        brute.states.len() - 1
                    });
                    let name = if parts.len() > 1 {
                        format!("{}:{index}", at + 1)
                    } else {
                        index.to_string()
                    };
                    let points = if misere { -next.points } else { next.points };
                    steps.push(Step {
                        name,
                        to,
                        points,
                        again: next.again,
                    });
                }
            }
            brute.steps.push(steps);
            brute.finishes.push(
                parts
                    .first()
                    .and_then(|&part| game.turns[part][seat].finish),
            );
        }
        brute.settle(game.mix.points, misere);
        brute
    }

    /// From all zeros, until nothing changes. What no win or loss ever reaches stays a draw.
    fn settle(&mut self, is_scored: bool, misere: bool) {
        self.worths = vec![0; self.states.len()];
        let mut order: Vec<usize> = (0..self.states.len()).collect();
        order.sort_by_key(|&state| self.states[state].0.iter().sum::<usize>());
        loop {
            let before = self.worths.clone();
            for &state in &order {
                let at_end = match self.finishes[state] {
                    Some(Finish::Win) => OUTRIGHT,
                    Some(Finish::Tie) => 0,
                    None if is_scored => 0,
                    Some(Finish::Loss) | None => -OUTRIGHT,
                };
                let best = self.steps[state]
                    .iter()
                    .map(|step| self.worth_of(step))
                    .max();
                self.worths[state] = best.unwrap_or(if misere { -at_end } else { at_end });
            }
            if self.worths == before {
                return;
            }
        }
    }

    /// Of each state that is won or lost outright: the moves left, when the winner hurries and the
    /// loser delays.
    pub fn lengths(&self) -> Vec<Option<u64>> {
        let mut lengths = vec![None; self.states.len()];
        for plies in 0..self.states.len() as u64 {
            let shorter = lengths.clone();
            for (state, steps) in self.steps.iter().enumerate() {
                let is_over = |step: &Step| shorter[step.to].is_some();
                let wins = |step: &Step| is_over(step) && self.worth_of(step) == OUTRIGHT;
                let ends = match self.worths[state] {
                    OUTRIGHT => steps.is_empty() || steps.iter().any(wins),
                    worth => worth == -OUTRIGHT && steps.iter().all(is_over),
                };
                lengths[state] = lengths[state].or(ends.then_some(plies));
            }
        }
        lengths
    }

    /// For the player who makes the move.
    pub fn worth_of(&self, step: &Step) -> i64 {
        let worth = if step.again {
            self.worths[step.to]
        } else {
            -self.worths[step.to]
        };
        if worth.abs() == OUTRIGHT {
            worth
        } else {
            worth + step.points
        }
    }

    fn reachable(&self, mut waiting: Vec<usize>) -> Vec<usize> {
        let mut found = Vec::new();
        while let Some(state) = waiting.pop() {
            if !found.contains(&state) {
                found.push(state);
                waiting.extend(self.steps[state].iter().map(|step| step.to));
            }
        }
        found
    }

    pub fn can_cycle(&self, state: usize) -> bool {
        let after = |state: usize| self.steps[state].iter().map(|step| step.to).collect();
        self.reachable(vec![state])
            .into_iter()
            .any(|state| self.reachable(after(state)).contains(&state))
    }

    /// Of a drawn state in a game without points.
    pub fn ending(&self, state: usize) -> Option<Ending> {
        let is_tie = |state: usize| self.finishes[state] == Some(Finish::Tie);
        match (
            self.reachable(vec![state]).into_iter().any(is_tie),
            self.can_cycle(state),
        ) {
            (true, true) => None,
            (true, false) => Some(Ending::Tie),
            (false, _) => Some(Ending::Endless),
        }
    }
}

/// The outcome and the score of a worth, for a player who leads by so much.
pub fn verdict(worth: i64, lead: i64, is_scored: bool) -> (Outcome, Option<i64>) {
    let outcome = match (worth + lead).signum() {
        1 => Outcome::Win,
        0 => Outcome::Draw,
        _ => Outcome::Loss,
    };
    (
        outcome,
        (is_scored && worth.abs() != OUTRIGHT).then_some(worth + lead),
    )
}
