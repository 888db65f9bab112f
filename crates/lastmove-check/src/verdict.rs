//! Reads a proof part by part, and holds its claim against what the parts establish.

use std::io::BufRead;

use crate::examiner::{CheckBudget, Examiner, Finding, ProofScope, Result, refute, require};
use crate::format::{At, Header, ProofOutcome, ProofPart, ProofStep};
use crate::lines::ProofLines;

/// The game that a proof must be about.
pub trait ExaminerSource {
    fn examiner(&mut self, part: ProofPart) -> Result<Box<dyn Examiner + '_>>;
}

/// Who starts the next round of a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NextStarter {
    Loser,
    Winner,
    Alternate,
}

#[derive(Debug, Clone, Copy)]
pub struct MatchTerms {
    pub misere: bool,
    /// Every round of a match of several must end with a winner.
    pub rounds: u64,
    pub next: NextStarter,
    /// How many moves of the first round have been played.
    pub played: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CheckedVerdict {
    pub outcome: ProofOutcome,
    /// The outcome of each legal move, if the proof claims to cover them.
    pub moves: Option<Vec<ProofOutcome>>,
    pub steps: usize,
}

pub fn check(
    proof: impl BufRead,
    game: &mut dyn ExaminerSource,
    terms: MatchTerms,
    budget: &CheckBudget,
) -> Result<CheckedVerdict> {
    let mut lines = ProofLines::new(proof);
    let header = lines
        .header()
        .map_err(|fault| fault.in_line(lines.number))?;
    let mut findings = MatchFindings {
        terms,
        parts: Vec::new(),
    };
    let mut next = match lines.step(0).map_err(|fault| fault.in_line(lines.number))? {
        Some(ProofStep::Part(part)) => Some(part),
        _ => return refute("the header must be followed by a part"),
    };
    let mut steps = 0;
    while let Some(part) = next {
        findings
            .admit(part)
            .map_err(|fault| fault.in_line(lines.number))?;
        let mut examiner = game.examiner(part)?;
        next = examine(&mut lines, &mut *examiner, &mut steps, budget)
            .map_err(|fault| fault.in_line(lines.number))?;
        let is_here = part.at == At::Here;
        let scope = if header.all_moves && is_here {
            ProofScope::AllMoves
        } else {
            ProofScope::Position
        };
        findings
            .parts
            .push((part, examiner.conclude(scope, budget)?));
        budget.release_all();
    }
    hold_to_claim(header, findings.of_match()?, steps)
}

/// Hands over the steps of one part. Returns the part after it.
fn examine(
    lines: &mut ProofLines<impl BufRead>,
    examiner: &mut dyn Examiner,
    steps: &mut usize,
    budget: &CheckBudget,
) -> Result<Option<ProofPart>> {
    loop {
        budget.poll()?;
        match lines.step(examiner.size())? {
            None => return Ok(None),
            Some(ProofStep::Part(part)) => return Ok(Some(part)),
            Some(step) => examiner.step(step, lines.number, budget)?,
        }
        *steps += 1;
    }
}

fn hold_to_claim(header: Header, found: Finding, steps: usize) -> Result<CheckedVerdict> {
    let claim = header.outcome.name();
    let Some(outcome) = found.outcome else {
        return refute(format!("it claims a {claim}, but its steps decide nothing"));
    };
    require!(
        outcome == header.outcome,
        "it claims a {claim}, but its steps establish a {}",
        outcome.name()
    );
    let mut moves = None;
    if header.all_moves {
        moves = found.moves.and_then(|moves| moves.into_iter().collect());
        require!(
            moves.is_some(),
            "it claims to decide every move, but does not"
        );
    }
    Ok(CheckedVerdict {
        outcome,
        moves,
        steps,
    })
}

struct MatchFindings {
    terms: MatchTerms,
    parts: Vec<(ProofPart, Finding)>,
}

/// What decides a match from within its first round.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RoundStake {
    /// Winning the round, under misère or not.
    Round {
        misere: bool,
    },
    Settled {
        starter_wins: bool,
    },
}

impl MatchFindings {
    fn admit(&self, part: ProofPart) -> Result<()> {
        let is_new = self.parts.iter().all(|(earlier, _)| *earlier != part);
        require!(is_new, "this part stands twice");
        let is_own = part.at == At::Here && part.misere == self.terms.misere;
        require!(
            is_own || self.terms.rounds > 1,
            "this part is about other rules or another position"
        );
        Ok(())
    }

    fn find(&self, at: At, misere: bool) -> Option<&Finding> {
        let is_same =
            |part: &ProofPart| part.misere == misere && (part.at == at || self.terms.played == 0);
        let mut fitting = self.parts.iter().filter(|(part, _)| is_same(part));
        // The part that is about "here" has the moves.
        let exact = fitting.clone().find(|(part, _)| part.at == at);
        exact.or(fitting.next()).map(|(_, finding)| finding)
    }

    fn of_match(&self) -> Result<Finding> {
        let MatchTerms { misere, rounds, .. } = self.terms;
        let here = |misere| self.find(At::Here, misere).cloned().unwrap_or_default();
        if rounds == 1 {
            return Ok(here(misere));
        }
        for (_, finding) in &self.parts {
            let mut outcomes = finding.moves.iter().flatten().chain([&finding.outcome]);
            let is_drawn = outcomes.any(|&outcome| outcome == Some(ProofOutcome::Draw));
            require!(!is_drawn, "a round of a match cannot be drawn");
        }
        // Whatever the proof leaves open may be either way, and must then make no difference.
        let mut stakes = Vec::new();
        for can_win in self.possibly_wins(misere) {
            for can_lose in self.possibly_wins(!misere) {
                stakes.push(self.stake(can_win, can_lose));
            }
        }
        let is_clear = stakes.iter().all(|&stake| stake == stakes[0]);
        require!(is_clear, "its steps do not decide the later rounds");
        match stakes[0] {
            RoundStake::Round { misere } => Ok(here(misere)),
            RoundStake::Settled { starter_wins } => {
                let Some((_, found)) = self.parts.iter().find(|(part, _)| part.at == At::Here)
                else {
                    return refute("no part is about this position");
                };
                let mover_started = self.terms.played.is_multiple_of(2);
                let outcome = Some(ProofOutcome::win_if(starter_wins == mover_started));
                let moves = found.moves.as_ref().map(|moves| vec![outcome; moves.len()]);
                Ok(Finding { outcome, moves })
            }
        }
    }

    /// Whether the starter wins one round: what is established, or else both answers.
    fn possibly_wins(&self, misere: bool) -> Vec<bool> {
        match self.find(At::Start, misere).and_then(|found| found.outcome) {
            Some(outcome) => vec![outcome == ProofOutcome::Win],
            None => vec![false, true],
        }
    }

    /// `can_win` and `can_lose` say what the starter of a round can force.
    fn stake(&self, can_win: bool, can_lose: bool) -> RoundStake {
        let MatchTerms { misere, rounds, .. } = self.terms;
        let before = |starter_wins_the_rest: bool| match self.terms.next {
            NextStarter::Alternate => RoundStake::Settled {
                starter_wins: !starter_wins_the_rest,
            },
            next => {
                let is_thrown = starter_wins_the_rest == (next == NextStarter::Loser);
                RoundStake::Round {
                    misere: misere != is_thrown,
                }
            }
        };
        // Each round maps one truth value to the next in the same way, so two more change nothing.
        let rounds = if rounds > 4 {
            3 + (rounds + 1) % 2
        } else {
            rounds
        };
        let mut starter_wins = can_win;
        for _ in 2..rounds {
            starter_wins = match before(starter_wins) {
                RoundStake::Settled { starter_wins } => starter_wins,
                RoundStake::Round { misere: played } if played == misere => can_win,
                RoundStake::Round { .. } => can_lose,
            };
        }
        before(starter_wins)
    }
}
