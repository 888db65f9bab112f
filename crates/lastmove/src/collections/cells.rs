//! Sets of a board's cells in one machine word, or in two.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

use super::exact_table::Words;

/// Cell c is bit c.
pub(crate) trait Cells:
    Words
    + Debug
    + Ord
    + Hash
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const NONE: Self;
    const ONE: Self;

    /// The cells that fit.
    fn narrow(cells: u128) -> Self;
    fn wide(self) -> u128;
    fn count(self) -> u32;
    /// The number of the lowest cell.
    fn first(self) -> usize;
    /// The sum as numbers, in which a carry runs up through neighbouring cells.
    fn plus(self, other: Self) -> Self;

    #[inline(always)]
    fn only(cell: usize) -> Self {
        Self::ONE << Self::narrow(cell as u128)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.plus(!Self::NONE)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self ^ self.without_lowest()
    }

    #[inline(always)]
    fn are_several(self) -> bool {
        self.without_lowest().any()
    }

    /// The same cells if the condition holds, and else none.
    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// Each cell as a set of its own, the lowest first.
    #[inline(always)]
    fn singles(self) -> Singles<Self> {
        Singles(self)
    }

    /// The number of each cell, the lowest first.
    #[inline(always)]
    fn numbers(self) -> impl Iterator<Item = usize> {
        self.singles().map(Self::first)
    }
}

pub(crate) struct Singles<C>(C);

impl<C: Cells> Iterator for Singles<C> {
    type Item = C;

    #[inline(always)]
    fn next(&mut self) -> Option<C> {
        let lowest = self.0.lowest();
        self.0 = self.0.without_lowest();
        lowest.any().then_some(lowest)
    }
}

macro_rules! cells_in {
    ($word:ty) => {
        impl Cells for $word {
            const NONE: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn narrow(cells: u128) -> Self {
                cells as Self
            }

            #[inline(always)]
            fn wide(self) -> u128 {
                self.into()
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    };
}

cells_in!(u64);
cells_in!(u128);
