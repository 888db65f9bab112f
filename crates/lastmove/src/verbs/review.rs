//! The `review` verb: each move played so far, judged.

use crate::answer::{Cost, Ending, Error, Outcome, Player, Result, Solution, Stopped};
use crate::question::{Budget, Meter};
use crate::solver::Solver;

/// The moves of a game, judged.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// In the order in which they were played.
    pub moves: Vec<Reviewed>,
    /// Why the search stopped, if something about a move is unknown.
    pub stopped: Option<Stopped>,
}

/// A move that was played.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Reviewed {
    /// The move, written as the game accepts it.
    #[serde(rename = "move")]
    pub text: String,
    /// Who made it.
    pub player: Player,
    /// How it ends for its maker.
    pub outcome: Outcome,
    /// Beside a draw, which kind it is, unless play can both tie and go on for ever.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// In a scored game, its maker's final margin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    /// In a token game with costs that ends, the total under best play after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
    /// Whether it worsened its maker's outcome or the total cost, if that is known.
    #[serde(rename = "mistake")]
    pub is_mistake: Option<bool>,
    /// After a mistake, a move that would have kept the outcome.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better: Option<String>,
}

/// A position of the game.
#[derive(Clone)]
struct JudgedPosition {
    mover: Player,
    solution: Solution,
}

impl JudgedPosition {
    fn outcome_for(&self, player: Player) -> Outcome {
        self.solution.outcome.for_opponent_if(player != self.mover)
    }
}

impl Solver {
    /// Judges each move of the [`history`](Self::history).
    ///
    /// The last positions are the easiest, so they come first, and no position waits for a harder one.
    pub fn review(&mut self, budget: &Budget) -> Result<Review> {
        let history = self.history.clone();
        let review = self.metered(budget, |solver, meter| {
            solver.review_within(&history, meter)
        });
        self.revisit(&history)?;
        review
    }

    fn review_within(&mut self, history: &[String], meter: &Meter) -> Result<Review> {
        let mut positions = Vec::new();
        for played in (0..=history.len()).rev() {
            self.go_back_to(played);
            positions.push(JudgedPosition {
                mover: self.mover(),
                solution: Solution::default(),
            });
        }
        positions.reverse();

        let is_scored = self.lead().is_some();
        meter.in_laps::<Error>(positions.len(), |from_end, lap| {
            let played = history.len() - from_end;
            let mover = positions[played].mover;
            let won_by_next = positions.get(played + 1).is_some_and(|next| {
                next.outcome_for(mover) == Outcome::Win && next.solution.cost.is_none()
            });
            if won_by_next && !is_scored {
                positions[played].solution.outcome = Outcome::Win;
            } else if from_end == 0 || !meter.is_spent() {
                self.revisit(&history[..played])?;
                positions[played].solution = self.solve_within(lap)?;
            }
            Ok(())
        })?;

        let mut moves = Vec::new();
        for (played, text) in history.iter().enumerate() {
            let before = positions[played].clone();
            infer_after(&before, text, &mut positions[played + 1]);
            moves.push(judge(&before, text, &positions[played + 1]));
        }
        let is_open =
            |judged: &Reviewed| judged.outcome == Outcome::Unknown || judged.is_mistake.is_none();
        let stopped = moves.iter().any(is_open).then(|| meter.stopped());
        Ok(Review { moves, stopped })
    }
}

/// Every move from a lost position loses, and a best move keeps the outcome.
fn infer_after(before: &JudgedPosition, text: &str, after: &mut JudgedPosition) {
    let keeps_outcome =
        before.solution.outcome == Outcome::Loss || before.solution.best.as_deref() == Some(text);
    if keeps_outcome && after.solution.outcome == Outcome::Unknown {
        after.solution.outcome = before.outcome_for(after.mover);
        let ending = before.solution.ending;
        after.solution.ending = ending.filter(|&ending| ending == Ending::Tie);
    }
}

fn judge(before: &JudgedPosition, text: &str, after: &JudgedPosition) -> Reviewed {
    let player = before.mover;
    let outcome = after.outcome_for(player);
    let costs = before.solution.cost.zip(after.solution.cost);
    let is_mistake = match (before.solution.outcome, outcome) {
        _ if costs.is_some_and(|(before, after)| before != after) => Some(true),
        (Outcome::Loss, _) | (_, Outcome::Win) => Some(false),
        (Outcome::Unknown, _) | (_, Outcome::Unknown) => None,
        (had, has) => Some(had != has),
    };
    let best = &before.solution.best;
    let sign = if after.mover == player { 1 } else { -1 };
    Reviewed {
        text: text.to_owned(),
        player,
        outcome,
        ending: after.solution.ending.filter(|_| outcome == Outcome::Draw),
        score: after.solution.score.map(|score| score.saturating_mul(sign)),
        cost: after.solution.cost,
        is_mistake,
        better: best.clone().filter(|_| is_mistake == Some(true)),
    }
}
