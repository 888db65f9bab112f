//! One thread's search of one opening.
//!
//! It is depth first, since only a finished position gives a box. But a move is set aside once its
//! work, divided by its chance to win, is well past that of the next best. It is this recursion,
//! on a stack of its own:
//!
//! ```text
//! search(position):
//!     enter    make a box if some move leads to a known loss; else list the moves
//!     choose   until the allotted work is used, search the most promising move for a while;
//!              make a box if it wins, or if no move is left
//! ```

use std::sync::MutexGuard;

use super::journal::{EntryId, Journal};
use super::signature::Signature;
use super::stack::{BoxFrame, BoxLine, BoxMove, MoveEvidence, SharedTables};
use super::table::{BoxRef, BoxTable};
use super::tuning;

/// How the search of an opening ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TurnResult {
    /// The entry means something only where there is a journal.
    Proved {
        mover_wins: bool,
        entry: EntryId,
    },
    OutOfWork,
}

impl TurnResult {
    fn of_box<const W: usize>(found: BoxRef, table: &BoxTable<W>) -> Self {
        Self::Proved {
            mover_wins: found.mover_wins(),
            entry: table.entry_of(found),
        }
    }
}

/// What the search does next.
enum BoxAction {
    Choose,
    /// Closes the top frame, with its box if it is decided.
    Leave(Option<BoxRef>),
}

impl<const W: usize> BoxLine<W> {
    /// Searches about so many more positions, unless it ends first.
    pub fn advance(&mut self, positions: u64, shared: &SharedTables<W>) -> Option<TurnResult> {
        let pause = self.searched + positions;
        let mut action = BoxAction::Choose;
        if self.frames.is_empty() {
            let signature = shared.table.bits.signature_of(&self.position.is_met);
            if let Some(known) = self.known_result(&signature, shared) {
                return Some(known);
            }
            self.generation = shared.table.generation;
            action = self.enter(self.token, signature, self.work, 0.0, shared);
        } else if self.generation != shared.table.generation {
            self.refresh(shared);
        }
        loop {
            action = match action {
                BoxAction::Choose if self.searched >= pause => return None,
                BoxAction::Choose => self.choose(shared),
                BoxAction::Leave(found) => {
                    self.pop(shared);
                    if self.frames.is_empty() {
                        let proved = found.map(|found| TurnResult::of_box(found, &shared.table));
                        return Some(proved.unwrap_or(TurnResult::OutOfWork));
                    }
                    self.return_to_parent(found, shared)
                }
            };
        }
    }

    /// Keeps the boxes that refute the line's moves from being forgotten.
    pub fn pin_boxes(&self, table: &BoxTable<W>) {
        if self.generation != table.generation {
            return;
        }
        for next in &self.moves {
            if let MoveEvidence::Box(found) = next.evidence {
                table.pin(found);
            }
        }
    }

    /// Makes the search end as soon as it is advanced.
    pub fn cut_short(&mut self) {
        for frame in &mut self.frames {
            frame.until = 0;
        }
    }

    fn known_result(
        &mut self,
        signature: &Signature,
        shared: &SharedTables<W>,
    ) -> Option<TurnResult> {
        let (position, token) = (&self.position, self.token);
        if !position.labels.places.has(token) {
            let enter = |mut journal: MutexGuard<Journal>| {
                self.builder.record_label(position, token, &mut journal)
            };
            return Some(TurnResult::Proved {
                mover_wins: position.labels.won.has(token),
                entry: shared.lock_journal().map_or(0, enter),
            });
        }
        let find = |wins| self.find_box(token, signature, wins, shared);
        let found = [false, true].into_iter().find_map(find)?;
        Some(TurnResult::of_box(found, &shared.table))
    }

    /// After a rebuild, computes the line's signatures again and drops its references to boxes.
    fn refresh(&mut self, shared: &SharedTables<W>) {
        let bits = &shared.table.bits;
        self.generation = shared.table.generation;
        let (top, below) = self.frames.split_last_mut().expect("the line is open");
        top.signature = bits.signature_of(&self.position.is_met);
        let mut signature = top.signature;
        let mut counts = self.position.counts.clone();
        for frame in below.iter_mut().rev() {
            let link = self.moves[frame.current].link;
            let count = &mut counts[usize::from(link)];
            signature = bits.flipped(signature, self.position.board.link(link).first + *count);
            *count += 1;
            frame.signature = signature;
        }
        for next in &mut self.moves {
            if let MoveEvidence::Box(_) = next.evidence {
                next.evidence = MoveEvidence::Unknown;
                (next.loss_sought, next.win_sought) = (0, None);
                next.price = 0.0;
            }
        }
    }

    /// Opens a frame for the position, which no box holds.
    fn enter(
        &mut self,
        token: usize,
        signature: Signature,
        until: u64,
        earlier: f32,
        shared: &SharedTables<W>,
    ) -> BoxAction {
        let first_move = self.moves.len();
        self.frames.push(BoxFrame {
            token,
            labels: self.position.labels,
            signature,
            first_move,
            current: first_move,
            began: self.searched,
            until,
            earlier,
            is_marked_busy: shared.is_parallel,
        });
        self.searched += 1;
        if shared.is_parallel {
            shared.busy.mark(self.position.key(token));
        }
        self.list_moves(token);
        if let Some(winning) = self.find_winning_move(shared) {
            return self.conclude(Some(winning), shared);
        }
        self.price_moves(shared);
        BoxAction::Choose
    }

    /// Goes down the top frame's cheapest move, or closes the frame.
    fn choose(&mut self, shared: &SharedTables<W>) -> BoxAction {
        let [best, second] = self.cheapest(shared);
        let Some((index, _)) = best else {
            return self.conclude(None, shared);
        };
        let frame = self.frames.last_mut().expect("a move has a frame");
        frame.current = index;
        let until = frame.until;
        match self.look_up(index, shared) {
            Some(found) if found.mover_wins() => return BoxAction::Choose,
            Some(_) => return self.conclude(Some(index), shared),
            None => {}
        }
        if self.searched > until {
            return self.set_aside(shared);
        }
        let next = self.moves[index];
        let next_best = second.map_or(f32::MAX, |(_, price)| price);
        let factor = tuning::THRESHOLD_FACTOR;
        let share = f32::max(next.work * (factor - 1.0), next_best * factor * next.chance);
        let share = share + tuning::THRESHOLD_SLACK;
        let until = until.min(self.searched.saturating_add(share as u64));
        let (to, signature) = self.play(next.link, shared);
        self.enter(to, signature, until, next.work, shared)
    }

    /// All the work that the top frame's position has had.
    fn work_here(&self) -> f32 {
        let frame = self.top();
        (self.searched - frame.began) as f32 + frame.earlier
    }

    fn set_aside(&mut self, shared: &SharedTables<W>) -> BoxAction {
        let token = self.top().token;
        let work = self.work_here();
        shared.work_table.record(self.position.key(token), work);
        let inputs = self.model.inputs(&self.position, token);
        self.model.learn_delay(&inputs, work);
        BoxAction::Leave(None)
    }

    /// Makes the top frame's box: from one winning move, or from the refutations of all.
    fn conclude(&mut self, winning: Option<usize>, shared: &SharedTables<W>) -> BoxAction {
        let (token, mover_wins) = (self.top().token, winning.is_some());
        let work = self.work_here();
        let table = &shared.table;
        let mut journal = shared.lock_journal();
        let moves = match winning {
            Some(index) => &self.moves[index..=index],
            None => &self.moves[self.top().first_move..],
        };
        let (position, model, builder) = (&mut self.position, &mut self.model, &mut self.builder);
        for &BoxMove { link, evidence, .. } in moves {
            match evidence {
                MoveEvidence::Box(found) => {
                    table.use_box(found, |bounds| builder.add_box(position, link, bounds));
                    if journal.is_some() {
                        let after = table.entry_of(found);
                        builder.notes.answers.push([link.into(), after]);
                    }
                }
                MoveEvidence::Labels => builder.add_labels(position, link, journal.as_deref_mut()),
                MoveEvidence::Unknown => unreachable!("a verdict rests on proofs"),
            }
        }
        match winning {
            Some(index) => builder.require_copy(&position.board, self.moves[index].link),
            None => builder.add_other_moves(position, token),
        }
        let entry = journal.map_or(0, |mut journal| {
            builder.record_box(position, token, mover_wins, &mut journal)
        });
        let bounds = builder.finish(position);
        debug_assert!(bounds.holds(position));
        let found = table.add(token, mover_wins, bounds, work, entry);
        model.learn_box(&position.board, bounds);
        model.learn_verdict(&model.inputs(position, token), mover_wins, work);
        BoxAction::Leave(Some(found))
    }

    /// Closes the top frame, and adds its work to the move that led there, which stays played.
    fn pop(&mut self, shared: &SharedTables<W>) {
        let work = self.work_here();
        let frame = self.frames.pop().expect("the line is open");
        self.moves.truncate(frame.first_move);
        if frame.is_marked_busy {
            shared.busy.unmark(self.position.key(frame.token));
        }
        if let Some(parent) = self.frames.last() {
            self.moves[parent.current].work = work;
        }
    }

    /// Takes back the move that was searched, and notes its box or its new price.
    fn return_to_parent(&mut self, found: Option<BoxRef>, shared: &SharedTables<W>) -> BoxAction {
        let index = self.top().current;
        let link = self.moves[index].link;
        match found {
            Some(found) => self.moves[index].evidence = MoveEvidence::Box(found),
            None => {
                let to = self.position.board.link(link).to.into();
                let inputs = self.model.inputs(&self.position, to);
                self.moves[index].update_price(&inputs, &self.model);
            }
        }
        self.undo(link);
        if found.is_some_and(|found| !found.mover_wins()) {
            return self.conclude(Some(index), shared);
        }
        BoxAction::Choose
    }
}
