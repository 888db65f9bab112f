//! A strategy on a board, checked from its first position on.
//!
//! A goal opens a position, in which the opponent of the strategy's owner is to move. Each later step is
//! about the position that was opened last, closes it, and may open others. A position is opened only
//! once. Every move uses up a cell or a piece, so no step can rest on itself.

use std::collections::HashSet;
use std::hash::Hash;

use crate::examiner::{
    CheckBudget, Examiner, Finding, ProofScope, Result, out_of_place, refute, require,
};
use crate::format::{ProofOutcome, ProofStep};

const MOST_SYMMETRIES: usize = 1024;

/// A board under one convention. Players take turns, and a move is a number.
pub trait BareBoard {
    type Position: Copy + Eq + Hash;

    /// How the game has ended for the player to move, if it has.
    fn result(&self, position: &Self::Position) -> Option<ProofOutcome>;

    /// In ascending order, of a game that goes on.
    fn moves(&self, position: &Self::Position) -> Vec<usize>;

    fn after(&self, position: &Self::Position, chosen: usize) -> Self::Position;

    /// The moves but for those that the opponent can answer by winning at once.
    fn serious_moves(&self, position: &Self::Position) -> Vec<usize> {
        self.moves(position)
    }

    /// Positions with the same key are the same game.
    fn key(&self, position: &Self::Position) -> Self::Position {
        *position
    }

    /// The position in which the player who has just moved has a further stone, where that cannot hurt.
    fn with_gift(&self, _position: &Self::Position, _cell: usize) -> Result<Self::Position> {
        refute("a further stone could hurt its owner in this game")
    }

    /// Refutes the proof unless this is a symmetry of the board.
    fn check_symmetry(&self, images: &[usize]) -> Result<()>;

    fn image(&self, position: &Self::Position, images: &[usize]) -> Self::Position;

    /// The least that a step of this game's own kind gives the player who is not to move.
    fn least_by(
        &mut self,
        _position: &Self::Position,
        _step: &ProofStep,
        _symmetries: &[Vec<usize>],
        _budget: &CheckBudget,
    ) -> Result<ProofOutcome> {
        out_of_place()
    }
}

pub fn require_permutation(images: &[usize], len: usize) -> Result<()> {
    let mut sorted = images.to_vec();
    sorted.sort_unstable();
    require!(
        sorted.into_iter().eq(0..len),
        "it is no permutation of the board"
    );
    Ok(())
}

pub fn symmetry_numbered(symmetries: &[Vec<usize>], number: usize) -> Result<&[usize]> {
    match symmetries.get(number.wrapping_sub(1)) {
        Some(images) => Ok(images),
        None => refute(format!("there is no symmetry {number}")),
    }
}

pub struct StrategyExaminer<B: BareBoard> {
    pub board: B,
    root: B::Position,
    symmetries: Vec<Vec<usize>>,
    goals: Vec<(Vec<usize>, ProofOutcome)>,
    open: Vec<B::Position>,
    /// The keys of all that have been opened, by what the goal was.
    opened: [HashSet<B::Position>; 3],
}

impl<B: BareBoard> StrategyExaminer<B> {
    pub fn new(board: B, root: B::Position) -> Self {
        Self {
            board,
            root,
            symmetries: Vec::new(),
            goals: Vec::new(),
            open: Vec::new(),
            opened: Default::default(),
        }
    }

    /// The position that the next step is about.
    pub fn next_open(&self) -> Option<B::Position> {
        self.open.last().copied()
    }

    /// Whether a step is about this position already, or will be.
    pub fn has_opened(&self, position: &B::Position) -> bool {
        self.opened[self.least() as usize].contains(&self.board.key(position))
    }

    fn least(&self) -> ProofOutcome {
        self.goals.last().map_or(ProofOutcome::Win, |goal| goal.1)
    }

    /// Opens a position, unless the game is over there.
    fn need(&mut self, position: B::Position, budget: &CheckBudget) -> Result<()> {
        let least = self.least();
        if let Some(result) = self.board.result(&position) {
            require!(
                result.for_opponent() >= least,
                "the game ends worse than the goal says"
            );
        } else if self.opened[least as usize].insert(self.board.key(&position)) {
            budget.hold(3 * size_of::<B::Position>());
            self.open.push(position);
        }
        Ok(())
    }

    fn legal_after(&self, position: &B::Position, chosen: usize) -> Result<B::Position> {
        let goes_on = self.board.result(position).is_none();
        require!(
            goes_on && self.board.moves(position).contains(&chosen),
            "the move {chosen} is not legal"
        );
        Ok(self.board.after(position, chosen))
    }

    fn begin_goal(
        &mut self,
        after: Vec<usize>,
        least: ProofOutcome,
        budget: &CheckBudget,
    ) -> Result<()> {
        require!(self.open.is_empty(), "the last goal is not reached yet");
        require!(after.len() <= 2, "a goal follows two moves at most");
        let mut position = self.root;
        for &chosen in &after {
            position = self.legal_after(&position, chosen)?;
        }
        budget.hold(64);
        self.goals.push((after, least));
        self.need(position, budget)
    }

    fn check_answers(
        &mut self,
        position: &B::Position,
        answers: &[Vec<usize>],
        budget: &CheckBudget,
    ) -> Result<()> {
        let mut unanswered = self.board.serious_moves(position);
        for answer in answers {
            let &[chosen, reply, ref rest @ ..] = &answer[..] else {
                return refute("an answer has a move and a reply");
            };
            let (&symmetry, gifts) = rest.split_first().unwrap_or((&0, &[]));
            let mut next = self.legal_after(position, chosen)?;
            for &cell in gifts {
                next = self.board.with_gift(&next, cell)?;
            }
            next = self.legal_after(&next, reply)?;
            if symmetry > 0 {
                next = self
                    .board
                    .image(&next, symmetry_numbered(&self.symmetries, symmetry)?);
            }
            self.need(next, budget)?;
            unanswered.retain(|other| *other != chosen && !gifts.contains(other));
        }
        for chosen in unanswered {
            let result = self.board.result(&self.board.after(position, chosen));
            require!(
                result >= Some(self.least()),
                "the move {chosen} has no answer"
            );
        }
        Ok(())
    }

    /// What the goals after these moves give the player who is not to move then.
    fn least_after(&self, fits: impl Fn(&[usize]) -> bool) -> ProofOutcome {
        let goals = self.goals.iter().filter(|(after, _)| fits(after));
        goals.map(|goal| goal.1).max().unwrap_or(ProofOutcome::Loss)
    }

    /// The least and the most that a first move gives its maker.
    fn bounds_of(&self, chosen: usize) -> [ProofOutcome; 2] {
        if let Some(result) = self.board.result(&self.board.after(&self.root, chosen)) {
            return [result.for_opponent(); 2];
        }
        let opponents =
            self.least_after(|after| after.is_empty() || after.len() == 2 && after[0] == chosen);
        [
            self.least_after(|after| after == [chosen]),
            opponents.for_opponent(),
        ]
    }
}

/// Adds a symmetry to those of a proof, if it is one.
pub(super) fn declare_symmetry(
    board: &impl BareBoard,
    images: Vec<usize>,
    symmetries: &mut Vec<Vec<usize>>,
    most: usize,
) -> Result<()> {
    require!(symmetries.len() < most, "too many symmetries");
    board.check_symmetry(&images)?;
    symmetries.push(images);
    Ok(())
}

impl<B: BareBoard> Examiner for StrategyExaminer<B> {
    fn size(&self) -> usize {
        0
    }

    fn step(&mut self, step: ProofStep, _: usize, budget: &CheckBudget) -> Result<()> {
        match step {
            ProofStep::Symmetry(images) => {
                declare_symmetry(&self.board, images, &mut self.symmetries, MOST_SYMMETRIES)
            }
            ProofStep::Goal { after, least } => self.begin_goal(after, least, budget),
            step => {
                let Some(position) = self.open.pop() else {
                    return refute("no position is open for this step");
                };
                if let ProofStep::Answers(answers) = step {
                    return self.check_answers(&position, &answers, budget);
                }
                let least = self
                    .board
                    .least_by(&position, &step, &self.symmetries, budget)?;
                require!(least >= self.least(), "it gives less than the goal says");
                Ok(())
            }
        }
    }

    fn conclude(&mut self, _: ProofScope, _: &CheckBudget) -> Result<Finding> {
        require!(self.open.is_empty(), "it ends while a position is open");
        if let Some(result) = self.board.result(&self.root) {
            return Ok(Finding::of_moves(Vec::new(), result));
        }
        let moves = self.board.moves(&self.root).into_iter();
        let bounds = Vec::from_iter(moves.map(|chosen| self.bounds_of(chosen)));
        let [least, most] = [0, 1].map(|end| bounds.iter().map(|bounds| bounds[end]).max());
        let exact = |&[least, most]: &[ProofOutcome; 2]| (least == most).then_some(least);
        Ok(Finding {
            outcome: least.filter(|_| least == most),
            moves: Some(bounds.iter().map(exact).collect()),
        })
    }
}
