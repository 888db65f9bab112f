//! A move to make against a real opponent, who may go wrong.

use super::matches::Objective;
use crate::answer::{Convention, Ending, Moves, Outcome, Result, Row, Rows, Solution};
use crate::arena::Question;
use crate::question::{Budget, Meter};
use crate::solver::Solver;

/// Of more moves than this, an even sample is looked into.
const MOST_WEIGHED: usize = 48;

/// Less than any two shares of right replies differ by.
const TIE_BREAK: f64 = 1e-9;

/// A move to make, and how it ends.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The move, written as the game accepts it.
    pub text: String,
    /// The outcome for the player who makes it. If it is `Unknown`, the move is a guess.
    pub outcome: Outcome,
    /// Beside a draw, which kind it is, unless play can both tie and go on for ever.
    pub ending: Option<Ending>,
}

impl Suggestion {
    fn new(text: String, outcome: Outcome) -> Self {
        Self {
            text,
            outcome,
            ending: None,
        }
    }
}

impl Solver {
    /// A move to make, unless the game is over.
    ///
    /// Where there is a win, following these moves reaches it, by the quickest way if that is near.
    /// In a built-in game, once one of them is proved to win, the next is searched for past the
    /// timeout, so that the proof is never lost. Where there is no win, it is a best move that leaves
    /// the opponent the smallest share of right replies. Where the budget ends first, it is a guess.
    /// In a word chain and in your own game that is the move that does best in trial games and is
    /// not refuted; elsewhere, one that leaves the fewest replies not known to lose.
    pub fn suggest(&mut self, budget: &Budget) -> Result<Option<Suggestion>> {
        self.metered(budget, Self::suggest_within)
    }

    fn suggest_within(&mut self, meter: &Meter) -> Result<Option<Suggestion>> {
        let (objective, _) = self.objective(&meter.share(3))?;
        match objective {
            Objective::WinRound(convention) => {
                self.suggest_for_round(Question::new(convention, meter))
            }
            // A round that does not matter is played to win it all the same.
            Objective::Settled(outcome) => {
                let found = self.suggest_for_round(self.question(meter))?;
                Ok(found.map(|found| Suggestion { outcome, ..found }))
            }
        }
    }

    fn suggest_for_round(&mut self, question: Question) -> Result<Option<Suggestion>> {
        let found = match self.win_or_guess(question)? {
            None => self.hardest_to_answer(question)?,
            found => found,
        };
        if let Some(found) = &found
            && found.outcome == Outcome::Win
        {
            let history = [&self.history[..], std::slice::from_ref(&found.text)].concat();
            self.proved_win = Some((history, self.mover(), question.convention));
        }
        Ok(found)
    }

    /// A move that wins, or the game's own guess.
    fn win_or_guess(&mut self, question: Question) -> Result<Option<Suggestion>> {
        // In a built-in game the next move of a proof is found, however long that takes.
        let for_proof = if self.arena.keeps_to_time() {
            question.meter.clone()
        } else {
            question.meter.untimed()
        };
        let question = if self.is_proved_won(question.convention) {
            question.with_meter(&for_proof)
        } else {
            question
        };
        if let Some(quick) = self.quick_win(question.with_meter(&question.meter.share(4)))? {
            return Ok(Some(Suggestion::new(quick, Outcome::Win)));
        }
        let Solution { outcome, best, .. } = self.arena.solve_or_guess(question)?;
        let text = match outcome {
            Outcome::Win => self.arena.advise(question.with_meter(&for_proof))?.or(best),
            Outcome::Unknown => best,
            Outcome::Loss | Outcome::Draw => None,
        };
        Ok(text.map(|text| Suggestion::new(text, outcome)))
    }

    /// Whether the mover has followed a proof of a win up to here.
    fn is_proved_won(&self, convention: Convention) -> bool {
        let by_opening = matches!(
            (self.opening[convention as usize], self.history.len()),
            (Outcome::Win, 0) | (Outcome::Loss, 1)
        );
        let proved = self.proved_win.as_ref();
        let by_suggestion = proved.is_some_and(|(history, winner, proved_under)| {
            let is_next_turn =
                self.history.starts_with(history) && self.history.len() <= history.len() + 1;
            is_next_turn && (*winner, *proved_under) == (self.mover(), convention)
        });
        (by_opening && !self.has_unlisted_moves()) || by_suggestion
    }

    /// Some of the moves that are not known to be worse than another, and what is proved of each.
    fn candidates(&mut self, moves: &Moves, meter: &Meter) -> Result<(Vec<Row>, Outcome)> {
        let Solution {
            outcome,
            score,
            cost,
            ..
        } = moves.solution;
        if score.is_some() || cost.is_some() {
            let keeping_score = moves
                .rows
                .iter()
                .filter(|row| (row.score, row.cost) == (score, cost));
            let candidates = Vec::from_iter(keeping_score.take(MOST_WEIGHED));
            if !candidates.is_empty() {
                return Ok((candidates, outcome));
            }
        }
        // In a lost position every move loses. In any other, a move has only its own verdict.
        let of_unjudged = if outcome == Outcome::Loss {
            outcome
        } else {
            Outcome::Unknown
        };
        for (of_rows, proved) in [(outcome, outcome), (Outcome::Unknown, of_unjudged)] {
            let candidates = sample(&moves.rows, of_rows);
            if !candidates.is_empty() {
                return Ok((candidates, proved));
            }
        }
        let legal = self.arena.list_moves(meter)?;
        Ok((sample(&legal, Outcome::Unknown), of_unjudged))
    }

    /// Of the moves that are as good as any, the one that is hardest to answer.
    fn hardest_to_answer(&mut self, question: Question) -> Result<Option<Suggestion>> {
        let share = question.meter.share(3);
        let moves = self.arena.judge_moves(question.with_meter(&share))?;
        let (candidates, outcome) = self.candidates(&moves, question.meter)?;
        let mover = self.mover();
        let mut best = candidates.first();
        let mut least = f64::INFINITY;
        for (index, candidate) in candidates.iter().enumerate() {
            if question.meter.is_spent() {
                break;
            }
            self.play_as_spelled(&candidate.name)?;
            // After an extra turn, the opponent has no reply to get wrong.
            if self.mover() == mover {
                self.undo();
                continue;
            }
            let share = question.meter.share(candidates.len() - index);
            let replies = self.arena.judge_moves(question.with_meter(&share));
            self.undo();
            let replies = replies?;
            if replies.solution.outcome == Outcome::Loss {
                return Ok(Some(Suggestion::new(candidate.name.clone(), Outcome::Win)));
            }
            let ease = ease_of_reply(outcome, candidate, &replies);
            if ease < least {
                best = Some(candidate);
                least = ease;
            }
        }
        Ok(best.map(|row| Suggestion {
            text: row.name.clone(),
            ending: row.ending,
            outcome,
        }))
    }
}

/// An even sample of the rows with this outcome.
fn sample(rows: &Rows, outcome: Outcome) -> Vec<Row> {
    let step = rows.count(outcome).div_ceil(MOST_WEIGHED).max(1);
    let fitting = (0..rows.len()).filter(|&index| rows.outcomes[index] == outcome);
    fitting
        .step_by(step)
        .filter_map(|index| rows.get(index))
        .collect()
}

/// How easy it is for the opponent to answer a move rightly, in a position with this outcome.
fn ease_of_reply(outcome: Outcome, candidate: &Row, replies: &Moves) -> f64 {
    let rows = &replies.rows;
    if outcome == Outcome::Unknown {
        let not_losing = rows.len() - rows.count(Outcome::Loss);
        return if replies.solution.outcome == Outcome::Win {
            f64::MAX
        } else {
            not_losing as f64
        };
    }
    if rows.is_empty() {
        return f64::MAX;
    }
    if !replies.lists_all {
        return 0.0;
    }
    let right = rows.count(replies.solution.outcome) + rows.count(Outcome::Unknown);
    // Among equals, the longer game and the wider choice give more room to go wrong.
    let room = candidate.plies.unwrap_or(rows.len() as u64) as f64;
    right as f64 / rows.len() as f64 + TIE_BREAK / (1.0 + room)
}
