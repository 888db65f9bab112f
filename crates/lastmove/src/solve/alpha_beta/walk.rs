//! One thread's alpha-beta search.

use std::hash::Hash;
use std::ops::Range;

use super::bounds::WorthBounds;
use super::line::{AlphaBetaFrame, OpenMove, SearchNode};
use super::order::{MoveContext, MoveInputs, MoveOrder};
use super::tuning;
use crate::rules::{Finish, MoveList, Rules, Seat, Terms};
use crate::solve::depth_first::{
    DepthFirstWalk, FullValuation, Knowledge, SearchContext, Visit, clear_stack,
};
use crate::solve::expansion::{self, Stop};

#[derive(Debug)]
pub(crate) struct AlphaBetaWalk<P> {
    terms: Terms,
    is_misere: bool,
    /// Whether a position is replaced by its canonical image. Otherwise only its key in the table
    /// is, which lets the move order learn from positions as they are played.
    pub(super) expands_images: bool,
    frames: Vec<AlphaBetaFrame<P>>,
    /// The open moves of all frames.
    moves: Vec<OpenMove<P>>,
    order: MoveOrder,
    full_valuation: FullValuation,
    /// The positions that this thread has found won or lost by `result`.
    decisive_ends: u64,
    /// The index of the last win in one. It is tried first, since a threat often lasts.
    last_win: usize,
    /// Scratch space.
    listed: MoveList<P>,
}

/// A position that must be searched.
struct PendingNode<P> {
    node: SearchNode<P>,
    known: Option<WorthBounds>,
    window: WorthBounds,
    last_moves: [u32; 2],
}

impl<P: Clone + Eq + Hash> AlphaBetaWalk<P> {
    pub(super) fn new(terms: Terms, is_misere: bool) -> Self {
        Self {
            terms,
            is_misere,
            expands_images: false,
            frames: Vec::new(),
            moves: Vec::new(),
            order: MoveOrder::default(),
            full_valuation: FullValuation::default(),
            decisive_ends: 0,
            last_win: 0,
            listed: MoveList::new(),
        }
    }

    /// Puts a position on the line, with those of its moves that the table does not settle.
    fn enter_node<R: Rules<Position = P>>(
        &mut self,
        pending: PendingNode<P>,
        context: &mut SearchContext<R, WorthBounds>,
    ) -> Result<(), Stop> {
        if self.terms.is_scored {
            pending.window.check_range()?;
            self.full_valuation
                .count_visit(pending.known.is_some(), tuning::POSITIONS_PER_REPEAT);
        }
        let mut frame = AlphaBetaFrame {
            node: pending.node,
            window: if self.full_valuation.is_on {
                WorthBounds::ANY
            } else {
                pending.window
            },
            bounds: pending.known.unwrap_or(WorthBounds::ANY),
            most_of_tried: WorthBounds::ANY.lower,
            first_move: self.moves.len(),
            cursor: self.moves.len(),
            first_input: None,
            last_moves: pending.last_moves,
            began: context.nodes,
            has_choice: false,
        };
        let finish = frame.node.ask_result(context.rules)?;
        let node = &frame.node;
        frame.bounds.merge(node.by_rules);
        if frame.is_done() {
            self.frames.push(frame);
            return Ok(());
        }
        context.expand(&node.position, node.seat, finish, &mut self.listed)?;
        frame.has_choice = self.listed.len() > 1;
        if self.listed.is_empty() {
            frame.bounds = WorthBounds::at_end(finish, self.terms.is_scored, self.is_misere);
            self.decisive_ends += u64::from(matches!(finish, Some(Finish::Win | Finish::Loss)));
        } else {
            context.table.prefetch_slot(frame.node.hash);
            self.list_moves(&mut frame, context)?;
            self.sift_moves(&mut frame, context)?;
        }
        self.frames.push(frame);
        Ok(())
    }

    #[inline]
    fn uses_bounds(&self) -> bool {
        self.terms.has_bounds && !self.is_misere
    }

    /// Adds the listed moves that the rules' bounds leave open. All slots are prefetched before
    /// any is read, so the waits overlap.
    #[inline]
    fn list_moves<R: Rules<Position = P>>(
        &mut self,
        frame: &mut AlphaBetaFrame<P>,
        context: &mut SearchContext<R, WorthBounds>,
    ) -> Result<(), Stop> {
        let (first, seat, uses_bounds) = (self.moves.len(), frame.node.seat, self.uses_bounds());
        let (details, positions) = self.listed.drain();
        for (detail, position) in details.zip(positions) {
            let mut effect = detail.effect;
            if self.terms.is_scored {
                expansion::points(effect)?;
            }
            if self.is_misere {
                effect.points = -effect.points;
            }
            let seat = if effect.again {
                seat
            } else {
                self.terms.opposite(seat)
            };
            let mut node = SearchNode::new(position, seat);
            if uses_bounds {
                node.ask_bounds(context.rules, &self.terms)?;
                let worth = node.by_rules.before(effect);
                if worth.answers(frame.open_window()) {
                    frame.close_move(worth);
                    if frame.is_done() {
                        self.moves.truncate(first);
                        break;
                    }
                    continue;
                }
            }
            node.image = context.rules.canonical(&node.position)?;
            if let Some(image) = node.image.take_if(|_| self.expands_images) {
                node = SearchNode::new(image, seat);
            }
            node.hash = context.table.prefetch_tags(node.key(), seat);
            self.moves.push(OpenMove {
                node,
                effect,
                effort: 0.0,
                inputs: MoveInputs::default(),
                is_deferred: false,
            });
        }
        for next in &self.moves[first..] {
            context.table.prefetch_match(next.node.hash);
        }
        Ok(())
    }

    /// Leaves on the stack only the moves that need a search, the most promising first.
    #[inline]
    fn sift_moves<R: Rules<Position = P>>(
        &mut self,
        frame: &mut AlphaBetaFrame<P>,
        context: &mut SearchContext<R, WorthBounds>,
    ) -> Result<(), Stop> {
        let open = self.close_known_moves(frame, context);
        if frame.is_done() {
            return Ok(());
        }
        let has_win = self.decisive_ends * tuning::POSITIONS_PER_DECISIVE_END > context.nodes
            && self.put_win_in_one_first(open.clone(), context.rules)?;
        // A full valuation searches every move, so their order makes no difference to it.
        if !has_win && !self.full_valuation.is_on {
            self.sort_moves(frame, open.clone(), context.rules)?;
        }
        // The closed moves have stayed until now, since the order compares all moves of a position.
        self.moves.truncate(open.end);
        Ok(())
    }

    /// Looks each move up in the table, and closes it if that answers the window (an enhanced
    /// transposition cutoff). Puts the other moves first, and returns where they stand.
    #[inline]
    fn close_known_moves<R: Rules<Position = P>>(
        &mut self,
        frame: &mut AlphaBetaFrame<P>,
        context: &mut SearchContext<R, WorthBounds>,
    ) -> Range<usize> {
        let mut open = frame.first_move..frame.first_move;
        for index in frame.first_move..self.moves.len() {
            let OpenMove { node, effect, .. } = &self.moves[index];
            let known = context.table.get_hashed(node.key(), node.seat, node.hash);
            let worth = known.map(|known| known.before(*effect));
            let Some(worth) = worth.filter(|worth| worth.answers(frame.open_window())) else {
                self.moves.swap(open.end, index);
                open.end += 1;
                continue;
            };
            frame.close_move(worth);
            if frame.is_done() {
                if self.order.is_in_use() {
                    let inputs = self.describe_move(frame, index);
                    self.order.learn_cutoff(&inputs, self.frames.len());
                }
                break;
            }
        }
        open
    }

    /// Returns whether one of these moves wins at once. The learned order cannot see that, and
    /// asking the rules costs less than searching other moves first.
    fn put_win_in_one_first(
        &mut self,
        open: Range<usize>,
        rules: &mut impl Rules<Position = P>,
    ) -> Result<bool, Stop> {
        let moves = &mut self.moves[open];
        let first = self.last_win.min(moves.len());
        for index in (first..moves.len()).chain(0..first) {
            let OpenMove { node, effect, .. } = &mut moves[index];
            let winning_end = if effect.again == self.is_misere {
                Finish::Loss
            } else {
                Finish::Win
            };
            if node.ask_result(rules)? == Some(winning_end) {
                self.last_win = index;
                moves.swap(0, index);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Sorts these moves by the rules' `effort` or `evaluate`, or else by the learned order.
    #[inline]
    fn sort_moves(
        &mut self,
        frame: &mut AlphaBetaFrame<P>,
        open: Range<usize>,
        rules: &mut impl Rules<Position = P>,
    ) -> Result<(), Stop> {
        // A built-in board's guesses are about normal play, and mislead under misère.
        let uses_guesses = !(self.is_misere && self.terms.is_built_in);
        for index in open.clone() {
            let node = &self.moves[index].node;
            if let Some(effort) = rules.effort(&node.position, node.seat)? {
                self.moves[index].effort = effort as f32;
            } else if uses_guesses && let Some(value) = rules.evaluate(&node.position, node.seat)? {
                let effect = self.moves[index].effect;
                let is_makers = effect.again != self.is_misere;
                let gain = effect.points as f64 + if is_makers { value } else { -value };
                self.moves[index].effort = -gain as f32;
            } else {
                let inputs = self.describe_move(frame, index);
                self.moves[index].effort = -self.order.log_odds(&inputs);
                self.moves[index].inputs = inputs;
            }
        }
        self.moves[open].sort_by(|a, b| a.effort.total_cmp(&b.effort));
        Ok(())
    }

    /// What the learned order needs to know of a move. Its frame is not on the line yet.
    #[inline]
    fn describe_move(&mut self, frame: &mut AlphaBetaFrame<P>, index: usize) -> MoveInputs {
        let moves = &self.moves[frame.first_move..];
        if frame.first_input.is_none() {
            frame.first_input = Some(self.order.input_stack.len());
            let nexts = moves.iter().map(|next| &next.node.position);
            self.order.begin_position(&frame.node.position, nexts);
        }
        let around = MoveContext {
            seat: frame.node.seat,
            depth: self.frames.len(),
            last_moves: frame.last_moves,
            moves: moves.len(),
        };
        let OpenMove { node, effect, .. } = &self.moves[index];
        self.order.describe(&node.position, *effect, around)
    }

    /// Works on the top frame as far as the table allows.
    #[inline]
    fn advance<R: Rules<Position = P>>(
        &mut self,
        context: &mut SearchContext<R, WorthBounds>,
    ) -> Option<PendingNode<P>> {
        loop {
            let frame = self.frames.last_mut().filter(|frame| !frame.is_done())?;
            let Some(next) = self.moves.get_mut(frame.cursor) else {
                frame.run_out_of_moves();
                return None;
            };
            let node = &next.node;
            let window = frame.open_window().after(next.effect);
            let known = context.table.get_hashed(node.key(), node.seat, node.hash);
            if let Some(known) = known.filter(|known| known.answers(window)) {
                self.close_move(known);
            } else if context.busy.is_busy(node.hash)
                && !next.is_deferred
                && frame.cursor > frame.first_move
            {
                next.is_deferred = true;
                self.moves[frame.cursor..].rotate_left(1);
            } else {
                return Some(PendingNode {
                    node: node.clone(),
                    known,
                    window,
                    last_moves: [next.inputs.move_id, frame.last_moves[0]],
                });
            }
        }
    }

    /// Closes the move under the cursor, given the bounds of the position after it.
    #[inline]
    fn close_move(&mut self, bounds: WorthBounds) {
        let depth = self.frames.len() - 1;
        let frame = &mut self.frames[depth];
        let next = &self.moves[frame.cursor];
        frame.close_move(bounds.before(next.effect));
        if frame.first_input.is_some() && frame.is_done() {
            for tried in &self.moves[frame.first_move..frame.cursor] {
                self.order.learn_no_cutoff(&tried.inputs);
            }
            self.order.learn_cutoff(&next.inputs, depth);
        }
        frame.cursor += 1;
    }

    #[inline]
    fn pop(&mut self) -> AlphaBetaFrame<P> {
        let frame = self.frames.pop().expect("a position was entered");
        self.moves.truncate(frame.first_move);
        if let Some(first_input) = frame.first_input {
            self.order.input_stack.truncate(first_input);
        }
        frame
    }
}

impl<P: Clone + Eq + Hash + Send> DepthFirstWalk<P> for AlphaBetaWalk<P> {
    type Knowledge = WorthBounds;

    fn fork(&self) -> Option<Self> {
        let mut order = self.order.clone();
        order.input_stack.clear();
        Some(Self {
            order,
            full_valuation: self.full_valuation.clone(),
            expands_images: self.expands_images,
            ..Self::new(self.terms.clone(), self.is_misere)
        })
    }

    fn enter<R: Rules<Position = P>>(
        &mut self,
        root: Visit<P, WorthBounds>,
        context: &mut SearchContext<R, WorthBounds>,
    ) -> Result<(), Stop> {
        let mut pending = PendingNode {
            known: root.known,
            node: SearchNode::new(root.position, root.seat),
            window: root.question,
            last_moves: [0; 2],
        };
        pending.node.hash = root.hash;
        if self.uses_bounds() {
            pending.node.ask_bounds(context.rules, &self.terms)?;
        }
        self.enter_node(pending, context)
    }

    #[inline]
    fn step<R: Rules<Position = P>>(
        &mut self,
        context: &mut SearchContext<R, WorthBounds>,
    ) -> Result<Option<WorthBounds>, Stop> {
        if let Some(pending) = self.advance(context) {
            self.enter_node(pending, context)?;
            return Ok(None);
        }
        let frame = self.pop();
        let (node, bounds) = (frame.node, frame.bounds);
        if self.terms.is_scored {
            bounds.check_range()?;
        }
        // A forced move is quickly followed again, and so is the end of play. But where play may
        // go round, a winner needs the entry to tell the way to the end.
        let needs_entry = frame.has_choice
            || !self.terms.always_ends
            || self.frames.len() <= 1
            || self
                .frames
                .len()
                .is_multiple_of(tuning::LONGEST_FORCED_LINE);
        if needs_entry {
            let key = node.image.unwrap_or(node.position);
            context.store(key, node.seat, node.hash, bounds, frame.began);
        }
        if self.frames.is_empty() {
            return Ok(Some(bounds));
        }
        self.close_move(bounds);
        Ok(None)
    }

    #[inline]
    fn depth(&self) -> usize {
        self.frames.len()
    }

    fn key_at(&self, depth: usize) -> (&P, Seat) {
        let node = &self.frames[depth].node;
        (node.key(), node.seat)
    }

    fn adopt(&mut self, depth: usize, bounds: WorthBounds) {
        if bounds.answers(self.frames[depth].window) {
            while self.frames.len() > depth + 1 {
                self.pop();
            }
            self.frames[depth].bounds.merge(bounds);
        }
    }

    fn clear(&mut self) {
        clear_stack(&mut self.frames);
        clear_stack(&mut self.moves);
        clear_stack(&mut self.order.input_stack);
    }

    /// An estimate, which takes every position to own as much as the last.
    #[inline]
    fn bytes(&self, rules: &impl Rules<Position = P>) -> usize {
        let last = self.frames.last();
        let owned_by_each = last.map_or(0, |frame| 2 * rules.heap_bytes(&frame.node.position));
        size_of_val(&self.frames[..])
            + size_of_val(&self.moves[..])
            + size_of_val(&self.order.input_stack[..])
            + owned_by_each * (self.frames.len() + self.moves.len())
    }
}
