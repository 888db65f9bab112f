//! The types in which Grundy values are kept.

use std::ops::BitXor;

pub(super) trait Value:
    Copy + Default + Eq + BitXor<Output = Self> + From<u8> + Into<usize> + TryFrom<usize>
{
}
impl Value for u8 {}
impl Value for u16 {}
