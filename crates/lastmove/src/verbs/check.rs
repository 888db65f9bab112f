//! The `check` verb: hands a proof and the bare game to the checker, and believes only that.

use std::io::{BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;
use lastmove_check::examiner::{self, CheckBudget, Examiner};
use lastmove_check::format::{self, At, ProofPart};
use lastmove_check::verdict::{self, ExaminerSource, MatchTerms};

use super::prove::provable;
use crate::answer::{Convention, Error, Outcome, Result, Stopped};
use crate::arena::{Question, Scope};
use crate::prove::claim::{from_fault, to_fault};
use crate::question::{Budget, Meter, Next};
use crate::solver::Solver;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const BUFFER_BYTES: usize = 1 << 16;

/// What a proof establishes.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// For the player about to move. It is `Unknown` only if the budget ran out.
    pub outcome: Outcome,
    /// If the proof covers every move, their outcomes. In a chain or on a graph with one token, they
    /// are in the order of [`Solver::legal_moves`].
    pub moves: Option<Vec<Outcome>>,
    /// How many steps the proof has.
    pub steps: usize,
    /// Why checking stopped, if it did.
    pub stopped: Option<Stopped>,
}

impl Solver {
    /// Checks a proof, plain or gzipped, against the bare rules of this game at this position.
    /// Nothing that the solver has found plays a part. A proof that does not hold, for whatever
    /// reason, is refused with [`Error::Proof`].
    pub fn check(&mut self, proof: impl Read, budget: &Budget) -> Result<Checked> {
        let mut proof = BufReader::with_capacity(BUFFER_BYTES, proof);
        let is_gzipped = proof
            .fill_buf()
            .is_ok_and(|start| start.starts_with(&GZIP_MAGIC));
        let proof: Box<dyn BufRead> = if is_gzipped {
            let plain = MultiGzDecoder::new(proof);
            Box::new(BufReader::with_capacity(BUFFER_BYTES, plain))
        } else {
            Box::new(proof)
        };
        self.metered(budget, |solver, meter| {
            let history = solver.history.clone();
            let checked = solver.check_within(proof, &history, meter);
            solver.revisit(&history)?;
            match checked {
                Err(Error::Budget(_)) => Ok(Checked {
                    outcome: Outcome::Unknown,
                    moves: None,
                    steps: 0,
                    stopped: Some(meter.stopped()),
                }),
                checked => checked,
            }
        })
    }

    fn check_within(
        &mut self,
        proof: impl BufRead,
        history: &[String],
        meter: &Meter,
    ) -> Result<Checked> {
        if self.rounds > 1 {
            self.go_back_to(0);
            if !self.is_known_to_end(Scope::Position, meter)? {
                return Err(from_fault(examiner::CheckFault::Stopped));
            }
        }
        let terms = MatchTerms {
            misere: self.convention.is_misere(),
            rounds: self.rounds,
            next: match self.next {
                Next::Loser => verdict::NextStarter::Loser,
                Next::Winner => verdict::NextStarter::Winner,
                Next::Alternate => verdict::NextStarter::Alternate,
            },
            played: history.len(),
        };
        let allows = |bytes| meter.allows_memory(bytes) && !meter.is_spent();
        let mut game = CheckedGame {
            solver: self,
            history,
            meter,
        };
        let found = verdict::check(proof, &mut game, terms, &CheckBudget::new(&allows))
            .map_err(from_fault)?;
        Ok(Checked {
            outcome: outcome_of(found.outcome),
            moves: found
                .moves
                .map(|moves| moves.into_iter().map(outcome_of).collect()),
            steps: found.steps,
            stopped: None,
        })
    }
}

fn outcome_of(outcome: format::ProofOutcome) -> Outcome {
    match outcome {
        format::ProofOutcome::Win => Outcome::Win,
        format::ProofOutcome::Draw => Outcome::Draw,
        format::ProofOutcome::Loss => Outcome::Loss,
    }
}

struct CheckedGame<'a> {
    solver: &'a mut Solver,
    history: &'a [String],
    meter: &'a Meter,
}

impl ExaminerSource for CheckedGame<'_> {
    fn examiner(&mut self, part: ProofPart) -> examiner::Result<Box<dyn Examiner + '_>> {
        let history = match part.at {
            At::Here => self.history,
            At::Start => &[],
        };
        self.solver.revisit(history).map_err(to_fault)?;
        let question = Question::new(Convention::misere_if(part.misere), self.meter);
        let game = match &mut self.solver.listed_game {
            Some(listed) if part.at == At::Start => listed,
            _ => &mut self.solver.arena,
        };
        provable(game)
            .and_then(|game| game.examiner(question))
            .map_err(to_fault)
    }
}
