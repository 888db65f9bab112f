//! A user's rules, as the checker asks them.

use lastmove_check::examiner::Result;
use lastmove_check::format::Worth;
use lastmove_check::own::Functions;
use lastmove_check::positions::rules::BareMove;

use crate::prove::claim::to_fault;
use crate::rules::{Finish, MoveList, Rules, Seat, Terms};

pub(super) struct CheckerRules<'a, R> {
    pub rules: &'a mut R,
    pub terms: &'a Terms,
}

const SEATS: [Seat; 2] = [Seat::One, Seat::Two];

pub(super) fn worth_of(finish: Finish) -> Worth {
    match finish {
        Finish::Win => Worth::Win,
        Finish::Tie => Worth::Points(0),
        Finish::Loss => Worth::Loss,
    }
}

impl<R: Rules> Functions for CheckerRules<'_, R> {
    type Position = R::Position;

    fn has_sides(&self) -> bool {
        self.terms.has_sides()
    }

    fn is_scored(&self) -> bool {
        self.terms.is_scored
    }

    fn name(&self, position: &R::Position) -> String {
        self.rules.name(position)
    }

    fn result(&mut self, position: &R::Position, seat: usize) -> Result<Option<Worth>> {
        let finish = self.rules.result(position, SEATS[seat]).map_err(to_fault)?;
        if finish == Some(Finish::Tie) && self.terms.is_scored {
            let cause = "a scored game ties by its points, so its result cannot be \"tie\"";
            return Err(to_fault(self.terms.refuse(cause)));
        }
        Ok(finish.map(worth_of))
    }

    fn moves(
        &mut self,
        position: &R::Position,
        seat: usize,
    ) -> Result<Vec<BareMove<Vec<R::Position>>>> {
        let mut listed = MoveList::new();
        self.rules
            .moves(position, SEATS[seat], &mut listed)
            .map_err(to_fault)?;
        let (details, mut positions) = listed.drain();
        let moves = details.map(|detail| BareMove {
            to: positions.by_ref().take(detail.parts).collect(),
            points: detail.effect.points,
            again: detail.effect.again,
        });
        Ok(moves.collect())
    }

    fn labels(&mut self, position: &R::Position, seat: usize) -> Result<Vec<Option<String>>> {
        let mut listed = MoveList::with_names();
        self.rules
            .moves(position, SEATS[seat], &mut listed)
            .map_err(to_fault)?;
        Ok(listed.take_names())
    }

    fn parts(&mut self, position: &R::Position) -> Result<Vec<R::Position>> {
        if !self.terms.has_parts {
            return Ok(vec![position.clone()]);
        }
        let mut parts = Vec::new();
        self.rules
            .parts(position.clone(), &mut parts)
            .map_err(to_fault)?;
        Ok(parts)
    }

    fn canonical(&mut self, position: &R::Position) -> Result<R::Position> {
        let image = self.rules.canonical(position).map_err(to_fault)?;
        Ok(image.unwrap_or_else(|| position.clone()))
    }
}
