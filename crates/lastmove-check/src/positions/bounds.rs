//! Steps that bound what a position is worth.

use super::claims::{Claims, FailedStep, Known, PositionClaim};
use super::rules::BareMove;
use crate::format::Worth;

/// The least and the most that a position is worth, by the steps before a line.
pub fn of(claims: &Claims, known: &Known, line: usize) -> [Worth; 2] {
    let mut bounds = [Worth::Loss, Worth::Win];
    match known {
        Known::Plain(worth) => bounds = [*worth; 2],
        Known::Steps(index) => {
            for claim in claims.before(*index, line) {
                match claim {
                    PositionClaim::AtLeast(worth) => bounds[0] = worth,
                    PositionClaim::AtMost(worth) => bounds[1] = worth,
                    PositionClaim::Grundy(_) | PositionClaim::NotGrundy(_) => {}
                }
            }
        }
        Known::Nothing | Known::Parts(_) => {}
    }
    bounds
}

/// The same for a move, as its maker sees it.
fn of_move(claims: &Claims, next: &BareMove<Known>, line: usize) -> [Worth; 2] {
    let [least, most] = of(claims, &next.to, line);
    let own = if next.again {
        [least, most]
    } else {
        [most.for_opponent(), least.for_opponent()]
    };
    own.map(|worth| worth.plus(next.points))
}

/// The first claim about a position that its options do not bear out.
pub fn first_failure(
    claims: &Claims,
    index: usize,
    moves: &[BareMove<Known>],
    may_cycle: bool,
) -> Option<FailedStep> {
    for &(line, claim) in claims.of(index) {
        let (PositionClaim::AtLeast(claimed) | PositionClaim::AtMost(claimed)) = claim else {
            continue;
        };
        // Endless play is a draw, so steps that claim no more than that may rest on each other.
        let is_draw = may_cycle && claimed == Worth::Points(0);
        let cited = if is_draw { usize::MAX } else { line };
        let mut best = [Worth::Loss; 2];
        for next in moves {
            let [least, most] = of_move(claims, next, cited);
            best = [best[0].max(least), best[1].max(most)];
        }
        let cause = match claim {
            PositionClaim::AtLeast(_) if best[0] < claimed => {
                "no move is shown to be worth that much"
            }
            PositionClaim::AtMost(_) if best[1] > claimed => {
                "a move is not shown to be worth that little"
            }
            _ => continue,
        };
        return Some((line, cause.into()));
    }
    None
}
