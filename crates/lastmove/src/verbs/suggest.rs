//! A move to make against a real opponent, who may go wrong.

use super::stake::Stake;
use crate::answer::Row;
use crate::budget::Budget;
use crate::error::Result;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solver::Solver;

/// Of more moves than this, an even sample is looked into.
const MOST_WEIGHED: usize = 48;

/// A move to make, and how it ends.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The move, written as the game accepts it.
    pub text: String,
    /// The outcome for the player who makes it. If it is `Unknown`, the move is a guess.
    pub outcome: Outcome,
}

impl Solver {
    /// A move to make, unless the game is over.
    ///
    /// Where there is a win, following these moves reaches it. Where there is none, it is a best move
    /// that leaves the opponent the smallest share of right replies. Where the budget ends first, it
    /// is a guess: a move not known to lose, that leaves the fewest replies not known to lose.
    pub fn suggest(&mut self, budget: &Budget) -> Result<Option<Suggestion>> {
        self.metered(budget, Self::suggest_within)
    }

    fn suggest_within(&mut self, meter: &Meter) -> Result<Option<Suggestion>> {
        let stake = self.stake(&meter.share(3))?.0;
        // A round that does not matter is played to win it all the same.
        let convention = if let Stake::Round(convention) = stake {
            convention
        } else {
            self.convention
        };
        let found = match self.arena.solve(convention, &meter.share(2))? {
            solution if solution.outcome == Outcome::Win => {
                let text = self.arena.advise(convention, meter)?.or(solution.best);
                text.map(|text| Suggestion {
                    text,
                    outcome: Outcome::Win,
                })
            }
            _ => self.most_awkward(convention, meter)?,
        };
        Ok(match stake {
            Stake::Settled(outcome) => found.map(|found| Suggestion { outcome, ..found }),
            Stake::Round(_) => found,
        })
    }

    fn most_awkward(
        &mut self,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<Suggestion>> {
        let moves = self.arena.judge_moves(convention, &meter.share(3))?;
        let mut outcome = moves.solution.outcome;
        let mut candidates: Vec<Row> = moves
            .rows
            .iter()
            .filter(|row| row.outcome == outcome)
            .collect();
        if candidates.is_empty() {
            candidates = self.arena.list_moves(meter)?.iter().collect();
        }
        candidates = candidates
            .iter()
            .step_by(candidates.len().div_ceil(MOST_WEIGHED).max(1))
            .cloned()
            .collect();
        let (mut best, mut least) = (0, f64::INFINITY);
        for (index, candidate) in candidates
            .iter()
            .enumerate()
            .take_while(|_| !meter.is_spent())
        {
            self.arena.play(&candidate.name)?;
            let replies = self
                .arena
                .judge_moves(convention, &meter.share(candidates.len() - index));
            self.arena.undo();
            let replies = replies?;
            let not_losing = (replies.rows.len() - replies.rows.count(Outcome::Loss)) as f64;
            let ease = match (outcome, replies.solution.outcome) {
                (_, Outcome::Loss) => {
                    (best, outcome) = (index, Outcome::Win);
                    break;
                }
                (Outcome::Unknown, Outcome::Win) => f64::MAX,
                (Outcome::Unknown, _) => not_losing,
                _ if replies.rows.is_empty() => f64::MAX,
                _ if !replies.lists_all => 0.0,
                // Among equals, the longer game and the wider choice give more room to go wrong.
                _ => {
                    let right = replies.rows.count(replies.solution.outcome)
                        + replies.rows.count(Outcome::Unknown);
                    let room = candidate.plies.unwrap_or(replies.rows.len() as u64) as f64;
                    right as f64 / replies.rows.len() as f64 + 1e-9 / (1.0 + room)
                }
            };
            if ease < least {
                (best, least) = (index, ease);
            }
        }
        Ok(candidates.into_iter().nth(best).map(|row| Suggestion {
            text: row.name,
            outcome,
        }))
    }
}
