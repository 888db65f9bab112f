//! A placing game as the searches see it: pieces, their owners and their conflicts.

use crate::collections::bits::Bits;
use crate::solve::isomorphisms::isomorphisms;

use super::tuning::MOST_SYMMETRIES;

pub(crate) const MOST_PIECES: usize = 512;

pub(crate) type Pieces = Bits<{ MOST_PIECES / 64 }>;

/// A move places one of the mover's live pieces, which kills every piece in conflict with it.
#[derive(Debug, Clone)]
pub(crate) struct PieceBoard {
    /// For each piece, itself and those in conflict with it. A number that is no piece has none.
    pub kills: Vec<Pieces>,
    /// By side. In a game without sides, both own every piece.
    pub owners: [Pieces; 2],
    pub grid: Option<PieceGrid>,
}

/// Pieces are numbered cell by cell, and cells row by row. Moving some pieces up or to the left
/// must keep their owners and their conflicts.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PieceGrid {
    pub pieces_per_cell: usize,
    pub width: usize,
}

/// A permutation of the pieces that keeps their conflicts.
#[derive(Debug, Clone)]
pub(crate) struct PieceSymmetry {
    pub images: Vec<usize>,
    /// Each side's pieces become the other's.
    pub swaps: bool,
}

impl PieceBoard {
    pub fn has_sides(&self) -> bool {
        self.owners[0] != self.owners[1]
    }

    /// The identity is the first.
    pub fn symmetries(&self) -> Vec<PieceSymmetry> {
        let pieces = Vec::from_iter(self.owners[0] | self.owners[1]);
        let vertex = |piece| pieces.partition_point(|&other| other < piece);
        let neighbours = |&piece: &usize| self.kills[piece].map(vertex).collect();
        let neighbours = Vec::from_iter(pieces.iter().map(neighbours));
        let [left, right] = self
            .owners
            .map(|own| Vec::from_iter(pieces.iter().map(|&piece| u64::from(own.has(piece)))));
        let identity = Vec::from_iter(0..self.kills.len());
        let mut symmetries = vec![PieceSymmetry {
            images: identity.clone(),
            swaps: false,
        }];
        for (swaps, colours) in [(false, &left), (true, &right)] {
            if swaps && !self.has_sides() {
                break;
            }
            for vertices in isomorphisms(&neighbours, [&left, colours], MOST_SYMMETRIES / 2) {
                let mut images = identity.clone();
                for (&piece, image) in pieces.iter().zip(vertices) {
                    images[piece] = pieces[image];
                }
                if images != identity && symmetries.len() < MOST_SYMMETRIES {
                    symmetries.push(PieceSymmetry { images, swaps });
                }
            }
        }
        symmetries
    }
}
