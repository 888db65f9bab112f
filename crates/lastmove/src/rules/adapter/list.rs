//! Takes in and checks what `moves` or `parts` returns.

use super::call::{Call, Room};
use super::definition::Function;
use super::fault::{Fault, out_of_budget};
use super::value::Value;
use crate::question::Meter;
use crate::rules::{Effect, MoveList, Terms};

/// A generator may never end.
const POSITIONS_BETWEEN_POLLS: usize = 1 << 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MoveField {
    To,
    Parts,
    Name,
    Points,
    Again,
}

impl MoveField {
    #[inline]
    pub fn named(name: &[u8]) -> Result<Self, Fault> {
        Ok(match name {
            b"to" => Self::To,
            b"parts" => Self::Parts,
            b"name" => Self::Name,
            b"points" => Self::Points,
            b"again" => Self::Again,
            _ => {
                let name = String::from_utf8_lossy(name);
                return Err(Self::misfit(&format!("`{name}`")));
            }
        })
    }

    /// A move has this, which it may not.
    #[cold]
    pub fn misfit(found: &str) -> Fault {
        Fault::misfit(format!(
            "a move has `to` or `parts`, and may have `name`, `points` and `again`, but this one \
             has {found}"
        ))
    }
}

/// A position that is pushed is a move, or a part. Between [`begin_move`](Self::begin_move) and
/// [`end_move`](Self::end_move), it is what that move leaves.
pub struct List<'a, P> {
    moves: &'a mut MoveList<P>,
    meter: &'a Meter,
    room: Room,
    bytes: usize,
    is_scored: bool,
    takes_fields: bool,
    // Of the move that has been begun:
    first_position: usize,
    /// How many of `to` and `parts` it has.
    targets: u32,
    effect: Effect,
    name: Option<String>,
}

impl<'a, P> List<'a, P> {
    #[inline]
    pub(super) fn new(
        moves: &'a mut MoveList<P>,
        call: &Call<P>,
        terms: &Terms,
        meter: &'a Meter,
    ) -> Self {
        Self {
            moves,
            meter,
            room: call.room,
            bytes: 0,
            is_scored: terms.is_scored,
            takes_fields: call.function == Function::Moves,
            first_position: 0,
            targets: 0,
            effect: Effect::default(),
            name: None,
        }
    }

    /// False where an item can only be a position.
    #[inline]
    pub fn takes_fields(&self) -> bool {
        self.takes_fields
    }

    /// A search looks at no name, so a host need not pass them on.
    #[inline]
    pub fn wants_names(&self) -> bool {
        self.moves.names.is_some()
    }

    /// Those that have been pushed.
    #[inline]
    pub fn positions(&self) -> &[P] {
        &self.moves.positions
    }

    /// Adds a position that takes this many bytes to write.
    #[inline(always)]
    pub fn push(&mut self, position: P, bytes: usize) -> Result<(), Fault> {
        self.moves.positions.push(position);
        self.bytes += bytes;
        let count = self.moves.positions.len();
        if count.is_multiple_of(POSITIONS_BETWEEN_POLLS) {
            self.poll()?;
        }
        self.room.check(count, self.bytes)
    }

    #[cold]
    fn poll(&self) -> Result<(), Fault> {
        if self.meter.is_spent() {
            return Err(out_of_budget().into());
        }
        Ok(())
    }

    #[inline]
    pub fn begin_move(&mut self) {
        self.first_position = self.moves.positions.len();
        self.targets = 0;
        self.effect = Effect::default();
    }

    /// Notes that the move has `to` or `parts`, whose positions the host pushes.
    #[inline]
    pub fn note_target(&mut self) {
        self.targets += 1;
    }

    #[inline]
    pub fn set_name(&mut self, name: Value) -> Result<(), Fault> {
        if self.wants_names() {
            self.name = Some(name.as_name()?);
        }
        Ok(())
    }

    #[inline]
    pub fn set_points(&mut self, points: Value) -> Result<(), Fault> {
        self.effect.points = points.as_points()?;
        if self.effect.points != 0 && !self.is_scored {
            let cause = "a move gives points, so the rules must say scored = true";
            return Err(Fault::misfit(cause));
        }
        Ok(())
    }

    #[inline]
    pub fn set_again(&mut self, again: Value) -> Result<(), Fault> {
        self.effect.again = again.as_again()?;
        Ok(())
    }

    #[inline]
    pub fn end_move(&mut self) -> Result<(), Fault> {
        match self.targets {
            0 => return Err(MoveField::misfit("neither `to` nor `parts`")),
            1 => {}
            _ => return Err(MoveField::misfit("both `to` and `parts`")),
        }
        let added = self.moves.join_from(self.first_position);
        let added = added.points(self.effect.points).again(self.effect.again);
        if let Some(name) = self.name.take() {
            added.named(name);
        }
        // A move may leave no position, and still takes room.
        self.bytes += 1;
        self.room.check(self.moves.len(), self.bytes)
    }
}
