//! The line of search: the positions from the root down, and their moves that are still open.

use super::bounds::WorthBounds;
use super::order::MoveInputs;
use crate::answer::Result;
use crate::rules::{Effect, Finish, Rules, Seat, Terms};
use crate::solve::depth_first::Knowledge;

/// A position as the rules are asked about it, and as the table knows it.
///
/// The table uses the canonical image. The search keeps the position as it was played, since
/// mirroring it back and forth would blur what the move order learns.
#[derive(Debug, Clone)]
pub(super) struct SearchNode<P> {
    pub position: P,
    pub image: Option<P>,
    pub seat: Seat,
    pub hash: u64,
    /// What `result` says of it, once that has been asked.
    result: Option<Option<Finish>>,
    /// What the rules' `bounds` say of it.
    pub by_rules: WorthBounds,
}

impl<P> SearchNode<P> {
    /// As yet without its image and its hash.
    #[inline]
    pub fn new(position: P, seat: Seat) -> Self {
        Self {
            position,
            image: None,
            seat,
            hash: 0,
            result: None,
            by_rules: WorthBounds::ANY,
        }
    }

    /// The rules are asked only once.
    #[inline]
    pub fn ask_result(&mut self, rules: &mut impl Rules<Position = P>) -> Result<Option<Finish>> {
        match self.result {
            Some(finish) => Ok(finish),
            None => Ok(*self.result.insert(rules.result(&self.position, self.seat)?)),
        }
    }

    /// Asks for the bounds of a position that has no result.
    #[inline]
    pub fn ask_bounds(
        &mut self,
        rules: &mut impl Rules<Position = P>,
        terms: &Terms,
    ) -> Result<()> {
        if self.ask_result(rules)?.is_none()
            && let Some(bounds) = rules.bounds(&self.position, self.seat)?
        {
            if let Some(cause) = bounds.fault(terms.is_scored) {
                return Err(terms.refuse(cause));
            }
            self.by_rules = WorthBounds::of_rules(bounds);
        }
        Ok(())
    }

    #[inline]
    pub fn key(&self) -> &P {
        self.image.as_ref().unwrap_or(&self.position)
    }
}

#[derive(Debug)]
pub(super) struct OpenMove<P> {
    pub node: SearchNode<P>,
    pub effect: Effect,
    /// Moves are tried in order of this.
    pub effort: f32,
    pub inputs: MoveInputs,
    /// It was deferred once, since another thread was searching it.
    pub is_deferred: bool,
}

/// A position that is being searched.
#[derive(Debug)]
pub(super) struct AlphaBetaFrame<P> {
    pub node: SearchNode<P>,
    pub window: WorthBounds,
    /// What is proved so far.
    pub bounds: WorthBounds,
    /// The most that any move before the cursor may be worth.
    pub most_of_tried: i64,
    /// Its moves are from `first_move` to the end, and the one under the cursor is being tried.
    pub first_move: usize,
    pub cursor: usize,
    /// Where its moves' inputs begin in the order's stack. `None` if the rules order the moves.
    pub first_input: Option<usize>,
    /// The ids of the move that led here, and of the one before it.
    pub last_moves: [u32; 2],
    /// The nodes that its thread had expanded before it.
    pub began: u64,
    /// It has more than one move.
    pub has_choice: bool,
}

impl<P> AlphaBetaFrame<P> {
    #[inline]
    pub fn is_done(&self) -> bool {
        self.bounds.answers(self.window)
    }

    /// What is left to ask of a move.
    #[inline]
    pub fn open_window(&self) -> WorthBounds {
        WorthBounds {
            lower: self.window.lower.max(self.bounds.lower),
            upper: self.window.upper.min(self.bounds.upper),
        }
    }

    /// Records what a move is worth. That must answer the open window.
    #[inline]
    pub fn close_move(&mut self, worth: WorthBounds) {
        self.bounds.lower = self.bounds.lower.max(worth.lower);
        self.most_of_tried = self.most_of_tried.max(worth.upper);
    }

    /// The position is worth no more than its best move.
    #[inline]
    pub fn run_out_of_moves(&mut self) {
        let most = self.most_of_tried.max(self.bounds.lower);
        self.bounds.upper = self.bounds.upper.min(most);
    }
}
