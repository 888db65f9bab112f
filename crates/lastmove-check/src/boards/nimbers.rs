//! Placing games without sides, under normal play. Their proofs give the Grundy values of shapes.

use super::pieces::{PieceSet, name_of_pieces};
use super::placing::BarePlacing;
use super::strategy::declare_symmetry;
use crate::examiner::{Result, require};
use crate::own::name_of_sum;
use crate::positions::rules::{BareOptions, BareRules};

const MOST_SYMMETRIES: usize = 64;

pub struct BareShapes {
    board: BarePlacing,
    /// On a grid: how many numbers the pieces of a cell take, and those of a row.
    grid: Option<[usize; 2]>,
    /// The identity is the first.
    symmetries: Vec<Vec<usize>>,
}

impl BareShapes {
    pub fn new(board: BarePlacing, grid: Option<[usize; 2]>) -> Self {
        Self {
            symmetries: vec![(0..board.kills.len()).collect()],
            board,
            grid,
        }
    }

    /// By how much the numbers fall when these pieces are moved into the top left corner.
    fn shift(&self, pieces: PieceSet) -> usize {
        let Some([cell, row]) = self.grid else {
            return 0;
        };
        let least = |part: &dyn Fn(usize) -> usize| pieces.iter().map(part).min().unwrap_or(0);
        least(&|piece| piece / row * row) + least(&|piece| piece % row / cell * cell)
    }

    /// Whether the conflicts within a part are those within its image.
    fn is_kept(&self, part: PieceSet, image_of: &dyn Fn(usize) -> usize) -> bool {
        let (kills, image) = (&self.board.kills, part.image(image_of));
        let keeps =
            |piece: usize| (kills[piece] & part).image(image_of) == kills[image_of(piece)] & image;
        part.iter().all(keeps)
    }

    /// The least of a part's images in the corner. `None` if the second player wins the part by mirroring.
    fn shape(&self, part: PieceSet) -> Result<Option<PieceSet>> {
        let own_shift = self.shift(part);
        let mut shapes = Vec::new();
        for images in &self.symmetries {
            let shift = self.shift(part.image(|piece| images[piece]));
            let back = |piece: usize| images[piece] - shift + own_shift;
            let is_paired = |piece: usize| {
                let twin = back(piece);
                part.has(twin) && back(twin) == piece && !self.board.kills[piece].has(twin)
            };
            if part.iter().all(is_paired) && self.is_kept(part, &back) {
                return Ok(None);
            }
            shapes.push((part.image(|piece| images[piece] - shift), images, shift));
        }
        let least = shapes
            .into_iter()
            .min_by(|a, b| a.0.0.iter().rev().cmp(b.0.0.iter().rev()));
        let (shape, images, shift) = least.expect("the identity gives one");
        let is_same = self.is_kept(part, &|piece| images[piece] - shift);
        require!(
            is_same,
            "moving a part into the corner changes its conflicts"
        );
        Ok(Some(shape))
    }
}

impl BareRules for BareShapes {
    type Position = PieceSet;

    fn size(&self) -> usize {
        0
    }

    fn name(&mut self, live: &PieceSet) -> Result<String> {
        Ok(name_of_sum(0, vec![name_of_pieces(live.iter())]))
    }

    fn options(&mut self, &live: &PieceSet) -> Result<BareOptions<PieceSet>> {
        let moves = live.iter().map(|piece| live - self.board.kills[piece]);
        Ok(BareOptions::plain(moves, false))
    }

    fn has_values(&self) -> bool {
        true
    }

    fn has_only_values(&self) -> bool {
        true
    }

    fn declare(&mut self, images: Vec<usize>) -> Result<()> {
        declare_symmetry(&self.board, images, &mut self.symmetries, MOST_SYMMETRIES)
    }

    fn parts(&mut self, live: &PieceSet) -> Result<Vec<PieceSet>> {
        let parts = live.parts(&self.board.kills).into_iter();
        parts
            .filter_map(|part| self.shape(part).transpose())
            .collect()
    }
}
