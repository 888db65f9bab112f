//! The types in which Grundy values are kept.

use std::ops::BitXor;

pub(super) trait StoredValue:
    Copy + Default + Eq + BitXor<Output = Self> + From<u8> + Into<usize> + TryFrom<usize>
{
}
impl StoredValue for u8 {}
impl StoredValue for u16 {}
