//! A placing game in sets that are no wider than it needs, and what follows from its conflicts.

use super::board::{PieceBoard, PieceSymmetry};
use crate::collections::bits::Bits;

/// So many images of a part are made side by side.
const BATCH: usize = 4;

/// Where some symmetries take a piece, and in which columns of the grid that is.
#[derive(Debug, Clone, Copy)]
struct PieceImages<const W: usize> {
    pieces: [Bits<W>; BATCH],
    columns: [u16; BATCH],
}

#[derive(Debug)]
pub(super) struct Conflicts<const W: usize> {
    pub kills: Vec<Bits<W>>,
    pub owners: [Bits<W>; 2],
    pub symmetries: Vec<PieceSymmetry>,
    /// By batch of symmetries, and by piece. The identity fills the last batch up.
    batches: Vec<Vec<PieceImages<W>>>,
    /// For each piece, the first number of its row of the grid.
    row_starts: Vec<u16>,
}

/// An image of a part under a symmetry, moved into the corner of the grid.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shape<const W: usize> {
    pub pieces: Bits<W>,
    pub symmetry: usize,
    /// By how much each piece's number was lowered.
    pub shift: usize,
}

impl<const W: usize> Conflicts<W> {
    pub fn new(board: &PieceBoard) -> Self {
        let symmetries = board.symmetries();
        let (cell, row) = match board.grid {
            Some(grid) => (grid.pieces_per_cell, grid.pieces_per_cell * grid.width),
            None => (usize::MAX, usize::MAX),
        };
        let pieces = 0..board.kills.len();
        let batch_of = |batch: &[PieceSymmetry]| {
            let of_piece = |piece: usize| {
                let image =
                    |index: usize| batch.get(index).map_or(piece, |each| each.images[piece]);
                let images: [usize; BATCH] = std::array::from_fn(image);
                PieceImages {
                    pieces: images.map(Bits::only),
                    columns: images.map(|image| (image % row / cell * cell) as u16),
                }
            };
            pieces.clone().map(of_piece).collect()
        };
        Self {
            kills: board.kills.iter().map(|kills| kills.resized()).collect(),
            owners: board.owners.map(Bits::resized),
            batches: symmetries.chunks(BATCH).map(batch_of).collect(),
            row_starts: pieces.map(|piece| (piece / row * row) as u16).collect(),
            symmetries,
        }
    }

    /// The pieces that conflicts join to the first of these.
    #[inline(always)]
    pub fn first_part(&self, within: Bits<W>) -> Bits<W> {
        let mut part = self.kills[within.first()] & within;
        let mut fresh = part;
        while part != within && !fresh.is_empty() {
            let mut reached = Bits::EMPTY;
            fresh.visit(|piece| reached |= self.kills[piece]);
            fresh = (reached & within) - part;
            part |= fresh;
        }
        part
    }

    /// Calls `visit` with the shape of a part under each symmetry.
    #[inline(always)]
    pub fn visit_shapes(&self, part: Bits<W>, mut visit: impl FnMut(Shape<W>)) {
        for (number, batch) in self.batches.iter().enumerate() {
            let (mut images, mut columns) = ([Bits::EMPTY; BATCH], [u16::MAX; BATCH]);
            part.visit(
                #[inline(always)]
                |piece| {
                    for index in 0..BATCH {
                        images[index] |= batch[piece].pieces[index];
                        columns[index] = columns[index].min(batch[piece].columns[index]);
                    }
                },
            );
            let first = number * BATCH;
            for index in 0..BATCH.min(self.symmetries.len() - first) {
                let shift = usize::from(self.row_starts[images[index].first()] + columns[index]);
                visit(Shape {
                    pieces: images[index].lowered(shift),
                    symmetry: first + index,
                    shift,
                });
            }
        }
    }

    /// Whether another move kills no more of the side's own pieces, and no fewer of the opponent's.
    /// Of equal moves, the first is kept. That holds only under normal play.
    #[inline(always)]
    pub fn is_dominated(&self, live: Bits<W>, side: usize, piece: usize) -> bool {
        let (own, killed) = (self.owners[side & 1], self.kills[piece] & live);
        let mut is_dominated = false;
        (killed & own).visit(
            #[inline(always)]
            |rival| {
                let rivals = self.kills[rival] & live;
                let worse = ((rivals - killed) & own) | (killed - rivals - own);
                is_dominated |= worse.is_empty() & ((rivals != killed) | (rival < piece));
            },
        );
        is_dominated
    }

    /// How many more of the opponent's pieces than of its own side's a move kills.
    #[inline(always)]
    pub fn mobility(&self, live: Bits<W>, side: usize, piece: usize) -> i32 {
        let (own, killed) = (self.owners[side & 1], self.kills[piece] & live);
        (killed - own).size() as i32 - (killed & own).size() as i32
    }
}
