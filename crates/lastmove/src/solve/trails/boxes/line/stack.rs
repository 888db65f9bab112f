//! What a line is made of: a frame for each position on it, and their moves.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::solve::trails::boxes::board::Link;
use crate::solve::trails::boxes::draft::Draft;
use crate::solve::trails::boxes::efforts::Efforts;
use crate::solve::trails::boxes::index::Queues;
use crate::solve::trails::boxes::journal::Journal;
use crate::solve::trails::boxes::library::{Found, Library};
use crate::solve::trails::boxes::model::{Features, Model};
use crate::solve::trails::boxes::position::{Labels, Position};
use crate::solve::trails::boxes::signature::Signature;

/// What the threads share.
#[derive(Clone, Copy)]
pub(in crate::solve::trails::boxes) struct Commons<'a, const W: usize> {
    pub library: &'a Library<W>,
    pub efforts: &'a Efforts,
    pub has_company: bool,
    /// Where a proof is wanted.
    pub journal: Option<&'a Mutex<Journal>>,
}

impl<'a, const W: usize> Commons<'a, W> {
    #[inline]
    pub fn lock_journal(self) -> Option<MutexGuard<'a, Journal>> {
        Some(self.journal?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// What a thread keeps from one opening to the next.
#[derive(Debug)]
pub(in crate::solve::trails::boxes) struct Tools<const W: usize> {
    pub model: Model,
    pub draft: Draft<W>,
    /// Scratch space: the features of a position's moves, each with its index.
    pub features: Vec<(usize, Features)>,
}

/// A position on the line.
#[derive(Debug)]
pub(super) struct Frame<const W: usize> {
    pub(super) token: usize,
    pub(super) labels: Labels<W>,
    pub(super) signature: Signature,
    /// Where its moves begin among those of all frames, and the one that is being searched.
    pub(super) first_move: usize,
    pub(super) current: usize,
    /// How many positions had been searched when it was entered, and may be before it is left.
    pub(super) began: u64,
    pub(super) until: u64,
    /// The work that it had before.
    pub(super) earlier: f32,
    pub(super) is_marked_busy: bool,
}

/// What is known of the position after a move.
#[derive(Debug, Clone, Copy)]
pub(super) enum Proof {
    /// No box said that it is lost, or that it is won, when so many positions had been searched.
    Lacking {
        loss_sought: u64,
        win_sought: Option<u64>,
    },
    Labels,
    Box(Found),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Move {
    pub link: Link,
    pub proof: Proof,
    /// The positions that it has had.
    pub work: f32,
    pub chance: f32,
    /// The work that is expected for each win that it brings.
    pub price: f32,
}

#[derive(Debug)]
pub(in crate::solve::trails::boxes) struct Line<const W: usize> {
    pub(super) position: Position<W>,
    /// The opening's place, and the positions that it may have.
    pub(super) token: usize,
    pub(super) work: u64,
    pub(super) frames: Vec<Frame<W>>,
    pub(super) moves: Vec<Move>,
    pub(super) queues: Queues,
    /// That of the library, when the signatures and the boxes on the line were taken.
    pub(super) edition: u32,
    pub searched: u64,
}

impl<const W: usize> Line<W> {
    /// A search that ends after about so many positions.
    pub fn new(position: Position<W>, token: usize, work: u64) -> Self {
        Self {
            position,
            token,
            work,
            frames: Vec::new(),
            moves: Vec::new(),
            queues: Queues::default(),
            edition: 0,
            searched: 0,
        }
    }

    /// Plays a move of the top frame. Returns its place and the signature there.
    #[inline(always)]
    pub(super) fn play(&mut self, link: Link, commons: Commons<W>) -> (usize, Signature) {
        self.position.play(link);
        let info = self.position.board.link(link);
        let frame = self.frames.last().expect("a move has a frame");
        let threshold = info.first + self.position.count(link);
        (
            info.to.into(),
            commons.library.signer.flipped(frame.signature, threshold),
        )
    }

    #[inline(always)]
    pub(super) fn undo(&mut self, link: Link) {
        let frame = self.frames.last().expect("a move has a frame");
        self.position.undo(link, &frame.labels);
    }
}
