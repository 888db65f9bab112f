//! The specialist of a placing game with sides.

use std::sync::Arc;

use lastmove_check::boards::placing::PlacingPosition;
use lastmove_check::examiner::Examiner;
use lastmove_check::format::{ProofOutcome, ProofStep};

use super::pieces::{PieceList, Placed};
use crate::answer::{Convention, Outcome, Result};
use crate::arena::Question;
use crate::collections::bits::Bits;
use crate::games::custom::specialist::{Figure, Goals, SpecialProofs, Specialist, Standing};
use crate::prove::boards::{self, Adviser, Reply};
use crate::prove::claim::Sink;
use crate::question::Meter;
use crate::saved::{Facts, Selection};
use crate::solve::expansion::Stop;
use crate::solve::placing::{self, PartisanEngine, Pieces, PlacingRefutation};

const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

pub(crate) fn specialist(pieces: Arc<PieceList>) -> Box<dyn Specialist<Placed>> {
    Box::new(PartisanSpecialist {
        engine: placing::partisan_engine(&pieces.board),
        pieces,
    })
}

struct PartisanSpecialist {
    pieces: Arc<PieceList>,
    engine: Box<dyn PartisanEngine>,
}

impl PartisanSpecialist {
    fn is_stuck(&self, live: Pieces, mover: usize) -> bool {
        !live.meets(self.pieces.board.owners[mover])
    }
}

impl Specialist<Placed> for PartisanSpecialist {
    fn serves(&self, _: Convention) -> bool {
        true
    }

    fn outcome(&mut self, turn: Standing<Placed>, question: Question) -> Result<Outcome, Stop> {
        if self.is_stuck(self.pieces.live(turn.position), turn.seat.index()) {
            return Ok(question.convention.if_stuck());
        }
        Ok(Outcome::win_if(self.good_move(turn, question)?.is_some()))
    }

    fn good_move(
        &mut self,
        turn: Standing<Placed>,
        question: Question,
    ) -> Result<Option<Placed>, Stop> {
        let (live, mover) = (self.pieces.live(turn.position), turn.seat.index());
        if self.is_stuck(live, mover) {
            return Ok(None);
        }
        let found = self
            .engine
            .winning_move(live, mover, question.convention, question.meter)?;
        Ok(found.map(|number| self.pieces.after(turn.position, number)))
    }

    fn figure(&mut self, turn: Standing<Placed>, meter: &Meter) -> Result<Option<Figure>, Stop> {
        Ok(Some(Figure::Value(
            self.engine.value(self.pieces.live(turn.position), meter)?,
        )))
    }

    fn bytes(&self) -> usize {
        self.engine.bytes()
    }

    fn export(&mut self, selection: Selection) -> Vec<Facts> {
        let export = |convention| self.engine.table(convention).export(selection, convention);
        CONVENTIONS.map(export).into()
    }

    fn import(&mut self, facts: Vec<Facts>, meter: &Meter) -> Result<()> {
        for convention in CONVENTIONS {
            self.engine
                .table(convention)
                .import(&facts, convention, meter);
        }
        Ok(())
    }

    fn proofs(&mut self) -> Option<&mut dyn SpecialProofs<Placed>> {
        Some(self)
    }
}

impl SpecialProofs<Placed> for PartisanSpecialist {
    fn prove(
        &mut self,
        turn: Standing<Placed>,
        goals: Goals<Placed>,
        sink: &mut Sink,
        question: Question,
    ) -> Result<()> {
        let (pieces, convention) = (&self.pieces, question.convention);
        let (root, goals) = (
            pieces.bare(&turn, convention),
            pieces.numbered(turn.position, goals),
        );
        let engine = &mut *self.engine;
        let adviser = &mut PartisanAdviser { engine, convention };
        boards::prove(
            root,
            &pieces.symmetries(),
            &goals,
            adviser,
            sink,
            question.meter,
        )
    }

    fn examiner(&self, turn: Standing<Placed>, convention: Convention) -> Box<dyn Examiner> {
        self.pieces.strategy_examiner(&turn, convention)
    }
}

struct PartisanAdviser<'a> {
    engine: &'a mut dyn PartisanEngine,
    convention: Convention,
}

impl Adviser<PlacingPosition> for PartisanAdviser<'_> {
    fn reply(
        &mut self,
        position: &PlacingPosition,
        _: ProofOutcome,
        meter: &Meter,
    ) -> Result<Option<Reply>, Stop> {
        let live = Bits(position.live.0);
        let found = self
            .engine
            .winning_move(live, position.mover, self.convention, meter)?;
        Ok(found.map(Reply::plain))
    }

    fn shortcut(
        &mut self,
        position: &PlacingPosition,
        _: ProofOutcome,
        meter: &Meter,
    ) -> Result<Option<ProofStep>, Stop> {
        if self.convention.is_misere() {
            return Ok(None);
        }
        let found = self
            .engine
            .refutation(Bits(position.live.0), position.mover, meter)?;
        Ok(found.map(|found| match found {
            PlacingRefutation::Mirror(symmetry) => ProofStep::Mirror(symmetry),
            PlacingRefutation::Cut(parts) => {
                ProofStep::Cut(parts.into_iter().map(Vec::from_iter).collect())
            }
        }))
    }
}
