//! Small sets of a fixed size.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

use super::hash::mix;

/// The widest bit sets, in words.
pub(crate) const WIDEST: usize = 16;

/// A subset of `0..64 * W`. Iterating takes the members out, the least first.
///
/// Member m is bit `m % 64` of word `m / 64`. That index is taken modulo `W`, which changes nothing
/// for a member in range and spares a bounds check.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub fn only(member: usize) -> Self {
        Self(std::array::from_fn(|word| {
            u64::from(W == 1 || word == member / 64) << (member % 64)
        }))
    }

    #[inline(always)]
    pub fn has(self, member: usize) -> bool {
        self.0[member / 64 % W] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn set(&mut self, member: usize, is_in: bool) {
        let word = &mut self.0[member / 64 % W];
        *word = *word & !(1 << (member % 64)) | u64::from(is_in) << (member % 64);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn size(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// A number that seldom is the same for two sets.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        self.0.iter().fold(0, |hash, &word| mix(hash ^ word))
    }

    /// The only member, if there is just one.
    #[inline(always)]
    pub fn single(mut self) -> Option<usize> {
        let least = self.next()?;
        self.is_empty().then_some(least)
    }

    /// The least member of a set that is not empty.
    #[inline(always)]
    pub fn first(mut self) -> usize {
        self.next().unwrap_or_default()
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The same set if the condition holds, and else the empty one.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        self & Self([u64::from(condition).wrapping_neg(); W])
    }

    /// Whether it is the smaller number, if member m counts 2^m.
    #[inline(always)]
    pub fn is_below(self, other: Self) -> bool {
        let pairs = self.0.iter().zip(other.0);
        pairs.fold(false, |is_below, (&a, b)| (a < b) | (a == b) & is_below)
    }

    /// Each member less `by`, without those that are smaller than that.
    #[inline(always)]
    pub fn lowered(self, by: usize) -> Self {
        if W == 2 {
            let lowered = (u128::from(self.0[W - 1]) << 64 | u128::from(self.0[0])) >> by;
            return Self(std::array::from_fn(|word| (lowered >> (64 * word)) as u64));
        }
        let word = |index: usize| u128::from(self.0.get(index + by / 64).copied().unwrap_or(0));
        Self(std::array::from_fn(|index| {
            ((word(index + 1) << 64 | word(index)) >> (by % 64)) as u64
        }))
    }

    /// The members that fit another width.
    pub fn resized<const V: usize>(self) -> Bits<V> {
        Bits(std::array::from_fn(|word| {
            self.0.get(word).copied().unwrap_or(0)
        }))
    }

    /// As `for_each`, in loops that are quicker for a wide set.
    #[inline(always)]
    pub fn visit(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// The union of a set for each member.
    #[inline(always)]
    pub fn union_of(self, set_of: impl Fn(usize) -> Self) -> Self {
        let mut union = Self::EMPTY;
        for member in self {
            union |= set_of(member);
        }
        union
    }

    #[inline(always)]
    fn zip_with(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| {
            combine(self.0[word], other.0[word])
        }))
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> Iterator for Bits<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        for (index, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let member = 64 * index + word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(member);
            }
        }
        None
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let add = |set, member| set | Self::only(member);
        members.into_iter().fold(Self::EMPTY, add)
    }
}

/// Implements an operator word by word.
macro_rules! operator {
    ($name:ident, $method:ident, $combine:expr) => {
        impl<const W: usize> $name for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip_with(other, $combine)
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(BitXor, bitxor, |a, b| a ^ b);
operator!(Sub, sub, |a, b| a & !b);

impl<const W: usize> BitOrAssign for Bits<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> SubAssign for Bits<W> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
