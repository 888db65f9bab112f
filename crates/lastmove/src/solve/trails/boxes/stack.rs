//! The stack of one thread's search: a frame for each position on its line, and their moves.

use std::sync::{Arc, Mutex, MutexGuard};

use super::board::{BoxBoard, LinkId};
use super::builder::BoxBuilder;
use super::index::LookupQueues;
use super::journal::Journal;
use super::model::{MoveModel, WeightSlots};
use super::position::{BoxPosition, Labels};
use super::signature::Signature;
use super::table::{BoxRef, BoxTable};
use super::work_table::WorkTable;
use crate::machine::threads::lock;
use crate::solve::busy::BusyCounts;
use crate::solve::trails::packed::Opening;

/// What the threads share.
pub(super) struct SharedTables<const W: usize> {
    pub table: BoxTable<W>,
    pub work_table: WorkTable,
    pub busy: BusyCounts,
    pub is_parallel: bool,
    /// Only if a proof is to be written.
    pub journal: Option<Mutex<Journal>>,
}

impl<const W: usize> SharedTables<W> {
    #[inline]
    pub fn lock_journal(&self) -> Option<MutexGuard<'_, Journal>> {
        self.journal.as_ref().map(lock)
    }
}

/// A position on the line.
#[derive(Debug)]
pub(super) struct BoxFrame<const W: usize> {
    pub token: usize,
    pub labels: Labels<W>,
    pub signature: Signature,
    /// Where its moves begin among those of all frames, and the one that is being searched.
    pub first_move: usize,
    pub current: usize,
    /// How many positions had been searched when it was entered, and may be before it is left.
    pub began: u64,
    pub until: u64,
    /// The work that it had before.
    pub earlier: f32,
    pub is_marked_busy: bool,
}

/// What is known of the position after a move.
#[derive(Debug, Clone, Copy)]
pub(super) enum MoveEvidence {
    Unknown,
    Labels,
    Box(BoxRef),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct BoxMove {
    pub link: LinkId,
    pub evidence: MoveEvidence,
    /// When a losing and a winning box were last looked for, by the count of positions searched.
    pub loss_sought: u64,
    pub win_sought: Option<u64>,
    /// The positions that have been searched below it.
    pub work: f32,
    pub chance: f32,
    /// Its expected work divided by its chance to win. The cheapest move is searched.
    pub price: f32,
}

/// It keeps its model and its scratch space from one opening to the next.
#[derive(Debug)]
pub(super) struct BoxLine<const W: usize> {
    pub position: BoxPosition<W>,
    /// The opening's place, and how many positions its search may take.
    pub token: usize,
    pub work: u64,
    pub frames: Vec<BoxFrame<W>>,
    pub moves: Vec<BoxMove>,
    pub model: MoveModel,
    pub builder: BoxBuilder<W>,
    /// Scratch space: the inputs of a position's moves, each with its index.
    pub inputs: Vec<(usize, WeightSlots)>,
    queues: LookupQueues,
    /// The table's generation when the line's signatures and boxes were taken.
    pub generation: u32,
    pub searched: u64,
}

impl<const W: usize> BoxLine<W> {
    pub fn new(board: &Arc<BoxBoard<W>>, model: MoveModel) -> Self {
        Self {
            position: BoxPosition::new(board, board.links.iter().map(|_| 0)),
            token: 0,
            work: 0,
            frames: Vec::new(),
            moves: Vec::new(),
            model,
            builder: BoxBuilder::new(board),
            inputs: Vec::new(),
            queues: LookupQueues::default(),
            generation: 0,
            searched: 0,
        }
    }

    /// Begins a search that ends after about so many positions. The line must be empty.
    pub fn begin(&mut self, board: &Arc<BoxBoard<W>>, opening: &Opening, work: u64) {
        self.position = BoxPosition::new(board, board.counts(opening));
        self.token = board.token(opening);
        self.work = work;
        self.searched = 0;
    }

    #[inline(always)]
    pub fn top(&self) -> &BoxFrame<W> {
        self.frames.last().expect("the line is open")
    }

    /// The widest box that holds the current position with this verdict.
    #[inline(always)]
    pub fn find_box(
        &mut self,
        token: usize,
        signature: &Signature,
        mover_wins: bool,
        shared: &SharedTables<W>,
    ) -> Option<BoxRef> {
        let (table, queues) = (&shared.table, &mut self.queues);
        table.find(&self.position, signature, token, mover_wins, queues)
    }

    /// Plays a move of the top frame. Returns its place and the signature there.
    #[inline(always)]
    pub fn play(&mut self, link: LinkId, shared: &SharedTables<W>) -> (usize, Signature) {
        self.position.play(link);
        let info = self.position.board.link(link);
        let threshold = info.first + self.position.count(link);
        let bits = &shared.table.bits;
        let signature = bits.flipped(self.top().signature, threshold);
        (info.to.into(), signature)
    }

    #[inline(always)]
    pub fn undo(&mut self, link: LinkId) {
        let frame = self.frames.last().expect("a move has a frame");
        self.position.undo(link, &frame.labels);
    }
}
