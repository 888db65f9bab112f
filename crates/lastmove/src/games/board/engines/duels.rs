//! The specialist of a game whose engine answers duels: a line game, or Hex.

use hashbrown::HashMap;
use lastmove_check::boards::strategy::{BareBoard, StrategyExaminer};
use lastmove_check::examiner::Examiner;
use lastmove_check::format::{ProofOutcome, ProofStep};

use crate::answer::{Convention, Outcome, Result};
use crate::arena::Question;
use crate::collections::cells::Cells;
use crate::games::board::bitboard::Stones;
use crate::games::custom::specialist::{Goals, SpecialProofs, Specialist, Standing};
use crate::prove::boards::{self, Adviser, Reply};
use crate::prove::claim::Sink;
use crate::question::Meter;
use crate::saved::{Facts, Selection};
use crate::solve::duel::{Duel, DuelEngine, Refutation};
use crate::solve::expansion::Stop;

/// So many answers are remembered, for the questions that follow them.
const MOST_ANSWERS: usize = 1 << 12;

/// With more symmetries than this, a proof looks for the images only of positions with a few stones.
const FEW_SYMMETRIES: usize = 8;
const FEW_STONES: u32 = 8;

/// The stones of players 1 and 2, and who is to move.
pub(crate) type Turn = (Stones, usize);

pub(crate) trait Duels: Send + 'static {
    type Bare: BareBoard + 'static;

    fn engine(&self) -> Box<dyn DuelEngine>;
    fn all(&self) -> u128;
    fn symmetries(&self) -> Vec<Vec<usize>>;
    fn has_gravity(&self) -> bool;

    /// The outcome for the mover, if the game is over.
    fn result(&self, turn: Turn) -> Option<Outcome>;

    /// The duel in which the mover gets their way just if they win, or else just if they do not lose.
    fn duel(&self, turn: Turn, needs_win: bool) -> Duel;

    /// The outcome of a position that the mover does not win, if that needs no search.
    fn outcome_without_win(&self, turn: Turn) -> Option<Outcome>;

    fn bare(&self, turn: Turn) -> (Self::Bare, <Self::Bare as BareBoard>::Position);
    fn turn_of(position: &<Self::Bare as BareBoard>::Position) -> Turn;
}

pub(crate) struct DuelSpecialist<D> {
    duels: D,
    engine: Box<dyn DuelEngine>,
    /// Each with a cell that keeps it, unless it is a loss.
    answers: HashMap<Turn, (Outcome, u128)>,
    has_many_symmetries: bool,
}

fn turn_of(turn: &Standing<Stones>) -> Turn {
    (*turn.position, turn.seat.index())
}

fn after((mut stones, mover): Turn, cell: u128) -> Stones {
    stones[mover] |= cell;
    stones
}

impl<D: Duels> DuelSpecialist<D> {
    pub fn new(duels: D) -> Self {
        Self {
            engine: duels.engine(),
            answers: HashMap::new(),
            has_many_symmetries: duels.symmetries().len() > FEW_SYMMETRIES,
            duels,
        }
    }

    fn empty(&self, (stones, _): Turn) -> u128 {
        self.duels.all() & !(stones[0] | stones[1])
    }

    fn answer(&mut self, turn: Turn, meter: &Meter) -> Result<(Outcome, u128), Stop> {
        if let Some(outcome) = self.duels.result(turn) {
            return Ok((outcome, 0));
        }
        if self.answers.len() >= MOST_ANSWERS {
            self.answers.clear();
        }
        // An unknown outcome here says that the mover does not win.
        let mut answer = match self.answers.get(&turn) {
            Some(&known) => known,
            None => match self.engine.good_move(self.duels.duel(turn, true), meter)? {
                Some(found) => (Outcome::Win, found.cell),
                None => {
                    let outcome = self.duels.outcome_without_win(turn);
                    (
                        outcome.unwrap_or(Outcome::Unknown),
                        self.empty(turn).lowest(),
                    )
                }
            },
        };
        self.answers.insert(turn, answer);
        if answer.0 == Outcome::Unknown {
            let found = self.engine.good_move(self.duels.duel(turn, false), meter)?;
            answer = found.map_or((Outcome::Loss, 0), |found| (Outcome::Draw, found.cell));
            self.answers.insert(turn, answer);
        }
        Ok(answer)
    }
}

impl<D: Duels> Specialist<Stones> for DuelSpecialist<D> {
    /// Under misère an extra stone can hurt, and a threat is none.
    fn serves(&self, convention: Convention) -> bool {
        !convention.is_misere()
    }

    fn outcome(&mut self, turn: Standing<Stones>, question: Question) -> Result<Outcome, Stop> {
        Ok(self.answer(turn_of(&turn), question.meter)?.0)
    }

    fn good_move(
        &mut self,
        turn: Standing<Stones>,
        question: Question,
    ) -> Result<Option<Stones>, Stop> {
        let (outcome, cell) = self.answer(turn_of(&turn), question.meter)?;
        Ok((outcome != Outcome::Loss && cell != 0).then(|| after(turn_of(&turn), cell)))
    }

    fn counts_plies(&self, convention: Convention) -> bool {
        self.serves(convention) && self.duels.has_gravity()
    }

    fn length(
        &mut self,
        turn: Standing<Stones>,
        outcome: Outcome,
        meter: &Meter,
    ) -> Result<Option<(u64, Stones)>, Stop> {
        let turn = turn_of(&turn);
        let found = self
            .engine
            .length(self.duels.duel(turn, outcome == Outcome::Win), meter)?;
        Ok(found.map(|(plies, cell)| (plies.into(), after(turn, cell))))
    }

    fn bytes(&self) -> usize {
        self.engine.bytes()
    }

    fn export(&mut self, selection: Selection) -> Vec<Facts> {
        vec![self.engine.table().export(selection, Convention::Normal)]
    }

    fn import(&mut self, facts: Vec<Facts>, meter: &Meter) -> Result<()> {
        self.engine
            .table()
            .import(&facts, Convention::Normal, meter);
        Ok(())
    }

    fn proofs(&mut self) -> Option<&mut dyn SpecialProofs<Stones>> {
        Some(self)
    }
}

impl<D: Duels> SpecialProofs<Stones> for DuelSpecialist<D> {
    fn prove(
        &mut self,
        turn: Standing<Stones>,
        goals: Goals<Stones>,
        sink: &mut Sink,
        question: Question,
    ) -> Result<()> {
        let (stones, mover) = turn_of(&turn);
        let of_move = |&(next, outcome): &(&Stones, Outcome)| {
            (Some((next[mover] ^ stones[mover]).first()), outcome)
        };
        let goals = match goals {
            Goals::Position(outcome) => vec![(None, outcome)],
            Goals::Moves(moves) => moves.iter().map(of_move).collect(),
        };
        let (root, symmetries) = (self.duels.bare((stones, mover)), self.duels.symmetries());
        boards::prove(root, &symmetries, &goals, self, sink, question.meter)
    }

    fn examiner(&self, turn: Standing<Stones>, _: Convention) -> Box<dyn Examiner> {
        let (board, root) = self.duels.bare(turn_of(&turn));
        Box::new(StrategyExaminer::new(board, root))
    }
}

impl<D: Duels> Adviser<<D::Bare as BareBoard>::Position> for DuelSpecialist<D> {
    fn reply(
        &mut self,
        position: &<D::Bare as BareBoard>::Position,
        least: ProofOutcome,
        meter: &Meter,
    ) -> Result<Option<Reply>, Stop> {
        let turn = D::turn_of(position);
        let duel = self.duels.duel(turn, least == ProofOutcome::Win);
        Ok(self.engine.good_move(duel, meter)?.map(|found| Reply {
            chosen: found.cell.first(),
            spare: (self.empty(turn) & !(found.zone | found.cell))
                .numbers()
                .collect(),
        }))
    }

    fn shortcut(
        &mut self,
        position: &<D::Bare as BareBoard>::Position,
        least: ProofOutcome,
        _: &Meter,
    ) -> Result<Option<ProofStep>, Stop> {
        let duel = self
            .duels
            .duel(D::turn_of(position), least != ProofOutcome::Win);
        let ends = |pair: u128| [pair.first(), pair.without_lowest().first()];
        Ok(self.engine.refutation(duel).map(|found| match found {
            Refutation::FollowUp(ends) => ProofStep::FollowUp(ends.numbers().collect()),
            Refutation::Pairing(pairs) => ProofStep::Pairing(pairs.into_iter().map(ends).collect()),
        }))
    }

    fn may_have_twin(&self, position: &<D::Bare as BareBoard>::Position) -> bool {
        let (stones, _) = D::turn_of(position);
        !self.has_many_symmetries || (stones[0] | stones[1]).count() <= FEW_STONES
    }
}
