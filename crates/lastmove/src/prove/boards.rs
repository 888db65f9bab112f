//! Proves a verdict on a board by a strategy. It runs the checker beside it, which says what is open.

use lastmove_check::boards::strategy::{BareBoard, StrategyExaminer};
use lastmove_check::examiner::{CheckBudget, Examiner};
use lastmove_check::format::{ProofOutcome, ProofStep};

use super::claim::{Sink, from_fault, out_of_budget};
use crate::answer::{Outcome, Result};
use crate::question::Meter;
use crate::solve::expansion::Stop;

/// Most replies are in the table already, so each first gets too few nodes to be worth threads.
const FIRST_TRY_NODES: u64 = 512;

/// The engine may take 3/4 of the memory, and the open positions the rest.
const PROOF_SHARE: usize = 4;

pub(crate) struct Reply {
    pub chosen: usize,
    /// The cells that the opponent could be given without harm to the reply.
    pub spare: Vec<usize>,
}

impl Reply {
    pub fn plain(chosen: usize) -> Self {
        let spare = Vec::new();
        Self { chosen, spare }
    }
}

/// An engine, as it is asked about the checker's positions.
pub(crate) trait Adviser<P> {
    /// A move by which the mover gets at least so much.
    fn reply(
        &mut self,
        position: &P,
        least: ProofOutcome,
        meter: &Meter,
    ) -> Result<Option<Reply>, Stop>;

    /// A step that needs no answers, by which the player who is not to move gets at least so much.
    fn shortcut(
        &mut self,
        _position: &P,
        _least: ProofOutcome,
        _meter: &Meter,
    ) -> Result<Option<ProofStep>, Stop> {
        Ok(None)
    }

    /// Whether it pays to look for the position's images among those that are proved.
    fn may_have_twin(&self, _position: &P) -> bool {
        true
    }
}

pub(crate) struct StrategyProver<'a, 'b, B: BareBoard> {
    examiner: StrategyExaminer<B>,
    root: B::Position,
    symmetries: &'a [Vec<usize>],
    adviser: &'a mut dyn Adviser<B::Position>,
    sink: &'a mut Sink<'b>,
    budget: &'a CheckBudget<'a>,
    /// For the adviser.
    meter: Meter,
}

/// Proves the outcome of the root, or else that of each of these moves.
pub(crate) fn prove<B: BareBoard>(
    (board, root): (B, B::Position),
    symmetries: &[Vec<usize>],
    goals: &[(Option<usize>, Outcome)],
    adviser: &mut dyn Adviser<B::Position>,
    sink: &mut Sink,
    meter: &Meter,
) -> Result<()> {
    let own = meter.with_memory(meter.memory() / PROOF_SHARE);
    let allows = |bytes| own.allows_memory(bytes) && !own.is_spent();
    let mut prover = StrategyProver {
        examiner: StrategyExaminer::new(board, root),
        root,
        symmetries,
        adviser,
        sink,
        budget: &CheckBudget::new(&allows),
        meter: meter.without(own.memory()),
    };
    for images in symmetries {
        prover.write(ProofStep::Symmetry(images.clone()))?;
    }
    for &(chosen, outcome) in goals {
        let outcome = outcome.for_opponent_if(chosen.is_some());
        prover.prove_after(Vec::from_iter(chosen), outcome)?;
    }
    Ok(())
}

impl<B: BareBoard> StrategyProver<'_, '_, B> {
    fn write(&mut self, step: ProofStep) -> Result<()> {
        self.sink.step(&step)?;
        self.budget.poll().map_err(from_fault)?;
        self.examiner.step(step, 0, self.budget).map_err(from_fault)
    }

    /// Proves the outcome for the player to move after these moves.
    fn prove_after(&mut self, mut after: Vec<usize>, outcome: Outcome) -> Result<()> {
        let board = &self.examiner.board;
        let position = (after.iter()).fold(self.root, |position, &chosen| {
            board.after(&position, chosen)
        });
        if board.result(&position).is_some() {
            return Ok(());
        }
        let least = match outcome {
            Outcome::Draw => ProofOutcome::Draw,
            _ => ProofOutcome::Win,
        };
        if outcome != Outcome::Win {
            self.reach(after.clone(), least)?;
        }
        if outcome != Outcome::Loss {
            after.push(self.reply(&position, least)?.chosen);
            self.reach(after, least)?;
        }
        Ok(())
    }

    fn reach(&mut self, after: Vec<usize>, least: ProofOutcome) -> Result<()> {
        self.write(ProofStep::Goal { after, least })?;
        while let Some(position) = self.examiner.next_open() {
            let step = match self.adviser.shortcut(&position, least, &self.meter)? {
                Some(step) => step,
                None => ProofStep::Answers(self.answers(&position, least)?),
            };
            self.write(step)?;
        }
        Ok(())
    }

    fn reply(&mut self, position: &B::Position, least: ProofOutcome) -> Result<Reply> {
        let found =
            match self
                .adviser
                .reply(position, least, &self.meter.with_nodes(FIRST_TRY_NODES))
            {
                Err(Stop::Budget) => self.adviser.reply(position, least, &self.meter),
                found => found,
            };
        found?.ok_or_else(out_of_budget)
    }

    fn answers(&mut self, position: &B::Position, least: ProofOutcome) -> Result<Vec<Vec<usize>>> {
        let mut unanswered = self.examiner.board.serious_moves(position);
        let mut answers = Vec::new();
        while let Some(chosen) = unanswered.pop() {
            let mut next = self.examiner.board.after(position, chosen);
            if self.examiner.board.result(&next).is_some() {
                continue;
            }
            let reply = self.reply(&next, least)?;
            let board = &self.examiner.board;
            for &cell in &reply.spare {
                next = board.with_gift(&next, cell).map_err(from_fault)?;
            }
            unanswered.retain(|other| !reply.spare.contains(other));
            let twin = self.twin(&board.after(&next, reply.chosen));
            let mut answer = vec![chosen, reply.chosen];
            if twin > 0 || !reply.spare.is_empty() {
                answer.push(twin);
                answer.extend(reply.spare);
            }
            answers.push(answer);
        }
        Ok(answers)
    }

    /// The number of a symmetry that takes a new position to one that is proved, or else 0.
    fn twin(&self, position: &B::Position) -> usize {
        let examiner = &self.examiner;
        if !self.adviser.may_have_twin(position) || examiner.has_opened(position) {
            return 0;
        }
        let is_known =
            |images: &Vec<usize>| examiner.has_opened(&examiner.board.image(position, images));
        self.symmetries
            .iter()
            .position(is_known)
            .map_or(0, |index| index + 1)
    }
}
