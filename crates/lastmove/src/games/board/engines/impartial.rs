//! The specialist of a placing game without sides, which is the search by nimbers over its live pieces.

use std::sync::Arc;

use lastmove_check::boards::nimbers::BareShapes;
use lastmove_check::boards::placing::PlacingPosition;
use lastmove_check::examiner::Examiner;
use lastmove_check::format::{ProofOutcome, ProofStep};
use lastmove_check::positions::PositionsExaminer;

use super::pieces::{PieceList, Placed};
use crate::answer::{Convention, Outcome, Result};
use crate::arena::Question;
use crate::collections::bits::Bits;
use crate::games::custom::position_names::PositionNames;
use crate::games::custom::specialist::{Figure, Goals, SpecialProofs, Specialist, Standing};
use crate::prove::boards::{self, Adviser, Reply};
use crate::prove::claim::Sink;
use crate::prove::nimbers::NimberProver;
use crate::question::Meter;
use crate::rules::Rules;
use crate::saved::{Facts, Selection};
use crate::solve::depth_first::{RulesPool, WhenFull};
use crate::solve::expansion::Stop;
use crate::solve::nimbers::NimberSearch;
use crate::solve::placing::{LivePieces, Pieces};

pub(crate) fn specialist(pieces: Arc<PieceList>) -> Box<dyn Specialist<Placed>> {
    match pieces.board.kills.len() {
        ..=128 => Box::new(Impartial::<2>::new(pieces)),
        129..=256 => Box::new(Impartial::<4>::new(pieces)),
        _ => Box::new(Impartial::<8>::new(pieces)),
    }
}

struct Impartial<const W: usize> {
    pieces: Arc<PieceList>,
    /// By convention.
    searches: [PieceSearch<W>; 2],
}

struct PieceSearch<const W: usize> {
    pool: RulesPool<LivePieces<W>>,
    nimbers: NimberSearch<Bits<W>>,
}

impl<const W: usize> PieceSearch<W> {
    fn new(pieces: &PieceList, convention: Convention) -> Self {
        let rules = LivePieces::new(&pieces.board, convention);
        Self {
            nimbers: NimberSearch::new(&rules.terms(), convention, WhenFull::Forget),
            pool: RulesPool::new(rules),
        }
    }
}

impl<const W: usize> Impartial<W> {
    fn new(pieces: Arc<PieceList>) -> Self {
        let conventions = [Convention::Normal, Convention::Misere];
        Self {
            searches: conventions.map(|convention| PieceSearch::new(&pieces, convention)),
            pieces,
        }
    }

    /// The search for one convention, and its meter. The other's table goes if it holds half of the memory.
    fn search_for(
        &mut self,
        Question {
            convention, meter, ..
        }: Question,
    ) -> (&mut PieceSearch<W>, Meter) {
        let other = &mut self.searches[convention.opposite() as usize];
        if other.nimbers.bytes() > meter.memory() / 2 {
            *other = PieceSearch::new(&self.pieces, convention.opposite());
        }
        let meter = meter.without(other.nimbers.bytes());
        let search = &mut self.searches[convention as usize];
        search.pool.watch(&meter);
        (search, meter)
    }

    fn mover_wins(&mut self, live: Pieces, question: Question) -> Result<bool, Stop> {
        let (search, meter) = self.search_for(question);
        search
            .nimbers
            .mover_wins(&mut search.pool, &[live.resized()], &meter)
    }

    /// A move that is known to win comes first, and then the one that kills most.
    fn winning_move(&mut self, live: Pieces, question: Question) -> Result<Option<usize>, Stop> {
        let moves = live.map(|piece| (piece, live - self.pieces.board.kills[piece]));
        let mut moves = Vec::from_iter(moves);
        let search = &mut self.searches[question.convention as usize];
        for &(piece, next) in &moves {
            if search
                .nimbers
                .when_proved_lost(&mut search.pool.rules, &[next.resized()])?
                .is_some()
            {
                return Ok(Some(piece));
            }
        }
        moves.sort_by_key(|(_, next)| next.size());
        for (piece, next) in moves {
            if !self.mover_wins(next, question)? {
                return Ok(Some(piece));
            }
        }
        Ok(None)
    }

    fn prove_by_values(
        &mut self,
        live: Pieces,
        goals: &[(Option<usize>, Outcome)],
        sink: &mut Sink,
        question: Question,
    ) -> Result<()> {
        for images in self.pieces.symmetries() {
            sink.step(&ProofStep::Symmetry(images))?;
        }
        let pieces = self.pieces.clone();
        let (search, meter) = self.search_for(question);
        let mut prover = NimberProver::new(&mut search.nimbers, &mut search.pool, &meter);
        for &(piece, outcome) in goals {
            let next = piece.map_or(live, |piece| live - pieces.board.kills[piece]);
            let mover_wins = outcome.for_opponent_if(piece.is_some()) == Outcome::Win;
            prover.prove(&[next.resized()], mover_wins)?;
        }
        prover.steps.iter().try_for_each(|step| sink.step(step))
    }
}

impl<const W: usize> Specialist<Placed> for Impartial<W> {
    fn serves(&self, _: Convention) -> bool {
        true
    }

    fn outcome(&mut self, turn: Standing<Placed>, question: Question) -> Result<Outcome, Stop> {
        Ok(Outcome::win_if(
            self.mover_wins(self.pieces.live(turn.position), question)?,
        ))
    }

    fn good_move(
        &mut self,
        turn: Standing<Placed>,
        question: Question,
    ) -> Result<Option<Placed>, Stop> {
        let found = self.winning_move(self.pieces.live(turn.position), question)?;
        Ok(found.map(|piece| self.pieces.after(turn.position, piece)))
    }

    fn figure(&mut self, turn: Standing<Placed>, meter: &Meter) -> Result<Option<Figure>, Stop> {
        let live = self.pieces.live(turn.position).resized();
        let (search, meter) = self.search_for(Question::new(Convention::Normal, meter));
        Ok(Some(Figure::Grundy(search.nimbers.value(
            &mut search.pool,
            &[live],
            &meter,
        )?)))
    }

    fn bytes(&self) -> usize {
        self.searches
            .iter()
            .map(|search| search.nimbers.bytes())
            .sum()
    }

    fn export(&mut self, selection: Selection) -> Vec<Facts> {
        let facts = [false, true].map(|misere| {
            let PieceSearch { pool, nimbers } = &mut self.searches[usize::from(misere)];
            Facts::Nimbers {
                misere,
                of_sums: false,
                positions: nimbers.export(selection, &PositionNames(&pool.rules)),
            }
        });
        facts.into()
    }

    fn import(&mut self, facts: Vec<Facts>, meter: &Meter) -> Result<()> {
        for facts in facts {
            if let Facts::Nimbers {
                misere, positions, ..
            } = facts
            {
                let PieceSearch { pool, nimbers } = &mut self.searches[usize::from(misere)];
                nimbers.import(positions, &PositionNames(&pool.rules), meter)?;
            }
        }
        Ok(())
    }

    fn proofs(&mut self) -> Option<&mut dyn SpecialProofs<Placed>> {
        Some(self)
    }
}

impl<const W: usize> SpecialProofs<Placed> for Impartial<W> {
    fn prove(
        &mut self,
        turn: Standing<Placed>,
        goals: Goals<Placed>,
        sink: &mut Sink,
        question: Question,
    ) -> Result<()> {
        let goals = self.pieces.numbered(turn.position, goals);
        if !question.convention.is_misere() {
            return self.prove_by_values(self.pieces.live(turn.position), &goals, sink, question);
        }
        let (root, symmetries) = (
            self.pieces.bare(&turn, question.convention),
            self.pieces.symmetries(),
        );
        boards::prove(root, &symmetries, &goals, self, sink, question.meter)
    }

    fn examiner(&self, turn: Standing<Placed>, convention: Convention) -> Box<dyn Examiner> {
        if convention.is_misere() {
            return self.pieces.strategy_examiner(&turn, convention);
        }
        let (board, root) = self.pieces.bare(&turn, convention);
        let grid = self.pieces.board.grid;
        let strides = grid.map(|grid| [grid.pieces_per_cell, grid.pieces_per_cell * grid.width]);
        Box::new(PositionsExaminer::new(
            BareShapes::new(board, strides),
            root.live,
            0,
        ))
    }
}

/// Under misère, where parts have no values.
impl<const W: usize> Adviser<PlacingPosition> for Impartial<W> {
    fn reply(
        &mut self,
        position: &PlacingPosition,
        _: ProofOutcome,
        meter: &Meter,
    ) -> Result<Option<Reply>, Stop> {
        let found = self.winning_move(
            Bits(position.live.0),
            Question::new(Convention::Misere, meter),
        )?;
        Ok(found.map(Reply::plain))
    }
}
