//! A user's game in progress: its positions, by their names, and which moves are legal.

use crate::answer::Coordinates;
use crate::error::{Error, Result};
use crate::labels::natural;
use crate::meter::Meter;
use crate::solve::source::{Source, Stop};

/// Rules whose positions can be written down.
pub(crate) trait Named: Source<Position: Send> + Send {
    fn name(&self, position: &Self::Position) -> String;

    /// A typed position, spelled as `name` would.
    fn respell(&self, typed: &str) -> String {
        typed.to_owned()
    }

    /// Where a position of this name stands in a grid.
    fn coordinates(_name: &str) -> Option<Coordinates> {
        None
    }

    /// Called before each question, for rules that must poll by themselves.
    fn watch(&mut self, _meter: &Meter) {}

    /// Called before a move is played, which has no budget of its own. The last may be spent.
    fn allow_a_short_call(&mut self) {}
}

#[derive(Clone)]
pub(super) struct Move<P> {
    pub name: String,
    pub position: P,
}

/// The positions from the start to the current one.
pub(super) struct Line<N: Named> {
    pub rules: N,
    positions: Vec<N::Position>,
    /// The moves of the last few positions, each with its place in the line. A strategy asks for
    /// them again at each of the opponent's moves.
    listed: Vec<(usize, Vec<Move<N::Position>>)>,
}

/// A strategy's position, the opponent's move, the reply, and one to spare.
const LISTS_KEPT: usize = 4;

/// What a move costs here besides its name and what its position owns.
const BYTES_PER_MOVE: usize = 96;

pub(super) fn into_error(stop: Stop) -> Error {
    match stop {
        Stop::Failed(error) => error,
        _ => Error::Budget(
            "the time or the memory ran out before the rules had even listed the moves".into(),
        ),
    }
}

impl<N: Named> Line<N> {
    pub fn new(rules: N, start: N::Position) -> Self {
        Self {
            rules,
            positions: vec![start],
            listed: Vec::new(),
        }
    }

    pub fn here(&self) -> &N::Position {
        self.positions
            .last()
            .expect("the start is never taken back")
    }

    pub fn position(&self) -> String {
        self.rules.name(self.here())
    }

    /// The moves in natural order, each once.
    pub fn moves(&mut self) -> Result<&[Move<N::Position>], Stop> {
        let place = self.positions.len() - 1;
        if self
            .listed
            .last()
            .is_none_or(|(listed_at, _)| *listed_at != place)
        {
            self.list_moves(place)?;
        }
        Ok(&self.listed[self.listed.len() - 1].1)
    }

    fn list_moves(&mut self, place: usize) -> Result<(), Stop> {
        let mut next = Vec::new();
        self.rules.moves(&self.positions[place], &mut next)?;
        let mut moves = Vec::new();
        for position in next {
            moves.push(Move {
                name: self.rules.name(&position),
                position,
            });
        }
        moves.sort_by(|a, b| natural(&a.name, &b.name));
        moves.dedup_by(|a, b| a.name == b.name);
        if self.listed.len() == LISTS_KEPT {
            self.listed.remove(0);
        }
        self.listed.push((place, moves));
        Ok(())
    }

    pub fn play(&mut self, text: &str) -> Result<String> {
        self.rules.allow_a_short_call();
        let wanted = self.rules.respell(text);
        let moves = self.moves().map_err(into_error)?;
        let Ok(index) = moves.binary_search_by(|next| natural(&next.name, &wanted)) else {
            return Err(Error::illegal(
                text,
                format!("no move leads there from {}", self.position()),
            ));
        };
        let next = moves[index].position.clone();
        self.positions.push(next);
        Ok(wanted)
    }

    pub fn undo(&mut self) {
        self.positions.pop();
        self.listed
            .retain(|(place, _)| *place < self.positions.len());
    }

    /// How many moves are listed.
    pub fn moves_held(&self) -> usize {
        self.listed.iter().map(|(_, moves)| moves.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.moves_held() * BYTES_PER_MOVE
    }
}
