//! After the game: the move that gave it away.

use lastmove::{Outcome, Solver};

use super::round::Seat;
use super::{Record, rewind};
use crate::failure::Result;
use crate::view::sentences::{number, quoted};

/// Goes back through the loser's turns, to the last in which the game was not yet lost.
pub(super) fn turning_point(
    mut solver: Solver,
    records: &[Record],
    user_won: bool,
    seat: &Seat,
) -> Result<String> {
    let (rounds, [who, was]) = (
        seat.request.rounds,
        if user_won {
            ["I", "was"]
        } else {
            ["You", "were"]
        },
    );
    let budget = seat
        .limits
        .quiet_budget(Some(seat.thinking_time.saturating_mul(2)));
    for (index, record) in records.iter().enumerate().rev() {
        solver = solver.rounds(rounds - index as u64, seat.request.next.into())?;
        rewind(&mut solver);
        record.moves.iter().try_for_each(|text| solver.play(text))?;
        for made in (record.given..=record.moves.len()).rev() {
            let is_losers_turn = (solver.mover() == record.user) != user_won;
            let solution = is_losers_turn.then(|| solver.solve(&budget)).transpose()?;
            solver.undo();
            let Some(solution) = solution.filter(|solution| solution.outcome != Outcome::Loss)
            else {
                continue;
            };
            let round = if rounds > 1 {
                format!(" of round {}", number(index + 1))
            } else {
                String::new()
            };
            let result = if solution.outcome == Outcome::Win {
                "won"
            } else {
                "kept the game going for ever"
            };
            return Ok(match (solution.best, record.moves.get(made)) {
                (Some(best), Some(played)) => format!(
                    "{who} gave it away with {}, move {}{round}: {} would have {result}.",
                    quoted(played),
                    made + 1,
                    quoted(&best)
                ),
                (Some(best), None) => {
                    format!(
                        "{who} gave up too soon: {} would have {result}.",
                        quoted(&best)
                    )
                }
                (None, _) => format!(
                    "I had no time to solve move {}{round}, so I cannot say what decided the game.",
                    made + 1
                ),
            });
        }
    }
    Ok(format!(
        "{who} {was} lost from the start: no move was a mistake."
    ))
}
