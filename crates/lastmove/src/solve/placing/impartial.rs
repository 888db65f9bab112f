//! A placing game without sides, as rules for the search by nimbers. A position is its live pieces.

use std::sync::Arc;

use lastmove_check::boards::name_of_pieces;

use super::board::PieceBoard;
use super::conflicts::{Conflicts, Shape};
use crate::answer::{Convention, Error, Result};
use crate::collections::bits::Bits;
use crate::machine::cpu::Cpu;
use crate::rules::{MoveList, Rules, Seat, Terms};

#[derive(Debug, Clone)]
pub(crate) struct LivePieces<const W: usize> {
    conflicts: Arc<Conflicts<W>>,
    cpu: Cpu,
    is_misere: bool,
}

impl<const W: usize> LivePieces<W> {
    pub fn new(board: &PieceBoard, convention: Convention) -> Self {
        Self {
            conflicts: Arc::new(Conflicts::new(board)),
            cpu: Cpu::best(),
            is_misere: convention.is_misere(),
        }
    }

    /// The least shape of a part. `None` if the second player wins it by mirroring each move.
    #[inline(always)]
    fn least_shape(&self, part: Bits<W>) -> Option<Bits<W>> {
        let (mut least, mut unturned) = (part, (part, 0));
        let mut is_mirrored = false;
        self.conflicts.visit_shapes(
            part,
            #[inline(always)]
            |shape| {
                if shape.symmetry == 0 {
                    unturned = (shape.pieces, shape.shift);
                } else if shape.pieces == unturned.0 {
                    is_mirrored |= self.is_mirror(part, shape, unturned.1);
                }
                if shape.pieces.is_below(least) {
                    least = shape.pieces;
                }
            },
        );
        (!is_mirrored).then_some(least)
    }

    /// Whether a shape, moved back onto its part, pairs each piece with one that it does not kill.
    fn is_mirror(&self, mut part: Bits<W>, shape: Shape<W>, shift_of_part: usize) -> bool {
        let images = &self.conflicts.symmetries[shape.symmetry].images;
        let image = |piece: usize| images[piece] - shape.shift + shift_of_part;
        part.all(|piece| {
            image(image(piece)) == piece && !self.conflicts.kills[piece].has(image(piece))
        })
    }
}

impl<const W: usize> Rules for LivePieces<W> {
    type Position = Bits<W>;

    fn terms(&self) -> Terms {
        Terms::default().with_parts().always_ends()
    }

    #[inline]
    fn moves(&mut self, &live: &Bits<W>, _: Seat, moves: &mut MoveList<Bits<W>>) -> Result<()> {
        live.visit(|piece| _ = moves.push(live - self.conflicts.kills[piece]));
        Ok(())
    }

    #[inline]
    fn parts(&mut self, mut rest: Bits<W>, parts: &mut Vec<Bits<W>>) -> Result<()> {
        self.cpu.run(
            #[inline(always)]
            |_| {
                while !rest.is_empty() {
                    let part = self.conflicts.first_part(rest);
                    parts.extend(self.least_shape(part));
                    rest -= part;
                }
            },
        );
        Ok(())
    }

    /// Under misère nothing is split, and a position stands as its least shape.
    #[inline]
    fn canonical(&mut self, &live: &Bits<W>) -> Result<Option<Bits<W>>> {
        if !self.is_misere || live.is_empty() {
            return Ok(None);
        }
        let mut least = live;
        self.conflicts.visit_shapes(live, |shape| {
            if shape.pieces.is_below(least) {
                least = shape.pieces;
            }
        });
        Ok(Some(least))
    }

    /// The work grows exponentially with the pieces.
    #[inline]
    fn effort(&mut self, live: &Bits<W>, _: Seat) -> Result<Option<f64>> {
        Ok(Some((f64::from(live.size()) / 4.0).min(100.0).exp2()))
    }

    fn fork(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn name(&self, &live: &Bits<W>) -> String {
        name_of_pieces(live)
    }

    fn parse(&self, text: &str) -> Result<Bits<W>> {
        let is_piece = |&piece: &usize| piece < 64 * W && self.conflicts.owners[0].has(piece);
        let pieces = text.split_terminator(',');
        let pieces = pieces.map(|piece| piece.parse().ok().filter(is_piece));
        let refusal = || Error::Saved("it names a piece that the board lacks".into());
        pieces.collect::<Option<_>>().ok_or_else(refusal)
    }
}
