//! Sets of the pieces of a placing game.

use std::ops::{BitAnd, BitOr, Sub};

const WORDS: usize = 8;

/// Piece p is bit `p % 64` of word `p / 64`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PieceSet(pub [u64; WORDS]);

/// The name of some pieces, which come in ascending order.
pub fn name_of_pieces(pieces: impl Iterator<Item = usize>) -> String {
    Vec::from_iter(pieces.map(|piece| piece.to_string())).join(",")
}

impl PieceSet {
    pub fn has(self, piece: usize) -> bool {
        self.0
            .get(piece / 64)
            .is_some_and(|word| word >> (piece % 64) & 1 == 1)
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// In ascending order.
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let piece = 64 * index + self.0[index].trailing_zeros() as usize;
            self.0[index] &= self.0[index] - 1;
            Some(piece)
        })
    }

    pub fn image(self, image_of: impl Fn(usize) -> usize) -> Self {
        self.iter().map(image_of).collect()
    }

    /// The sets that conflicts join.
    pub fn parts(mut self, kills: &[Self]) -> Vec<Self> {
        let mut parts = Vec::new();
        while let Some(first) = self.iter().next() {
            let (mut part, mut fresh) = (Self::default(), Self::from_iter([first]));
            while !fresh.is_empty() {
                part = part | fresh;
                let reached = fresh.iter().fold(part, |all, piece| all | kills[piece]);
                fresh = (reached & self) - part;
            }
            parts.push(part);
            self = self - part;
        }
        parts
    }

    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| {
            combine(self.0[word], other.0[word])
        }))
    }
}

impl FromIterator<usize> for PieceSet {
    fn from_iter<I: IntoIterator<Item = usize>>(pieces: I) -> Self {
        let mut set = Self::default();
        pieces
            .into_iter()
            .for_each(|piece| set.0[piece / 64] |= 1 << (piece % 64));
        set
    }
}

impl BitAnd for PieceSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for PieceSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for PieceSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
