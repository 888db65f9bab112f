//! How the searches over whole positions ask the rules, and why they may stop.

use crate::answer::Error;
use crate::rules::{Effect, Feature, Features, Finish, MoveList, Rules, Seat};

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

impl From<Stop> for Error {
    /// For work that meets no new features.
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Failed(error) => *error,
            Stop::Budget | Stop::Found(_) => Self::out_of_budget(),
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
        Some(finish) => note_finish(finish, &mut moves.features),
    }
    Ok(())
}

#[inline]
pub(crate) fn note_finish(finish: Finish, features: &mut Features) {
    match finish {
        Finish::Win => features.add(Feature::Win),
        Finish::Tie => features.add(Feature::Tie),
        Finish::Loss => {}
    }
}

/// A move's points, which must be within their limit.
#[inline]
pub(crate) fn points(effect: Effect) -> Result<i64, Error> {
    if effect.points.unsigned_abs() > MoveList::<()>::MOST_POINTS as u64 {
        let cause = "a move gives more points than the limit of 10^12";
        return Err(Error::Limit(cause.into()));
    }
    Ok(effect.points)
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
