//! How the searches over whole positions ask the rules, and why they may stop.

use crate::answer::Error;
use crate::rules::{Feature, Features, Finish, MoveList, Rules, Seat};

/// Why a search ended without an answer.
#[derive(Debug)]
pub(crate) enum Stop {
    Budget,
    /// The game has features that were not known when the method was chosen.
    Found(Features),
    Failed(Box<Error>),
}

impl From<Error> for Stop {
    #[cold]
    fn from(error: Error) -> Self {
        match error {
            Error::Budget(_) => Self::Budget,
            error => Self::Failed(Box::new(error)),
        }
    }
}

/// Asks for a position's result and, if there is none, fills the list with its moves. The list also
/// records the result's feature.
#[inline]
pub(crate) fn expand<R: Rules>(
    rules: &mut R,
    position: &R::Position,
    seat: Seat,
    moves: &mut MoveList<R::Position>,
) -> Result<Option<Finish>, Error> {
    let finish = rules.result(position, seat)?;
    expand_with(rules, position, seat, finish, moves)?;
    Ok(finish)
}

/// As [`expand`], where the result is known already.
#[inline]
pub(crate) fn expand_with<R: Rules>(
    rules: &mut R,
    position: &R::Position,
    seat: Seat,
    finish: Option<Finish>,
    moves: &mut MoveList<R::Position>,
) -> Result<(), Error> {
    moves.clear();
    match finish {
        None => rules.moves(position, seat, moves)?,
        Some(Finish::Win) => moves.features.add(Feature::Win),
        Some(Finish::Tie) => moves.features.add(Feature::Tie),
        Some(Finish::Loss) => {}
    }
    Ok(())
}

/// Adds the parts of a position, each in its canonical image.
#[inline(always)]
pub(crate) fn split<R: Rules>(
    rules: &mut R,
    position: R::Position,
    has_parts: bool,
    parts: &mut Vec<R::Position>,
) -> Result<(), Error> {
    let first = parts.len();
    if has_parts {
        rules.parts(position, parts)?;
    } else {
        parts.push(position);
    }
    for part in &mut parts[first..] {
        if let Some(image) = rules.canonical(part)? {
            *part = image;
        }
    }
    Ok(())
}
